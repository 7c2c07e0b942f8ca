import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.dice import Dice
from engine.errors import Refusal
from engine.rules.injury.damage import InjuryCalculator
from engine.rules.injury.hit_line import line_text, parse_line
from engine.rules.state.hit import Hit
from engine.rules.state.levels import thresholds
from engine.rules.wording.events import sentences
from engine.rules.wording.levels import injury_range
from engine.sheet.body import QUADRUPED
from tests.making import sheet_with

SHEET = sheet_with()
ARM = Hit(Dice(adds=8), "cut", parts=("right arm",))


@pytest.mark.parametrize(
    "text", ["8 cut right arm", "8cut ra", "8CUTRA", " 8  Cutting, to the Right Arm", "8 r arm cut"]
)
def test_one_hit_in_many_spellings(text):
    assert parse_line(text, SHEET).hit == ARM


@pytest.mark.parametrize(
    ("text", "hit"),
    [
        ("2d+1(2) pi+ vitals", Hit(Dice(2, 1), "pi+", 2, ("vitals",))),
        ("2d−1 (0,5) small piercing", Hit(Dice(2, -1), "pi-", 0.5)),
        ("6dx2 cr ex", Hit(Dice(6, 0, 2), "cr", explosion=True)),
        ("6d cr 3 yards", Hit(Dice(6), "cr", explosion=True, distance=3)),
        ("1d-1 imp random", Hit(Dice(1, -1), "imp", random=True)),
        ("7", Hit(Dice(adds=7))),
        ("2drain", Hit(Dice(adds=2), "drain")),
        ("2d drain", Hit(Dice(2), "drain")),
        ("4 fat", Hit(Dice(adds=4), "fat")),
        ("4 face", Hit(Dice(adds=4), parts=("face",))),
        ("5 cor ignoring DR", Hit(Dice(adds=5), "cor", ignores_dr=True)),
        ("5 cr hand", Hit(Dice(adds=5), "cr", parts=("right hand", "left hand"))),
    ],
)
def test_meanings(text, hit):
    line = parse_line(text, SHEET)
    assert line.hit == hit
    assert parse_line(line_text(line, ""), SHEET).hit == hit.but(parts=(), random=False)


@pytest.mark.parametrize(
    ("text", "trouble"),
    [
        ("8 cut rihgt arm", "rihgt"),
        ("8 cut left wing", "left wing"),
        ("cut 8", "cut"),
        ("8 cut imp", "two damage types"),
        ("8 cut ra ll", "two locations"),
        ("8.5 cut", ".5"),
        ("1 2 cut", "“2”"),
        ("1001d cr", "1,000"),
        ("8(0) cut", "divisor"),
        ("8(2)", "damage type"),
        ("101x 1d cr", "100"),
        ("8 cr random face", "random"),
        ("9" * 13, "limit"),
    ],
)
def test_an_unclear_line_names_its_trouble(text, trouble):
    with pytest.raises(Refusal, match=trouble):
        parse_line(text, SHEET)


def test_other_bodies_bring_their_own_words():
    beast = SHEET.but(body=QUADRUPED)
    assert parse_line("3 cr lhl", beast).hit.parts == ("left hind leg",)
    assert len(parse_line("3 cr leg", beast).hit.parts) == 4
    with pytest.raises(Refusal, match="has no “neck”"):
        parse_line("3 cut neck", sheet_with(traits="No Neck"))


WORDS = [
    "8",
    "2d",
    "d",
    "+1",
    "-",
    "x",
    "3x",
    "(",
    ")",
    "(2)",
    "0",
    "cut",
    "pi",
    "+",
    "ra",
    "at",
    "@",
    "yd",
    "ex",
    " ",
    "area",
    "random",
    "٣",
    "²",
]


@given(st.one_of(st.text(max_size=20), st.lists(st.sampled_from(WORDS), max_size=7).map("".join)))
def test_any_text_is_a_hit_or_a_clear_refusal(text):
    try:
        hit = parse_line(text, SHEET).hit
    except Refusal as refusal:
        assert str(refusal).endswith(".")
    else:
        assert InjuryCalculator(SHEET, hit).breakdown(hit.amount.most).injury >= 0


def test_thresholds_are_exact():
    assert thresholds(10)[1:] == (2, 3, 4, 6, 7, 10, 20, 30, 40, 50, 60, 110)
    assert thresholds(1_000_000)[1:6] == (100_001, 250_001, 333_334, 500_001, 625_001)
    assert [injury_range(level, 3) for level in (1, 2, 6, 12)] == ["–", "1", "3–5", "33+"]


def test_armor_by_type_over_a_large_area_and_with_knockback():
    sheet = sheet_with(st=10, dx=12, equipment="Mail|1|||DR 5 torso; DR -2 torso vs crushing; DR 1 face")

    def working(text):
        hit = parse_line(text, sheet).hit
        return sentences(InjuryCalculator(sheet, hit).events(hit.amount.least))

    assert working("8 cut") == "8 cut to the torso − DR 5 = 3 × 1.5 = 4 injury."
    assert working("8 burn area") == "8 burn over a large area − DR 3 = 5 injury."
    assert working("8 burn area torso") == "8 burn over a large area − DR 5 = 3 injury."
    assert (
        working("17 cr")
        == "17 cr to the torso − DR 3 = 14 injury. Knockback 2 yards; if still standing, DX-1 (11) or fall."
    )
