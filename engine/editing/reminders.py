"""What a player or a GM must keep in mind: bonuses that hold in some situations, and traits that matter in a fight."""

import re
from collections import defaultdict

from engine.sheet.bonuses import active_traits, granted
from engine.sheet.figure import Term
from engine.sheet.injury_traits import injury_traits, is_injury_trait
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Trait
from engine.text import number
from engine.translation import _

_OF_WOUND_ROLLS = re.compile(r"(?i)\bHT rolls?\b|knockdown")
_MATTERS_IN_A_FIGHT = re.compile(
    r"(?i)ambidex|berserk|bloodlust|combat (?:reflexes|paralysis)|constriction|coward|danger sense|dread"
    r"|enhanced time|extra attack|flight|immun|indomitable|insubstantial|invisib|magic resistance"
    r"|peripheral|360|terror|trained by|unfazeable|weakness|weapon master"
)


def reaction_of(bonus: Bonus) -> str | None:
    """Who reacts, if the bonus is a reaction modifier."""
    return None if bonus.reacting is None else bonus.reacting or _("from everybody")


def situations(sheet: Sheet) -> dict[tuple[bool, str], list[Term]]:
    """What adds in each situation, by whether it is a reaction and by its words."""
    found, spelling = defaultdict(list), dict[str, str]()
    for bonus, amount, source in granted(sheet)["note"]:
        who = reaction_of(bonus)
        words = who or bonus.target
        if is_injury_trait(source.name) and _OF_WOUND_ROLLS.search(words):
            words = _("{situation} (counted in wound rolls)").format(situation=words)
        words = spelling.setdefault(words.lower(), words)
        found[bool(who), words].append((source.name, amount))
    return found


def _titled(trait: Trait) -> str:
    """GCS leaves it to a modifier or the notes to say what an Immunity, a Dread or a Weakness is to."""
    name = f"{trait.name} {number(trait.levels)}" if trait.levels else trait.name
    detail = ", ".join(each.name for each in trait.modifiers if each.enabled) or trait.notes
    return f"{name} ({detail[:40]})" if detail and trait.name.lower() in ("immunity", "dread", "weakness") else name


def fighting_traits(sheet: Sheet) -> list[str]:
    """Those that the injury rules know, and others that a GM should have in mind."""
    others = (e for e in active_traits(sheet) if e.children is None and _MATTERS_IN_A_FIGHT.match(e.name))
    return list(dict.fromkeys([*injury_traits(sheet).listed(), *map(_titled, others)]))
