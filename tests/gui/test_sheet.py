"""Editing a sheet."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from engine.editing.tables import TABLES
from engine.files.reading import read_file
from engine.sheet.armor import protection
from engine.sheet.encumbrance import carried_weight, encumbrance
from engine.sheet.points import points_spent, spending
from engine.sheet.tree import walk
from engine.sheet.weapons import attacks
from gui.models.combatants import PlayersModel
from gui.models.grid import CellModel
from gui.models.play import PlayModel
from gui.models.sorted_rows import SortedRows
from gui.views.sheet import TABS
from tests.gui.user import shown
from tests.making import campaign_of, example, levels, logged, sheet_with, struck

# Advantages 15 + 5 + 4 + 10 + 10 + 6 = 50; disadvantages -10 - 15 - 10 - 5 = -40; quirks -5.
TRAITS = [
    "Combat Reflexes",
    "Fit",
    "Hard to Kill 2",
    "High Pain Threshold",
    "Outdoorsman\t10",
    "Night Vision\t6",
    "Honesty [-10]",
    "Greed (9) [-15]",
    "Duty\t-10",
    "Stubbornness\t-5",
    *(f"Quirk {number}\t-1" for number in range(5)),
]
# 12 + 4 + 4 + 3 + 21 x 2 = 65.
SKILLS = [
    "Broadsword\tDX/A\t12",
    "Shield\tdx/e\t4",
    "Bow\tDX/A\t4",
    "Brawling\tDX/E\t3",
    *(f"Skill {number}\tIQ/A\t2" for number in range(21)),
]
ITEMS = [
    "Mail\t1\t16\t150",
    "Buckler\t1\t4 kg\t40",
    *(f"Item {number}\t2\t0.25\t3" for number in range(28)),
]


def names(user, table="traits"):
    return [(row.name, depth) for row, depth in walk(getattr(user.sheet, table))]


def test_a_150_point_character_by_keyboard_alone(player):
    player.press("Ctrl+0")
    player.type("12\t12\t\t12\n")  # 20 + 40 + 20 = 80
    for tab, rows in ((1, TRAITS), (2, SKILLS), (5, ITEMS)):
        player.press(f"Ctrl+{tab}")
        player.type("".join(f"{row}\n" for row in rows))
    player.press("Ctrl+4", "Ctrl+I")
    player.type("Sword\tsw+1 cut\tBroadsword\n")
    sheet = player.sheet
    assert [len(table) for table in (sheet.traits, sheet.skills, sheet.weapons, sheet.equipment)] == [15, 25, 4, 30]
    assert (list(spending(sheet).values()), points_spent(sheet).value) == ([80, 0, 50, -40, -5, 65, 0], 150)
    assert [levels(sheet)[name] for name in ("Broadsword", "Shield", "Skill 1", "Skill 3")] == [15, 14, 10, 10]
    load, sword = encumbrance(sheet), attacks(sheet)[next(each.id for each in sheet.weapons if each.name == "Sword")]
    assert (carried_weight(sheet).value, load.name, load.move.value, load.dodge.value) == (38, "Light", 4, 9)
    assert (str(sword.damage), sword.level.value) == ("1d+3 cut", 15)


def test_an_invalid_entry_is_refused_at_the_cell(player):
    player.press("Ctrl+2")
    player.type("Stealth\tDX/Q\t")
    assert ("such as DX/A" in player.message, player.window.focusWidget().text()) == (True, "DX/Q")
    player.press("Backspace")
    player.type("H\n")
    assert player.sheet.skills[0].difficulty == "H"
    player.press("Ctrl+0")
    player.type("\t\t\t\t1000001\n")
    assert "from 1 to 1,000,000" in player.message


def test_text_still_being_typed_is_saved_and_asked_about(player, tmp_path):
    player.press("Ctrl+5")
    player.type("Half a rop")
    assert not player.window.close()
    player.press("Down")
    player.type("Lanter")
    player.save(tmp_path / "typed")
    (sheet,) = read_file(tmp_path / "typed.woundtrack").sheets.values()
    assert [item.name for item in sheet.equipment] == ["Half a rop", "Lanter"]


def test_typing_belongs_to_the_character_it_was_begun_on(launch):
    user = launch(campaign_of(sheet_with("A"), sheet_with("B")))
    user.press("Ctrl+1")
    user.type("Luck")
    user.click(user.board.view.viewport(), user.board.view.visualRect(user.board.model.index(1, 1)).center())
    assert [len(sheet.traits) for sheet in user.campaign.sheets.values()] == [1, 0]


def test_rows_are_grouped_moved_copied_filtered_and_deleted(player):
    start = player.campaign
    player.press("Ctrl+1", "Ctrl+G")
    player.type("Racial\nClaws\t5\nFur\t1\n")
    player.press("Up", "Up", "Shift+Down", "Alt+Right")
    assert names(player) == [("Racial", 0), ("Claws", 1), ("Fur", 1)]
    player.press("Up", "Down", "Alt+Up", "Ctrl+D", "Alt+Left")
    assert names(player) == [("Racial", 0), ("Fur", 1), ("Claws", 1), ("Fur", 0)]
    player.press("Del", "Up", "Up", "Ctrl+C", "Ctrl+V")
    assert (len(names(player)), points_spent(player.sheet).value) == (6, 12)
    player.press("Ctrl+F")
    player.type("claw")
    assert [row[0] for row in shown(player.page.shown)] == ["Racial", "Claws", "Racial", "Claws", "Type to add…"]
    while player.document.history.canUndo():
        player.press("Ctrl+Z")
    assert player.campaign == start


def test_rows_go_to_and_from_a_spreadsheet(player):
    QGuiApplication.clipboard().setText("Rope\t2\t1.5\r\nTent\t1\t6 kg\r\n")
    player.press("Ctrl+5", "Ctrl+V", "Ctrl+C")
    assert carried_weight(player.sheet).value == 15
    assert QGuiApplication.clipboard().text().splitlines()[2].startswith("Tent\t1\t12 lb")
    player.press("Ctrl+9")
    player.click(player.page.kilograms)
    assert shown(player.workspace.sheet.tiles.model())[1][8] == "Load 7.5 kg"


def test_a_listed_trait_and_its_modifiers_switch_on_and_off(player):
    player.press("Ctrl+1")
    player.pick(player.page.listed_button.menu(), "Very Fit")
    assert player.wounds.track.rungs[1].roll == "HT (12)"
    player.press("Ctrl+M")
    player.type("Magical\t-20%\n")
    assert player.dialog.cost.text() == "12 points: base 15, modifiers -3"
    player.dialog.reject()
    player.type("\t" * 5)
    player.press("Space")
    assert (player.wounds.track.rungs[1].roll, points_spent(player.sheet).value) == ("HT (10)", 0)


def test_wounds_show_through_the_sheet_and_its_rolls(launch):
    sheet = sheet_with(dx=12, skills="Broadsword|DX/A|8\nHiking|HT/A|2", weapons="Sword||sw cut|Broadsword|0")
    user = launch(struck(campaign_of(sheet), "7", 11))
    upper, lower = shown(user.workspace.sheet.tiles.model())
    assert (upper[1], upper[3], lower[2], lower[3]) == ("DX 12 → 8", "HT 10", "Move 5 → 1", "Dodge 8 → -3")
    user.press("Ctrl+4")
    assert shown(user.page.model)[0][6:8] == ["14 → 6", "10 → 3"]
    user.press("Ctrl+2")
    assert [row[3] for row in shown(user.page.model)[:2]] == ["14 → 10", "10"]
    user.press("Ctrl+R")
    user.type("9\n")
    assert "Broadsword: 9 against 10, success by 1 (DX 12, difficulty -1, points +3, shock -4)." in logged(
        user.campaign
    )


def test_a_derived_figure_takes_an_adjustment_and_an_award_adds_to_the_budget(player):
    player.press("Ctrl+0", "Down")
    player.type("\t\t\t10\n")
    assert (encumbrance(player.sheet).dodge.working, points_spent(player.sheet).value) == (
        "Basic Speed 5, base +3, adjustment +2",
        0,
    )
    player.press("Ctrl+8", "Escape")
    player.type("The ford\t3\n")
    assert (player.sheet.awards[0].name, player.sheet.awards[0].points) == ("The ford", 3)


def test_every_model_passes_the_model_tester(launch, qtmodeltester):
    user = launch(struck(struck(example(), "raider 1: 9"), "raider 2: 9"))
    for title in TABS.values():
        user.open_tab(title)
    user.pick("View", "Players’ Window")
    checked = set()
    for keys in (["F4"], ["F3"], ["Ctrl+1", "Down", "Ctrl+M"]):
        user.press(*keys)
        for model in {
            each for kind in (CellModel, SortedRows, PlayModel) for each in user.window.findChildren(kind)
        } - checked:
            qtmodeltester.check(model)
            checked.add(model)
        user.dialog.reject()
    assert {getattr(model, "table", None) for model in checked} >= set(TABLES)
    assert any(isinstance(model, PlayersModel) for model in checked)


def test_delete_clears_a_cell_and_torso_dr_covers_the_vitals(player):
    player.press("Ctrl+1")
    player.type("Flight\t40\n")
    player.press("Up", "Right", "Del")
    assert [(trait.name, trait.points) for trait in player.sheet.traits] == [("Flight", 0)]
    player.press("Ctrl+6", *["Down"] * 5)
    player.type("\t3\n")
    assert [protection(player.sheet)[key].dr() for key in ("torso", "vitals", "groin")] == [3, 3, 0]


def test_closing_stops_at_an_entry_that_was_refused(player, tmp_path):
    player.press("Ctrl+5")
    player.type("Mail\t")
    player.save(tmp_path / "hero")
    player.type("lots")
    assert not player.window.close()
    assert ("Qty must be a number" in player.answers.asked[0], player.window.focusWidget().text()) == (True, "lots")


def test_the_groin_rule_follows_a_tick_that_a_typed_gender_only_suggests(player):
    player.press("Ctrl+9")
    header = player.page
    player.fill(header.gender, "Male")
    assert (header.male.isChecked(), player.sheet.male) == (True, True)
    player.fill(header.gender, "Dwarf")
    assert not player.sheet.male
    player.click(header.male)
    player.fill(header.gender, "Elf")
    player.hit("6 cr groin")
    assert (player.now.shock, player.wounds.rolls.owed.ask.target.working) == (-8, "HT 10, groin -5")


def test_a_dropped_row_goes_into_the_container_and_an_item_takes_its_attacks_along(launch):
    user = launch(example())
    user.press("Ctrl+5")
    model, sword = user.page.shown, user.sheet.equipment[0]
    data = model.mimeData([model.index(0, 0)])
    assert model.canDropMimeData(data, Qt.DropAction.MoveAction, -1, -1, model.index(1, 0))
    model.dropMimeData(data, Qt.DropAction.MoveAction, -1, -1, model.index(1, 0))
    assert user.sheet.equipment[0].children[-1] == sword
    user.press("Ctrl+Z")
    user.page.view.choose([sword.id], 0)
    user.press("Ctrl+D")
    assert [each.name for each in user.sheet.weapons].count("Broadsword") == 4
    user.press("Del")
    assert [each.owner for each in user.sheet.weapons if each.name == "Broadsword"] == [sword.id] * 2
