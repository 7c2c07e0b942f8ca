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
    rf"\s*(?:points? (?:of )?)?(?:(?P<type>{TYPE_WORDS})(?![a-z])(?P<ex> ex(?:p|plosi\w+)?\b)?)?"
)

_PER_ENERGY = re.compile(r"(?:/| per )(\d{1,3})? ?(?:point|energy|fp|pt)")
_WORD_FIRST = re.compile(r"\s*(?:\([\d.]+\))?\s*\(?[a-z]")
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
    def _own_words(self) -> str:
        """Those between the dice and any follow-up."""
        found = _FOLLOW_UP.search(self.rest.lower())
        return self.rest.lower()[: found.start() if found else None]

    @property
    def energy_step(self) -> int:
        """The energy that buys these dice once: 1 for `1d burn/point`, 2 for `1d cr ex/2 points`, and else 0."""
        found = _PER_ENERGY.search(re.split(r"\dd\b", self._own_words)[0])
        return max(1, int(found[1] or 1)) if found else 0

    @property
    def is_per_energy(self) -> bool:
        return bool(self.energy_step or (self.follow_up and self.follow_up.energy_step))

    def with_energy(self, energy: int) -> "Damage":
        if not (self.dice and self.energy_step):
            return self
        times = max(1, energy // self.energy_step)
        return self.but(dice=self.dice.but(count=self.dice.count * times, adds=self.dice.adds * times))

    @property
    def has_unknown_type(self) -> bool:
        """As `2d kb` has. Dice with no word at all are taken as crushing."""
        return self.type is None and bool(_WORD_FIRST.match(self._own_words))

    @property
    def has_more_dice(self) -> bool:
        """Besides those of a follow-up with a type, as for the fragments in `6d cr ex [2d]`."""
        return bool(re.search(r"\dd\b", self._own_words if self.follow_up else self.rest))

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
