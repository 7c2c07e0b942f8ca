"""GCA5 saves. Where one stores a result, `imported` checks that ours was the same without mending."""

import base64
from io import BytesIO
from xml.sax.saxutils import escape

import pytest
from PIL import Image

from engine.errors import Refusal
from engine.sheet.armor import protection
from engine.sheet.bonuses import granted
from engine.sheet.encumbrance import carried_weight, total_cost
from engine.sheet.injury_traits import injury_traits
from engine.sheet.points import spending
from engine.sheet.stats import with_score
from engine.sheet.weapons import attacks
from tests.files.importing import (
    adjustments,
    armor,
    assert_has,
    assert_scores,
    blows,
    costs,
    imported,
    only_attack,
    read,
    reconciled_import,
    reported,
)
from tests.making import levels, rigid_dr


def element(tag, content):
    """A list repeats the element, and the key `idkey` is an attribute."""
    if isinstance(content, list):
        return "".join(element(tag, each) for each in content)
    if not isinstance(content, dict):
        return f"<{tag}>{escape(str(content))}</{tag}>"
    key = f' idkey="{content["idkey"]}"' if "idkey" in content else ""
    return f"<{tag}{key}>{''.join(element(*pair) for pair in content.items() if pair[0] != 'idkey')}</{tag}>"


def gca(root=None, scores=None, attributes=(), **lists):
    """With ST 13, which is thrust 1d and swing 2d-1."""
    scored = [{"name": name, "score": score} for name, score in ({"ST": 13} | (scores or {})).items()]
    traits = {name: {"trait": rows} for name, rows in (lists | {"attributes": [*scored, *attributes]}).items()}
    return f'<gca5 xmlns="gca5">{element("character", {"traits": traits} | (root or {}))}</gca5>'


def bonus(target, value, prefix="ST", **fields):
    return {"targetprefix": prefix, "targetname": target, "affects": "level", "value": value} | fields


def talent(*bonuses, **fields):
    return {
        "name": "Knack",
        "level": 2,
        "points": 10,
        "calcs": {"cost": "5/10"},
        "bonuses": {"bonus": [*bonuses]},
    } | fields


def relevelled(sheet, level):
    return sheet.but(traits=(sheet.traits[0].but(levels=level),))


AXE = {"name": "Axe", "type": "DX/A", "points": 8, "level": 12}
HAZE = {"name": "Haze", "type": "IQ/H", "points": 4}


def test_scores_are_bought_up_to_what_the_file_says():
    scores = {"DX": 12, "IQ": 9, "HT": 11, "Hit Points": 17, "Fatigue Points": 9, "Will": 14, "Perception": 15}
    scores |= {
        "Basic Speed": 6.25,
        "Basic Move": 5,
        "Dodge": 9,
        "Size Modifier": -1,
        "Taste/Smell": 16,
        "Tech Level": 5,
    }
    sheet = imported(gca(scores=scores))
    assert_scores(sheet, st=13, dx=12, iq=9, ht=11, hp=17, fp=9, will=14, per=15, speed=6.25, move=5, sm=-1)
    assert spending(sheet)["attributes"] == 30 + 40 - 20 + 10 + 8 - 6 + 25 + 30 + 10 - 5 + 2
    assert_has(sheet, tl=5, has_fp=True)


def test_the_profile_comes_across():
    vitals = {"race": "Marshfolk", "age": 41, "height": "5 ft", "weight": 130, "appearance": "Damp"}
    root = {"name": "Odo", "player": "Kim", "vitals": vitals, "description": "A reeve.", "notes": "In debt."}
    sheet = imported(gca(root | {"campaign": {"basepoints": 100, "loggedpoints": 7, "otherpoints": 2}}))
    assert_has(sheet, name="Odo", player="Kim", title="Marshfolk", age="41", height="5 ft", weight="130")
    assert_has(sheet, appearance="Damp", notes="A reeve.\n\nIn debt.", budget=109)
    assert_has(imported(gca()), name="Unnamed", tl=3, has_fp=False, notes="", budget=0)


