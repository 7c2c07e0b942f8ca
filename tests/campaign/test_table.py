import pytest

from engine.campaign import fight, passing_time, play, player_files, roster
from engine.campaign.board import as_players_see
from engine.campaign.log import Log, LogEntry
from engine.campaign.merging import gathered
from engine.campaign.preview import suggestions
from engine.campaign.targets import find_targets
from engine.campaign.turn_order import move_in_order, turn_order
from engine.errors import Refusal
from engine.rules.recovery.clock import RESTING, Regime
from engine.rules.state.house_rules import HouseRules
from engine.rules.state.levels import MAJOR, MINOR, SERIOUS, UNHURT
from engine.sheet.stats import score, with_score
from engine.text import DAY, MINUTE
from tests.making import (
    campaign_of,
    condition,
    example,
    logged,
    named,
    read_stat_block,
    seeded,
    sheet_with,
    struck,
    totals,
)

NO_DICE = totals()


@pytest.fixture
def table():
    return campaign_of(sheet_with(dx=12, ht=10), npcs=["Orc x3 HP 10 HT 10 Speed 5.5", "Wolf DX 14 Speed 5.5"])


def names(campaign, chosen):
    return [campaign.name_of(who) for who in chosen]


def test_copies_share_a_sheet_keep_their_own_wounds_and_number_on(table):
    table = roster.copy(struck(table, "orc 2: 4"), [named(table, "Orc 1"), named(table, "Wolf")])
    assert names(table, table.combatants)[1:] == ["Orc 1", "Orc 2", "Orc 3", "Wolf 1", "Orc 4", "Wolf 2"]
    assert [condition(table, f"Orc {number}").level for number in (1, 2, 4)] == [UNHURT, SERIOUS, UNHURT]
    assert len(table.sheets) == 3


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("orc2", ["Orc 2"]),
        ("or 1-2, ini", ["Orc 1", "Orc 2", "Inigo"]),
        ("foes", ["Orc 1", "Orc 2", "Orc 3", "Wolf"]),
        ("w", ["Wolf"]),
    ],
)
def test_targets_by_name(table, typed, found):
    assert names(table, find_targets(table, typed)) == found


@pytest.mark.parametrize(("typed", "trouble"), [("orc", "could be Orc 1"), ("orc 9", "Nobody"), ("", "Nobody")])
def test_an_unclear_target_is_refused(table, typed, trouble):
    with pytest.raises(Refusal, match=trouble):
        find_targets(table, typed)


def test_completion_of_targets_weapons_and_words():
    campaign = example()
    lines = [suggestions(campaign, campaign.party(), text)[0].line for text in ("wre", "wren: great", "8 cut right a")]
    assert lines == ["Wren: ", "wren: 2d+3 cut ", "8 cut right arm "]


def test_a_second_hit_waits_behind_the_owed_roll_and_can_be_taken_back_alone(table):
    inigo = named(table, "Inigo")
    table = struck(struck(table, "inigo: 6"), "inigo: 20")
    assert (condition(table, "Inigo").level, play.owed_by(table, inigo).ask.kind) == (MAJOR, "knockdown")
    table = struck(play.answer(play.take_back_hit(table, inigo, NO_DICE), inigo, 10, NO_DICE), "wolf: 3")
    assert table.owing() == []
    table = play.take_back_hit(table, inigo, NO_DICE)
    assert (condition(table, "Inigo").level, condition(table, "Wolf").level) == (UNHURT, MINOR)
    with pytest.raises(Refusal, match="no hit"):
        play.take_back_hit(table, inigo, NO_DICE)


def test_a_roll_takes_a_modifier_refuses_an_impossible_total_and_can_be_waived(table):
    inigo = named(table, "Inigo")
    table = play.set_modifier(struck(struck(table, "inigo: 4"), "inigo: 3"), inigo, 2, NO_DICE)
    assert play.owed_by(table, inigo).ask.target.working == "HT 10, modifier +2"
    with pytest.raises(Refusal, match="between 3 and 18"):
        play.answer(table, inigo, 19, NO_DICE)
    assert condition(play.waive(table, inigo, NO_DICE), "Inigo").shock == -4


def test_a_side_can_roll_unasked(table):
    table = table.but(auto_sides=("Foes",))
    table = play.hit(table, play.aim(table, [], "inigo, wolf: 6"), totals(12))
    assert (names(table, table.owing()), condition(table, "Wolf").stunned) == (["Inigo"], True)


