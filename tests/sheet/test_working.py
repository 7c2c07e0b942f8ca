"""How the rows of a sheet act on one another, and the working that is shown for it."""

from io import BytesIO

import pytest
from PIL import Image

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.limits import MAX_HP
from engine.rules.combat.current_figures import usable_attacks
from engine.rules.state.condition import HEALTHY
from engine.rules.state.stance import AT_EASE
from engine.sheet import catalogue, tree
from engine.sheet.armor import protection
from engine.sheet.body import QUADRUPED, Body, Location
from engine.sheet.bonuses import matches
from engine.sheet.checks import checked
from engine.sheet.damage import parse_damage
from engine.sheet.encumbrance import carried_weight, encumbrance, total_cost, total_weight
from engine.sheet.gender import says_male, with_gender
from engine.sheet.injury_traits import injury_traits
from engine.sheet.model import Sheet, Stat
from engine.sheet.parts import locations, torso
from engine.sheet.points import points_earned, points_spent, points_text, spending, trait_costs
from engine.sheet.portrait import open_portrait, portrait_from
from engine.sheet.rows import Award, Bonus, Default, Item, Modifier, Skill, Spell, Trait, Weapon
from engine.sheet.skills import ratings, relative_text
from engine.sheet.stats import basic_damage, score, stat, stat_key, with_damage, with_score
from engine.sheet.weapons import attacks, best_defense
from tests.making import levels, rigid_dr, sheet_with


def test_points_by_category():
    traits = (
        Trait("race", children=(Trait("a", points=15), Trait("b", points=-10), Trait("c", points=-1))),
        Trait("d", points=-2),
        Trait("e", points=1),
        Trait("deal", adjustment=-4, children=(Trait("f", points=9), Trait("g", points=-1))),
        Trait(
            "either", alternatives=True, children=(Trait("h", points=11), Trait("i", points=30), Trait("j", points=5))
        ),
    )
    sheet = Sheet("", traits=traits, skills=(Skill("k", points=4),), spells=(Spell("l", points=2),), bought={"fp": 2})
    assert list(spending(sheet).values()) == [6, 0, 15 + 1 + 4 + 34, -12, -1, 4, 2]
    assert spending(sheet.but(has_fp=False))["attributes"] == 0
    assert points_spent(sheet.but(adjustments={"points": 7})).value == 60
    earning = sheet.but(budget=50, awards=(Award("m", points=4), Award("n", points=2)))
    assert (points_earned(earning).value, points_text(earning), points_text(sheet)) == (
        56,
        "53 of 56 points",
        "53 points",
    )


def test_a_groups_modifiers_reach_every_depth_and_each_step_of_a_cost_is_shown():
    modifiers = (Modifier("m", cost=-25), Modifier("n", cost=90, enabled=False))
    habit = Trait("habit", points=-5, per_level=-2, levels=3, self_control=9, adjustment=1)
    sheet = Sheet("", traits=(Trait("outer", modifiers=modifiers, children=(Trait("inner", children=(habit,)),)),))
    found = trait_costs(sheet)
    assert [amount for _, amount in found["habit"].terms] == [-5, -6, 2.75, -4.125, 0.375, 1]
    assert [each.value for each in found.values()] == [-11] * 3


def test_multipliers_multiply_one_another():
    modifiers = (Modifier("m", cost=0.5, unit="times"), Modifier("n", cost=2, unit="times", levels=3))
    assert trait_costs(Sheet("", traits=(Trait("a", points=10, modifiers=modifiers),)))["a"].value == 30


def test_adjustments_change_a_figure_and_what_follows_from_it():
    sheet = Sheet("", adjustments={"load": 25, "pace": 2, "dodge": 3, "lifting_st": 1})
    load = encumbrance(sheet)
    assert (carried_weight(sheet).value, load.limit, load.move.value, load.dodge.value) == (25, 48, 6, 10)
    assert with_score(with_score(sheet, "dodge", 8), "st", 10).adjustments == {"lifting_st": 1, "load": 25, "pace": 2}


def test_thrust_can_be_typed_twice_over_and_still_follows_st():
    sheet = with_damage(with_damage(Sheet(""), "thrust", parse_dice("3d")), "thrust", parse_dice("2d+1"))
    assert [str(basic_damage(with_score(sheet, "st", st), "thrust")) for st in (10, 13)] == ["2d+1", "2d+3"]
    assert str(basic_damage(sheet, "swing")) == "1d"


