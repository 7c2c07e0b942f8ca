"""What happens at the table: hits, rolls, turns, treatment, and changes by hand."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from engine.campaign.apply_rules import act, queue, refreshed
from engine.campaign.model import Campaign
from engine.campaign.patching_up import resumed
from engine.campaign.targets import find_targets
from engine.errors import Refusal
from engine.rules import overrides
from engine.rules.combat.exchange import DefenseRoll, FollowThrough
from engine.rules.combat.turns import EndTurn, StartTurn
from engine.rules.injury.hit_line import HitLine, parse_line
from engine.rules.injury.strike import NewHit, Queued, Strike
from engine.rules.recovery.surgery import FAILED_SURGERY
from engine.rules.rolls.character import CharacterInPlay, Roller
from engine.rules.rolls.sheet_roll import SheetRoll
from engine.rules.rolls.steps import Ask, Roll, Step
from engine.rules.state.events import DamageRolled, Happened, LevelChanged
from engine.rules.state.hit import Hit
from engine.rules.state.house_rules import HouseRules
from engine.sheet.damage import Damage
from engine.text import plain
from engine.translation import _


class Owed(NamedTuple):
    who: str
    roll: Roll
    ask: Ask


def owed_by(campaign: Campaign, who: str) -> Owed | None:
    character = campaign.in_play(who)
    roll = character.owed()
    return Owed(who, roll, roll.ask(character)) if roll else None


def next_owing(campaign: Campaign, selected: Sequence[str]) -> str | None:
    """Whose roll to ask for: one that an exchange waits on, else that of the selected or their foe, else the first."""
    owing, near = campaign.owing(), [*selected, *(campaign.combatants[who].stance.last_foe for who in selected[:1])]

    def rank(who: str) -> tuple[bool, int]:
        nearness = near.index(who) if who in near[:50] else len(near)
        return not campaign.combatants[who].agenda[0].holds_up_another, nearness

    return min(owing, key=rank, default=None)


def aim(campaign: Campaign, selected: Sequence[str], text: str) -> dict[str, HitLine]:
    """Read a hit line for each of its targets: those that it names before a colon, or else those selected."""
    named, colon, rest = plain(text).lower().rpartition(":")
    targets = find_targets(campaign, named[:200]) if colon else selected
    if not targets:
        raise Refusal(_("Select a target, or name one: “orc 3: 8 cut”."))
    by_sheet: dict[str, HitLine] = {}
    for who in targets:
        sheet = campaign.sheet_of(who)
        try:
            by_sheet[sheet.id] = by_sheet.get(sheet.id) or parse_line(rest, sheet)
        except Refusal as refusal:
            raise Refusal(f"{campaign.name_of(who)}: {refusal}") if by_sheet else refusal from None
    return {who: by_sheet[campaign.combatants[who].sheet] for who in targets}


def hit(campaign: Campaign, lines: dict[str, HitLine], roller: Roller) -> Campaign:
    by_sheet = {campaign.combatants[who].sheet: line for who, line in lines.items()}

    def strike(character: CharacterInPlay) -> None:
        line = by_sheet[character.sheet.id]
        for at, step in enumerate(character.agenda):
            if isinstance(step, DefenseRoll) and not (step.blow.hit or step.blow.attacker):  # it may yet be avoided
                character.agenda[at] = step.but(
                    blow=step.blow.but(hit=line.hit, facing=line.hit.facing), hits=line.times
                )
                return
        character.later(NewHit(), *[Strike(line.hit)] * line.times)

    return act(campaign, lines, strike, roller, keeps_hit=True)


def can_take_back_hit(campaign: Campaign, who: str) -> bool:
    combatant = campaign.combatants[who]
    return combatant.before_hit is not None or NewHit() in combatant.agenda


def take_back_hit(campaign: Campaign, who: str, roller: Roller) -> Campaign:
    """Take back one character's last hit, and leave all that has happened to others since."""
    if not can_take_back_hit(campaign, who):
        raise Refusal(_("{name} has no hit to take back.").format(name=campaign.name_of(who)))

    def restore(character: CharacterInPlay) -> None:
        waiting = [at for at, step in enumerate(character.agenda) if isinstance(step, NewHit)]
        start = waiting[-1] if waiting else 0
        queued_since = next(
            (at for at in range(start, len(character.agenda)) if isinstance(character.agenda[at], Queued)), None
        )
        character.agenda[start:queued_since] = [
            step for step in character.agenda[start:queued_since] if isinstance(step, SheetRoll | FollowThrough)
        ]
        if not waiting and character.before_hit:
            character.now, character.before_hit = character.before_hit, None
            character.supplies = character.supplies.but(wear=character.wear_before_hit)
            character.adopt(dropped=character.stance_before_hit.dropped, prepared=character.stance_before_hit.prepared)
        character.record(LevelChanged(character.now.level, "hit taken back"))

    return act(campaign, [who], restore, roller, keeps_hit=True)


def _on_roll(campaign: Campaign, who: str, do: Callable[[CharacterInPlay], None], roller: Roller) -> Campaign:
    if not owed_by(campaign, who):
        raise Refusal(_("{name} owes no roll.").format(name=campaign.name_of(who)))
    return resumed(act(campaign, [who], do, roller, keeps_hit=True), roller)


def answer(campaign: Campaign, who: str, total: int | None, roller: Roller) -> Campaign:
    """Give the total of an owed roll, or None to have it rolled."""
    return _on_roll(campaign, who, lambda character: character.roll(roller, total), roller)


