"""What the GM sets by hand, and all that goes with it."""

import pytest

from engine.errors import Refusal
from engine.rules import overrides
from engine.rules.combat.current_figures import stat_now
from engine.rules.combat.turns import EndTurn, StartTurn
from engine.rules.injury import states
from engine.rules.injury.fatigue import current_fp
from engine.rules.recovery import clock
from engine.rules.recovery.clock import ACTIVE
from engine.rules.state.condition import HEALTHY
from engine.rules.state.events import Counted, EffectChanged, LevelChanged, StateSet
from engine.rules.state.levels import DEADLY4, FATAL, MAJOR, MINOR, SCRATCH, UNHURT
from engine.text import DAY, HOUR, MONTH, YEAR
from tests.casebook import make_character
from tests.making import totals
from tests.rules.playing import asked, events, level, play


@pytest.mark.parametrize(
    ("state", "on", "off"),
    [
        ("stunned", ["stunned"], []),
        ("mental_stun", ["stunned"], []),
        ("prone", ["prone"], []),
        ("bleeding", ["bleeding"], []),
        ("unconscious", ["prone", "unconscious"], ["prone"]),
        ("mortal", ["mortal", "prone", "unconscious"], ["prone", "unconscious"]),
        ("dead", ["dead"], ["prone"]),
    ],
)
def test_each_state_set_and_cleared(state, on, off):
    character = make_character()
    states.set_state(character, state, True)
    assert character.now.status == on
    states.set_state(character, state, False)
    assert character.now.status == off


@pytest.mark.parametrize("stun", ["stunned", "mental_stun"])
def test_the_unconscious_are_no_longer_stunned(stun):
    character = make_character()
    states.set_state(character, stun, True)
    assert character.events == [StateSet(stun, True)]
    states.set_state(character, "unconscious", True)
    assert character.now.status == ["prone", "unconscious"]


def test_setting_someone_on_their_feet_ends_whatever_kept_them_down():
    character = make_character("deadly1")
    play(character, "20 fp")
    states.set_state(character, "mortal", True)
    states.set_state(character, "prone", False)
    assert character.now.status == []


def test_stopping_the_bleeding_wakes_nobody():
    character = make_character()
    for state, on in (("bleeding", True), ("mortal", True), ("bleeding", False)):
        states.set_state(character, state, on)
    assert character.now.status == ["mortal", "prone", "unconscious"]


def test_only_the_conscious_stand_up_by_themselves():
    character = make_character()
    states.set_state(character, "unconscious", True)
    states.stand_up(character)
    assert character.now.status == ["prone", "unconscious"]
    states.set_state(character, "unconscious", False)
    states.stand_up(character)
    assert character.now.status == []


def test_setting_the_level_asks_for_no_rolls_and_brings_its_days():
    character = make_character()
    states.set_level(character, DEADLY4)
    assert (asked(character), character.now.status, character.now.days_left) == (None, [], 70)
    states.set_level(character, MINOR)
    states.set_level(character, MINOR)
    assert character.now.days_left == 2
    assert character.events == [LevelChanged(DEADLY4, "set"), LevelChanged(MINOR, "healed")]


@pytest.mark.parametrize(
    ("was", "to", "dead"), [("fatal", MAJOR, False), ("deadly1", MAJOR, True), ("deadly1", UNHURT, False)]
)
def test_a_lower_level_revives_only_from_fatal_or_at_unhurt(was, to, dead):
    character = make_character(was)
    states.set_state(character, "dead", True)
    states.set_level(character, to)
    assert character.now.dead == dead


def test_the_dead_keep_their_lost_fp_and_crippled_parts():
    character = make_character()
    play(character, "4 fp")
    overrides.cripple(character, "left arm", "permanent")
    states.set_level(character, FATAL)
    assert (character.now.dead, character.now.fp_lost, len(character.now.crippled)) == (True, 4, 1)


def test_setting_the_days_left_moves_the_level():
    character = make_character("major")
    overrides.set_days(character, 1.5)
    assert (level(character), character.events[-1]) == ("minor", Counted("days left", 1.5))


def test_shock_that_is_set_lasts_to_the_end_of_the_next_turn():
    character = make_character()
    overrides.set_shock(character, -3)
    assert (stat_now(character.sheet, character.now, "dx").value, character.events) == (7, [Counted("shock", -3)])
    play(character, EndTurn())
    assert character.now.shock == 0


