"""One character, at the table."""

import pytest
from PySide6.QtPrintSupport import QPrinter

from engine.files.reading import read_file
from engine.rules.state.levels import GRUESOME, MAJOR, MINOR, SERIOUS, UNHURT
from engine.text import DAY
from tests.gui.user import shown
from tests.making import campaign_of, logged, pdf_pages, sheet_with, struck


def journey(user, tmp_path):
    """For a character with HP 10, HT 12 and no DR."""
    start = user.campaign
    user.hit("6 cut right arm")
    assert user.wounds.rolls.title.text() == "Knockdown, 12 or less (74%)"
    user.type("13\n")
    hurt = user.campaign
    assert (user.now.level, user.now.status) == (MAJOR, ["bleeding", "prone", "stunned"])
    assert user.wounds.hits.line.hasFocus()

    user.press("F3")
    assert (user.dialog.options.currentItem().text(), shown(user.dialog.prospects)[0]) == (
        "Bandage",
        ["3 to 10", "50%", "The bleeding stops."],
    )
    user.fill(user.dialog.total, "9\n")
    user.type("10\n")
    user.press("Escape")
    healed = user.campaign
    assert (user.now.level, user.now.bleeding) == (SERIOUS, False)

    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.campaign == hurt
    user.press("Ctrl+Z")
    assert user.campaign == start
    user.press("Ctrl+Y", "Ctrl+Shift+Z", "Ctrl+Y")
    assert user.campaign == healed

    user.save(tmp_path / "hero")
    assert not user.window.isWindowModified()
    user.press("Ctrl+N")
    user.pick("Open Recent", str(tmp_path))
    assert user.campaign == healed == read_file(tmp_path / "hero.woundtrack")

    user.press("Ctrl+P")
    user.export(tmp_path / "hero.pdf")
    page = pdf_pages((tmp_path / "hero.pdf").read_bytes())[0]
    assert all(
        line in page for line in ("Minor 3 HT (12)", "Major 6 HT-2 (10)", "Gruesome 10–19 HT-4 (8)", "Now Serious")
    )


def test_the_journey_with_a_character_of_our_own(launch, tmp_path):
    user = launch()
    user.click(user.window.welcome.buttons["add_character"])
    user.type("Zoë <b>")
    user.press("Ctrl+0")
    user.type("\t\t\t12\n")
    journey(user, tmp_path)
    assert user.sheet.name == "Zoë <b>"


def test_the_journey_with_a_public_sample(launch, samples, tmp_path):
    user = launch()
    user.answers.give(samples / "gcs-5" / "Dai Blackthorn.gcs")
    user.press("Ctrl+O")
    journey(user, tmp_path)


def test_three_commands_and_seven_letters_apply_a_hit_and_roll_it(player):
    player.press("Ctrl+L")
    player.type("8cut ra")
    player.press("Return", "Return")
    assert (player.now.level, player.campaign.owing(), "Knockdown: " in logged(player.campaign)) == (MAJOR, [], True)


def test_the_track_and_working_follow_each_key_and_each_edit(player):
    track, hits = player.wounds.track, player.wounds.hits
    player.type("3 cut")
    assert (track.reached, hits.working.text()[:38]) == (SERIOUS, "3 cut to the torso × 1.5 = 4 injury. S")
    player.press("Ctrl+0")
    player.type("\t\t\t11\t14\n")
    assert (track.reached, track.rungs[MAJOR - 1].injury, track.rungs[MAJOR - 1].roll) == (MINOR, "8", "HT-2 (9)")
    player.fill(hits.line, "2d cr")
    assert (sum(track.odds), "stunned" in hits.chances.text()) == (pytest.approx(1), True)


def test_bad_input_changes_nothing(player):
    before = player.campaign
    player.type("8 cut elbow\n")
    assert (player.campaign is before, "“elbow”" in player.wounds.hits.working.text()) == (True, True)
    player.hit("6")
    player.type("19\n")
    assert ("between 3 and 18" in player.message, player.wounds.rolls.owed.ask.kind) == (True, "knockdown")


def test_the_controls_and_the_figure_write_the_line(player):
    hits, figure = player.wounds.hits, player.wounds.body.figure
    player.fill(hits.amount, "12")
    player.click(figure, figure.center_of("left leg").toPoint())
    assert hits.line.text() == "12 cr left leg"
    player.click(hits.hit_button)
    player.click(player.wounds.rolls.waive_button)
    assert (figure.looks["left leg"].severed, player.now.status) == (True, [])


def test_another_body_is_a_list(player):
    player.press("Ctrl+6")
    player.pick(player.page.findChildren(type(player.wounds.hits.weapons))[-1].menu(), "Quadruped")
    player.fill(player.wounds.hits.line, "4 cr")
    parts = player.wounds.body.list
    player.click(parts.viewport(), parts.visualItemRect(parts.item(5)).center())
    assert player.wounds.hits.line.text() == "4 cr right foreleg"