def test_rich_text_becomes_plain():
    rich = r"{\rtf1{\colortbl;\red0;}\b Caf\'e9\b0\tab \{1\}\line \u8212?\u-10179?\u-8704?\par End\par}"
    assert imported(gca({"notes": rich})).notes == "Café\t{1}\n—😀\nEnd"


def test_a_file_may_hold_several_characters_but_not_none():
    one = element("character", {"traits": {"attributes": {"trait": {"name": "ST", "score": 9}}}})
    assert len(read(f"<gca5>{one}{one}</gca5>")) == 2
    for empty in ("<gca5/>", "<gca5><character/></gca5>"):
        with pytest.raises(Refusal, match="GCA5"):
            read(empty)


@pytest.mark.parametrize(
    "table", ["templates", "advantages", "perks", "disadvantages", "quirks", "features", "languages", "cultures"]
)
def test_every_list_of_traits_is_read(table):
    row = {"name": "Oath", "nameext": "Ferry", "points": -5, "ref": {"page": "X1", "usernotes": "Sworn"}}
    sheet = imported(gca(**{table: [row]}))
    assert costs(sheet) == {"Oath (Ferry)": -5}
    assert_has(sheet.traits[0], notes="Sworn", reference="X1", levels=None)


def test_a_levelled_trait_goes_on_costing_by_level():
    sheet = imported(gca(advantages=[talent(points=25, calcs={"cost": "15/25"})]))
    assert (costs(sheet), costs(relevelled(sheet, 4))) == ({"Knack": 25}, {"Knack": 45})


@pytest.mark.parametrize(("value", "cost"), [("+50%", 15), ("-20%", 8), ("+3", 13), ("*2", 20), ("x1/2", 5)])
def test_trait_modifiers(value, cost):
    modifier = {"name": "Odd", "nameext": "Very", "value": value, "page": "X2"}
    row = talent(points=cost, calcs={"cost": "5/10", "premodspoints": 10}, modifiers={"modifier": modifier})
    sheet = imported(gca(advantages=[row]))
    assert costs(sheet) == {"Knack": cost}
    assert_has(sheet.traits[0].modifiers[0], name="Odd (Very)", reference="X2")


@pytest.mark.parametrize(
    ("names", "level", "name"),
    [
        ("Small, Large", 1, "Knack (Small)"),
        ('[None], "Small, but keen", Great Knack', 1, "Knack (Small, but keen)"),
        ("Knack, Great Knack", 2, "Great Knack"),
        ("Small, Large", 3, "Knack"),
        ("Small, Large", 0, "Knack"),
        ("%level dice", 1, "Knack"),
    ],
)
def test_a_level_can_name_a_trait(names, level, name):
    row = talent(level=level, calcs={"cost": "5/10", "levelnames": names})
    assert costs(imported(gca(advantages=[row]))) == {name: 10}


def test_a_template_holds_its_traits_and_may_prefix_their_names():
    names = ("Newt Fit", "Racial Recovery", "Marshfolk Unhealing", "Newt Gills")
    owned = [{"idkey": at, "name": name, "points": 5} for at, name in enumerate(names, 11)]
    template = {"idkey": 1, "name": "Newt", "points": 20, "childkeylist": "k11, k12", "ref": {"pkids": "13,14"}}
    sheet = imported(gca({"vitals": {"race": "Marshfolk"}}, advantages=owned, templates=[template]))
    assert list(costs(sheet)) == ["Newt", "Fit (Newt)", "Recovery (Racial)", "Unhealing (Marshfolk)", "Newt Gills"]
    assert (spending(sheet)["advantages"], len(sheet.traits)) == (20, 1)
    assert injury_traits(sheet).listed() == ["Fit", "Recovery", "Unhealing"]


