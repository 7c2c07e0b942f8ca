"""Damage Resistance, by location and by the hit that it meets."""

import re
from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import NamedTuple

from engine.sheet.body import Location, known_as, singular
from engine.sheet.bonuses import Granted, granted
from engine.sheet.damage_types import DamageType
from engine.sheet.figure import Figure, figure
from engine.sheet.hit_filter import Exposure, Facing, HitFilter, parse_filter
from engine.sheet.model import Sheet
from engine.sheet.rows import Ablation, Bonus, Item, Row, Trait
from engine.translation import _
from engine.values import per_value

IGNORES_DR = Fraction(10**9)
DIVISOR_STEPS = (IGNORES_DR, *map(Fraction, (100, 10, 5, 3, 2, 1)))  # which Hardened goes down (B47)
BALLISTIC_GAP = 3  # between the two figures of a split DR
_SHORT = {"crushing": "cr", "cutting": "cut", "impaling": "imp", "piercing": "pi", "burning": "burn"}
_SIDES: dict[Facing, str] = {"side": _("{dr} side"), "back": _("{dr} behind"), "below": _("{dr} below")}
_PLAIN_HIT = Exposure()

FLEXIBLE = re.compile(r"(?<!in)(?<!not )flexible|tough skin", re.IGNORECASE)


class Layer(NamedTuple):
    name: str
    amount: int
    against: str = ""  # the condition, as it is written
    flexible: bool = False
    hardened: int = 0
    ablation: Ablation = ""
    wear_key: str = ""  # under which a combatant keeps what an ablative layer has lost
    by_modifier: bool = False  # the condition is a trait's limitation, which other tools do not apply

    @property
    def condition(self) -> HitFilter:
        return parse_filter(self.against)

    def divisor_met(self, divisor: Fraction) -> Fraction:
        for _level in range(min(self.hardened, len(DIVISOR_STEPS))):
            divisor = next((step for step in DIVISOR_STEPS if step < divisor), divisor)
        return divisor


class Protection(NamedTuple):
    layers: tuple[Layer, ...]

    def meeting(self, hit: Exposure) -> list[Layer]:
        return [each for each in self.layers if not each.against or each.condition.passes(hit)]

    def dr(self, damage_type: DamageType | None = None, source: str = "", facing: Facing = "front") -> int:
        """With no type, the headline figure."""
        hit = Exposure(damage_type, source, facing)
        return max(0, sum(layer.amount for layer in (self._usual() if hit == _PLAIN_HIT else self.meeting(hit))))

    @property
    def listed_dr(self) -> int:
        """The headline figure as other tools list it."""
        return self.dr() + sum(each.amount for each in self.layers if each.by_modifier and each not in self._usual())

    def worn(self, wear: Mapping[str, int]) -> "Protection":
        """With what ablative layers have lost taken off."""
        if not wear:
            return self
        return Protection(
            tuple(
                each._replace(amount=max(0, each.amount - wear[each.wear_key])) if each.wear_key in wear else each
                for each in self.layers
            )
        )

    def _usual(self) -> list[Layer]:
        """The layers behind the headline figure. A reduction with an exception shows beside it, and not in it."""
        return [each for each in self.meeting(_PLAIN_HIT) if each.amount > 0 or not each.condition.exception]

    @property
    def figure(self) -> Figure:
        own, *rest = self._usual()
        return figure(own.name, own.amount, [(layer.name, layer.amount) for layer in rest])

    @property
    def short_text(self) -> str:
        """The DR, with a star if some is flexible."""
        flexible = any(layer.flexible and layer.amount > 0 for layer in self.layers)
        return f"{self.dr()}*" if flexible else str(self.dr())

    def _special_text(self, against: str) -> str:
        """The DR against a hit that this condition treats otherwise than usual."""
        layers = [layer for layer in self.layers if layer.against.lower() == against]
        change, usual = sum(layer.amount for layer in layers), self._usual()
        if layers[0] in usual and against.startswith("except "):
            return f"{max(0, self.dr() - change)} {against.removeprefix('except ')}"
        if layers[0] in usual:
            return _("{dr} unless {condition}").format(dr=max(0, self.dr() - change), condition=against)
        return f"{max(0, self.dr() + change)} {_SHORT.get(against, against)}"

    @property
    def text(self) -> str:
        """`4* (2 cr)`: the same, and where it differs."""
        special_layers = [each for each in self.layers if each.against]
        conditions = dict.fromkeys(each.against.lower() for each in special_layers if not each.condition.facings)
        sides = _SIDES if any(each.condition.facings for each in special_layers) else {}
        turned = [text.format(dr=dr) for side, text in sides.items() if (dr := self.dr(facing=side)) != self.dr()]
        special = ", ".join([*map(self._special_text, conditions), *turned])
        return f"{self.short_text} ({special})" if special else self.short_text


