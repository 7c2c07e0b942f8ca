"""A character written for GCS, and a newer file taken back."""

import json
import re

import pytest

from engine.campaign import roster
from engine.editing.update_words import change_words
from engine.files import native, reading
from engine.files.gcs.export.sheet import exported
from engine.files.gcs.library.offer import offer_of
from engine.files.gcs.library.search import search
from engine.files.updating import Update
from engine.sheet.points import points_earned
from engine.sheet.rows import Award, Bonus, Modifier, Skill, Trait
from engine.sheet.stats import score, with_score
from engine.sheet.tree import leaves, removed, replaced, walk
from engine.summary import summary
from tests.files.importing import facts_of, gcs, guards, item, raises, read, skill
from tests.files.own_library import blow, group, leveled, scanned, trait, write_library
from tests.making import campaign_of, example, levels, sheet_with, struck


def tid(kind, word):
    return f"{kind}{word:A<16}"


def source():
    """With much that we do not model."""
    hidden = blow("Pommel", "thr", 0, "cr", "Sabre") | {"hide": True}
    modifiers = [
        {"id": tid("m", "off"), "name": "Fickle", "cost_adj": "-40%", "disabled": True},
        {
            "id": tid("M", "set"),
            "name": "Set",
            "children": [{"id": tid("m", "on"), "name": "Slow", "cost_adj": "-20%"}],
        },
    ]
    features = [raises("dodge", 1), raises("st", 1), {"type": "moon_bonus", "amount": 3}]
    return gcs(
        id=tid("A", "sheet"),
        st=1,
        total_points=100,
        points_record=[{"when": "2020-01-02T03:04:05Z", "points": 100, "reason": "First"}],
        third_party={"table": {"calc": 1}},
        profile={"name": "Ysolde", "hair": "Red", "religion": "None", "tech_level": "3+1", "height": "5'4\""},
        settings={"page": {"orientation": "landscape"}},
        traits=[
            group(
                "Boons",
                trait(
                    "Knack (@Craft@)", 10, id=tid("t", "knack"), replacements={"Craft": "Locks"}, modifiers=modifiers
                ),
                trait("Nimble", 15, id=tid("t", "nimble"), features=features, vtt_notes="kept", userdesc="Mine."),
                id=tid("T", "boons"),
            )
        ],
        skills=[
            skill("Sabre", id=tid("s", "sabre"), study=[{"type": "self", "hours": 9}]),
            skill("Lance", id=tid("s", "lance")),
        ],
        equipment=[
            item(
                "Sabre",
                id=tid("e", "sabre"),
                legality_class="3",
                weapons=[hidden, blow("Swung", "sw", 1, "cut", "Sabre")],
            ),
            item("Coat", id=tid("e", "coat"), base_weight="32 oz", features=[guards(1, "torso")]),
        ],
        notes=[{"id": tid("n", word), "markdown": word, "tags": ["Past"]} for word in ("One", "Two", "Three")],
    )


def opened(content):
    return native.decode(b"".join(native.encode(reading.as_campaign(read(content)))))


def only(campaign):
    (who,) = campaign.combatants
    return who


def edited(campaign, change):
    return roster.with_sheet(campaign, change(campaign.sheet_of(only(campaign))))


def with_row(sheet, table, name, **fields):
    row = next(row for row, _depth in walk(getattr(sheet, table)) if row.name == name)
    return sheet.with_field(table, replaced(getattr(sheet, table), row.but(**fields)))


def bare(data):
    if isinstance(data, list | tuple):
        return list(map(bare, data))
    if not isinstance(data, dict):
        return data
    return {
        key: each if key == "third_party" else bare(each)
        for key, each in data.items()
        if key not in ("calc", "modified_date")
    }


def written(campaign, who=None):
    return bare(json.loads(exported(campaign, who or only(campaign)).data))


def test_an_untouched_sheet_goes_back_as_it_came():
    campaign = opened(source())
    assert (written(campaign), exported(campaign, only(campaign)).report) == (bare(source()), [])


def test_every_current_sample_goes_back_as_it_came(samples):
    for path in (samples / "gcs-5").iterdir():
        assert written(opened(text := path.read_text("utf-8-sig"))) == bare(json.loads(text)), path.name


def test_a_name_that_came_from_the_file_goes_only_once_it_is_changed():
    campaign = opened(gcs())
    assert "profile" not in written(campaign)
    assert written(edited(campaign, lambda sheet: sheet.but(name="Wren")))["profile"] == {"name": "Wren"}