def test_turn_order_by_speed_then_dx_and_by_hand(table):
    assert names(table, turn_order(table)) == ["Wolf", "Inigo", "Orc 1", "Orc 2", "Orc 3"]
    table = roster.copy(move_in_order(table, named(table, "Orc 3"), -4), [named(table, "Inigo")])
    assert names(table, turn_order(table)) == ["Inigo (copy)", "Orc 3", "Wolf", "Inigo", "Orc 1", "Orc 2"]


def test_rounds_pass_over_the_fallen_and_move_the_clock(table):
    table, acted = struck(struck(table, "orc 1-2: 60"), "inigo: 2 cut"), []
    for _ in range(3 * 60 + 1):
        table = fight.next_turn(table, NO_DICE)
        acted.append(table.name_of(table.fight.turn))
    assert acted[:4] == ["Wolf", "Inigo", "Orc 3", "Wolf"]
    assert (table.fight.round, table.clock, condition(table, "Inigo").shock) == (61, MINUTE, 0)
    assert play.owed_by(table, named(table, "Inigo")).ask.kind == "bleeding"


def test_do_nothing_puts_off_the_roll_to_stay_conscious(table):
    wolf = named(table, "Wolf")
    table = play.waive(fight.next_turn(struck(table, "wolf: 10", 10), NO_DICE), wolf, NO_DICE)
    assert (table.owing(), condition(table, "Wolf").must_stay_conscious) == ([], True)


def test_the_mook_rule_spares_the_party(table):
    table = struck(play.with_rules(table, HouseRules(mook_level=SERIOUS)), "inigo, wolf: 4")
    assert (condition(table, "Inigo").fallen, condition(table, "Wolf").fallen) == (False, True)


def test_ending_a_fight_asks_about_crippling_and_lists_the_bleeding(table):
    table = fight.end_fight(struck(fight.next_turn(table, NO_DICE), "inigo: 4 cut ra", 10), NO_DICE)
    assert play.owed_by(table, named(table, "Inigo")).ask.title == "Crippled right arm"
    assert "Bleeding or dying: Inigo (bleeding)" in logged(table)


def test_removing_whoever_has_the_turn_passes_it_on(table):
    table = fight.dismiss(fight.next_turn(table, NO_DICE), [named(table, "Wolf")], NO_DICE)
    assert (table.name_of(table.fight.turn), len(table.sheets)) == ("Inigo", 2)


def test_time_stops_for_everyone_at_a_roll_that_must_be_entered(table):
    table, inigo = struck(struck(table, "inigo: 2 cut"), "wolf: 6", 15), named(table, "Inigo")
    table = passing_time.pass_time(table, DAY, {}, NO_DICE)
    assert (table.clock, table.owing(), condition(table, "Wolf").out_for) == (MINUTE, [inigo], MINUTE)
    assert play.answer(passing_time.stop_clock(table), inigo, 3, NO_DICE).clock == MINUTE
    table = play.answer(table, inigo, 3, NO_DICE)
    assert (table.clock, table.passing, condition(table, "Wolf").unconscious) == (DAY, None, False)
    assert [entry.time for entry in table.log.entries() if "Wakes" in entry.text] == [15 * MINUTE]


def test_rest_until_healed_takes_just_as_long_as_it_needs(table):
    table, inigo = struck(table, "inigo, wolf: 4"), named(table, "Inigo")
    rested = passing_time.pass_time(table, [inigo], {inigo: RESTING}, NO_DICE)
    assert (rested.clock, condition(rested, "Inigo").level, condition(rested, "Wolf").level) == (
        5 * DAY,
        UNHURT,
        SERIOUS,
    )
    assert (
        passing_time.pass_time(table, [inigo], {inigo: Regime("care", 16, 8)}, seeded(), roll_all=True).clock == 2 * DAY
    )


def test_other_encounters_are_frozen_and_the_party_keeps_its_wounds(table):
    table = roster.new_encounter(struck(struck(table, "wolf: 2 cut"), "inigo: 3"), "Later")
    table = passing_time.pass_time(table, DAY, {}, NO_DICE)
    assert (names(table, table.present()), condition(table, "Wolf").bleeding_for) == (["Inigo"], 0)
    table = roster.reset_encounter(roster.open_encounter(table, "first"))
    assert (condition(table, "Inigo").level, condition(table, "Wolf").level) == (MINOR, UNHURT)


def test_a_longer_healing_table_does_not_heal_anyone(table):
    rules = HouseRules(days=tuple(10 * days for days in HouseRules().days))
    assert condition(play.with_rules(struck(table, "inigo: 4"), rules), "Inigo").days_left == 50


