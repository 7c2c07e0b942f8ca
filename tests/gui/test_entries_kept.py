"""No control overwrites, drops or hides what was entered."""

from PySide6.QtWidgets import QLabel

from engine.sheet.model import Stat
from engine.sheet.rows import Bonus, Default, Item, Trait, Weapon
from gui.forms.pickers import ArmorDialog, DefaultDialog
from tests.gui.user import field
from tests.making import campaign_of, example, logged, sheet_with, struck


def with_form(launch, tab, **tables):
    user = launch(campaign_of(sheet_with().but(**tables)))
    user.open_tab(tab)
    view = user.page.view
    user.click(view.viewport(), view.visualRect(user.page.shown.index(0, 0)).center())
    return user, user.page.form


def test_a_field_that_was_retyped_as_it_was_follows_the_row_again(launch):
    user, form = with_form(launch, "Gear", equipment=(Item("i", "Arrow", quantity=10),))
    user.fill(field(form, "Quantity").edit, "10\n")
    user.click(field(form, "Quantity").more)
    user.document.flush()
    assert (user.sheet.equipment[0].quantity, field(form, "Quantity").edit.text()) == (11, "11")


def test_saving_says_what_it_could_not_save(launch, tmp_path):
    user, form = with_form(launch, "Gear", equipment=(Item("i", "Arrow", quantity=10),))
    user.fill(field(form, "Quantity").edit, "1o")
    user.answers.give(tmp_path / "a.woundtrack")
    user.press("Ctrl+S")
    user.qtbot.waitUntil(lambda: user.window.storage.path is not None)
    assert "but not what is being typed" in user.message


def test_a_damage_type_replaces_only_the_type(launch):
    user, form = with_form(launch, "Weapons", weapons=(Weapon("w", "Bomb", damage="6d cr ex [2d]"),))
    user.select(field(form, "Damage").type, "burning")
    assert user.sheet.weapons[0].damage == "6d burn ex [2d]"


def test_a_damage_type_invents_no_dice(launch):
    user, form = with_form(launch, "Weapons", weapons=(Weapon("w", "Net", damage="spec."),))
    user.select(field(form, "Damage").type, "crushing")
    assert user.sheet.weapons[0].damage == "spec."


def test_armor_on_one_side_stays_there(player):
    dialog = ArmorDialog(player.window, player.sheet, Bonus("dr", "left arm", 3))
    dialog.open()
    player.click(dialog.places["neck"])
    assert sorted(dialog.built()[0].target.split(", ")) == ["left arm", "neck"]


def test_a_modifier_typed_with_a_default_counts(player):
    dialog = DefaultDialog(player.window, player.sheet, None)
    dialog.open()
    player.fill(dialog.base.lineEdit(), "DX-2")
    assert (dialog.built(), dialog.modifier.value()) == ([Default("stat", "dx", -2)], -2)


def test_a_refused_cell_holds_a_dialog_open_once(launch):
    user, _form = with_form(launch, "Traits", traits=(Trait("t", "Claws"),))
    user.press("Ctrl+M")
    user.type("Long\tlots")
    user.dialog.reject()
    assert "Close again" in user.dialog.message.text()
    user.dialog.reject()
    assert not user.dialogs()


def test_a_click_on_the_body_leaves_a_line_with_a_typo(player):
    player.type("3d cutt half dr")
    body = player.wounds.body.figure
    player.click(body, body.center_of("neck").toPoint())
    assert player.wounds.hits.line.text() == "3d cutt half dr"


def test_the_odds_of_an_attack_are_those_of_its_hit(launch):
    user = launch(example())
    user.press("Ctrl+L")
    user.type("> raider chief neck")
    user.press("F7")
    assert (user.dialog.line.text().split(": ")[0], "Taken now" in user.dialog.once.text()) == ("Raider chief", True)


def test_the_name_of_a_pool_is_not_markup(launch):
    user = launch(campaign_of(sheet_with().but(stats=(Stat("er", "<h1>ER</h1>", start=5, pool=True),))))
    user.press("Ctrl+K")
    (label,) = [each for each in user.dialog.findChildren(QLabel) if "ER" in each.text()]
    assert label.textFormat().name == "PlainText"


def test_a_filter_that_matches_nobody_does_not_stop_the_fight(launch):
    user = launch(example())
    user.fill(user.board.filter, "zzz")
    user.press("F5")
    assert user.campaign.fight


def test_a_sorted_board_keeps_its_turn_order_and_says_why(launch):
    user = launch(example())
    user.board.view.sortByColumn(1, user.board.view.horizontalHeader().sortIndicatorOrder())
    user.press("Ctrl+Shift+R", "Alt+Down")
    assert (user.campaign.order, "sorted" in user.message) == ((), True)
    user.press("Ctrl+R")
    assert "does not apply" in user.message


def test_a_defense_recalls_the_bonuses_of_a_situation(launch):
    slippery = Trait("t", "Slippery", bonuses=(Bonus("note", "to Dodge in water", 2),))
    user = launch(campaign_of(sheet_with().but(traits=(slippery,))))
    user.click_pill("Dodge")
    assert "+2 To Dodge in water" in user.wounds.rolls.working.text()


def test_a_lone_character_patches_themself_up(launch):
    user = launch(struck(campaign_of(sheet_with(skills="First Aid|IQ/E|12")), "Inigo: 3 cut"))
    user.press("F3")
    user.click(user.dialog.party.unasked)
    user.click(user.dialog.party.patch_button)
    assert (user.now.bleeding, "Bandage" in logged(user.campaign)) == (False, True)


def test_log_rows_shrink_again_when_the_log_grows_wide(launch):
    user = launch(struck(struck(example(), "raider 1: 9 cut ra", 14), "raider 2: 12 cut ll", 15))
    user.press("F5")
    log = user.workspace.log.log
    heights = [log.rowHeight(at) for at in range(log.rowAt(0), log.model().rowCount())]
    assert max(heights) < 2 * min(heights)


def test_typing_starts_a_row_when_the_current_one_went_with_another_character(launch):
    user = launch(example())
    user.press("Ctrl+2", "Down", "Down", "Ctrl+E")
    user.pick("Character", "New Character")
    user.press("Ctrl+2")
    user.page.view.selectionModel().clear()
    user.type("Juggling\n")
    assert [each.name for each in user.sheet.skills] == ["Juggling"]
    assert user.page.form.subject.row.name == "Juggling"


def test_armor_is_ticked_one_side_at_a_time(player):
    dialog = ArmorDialog(player.window, player.sheet, None)
    dialog.open()
    for place in ("torso", "right arm", "left leg", "right leg"):
        player.click(dialog.places[place])
    assert sorted(dialog.built()[0].target.split(", ")) == ["legs", "right arm"]