def test_edits_show_and_change_nothing_else():
    def change(sheet):
        sheet = with_score(sheet, "dx", 12).but(notes=sheet.notes.replace("Two", "Deux"), appearance="Hair: Grey")
        sheet = with_row(sheet, "skills", "Sabre", points=8)
        sheet = with_row(sheet, "traits", "Nimble", bonuses=(Bonus("stat", "dodge", 1), Bonus("stat", "move", 2)))
        knack = leaves(sheet.traits)[0]
        sheet = with_row(sheet, "traits", knack.name, modifiers=(knack.modifiers[0].but(cost=-30),))
        sheet = with_row(with_row(sheet, "weapons", "Sabre", reach="1"), "equipment", "Coat", carried=False)
        return sheet.but(
            skills=removed(sheet.skills, {tid("s", "lance")}),
            awards=(Award("x", "Feast", points=3, date="2024-05-06"),),
        )

    wanted = bare(source())
    wanted["attributes"][1]["adj"], wanted["profile"]["hair"], wanted["notes"][1]["markdown"] = 2, "Grey", "Deux"
    wanted["skills"] = [wanted["skills"][0] | {"points": 8}]
    knack, nimble = wanted["traits"][0]["children"]
    knack["modifiers"][1]["children"][0]["cost_adj"] = "-30%"
    nimble["features"] = [*nimble["features"][::2], raises("basic_move", 2)]
    wanted["equipment"][0]["weapons"][1]["reach"], wanted["other_equipment"] = "1", [wanted["equipment"].pop()]
    wanted["points_record"].insert(0, {"when": "2024-05-06T12:00:00Z", "points": 3, "reason": "Feast"})
    assert written(edited(opened(source()), change)) == wanted | {"total_points": 103}


def test_a_library_row_goes_with_all_that_the_library_has(tmp_path):
    entries = scanned(write_library(tmp_path))[0]
    sheet = offer_of(search(entries, "sabre x30")[0]).applied(sheet_with())
    (sabre,) = written(campaign_of(with_row(sheet, "equipment", "Sabre", quantity=2)))["equipment"]
    assert (sabre["legality_class"], sabre["quantity"], sabre["weapons"][0]["usage"]) == ("3", 2, "Swung")


def figures(facts):
    attacks = sorted((each["level"] or 0, each["damage"], each["parry"] or 0) for each in facts["weapons"])
    armor = {each["name"]: each["against"] for each in facts["locations"]}
    same = (
        "name",
        "st",
        "dx",
        "hp",
        "speed",
        "move",
        "dodge",
        "parry",
        "block",
        "db",
        "load",
        "points",
        "skills",
        "spells",
        "level",
    )
    return {key: facts[key] for key in same} | {"attacks": attacks, "armor": armor}


def test_sheets_made_here_give_the_same_figures_with_no_stored_results():
    campaign = example()
    for who in campaign.combatants:
        name = campaign.sheet_of(who).name
        assert figures(facts_of(written(campaign, who))) == figures(summary(campaign, who) | {"name": name})


def test_ids_have_the_form_and_the_kind_that_gcs_reads():
    campaign = campaign_of(
        sheet_with(
            traits="Fit",
            skills="Sabre|DX/A|2\nFeint|Tech/H|2|||Sabre",
            weapons="Name|Damage|Range\nSling|sw pi|x6/x10",
        )
    )
    text = json.dumps(written(campaign))
    assert [each[0] for each in re.findall(r'"id": "([A-Za-z][\w-]{16})"', text)] == list("AtsqeW")


def test_what_gcs_cannot_hold_is_reported_or_goes_to_the_notes():
    odd = Trait(
        "odd",
        "Odd",
        bonuses=(Bonus("roll", "knockdown", 2),),
        modifiers=(Modifier("m", "Rare", cost=0.5, unit="times"),),
    )
    sheet = sheet_with(hp=10, swing="3d").but(height="tall", money=12, traits=(odd,))
    campaign = struck(campaign_of(sheet), "Inigo: 4 injury")
    data, report = exported(campaign, only(campaign))
    file = json.loads(data)
    assert ("height" not in file["profile"], file["notes"][0]["markdown"]) == (True, "Height: tall\n\nMoney: $12")
    assert [line.split()[:3] for line in report if "left out" not in line] == [
        ["GCS", "has", "no"],
        ["GCS", "cannot", "apply"],
        ["The", "money", "is"],
        ["Swing", "is", "3d"],
    ]
    assert facts_of(file)["level"] == summary(campaign, only(campaign))["level"]


def update_from(campaign, content):
    update = Update(campaign, only(campaign), read(content))
    said = [(change_words(update, each)[1], each.clashes) for each in update.changes]
    return said, update.result([each for each in update.changes if each.advised])


