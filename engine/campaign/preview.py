"""Help while a hit line is typed: what it would do, and how it could go on."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from engine.campaign.model import Campaign
from engine.campaign.targets import find_targets
from engine.errors import Refusal
from engine.rules.analysis.odds import HitOdds, hit_odds, quick_to_work_out
from engine.rules.combat.attack import hit_of
from engine.rules.combat.exchange import DefenseRoll
from engine.rules.injury.damage import InjuryCalculator
from engine.rules.injury.hit_line import HitLine, line_text, source_words
from engine.rules.injury.strike import Strike
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.events import Wounded
from engine.rules.state.hit import Hit
from engine.rules.state.levels import UNHURT
from engine.rules.wording.events import sentences
from engine.sheet.damage_types import SPELLINGS
from engine.sheet.parts import parts
from engine.sheet.weapons import attacks
from engine.text import plural
from engine.translation import _

_PLAIN_WORDS = ("random", "explosion", "area", "no dr", "vulnerable", "behind", "internal", "chinks", "half dr")
MOST_SUGGESTIONS = 6


class Preview(NamedTuple):
    working: str
    level: int | None  # the wound that it gives, where no dice decide that
    odds: HitOdds | None  # None where they take too long for a keystroke


def _unplaced_text(character: CharacterInPlay, hit: Hit) -> str:
    names = _(" or ").join(parts(character.sheet)[each].name for each in hit.parts)
    text = _("{amount} {type} to the {parts}, by a die.") if names else _("{amount} {type} to a rolled location.")
    return text.format(amount=hit.amount, type=hit.type, parts=names)


def _unrolled_text(character: CharacterInPlay, hit: Hit) -> str:
    calculator, dice = InjuryCalculator(character.sheet, hit, character.supplies), hit.amount
    return _("{dice} gives {least} to {most} injury. A middling roll: {working}").format(
        dice=dice,
        least=calculator.breakdown(dice.least).injury,
        most=calculator.breakdown(dice.most).injury,
        working=sentences(calculator.events((dice.least + dice.most) // 2)),
    )


def preview(character: CharacterInPlay, line: HitLine) -> Preview:
    hit, level = line.hit, None
    if hit.unplaced:
        working = _unplaced_text(character, hit)
    elif hit.amount.count:
        working = _unrolled_text(character, hit)
    else:
        trial = character.branch(character.now, [Strike(hit)])
        roll = trial.owed()
        working = sentences(trial.events)
        level = next((event.level for event in trial.events if isinstance(event, Wounded)), UNHURT)
        if roll and (ask := roll.ask(trial)).target:
            working += " " + _("Then {roll}, {target} or less.").format(roll=ask.title.lower(), target=ask.target.whole)
    if not hit.unplaced:
        for layer in InjuryCalculator(character.sheet, hit, character.supplies).uncounted()[:2]:
            text = _("DR {dr} more if it is “{source}”: add that if so.")
            working += " " + text.format(dr=layer.amount, source=layer.condition.sources[0])
    if hit.falling:
        working += " " + _("Without “soft”, a fall is onto something hard.")
    if line.times > 1:
        working = plural("{count} hit, each: {working}", "{count} hits, each: {working}", line.times, working=working)
    waiting = character.agenda
    quick = (
        quick_to_work_out(line)
        and len(waiting) < 3
        and not any(isinstance(step, DefenseRoll) or hasattr(step, "hit") for step in waiting)
    )
    return Preview(working, level, hit_odds(character, line) if quick else None)


class Suggestion(NamedTuple):
    label: str
    line: str


def weapon_lines(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Each weapon of everyone present, with its damage as a hit line. Those of whoever has the turn come first."""
    acting = [campaign.fight.turn] if campaign.fight else []
    for sheet in {sheet.id: sheet for sheet in map(campaign.sheet_of, acting + campaign.present())}.values():
        for attack in attacks(sheet).values():
            if attack.ready and attack.damage.type and (hit := hit_of(attack.damage)):
                yield f"{sheet.name} › {attack.title}", line_text(HitLine(hit), "")


def suggestions(campaign: Campaign, selected: Sequence[str], text: str) -> list[Suggestion]:
    """A target or a weapon for a line that starts with a letter; the rest of a word for one that has its amount."""
    named, colon, rest = text.rpartition(":")
    typed = rest.strip().lower()
    if not typed:
        return []
    if typed[0].isdigit():
        try:
            targets = find_targets(campaign, named.lower().strip()) if colon else selected
        except Refusal:
            return []
        return _words(campaign, targets[0], text) if targets else []
    names = (
        name for name in map(campaign.name_of, () if colon else campaign.present()) if f" {typed}" in f" {name.lower()}"
    )
    found = [Suggestion(name, f"{name}: ") for name in islice(names, MOST_SUGGESTIONS)]
    weapons = (
        Suggestion(f"{title} {damage}", f"{named}{colon} {damage} ".lstrip())
        for title, damage in weapon_lines(campaign)
        if all(word in title.lower() for word in typed.split())
    )
    return found or list(islice(weapons, MOST_SUGGESTIONS))


def _words(campaign: Campaign, who: str, text: str) -> list[Suggestion]:
    sheet = campaign.sheet_of(who)
    types = (spellings[0] for spellings in SPELLINGS.values())
    known = [*types, *(part.name for part in parts(sheet).values()), *_PLAIN_WORDS, *source_words(sheet)]
    match = re.search(r"(?:(?:left|right|no|small|large|huge) )?[a-z]*$", text.lower()[-40:])
    start = match[0] if match else ""
    found = [word for word in known if start and word.lower().startswith(start) and word != start]
    return [Suggestion(word, f"{text[: -len(start)]}{word} ") for word in found[:MOST_SUGGESTIONS]]