def test_a_players_file_has_nothing_of_the_gms_and_comes_back_by_id(table):
    inigo = named(table, "Inigo")
    table = roster.change(struck(table, "inigo: 3"), [inigo], gm_notes="cursed")
    copy = player_files.players_copy(table, inigo)
    assert (list(copy.combatants), copy.log.size, copy.combatants[inigo].gm_notes) == ([inigo], 0, "")
    copy = roster.with_sheet(copy, with_score(copy.sheet_of(inigo), "iq", 12)).but(rules=HouseRules(bleeding=False))
    table = struck(table, "inigo: 4")
    returned = player_files.match_returned(table, [copy])
    assert "IQ 10 → 12" in player_files.preview(table, returned[0])
    back = player_files.merge_returned(table, returned, player_files.MergeChoices())
    assert (score(back.sheet_of(inigo), "iq"), back.combatants[inigo], back.rules) == (
        12,
        table.combatants[inigo],
        table.rules,
    )
    assert (
        condition(player_files.merge_returned(table, returned, player_files.MergeChoices(wounds=True)), "Inigo").level
        == MINOR
    )


def test_players_see_only_what_the_gm_allows(table):
    table, wolf = struck(table, "wolf: 7", 10), named(table, "Wolf")
    seen = [as_players_see(table.but(disclosure=each), wolf)[0] for each in ("nothing", "standing", "roughly", "level")]
    assert seen == ["", "Still fighting", "Badly hurt", "Reeling"]


def test_the_log_reads_the_same_across_its_pages():
    entries, log = [LogEntry(at, ()) for at in range(700)], Log()
    for start in range(0, 700, 100):
        log = log.plus(entries[start : start + 100])
    assert [log.at(row) for row in range(log.size)] == entries
    assert log == Log().plus(entries)


def test_a_hit_taken_back_later_leaves_what_the_turns_would_have(table):
    wolf = named(table, "Wolf")
    table = fight.next_turn(fight.next_turn(struck(struck(table, "wolf: 2"), "wolf: 3"), NO_DICE), NO_DICE)
    assert (condition(play.take_back_hit(table, wolf, NO_DICE), "Wolf").shock, condition(table, "Wolf").level) == (
        0,
        MINOR,
    )


def test_a_hit_cannot_be_taken_back_past_a_roll_that_was_due_anyway(table):
    table = fight.next_turn(struck(struck(table, "wolf: 20", 9, 9), "wolf: 2"), NO_DICE)
    assert not play.can_take_back_hit(table, named(table, "Wolf"))


@pytest.fixture
def horde():
    campaign = campaign_of(npcs=["Orc x12 HP 10", "Goblin x5 HP 8", "Orc Archer x2 HP 9"])
    return roster.own_sheet(campaign, named(campaign, "Orc 3"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("orc 1-4", "Orc 1, Orc 2, Orc 3, Orc 4"),
        ("orc 1 2", "Orc 1, Orc 2"),
        ("orc12", "Orc 12"),
        ("goblin 1, 5", "Goblin 1, Goblin 5"),
        ("gob 1 and 3, orc 11 - 14", "Goblin 1, Goblin 3, Orc 11, Orc 12"),
        ("archer 1-2", "Orc Archer 1, Orc Archer 2"),
        ("9", "Orc 9"),
        ("orc archers", "Orc Archer 1, Orc Archer 2"),
    ],
)
def test_numbers_go_with_the_name_before_them(horde, typed, found):
    assert ", ".join(names(horde, find_targets(horde, typed))) == found


@pytest.mark.parametrize(("typed", "trouble"), [("goblin 1, 9", "goblin 9"), ("1-2", "could be"), ("5", "could be")])
def test_a_number_that_is_nobodys_or_anybodys_is_refused(horde, typed, trouble):
    with pytest.raises(Refusal, match=trouble):
        find_targets(horde, typed)


def test_no_two_here_get_one_number():
    campaign = campaign_of(npcs=["Orc x2 HP 10"])
    campaign = roster.own_sheet(campaign, named(campaign, "Orc 2"))
    campaign = roster.add(campaign, [read_stat_block("orc HP 9")])
    campaign = gathered(campaign, (other := campaign_of(npcs=["Orc x2 HP 11"])), other.combatants)
    assert names(campaign, campaign.present()) == ["Orc 1", "Orc 2", "orc 3", "Orc 4", "Orc 5"]


def test_the_turn_order_follows_an_edit_and_its_undoing():
    before = campaign_of(sheet_with("Ann", dx=12), sheet_with("Bo", dx=11))
    after = roster.with_sheet(before, sheet_with("Bo", dx=14))
    firsts = [each.name_of(turn_order(each)[0]) for each in (before, after, before)]
    assert firsts == ["Ann", "Bo", "Ann"]