def test_an_update_lists_the_files_changes_and_keeps_edits_that_do_not_clash():
    def change(sheet):
        sheet = with_row(
            with_row(sheet, "skills", "Sabre", points=4, notes="Left hand"), "equipment", "Coat", quantity=2
        )
        return with_score(sheet, "iq", 12).but(skills=(*sheet.skills, Skill("a" * 12, "Riding")))

    newer = source()
    newer["attributes"][0]["adj"] = 3
    newer["skills"] = [newer["skills"][0] | {"points": 8}]
    newer["traits"][0]["children"] += (leveled("Grit", 5, id=tid("t", "grit")),)
    newer["equipment"][0] = item("Axe", id=tid("e", "axe"), weapons=[blow("Chop", "sw", 2, "cut", "Axe")])
    campaign = edited(opened(source()), change)
    said, sheet = update_from(campaign, newer)
    assert said == [
        ("Sabre: points 4 → 8", True),
        *((words, False) for words in ("ST 12 → 14", "Add Grit", "Remove Lance", "Add Axe", "Remove Sabre")),
    ]
    assert [(each.name, each.points, each.notes) for each in sheet.skills] == [
        ("Sabre", 8, "Left hand"),
        ("Riding", 1, ""),
    ]
    assert ([each.name for each in sheet.traits[0].children][-1], score(sheet, "iq")) == ("Grit", 12)
    assert [(each.name, each.quantity) for each in sheet.equipment] == [("Axe", 1), ("Coat", 2)]
    assert [each.usage for each in sheet.weapons] == ["Chop"]
    assert update_from(roster.with_sheet(campaign, sheet), newer) == ([], sheet)


def test_a_row_that_was_deleted_here_stays_so():
    campaign = edited(opened(source()), lambda sheet: sheet.but(skills=sheet.skills[:1]))
    assert update_from(campaign, source())[0] == []
    newer = source()
    newer["skills"][1]["points"] = 4
    said, sheet = update_from(campaign, newer)
    assert (said, list(levels(sheet))) == ([("Add Lance", True)], ["Sabre"])


@pytest.mark.parametrize("at", range(3))
def test_a_trip_through_gcs_brings_back_only_what_was_changed_there(at):
    whole = example()
    sheet = whole.sheet_of(whole.party()[at])
    campaign = campaign_of(with_score(sheet, "dodge", 12).but(money=5))
    file = json.loads(exported(campaign, only(campaign)).data)
    file["skills"].append(skill("Juggling", id=tid("s", "juggling")))
    said, after = update_from(campaign, file)
    assert said == [("Add Juggling", False)]
    campaign, before = roster.with_sheet(campaign, after), figures(summary(campaign, only(campaign)))
    now = figures(summary(campaign, only(campaign)))
    assert now == before | {"points": before["points"] + 2, "skills": [*before["skills"], now["skills"][-1]]}
    assert figures(facts_of(written(campaign))) == now


def test_rows_with_no_ids_go_by_name():
    campaign = edited(
        opened(gcs(2, skills=[skill("Sabre"), skill("Lance")])), lambda s: with_row(s, "skills", "Lance", points=4)
    )
    said, sheet = update_from(campaign, gcs(2, skills=[skill("Bow"), skill("Sabre"), skill("Lance")]))
    assert (said, levels(sheet)) == ([("Add Bow", False)], {"Bow": 10, "Sabre": 10, "Lance": 11})


def sent(campaign):
    """The campaign that remembers the export, and the file."""
    data = exported(campaign, only(campaign)).data
    return edited(campaign, lambda sheet: sheet.but(exported=data)), json.loads(data)


def test_an_award_given_in_gcs_is_added_once():
    awarded = sheet_with().but(budget=150, awards=(Award("w" * 12, "The ford", points=5, date="2020-01-01"),))
    campaign, file = sent(campaign_of(awarded))
    file["points_record"].insert(0, {"when": "2090-01-01T00:00:00Z", "points": 3, "reason": "The keep"})
    file["total_points"] += 3
    said, sheet = update_from(campaign, file)
    assert (said, points_earned(sheet).value) == ([("Add The keep", False)], 158)


def test_a_row_added_here_and_deleted_in_gcs_is_removed():
    campaign, file = sent(edited(opened(source()), lambda e: e.but(traits=(*e.traits, Trait("n" * 12, "Novel")))))
    file["traits"] = [each for each in file["traits"] if each["name"] != "Novel"]
    assert update_from(campaign, file)[0] == [("Remove Novel", False)]


def test_the_profile_loses_no_line_and_follows_the_tick():
    sheet = sheet_with().but(
        notes="Organization: Guild\nOrganization: Watch", appearance="Handedness: Right", left_handed=True
    )
    gapped = sheet.body.but(locations=tuple(e.but(rolls=None) if e.kind == "face" else e for e in sheet.body.locations))
    data, report = exported(campaign := campaign_of(sheet.but(body=gapped)), only(campaign))
    file = json.loads(data)
    assert (file["profile"]["organization"], file["profile"]["handedness"]) == ("Guild", "Left")
    assert (file["notes"][0]["markdown"], "no gap" in " ".join(report)) == ("Organization: Watch", True)
