"""A GCS sheet's attributes, profile, settings and body. No file here stores a result that could mend a wrong one."""

import base64
from io import BytesIO

import pytest
from PIL import Image

from engine.errors import Refusal
from engine.sheet.parts import parts
from engine.sheet.points import points_earned, spending, stat_cost
from engine.sheet.stats import stat_name, with_score
from tests.files.importing import (
    armor,
    assert_has,
    assert_scores,
    facts_of,
    gcs,
    gift,
    guards,
    imported,
    raises,
    read,
    reported,
    skill,
)
from tests.making import levels

SCORES = {"st": 13, "dx": 12, "iq": 9, "ht": 11, "hp": 17, "fp": 9, "will": 14, "per": 15, "speed": 6.25, "move": 5}


@pytest.mark.parametrize("version", [2, 4, 5])
def test_attributes_are_levels_bought(version):
    file = gcs(version, st=3, dx=2, iq=-1, ht=1, hp=4, fp=-2, will=5, per=6, basic_speed=0.5, basic_move=-1)
    sheet = imported(file)
    assert_scores(sheet, **SCORES)
    assert spending(sheet)["attributes"] == 30 + 40 - 20 + 10 + 8 - 6 + 25 + 30 + 10 - 5


def test_version_1_has_scores_and_offsets():
    offsets = {"HP_adj": 4, "FP_adj": -2, "will_adj": 5, "per_adj": 6, "speed_adj": 0.5, "move_adj": -1}
    assert_scores(imported({"version": 1, "ST": 13, "DX": 12, "IQ": 9, "HT": 11} | offsets), **SCORES)
    assert_scores(imported({"version": 1, "ST": 8}), st=8, dx=10, iq=10, ht=10, hp=8, fp=10, will=10, per=10, move=5)


@pytest.mark.parametrize(("setting", "will", "per"), [("base_will_on_10", 10, 14), ("base_per_on_10", 14, 10)])
def test_version_1_can_free_will_or_per_from_iq(setting, will, per):
    assert_scores(imported({"ST": 10, "IQ": 14, "settings": {setting: True}}), will=will, per=per)


def defining(*definitions, bought=2, **fields):
    file = gcs(settings={"attributes": definitions}, **fields)
    file["attributes"] += [{"attr_id": each["id"], "adj": bought} for each in definitions if each["id"] != "hp"]
    return file


@pytest.mark.parametrize("base", ["base", "attribute_base"])
def test_attributes_of_a_sheets_own_follow_their_base_and_have_their_cost(base):
    file = defining(
        {"id": "heading", "type": "primary_separator", "name": "Heading", "cost_per_point": 50},
        {"id": "grit", "name": "Grit", base: " $ht ", "cost_per_point": 4},
        {"id": "luck", base: "7", "cost_per_point": 10, "cost_adj_percent_per_sm": 20},
        {"id": "hp", "name": "Life", base: "$ht", "cost_per_point": 3},
        ht=1,
        hp=1,
        profile={"SM": 1},
        skills=[skill("Enduring", "grit/a")],
    )
    sheet = imported(file)
    assert_scores(sheet, grit=13, luck=9, hp=12)
    assert_scores(with_score(sheet, "ht", 14), grit=16, luck=9, hp=15)
    assert [stat_name(sheet, key) for key in ("grit", "luck", "hp")] == ["Grit", "luck", "HP"]
    assert (spending(sheet)["attributes"], levels(sheet)) == (8 + 16 + 3 + 10, {"Enduring": 13})


def test_a_formula_keeps_its_stored_value_unless_the_attribute_is_standard():
    file = defining(
        {"id": "basic_speed", "base": "($dx + $ht) / 4"}, {"id": "poise", "name": "Poise", "base": "$iq * 3"}, bought=0
    )
    file["attributes"][-1] |= {"adj": 2, "calc": {"value": 32}}
    sheet = imported(file)
    assert_scores(with_score(sheet, "dx", 12), poise=32, speed=5.5)
    assert reported(sheet, "Poise")


@pytest.mark.parametrize("name", ["dodge", "sm"])
def test_an_attribute_named_like_one_of_our_figures_does_not_replace_it(name):
    assert_scores(imported(defining({"id": name, "base": "30"})), dodge=8, sm=0)