@pytest.mark.parametrize(
    ("fields", "now", "at_level_3"),
    [
        ({}, 12, 12),
        ({"bonustype": 1, "bonuspart": "+1"}, 12, 13),
        ({"bonustype": 1, "bonuspart": "+2"}, 12, 12),
        ({"bonustype": 3, "bonuspart": "+1"}, 12, 12),
        ({"affects": "points"}, 10, 10),
    ],
)
@pytest.mark.parametrize(("target", "prefix"), [("DX", "ST"), ("Axe", "SK"), ("Tools", "GR")])
def test_a_bonus_follows_the_level_only_if_it_is_per_level(target, prefix, fields, now, at_level_3):
    groups = {"groups": {"group": {"name": "Tools", "groupitem": {"name": "Axe", "itemtype": "Skills"}}}}
    axe = {"name": "Axe", "type": "DX/A", "points": 2}
    sheet = imported(gca(groups, advantages=[talent(bonus(target, 2, prefix, **fields))], skills=[axe]))
    assert (levels(sheet)["Axe"], levels(relevelled(sheet, 3))["Axe"]) == (now, at_level_3)


@pytest.mark.parametrize(
    ("target", "prefix", "expected"),
    [("Magery", "ST", [10, 10, 13, 13]), ("Haze", "SP", [10, 10, 13, 10]), ("Fen", "GR", [13, 10, 10, 13])],
)
def test_bonuses_to_spells_and_to_groups(target, prefix, expected):
    members = [{"name": "Boating", "nameext": "Punt", "itemtype": "Skills"}, {"name": "Bend", "itemtype": "Spells"}]
    file = gca(
        {"groups": {"group": {"name": "Fen", "groupitem": members}}},
        advantages=[talent(bonus(target, 2, prefix, bonustype=1, bonuspart=1))],
        skills=[{"name": "Boating", "nameext": kind, "type": "DX/A", "points": 2} for kind in ("Punt", "Raft")],
        spells=[HAZE, HAZE | {"name": "Bend"}],
    )
    assert list(levels(relevelled(imported(file), 3)).values()) == expected


def test_a_score_includes_its_bonuses_which_are_not_paid_for_twice():
    file = gca(
        scores={"Dodge": 9, "Striking ST": 13}, advantages=[talent(bonus("HT", 0), bonus("ST", 2), bonus("Dodge", 1))]
    )
    assert spending(imported(file))["attributes"] == 10


@pytest.mark.parametrize(("modifier", "rigid"), [("Odd", 3), ("Tough Skin", 0)])
@pytest.mark.parametrize(
    "source",
    [
        {"bonuses": {"bonus": bonus("DR", 2, bonustype=1, bonuspart=1)}},
        {"armordata": {"chardr": 2, "charlocation": "skin"}},
    ],
)
def test_a_traits_dr_follows_its_level(source, modifier, rigid):
    row = talent(modifiers={"modifier": {"name": modifier, "value": "+0%"}}) | source
    guard = protection(relevelled(imported(gca(advantages=[row])), 3))
    assert (guard["feet"].dr(), rigid_dr(guard["feet"], "cr"), guard["eyes"].dr()) == (3, rigid, 0)


@pytest.mark.parametrize(
    ("kind", "points", "defaults", "level"),
    [
        ("DX/E", 1, "", 10),
        ("IQ/A", 1, "", 11),
        ("Per/H", 1, "", 12),
        ("Will/VH", 1, "", 9),
        ("DX/WC", 12, "", 9),
        ("DX/A", 0, "DX - 5", 5),
        ("DX/A", 0, "ST:Perception-6, IQ-5", 8),
        ("DX/A", 0, '@odd(1:2), ST:DX - 5, "SK:Axe (Stone)" - 3, "SK:Axe (Iron)"', 9),
        ("DX/A", 0, "IQ-5", 7),
        ("Odd", 2, "", 10),
        ("Tech/A", 2, "SK:Axe::level - 4", 10),
        ("Tech/H", 2, "SK:Axe", 13),
        ("Tech/A", 2, '"SK:Axe::parrylevel" - 1', 10),
        ("Tech/A", 1, "SK:Axe::blocklevel + 1", 11),
    ],
)
def test_skills_and_their_defaults(kind, points, defaults, level):
    row = {"name": "Craft", "type": kind, "points": points, "ref": {"default": defaults}}
    sheet = imported(gca(scores={"IQ": 12, "Perception": 14}, skills=[AXE | {"nameext": "Stone"}, row]))
    assert levels(sheet) == {"Axe (Stone)": 12, "Craft": level}


