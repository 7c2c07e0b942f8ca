"""A weapon's damage as a value. The text that was entered for it is read here, and nowhere else."""

import re
from functools import lru_cache
from typing import Literal

from engine.dice import DICE_PATTERN, Dice, dice_from
from engine.errors import Refusal
from engine.sheet.damage_types import TYPE_BY_WORD, DamageType
from engine.text import number, plain, signed
from engine.values import Value

Muscle = Literal["thrust", "swing"]
TYPE_WORDS = "|".join(map(re.escape, sorted(TYPE_BY_WORD, key=len, reverse=True)))
_AMOUNT = re.compile(
    rf"(?:(?P<muscle>thrust|thr|swing|sw)(?![a-z])\s*)?"
    rf"(?:\+?\s*{DICE_PATTERN}(?:(?![a-z\d])|(?={TYPE_WORDS}))|(?P<flat>[+-]?\s*\d{{1,9}}))?(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_EFFECT = re.compile(
    rf"\s*(?:\((?P<divisor>\d{{0,6}}\.?\d{{1,2}}|∞|inf)\))?"
    rf"\s*(?:(?P<type>{TYPE_WORDS})(?![a-z])(?P<ex> ex(?:p|plosi\w+)?\b)?)?"
)

_FOLLOW_UP = re.compile(
    r"(?:\+|plus|follow.?up)[a-z :-]{0,24}?(\d{1,4}(?:d6?(?:[+-]\d{1,4})?)?)(?: points?(?: of)?)? ?([a-z(].*)"
)


class Damage(Value, frozen=True):
    dice: Dice | None = None  # None where the text does not start with an amount
    muscle: Muscle | None = None  # which the dice add to, until they are worked out for a character
    type: DamageType | None = None
    divisor: float = 1
    ignores_dr: bool = False
    explosive: bool = False
    rest: str = ""  # all that follows the dice, as it was written

    @property
    def follow_up(self) -> "Damage | None":
        """As in `1d imp + follow-up 2d tox`."""
        found = _FOLLOW_UP.search(self.rest.lower())
        after = parse_damage(f"{found[1]} {found[2]}") if found else None
        return after if after and after.dice and after.type else None

    @property
    def is_per_energy(self) -> bool:
        """A spell's, such as `1d burn/point`."""
        return bool(re.search(r"(?:/| per )(?:point|energy|fp|pt)", self.rest.lower()))

    def with_divisor(self, divisor: float) -> "Damage":
        rest = re.sub(r"^\s*\([\d.]+\)", "", self.rest)
        return self.but(divisor=divisor, rest=rest if divisor == 1 else f"({number(divisor)}){rest}")

    def with_type(self, kind: DamageType | None) -> "Damage":
        """All else that was written stays."""
        effect = _EFFECT.match(self.rest.lower())
        assert effect
        start, end = effect.span("type") if effect["type"] else (effect.end(), effect.end())
        before, after = self.rest[:start].rstrip(), self.rest[end:].lstrip()
        return self.but(type=kind, rest=before + "".join(f" {each}" for each in (kind, after) if each))

    def __str__(self) -> str:
        if self.dice is None:
            return self.rest
        if self.muscle is None:
            return f"{self.dice}{self.rest}"
        added = f"+{self.dice}" if self.dice.count else signed(self.dice.adds) if self.dice.adds else ""
        return f"{'thr' if self.muscle == 'thrust' else 'sw'}{added}{self.rest}"


@lru_cache(maxsize=4096)
def parse_damage(text: str) -> Damage:
    """`sw+1(2) cut`, `6dx2 cr ex`, or any text."""
    match = _AMOUNT.fullmatch(plain(text))
    if not match or not (match["muscle"] or match["count"] or match["flat"]):
        return Damage(rest=text)
    try:
        dice = dice_from(match) if match["count"] else Dice(adds=int("".join((match["flat"] or "0").split())))
    except Refusal:
        return Damage(rest=text)
    muscle: Muscle | None = None
    if match["muscle"]:
        muscle = "thrust" if match["muscle"].lower().startswith("t") else "swing"
    rest = match["rest"]
    effect = _EFFECT.match(rest.lower())
    assert effect
    ignores_dr = effect["divisor"] in ("∞", "inf")
    return Damage(
        dice,
        muscle,
        type=TYPE_BY_WORD.get(effect["type"]),
        divisor=1 if ignores_dr else float(effect["divisor"] or 1) or 1,
        ignores_dr=ignores_dr,
        explosive=bool(effect["ex"]),
        rest=f" {rest}" if rest[:1].isalpha() else rest,
    )