def test_stats_of_a_sheets_own():
    stats = (
        Stat("grit", "True Grit", "ht", start=2),
        Stat("loop", "Loop", "loop", start=3),
        Stat("speed", "S", start=7),
    )
    sheet = Sheet("", stats=stats)
    assert [score(sheet, key) for key in ("grit", "loop", "speed", "unknown")] == [12, 3, 7, 0]
    assert [stat_key(sheet, name) for name in (" true GRIT", "Basic Lift", "dx", "Luck")] == [
        "grit",
        "lift",
        "dx",
        None,
    ]


def test_containers_multiply_their_contents():
    stones = (Item("a", quantity=3, weight=2, cost=5), Item("b", weight=10, cost=1, carried=False))
    bags = Item("bags", quantity=2, weight=1, cost=4, lightens=25, children=stones)
    assert (total_weight(bags), total_weight(bags, carried_only=True), total_cost(bags)) == (26, 11, 40)
    assert total_weight(bags.but(lightens=150)) == 2


@pytest.mark.parametrize(
    ("pattern", "text", "expected"),
    [("a?*", "ab", False), ("a?*", "A?b", True), ("[a]*", "a", False), ("[a]*", "[A]b", True), ("!a", "A", False)],
)
def test_only_a_star_is_special_in_a_pattern(pattern, text, expected):
    assert matches(pattern, text) == expected


def from_skill(name, modifier=0):
    return (Default("skill", name, modifier),)


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [
        (-9, [9, 10, 11, 12]),
        (-7, [10, 10, 11, 12]),
        (-6, [10, 11, 11, 12]),
        (-5, [11, 11, 12, 13]),
        (-3, [13, 13, 14, 15]),
    ],
)
def test_improving_a_skill_from_its_default(modifier, expected):
    def adze(points):
        skills = (Skill("a", "Adze", points=points, defaults=from_skill("Axe", modifier)), Skill("b", "Axe", points=24))
        return levels(Sheet("", skills=skills))["Adze"]

    assert [adze(points) for points in (1, 2, 4, 8)] == expected


def test_defaults_stop_at_20_and_come_only_from_skills_with_points():
    skills = (
        Skill("a", "Axe", points=0, defaults=(Default("stat", "dx", -5),)),
        Skill("b", "Adze", points=0, defaults=from_skill("Axe")),
        Skill("c", "Flail", points=0, defaults=from_skill("Mace", -2)),
        Skill("d", "Mace", points=2),
        Skill("e", "All!", difficulty="W", points=0, defaults=from_skill("Mace")),
    )
    assert list(levels(Sheet("", bought={"dx": 15}, skills=skills)).values()) == [15, None, 23, 25, None]


def test_a_rating_names_its_attribute_and_its_relative_level():
    axe = Skill("a", "Axe", stat="st", points=8, adjustment=1)
    hook = Skill("b", "Hook", stat="", points=1, defaults=from_skill("Axe", -4))
    sheet = Sheet("", skills=(axe, hook))
    found = [(row, ratings(sheet).of(row)) for row in sheet.skills]
    assert [(rating.stat, relative_text(sheet, row, rating)) for row, rating in found] == [
        ("st", "ST+3"),
        ("st", "base-3"),
    ]
    assert found[0][1].level.working == "ST 10, difficulty -1, points +3, adjustment +1"
    assert found[1][1].level.working == "Axe 13, default -4, points +1"


def test_the_listed_traits_bring_their_bonuses():
    sheet = sheet_with(traits="Combat Reflexes\nMagery 2\nDamage Resistance 3")
    block = Skill("c", "Catch", stat="", points=0, defaults=(Default("block", "Fast-Draw"),))
    sheet = sheet.but(skills=(Skill("a", "Fast-Draw", points=2), Skill("b", "Thaumatology", points=2), block))
    assert levels(sheet) == {"Fast-Draw": 11, "Thaumatology": 12, "Catch": 9}
    assert (score(sheet, "fright_check"), protection(sheet)["torso"].dr()) == (12, 3)


def test_naming_a_trait_keeps_what_was_already_entered():
    assert catalogue.named(Trait("a", points=3), "Fit") == Trait("a", "Fit", points=3)
    assert catalogue.named(Trait("a", "Old"), "fit 2").levels is None


