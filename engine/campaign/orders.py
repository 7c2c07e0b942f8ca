"""What a character is told to do: an attack, a spell, a maneuver, a defense or a contest."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from engine.campaign import play
from engine.campaign.apply_rules import act, queue
from engine.campaign.model import Campaign
from engine.campaign.passing_time import check_not_passing
from engine.errors import Refusal
from engine.rules.combat import casting, maneuvers
from engine.rules.combat.attack import Foe, Plan, blow_of, commit_to
from engine.rules.combat.casting import Cast, Casting
from engine.rules.combat.contest import Contestant, ContestRoll
from engine.rules.combat.defense import chosen_defense
from engine.rules.combat.exchange import Attacked, AttackRoll, DefenseRoll
from engine.rules.injury.hit_line import HitLine
from engine.rules.injury.holding import drop, in_hand
from engine.rules.injury.strike import queue_up
from engine.rules.rolls.character import CharacterInPlay, Roller
from engine.rules.rolls.steps import Roll
from engine.rules.state.blow import Blow, DefenseChoice
from engine.rules.state.condition import Posture
from engine.rules.state.stance import Maneuver
from engine.sheet.handling import handlings
from engine.sheet.model import NOBODYS_SHEET, Sheet
from engine.sheet.rows import Missile
from engine.sheet.skills import spells_by_id
from engine.sheet.spell_costs import healing_of
from engine.sheet.weapons import attacks
from engine.text import DAY
from engine.translation import _

Deed = Literal["reload", "drop weapon"]


class Order(NamedTuple):
    who: str
    foe: str = ""
    plan: Plan | None = None  # its weapon is also the one that a maneuver is with
    casting: Casting | None = None
    maneuver: Maneuver | Deed = ""  # any that is not an attack
    posture: Posture | None = None
    at_nobody: bool = False  # though there are others in the file


def _in_a_turn(campaign: Campaign, character: CharacterInPlay) -> CharacterInPlay:
    """Where nobody keeps turns, each deed begins one."""
    if not campaign.fight and not character.now.in_turn:
        character.stance = character.stance.in_a_new_turn()
    return character


def foe_in(campaign: Campaign, who: str) -> Foe:
    return Foe(who, campaign.name_of(who), campaign.in_play(who))


def target_sheet(campaign: Campaign, foe: str) -> Sheet:
    """With no foe, it is a plain human's."""
    return campaign.sheet_of(foe) if foe else NOBODYS_SHEET


def acting(campaign: Campaign, who: str) -> CharacterInPlay:
    return _in_a_turn(campaign, campaign.in_play(who))


def with_plan(campaign: Campaign, order: Order, plan: Plan) -> Order:
    """The order with another attack. If that is a spell's, the spell is cast with the plan's energy."""
    sheet = campaign.sheet_of(order.who)
    spell = spells_by_id(sheet).get(attacks(sheet)[plan.weapon].weapon.owner)
    if spell is None or (order.casting and order.casting.spell == spell):
        return order._replace(plan=plan, casting=order.casting if spell else None)
    by_energy = attacks(sheet)[plan.weapon].damage.is_per_energy
    return order._replace(plan=plan, casting=Casting(spell, plan.energy if by_energy else None, plan.yards))


def _first_roll(campaign: Campaign, character: CharacterInPlay, order: Order) -> AttackRoll | Cast:
    own, foe = (
        Foe(order.who, campaign.name_of(order.who), character),
        foe_in(campaign, order.foe) if order.foe else None,
    )
    if order.plan and not (foe or order.at_nobody) and len(campaign.present()) > 1:
        raise Refusal(_("At whom? Name a foe after the “>”, or click one. “nobody” only rolls."))
    if order.casting and not (foe or order.at_nobody) and healing_of(character.sheet, order.casting.spell):
        raise Refusal(_("On whom? Name the patient after the “>”, or type “me”. “nobody” only rolls."))
    blow = blow_of(character, foe, order.plan, own.id, own.name) if order.plan else None
    if order.casting:
        return casting.cast_of(own, None if blow and blow.missile else foe, order.casting, campaign.clock // DAY).but(
            blow=blow
        )
    assert blow
    return AttackRoll(blow)


