"""Surgery, crippling, care, and what the GM sets running by hand."""

import pytest

from engine.rules import by_hand, clock, healing, states, surgery, treatments
from engine.rules.clock import ACTIVE, RESTING, Regime
from engine.rules.levels import DEADLY4, MAJOR, MINOR, SERIOUS
from engine.rules.standing import stat_now
from engine.rules.turns import EndTurn, StartTurn
from engine.sheet.rows import Bonus, Trait
from engine.text import DAY, HOUR, MINUTE, MONTH, WEEK, YEAR
from tests.casebook import make_case, play_step
from tests.making import sheet_with, totals


def made(case, step, *rolled):
    """Gives the target of the step's first roll."""
    case.later(step)
    target = case.owed().ask(case).target.whole
    case.roll_all(totals(*rolled))
    return target


def maimed(**character):
    case = make_case(**character)
    play_step(case, {"hit": "6 cr left arm", "rolls": [["knockdown", 10, 10]]})
    return case


def arm(case):
    crippled = case.now.crippling("left arm")
    return crippled and (crippled.duration, crippled.left)


def duration(saved=0):
    return surgery.CripplingDuration("left arm", "left arm", saved)


def test_botched_first_aid_does_nothing_to_the_dead():
    case = maimed()
    states.die(case)
    made(case, healing.TreatShock(10), 18)
    assert (case.now.level, case.now.shock, case.now.dead) == (MAJOR, 0, True)


def test_temporary_crippling_ends_with_the_wound():
    case = maimed(traits=["Rapid Healing"])
    assert made(case, duration(), 15) == 15
    clock.pass_time(case, 6 * DAY, RESTING, totals())
    assert arm(case) == ("temporary", 0)
    clock.pass_time(case, DAY, RESTING, totals())
    assert arm(case) is None


def test_lasting_crippling_takes_months_and_surgery_makes_them_weeks():
    case = maimed()
    made(case, duration(surgery.months_saved(6)), 11, 3)
    assert arm(case) == ("lasting", 3 * MONTH)
    repair = surgery.RepairLasting(14, surgery.surgery_terms(4, False, False, False), "left arm")
    assert made(case, repair, 5) == 14 - 4 - 3 - 2
    assert arm(case) == ("lasting", 3 * WEEK)
    assert "already" in repair.obstacle(case)
    clock.pass_time(case, 3 * WEEK, ACTIVE, totals())
    assert arm(case) is None


def test_permanent_crippling_needs_tl7_and_a_wait_after_failure():
    case = maimed()
    made(case, duration(), 18)
    repair = surgery.RepairPermanent(14, surgery.surgery_terms(8, True, False, True), "left arm", 8)
    assert "TL7" in repair.but(tl=6).obstacle(case)
    assert made(case, repair, 14, 2) == 13
    assert "60 days" in repair.obstacle(case)
    assert case.now.level == MAJOR  # the 3d injury is the GM's to give
    clock.pass_time(case, 2 * MONTH, ACTIVE, totals())
    assert (repair.obstacle(case), made(case, repair, 13), arm(case)) == ("", 13, None)


def test_resuscitation_leaves_the_patient_alive_and_unconscious():
    case = make_case("fatal")
    assert made(case, surgery.Resuscitate(14, 8, True, True, True), 11) == 10
    assert case.now.dead
    assert made(case, surgery.Resuscitate(14, 8, True, True), 12) == 12
    assert (case.now.level, case.now.status) == (DEADLY4, ["prone", "unconscious"])


@pytest.mark.parametrize(
    ("regime", "seconds", "target"),
    [
        (RESTING, 30 * MINUTE, 10),
        (Regime("care", 14, 5), 30 * MINUTE, 10),
        (Regime("care", 14, 6), HOUR, 14),
        (Regime("care", 8, 8, True), DAY, 10),
    ],
)
def test_trauma_maintenance(regime, seconds, target):
    case = make_case("deadly1")
    states.wound_mortally(case)
    assert clock.pass_time(case, WEEK, regime, None) == seconds
    assert case.owed().ask(case).target.whole == target