def wielding(*weapons, **fields):
    weapons = tuple(each.but(id=str(at), defaults=from_skill("Axe")) for at, each in enumerate(weapons))
    return Sheet("", skills=(Skill("axe", "Axe", stat="iq", points=8),), weapons=weapons, **fields)


def test_a_weapon_uses_no_more_than_three_times_its_st():
    sheet = wielding(*(Weapon("", damage="sw cut", strength=st) for st in ("5", "7", "")), bought={"st": 10})
    assert [str(each.damage) for each in attacks(sheet).values()] == ["2d+1 cut", "3d+2 cut", "3d+2 cut"]


def test_a_fencing_weapon_feels_encumbrance():
    sheet = wielding(Weapon("", parry="0F"), Weapon("", parry="0"), equipment=(Item("sack", weight=50),))
    found = [(each.level.whole, each.parry.whole, each.parry_marks, each.stat) for each in attacks(sheet).values()]
    assert found == [(10, 7, "F", "iq"), (12, 9, "", "iq")]


def test_the_main_attack_and_best_defenses_are_among_those_that_are_ready():
    weapons = (
        Weapon("", "Stowed", parry="3", block="3", owner="a"),
        Weapon("", "Held", parry="-1"),
        Weapon("", parry="1"),
    )
    sheet = wielding(*weapons, equipment=(Item("a", equipped=False),))
    assert (usable_attacks(sheet, HEALTHY, AT_EASE)[0].title, best_defense(sheet, "parry").whole) == ("Held", 10)
    assert (best_defense(sheet, "block"), usable_attacks(Sheet(""), HEALTHY, AT_EASE)) == (None, [])


def test_the_working_of_damage():
    sheet = sheet_with(st=13, traits="Name|Bonuses\nKnack|+1/die damage weapon Maul")
    weapons = Weapon("a", "Maul", damage="sw+3 cr", per_die=-2), Weapon("b", "Prod", damage="thr+1d imp")
    found = [each.damage_working for each in attacks(sheet.but(weapons=weapons)).values()]
    assert found == ["swing 2d-1, weapon +3, per die -4, Knack +2", "thrust 1d, weapon 1d"]


@pytest.mark.parametrize(
    ("text", "shown", "effect"),
    [
        ("Thrust - 1 impaling", "thr-1 impaling", ("imp", 1, False, False)),
        ("swing+1d(2) cut", "sw+1d(2) cut", ("cut", 2, False, False)),
        ("SW", "sw", (None, 1, False, False)),
        ("sw+1cr", "sw+1 cr", ("cr", 1, False, False)),
        ("6dx2 cr ex", "6dx2 cr ex", ("cr", 1, False, True)),
        ("3d(0.5) pi++", "3d(0.5) pi++", ("pi++", 0.5, False, False)),
        ("1d(∞) tight-beam burn", "1d(∞) tight-beam burn", ("tbb", 1, True, False)),
        ("1d(inf) TOX", "1d(inf) TOX", ("tox", 1, True, False)),
        ("1d(0) large piercing", "1d(0) large piercing", ("pi+", 1, False, False)),
        ("Swarm of gnats", "Swarm of gnats", (None, 1, False, False)),
    ],
)
def test_reading_damage(text, shown, effect):
    damage = parse_damage(text)
    assert (str(damage), (damage.type, damage.divisor, damage.ignores_dr, damage.explosive)) == (shown, effect)


def test_layers_of_armor():
    worn = {
        "Coat": Bonus("dr", "legs", 2, flexible=True),
        "Greaves": Bonus("dr", "forelegs", 3),
        "Charm": Bonus("dr", "forelegs", 4, against="Silver"),
        "Sore": Bonus("dr", "tail", -1),
    }
    equipment = tuple(Item(name, name, bonuses=(bonus,)) for name, bonus in worn.items())
    guards = protection(Sheet("", body=QUADRUPED, equipment=equipment))
    fore = guards["forelegs"]
    assert (fore.dr("cut"), rigid_dr(fore, "cut"), fore.dr("cut", "silver"), rigid_dr(fore, "cut", "silver")) == (
        5,
        3,
        9,
        7,
    )
    assert (fore.text, fore.figure.working) == ("5* (9 silver)", "own 0, Coat +2, Greaves +3")
    assert (guards["hind legs"].dr(), guards["tail"].dr(), rigid_dr(guards["tail"], "cr")) == (2, 0, 0)


