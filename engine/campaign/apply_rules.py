"""Applies the rules to members of a campaign."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from engine.campaign.log import LogEntry
from engine.campaign.model import Campaign
from engine.heartbeat import beat
from engine.rules.injury.strike import queue_up
from engine.rules.rolls.character import CharacterInPlay, Roller
from engine.rules.rolls.steps import Step
from engine.rules.state.events import Event
from engine.rules.state.stance import AT_EASE
from engine.sheet.tree import rebuilt

_EVENTS_AFTER_A_CAUSE = 1
_EVENTS_ON_A_LINE = 3


def _lines(timeline: list[tuple[int, Event]]) -> list[tuple[int, list[Event]]]:
    """A roll or an injury starts a line, with the first thing that follows. Others of one moment share a line."""
    lines: list[tuple[int, list[Event]]] = []
    for elapsed, event in timeline:
        if lines and lines[-1][0] == elapsed and not event.is_cause:
            line = lines[-1][1]
            if len(line) < (1 + _EVENTS_AFTER_A_CAUSE if line[0].is_cause else _EVENTS_ON_A_LINE):
                line.append(event)
                continue
        lines.append((elapsed, [event]))
    return lines


def with_characters(campaign: Campaign, characters: dict[str, CharacterInPlay]) -> Campaign:
    """The campaign once these characters are taken back into it."""
    changed, entries = {}, []
    for who, character in characters.items():
        beat()
        old = campaign.combatants[who]
        new = old.but(
            condition=character.now,
            agenda=tuple(character.agenda),
            before_hit=character.before_hit,
            supplies=character.supplies,
            wear_before_hit=character.wear_before_hit if character.before_hit else {},
            stance=character.stance,
            stance_before_hit=character.stance_before_hit if character.before_hit else AT_EASE,
        )
        if new != old:
            changed[who] = new
        entries += [
            LogEntry(campaign.clock + elapsed, tuple(events), who=who, name=campaign.name_of(who))
            for elapsed, events in _lines(character.timeline)
        ]
    entries.sort(key=lambda entry: entry.time)
    combatants = campaign.combatants | changed if changed else campaign.combatants
    return campaign.but(combatants=combatants, log=campaign.log.plus(entries))


def act(
    campaign: Campaign,
    targets: Iterable[str],
    do: Callable[[CharacterInPlay], object],
    roller: Roller | None,
    keeps_hit: bool = False,
) -> Campaign:
    """Do something to each target and go on as far as their next roll, or through it if theirs are rolled unasked.

    Their last hit can no longer be taken back, unless `keeps_hit`.
    """
    characters = {who: campaign.in_play(who) for who in targets}
    for who, character in characters.items():
        beat()
        if not keeps_hit:
            character.before_hit = None
        do(character)
        if character.owed() and roller and campaign.rolls_unasked(who):
            character.roll_all(roller)
    campaign = with_characters(campaign, characters)
    for who, character in characters.items():
        campaign = _taken_from_gear(campaign, who) if character.supplies.used else campaign
        for other, sent in groupby(character.sent, key=lambda each: each[0]):
            if other in campaign.combatants:
                campaign = queue(campaign, [other], [step for _other, step in sent], roller)
    return campaign


def queue(campaign: Campaign, targets: Iterable[str], steps: Sequence[Step], roller: Roller | None) -> Campaign:
    """Have turns, seconds, attacks or rolls from the sheet come to each target, after any rolls that they owe."""
    return act(campaign, targets, lambda character: queue_up(character, *steps), roller, keeps_hit=True)


def _taken_from_gear(campaign: Campaign, who: str) -> Campaign:
    """What has been used comes off the sheet, unless copies share that."""
    combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
    if sum(each.sheet == sheet.id for each in campaign.combatants.values()) > 1:
        return campaign
    used = combatant.supplies.used
    gear = rebuilt(sheet.equipment, lambda e: [e.but(quantity=max(0, e.quantity - used[e.id])) if e.id in used else e])
    return campaign.but(
        sheets=campaign.sheets | {sheet.id: sheet.but(equipment=gear)},
        combatants=campaign.combatants | {who: combatant.but(supplies=combatant.supplies.but(used={}))},
    )


def refreshed(campaign: Campaign, roller: Roller | None = None) -> Campaign:
    """Drop the owed rolls that a change of sheet or rules has made needless."""
    owing = [who for who, combatant in campaign.combatants.items() if combatant.agenda]
    return act(campaign, owing, CharacterInPlay.owed, roller, keeps_hit=True) if owing else campaign