def test_a_turn_with_a_modifier_and_do_nothing(player):
    player.click(player.wounds.track, player.wounds.track.row_rect(GRUESOME).center(), twice=True)
    player.hit("2")
    player.press("Ctrl+T")
    player.fill(player.wounds.rolls.modifier, "-2\n")
    assert player.wounds.rolls.title.text().startswith("Consciousness, 8 or less")
    assert player.wounds.rolls.waive_button.text() == "Do Nothing"
    player.click(player.wounds.rolls.waive_button)
    assert player.now.shock == -1
    player.click(player.wounds.buttons["turn"])
    assert (player.now.shock, player.now.must_stay_conscious) == (0, True)


def test_passing_time_stops_at_each_roll(player):
    player.hit("2 cut")
    assert "bleeding roll in 1 minute" in player.wounds.due.text()
    player.press("F4")
    player.click(player.dialog.party_buttons["resting"])
    player.fill(player.dialog.span, "3 days\n")
    player.type("9\n9\n")
    assert player.campaign.clock == 180
    player.type("9\n")
    assert (player.campaign.clock, player.now.level) == (3 * DAY, UNHURT)
    player.press("Ctrl+Z")
    assert (player.campaign.clock, player.now.level) == (0, MINOR)


def test_the_clock_can_be_stopped_from_the_menu(player):
    player.hit("2 cut")
    player.press("F4")
    player.fill(player.dialog.span, "3 days\n")
    player.pick("Fight", "Stop Clock")
    player.type("9\n")
    assert (player.campaign.clock, player.campaign.passing, player.campaign.owing()) == (60, None, [])


def test_healing_by_magic_and_by_another_characters_care(launch):
    doctor = sheet_with("Doc", iq=14, tl=8, skills="Physician|IQ/H|8")
    user = launch(struck(campaign_of(sheet_with(sm=1), doctor), "inigo: 10", 10))
    user.press("F3")
    dialog = user.dialog
    user.choose_treatment("Magic")
    user.fill(dialog.fields.points, "1d+2")
    user.fill(dialog.total, "5\n")
    assert dialog.progress.text() == "2.5 of 4 successes towards Reeling"
    user.choose_treatment("Rest under care")
    user.qtbot.waitUntil(lambda: "14 days with rest alone; with Physician 15 at TL8" in dialog.forecast.text())
    user.click(dialog.fields.switches["roll_all"])
    user.click(dialog.apply_button)
    assert (user.now.level, 0 < user.campaign.clock < 14 * DAY) == (UNHURT, True)


def test_what_does_not_apply_gives_its_reason_until_overruled(player):
    player.press("F3")
    dialog = player.dialog
    player.choose_treatment("Surgery: stabilize")
    assert ("neither mortally wounded" in dialog.ask.text(), dialog.apply_button.isEnabled()) == (True, False)
    player.click(dialog.overrule)
    player.fill(dialog.total, "15\n")
    assert player.now.level == UNHURT
    player.click(dialog.injure_button)
    player.type("4\n")
    assert player.now.level == SERIOUS


def test_states_and_conditions_by_hand(player):
    player.press("Ctrl+K")
    dialog = player.dialog
    player.click(dialog.boxes["prone"])
    player.fill(dialog.timed_name, "Nausea\t1 hour\t-2")
    player.click(dialog.timed_button)
    player.fill(dialog.repeat_name, "Venom\t1d tox\tsoon")
    player.click(dialog.repeat_button)
    assert "a number and a unit" in dialog.message.text()
    player.fill(dialog.every, "10 min")
    player.click(dialog.repeat_button)
    player.click(dialog.cripple_button)
    assert player.wounds.effects.text() == "Prone, right eye crippled, Nausea -2, Venom"
    player.click(dialog.clear_button)
    player.press("Escape", "Ctrl+Shift+U")
    assert player.wounds.effects.text() == "Nausea -2, Venom"


def test_house_rules_are_checked_and_take_effect(player):
    player.pick("Edit", "House Rules")
    dialog = player.dialog
    assert {*dialog.switches, *dialog.choices, "days", "days_per_hp"} == set(player.campaign.rules.__struct_fields__)
    player.click(dialog.switches["bleeding"])
    player.fill(dialog.days[0], "9\n")
    assert "longer to heal" in dialog.message.text()
    player.fill(dialog.days[0], "1\n")
    player.hit("2 cut")
    assert (player.now.level, player.now.bleeding) == (MINOR, False)


def test_printing_sends_every_page(player, tmp_path):
    player.press("Ctrl+P")
    player.click(player.dialog.reference)
    player.qtbot.waitUntil(player.dialog.print_button.isEnabled, timeout=60_000)
    printer = QPrinter()
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    player.dialog.print_on(printer)
    assert len(pdf_pages((tmp_path / "printed.pdf").read_bytes())) == player.dialog.page.maximum() == 2