def having(*traits):
    return Sheet("", traits=tuple(Trait("", each) if isinstance(each, str) else each for each in traits))


@pytest.mark.parametrize(
    ("traits", "listed"),
    [
        (["Hard to Kill 2", "Juggling", "Hard to Kill"], "Hard to Kill 3"),
        (["Damage Reduction 4", "Damage Reduction 3"], "Damage Reduction 4"),
        ([Trait("", "Damage Reduction", levels=0)], "Damage Reduction 2"),
        (["Injury Tolerance (Damage Reduction)"], "Damage Reduction 2"),
        (
            [Trait("", "Injury Tolerance", modifiers=(Modifier("", "Damage Reduction", levels=3),))],
            "Damage Reduction 3",
        ),
        (["Unfit, Very", "Rapid Healing, Very", "Meta-Trait: Machine"], "Very Unfit; Very Rapid Healing; Machine"),
        (["Homogeneous", "Fragile (Unnatural)"], "Homogenous; Fragile (Unnatural)"),
        ([Trait("", "Fragile", modifiers=(Modifier("", "Unnatural"),))], "Fragile (Unnatural)"),
        ([Trait("", "Injury Tolerance", notes="Damage Reduction", levels=3)], "Damage Reduction 3"),
        (["Regeneration"], "Regeneration (Regular)"),
        (["Regeneration (Slow)", "Regeneration (Radiation Only)"], "Regeneration (Slow)"),
        (["Extreme Regeneration"], "Regeneration (Extreme)"),
        (["Regeneration (10 HP per second)"], "Regeneration (Extreme)"),
        ([Trait("", "Regeneration", notes="1 HP per Minute")], "Regeneration (Fast)"),
        (["Vulnerability"], "Vulnerability 2"),
        (["Vulnerability 3"], "Vulnerability 3"),
        ([Trait("", "Vulnerability", levels=4)], "Vulnerability 4"),
        (["Vulnerability (4x damage from cold iron)"], "Vulnerability (cold iron x4)"),
        ([Trait("", "Vulnerability", notes="Salt X3")], "Vulnerability (salt x3)"),
        ([Trait("", "Vulnerability", modifiers=(Modifier("", "Rare", notes="Salt"),))], "Vulnerability (salt x2)"),
        ([Trait("", "Vulnerability", modifiers=(Modifier("", "Wounding x3"),))], "Vulnerability (vulnerable x3)"),
    ],
)
def test_injury_traits_add_up_and_take_their_details_from_anywhere(traits, listed):
    assert "; ".join(injury_traits(having(*traits)).listed()) == listed


@pytest.mark.parametrize(
    ("name", "included"),
    [
        ("Homogenous", ["No Brain", "No Vitals"]),
        ("Diffuse", ["No Brain", "No Vitals", "No Blood"]),
        ("Very Rapid Healing", ["Rapid Healing"]),
    ],
)
def test_traits_that_include_others(name, included):
    assert injury_traits(having(name)).levels == dict.fromkeys([name, *included], 1)


@pytest.mark.parametrize(
    ("name", "gone"), [("No Head", {"Skull", "Face"}), ("No Neck", {"Neck"}), ("No Eyes", {"Eyes"})]
)
def test_tolerances_that_remove_locations(name, gone):
    sheet = having(name)
    assert {each.name for each in sheet.body.locations if each not in locations(sheet)} == gone


@pytest.mark.parametrize(
    ("names", "hit"),
    [
        ("Arm Hump Chest", "chest"),
        ("Hump Body", "body"),
        ("Hump Torso", "torso"),
        ("Arm Hump Sac", "hump"),
        ("Arm", "arm"),
    ],
)
def test_where_an_unplaced_hit_lands(names, hit):
    lines = tuple(Location(name, name, kind="limb" if name == "Arm" else "torso") for name in names.split())
    assert torso(Sheet("", body=Body("Odd", lines))).name == hit


def test_male_follows_the_gender_only_when_that_changes_its_meaning():
    assert [says_male(text) for text in (" Man ", "he/him", "F", "", "Varies")] == [True, True, False, False, None]
    male = with_gender(Sheet(""), "Male")
    assert (male.gender, male.male, with_gender(male, "Female").male) == ("Male", True, False)
    assert (with_gender(male.but(male=False), "M").male, with_gender(Sheet("", male=True), "Varies").male) == (
        False,
        True,
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"traits": (Trait("a", children=(Trait("a"),)),)},
        {"body": Body("None", ())},
        {"body": Body("Twice", (Location("a"), Location("a")))},
        {"bought": {"hp": MAX_HP - 9}},
        {"bought": {"fp": MAX_HP - 9}},
        {"tl": 13},
        {"stats": tuple(Stat(str(at), "") for at in range(129))},
    ],
)
def test_a_sheet_that_could_not_be_opened_again_is_refused(fields):
    with pytest.raises(Refusal):
        checked(Sheet("a", **fields))


