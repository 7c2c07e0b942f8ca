"""What happens when each of a character's timers runs out."""

from typing import ClassVar

from engine.dice import Grade
from engine.limits import Whole
from engine.rules import states
from engine.rules.case import Case, Check, Step
from engine.rules.damage import not_trauma
from engine.rules.fatigue import current_fp, full_fp, set_fp
from engine.rules.healing import Care, heal_by_magic, natural_rate, take_days_off, why_not_heal
from engine.rules.hit import Hit
from engine.rules.levels import DEADLY1, GRUESOME
from engine.rules.strike import Strike
from engine.rules.wounds import Wound, death_roll, level_term, survival_target
from engine.sheet.figure import Figure, figure
from engine.sheet.stats import wound_hp


class Bleeding(Check, frozen=True):
    kind: ClassVar = "bleeding"
    stakes: ClassVar = "Failure is a wound. Three successes in a row, or a critical one, stop the bleeding."

    def applies(self, case: Case) -> bool:
        return case.now.bleeding

    def target(self, case: Case) -> Figure:
        return case.ht(level_term(case.now.level))

    def settle(self, case: Case, verdict: Grade) -> None:
        case.set(bleeding_successes=case.now.bleeding_successes + 1 if verdict > 0 else 0)
        if verdict == Grade.CRITICAL_SUCCESS or case.now.bleeding_successes >= 3:
            states.stop_bleeding(case)
        elif verdict < 0:
            case.injury = 3 if verdict == Grade.CRITICAL_FAILURE else 1
            case.say(f"{case.injury} injury from bleeding.")
            case.next(Wound(not_trauma(case.injury, wound_hp(case.sheet))))


class MortalWound(Check, frozen=True):
    kind: ClassVar = "mortal wound"
    stakes: ClassVar = "Failure is death. A critical success ends the mortal wound."
    physician: Whole | None = None  # on trauma maintenance

    def applies(self, case: Case) -> bool:
        return case.now.mortal

    def target(self, case: Case) -> Figure:
        own = survival_target(case)
        return figure("Physician", self.physician) if self.physician and self.physician > own.value else own

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict < 0:
            states.die(case)
        elif verdict == Grade.CRITICAL_SUCCESS:
            states.stabilize(case)


class Stir(Step, frozen=True):
    """The waking timer. What it asks for depends on the level once the other timers of that moment have run."""

    def applies(self, case: Case) -> bool:
        return case.now.knocked_out and not case.now.mortal and case.now.out_for > 0

    def run(self, case: Case) -> None:
        if waking_in(case, case.now.out_for - 1) != 1:
            return
        if case.now.coma:
            case.next(*death_roll(case, Survival()))
        elif case.now.level >= GRUESOME:
            case.next(Waking())
        else:
            states.wake(case)


def waking_in(case: Case, out_for: int) -> int:
    """Seconds until the next try at waking, at the present level."""
    minute = 1 if case.trait("Recovery") else 60
    if case.now.level < GRUESOME and not case.now.coma:
        return max(15 * minute - out_for, minute - out_for % minute)
    interval = (720 if case.now.level >= DEADLY1 else 60) * minute
    return interval - out_for % interval


class Waking(Check, frozen=True):
    kind: ClassVar = "waking"
    stakes: ClassVar = "Success: wakes. Failure at a Deadly level: a coma."

    def applies(self, case: Case) -> bool:
        return case.now.knocked_out

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict > 0:
            states.wake(case)
        elif case.now.level >= DEADLY1:
            case.set(coma=True)
            case.say("In a coma until stabilized, or healed below Deadly.")


class Survival(Check, frozen=True):
    kind: ClassVar = "survival"
    stakes: ClassVar = "Failure is death."

    def applies(self, case: Case) -> bool:
        return case.now.coma

    def target(self, case: Case) -> Figure:
        return survival_target(case)

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict < 0:
            states.die(case)


class Resist(Check, frozen=True):
    """Against one cycle of a repeating injury."""

    kind: ClassVar = "resistance"
    stakes: ClassVar = "Success ends it. Failure: the injury."
    name: str
    hit: Hit
    penalty: Whole = 0

    def title(self) -> str:
        return f"Resist {self.name}"

    def target(self, case: Case) -> Figure:
        return case.ht((self.name, self.penalty))

    def settle(self, case: Case, verdict: Grade) -> None:
        if verdict < 0:
            case.next(Strike(self.hit))
        else:
            case.set(repeats=tuple(repeat for repeat in case.now.repeats if repeat.name != self.name))
            case.say(f"Shakes off {self.name}.")


class CatchBreath(Step, frozen=True):
    def run(self, case: Case) -> None:
        set_fp(case, (current_fp(case.sheet, case.now) or 0) + 1)
        if not case.now.fp_lost:
            case.say(f"Back to FP {full_fp(case.sheet)}.")


class Regenerate(Step, frozen=True):
    points: Whole

    def run(self, case: Case) -> None:
        heal_by_magic(case, max(0, self.points), size_adjusted=False, quietly=True)


class Rounds(Care, frozen=True):
    """A care roll that time brings round, which is skipped for a patient whom it cannot help."""

    def applies(self, case: Case) -> bool:
        return not self.obstacle(case)


class DayOfRest(Step, frozen=True):
    def applies(self, case: Case) -> bool:
        return not why_not_heal(case)

    def run(self, case: Case) -> None:
        take_days_off(case, natural_rate(case))
