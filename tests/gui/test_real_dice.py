"""Dice that are typed always count, and no stray Enter moves the clock."""

import pytest

from engine.rules.state.levels import MINOR, SCRATCH, UNHURT
from engine.text import DAY
from tests.making import campaign_of, logged, sheet_with, struck


def test_dice_typed_straight_into_the_healing_dialog_count(player):
    player.hit("2 cut")
    player.press("F3")
    player.type("8\n")
    assert "Bandage: 8 against 12" in logged(player.campaign)
    player.choose_treatment("One care roll")
    player.type("3 4 4\n")
    assert "Medical care: 11 against 12" in logged(player.campaign)


def test_dice_typed_in_the_healing_dialog_go_to_a_roll_that_is_owed(player):
    player.hit("6")
    player.press("F3")
    player.choose_treatment("Treat shock")
    player.type("9\n")
    assert "Knockdown: 9 against 10" in logged(player.campaign)


@pytest.mark.parametrize("key", ["F8", "F9", "Shift+F9"])
def test_a_key_that_rolls_uses_the_dice_and_the_modifier_that_are_typed(launch, key):
    user = launch(campaign_of(npcs=["Orc x2 HP 10"]))
    user.hit("orc 1-2: 6")
    user.type("18")
    user.fill(user.wounds.rolls.modifier, "2")
    user.press(key)
    assert "Knockdown: 18 against 12" in logged(user.campaign)
    assert (len(user.campaign.owing()), user.wounds.rolls.total.text()) == (key == "F8", "")


def test_enter_too_many_starts_no_rest(player):
    player.hit("2 cut")
    player.press("F3")
    player.type("8\n8\n\n\n")
    assert (player.now.level, player.campaign.clock, player.dialog.options.currentItem().text()) == (SCRATCH, 0, "Rest")
    player.type("2 hours\n\n\n")
    assert player.campaign.clock == 7200
    player.click(player.dialog.apply_button)
    assert (player.now.level, player.campaign.clock) == (UNHURT, DAY)


def test_the_party_does_not_rest_while_one_of_it_bleeds_unless_overruled(launch):
    user = launch(struck(struck(campaign_of(sheet_with(), sheet_with("Wren")), "inigo: 3"), "wren: 2 cut"))
    user.press("F3")
    user.choose_treatment("Rest")
    user.press("Return")
    assert (user.campaign.clock, user.now.level, "bleeding: Wren" in user.dialog.ask.text()) == (0, MINOR, True)
    user.click(user.dialog.overrule)
    user.press("Return")
    assert user.campaign.clock == 60


def test_enter_in_the_healers_skill_sets_it_and_rolls_nothing(player):
    player.hit("2 cut")
    player.press("F3")
    player.fill(player.dialog.fields.healer.skill, "14\n")
    assert "Bandage" not in logged(player.campaign)
    player.type("6\n")
    assert "Bandage: 6 against 14" in logged(player.campaign)


def test_the_healing_dialog_keeps_to_its_patients_rolls(launch):
    user = launch(struck(struck(campaign_of(sheet_with(), sheet_with("Wren")), "wren: 6"), "inigo: 2 cut"))
    user.press("F3")
    user.type("8\n")
    assert ("Bandage: 8" in logged(user.campaign), len(user.campaign.owing())) == (True, 1)
