"""Orders whose names and options could be misread, and what an order leaves behind."""

import pytest

from engine.campaign import forecast, history, orders, play, roster
from engine.campaign.checks import inconsistency
from engine.campaign.order_line import order_text, parse_order
from engine.campaign.order_preview import order_preview
from engine.campaign.orders import Order
from engine.campaign.preview import preview
from engine.errors import Refusal
from engine.rules import overrides
from engine.rules.analysis.repeated_hits import standard_curve
from engine.rules.combat.attack import Plan
from engine.rules.combat.casting import Casting
from engine.rules.injury import states
from engine.rules.injury.hit_line import parse_line
from engine.rules.state.blow import DefenseChoice
from engine.sheet.model import Stat
from engine.sheet.rows import Spell
from tests.fighting import NO_DICE, Arena, fighter, weapon
from tests.making import campaign_of, named, struck

HEALING = Spell("heal", "Minor Healing", points=40, cost="1 to 3")
LIGHT = Spell("light", "Light", points=4, cost="4")


def three(*weapons, **given):
    return Arena(fighter("Ann", *(weapons or [weapon("sword")]), **given), fighter("Bo"), fighter("Cy"))


@pytest.mark.parametrize("foe", ["Dire Wolf, Alpha", "Drone X2", "Orc +1", "Hand", "Jean–Luc", "Side", "Unit at 5"])
@pytest.mark.parametrize("name", ["Broadsword +1", "Axe (-1)", "Drop Kick", "Cast Net", "Dagger x3", "Ax: the >Old<"])
def test_a_click_is_read_back_as_itself_whatever_the_names(name, foe):
    sword = weapon("sword", name=name)
    campaign = Arena(fighter("Ann", sword), fighter(foe), fighter("Cy")).campaign
    order = Order(named(campaign, "Ann"), named(campaign, foe), Plan(sword.id, parts=("neck",), modifier=2))
    assert parse_order(campaign, [], order_text(campaign, order)) == order


def test_the_start_of_a_longer_name_is_not_taken_for_a_shorter_one():
    campaign = Arena(fighter("Ann", weapon("sword")), fighter("Raider"), fighter("Raider chief")).campaign
    assert parse_order(campaign, [], "ann: > raider ch neck").foe == named(campaign, "Raider chief")


def test_a_name_with_a_dash_takes_a_hit():
    assert Arena(fighter("Jean–Luc"), fighter("Bo")).hit("Jean–Luc: 3")["Jean–Luc"].now.level == 2


def test_each_of_two_spells_with_one_name_can_be_cast():
    second = LIGHT.but(id="other", points=20)
    campaign = Arena(fighter("Ann", spells=(LIGHT, second))).campaign
    order = Order(named(campaign, "Ann"), casting=Casting(second))
    assert parse_order(campaign, [order.who], order_text(campaign, order)).casting.spell == second


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sword > bo neck random", "not both"),
        ("sword > bo 20yd", "does not reach"),
        ("gun 20yd > bo 30yd", "“30yd” does not go"),
        ("feint > bo determined", "no such option"),
        ("aod > strong", "no such option"),
        ("evaluate > bo neck", "no such option"),
        ("gun > bo 5000 hp", "The HP burnt"),
        ("minor healing > 2 energy", "On whom?"),
    ],
)
def test_no_option_is_taken_and_ignored(line, cause):
    with pytest.raises(Refusal, match=cause):
        three(weapon("sword"), weapon("gun"), spells=(HEALING,)).order(line)


def test_modifiers_on_both_sides_add():
    assert three().order("sword +1 > bo +2").asked == ["attack", 15]


def test_a_new_foe_is_not_at_the_range_of_the_last():
    arena = three(weapon("gun", 20)).order("gun > bo 100yd", 18)
    assert arena.order("aim > cy 3yd")["Ann"].stance.last_yards == 3
    assert arena.order("evaluate > bo")["Ann"].stance.last_yards == 0


def test_readies_spent_on_one_gun_do_not_load_another():
    guns = weapon("gun", name="musket", shots="1(20)"), weapon("gun", name="pistol", shots="1(4)")
    arena = three(*guns).order("musket > bo anyway", 16).order("pistol > bo anyway", 16).order("ready musket")
    for _ in range(3):
        arena.order("reload musket")
    assert arena.order("ready pistol").order("reload pistol")["Ann"].stance.reloading == 1


def test_waiving_one_roll_leaves_the_others():
    assert three().order("sword > bo rapid").waive().asked == ["attack", 6]
    arena = three(weapon("gun", 14, recoil="1")).order("gun > bo 3 shots behind", 9)
    assert (arena.owed.roll.hits, arena.waive().owed.roll.hits) == (3, 2)


def test_what_came_after_a_hit_is_not_taken_back_with_it():
    arena = three(spells=(LIGHT,)).hit("ann: 1").order("light >", 7)
    assert not play.can_take_back_hit(arena.campaign, named(arena.campaign, "Ann"))
    arena = three(spells=(HEALING,)).hit("bo: 2").order("minor healing > bo 1 energy", 9)
    assert not play.can_take_back_hit(arena.campaign, named(arena.campaign, "Bo"))
    arena = three().hit("ann: 1").order("kneel")
    arena.campaign = play.take_back_hit(arena.campaign, named(arena.campaign, "Ann"), NO_DICE)
    assert (arena["Ann"].now.level, arena["Ann"].now.posture) == (0, "kneeling")


