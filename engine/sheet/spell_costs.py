"""What a spell costs this caster (B236). The text that was entered for a cost is read here, and nowhere else."""

import re
from typing import NamedTuple

from engine.sheet.bonuses import active_traits, levels_of
from engine.sheet.model import Sheet
from engine.sheet.rows import Spell
from engine.text import plain
from engine.translation import _

_RANGE = re.compile(r"(\d{1,6})(?: ?(?:-|to) ?(\d{1,6}))?")


def saving(spell: Spell, level: int) -> int:
    return 0 if is_of_class(spell, "blocking") else max(0, (level - 10) // 5)


def is_plain_cost(spell: Spell, entered: str) -> bool:
    """One that a saving can be taken off beforehand."""
    return bool(_RANGE.fullmatch(plain(entered))) and not is_of_class(spell, "area")


def cost_for(spell: Spell, entered: str, level: int) -> str:
    """A cost to cast or to keep, with high skill counted. An area's is multiplied first, so the saving stands apart."""
    saved, amounts = saving(spell, level), _RANGE.fullmatch(plain(entered))
    if not saved or entered.strip(" -").lower() in ("", "none"):
        return entered
    if not (amounts and is_plain_cost(spell, entered)):
        return _("{cost}, less {saved}").format(cost=entered, saved=saved)
    return "-".join(dict.fromkeys(str(max(0, int(each) - saved)) for each in amounts.groups() if each))


def upkeep_for(spell: Spell, level: int) -> str:
    """The cost to keep it on, which may be given as the same as that to cast, or half of it."""
    word, amounts = spell.maintain.strip().lower(), _RANGE.fullmatch(plain(spell.cost))
    if word in ("s", "same"):
        return cost_for(spell, spell.cost, level)
    if word in ("h", "half"):
        halves = "-".join(str(-(-int(each) // 2)) for each in amounts.groups() if each) if amounts else _("half")
        return cost_for(spell, halves, level)
    return cost_for(spell, spell.maintain, level)


def is_of_class(spell: Spell, word: str) -> bool:
    return word in spell.spell_class.lower()


def least_energy(spell: Spell) -> int:
    """The first number in its cost, or 1."""
    amount = _RANGE.search(plain(spell.cost))
    return int(amount[1]) if amount else 0 if spell.cost.strip().lower() == "none" else 1


class Healing(NamedTuple):
    points: int  # for each energy
    most: int  # energy


def magery(sheet: Sheet) -> int:
    talents = (each for each in active_traits(sheet) if each.name.lower().startswith(("magery", "power investiture")))
    return max((int(levels_of(sheet).get(each.id, 0)) for each in talents), default=0)


def healing_of(sheet: Sheet, spell: Spell) -> Healing | None:
    usual = _HEALING.get(spell.name.lower())
    return usual and usual._replace(most=max(usual.most, magery(sheet)))


_HEALING = {"minor healing": Healing(1, 3), "major healing": Healing(2, 4)}
