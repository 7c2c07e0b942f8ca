"""What happens when each of a character's timers runs out."""

from typing import ClassVar

from engine.dice import Grade
from engine.limits import Whole
from engine.rules.injury import states
from engine.rules.injury.fatigue import current_fp, full_fp, set_fp
from engine.rules.injury.strike import Strike
from engine.rules.injury.wounds import death_roll, injure, level_term, survival_target
from engine.rules.recovery.healing import Care, natural_rate, regenerate, take_days_off, why_not_heal
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Check, Step
from engine.rules.state.events import Counted, EffectChanged
from engine.rules.state.hit import Hit
from engine.rules.state.levels import DEADLY1, GRUESOME
from engine.sheet.figure import Figure, figure
from engine.translation import _

MINUTES_TO_WAKE, MINUTES_WHEN_GRUESOME, MINUTES_WHEN_DEADLY = 15, 60, 720
MINUTES_WHEN_MORTAL = 30
SUCCESSES_TO_CLOT = 3
BLOOD_LOSS = {Grade.FAILURE: 1, Grade.CRITICAL_FAILURE: 3}


class Bleeding(Check, frozen=True):
    kind: ClassVar = "bleeding"
    stakes: ClassVar = _("Failure is a wound. Three successes in a row, or a critical one, stop the bleeding.")

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.bleeding

    def target(self, character: CharacterInPlay) -> Figure:
        return character.ht(level_term(character.now.level))

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        character.set(bleeding_successes=character.now.bleeding_successes + 1 if verdict > 0 else 0)
        if verdict == Grade.CRITICAL_SUCCESS or character.now.bleeding_successes >= SUCCESSES_TO_CLOT:
            states.stop_bleeding(character)
        elif verdict < 0:
            injure(character, "bleeding", BLOOD_LOSS[verdict])


class MortalWound(Check, frozen=True):
    kind: ClassVar = "mortal wound"
    stakes: ClassVar = _("Failure is death. A critical success ends the mortal wound.")
    physician: Whole | None = None  # on trauma maintenance

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.mortal

    def target(self, character: CharacterInPlay) -> Figure:
        own = survival_target(character)
        return figure("Physician", self.physician) if self.physician and self.physician > own.value else own

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict < 0:
            states.die(character)
        elif verdict == Grade.CRITICAL_SUCCESS:
            states.stabilize(character)


class TryToWake(Step, frozen=True):
    """The waking timer. What it asks for depends on the level once the other timers of that moment have run."""

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.knocked_out and not character.now.mortal and character.now.out_for > 0

    def run(self, character: CharacterInPlay) -> None:
        if waking_in(character, character.now.out_for - 1) != 1:
            return
        if character.now.coma:
            character.next(*death_roll(character, Survival()))
        elif character.now.level >= GRUESOME:
            character.next(Waking())
        else:
            states.wake(character)


def waking_in(character: CharacterInPlay, out_for: int) -> int:
    """Seconds until the next try at waking, at the present level."""
    minute = 1 if character.trait("Recovery") else 60
    if character.now.level < GRUESOME and not character.now.coma:
        return max(MINUTES_TO_WAKE * minute - out_for, minute - out_for % minute)
    interval = (MINUTES_WHEN_DEADLY if character.now.level >= DEADLY1 else MINUTES_WHEN_GRUESOME) * minute
    return interval - out_for % interval


class Waking(Check, frozen=True):
    kind: ClassVar = "waking"
    stakes: ClassVar = _("Success: wakes. Failure at a Deadly level: a coma.")

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.knocked_out

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict > 0:
            states.wake(character)
        elif character.now.level >= DEADLY1:
            character.set(coma=True)
            character.note("coma")


class Survival(Check, frozen=True):
    kind: ClassVar = "survival"
    stakes: ClassVar = _("Failure is death.")

    def applies(self, character: CharacterInPlay) -> bool:
        return character.now.coma

    def target(self, character: CharacterInPlay) -> Figure:
        return survival_target(character)

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict < 0:
            states.die(character)


class Resist(Check, frozen=True):
    """The HT roll against one cycle of a repeating injury."""

    kind: ClassVar = "resistance"
    stakes: ClassVar = _("Success ends it. Failure: the injury.")
    name: str
    hit: Hit
    penalty: Whole = 0

    def subject(self) -> str:
        return self.name

    def target(self, character: CharacterInPlay) -> Figure:
        return character.ht((self.name, self.penalty))

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict < 0:
            character.next(Strike(self.hit))
        else:
            character.set(repeats=tuple(repeat for repeat in character.now.repeats if repeat.name != self.name))
            character.record(EffectChanged(self.name, "resisted"))


class CatchBreath(Step, frozen=True):
    def run(self, character: CharacterInPlay) -> None:
        set_fp(character, (current_fp(character.sheet, character.now) or 0) + 1)
        if not character.now.fp_lost:
            character.record(Counted("fp restored", full_fp(character.sheet) or 0))


class Regenerate(Step, frozen=True):
    points: Whole

    def run(self, character: CharacterInPlay) -> None:
        regenerate(character, max(0, self.points))


class ScheduledCare(Care, frozen=True):
    """A care roll that time brings round, which is skipped for a patient whom it cannot help."""

    def applies(self, character: CharacterInPlay) -> bool:
        return not self.obstacle(character)


class DayOfRest(Step, frozen=True):
    def applies(self, character: CharacterInPlay) -> bool:
        return not why_not_heal(character)

    def run(self, character: CharacterInPlay) -> None:
        take_days_off(character, natural_rate(character))