def test_a_sheet_may_have_no_fp():
    file = gcs()
    assert facts_of(file)["fp"] == 10
    file["attributes"] = [each for each in file["attributes"] if each["attr_id"] != "fp"]
    assert facts_of(file)["fp"] is None


@pytest.mark.parametrize(("percentage", "cost"), [(40, 24), (80, 8), (90, 8)])
def test_a_cost_reduction_makes_an_attribute_cheaper(percentage, cost):
    reduction = {"type": "cost_reduction", "attribute": "st", "percentage": percentage}
    sheet = imported(gcs(st=4, ht=1, traits=[gift(reduction)]))
    assert (stat_cost(sheet, "st"), stat_cost(sheet, "ht")) == (cost, 10)


@pytest.mark.parametrize(
    ("feature", "changed"),
    [
        (raises("st", 2), {"st": 12, "striking_st": 12, "lifting_st": 12}),
        (raises("st", 2, limitation="none"), {"st": 12, "striking_st": 12, "lifting_st": 12}),
        (raises("st", 2, limitation="striking_only"), {"striking_st": 12}),
        (raises("st", 2, limitation="lifting_only"), {"lifting_st": 12}),
        (raises("st", 2, limitation="lifting only"), {"lifting_st": 12}),
        (raises("st", 2, limitation="throwing_only"), {}),
        (raises("basic_speed", 1), {"speed": 6, "move": 6, "dodge": 9}),
        (raises("basic_move", -1), {"move": 4}),
        (raises("Perception", 1), {"per": 11}),
        (raises("dodge", 1), {"dodge": 9}),
        (raises("sm", 1), {"sm": 1}),
        (raises("size modifier", 1), {"sm": 1}),
        (raises("per", 2, per_level=True), {"per": 16}),
        (raises("per", 2, leveled=True), {"per": 16}),
    ],
)
def test_attribute_bonuses(feature, changed):
    usual = {"st": 10, "striking_st": 10, "lifting_st": 10, "per": 10, "speed": 5, "move": 5, "dodge": 8, "sm": 0}
    assert_scores(imported(gcs(traits=[gift(feature, levels=3)])), **usual | changed)


@pytest.mark.parametrize(
    ("settings", "thrust", "swing"),
    [
        ({}, "1d+1", "2d+2"),
        ({"damage_progression": "basic_set"}, "1d+1", "2d+2"),
        ({"damage_progression": "no_school_grognard_damage"}, "1d+1", "2d-1"),
        ({"damage_progression": "knowing_your_own_strength"}, "2d", "2d+2"),
        ({"use_know_your_own_strength": True}, "2d", "2d+2"),
    ],
)
def test_damage_progressions(settings, thrust, swing):
    facts = facts_of(gcs(st=6, settings=settings))
    assert (facts["thrust"], facts["swing"], facts["warnings"]) == (thrust, swing, facts_of(gcs())["warnings"])


@pytest.mark.parametrize(
    "settings", [{"damage_progression": "odd"}, {"use_reduced_swing": True}, {"use_thrust_equals_swing_minus_2": True}]
)
def test_an_unknown_damage_progression_is_reported(settings):
    unknown = facts_of(gcs(settings=settings))
    assert len(unknown["warnings"]) == len(facts_of(gcs())["warnings"]) + 1


def test_the_profile_comes_across():
    picture = BytesIO()
    Image.new("RGB", (2, 2)).save(picture, "PNG")
    looks = {"race": "Marshfolk", "hair": "Grey", "eyes": "Green", "skin": "Pale", "handedness": "Left"}
    past = {"birthday": "Thaw", "organization": "Ferrymen", "religion": "Tides", "notes": "Owes money."}
    profile = {"name": " Odo ", "player_name": "Kim", "title": "Reeve", "gender": "Male", "age": 41, "SM": -1}
    profile |= {"height": "5' 2\"", "weight": "130 lb", "tech_level": "4^"}
    profile |= {"portrait": base64.b64encode(picture.getvalue()).decode()}
    notes = [{"text": "First", "children": [{"markdown": "Second"}]}, {"text": "@", "calc": {"resolved_text": "Third"}}]
    sheet = imported(gcs(profile=profile | looks | past, notes=notes))
    assert_has(sheet, name="Odo", player="Kim", title="Reeve", gender="Male", male=True, age="41", tl=4)
    assert_has(sheet, height="5' 2\"", weight="130 lb", portrait=picture.getvalue())
    assert_scores(sheet, sm=-1)
    assert sheet.appearance == "Race: Marshfolk; Hair: Grey; Eyes: Green; Skin: Pale; Handedness: Left"
    background = "Birthday: Thaw\nOrganization: Ferrymen\nReligion: Tides"
    assert sheet.notes.split("\n\n") == [background, "Owes money.", "First", "Second", "Third"]