def split_dr(armor: Bonus, second: float) -> list[Bonus]:
    """The bonuses for `12/4` or `4/2`. Ballistic armor, known by its wide gap, has the first figure only against
    piercing and cutting; mail has the second only against crushing (B282-284)."""
    gap = armor.amount - second
    against = "except piercing and cutting" if gap >= BALLISTIC_GAP else "crushing"
    return [armor, armor.but(amount=-gap, against=against)] if gap else [armor]


def qualified(armor: Bonus, descriptions: list[tuple[str, float]]) -> Bonus:
    """The armor with what words such as `Hardened 2`, `Tough Skin` or `Limited, Fire` say. Each has its levels."""
    for description, levels in descriptions:
        text = description.lower()
        if hardened := re.search(r"\bhardened,? ?(\d(?![\d%]))?", text):
            armor = armor.but(hardened=max(armor.hardened, int(hardened[1] or levels or 1)))
        if ablative := re.search(r"\b(semi.?)?ablative", text):
            armor = armor.but(ablation="semi-ablative" if ablative[1] else "ablative")
        if FLEXIBLE.search(text):
            armor = armor.but(flexible=True)
        limit = re.search(r"\b(?:limited(?! use)|directional)\b[ ,:(]*([^;)]*)", text)
        if limit and not armor.against:
            condition = re.sub(r",? ?[+-]\d+ ?%.*|^limited,? ", "", limit[1]).strip()
            is_place = re.search(r"skull|face|neck|torso|arms?\b|legs?\b", condition)
            armor = armor.but(against="" if is_place else condition)
    return armor


def _descriptions(row: Row) -> list[tuple[str, float]]:
    """What a trait's name and modifiers, or an item's modifiers, say of its DR."""
    if isinstance(row, Item):
        return [(each.name, 0) for each in row.modifiers if each.enabled]
    if not isinstance(row, Trait):
        return []
    chosen = (each for each in row.modifiers if each.enabled)
    described = [
        (f"{each.name}, {each.notes}" if _takes_notes(each.name) else each.name, each.levels) for each in chosen
    ]
    return [(row.name, 0), *described]


def _takes_notes(modifier: str) -> bool:
    return modifier.lower() in ("limited", "directional")


def _layer(grant: Granted) -> Layer:
    armor = qualified(grant.bonus, _descriptions(grant.source))
    return Layer(
        grant.source.name,
        floor(grant.amount),
        against=armor.against,
        flexible=armor.flexible,
        hardened=armor.hardened,
        ablation=armor.ablation,
        wear_key=grant.source.id if armor.ablation and grant.amount > 0 else "",
        by_modifier=armor.against != grant.bonus.against,
    )


def targets_of(armor: Bonus) -> set[str]:
    return {singular(name) for name in armor.target.split(",") if name.strip()}


def covers(targets: set[str], location: Location) -> bool:
    return "all" in targets or not targets.isdisjoint(known_as(location)) if targets else location.kind != "eye"


@per_value
def protection(sheet: Sheet) -> dict[str, Protection]:
    """What guards each location, by its id. A trait's ablative DR wears as one; an item's wears place by place."""
    armor = [(targets_of(each.bonus), _layer(each), isinstance(each.source, Item)) for each in granted(sheet)["dr"]]
    found = {}
    for location in sheet.body.locations:
        layers = [
            layer._replace(wear_key=f"{layer.wear_key}/{location.id}") if is_item and layer.wear_key else layer
            for targets, layer, is_item in armor
            if covers(targets, location)
        ]
        found[location.id] = Protection((Layer(_("own"), location.dr), *layers))
    return found
