"""What is typed, pasted or imported is used, or refused by name."""

from pathlib import PurePath

import pytest

from engine.campaign import roster
from engine.dice import Dice
from engine.editing import clipboard, notation
from engine.editing.attacks_of_rows import with_damage_parts
from engine.editing.buying import with_difficulty
from engine.editing.gear import EQUIPMENT, WEAPONS
from engine.editing.shorthand import learned_named
from engine.editing.supplies import Counter, typed_value
from engine.errors import Refusal
from engine.files import reading
from engine.files.gathering import gather_files, loses_something
from engine.sheet.injury_traits import injury_traits
from engine.sheet.limbs import limbs
from engine.sheet.rows import Change, Modifier, Skill, Trait, Weapon
from tests.fighting import Arena, fighter
from tests.files.importing import gcs, item, read
from tests.making import DATA, levels, read_stat_block, sheet_with


def test_modifiers_of_one_name_are_all_kept():
    both = tuple(Modifier(each, "Limited", notes=each, cost=-40, unit="percent") for each in ("Fire", "Cold"))
    typed = notation.parse_modifiers("Limited -40%; Limited -40%; Limited -20%", Trait("t", modifiers=both))
    assert (typed[:2], typed[2].cost, typed[2].notes) == (both, -20, "")


@pytest.mark.parametrize(
    ("text", "cost", "unit"),
    [("Fast (+20%)", 20, "percent"), ("Fast [-10%]", -10, "percent"), ("Fast -3 points", -3, "points")],
)
def test_a_modifiers_cost_as_books_write_it(text, cost, unit):
    (modifier,) = notation.parse_modifiers(text, Trait("t"))
    assert (modifier.name, modifier.cost, modifier.unit) == ("Fast", cost, unit)


@pytest.mark.parametrize("text", ["+10% ST", "+10% skill Stealth", "DR 3/die", "+1/die Dodge"])
def test_a_size_that_a_bonus_cannot_have_is_refused(text):
    with pytest.raises(Refusal, match="only a"):
        notation.parse_bonuses(sheet_with(), text)


def test_lists_with_commas():
    assert [each.target for each in notation.parse_bonuses(sheet_with(), "+2 skill Stealth, Climbing")] == [
        "Stealth",
        "Climbing",
    ]
    with pytest.raises(Refusal, match="between modifiers"):
        notation.parse_modifiers("Reduced Time +20%, Costs Fatigue -5%", Trait("t"))
    assert Arena(fighter("Bo", traits=["Vulnerability (Fire, Silver x2)"])).hit("bo: 2 fire").log.count("× 2") == 1


def test_a_quality_after_the_condition_is_no_part_of_it():
    (armor,) = notation.parse_bonuses(sheet_with(), "DR 4 vs fire ablative hardened 2")
    assert (armor.against, armor.ablation, armor.hardened) == ("fire", "ablative", 2)


def pasted(text):
    return [
        (e.name, e.quantity, e.weight, e.cost, e.notes) for e in clipboard.from_cells(sheet_with(), EQUIPMENT, text)
    ]


def test_pasting_keeps_every_row_and_cell():
    assert pasted("Item\tQty\tWeight (kg)\tCost ($)\nRope\tx4\t3\t5") == [("Rope", 4, 6, 5, "")]
    assert [each[0] for each in pasted("Rope\nItem\nLamp")] == ["Rope", "Item", "Lamp"]
    assert pasted("Name\tQty\tWt\tPrice\tFound\nRope\t2\t3\t4\tcellar") == [("Rope", 2, 3, 4, "Found: cellar")]
    assert [each[:2] for each in pasted('"Old Faithful\t2\n"Lucky" coin\t3')] == [
        ('"Old Faithful', 2),
        ('"Lucky" coin', 3),
    ]