def test_an_empty_profile_takes_the_files_name():
    sheet = imported(gcs(profile={"age": 0, "name": None}, notes="Plain"))
    assert_has(sheet, name="Unnamed", player="", title="", gender="", age="", height="", weight="", appearance="")
    assert_has(sheet, tl=3, male=False, metric=False, notes="Plain", portrait=b"", budget=0)


@pytest.mark.parametrize(("written", "tl"), [("0", 0), (8, 8), ("15", 12), ("-1", 0)])
def test_tech_levels(written, tl):
    assert imported(gcs(profile={"tech_level": written})).tl == tl


def test_an_unclear_gender_and_a_broken_portrait_are_reported():
    sheet = imported(gcs(profile={"gender": "Varies", "portrait": "bm9uZQ=="}))
    assert_has(sheet, male=False, portrait=b"")
    assert reported(sheet, "Varies")
    assert reported(sheet, "portrait")


def test_the_points_record_becomes_the_ledger():
    record = [
        {"when": "2020-05-02T10:00:00Z", "points": 3, "reason": "The mill"},
        {"when": "2020-04-01T10:00:00Z", "points": 100, "reason": "Start"},
    ]
    sheet = imported(gcs(total_points=110, points_record=record))
    ledger = [(each.date, each.name, each.points) for each in sheet.awards]
    assert (ledger, points_earned(sheet).value) == ([("2020-04-01", "Start", 100), ("2020-05-02", "The mill", 3)], 110)
    assert_has(imported(gcs(total_points=100, points_record=record[1:])), budget=100, awards=())


def test_hp_and_fp_already_lost_in_every_form():
    new = gcs(st=2)
    for attribute in new["attributes"]:
        attribute["damage"] = {"hp": 7, "fp": 3}.get(attribute["attr_id"], 0)
    files = (new, {"ST": 12, "hp_damage": 7, "fp_damage": 3}, {"ST": 12, "current_hp": "5", "current_fp": "7"})
    conditions = [read(file)[0].condition for file in files]
    assert conditions == [conditions[0]] * 3
    assert (conditions[0].fp_lost, conditions[0].level > 0, facts_of(gcs())["level"]) == (3, True, "unhurt")


def place(key, name, slots=0, **fields):
    return {"id": key, "table_name": name, "slots": slots} | fields


BEETLE = [
    place("eye", "Eyes", hit_penalty=-9),
    place("skull", "Head", 2, hit_penalty=-6, dr_bonus=2),
    place("leg", "Leg", 1, hit_penalty=-2),
    place("torso", "Shell", 6, dr_bonus=1),
    place("leg", "Leg", 2, hit_penalty=-2),
    {"id": "vitals", "choice_name": "Core", "hit_penalty": -3},
]


def with_body(locations, roll="2d", key="body_type", **fields):
    return gcs(settings={key: {"name": "Beetle", "roll": roll, "locations": locations}}, **fields)


@pytest.mark.parametrize("key", ["body_type", "hit_locations"])
def test_a_body_table_is_laid_out_by_its_slots(key):
    body = imported(with_body(BEETLE, key=key)).body
    assert_has(body, name="Beetle", dice=2)
    assert [(each.name, each.kind, each.roll_text, each.to_hit, each.dr) for each in body.locations] == [
        ("Eyes", "eye", "", -9, 0),
        ("Head", "skull", "2-3", -6, 2),
        ("Leg 1", "limb", "4", -2, 0),
        ("Shell", "torso", "5-10", 0, 1),
        ("Leg 2", "limb", "11-12", -2, 0),
        ("Core", "vitals", "", -3, 0),
    ]