def _maneuver(campaign: Campaign, character: CharacterInPlay, order: Order) -> None:
    foe, sheet = foe_in(campaign, order.foe) if order.foe else None, character.sheet
    attack = attacks(sheet)[order.plan.weapon] if order.plan else None
    match order.maneuver:
        case "aim" | "feint" if attack is None:
            raise Refusal(_("They have no weapon for that."))
        case "aim" | "evaluate":
            maneuvers.build_up(
                character, foe, attack if order.maneuver == "aim" else None, order.plan.yards if order.plan else 0
            )
        case "feint" if foe and attack and order.plan:
            maneuvers.feint(character, foe_in(campaign, order.who), foe, attack, order.plan.modifier)
        case "feint":
            raise Refusal(_("A feint is against a foe in the file. Name one after the “>”."))
        case "ready":
            maneuvers.ready(character, attack)
        case "reload":
            maneuvers.reload(character, attack)
        case "drop weapon":
            key = handlings(sheet)[attack.weapon.id].key if attack else in_hand(sheet, character.stance)
            if not any(
                each.key == key and each.is_held for each in handlings(sheet).values()
            ) or character.stance.has_dropped(key):
                raise Refusal(_("They hold nothing of the kind to drop."))
            drop(character, key)
        case other:
            maneuvers.take(character, other)


def _obey(campaign: Campaign, order: Order) -> Callable[[CharacterInPlay], None]:
    def obey(character: CharacterInPlay) -> None:
        if order.maneuver != "drop weapon":
            _in_a_turn(campaign, character)
        queue_up(character)
        if order.posture:
            maneuvers.change_posture(character, order.posture)
        elif order.maneuver:
            _maneuver(campaign, character, order)
        else:
            roll = _first_roll(campaign, character, order)
            if order.plan:
                commit_to(character, foe_in(campaign, order.foe) if order.foe else None, order.plan)
            if isinstance(roll, Cast) and order.casting:
                casting.begin(character, roll, order.casting.spell, campaign.clock // DAY)
            else:
                character.later(roll)

    return obey


def tried(campaign: Campaign, order: Order) -> CharacterInPlay:
    """The character once the order is given, with nothing rolled and nothing else owed. It changes nothing."""
    character = campaign.in_play(order.who)
    character.agenda = []
    _obey(campaign, order)(character)
    return character


def give(campaign: Campaign, order: Order, roller: Roller, total: int | None = None) -> Campaign:
    """`total` is that of real dice, for its first roll."""
    check_not_passing(campaign)

    def obey(character: CharacterInPlay) -> None:
        _obey(campaign, order)(character)
        if total is not None:
            character.answer(total)

    return act(campaign, [order.who], obey, roller, keeps_hit=True)


def be_attacked(campaign: Campaign, lines: dict[str, HitLine], missile: Missile, roller: Roller) -> Campaign:
    """By someone who is not in the file, and whose attack roll has succeeded."""
    for who, (hit, times) in lines.items():
        campaign = queue(campaign, [who], [Attacked(Blow(hit=hit, facing=hit.facing, missile=missile), times)], roller)
    return campaign


def _checked(campaign: Campaign, who: str, roll: DefenseRoll) -> DefenseRoll:
    obstacle = chosen_defense(campaign.in_play(who), roll.blow, roll.choice, roll.tried).obstacle
    if obstacle and not roll.choice.overruled:
        raise Refusal(obstacle)
    return roll


def bare_defense(campaign: Campaign, who: str, choice: DefenseChoice) -> DefenseRoll:
    """Against an attack of which nothing is known yet."""
    return _checked(campaign, who, DefenseRoll(Blow(), choice=choice))


def choose_defense(campaign: Campaign, who: str, choice: DefenseChoice, roller: Roller) -> Campaign:
    def choose(roll: Roll) -> Roll:
        if not isinstance(roll, DefenseRoll):
            raise Refusal(_("{name} owes no defense.").format(name=campaign.name_of(who)))
        return _checked(campaign, who, roll.but(choice=choice))

    return play.revise(campaign, who, choose, roller)


def contest(campaign: Campaign, sides: Sequence[Contestant], roller: Roller) -> Campaign:
    first, second = sides
    if first.who == second.who:
        raise Refusal(_("A contest takes two characters."))
    return queue(campaign, [first.who], [ContestRoll(first, second)], roller)
