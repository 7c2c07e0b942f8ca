"""Building a character from a library, and taking it to GCS."""

import json
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from engine.sheet.points import points_spent
from engine.sheet.tree import leaves
from tests.files.importing import blows
from tests.files.own_library import write_library
from tests.gui.user import field, shown
from tests.making import levels


@pytest.fixture
def builder(launch):
    """With a new character, and the library where GCS keeps it."""
    write_library(Path.home() / "GCS" / "Master Library")
    user = launch()
    user.press("Ctrl+N")
    user.document.shelf.open()
    user.qtbot.waitUntil(lambda: not user.document.shelf.is_reading)
    return user


def preview(user):
    user.qtbot.waitUntil(lambda: not user.dialog.previewing.isActive())
    return user.dialog.preview.toPlainText()


def check_paladin(user):
    sheet = user.sheet
    assert [each.name for each in leaves(sheet.traits)] == ["Might", "Steady", "Grit"]
    assert levels(sheet) == {"Riding": 12, "Sabre": 12, "Tracking": 10}
    assert (points_spent(sheet).value, blows(sheet)["Sabre (Swung)"]) == (68, (12, "2d+1 cut"))
    assert user.campaign.books == ("Delves", "Basic Set")


def test_a_paladin_is_built_by_keyboard_alone(builder):
    builder.press("Ctrl+Shift+L")
    builder.type("paladin\n")
    dialog = builder.dialog
    assert (dialog.main_button.text(), dialog.message.text()[0]) == ("Add Anyway", "2")
    builder.type("gr")
    builder.type("3\n")
    assert "+52 points: 52 of 150 spent" in dialog.totals.toPlainText()
    builder.press("End", "Up", "Space")
    assert (dialog.main_button.text(), dialog.message.text()) == ("Add", "")
    builder.type("\nlens\n\nx30 sabre\nkeen\n")
    builder.press("Escape")
    check_paladin(builder)
    builder.press(*["Ctrl+Z"] * 3)
    assert points_spent(builder.sheet).value == 60
    builder.press("Ctrl+Z")
    assert (builder.sheet.traits, builder.campaign.books) == ((), ())


def click_match(user, name, book):
    dialog = user.dialog
    at = next(at for at, each in enumerate(dialog.model.found) if (each.name, each.book) == (name, book))
    user.click(dialog.view.viewport(), dialog.view.visualRect(dialog.model.index(at, 0)).center())
    user.click(dialog.add_button)


def tick(user, title):
    model, view = user.dialog.model, user.dialog.view
    rect = view.visualRect(model.index_of(next(key for key, each in model.options.items() if each.title == title)))
    user.click(view.viewport(), QPoint(rect.x() + 10, rect.center().y()))


def test_a_paladin_is_built_by_mouse_alone(builder):
    builder.pick("Character", "Apply a Template")
    click_match(builder, "Paladin", "Delves")
    tick(builder, "Grit")
    builder.click(builder.dialog.more)
    builder.click(builder.dialog.more)
    tick(builder, "Lance")
    tick(builder, "Sabre")
    builder.click(builder.dialog.main_button)
    click_match(builder, "Outrider Lens", "Delves")
    builder.click(builder.dialog.main_button)
    for kind, name in (("Gear", "Sabre"), ("Modifiers for gear", "Keen")):
        builder.select(builder.dialog.kind, kind)
        click_match(builder, name, "Basic Set")
    check_paladin(builder)


def test_a_preview_says_what_an_entry_would_do(builder):
    builder.press("Ctrl+Shift+L")
    builder.type("hauberk")
    assert shown(builder.dialog.model) == [["Hauberk", "Gear", "$200, 20 lb", "", "Basic Set"]]
    assert "DR 0 → 4, Gear $0 → $200" in preview(builder)
    builder.fill(builder.dialog.search, "hound")
    assert "Attacks: " in preview(builder)
    builder.type("\t3\n")
    assert [builder.campaign.name_of(who) for who in builder.campaign.combatants][1:] == [
        f"Marsh Hound {n}" for n in "123"
    ]


def test_books_are_chosen_from_a_menu(builder):
    builder.press("Ctrl+Shift+L")
    builder.type("sabre")
    builder.pick(builder.dialog.books_button.menu(), "Delves")
    assert (builder.campaign.books, builder.dialog.entry.book) == (("Delves",), "Delves")


