"""What is counted up and down in play. None of it costs a character point."""

from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from engine.campaign import play, roster
from engine.campaign.model import Campaign, Combatant
from engine.errors import Refusal
from engine.limits import MAX_NUMBER
from engine.rules import overrides
from engine.rules.combat.maneuvers import load
from engine.rules.combat.ranged import loaded
from engine.rules.injury.fatigue import current_fp, full_fp, lose_fp
from engine.rules.rolls.character import CharacterInPlay, Roller
from engine.rules.state.condition import Supplies
from engine.sheet.model import Sheet
from engine.sheet.stats import pools, score
from engine.sheet.tree import rebuilt, walk
from engine.sheet.weapon_stats import parse_shots
from engine.sheet.weapons import Attack, attacks
from engine.text import number, parse_number, plain
from engine.translation import _


class Counter(NamedTuple):
    kind: Literal["fp", "pool", "shots", "uses", "quantity", "money"]
    key: str  # of the pool, weapon or item
    name: str
    value: float
    full: float | None = None

    @property
    def text(self) -> str:
        if self.full is not None:
            return _("{left} of {full}").format(left=number(self.value), full=number(self.full))
        return f"${number(self.value)}" if self.kind == "money" else number(self.value)


def energy_of(sheet: Sheet, combatant: Combatant) -> list[Counter]:
    """FP, and any other pools."""
    full, fp = full_fp(sheet), current_fp(sheet, combatant.condition)
    found = [] if fp is None else [Counter("fp", "fp", "FP", fp, full)]
    for pool in pools(sheet):
        most = score(sheet, pool.key)
        found.append(Counter("pool", pool.key, pool.name, most - combatant.supplies.spent.get(pool.key, 0), most))
    return found


def shots_of(attack: Attack, combatant: Combatant) -> Counter | None:
    """What a weapon holds, with any round in its chamber."""
    magazine, left = parse_shots(attack.shots), loaded(attack, combatant.supplies)
    if magazine is None or left is None:
        return None
    return Counter("shots", attack.weapon.id, _("{weapon}, loaded").format(weapon=attack.title), left, magazine.holds)


def counters_of_gear(sheet: Sheet, watched: Collection[str], supplies: Supplies) -> Iterator[Counter]:
    for item, _depth in walk(sheet.equipment):
        if item.carried and item.max_uses:
            yield Counter("uses", item.id, _("{item}, uses").format(item=item.name), item.uses, item.max_uses)
        if item.carried and (item.quantity != 1 or item.id in watched):
            yield Counter("quantity", item.id, item.name, item.quantity - supplies.used.get(item.id, 0))


def typed_value(counter: Counter, text: str) -> float:
    """A number, or a change with its sign."""
    value = parse_number(text.replace("$", ""), counter.name)
    return counter.value + value if plain(text.replace("$", "")).startswith(("+", "-")) else value


def with_value(campaign: Campaign, who: str, counter: Counter, value: float, roller: Roller) -> Campaign:
    value = min(value, MAX_NUMBER if counter.full is None else counter.full)
    if value < 0 and counter.kind == "shots":
        raise Refusal(_("{name}: {left}. Reload it under Supplies.").format(name=counter.name, left=counter.text))
    if value < 0 and counter.kind not in ("fp", "money"):
        raise Refusal(_("{name}: only {left} is left.").format(name=counter.name, left=number(counter.value)))
    if value == counter.value:
        return campaign
    sheet, whole = campaign.sheet_of(who), round(value)

    def spend(character: CharacterInPlay) -> None:
        if counter.kind == "shots" and whole > counter.value:
            load(character, attacks(sheet)[counter.key], whole - round(counter.value))
        elif counter.kind == "shots":
            fired = character.supplies.fired | {counter.key: round(counter.full or 0) - whole}
            character.supplies = character.supplies.but(fired={key: each for key, each in fired.items() if each})
        elif counter.kind == "pool":
            overrides.set_pool(character, counter.key, whole)
        elif whole < counter.value:
            lose_fp(character, round(counter.value) - whole)
        else:
            overrides.set_current_fp(character, whole)

    if counter.kind == "money":
        return roster.with_sheet(campaign, sheet.but(money=round(value, 2)))
    if counter.kind in ("uses", "quantity"):
        amount = whole if counter.kind == "uses" else value + campaign.combatants[who].supplies.used.get(counter.key, 0)
        gear = rebuilt(
            sheet.equipment, lambda item: [item.with_field(counter.kind, amount) if item.id == counter.key else item]
        )
        return roster.with_sheet(campaign, sheet.but(equipment=gear))
    return play.override(campaign, [who], spend, roller)