def test_rest_under_care_runs_care_and_natural_healing_together():
    case = make_case("major")
    clock.pass_time(case, 2 * DAY, Regime("care", 12, 8), totals(10, 10))
    assert (case.now.level, case.now.days_left) == (SERIOUS, 4)


def test_nights_of_rest_between_days_of_marching_heal_nothing():
    case = make_case("major")
    for _ in range(7):
        clock.pass_time(case, 16 * HOUR, ACTIVE, totals())
        clock.pass_time(case, 8 * HOUR, RESTING, totals())
    assert case.now.days_left == 7


def test_a_year_takes_as_many_steps_as_it_has_events(monkeypatch):
    steps, advance = [], clock.advance
    monkeypatch.setattr(clock, "advance", lambda *args: steps.append(advance(*args)))
    clock.pass_time(make_case("major"), YEAR, RESTING, totals())
    assert len(steps) == 8


def test_the_fit_get_fp_back_twice_as_fast():
    for traits, left in (([], 6), (["Fit"], 3)):
        case = make_case(traits=traits)
        play_step(case, {"fatigue": 9})
        assert stat_now(case.sheet, case.now, "st").value == 5
        clock.pass_time(case, 30 * MINUTE, RESTING, totals())
        assert case.now.fp_lost == left


def test_poison_repeats_until_it_is_resisted():
    case = make_case()
    by_hand.add_repeat(case, "Venom", "1d tox", "1 hour", 6, -2)
    clock.pass_time(case, DAY, ACTIVE, totals(9, 1, 8))
    assert (case.now.level, case.now.repeats) == (MINOR, ())


def test_a_timed_condition_counts_and_then_expires():
    case = make_case()
    by_hand.add_timed(case, "Nausea", "10 min", -2)
    clock.pass_time(case, 599, ACTIVE, totals())
    assert [stat_now(case.sheet, case.now, key).value for key in ("dx", "ht")] == [8, 10]
    clock.pass_time(case, 1, ACTIVE, totals())
    assert case.now.timed == ()


def test_mental_stun_ends_on_an_iq_roll():
    case = make_case(iq=13)
    states.set_state(case, "mental_stun", True)
    assert (made(case, EndTurn(), 13), case.now.status) == (13, [])


def test_shock_taken_in_ones_own_turn_lasts_through_the_next():
    case = make_case()
    play_step(case, {"hit": "2 cr"})
    case.later(StartTurn())
    play_step(case, {"hit": "1 drain", "then": {"shock": -3}})
    case.later(EndTurn())
    case.owed()
    assert case.now.shock == -2
    play_step(case, {"turn": "act", "then": {"shock": 0}})


def test_every_modifier_shows_by_name():
    case = make_case(traits=["Very Fit", "High Pain Threshold"])
    charm = Trait("charm", "Iron Jaw", bonuses=(Bonus("roll", "knockdown", 2),))
    case.sheet = case.sheet.but(traits=(*case.sheet.traits, charm))
    play_step(case, {"hit": "6 cr face", "rolls": [["knockdown", 12, 9]]})
    assert "(HT 10, Very Fit +2, face -5, High Pain Threshold +3, Iron Jaw +2)" in case.notes[-1][1]


def test_the_dialog_opens_on_what_is_most_needed():
    case, needed = make_case(), []
    play_step(case, {"hit": "14 cut", "rolls": [["death", 10, 11]]})
    for cure in (states.stop_bleeding, states.stabilize, lambda case: case.set(shock_treated=True), states.die):
        needed.append(treatments.most_needed(case, treatments.Form()).key)
        cure(case)
    assert needed == ["bandage", "stabilize", "shock", "rest"]


def test_a_healer_falls_back_on_defaults():
    doctor = sheet_with(iq=12, skills="Physician|IQ/H|8")
    assert [treatments.skill_of(doctor, skill) for skill in ("Physician", "First Aid", "Surgery")] == [13, 13, 8]