def test_shock_that_is_cleared_does_not_come_back_at_the_end_of_the_turn():
    character = make_character()
    play(character, StartTurn())
    play(character, "3")
    overrides.set_shock(character, 0)
    play(character, EndTurn())
    assert character.now.shock == 0


@pytest.mark.parametrize(
    ("typed", "fp", "status"), [(99, 10, []), (0, 0, []), (-9, -9, []), (-99, -10, ["prone", "unconscious"])]
)
def test_fp_is_set_within_its_bounds_and_does_no_injury(typed, fp, status):
    character = make_character()
    overrides.set_current_fp(character, typed)
    assert (current_fp(character.sheet, character.now), character.now.status) == (fp, status)
    assert (asked(character), level(character), character.events[-1]) == (None, "unhurt", Counted("fp set", fp))


def test_a_lasting_injury_that_is_set_takes_a_month_and_a_permanent_one_stays():
    character = make_character()
    overrides.cripple(character, "left arm", "lasting")
    overrides.cripple(character, "right leg", "permanent")
    with pytest.raises(Refusal, match="no such part"):
        overrides.cripple(character, "tail", "permanent")
    assert [(each.name, each.left) for each in character.now.crippled] == [("left arm", MONTH), ("right leg", 0)]
    clock.pass_time(character, YEAR, ACTIVE, totals())
    assert [each.name for each in character.now.crippled] == ["right leg"]


def test_a_condition_replaces_its_namesake_and_with_no_time_lasts_until_cleared():
    character = make_character()
    overrides.add_timed(character, "Nausea", "1 hour", -2)
    overrides.add_timed(character, "Drunk", "2 hours", -4)
    overrides.add_timed(character, " Nausea ", " ", -1)
    assert stat_now(character.sheet, character.now, "iq").value == 5
    clock.pass_time(character, YEAR, ACTIVE, totals())
    assert stat_now(character.sheet, character.now, "iq").value == 9
    assert events(character, EffectChanged) == [EffectChanged("Drunk", "ended")]


def test_each_effect_is_cleared_by_itself():
    character = make_character()
    for name, part in (("A", "left arm"), ("B", "right arm")):
        overrides.cripple(character, part, "permanent")
        overrides.add_timed(character, f"curse {name}", "", -1)
        overrides.add_repeat(character, f"venom {name}", "1 tox", "1 hour", 3, None)
    effects = overrides.in_force(character.now)
    assert len(effects) == 6
    while effects:
        overrides.clear(character, effects.pop())
        assert overrides.in_force(character.now) == effects
    assert [event.name for event in events(character, EffectChanged)] == ["venom B", "venom A", "curse B", "curse A"]


def test_clearing_an_effect_does_nothing_to_someone_who_lacks_it():
    cursed, other = make_character(), make_character()
    overrides.cripple(cursed, "left arm", "permanent")
    overrides.add_timed(cursed, "Curse", "", -1)
    for effect in overrides.in_force(cursed.now):
        overrides.clear(other, effect)
    assert (other.now, other.events) == (HEALTHY, [])


def test_injury_repeats_at_each_interval_for_its_cycles():
    character = make_character()
    overrides.add_repeat(character, "Acid", "2 cor", "1 hour", 3, None)
    clock.pass_time(character, DAY, ACTIVE, totals())
    assert [(time, event.what) for time, event in character.timeline if isinstance(event, EffectChanged)] == [
        (HOUR, "struck"),
        (2 * HOUR, "struck"),
        (3 * HOUR, "struck last"),
    ]
    assert (character.now.level, character.now.repeats) == (SCRATCH, ())


def test_resisting_takes_the_modifier_and_ends_only_that_poison():
    character = make_character()
    overrides.add_repeat(character, "Venom", "1 tox", "1 hour", 3, -2)
    overrides.add_repeat(character, "Plague", "1 tox", "1 day", 3, 0)
    assert (clock.pass_time(character, DAY, ACTIVE, None), asked(character)) == (HOUR, ("resistance", 8))
    assert character.owed().ask(character).title == "Resist Venom"
    character.answer(8)
    assert (level(character), [each.name for each in character.now.repeats]) == ("unhurt", ["Plague"])


@pytest.mark.parametrize(("name", "line", "trouble"), [(" ", "1 tox", "name"), ("Venom", "2x 1 tox", "burst")])
def test_repeating_injury_needs_a_name_and_a_single_hit(name, line, trouble):
    with pytest.raises(Refusal, match=trouble):
        overrides.add_repeat(make_character(), name, line, "1 hour", 3, None)