def waive(campaign: Campaign, who: str, roller: Roller) -> Campaign:
    return _on_roll(campaign, who, CharacterInPlay.waive, roller)


def revise(campaign: Campaign, who: str, change: Callable[[Roll], Roll], roller: Roller) -> Campaign:
    """Change the roll that is owed, before it is made."""

    def modify(character: CharacterInPlay) -> None:
        roll = character.owed()
        assert roll
        character.agenda[0] = change(roll)

    return _on_roll(campaign, who, modify, roller)


def set_modifier(campaign: Campaign, who: str, modifier: int, roller: Roller) -> Campaign:
    return revise(campaign, who, lambda roll: roll.but(modifier=modifier), roller)


def roll_owed(campaign: Campaign, roller: Roller, chosen: Callable[[str], bool] = lambda _who: True) -> Campaign:
    """Roll all that the chosen owe, and all that they come to owe in any time that is passing."""
    if (campaign.passing or campaign.patching) and all(map(chosen, campaign.present())):
        return resumed(campaign, roller, roll_all=True)
    while targets := list(filter(chosen, campaign.owing())):
        campaign = resumed(
            act(campaign, targets, lambda character: character.roll_all(roller), roller, keeps_hit=True), roller
        )
    return campaign


def check_nothing_owed(campaign: Campaign, who: str) -> None:
    if owed_by(campaign, who):
        raise Refusal(_("{name} must first make the roll that is owed.").format(name=campaign.name_of(who)))


def treat(campaign: Campaign, who: str, treatment: Step, total: int | None, roller: Roller) -> Campaign:
    """A treatment together with its first roll, if it has one: the total of real dice, or None to have it rolled."""

    def give(character: CharacterInPlay) -> None:
        check_nothing_owed(campaign, who)
        character.later(treatment)
        character.roll(roller, total)

    return act(campaign, [who], give, roller)


def injure_by_surgery(campaign: Campaign, who: str, roller: Roller) -> Campaign:
    return hit(campaign, {who: HitLine(FAILED_SURGERY)}, roller)


def roll_at_once(campaign: Campaign, who: str, roll: Roll, roller: Roller, total: int | None = None) -> Campaign:
    """Make a roll ahead of any that are owed, with the total of real dice if there is one."""

    def make(character: CharacterInPlay) -> None:
        character.next(roll)
        character.answer(roller(roll.ask(character).dice) if total is None else total)

    return act(campaign, [who], make, None, keeps_hit=True)


def roll_damage(campaign: Campaign, who: str, name: str, damage: Damage, roller: Roller, total: int | None) -> Campaign:
    assert damage.dice
    if total is None:
        total = roller(damage.dice)
    damage.dice.check(total)
    dealt = Hit(damage.dice, damage.type or "injury").basic_damage(total)
    return campaign.recording(DamageRolled(name, damage.dice, dealt, damage.rest), who)


def toggle_turn(campaign: Campaign, who: str, roller: Roller) -> Campaign:
    """Start or end a turn outside a fight."""
    ending = campaign.combatants[who].condition.in_turn
    campaign = campaign.recording(Happened("turn ended" if ending else "turn started"), who)
    return end_turn(campaign, who, roller) if ending else start_turn(campaign, who, roller)


def _waiting_on(campaign: Campaign, who: str) -> list[str]:
    """Those with a condition that ends with this character's turn."""
    timed = ((key, each.condition.timed) for key, each in campaign.combatants.items() if each.condition.timed)
    return [key for key, conditions in timed if any(each.until == who for each in conditions)]


def start_turn(campaign: Campaign, who: str, roller: Roller) -> Campaign:
    def mark(character: CharacterInPlay) -> None:
        character.set(timed=tuple(e.but(is_ending=True) if e.until == who else e for e in character.now.timed))

    return queue(act(campaign, _waiting_on(campaign, who), mark, None, keeps_hit=True), [who], [StartTurn()], roller)


def end_conditions(campaign: Campaign, who: str, whether_begun: bool = False) -> Campaign:
    def end(character: CharacterInPlay) -> None:
        for each in character.now.timed:
            if each.until == who and (each.is_ending or whether_begun):
                overrides.clear(character, each)

    return act(campaign, _waiting_on(campaign, who), end, None)


def end_turn(campaign: Campaign, who: str, roller: Roller) -> Campaign:
    return end_conditions(queue(campaign, [who], [EndTurn()], roller), who)


def override(
    campaign: Campaign, targets: Iterable[str], do: Callable[[CharacterInPlay], object], roller: Roller
) -> Campaign:
    """Change the targets by hand, without waiting for the rolls that they owe."""
    return act(campaign, targets, do, roller)


def with_rules(campaign: Campaign, rules: HouseRules) -> Campaign:
    """New house rules. Where the table of days changes, each wound keeps its place between two levels."""

    def rescale(character: CharacterInPlay) -> None:
        level = character.now.level
        milder, own = character.rules.days_for(level - 1), character.rules.days_for(level)
        share = min(1, max(0, (character.now.days_left - milder) / (own - milder))) if own > milder else 1
        character.set(days_left=share * rules.days_for(level) + (1 - share) * rules.days_for(level - 1))

    if rules.days != campaign.rules.days:
        wounded = [who for who, combatant in campaign.combatants.items() if combatant.condition.level]
        campaign = act(campaign, wounded, rescale, None)
    return refreshed(campaign.but(rules=rules))
