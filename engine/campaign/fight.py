"""Turns and rounds, and the end of a fight."""

from collections.abc import Sequence

from engine.campaign import roster
from engine.campaign.apply_rules import act, queue
from engine.campaign.model import PARTY, Campaign, Fight
from engine.campaign.passing_time import check_not_passing
from engine.campaign.play import end_conditions, end_turn, start_turn
from engine.campaign.turn_order import turn_order
from engine.errors import Refusal
from engine.rules import overrides
from engine.rules.combat.maneuvers import gather_thrown
from engine.rules.recovery.clock import Tick
from engine.rules.recovery.surgery import CripplingDuration
from engine.rules.rolls.character import CharacterInPlay, Roller
from engine.rules.state.condition import HEALTHY
from engine.rules.state.events import Counted, Endangered, Happened, InDanger
from engine.rules.state.stance import AT_EASE
from engine.translation import _


def next_turn(campaign: Campaign, roller: Roller, leaving: Sequence[str] = ()) -> Campaign:
    """End the current turn and start the next, passing over the fallen. With no fight on, this starts one."""
    check_not_passing(campaign)
    order, fight = turn_order(campaign), campaign.fight
    if fight and fight.turn in order:
        campaign = end_turn(campaign, fight.turn, roller)
        after = order.index(fight.turn) + 1
    else:
        after = 0

    def first_able(candidates: list[str]) -> str | None:
        return next((w for w in candidates if not campaign.combatants[w].condition.fallen and w not in leaving), None)

    round_number = fight.round if fight else 1
    if not fight:
        campaign = campaign.but(patching=None).recording(Happened("fight started"))
    who = first_able(order[after:])
    if who is None and fight:
        round_number += 1
        campaign = campaign.but(clock=campaign.clock + 1).recording(Counted("round", round_number))
        ticking = [each for each in order if campaign.combatants[each].condition != HEALTHY]
        campaign = queue(campaign, ticking, [Tick()], roller)
        who = first_able(order)
    if who is None:
        raise Refusal(_("Nobody is left standing to take a turn."))
    at = order.index(who)
    for passed_over in order[after:at] if at >= after else order[after:] + order[:at]:
        campaign = end_conditions(campaign, passed_over, whether_begun=True)
    return start_turn(campaign.but(fight=Fight(round_number, who)), who, roller)


def dismiss(campaign: Campaign, gone: Sequence[str], roller: Roller) -> Campaign:
    """Remove characters from the file. If it is the turn of one of them, the turn passes on first."""
    if campaign.fight and campaign.fight.turn in gone:
        standing = (who for who in campaign.present() if not campaign.combatants[who].condition.fallen)
        campaign = next_turn(campaign, roller, gone) if set(standing) - set(gone) else campaign.but(fight=None)
    return roster.remove(campaign, gone)


def in_danger(campaign: Campaign) -> InDanger:
    """Those who are bleeding or dying."""
    conditions = ((who, campaign.combatants[who].condition) for who in campaign.present())
    return InDanger(tuple(Endangered(who, campaign.name_of(who), now) for who, now in conditions if now.in_danger))


def _friendly_sides(campaign: Campaign) -> set[str]:
    return {PARTY, *(campaign.combatants[who].side for who in campaign.party())}


def friends(campaign: Campaign) -> list[str]:
    """The party and its allies."""
    sides = _friendly_sides(campaign)
    return [who for who in campaign.present() if campaign.combatants[who].side in sides]


def beaten(campaign: Campaign) -> list[str]:
    """The NPCs of other sides than the party's whose rolls would keep stopping the clock."""
    sides = _friendly_sides(campaign)
    others = (each for who in roster.npcs(campaign) if (each := campaign.combatants[who]).side not in sides)
    return [e.id for e in others if e.condition.in_danger or e.condition.unconscious or e.condition.repeats or e.agenda]


def leave_behind(campaign: Campaign) -> Campaign:
    """Go on to an encounter with nobody in it, and take the party's allies along. This one is frozen as it stands."""
    allies, name = [who for who in friends(campaign) if campaign.combatants[who].encounter], _("On the road")
    peopled = {each.encounter for each in campaign.combatants.values()}
    road = next((each.id for each in campaign.encounters if each.name == name and each.id not in peopled), None)
    campaign = roster.open_encounter(campaign, road) if road else roster.new_encounter(campaign, name)
    return roster.change(campaign, allies, encounter=campaign.encounter)


def _stand_down(character: CharacterInPlay) -> None:
    character.stance = character.stance.at_rest()
    character.set(shock=0, fresh_shock=0)  # it would end within a second
    gather_thrown(character)
    for each in character.now.timed:
        if each.until:
            overrides.clear(character, each)


def end_fight(campaign: Campaign, roller: Roller) -> Campaign:
    """Ask how long each crippled part stays so, and list who needs help."""

    def ask_durations(character: CharacterInPlay) -> None:
        asked = {step.part for step in character.agenda if isinstance(step, CripplingDuration)}
        waiting = [each for each in character.now.crippled if each.duration == "unrolled" and each.part not in asked]
        character.later(*(CripplingDuration(each.part, each.name) for each in waiting))

    if campaign.fight and campaign.fight.turn in campaign.combatants:
        campaign = end_turn(campaign, campaign.fight.turn, roller)
    campaign = campaign.but(fight=None).recording(Happened("fight ended"))
    engaged = [
        who
        for who in campaign.present()
        if (each := campaign.combatants[who]).stance != AT_EASE or each.condition.timed or each.condition.shock
    ]
    campaign = act(campaign, engaged, _stand_down, None, keeps_hit=True)
    maimed = [who for who in campaign.present() if campaign.combatants[who].condition.crippled]
    campaign = act(campaign, maimed, ask_durations, roller)
    danger = in_danger(campaign)
    return campaign.recording(danger) if danger.endangered else campaign
