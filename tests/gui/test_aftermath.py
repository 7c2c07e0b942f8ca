"""Before a fight and after it: the forecast, and patching up the party."""

from engine.campaign import fight, play, roster
from engine.rules.injury.fatigue import current_fp
from engine.sheet.rows import Item
from tests.fighting import fighter
from tests.gui.user import shown
from tests.making import campaign_of, condition, example, logged, named, read_stat_block, seeded, struck


def mauled():
    """Four of the party and two raiders bleed, in a fight that is still on."""
    campaign = roster.add(example(), [roster.Recruit(fighter("Porter", ht=12))])
    for line in ("brannoch: 11 cut", "wren: 6 imp", "sister: 6 cut", "porter: 5 cut", "raider 1-2: 14 cut"):
        campaign = play.roll_owed(struck(campaign, line), lambda dice: 9)
    return play.roll_owed(fight.next_turn(campaign, seeded()), lambda dice: 9)


def levels_of_party(campaign):
    return [campaign.combatants[who].condition.level for who in campaign.party()]


def test_a_mauled_party_goes_from_the_end_of_a_fight_to_full_health(launch):
    user = launch(campaign := mauled())
    assert min(levels_of_party(campaign)) > 0
    user.answers.give("&Leave Them Behind")
    user.press("Shift+F5", "F3")
    party = user.dialog.party
    assert [row[3:5] for row in shown(party.model)] == [["Bandage", "Sister Ilsabet"]] * 4
    user.click(party.unasked)
    user.click(party.patch_button)
    assert not any(user.campaign.combatants[who].condition.bleeding for who in campaign.party())
    assert all(
        user.campaign.combatants[who].condition.shock_treated or not level
        for who, level in zip(campaign.party(), levels_of_party(user.campaign), strict=True)
    )
    user.qtbot.waitUntil(lambda: "All fit" in party.outlook.text())
    user.click(party.rest_button)
    assert levels_of_party(user.campaign) == [0] * 4
    assert condition(user.campaign, "Raider 1") == condition(fight.end_fight(campaign, seeded()), "Raider 1")


def test_patching_up_takes_real_dice_and_each_result_names_its_patient(launch):
    user = launch(struck(example(), "wren: 4 cut"))
    user.press("F3")
    user.click(user.dialog.party.patch_button)
    assert user.dialog.rolls.title.text().startswith("Wren: Bandag")
    assert ("Sister Ilsabet rolls." in user.dialog.rolls.working.text(), user.dialog.total.isVisible()) == (True, False)
    user.type("8\n8\n")
    assert (user.campaign.clock, user.dialog.rolls.owed, user.dialog.message.text().count("Wren: ")) == (
        31 * 60,
        None,
        1,
    )


def test_a_spell_is_cast_by_someone_who_pays_for_it(launch):
    user = launch(struck(example(), "wren: 6", 8))
    user.document.select([named(user.campaign, "Wren")])
    user.press("F3")
    user.choose_treatment("Magic")
    magic, level = user.dialog.fields.magic, user.now.level
    assert (magic.source.currentText(), magic.hint.text()) == (
        "Sister Ilsabet: Major Healing",
        "The next level takes 1 energy.",
    )
    user.fill(magic.energy, "2\n")
    user.type("9\n")
    sister = user.campaign.in_play(named(user.campaign, "Sister Ilsabet"))
    assert (user.now.level, current_fp(sister.sheet, sister.now) < 13) == (level - 3, True)
    assert "1 earlier try today -3" in user.dialog.ask.text()


def test_a_potion_comes_out_of_a_pack(launch):
    potion = Item("potion", "Minor Healing Potion", notes="Potion. 1d HP.")
    user = launch(struck(campaign_of(fighter("Ann"), fighter("Bob", gear=[potion])), "ann: 4"))
    user.press("F3")
    user.choose_treatment("Magic")
    user.select(user.dialog.fields.magic.source, "Bob: Minor")
    user.fill(user.dialog.total, "2\n")
    assert (user.now.level, user.campaign.sheet_of(named(user.campaign, "Bob")).equipment[0].quantity) == (1, 0)
    assert (user.dialog.fields.magic.source.currentText(), "Minor Healing Potion" in logged(user.campaign)) == (
        "Typed points",
        True,
    )


def test_a_chosen_healer_is_remembered(launch):
    user = launch(struck(example(), "brannoch: 9 cut"))
    user.press("F3")
    user.select(user.dialog.fields.healer.who, "Wren")
    user.press("Escape", "F3")
    assert (user.dialog.fields.healer.who.currentText()[:4], shown(user.dialog.party.model)[0][4]) == ("Wren", "Wren")
    user.press("Escape", "Shift+F3")
    assert [row[1] for row in shown(user.dialog.model)] == ["Serious"]


def test_the_forecast_shows_a_change_beside_the_encounter_and_can_be_stopped(launch):
    user = launch(
        campaign := roster.add(
            campaign_of(*list(example().sheets.values())[:1]), [read_stat_block("Orc x4 HP 10\nAxe (12): 2d cut")]
        )
    )
    user.press("Shift+F7")
    dialog, (usual, changed) = user.dialog, user.dialog.charts
    user.fill(next(iter(dialog.counts.values())), "1\t")
    user.qtbot.waitUntil(lambda: not dialog.is_running, timeout=60_000)
    assert (usual.forecast.fights, len(usual.forecast.fates), len(changed.forecast.fates)) == (2000, 5, 2)
    assert changed.forecast.wins["Party"] > usual.forecast.wins["Party"] + 0.2
    user.select(dialog.fights, "50,000")
    user.qtbot.waitUntil(lambda: usual.forecast is not None, timeout=60_000)
    user.click(dialog.stop_button)
    assert (dialog.is_running, usual.forecast.fights < 50_000, user.campaign) == (False, True, campaign)
    user.click(dialog.use_button)
    assert (len(user.campaign.combatants), user.dialogs()) == (2, [])


def test_a_foe_who_is_selected_is_not_patched_up_with_the_party(launch):
    user = launch(struck(struck(example(), "wren: 3"), "raider 1: 4"))
    user.document.select([named(user.campaign, "Raider 1")])
    user.press("F3")
    user.click(user.dialog.party.unasked)
    user.click(user.dialog.party.patch_button)
    assert [
        condition(user.campaign, name).shock_treated or not condition(user.campaign, name).level
        for name in ("Wren", "Raider 1")
    ] == [True, False]
