"""The start and the end of a turn, and rolls made from the sheet."""

from typing import ClassVar

from engine.dice import Grade
from engine.rules import states
from engine.rules.case import Case, Check, Step
from engine.rules.fatigue import current_fp
from engine.rules.levels import GRUESOME, LEVELS
from engine.sheet.figure import Figure, figure
from engine.sheet.stats import score


class StartTurn(Step, frozen=True):
    regardless_of_hits: ClassVar = True
    acts: bool = True

    def run(self, case: Case) -> None:
        case.set(in_turn=True, fresh_shock=0)
        if self.acts and not case.now.any_stun:
            case.next(Consciousness(), WillToAct())


class EndTurn(Step, frozen=True):
    regardless_of_hits: ClassVar = True

    def run(self, case: Case) -> None:
        if case.now.shock and not case.now.fresh_shock:
            case.say("Shock ends.")
        case.set(in_turn=False, shock=case.now.fresh_shock, fresh_shock=0)
        case.next(StunRecovery(), MentalStunRecovery())


class ToAct(Check, frozen=True):
    """A roll that the character avoids by choosing to Do Nothing."""

    def waive(self, case: Case) -> None:
        case.say("Does nothing this turn.")
        if case.agenda and isinstance(case.agenda[0], ToAct):
            del case.agenda[0]


class Consciousness(ToAct, frozen=True):
    kind: ClassVar = "consciousness"
    stakes: ClassVar = "Failure: unconscious. Do Nothing puts the roll off."

    def applies(self, case: Case) -> bool:
        now = case.now
        due = now.must_stay_conscious and now.level >= GRUESOME
        return due and not now.fallen and not case.trait("Supernatural Durability")

    def target(self, case: Case) -> Figure:
        level = LEVELS[case.now.level]
        return case.ht((level.name, level.consciousness or 0), case.bonus("Hard to Subdue"))

    def settle(self, case: Case, verdict: Grade) -> None:
        if case.now.level == GRUESOME and not case.rules.gruesome_every_turn:
            case.set(must_stay_conscious=False)
        if verdict < 0:
            states.knock_out(case)


class WillToAct(ToAct, frozen=True):
    kind: ClassVar = "will"
    stakes: ClassVar = "Out of FP: failure means no action this turn."

    def title(self) -> str:
        return "Will to act"

    def applies(self, case: Case) -> bool:
        fp = current_fp(case.sheet, case.now) if case.now.fp_lost else None
        return fp is not None and fp <= 0 and not case.now.fallen

    def target(self, case: Case) -> Figure:
        return figure("Will", score(case.sheet, "will"))

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict < 0:
            case.say("Too exhausted to act.")


class StunRecovery(Check, frozen=True):
    kind: ClassVar = "stun recovery"
    stakes: ClassVar = "Success ends the stun."

    def applies(self, case: Case) -> bool:
        return case.now.stunned

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict > 0:
            case.set(stunned=False)
            case.say("No longer stunned.")


class MentalStunRecovery(Check, frozen=True):
    kind: ClassVar = "mental stun recovery"
    stakes: ClassVar = "Success ends the stun."

    def applies(self, case: Case) -> bool:
        return case.now.mental_stun

    def target(self, case: Case) -> Figure:
        return figure("IQ", score(case.sheet, "iq"))

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict > 0:
            case.set(mental_stun=False)
            case.say("No longer mentally stunned.")


class SheetRoll(Check, frozen=True):
    """An attribute, skill or defense, as it stood when the roll was called for."""

    kind: ClassVar = "sheet"
    name: str
    terms: tuple[tuple[str, float], ...]

    def title(self) -> str:
        return self.name

    def target(self, case: Case) -> Figure:
        return Figure(sum(amount for _, amount in self.terms), self.terms)

    def settle(self, case: Case, verdict: Grade) -> None:
        """The log has the result; what follows is the table's affair."""
