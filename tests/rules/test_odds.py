from collections import defaultdict
from fractions import Fraction

import pytest

from engine.rules import forecast, healing, states
from engine.rules.attrition import standard_curve, threshold_curve
from engine.rules.clock import RESTING, Regime
from engine.rules.hit_line import parse_line
from engine.rules.odds import chance, hit_odds, spread
from engine.rules.strike import Strike
from engine.rules.turns import EndTurn, StartTurn
from tests.casebook import make_case


def brute_force(case, steps):
    """Enter every total of every roll as a person would, merging nothing."""
    found = defaultdict(Fraction)

    def explore(trial, share):
        roll = trial.owed()
        if roll is None:
            found[trial.now] += share
            return
        dice = roll.ask(trial).dice
        for total, ways in dice.ways().items():
            branch = trial.branch(trial.now, trial.agenda)
            branch.answer(total)
            explore(branch, share * Fraction(ways, dice.sides**dice.count))

    explore(case.branch(case.now, steps), Fraction(1))
    return found


@pytest.mark.parametrize(
    ("text", "character"),
    [
        ("2d cut right arm", {}),
        ("1d imp random", {"dr": 1}),
        ("1d+2 cr", {"level": "gruesome", "traits": ["Hard to Kill 1"]}),
        ("1d cr groin", {"level": "serious", "male": True}),
        ("2x 4 cr face", {}),
        ("4d fat", {}),
    ],
)
def test_odds_equal_brute_force_and_sum_to_one(text, character):
    case = make_case(**character)
    line = parse_line(text, case.sheet)
    steps = [Strike(line.hit)] * line.times
    expected, odds = brute_force(case, steps), hit_odds(case, line)
    assert spread(case, steps) == expected
    assert sum(odds.levels) == 1
    assert odds.levels == tuple(chance(expected, lambda now, level=level: now.level == level) for level in range(13))
    assert (odds.stunned, odds.dead) == tuple(
        chance(expected, test) for test in (lambda now: now.stunned, lambda now: now.dead)
    )


def test_the_chart_equals_brute_force_for_two_hits():
    case = make_case()
    line = parse_line("4 cr", case.sheet)
    expected = brute_force(case, [Strike(line.hit), StartTurn(), EndTurn()] * 2)
    curve = threshold_curve(case, line)
    assert curve[:2] == [0, chance(expected, lambda now: now.fallen)]
    assert len(curve) == 20
    assert curve == sorted(curve)


def test_standard_hp_counts_down_where_scratches_never_add_up():
    case = make_case()
    line = parse_line("2 cr", case.sheet)
    assert threshold_curve(case, line) == [0] * 20
    assert standard_curve(case, line)[:6] == [0, 0, 0, 0, Fraction(1, 2), Fraction(3, 4)]


def test_recovery_with_and_without_a_physician():
    case = make_case("major")
    assert forecast.recovery(case, RESTING) == (7, 7)
    assert forecast.recovery(case, Regime("care", 14, 8)).mean < 4.5
    assert forecast.recovery(make_case("major", traits=["Unhealing"]), RESTING) is None


def test_recovery_by_care_alone_is_geometric():
    case = make_case("scratch", traits=["Unhealing"])
    assert forecast.recovery(case, Regime("care", 10, 8)).mean == pytest.approx(2, abs=1e-4)


def test_the_risk_of_bleeding_to_death():
    case = make_case("deadly4")
    states.start_bleeding(case)
    stops, fails = 4 / 216, 212 / 216  # at 4, only a critical success succeeds
    assert forecast.bleeding_risk(case).dead == pytest.approx(1 - stops / (1 - fails / 2), abs=1e-6)


def test_a_treatment_lists_what_each_total_would_do():
    found = forecast.prospects(make_case("minor"), healing.TreatShock(12))
    assert [(each.totals, each.result.split(".")[0]) for each in found] == [
        ("3 to 4", "Fully healed"),
        ("5 to 12", "Heals to Scratch"),
        ("13 to 16", "No change"),
        ("17 to 18", "Worsens to Serious"),
    ]
    assert sum(each.chance for each in found) == pytest.approx(1)
