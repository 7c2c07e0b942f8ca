"""Whole tables, written out, so that a wrong entry or a wrong formula shows."""

import pytest

from engine.sheet import catalogue
from engine.sheet.body import HUMANOID, QUADRUPED, WINGED
from engine.sheet.encumbrance import encumbrance
from engine.sheet.hit_filter import Exposure, parse_filter
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.sheet.points import stat_cost, trait_cost
from engine.sheet.rows import Bonus, Default, Item, Skill, Trait
from engine.sheet.stats import STANDARD, basic_damage, stat
from tests.making import levels


def with_st(st, progression="basic"):
    return Sheet("", bought={"st": st - 10}, progression=progression)


def column(key, strengths, progression="basic"):
    return " ".join(str(basic_damage(with_st(st, progression), key)) for st in strengths)


@pytest.mark.parametrize(
    ("progression", "first", "thrust", "swing"),
    [
        (
            "basic",
            1,
            "1d-6 1d-6 1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2",
            "1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d",
        ),
        ("basic", 11, "1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1", "1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2"),
        ("basic", 21, "2d 2d 2d+1 2d+1 2d+2 2d+2 3d-1 3d-1 3d 3d", "4d-1 4d 4d+1 4d+2 5d-1 5d 5d+1 5d+1 5d+2 5d+2"),
        ("basic", 31, "3d+1 3d+1 3d+2 3d+2 4d-1 4d-1 4d 4d 4d+1 4d+1", "6d-1 6d-1 6d 6d 6d+1 6d+1 6d+2 6d+2 7d-1 7d-1"),
        (
            "grognard",
            1,
            "1d-6 1d-6 1d-5 1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2",
            "1d-5 1d-4 1d-4 1d-3 1d-3 1d-2 1d-2 1d-1 1d-1 1d",
        ),
        (
            "grognard",
            11,
            "1d-1 1d-1 1d 1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1",
            "1d 1d+1 1d+1 1d+2 1d+2 2d-1 2d-1 2d 2d 2d+1",
        ),
        (
            "kyos",
            1,
            "1d-11 1d-10 1d-9 1d-8 1d-7 1d-6 1d-5 1d-4 1d-3 1d-2",
            "1d-9 1d-8 1d-7 1d-6 1d-5 1d-4 1d-3 1d-2 1d-1 1d",
        ),
        ("kyos", 11, "1d-1 1d 1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d", "1d+1 1d+2 2d-1 2d 2d+1 2d+2 3d-1 3d 3d+1 3d+2"),
    ],
)
def test_thrust_and_swing_ten_at_a_time(progression, first, thrust, swing):
    strengths = range(first, first + 10)
    assert (column("thrust", strengths, progression), column("swing", strengths, progression)) == (thrust, swing)


def test_thrust_and_swing_above_st_40_at_the_rows_of_the_table():
    strengths = [*range(45, 101, 5), 110, 120, 200]
    assert column("thrust", strengths) == "5d 5d+2 6d 7d-1 7d+1 8d 8d+2 9d 9d+2 10d 10d+2 11d 12d 13d 21d"
    assert column("swing", strengths) == "7d+1 8d-1 8d+1 9d 9d+2 10d 10d+2 11d 11d+2 12d 12d+2 13d 14d 15d 23d"


@pytest.mark.parametrize("key", ["thrust", "swing"])
def test_between_the_rows_damage_stays_between_them(key):
    dice = [basic_damage(with_st(st), key) for st in range(40, 121)]
    averages = [3.5 * each.count + each.adds for each in dice]
    assert averages == sorted(averages)


@pytest.mark.parametrize(("progression", "st_a_die"), [("grognard", 8), ("kyos", 4)])
@pytest.mark.parametrize("key", ["thrust", "swing"])
def test_the_house_tables_go_on_adding_dice_evenly(key, progression, st_a_die):
    for st in range(11, 101):
        lower, higher = (basic_damage(with_st(each, progression), key) for each in (st, st + st_a_die))
        assert (higher.count, higher.adds) == (lower.count + 1, lower.adds)


@pytest.mark.parametrize(
    ("progression", "strengths", "pounds"),
    [
        ("basic", range(-1, 11), [0, 0, 0.2, 0.8, 1.8, 3.2, 5, 7.2, 9.8, 13, 16, 20]),
        ("basic", [*range(11, 21), 50, 100], [24, 29, 34, 39, 45, 51, 58, 65, 72, 80, 500, 2000]),
        ("grognard", [7, 10, 15], [9.8, 20, 45]),
        ("kyos", range(1, 11), [2.5, 3.2, 4, 5, 6.3, 8, 10, 13, 16, 20]),
        ("kyos", [*range(11, 22), 28, 30], [25, 32, 40, 50, 63, 80, 100, 126, 159, 200, 250, 1260, 2000]),
    ],
)
def test_basic_lift(progression, strengths, pounds):
    assert [stat(with_st(st, progression), "lift").value for st in strengths] == pounds