def test_a_sheet_at_the_limits_is_accepted():
    sheet = Sheet("a", bought={"hp": MAX_HP - 10}, stats=tuple(Stat(str(at), "") for at in range(128)))
    assert stat(checked(sheet), "hp").value == MAX_HP


def test_a_portrait_is_shrunk_to_fit():
    picture = BytesIO()
    Image.new("L", (1200, 100)).save(picture, "BMP")
    kept = portrait_from(picture.getvalue())
    assert (kept[8:12], open_portrait(kept).size, open_portrait(kept).mode) == (b"WEBP", (600, 50), "RGBA")


ROWS = (Trait("a"), Trait("g", children=(Trait("b"), Trait("c"))), Trait("d"))


def outline(rows):
    return " ".join(">" * depth + row.id for row, depth in tree.walk(rows))


def test_changing_a_table_of_nested_rows():
    assert outline(tree.inserted(ROWS, [Trait("x")], "b")) == "a g >b >x >c d"
    assert outline(tree.inserted(ROWS, [Trait("x")])) == "a g >b >c d x"
    assert outline(tree.removed(ROWS, {"a", "c"})) == "g >b d"
    assert outline(tree.moved(ROWS, "a", 1)) == "g >b >c a d"
    assert outline(tree.moved(ROWS, "a", -1)) == outline(ROWS)
    assert outline(tree.outdented(ROWS, "b")) == "a g >c b d"
    assert outline(tree.indented(ROWS, "d")) == "a g >b >c >d"
    ids = [row.id for row, _ in tree.walk(ROWS + tree.copied(ROWS))]
    assert len(set(ids)) == 10


@pytest.mark.parametrize(("move", "row"), [(tree.indented, "g"), (tree.indented, "b"), (tree.outdented, "a")])
def test_a_row_with_nowhere_to_go_is_refused(move, row):
    with pytest.raises(Refusal):
        move(ROWS, row)


def test_encumbrance_by_a_basic_lift_that_is_not_whole():
    loads = [encumbrance(Sheet("", bought={"st": -4}, equipment=(Item("a", weight=each),))) for each in (7.2, 7.3)]
    assert [(load.name, load.limit) for load in loads] == [("None", 7.2), ("Light", 14.4)]


def test_a_technique_on_a_defense_counts_its_bonuses_and_rounds_down():
    skills = (
        Skill("a", "Axe", points=4),
        Skill("b", "Bind", stat="", points=0, defaults=(Default("parry", "Axe"),)),
        Skill("c", "Hook", stat="", points=1, defaults=from_skill("Flail")),
    )
    sheet = Sheet("", skills=skills, adjustments={"parry": 2})
    assert (levels(sheet), ratings(sheet).of(skills[1]).level.value) == ({"Axe": 11, "Bind": 10, "Hook": None}, 10)


def test_rigid_dr_against_one_type_of_damage():
    plate = Item("a", bonuses=(Bonus("dr", "torso", 6), Bonus("dr", "torso", -2, against="crushing")))
    guard = protection(Sheet("", equipment=(plate,)))["torso"]
    assert (rigid_dr(guard, "cut"), rigid_dr(guard, "cr")) == (6, 4)


def test_damage_by_level_counts_once_where_there_is_no_level():
    weapons = tuple(Weapon(f"w{owner}", damage="2d cor", leveled=True, owner=owner) for owner in ("", "a", "gone"))
    found = attacks(Sheet("", traits=(Trait("a"),), weapons=weapons))
    assert [str(each.damage) for each in found.values()] == ["2d cor"] * 3


def test_a_damage_bonus_for_every_weapon_needs_no_skill():
    sheet = Sheet(
        "", traits=(Trait("a", bonuses=(Bonus("damage", amount=1),)),), weapons=(Weapon("b", damage="1d cr"),)
    )
    assert str(attacks(sheet)["b"].damage) == "1d+1 cr"