def test_skills_and_spells_keep_their_details_and_their_parents_cost_nothing():
    notes = {"page": "X1", "usernotes": "Self-taught"}
    casting = {"class": "Area", "castingcost": "3/1", "time": "2 s", "duration": "1 min"}
    sheet = imported(
        gca(
            skills=[AXE | {"idkey": 2, "tl": 4, "ref": notes}, {"name": "All", "points": 8, "childkeylist": "k2"}],
            spells=[HAZE | {"idkey": 3, "cat": "Mist, ~Hidden, Reed", "ref": casting}, {"childkeylist": "k3"}],
        )
    )
    assert (spending(sheet)["skills"], levels(sheet)) == (8, {"Axe": 12, "Haze": 10})
    assert_has(sheet.skills[0].children[0], tech_level="4", reference="X1", notes="Self-taught")
    (spell,) = sheet.spells[0].children
    assert_has(spell, tags=("Mist", "Reed"), spell_class="Area", cost="3", maintain="1", time="2 s", duration="1 min")


def gear(key, name, weight, **fields):
    return {"idkey": key, "name": name, "calcs": {"precountweight": weight, "precountcost": 10}} | fields


def test_equipment_is_counted_nested_and_weighed_in_its_units():
    stones = gear(2, "Stone", 2, count=3, ref={"charunits": "kg"}, bonuses={"bonus": bonus("Will", 1)})
    sheet = imported(gca(equipment=[stones, gear(1, "Bag", 1, nameext="Reed", childkeylist="k2", ref={"page": "X4"})]))
    (bag,) = sheet.equipment
    assert (bag.name, bag.reference, total_cost(bag), carried_weight(sheet).value) == ("Bag (Reed)", "X4", 40, 13)
    assert_scores(sheet, will=11)


def test_only_the_current_loadout_is_carried_and_worn():
    def worn(place):
        return {"chardr": 3, "charlocation": place}

    road = {"name": "Road", "items": {"item": [{"idkey": 1}, {"idkey": 2}]}, "armoritems": {"item": {"idkey": 1}}}
    root = {"currentloadout": "Road", "loadouts": {"loadout": [{"name": "Home"}, road]}}
    boots, gloves = gear(1, "Boots", 1, armordata=worn("feet")), gear(2, "Gloves", 2, armordata=worn("hands"))
    sheet = imported(gca(root, equipment=[boots, gloves, gear(3, "Anvil", 40), gear(4, "Bag", 8, childkeylist="k2")]))
    assert (carried_weight(sheet).value, armor(sheet)) == (11, {"Skull": 2, "Feet": 3})


@pytest.mark.parametrize(
    ("places", "covered"),
    [
        ("head", "Skull, Face"),
        ("Torso, Groin", "Torso, Groin, Vitals"),
        ("body", "Torso, Groin, Neck, Vitals"),
        ("limbs", "Right Leg, Right Arm, Left Arm, Left Leg"),
        ("left arm, eyes", "Eyes, Left Arm"),
        ("full suit", "Right Leg, Right Arm, Torso, Groin, Left Arm, Left Leg, Hands, Feet, Neck, Vitals"),
    ],
)
def test_what_armor_covers(places, covered):
    sheet = imported(gca(equipment=[gear(1, "Wrap", 1, armordata={"chardr": 3, "charlocation": places})]))
    assert ", ".join(name for name, dr in armor(sheet).items() if dr >= 3) == covered