@pytest.mark.parametrize(
    ("trait", "has_hands"),
    [
        (Trait("t", "Phobia (Wild Animals)"), True),
        (Trait("t", "Ally", notes="a wild animal, quadruped"), True),
        (Trait("t", "Wild Animal"), False),
        (Trait("t", "Meta-Trait: Quadruped"), False),
    ],
)
def test_only_what_a_character_is_takes_their_hands(trait, has_hands):
    assert limbs(fighter("Bo", traits=[trait])).can_hold == has_hands


def test_an_exception_in_the_notes_gives_no_immunity():
    trait = Trait("t", "Immunity to Disease", notes="Does not cover poison")
    assert not injury_traits(fighter("Bo", traits=[trait]))("Immunity to Poison")


def test_a_number_after_a_listed_trait_stays():
    assert [(e.name, e.levels) for e in sheet_with(traits="Unkillable 2\nMachine 3").traits] == [
        ("Unkillable", 2),
        ("Machine 3", None),
    ]


@pytest.mark.parametrize(("text", "money"), [("$-20", 80), ("$+20", 120), ("-$20", 80), ("$20", 20)])
def test_money_with_a_sign_is_a_change(text, money):
    assert typed_value(Counter("money", "", "Money", 100), text) == money


def test_a_typed_level_and_tech_level_are_kept():
    sheet = sheet_with()
    low = with_difficulty(sheet, learned_named(sheet, Skill("s", difficulty=""), "Stealth-7"), "dx", "A")
    assert levels(sheet.but(skills=(low,))) == {"Stealth": 7}
    assert learned_named(sheet, Skill("g"), "Guns/TL8 (Pistol) (E) DX+1 [2]").tech_level == "8"


def test_one_edit_of_a_weapon_leaves_the_rest():
    assert with_damage_parts("6d(2) cr ex [2d]", None, Dice(6), "burn") == "6d(2) burn ex [2d]"
    reach = next(each for each in WEAPONS.columns if each.key == "range")
    assert reach.read(sheet_with(), Weapon("w", "Axe", parry="0U"), "10").parry == "0U"


def test_changes_of_weight():
    assert notation.change_text(notation.parse_change("x0", Change(), False), True) == "x0"
    with pytest.raises(Refusal, match="cost factor"):
        notation.parse_change("+3 CF", Change(), False)


def test_prices_in_a_note_are_no_placeholder():
    note = "3 arrows @ $2, 2 bolts @ $3"
    assert read(gcs(equipment=[item("Quiver", local_notes=note)]))[0].sheet.equipment[0].notes == note


@pytest.mark.parametrize("text", [b"<b>Orc</b>\nHP 12 HT 11", b"Orc\nHP 12 HT 11\nNotes: see [System] rules"])
def test_a_stat_block_is_not_taken_for_another_format(text):
    assert reading.read_data(text, PurePath("x.txt"))[0].sheet.name == "Orc"


def test_gear_that_is_taken_for_an_attack_is_reported():
    sheet = read_stat_block("Orc\nST 12 HP 12\nSword (13): 1d+2 cut\nGear: Axe (1d+2 cut)").sheet
    assert "Axe does the same damage as Sword" in " ".join(sheet.warnings)


def test_an_edited_sheet_is_worth_a_backup(tmp_path):
    path = DATA / "sentry.gcs"
    fresh = gather_files([(path, reading.read_file(path))], tmp_path / "out.woundtrack", None).campaign
    edited = roster.with_sheet(fresh, next(iter(fresh.sheets.values())).but(notes="Owes us a favour"))
    assert (loses_something(fresh, fresh), loses_something(edited, fresh)) == (False, True)


def test_rows_sort_by_their_amounts_and_not_by_how_those_are_shown():
    sheet = sheet_with(equipment="Name|Weight\nAnvil|1,200 lb\nPin|2 oz\nRope|9 lb")
    weights = next(each for each in EQUIPMENT.columns if each.key == "weight")
    by_weight = sorted(sheet.equipment, key=lambda row: weights.rank(sheet, row))
    assert [each.name for each in by_weight] == ["Pin", "Rope", "Anvil"]