def test_a_roll_that_is_not_of_six_sided_dice_becomes_3d_and_is_reported():
    sheet = imported(with_body(BEETLE, "1d20"))
    assert (sheet.body.dice, reported(sheet, "1d20")) == (3, True)


def test_a_sub_table_is_not_rolled_and_shares_its_parents_armor():
    joint = {"locations": [place("hinge", "Hinge", 6, hit_penalty=-3, dr_bonus=1)]}
    table = [place("arm", "Arm", 4, hit_penalty=-2, dr_bonus=2, sub_table=joint), place("torso", "Torso", 7)]
    sheet = imported(with_body(table, traits=[gift(guards(4, "arm"))]))
    lines = [(each.name, each.kind, each.roll_text) for each in sheet.body.locations]
    assert lines == [("Arm", "limb", "2-5"), ("Hinge", "limb", ""), ("Torso", "torso", "6-12")]
    assert (armor(sheet), sheet.body.locations[1].to_hit) == ({"Arm": 6, "Hinge": 7}, -3)


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("eye", "Eye, Left Eye"),
        ("skull", "Skull, Brain, Head, Cranium"),
        ("face", "Face, Jaw, Nose, Ears, Cheek, Mouth, Beak"),
        ("neck", "Neck, Throat"),
        ("vitals", "Vitals, Heart"),
        ("groin", "Groin"),
        ("extremity", "Hand, Foot, Feet, Fins, Tail, Extremity, Paw, Hoof, Hooves, Claw, Talon, Eyestalk"),
        ("limb", "Arm, Foreleg, Wing, Tentacle, Limb, Shin, Knee, Thigh, Elbow, Shoulder, Branch, Pincer"),
        ("torso", "Torso, Chest, Abdomen, Body, Armor, Blob"),
    ],
)
def test_a_location_wounds_as_its_name_suggests(kind, names):
    body = imported(with_body([place("part", name) for name in names.split(", ")])).body
    assert {each.name: each.kind for each in body.locations} == dict.fromkeys(names.split(", "), kind)


def test_a_limb_with_no_side_stands_for_a_pair():
    names = ("Eyes", "Wing", "Feet", "Left Arm", "R Leg", "Tail", "Claw 2", "Neck")
    sheet = imported(with_body([place("part", name) for name in names]))
    assert ", ".join(part.name for part in parts(sheet).values()) == (
        "right eye, left eye, right wing, left wing, right foot, left foot, left arm, r leg, tail, claw 2, neck"
    )


def test_too_many_locations_are_refused():
    with pytest.raises(Refusal, match="500"):
        read(with_body([place("leg", "Leg")] * 501))


@pytest.mark.parametrize(
    ("name", "distinctive"),
    [
        ("humanoid", "Right Leg 6-7"),
        ("quadruped", "Forelegs 7-8"),
        ("winged_humanoid", "Wings 13-14"),
        ("Winged Quadruped", "Wing 12"),
        ("hexapod", "Torso 9-10"),
        ("winged_hexapod", "Wing 12"),
        ("centaur", "Arm 15-16"),
        ("avian", "Wing 7-8"),
        ("vermiform", "Torso 9-18"),
        ("winged_vermiform", "Wing 15-18"),
        ("snakemen", "Left Arm 13-14"),
        ("octopod", "Arm 7-8 17-18"),
        ("squid", "Extremity 13-16"),
        ("cancroid", "Leg 13-16"),
        ("scorpion", "Tail 12"),
        ("ichthyoid", "Tail 17-18"),
        ("arachnid", "Leg 7-8 17-18"),
    ],
)
def test_version_1_names_its_body(name, distinctive):
    sheet = imported({"ST": 10, "profile": {"body_type": name}})
    assert distinctive in [f"{each.name} {each.roll_text}" for each in sheet.body.locations]
    assert armor(sheet) == {"Skull": 2}
    totals = [total for each in sheet.body.locations if each.rolls for total in range(each.rolls[0], each.rolls[1] + 1)]
    assert sorted(set(totals)) == totals
    assert (totals[0], {"Eyes", "Face", "Torso", "Vitals"} <= {each.name for each in sheet.body.locations}) == (3, True)