def loaded(pounds, **bought):
    return encumbrance(Sheet("", bought=bought, equipment=(Item("load", weight=pounds),)))


@pytest.mark.parametrize(
    ("least", "most", "name", "dodge", "moves"),
    [
        (0, 20, "None", 8, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10]),
        (20.01, 40, "Light", 7, [0, 1, 1, 2, 3, 4, 4, 5, 6, 7, 8]),
        (40.01, 60, "Medium", 6, [0, 1, 1, 1, 2, 3, 3, 4, 4, 5, 6]),
        (60.01, 120, "Heavy", 5, [0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4]),
        (120.01, 200, "Extra-Heavy", 4, [0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2]),
    ],
)
def test_encumbrance(least, most, name, dodge, moves):
    assert [(load.name, load.limit, load.dodge.value) for load in map(loaded, (least, most))] == [
        (name, most, dodge)
    ] * 2
    assert [loaded(most, move=move - 5).move.value for move in range(11)] == moves


def test_a_load_past_the_table_is_extra_heavy():
    assert loaded(999).name == "Extra-Heavy"


def level_of(**fields):
    return levels(Sheet("", skills=(Skill("a", "Craft", **fields),)))["Craft"]


@pytest.mark.parametrize(("difficulty", "first"), [("E", 10), ("A", 9), ("H", 8), ("VH", 7)])
def test_skill_costs(difficulty, first):
    steps = [0, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6]
    assert [level_of(difficulty=difficulty, points=points) - first for points in range(1, 21)] == steps
    assert level_of(difficulty=difficulty, points=0) is None


def test_wildcard_skills_cost_triple():
    found = [level_of(difficulty="W", points=points) for points in (2, 3, 5, 6, 11, 12, 23, 24, 36)]
    assert found == [None, 7, 7, 8, 8, 9, 9, 10, 11]


@pytest.mark.parametrize(("difficulty", "expected"), [("A", [6, 7, 8, 9, 10, 11, 11]), ("H", [6, 6, 7, 8, 9, 10, 11])])
def test_technique_costs(difficulty, expected):
    fields = {"stat": "", "difficulty": difficulty, "defaults": (Default("stat", "dx", -4),), "limit": 1}
    assert [level_of(points=points, **fields) for points in range(7)] == expected


def test_self_control_multipliers():
    found = {roll: trait_cost(Trait("", points=-20, self_control=roll)).value for roll in (0, 6, 9, 12, 15)}
    assert found == {0: -20, 6: -40, 9: -30, 12: -20, 15: -10}


def test_attribute_costs():
    primary = {"st": 10, "dx": 20, "iq": 20, "ht": 10}
    secondary = {"hp": 2, "will": 5, "per": 5, "fp": 3, "speed": 20, "move": 5, "sm": 0}
    each = primary | secondary | dict.fromkeys(("fright_check", "vision", "hearing", "taste_smell", "touch"), 2)
    for bought in (0, 1, 3, -2):
        found = {key: stat_cost(Sheet("", bought={key: bought}), key) for key in STANDARD}
        assert found == {key: bought * cost for key, cost in each.items()}
    assert stat_cost(Sheet("", bought={"speed": 0.25}), "speed") == 5


def test_what_each_score_starts_from():
    sheet = Sheet("", bought={"st": 1, "dx": 2, "iq": 3, "ht": 5, "will": 4, "per": 6})
    expected = {"hp": 11, "fp": 15, "will": 17, "fright_check": 17, "speed": 6.75, "move": 6, "dodge": 9, "sm": 0}
    expected |= dict.fromkeys(("per", "vision", "hearing", "taste_smell", "touch"), 19)
    expected |= {"lifting_st": 11, "striking_st": 11, "parry": 0, "block": 0}
    assert {key: stat(sheet, key).value for key in expected} == expected


@pytest.mark.parametrize(
    ("sm", "percent", "st", "hp"),
    [
        (-2, 0, 100, 20),
        (1, 0, 90, 18),
        (3, 0, 70, 14),
        (8, 0, 20, 4),
        (9, 0, 20, 4),
        (0, -40, 60, 20),
        (2, -40, 40, 16),
        (5, -40, 20, 10),
        (0, -33.5, 67, 20),
    ],
)
def test_size_and_cost_reductions_add_up_to_at_most_80_percent(sm, percent, st, hp):
    cheaper = Trait("a", bonuses=(Bonus("cost", "st", percent),))
    sheet = Sheet("", bought={"st": 10, "hp": 10, "ht": 10, "sm": sm}, traits=(cheaper,))
    assert [stat_cost(sheet, key) for key in ("st", "hp", "ht")] == [st, hp, 100]