def test_a_typed_name_brings_the_whole_row(builder):
    builder.press("Ctrl+2")
    builder.type("sabre-13\nJuggling\n")
    assert [(each.name, each.reference, each.points) for each in builder.sheet.skills] == [
        ("Sabre", "X20", 12),
        ("Juggling", "", 1),
    ]
    builder.press("Ctrl+5")
    builder.type("sab")
    assert QApplication.activePopupWidget().model().rowCount() == 2
    builder.press("Down", "Return")
    assert blows(builder.sheet)["Sabre (Swung)"] == (13, "1d+1 cut")
    builder.press("Ctrl+1")
    builder.type("tong")
    builder.press("Down", "Return")
    builder.type("Elvish\nsteady\n")
    assert [each.name for each in builder.sheet.traits] == ["Tongue (Elvish)", "Steady"]


def test_an_unmet_prerequisite_marks_its_row_and_offers_what_is_missing(builder):
    builder.press("Ctrl+3")
    builder.type("blaze\n")
    builder.press("Up")
    cell, needs = builder.page.model.make(builder.sheet.spells[0].id, 0), field(builder.page.form, "Needs")
    assert (cell.alarm, cell.beside) == (True, "Needs Spark and Gift 1.")
    assert [each.text() for each in needs.buttons if each.isVisible()] == ["Add Spark…", "Add Gift…"]
    for keys in (["Return"], ["Return", "Return"]):
        builder.click(needs.buttons[0])
        builder.press(*keys)
    assert not needs.isVisible() and not builder.page.model.make(builder.sheet.spells[0].id, 0).alarm


def test_without_a_library_the_tables_say_how_to_get_one(player, tmp_path):
    player.press("Ctrl+2")
    assert "gcs_master_library" in player.page.view.when_empty
    (write_library(tmp_path) / "Torn.adq").write_text("{")
    player.click(player.page.library_button)
    player.answers.give(tmp_path)
    player.click(player.dialog.folder_button)
    player.qtbot.waitUntil(lambda: not player.document.shelf.is_reading)
    assert "Passed over: Torn.adq" in player.dialog.message.text()
    assert "gcs_master_library" not in player.page.view.when_empty


def test_a_sheet_goes_to_gcs_and_comes_back_changed(builder, tmp_path):
    builder.press("Ctrl+2")
    builder.type("sabre-13\n")
    builder.answers.give(tmp_path / "out")
    builder.pick("File", "Export for GCS")
    file = json.loads((path := tmp_path / "out.gcs").read_bytes())
    file["skills"][0] |= {"points": 16, "calc": {}}
    file["profile"]["title"] = "Sir"
    path.write_text(json.dumps(file | {"calc": None}))
    builder.document.edit_sheet("Edit", lambda sheet: sheet.but(age="30", skills=(sheet.skills[0].but(points=4),)))
    builder.answers.give(path)
    builder.pick("Character", "Update from a Newer File")
    assert [row[2:] for row in shown(builder.dialog.model)] == [
        ["Sabre: points 4 → 16", "edited here too"],
        ["title none → Sir", ""],
    ]
    builder.press("Down", "Space", "Return")
    assert (builder.sheet.title, builder.sheet.age, levels(builder.sheet)) == ("", "30", {"Sabre": 14})


def test_a_template_starts_a_character_and_points_at_an_empty_blank(launch):
    write_library(Path.home() / "GCS" / "Master Library")
    user = launch()
    user.press("Ctrl+Shift+L")
    user.qtbot.waitUntil(lambda: not user.document.shelf.is_reading)
    user.type("paladin\ntongue (")
    assert user.dialog.model.options[user.dialog.view.current_key].title == "Tongue (Tongue)"
    user.press("Space")
    user.click(user.dialog.next_button)
    assert user.dialog.model.options[user.dialog.view.current_key].title == "One of:"
    user.press("Return")
    assert "Fill in “Tongue”" in user.dialog.message.text()
    user.type("Elvish\n")
    assert [each.name for each in leaves(user.sheet.traits)][-1] == "Tongue (Elvish)"


def test_a_skill_that_is_known_is_not_typed_in_again(builder):
    builder.press("Ctrl+2")
    builder.type("sabre\nSabre\n")
    assert (len(builder.sheet.skills), "already" in builder.message) == (1, True)