@pytest.mark.parametrize(("written", "expected"), [("4", (4, 4, 4)), ("4*", (4, 4, 0)), ("5/2*", (5, 2, 0))])
def test_split_and_flexible_dr(written, expected):
    sheet = imported(gca(equipment=[gear(1, "Wrap", 1, armordata={"chardr": written, "charlocation": "neck"})]))
    guard = protection(sheet)["neck"]
    assert ((guard.dr("cut"), guard.dr("cr"), rigid_dr(guard, "cut")), reported(sheet, "Wrap")) == (
        expected,
        "/" in written,
    )


def test_the_hit_location_table():
    lines = [("Eye", "-", -9), ("Skull", "3-4", -7), ("Torso", "5-16", 0), ("Hand", "17, 18", -4)]
    rows = [{"location": name, "roll": roll, "penalty": penalty} for name, roll, penalty in lines]
    root = {
        "hitlocationtable": {"name": "Stump", "hitlocationline": rows},
        "body": {"bodyitem": [{"name": "Skull", "basedr": 2, "dr": 2}, {"name": "Hands", "basedr": 1, "dr": 1}]},
    }
    sheet = imported(gca(root))
    assert [(each.name, each.roll_text, each.to_hit) for each in sheet.body.locations] == [
        ("Eyes", "", -9),
        ("Skull", "3-4", -7),
        ("Torso", "5-16", 0),
        ("Hand", "17-18", -4),
    ]
    assert (sheet.body.name, armor(sheet)) == ("Stump", {"Skull": 2, "Hand": 1})


CHOP = {"name": "Chop", "damage": "sw+2", "chardamage": "2d+1", "chardamtype": "cut", "skillused": "ST:DX-5, SK:Axe"}


def armed(*modes):
    return gca(
        skills=[AXE], equipment=[gear(1, "Hatchet", 2, ref={"page": "X3"}, attackmodes={"attackmode": [*modes]})]
    )


def test_a_melee_attack_follows_st():
    mode = CHOP | {"chararmordivisor": 2, "charreach": "1,2", "charparry": "-1U", "charminst": 15}
    sheet = imported(
        armed({"name": "Roll"}, {"chardamage": "0d"}, mode | {"charskillscore": 10, "charparryscore": "7U"})
    )
    attack = only_attack(sheet)
    assert (blows(sheet), attack.parry.whole, attack.parry_marks) == ({"Hatchet (Chop)": (10, "2d+1(2) cut")}, 7, "U")
    assert_has(attack.weapon, reach="1,2", ranged=False, reference="X3")
    assert blows(with_score(sheet, "st", 15)) == {"Hatchet (Chop)": (12, "2d+3(2) cut")}
    assert not only_attack(sheet.but(equipment=(sheet.equipment[0].but(equipped=False),))).ready


def test_a_ranged_attack():
    mode = CHOP | {
        "name": "Hatchet",
        "damage": "2d+1",
        "chararmordivisor": 1,
        "charrangehalfdam": 20,
        "charrangemax": 90,
    }
    sheet = imported(armed(mode | {"characc": 2, "charrof": 3, "charshots": "6(2)", "charbulk": -4, "charrcl": 5}))
    attack = only_attack(sheet)
    assert (blows(with_score(sheet, "st", 18)), attack.range) == ({"Hatchet": (12, "2d+1 cut")}, "20/90")
    assert_has(attack.weapon, ranged=True, accuracy="2", rate_of_fire="3", shots="6(2)", bulk="-4", recoil="5")


def test_attacks_of_the_body_of_traits_and_of_spells():
    modes = {"attackmodes": {"attackmode": CHOP | {"name": "[Description]", "damage": "thr", "chardamage": "1d"}}}
    natural = [{"name": name} | modes for name in ("Punch", "Kick", "Bite")]
    sheet = imported(gca(attributes=natural, advantages=[talent() | modes], spells=[HAZE | modes]))
    assert blows(sheet) == dict.fromkeys(("Knack", "Haze", "Punch", "Kick", "Bite"), (5, "1d cut"))
    assert all(attack.ready for attack in attacks(sheet).values())