HEAD = "Eyes  eye -9; Skull 3-4 skull -7; Face 5 face -5; "


@pytest.mark.parametrize(
    ("body", "table", "pairs"),
    [
        (
            HUMANOID,
            "Right Leg 6-7 limb -2; Right Arm 8 limb -2; Torso 9-10 torso 0; Groin 11 groin -3; Left Arm 12 limb -2; "
            "Left Leg 13-14 limb -2; Hands 15 extremity -4; Feet 16 extremity -4; Neck 17-18 neck -5",
            "eye, arm, leg, hand, foot",
        ),
        (
            QUADRUPED,
            "Neck 6 neck -5; Forelegs 7-8 limb -2; Torso 9-11 torso 0; Groin 12 groin -3; Hind Legs 13-14 limb -2; "
            "Feet 15-16 extremity -4; Tail 17-18 extremity -3",
            "eye, foreleg, hind leg, foot",
        ),
        (
            WINGED,
            "Legs 6-7 limb -2; Arms 8 limb -2; Torso 9-11 torso 0; Groin 12 groin -3; Wings 13-14 limb -2; "
            "Hands 15 extremity -4; Feet 16 extremity -4; Neck 17-18 neck -5",
            "eye, leg, arm, wing, hand, foot",
        ),
    ],
    ids=["humanoid", "quadruped", "winged"],
)
def test_body_plans(body, table, pairs):
    lines = "; ".join(f"{each.name} {each.roll_text} {each.kind} {each.to_hit}" for each in body.locations)
    assert lines == f"{HEAD}{table}; Vitals  vitals -3"
    assert (body.dice, {each.name: each.dr for each in body.locations if each.dr}) == (3, {"Skull": 2})
    names = [part.name for part in parts(Sheet("", body=body)).values()]
    assert ", ".join(name.removeprefix("left ") for name in names if name.startswith("left ")) == pairs


@pytest.mark.parametrize(
    ("sources", "types"),
    [
        ("cr; Crushing; crushing attacks", "cr"),
        ("cut; cutting damage", "cut"),
        ("imp; impaling", "imp"),
        ("pi; piercing", "pi- pi pi+ pi++"),
        ("pi+", "pi+"),
        ("burn; burning; fire; heat; heat/fire", "burn tbb"),
        ("tbb", "tbb"),
        ("cor; corrosion; corrosive; acid", "cor"),
        ("tox; toxic; poison", "tox"),
        ("fat; fatigue", "fat"),
        ("physical", "cr cut imp pi- pi pi+ pi++"),
        ("cutting and impaling; cut, imp; cut or imp", "cut imp"),
        ("silver; magical fire", ""),
    ],
)
def test_the_damage_types_that_a_word_covers(sources, types):
    every = ("cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "tbb", "cor", "tox", "fat")
    for source in sources.split("; "):
        assert [each for each in every if parse_filter(source).passes(Exposure(each))] == types.split()


def test_the_costs_of_the_listed_traits():
    tolerances = {"Diffuse": 100, "Homogenous": 40, "Unliving": 20, "No Head": 7}
    tolerances |= {f"No {part}": 5 for part in ("Blood", "Brain", "Eyes", "Neck", "Vitals")}
    speeds = {"Slow": 10, "Regular": 25, "Fast": 50, "Very Fast": 100, "Extreme": 150}
    expected = {
        **{f"Injury Tolerance ({name})": cost for name, cost in tolerances.items()},
        **{f"Regeneration ({name})": cost for name, cost in speeds.items()},
        "Combat Reflexes": 15,
        "High Pain Threshold": 10,
        "Low Pain Threshold": -10,
        "Machine": 25,
        "Fit": 5,
        "Very Fit": 15,
        "Unfit": -5,
        "Very Unfit": -15,
        "Recovery": 10,
        "Unhealing": -30,
        "Rapid Healing": 5,
        "Very Rapid Healing": 15,
        "Slow Healing": -5,
        "Slow Healing 3": -15,
        "Hard to Kill 3": 6,
        "Easy to Kill 2": -4,
        "Hard to Subdue 4": 8,
        "Damage Resistance 12": 60,
        "Magery 0": 5,
        "Magery 3": 35,
        "Damage Reduction": 50,
        "Unkillable": 50,
        "Supernatural Durability": 150,
        "Fragile (Unnatural)": -50,
        "Vulnerability (Crushing x2)": -30,
        "Vulnerability (Fire x2)": -30,
        "Vulnerability (Silver x2)": -10,
        "Juggling 2": 0,
    }
    assert {name: trait_cost(catalogue.named(Trait("a"), name)).value for name in expected} == expected