def test_the_fallen_and_the_stunned_are_refused_what_they_cannot_do():
    arena = three(weapon("sword"), spells=(HEALING,)).put("Bo", "fatal")
    for line, cause in (("minor healing > bo", "dead"), ("feint > bo", "cannot be fooled")):
        with pytest.raises(Refusal, match=cause):
            arena.order(line)
    with pytest.raises(Refusal, match="They are dead"):
        arena.by_hand("Bo", lambda character: states.set_state(character, "stunned", True))
    with pytest.raises(Refusal, match="stunned"):
        arena.put("Ann", stunned=True, posture="kneeling").order("stand")


def test_a_deleted_spell_is_no_longer_on():
    arena = three(spells=(LIGHT,)).order("light > keep", 7)
    assert arena["Ann"].stance.spells == ("light",)
    arena.campaign = roster.with_sheet(arena.campaign, arena["Ann"].sheet.but(spells=()))
    assert arena["Ann"].stance.spells == ()


def test_two_doses_of_one_poison_are_resisted_apart():
    arena = three()
    for _ in range(2):
        arena.by_hand("Bo", lambda character: overrides.add_repeat(character, "Venom", "1 tox", "1 minute", 3, 0))
    assert [each.name for each in arena["Bo"].now.repeats] == ["Venom", "Venom 2"]


def test_a_follow_up_lands_with_its_hit():
    sheet = fighter("Bo")
    assert parse_line("3 cut then 2 tox right arm", sheet) == parse_line("3 cut right arm then 2 tox", sheet)
    with pytest.raises(Refusal, match="one location"):
        parse_line("3 cut right arm then 2 burn skull", sheet)
    assert standard_curve(three()["Bo"], parse_line("1 imp then 12 tox", sheet)) == []


def test_an_explosion_is_worked_in_one_chain():
    assert "30 × 2 ÷ 6 for distance = 10 cr" in three().hit("bo: 30 cr x2 at 2").log


def test_no_odds_are_given_while_a_defense_may_yet_stop_the_hit():
    arena = three()
    character = arena["Bo"]
    character.later(orders.bare_defense(arena.campaign, named(arena.campaign, "Bo"), DefenseChoice("dodge")))
    assert preview(character, parse_line("8 cr", character.sheet)).odds is None


def test_the_history_starts_again_after_a_reset():
    campaign = roster.reset_encounter(struck(campaign_of(npcs=["Orc, ST 10"]), "3"))
    campaign = struck(campaign, "2")
    assert [each.level for each in history.history(campaign, named(campaign, "Orc"))] == [2, 0, 1]


def test_fewer_npcs_pass_the_turn_on():
    arena = Arena()
    arena.campaign = campaign_of(fighter("Ann"), npcs=["Orc x3, ST 10"])
    campaign = arena.turn_of("Orc 3").campaign
    fewer = forecast.with_counts(campaign, {campaign.sheet_of(campaign.fight.turn).id: 1})
    assert (fewer.name_of(fewer.fight.turn), inconsistency(fewer, [])) == ("Ann", "")


def test_the_best_attack_keeps_a_spell_and_its_energy():
    spell = Spell("fire", "Fireball", points=4, cost="1 to Magery", spell_class="Missile")
    ball, sword = weapon("gun", name="ball", damage="1d burn/point").but(owner="fire"), weapon("sword")
    campaign = Arena(fighter("Ann", ball, sword, spells=(spell,)), fighter("Bo")).campaign
    order = parse_order(campaign, [], "ann: fireball > bo 3 energy")
    assert orders.with_plan(campaign, order, order.plan._replace(parts=("neck",))).casting.energy == 3
    assert orders.with_plan(campaign, order, Plan(sword.id)).casting is None


def caster(damage, skill=12):
    spell = Spell("zap", "Zap", points=40, cost="2-8")
    attack = weapon("sword", skill, name="zap", damage=damage)
    return three(attack if skill else attack.but(defaults=()), spells=(spell,))


@pytest.mark.parametrize(
    ("damage", "dealt"),
    [
        ("1d+1 burn/point", "5d+5 burn."),
        ("1d burn ex/2 points", "2d burn ex."),
        ("thr-1 +1d burn/point", "1d-3 cr then 5d burn."),
        ("1 point burn/point", "5 burn."),
        ("2d kb/point", "roll and apply it by hand"),
        ("thr-1 cr +1d/point", "1d-3 cr. Of “1d-3 cr +1d/point”, the further dice are left to you."),
    ],
)
def test_a_spell_deals_what_its_energy_buys_or_says_that_it_does_not(damage, dealt):
    campaign = caster(damage).campaign
    assert dealt in order_preview(campaign, parse_order(campaign, [], "ann: zap > bo 5 energy")).working


def test_a_spell_whose_damage_needs_no_attack_is_only_cast():
    arena = caster("1d-1 burn", skill=0)
    assert (
        "type that as a hit" in order_preview(arena.campaign, parse_order(arena.campaign, [], "ann: zap > bo")).working
    )
    assert arena.order("zap > bo").asked[0] == "casting"


@pytest.mark.parametrize("typed", ["energy", "reserve", "energy reserve", "Energy Reserve (Magical)"])
def test_a_pool_goes_by_any_of_its_words(typed):
    sheet = fighter("Ann", spells=(LIGHT,)).but(stats=(Stat("er", "Energy Reserve (Magical)", start=9, pool=True),))
    campaign = Arena(sheet).campaign
    assert parse_order(campaign, list(campaign.combatants), f"light > 4 energy from {typed}").casting.pool == "er"


def test_a_name_in_quotes_is_found_by_its_first_word():
    assert Arena(fighter('"Fiasco" Tanner'), fighter("Bo")).hit("fiasco: 3")['"Fiasco" Tanner'].now.level == 2


def test_a_reload_says_how_much_is_in_the_gun():
    arena = three(weapon("gun", shots="6(1i)")).order("gun > bo 3 shots", 16).order("reload")
    assert "It holds 4." in arena.log
