"""The start and the end of a turn."""

from typing import ClassVar

from engine.dice import Grade
from engine.rules.injury import states
from engine.rules.injury.fatigue import current_fp
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Check, Step
from engine.rules.state.levels import GRUESOME, LEVELS
from engine.sheet.figure import Figure, figure
from engine.sheet.stats import score
from engine.translation import _


class StartTurn(Step, frozen=True):
    regardless_of_hits: ClassVar = True
    acts: bool = True

    def run(self, character: CharacterInPlay) -> None:
        character.set(in_turn=True, fresh_shock=0)
        character.stance = character.stance.in_a_new_turn()
        if self.acts and not character.now.any_stun:
            character.next(Consciousness(), WillToAct())


class EndTurn(Step, frozen=True):
    regardless_of_hits: ClassVar = True

    def run(self, character: CharacterInPlay) -> None:
        if character.now.shock and not character.now.fresh_shock:
            character.note("shock ended")
        character.set(in_turn=False, shock=character.now.fresh_shock, fresh_shock=0)
        prepared = character.stance.prepared
        if prepared and prepared.kind == "feint" and character.stance.maneuver not in ("feint", "wait"):
            character.adopt(prepared=None)
        character.next(StunRecovery(), MentalStunRecovery())


class ToAct(Check, frozen=True):
    """A roll that the character avoids by choosing to Do Nothing."""

    def waive(self, character: CharacterInPlay) -> None:
        character.note("did nothing")
        if character.agenda and isinstance(character.agenda[0], ToAct):
            del character.agenda[0]


class Consciousness(ToAct, frozen=True):
    kind: ClassVar = "consciousness"
    stakes: ClassVar = _("Failure: unconscious. Do Nothing puts the roll off.")

    def applies(self, character: CharacterInPlay) -> bool:
        now = character.now
        due = now.must_stay_conscious and now.level >= GRUESOME
        return due and not now.fallen and not character.trait("Supernatural Durability")

    def target(self, character: CharacterInPlay) -> Figure:
        level = LEVELS[character.now.level]
        return character.ht((level.name, level.consciousness or 0), character.bonus("Hard to Subdue"))

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if character.now.level == GRUESOME and not character.rules.gruesome_every_turn:
            character.set(must_stay_conscious=False)
        if verdict < 0:
            states.knock_out(character)


class WillToAct(ToAct, frozen=True):
    kind: ClassVar = "will"
    stakes: ClassVar = _("Out of FP: failure means no action this turn.")

    def applies(self, character: CharacterInPlay) -> bool:
        fp = current_fp(character.sheet, character.now) if character.now.fp_lost else None
        return fp is not None and fp <= 0 and not character.now.fallen

    def target(self, character: CharacterInPlay) -> Figure:
        return figure(_("Will"), score(character.sheet, "will"))

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict < 0:
            character.adopt(maneuver="do nothing")
            character.note("too exhausted")


class StunRecovery(Check, frozen=True):
    kind: ClassVar = "stun recovery"
    stakes: ClassVar = _("Success ends the stun.")

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.stunned

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict > 0:
            character.set(stunned=False)
            character.note("stun ended")


class MentalStunRecovery(Check, frozen=True):
    kind: ClassVar = "mental stun recovery"
    stakes: ClassVar = _("Success ends the stun.")

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.mental_stun

    def target(self, character: CharacterInPlay) -> Figure:
        return figure("IQ", score(character.sheet, "iq"))

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict > 0:
            character.set(mental_stun=False)
            character.note("mental stun ended")