def test_every_kind_of_stored_result_is_held_to():
    mode = CHOP | {"charskillscore": 16, "charparry": 0, "charparryscore": 13, "chardamage": "2d+2"}
    file = gca(
        {"body": {"bodyitem": [{"name": "Arms", "dr": 1}, {"name": "Left Arm", "dr": "4/3"}]}},
        scores={"Dodge": 10, "Lifting ST": 15},
        advantages=[talent(points=9, calcs={"cost": "5/10", "premodspoints": 10}, attackmodes={"attackmode": mode})],
        skills=[AXE | {"level": 14}],
    )
    sheet = reconciled_import(file)
    assert_scores(sheet, dodge=10, lifting_st=15)
    assert (costs(sheet)["Knack"], levels(sheet), blows(sheet)) == (9, {"Axe": 14}, {"Knack (Chop)": (16, "2d+2 cut")})
    assert only_attack(sheet).parry.whole == 13
    assert (armor(sheet), armor(sheet, "cr")["Left Arm"]) == ({"Skull": 2, "Right Arm": 1, "Left Arm": 4}, 3)
    assert all(name in adjustments(sheet) for name in ("Dodge", "Knack", "Axe", "Left Arm"))


def test_a_bonus_to_one_skill_leaves_the_others_alone():
    skills = [{"name": name, "type": "DX/A", "points": 2} for name in ("Axe", "Adze")]
    assert levels(imported(gca(advantages=[talent(bonus("Axe", 2, "SK"))], skills=skills))) == {"Axe": 12, "Adze": 10}


def test_a_traits_dr_that_is_not_its_level_is_fixed():
    row = talent(armordata={"chardr": 5, "charlocation": "neck"})
    assert armor(relevelled(imported(gca(advantages=[row])), 3))["Neck"] == 5


def test_a_shields_bonus_counts_and_dr_with_no_location_guards_nothing():
    sheet = imported(gca(equipment=[gear(1, "Lid", 5, armordata={"chardb": 2, "chardr": 7}), gear(2, "Pot", 1)]))
    assert [(each.source.name, each.amount) for each in granted(sheet)["stat"] if each.bonus.target == "db"] == [
        ("Lid", 2)
    ]
    assert armor(sheet) == {"Skull": 2}


def test_a_portrait():
    picture = BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "PNG")
    vitals = {"portraitimage": base64.b64encode(picture.getvalue()).decode()}
    assert imported(gca({"vitals": vitals})).portrait == picture.getvalue()


def test_reactions_and_situational_bonuses_are_kept():
    always = {"targetname": "reaction", "value": 2}
    sometimes = [always | {"value": -1, "notes": "drunk"}, {"targetname": "ht", "value": 1, "notes": "it is cold"}]
    charm = {"name": "Charm", "bonuses": {"bonus": always}, "conditionals": {"bonus": sometimes}}
    (recruit,) = read(gca(advantages=[charm]))
    assert [(each.bonus.target, each.amount) for each in granted(recruit.sheet)["note"]] == [
        ("reaction", 2),
        ("reaction when drunk", -1),
        ("to HT when it is cold", 1),
    ]


def test_a_mark_on_a_spell_becomes_words_and_a_range_of_nothing_is_reported():
    spell = {"name": "Glow", "type": "IQ/H", "ref": {"castingcost": "3/1#", "duration": "5 sec.#"}}
    mode = {"name": "Shot", "chardamage": "1d", "chardamtype": "imp", "charrangehalfdam": 0, "charrangemax": 0}
    (recruit,) = read(gca(spells=[spell], equipment=[{"name": "Prodd", "attackmodes": {"attackmode": mode}}]))
    (glow,) = recruit.sheet.spells
    assert (glow.maintain, glow.duration, "exceptions" in glow.notes) == ("1", "5 sec.", True)
    assert "The file gives Prodd no range. Type it under Weapons." in recruit.sheet.warnings
