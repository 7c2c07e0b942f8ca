"""The numbers that tell characters of one name apart."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from engine.campaign.model import Campaign
from engine.text import folded


class Numbered(NamedTuple):
    stem: str  # in lower case
    number: int  # 0 for none


def numbered(name: str) -> Numbered:
    """A copy that has been given its own sheet keeps its number in its name."""
    words = folded(name).split()
    if len(words) > 1 and words[-1].isdecimal() and len(words[-1]) < 10:
        return Numbered(" ".join(words[:-1]), int(words[-1]))
    return Numbered(" ".join(words), 0)


def renumbered(campaign: Campaign, arrivals: Iterable[str]) -> Campaign:
    """A copy whose name and number someone here already has takes the next number that is free."""
    moving = [who for who in arrivals if campaign.combatants[who].number]
    if not moving:
        return campaign
    names = {who: numbered(campaign.name_of(who)) for who in campaign.present()}
    taken = {names[who] for who in names.keys() - set(moving)}
    last, combatants = Counter[str](), dict(campaign.combatants)
    for stem, number in names.values():
        last[stem] = max(last[stem], number)
    for who in filter(names.__contains__, moving):
        if (name := names[who]) in taken:
            last[name.stem] += 1
            combatants[who] = combatants[who].but(number=last[name.stem])
        taken.add(name)
    return campaign.but(combatants=combatants)
