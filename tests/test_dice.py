from collections import Counter
from itertools import product

import pytest

from engine.dice import Dice, Grade, grade, margin, parse_dice, parse_total
from engine.errors import Refusal
from engine.text import DAY, parse_number, parse_span, parse_weight


@pytest.mark.parametrize("dice", [Dice(1), Dice(3), Dice(4, -5), Dice(2, 1, 3), Dice(3, sides=4)])
def test_ways_agree_with_counting_every_throw(dice):
    throws = product(range(1, dice.sides + 1), repeat=dice.count)
    assert dice.ways() == Counter((sum(throw) + dice.adds) * dice.times for throw in throws)


@pytest.mark.parametrize(
    ("target", "critical", "success", "blunder"),
    [
        (-3, 4, 4, 7),
        (3, 4, 4, 13),
        (6, 4, 6, 16),
        (10, 4, 10, 17),
        (14, 4, 14, 17),
        (15, 5, 15, 17),
        (16, 6, 16, 18),
        (25, 6, 16, 18),
    ],
)
def test_grades(target, critical, success, blunder):
    for total in range(3, 19):
        good = Grade.CRITICAL_SUCCESS if total <= critical else Grade.SUCCESS
        bad = Grade.CRITICAL_FAILURE if total >= blunder else Grade.FAILURE
        assert grade(total, target) == (good if total <= success else bad)


def test_an_automatic_failure_misses_by_at_least_one():
    assert (margin(17, 20), margin(18, 16)) == (1, 2)


def test_dice_read_back_as_written():
    assert [str(parse_dice(text)) for text in ("2D + 1", "6d×2", "1d6−1", "1d3+1", "7")] == [
        "2d+1",
        "6dx2",
        "1d-1",
        "1d3+1",
        "7",
    ]


def test_a_total_can_be_given_as_its_dice():
    assert (parse_total("3 4 5", Dice(3)), parse_total("2+6", Dice(2, 1)), parse_total(" ", Dice(3))) == (12, 9, None)
    with pytest.raises(Refusal, match="each of its dice"):
        parse_total("3 4", Dice(3))


def test_numbers_weights_and_times_as_people_type_them():
    assert [parse_number(text, "It") for text in ("5,5", "1,200", "−3", "0,125", " .5")] == [5.5, 1200, -3, 0.125, 0.5]
    assert [parse_weight(*args) for args in (("2", False), ("2", True), ("500 g", False), ("8oz", True))] == [
        2,
        4,
        1,
        0.5,
    ]
    assert [parse_span(text) for text in ("90 s", "1 Hour 30 min", "2w", "1.5 days", "1 mo")] == [
        90,
        5400,
        14 * DAY,
        1.5 * DAY,
        30 * DAY,
    ]
    for text in ("5", "3 fortnights", "11 years", "nan days"):
        with pytest.raises(Refusal):
            parse_span(text)