def test_a_named_body_has_its_penalties_and_takes_armor_by_the_usual_names():
    features = [{"type": "dr_bonus", "location": place, "amount": dr} for place, dr in (("legs", 3), ("hands", 1))]
    sheet = imported({"ST": 10, "profile": {"body_type": "centaur"}, "advantages": [gift(*features)]})
    assert armor(sheet) == {"Skull": 2, "Foreleg": 3, "Hindleg": 3, "Extremity": 1}
    assert [each.to_hit for each in sheet.body.locations] == [-9, -7, -5, -5, -2, 0, -3, -2, -2, -4, -3]


def test_an_unknown_body_is_humanoid_and_reported():
    sheet = imported({"ST": 10, "profile": {"body_type": "cloud"}})
    assert (sheet.body.name, reported(sheet, "cloud")) == ("Humanoid", True)


@pytest.mark.parametrize(
    ("features", "expected"),
    [
        ([guards(3, "leg")], {"Leg 1": 3, "Leg 2": 3}),
        ([guards(3, "torso")], {"Shell": 3}),
        ([guards(3, "torso"), guards(3, "vitals"), guards(3, "torso")], {"Shell": 6, "Core": 3}),
        ([guards(1, "torso", per_level=True), guards(1, "vitals")], {"Shell": 4, "Core": 1}),
        ([{"type": "dr_bonus", "location": "torso", "amount": 3}], {"Shell": 3}),
        ([guards(2, "torso", "vitals"), guards(1)], {"Shell": 3, "Core": 3}),
        ([guards(1, "all"), guards(1, "eye")], {"Eyes": 2, "Head": 1, "Leg 1": 1, "Leg 2": 1, "Shell": 1, "Core": 1}),
        ([guards(1, "skull", "leg", "torso", "vitals")], {"Head": 1, "Leg 1": 1, "Leg 2": 1, "Shell": 1, "Core": 1}),
        (
            [guards(1, "skull", "leg", "torso", "vitals", "eye")],
            {"Eyes": 1, "Head": 1, "Leg 1": 1, "Leg 2": 1, "Shell": 1, "Core": 1},
        ),
    ],
)
def test_dr_goes_by_the_id_of_a_location(features, expected):
    bare = [each | {"dr_bonus": 0} for each in BEETLE]
    assert armor(imported(with_body(bare, traits=[gift(*features, levels=4)]))) == expected


def test_dr_against_one_kind_of_damage_adds_to_the_rest():
    kinds = {"All": 5, "Crushing": -2, "@Element@": 4}
    features = [guards(dr, "torso", specialization=kind) for kind, dr in kinds.items()]
    sheet = imported(gcs(traits=[gift(*features, replacements={"Element": "Cold"})]))
    assert [armor(sheet, *hit)["Torso"] for hit in (("cut",), ("cr",), ("burn", "cold"))] == [5, 3, 9]


@pytest.mark.parametrize(
    ("location", "covered"),
    [
        ("torso", "Torso, Vitals"),
        ("arms", "Right Arm, Left Arm"),
        ("feet", "Feet"),
        ("eyes", "Eyes"),
    ],
)
def test_version_1_names_armored_locations_in_the_plural(location, covered):
    sheet = imported({"ST": 10, "advantages": [gift({"type": "dr_bonus", "location": location, "amount": 3})]})
    assert armor(sheet) == {"Skull": 2} | dict.fromkeys(covered.split(", "), 3)


@pytest.mark.parametrize("file", [{"ST": 10}, gcs(2)], ids=["1", "2"])
@pytest.mark.parametrize(("location", "eyes"), [("full_body", 3), ("full body except eyes", 0)])
def test_armor_for_the_full_body(file, location, eyes):
    found = armor(imported(file | {"advantages": [gift({"type": "dr_bonus", "location": location, "amount": 3})]}))
    assert (found.pop("Eyes", 0), found.pop("Skull"), list(found.values())) == (eyes, 5, [3] * 11)


def test_dr_for_a_location_that_the_body_lacks_is_reported():
    sheet = imported(gcs(traits=[gift(guards(2, "tail"), name="Rings"), gift(guards(2, "arm", "all"), name="Sleeves")]))
    assert (reported(sheet, "Rings"), reported(sheet, "Sleeves")) == (True, False)
