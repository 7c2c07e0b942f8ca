"""A roll that is called for from the sheet."""

from typing import ClassVar

from engine.dice import Grade
from engine.limits import Number
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Check
from engine.sheet.figure import Figure, sum_of


class SheetRoll(Check, frozen=True):
    """An attribute, skill or defense, as it stood when the roll was called for."""

    kind: ClassVar = "sheet"
    name: str
    terms: tuple[tuple[str, Number], ...]

    def subject(self) -> str:
        return self.name

    def target(self, character: CharacterInPlay) -> Figure:
        return sum_of(self.terms)

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        """Nothing follows by rule: the result is only recorded."""
