"""Taking a wound: crippling, accumulation, and the effects that follow."""

from collections.abc import Hashable
from typing import ClassVar

from engine.dice import Grade, grade, margin, succeeds
from engine.limits import Whole
from engine.rules import states
from engine.rules.case import Case, Check, Step
from engine.rules.damage import Blow
from engine.rules.levels import (
    CRIPPLED_AT,
    DEADLY1,
    DEADLY4,
    DESTROYED,
    FATAL,
    GRUESOME,
    LEVELS,
    MAJOR,
    MINOR,
    LevelNumber,
)
from engine.sheet.figure import Figure, Term
from engine.sheet.injury_traits import parts
from engine.values import Value

SHOCK_LIMIT = -4


class Aftermath(Value, frozen=True):
    """What a blow's own wound and place add to the effects of a level."""

    wound: LevelNumber = 0
    tender: str = ""  # the part, where it makes knockdown likelier
    calls_knockdown: bool = False
    knockdown: Whole = 0
    doubles_shock: bool = False


def deathless(case: Case) -> bool:
    return bool(case.trait("Unkillable") or case.trait("Supernatural Durability"))


def survival_target(case: Case) -> Figure:
    return case.ht(case.bonus("Hard to Kill"), case.bonus("Easy to Kill", -1))


def _survivable(case: Case, level: int, overwhelming: bool = False) -> int:
    """The level that counts for those whom a Fatal wound does not kill."""
    if level < FATAL:
        return level
    spared = (case.trait("Unkillable") and level < DESTROYED) or (
        case.trait("Supernatural Durability") and not overwhelming
    )
    return DEADLY4 if spared else level


class Wound(Step, frozen=True):
    blow: Blow

    def applies(self, case: Case) -> bool:
        return self.blow.level > 0

    def run(self, case: Case) -> None:
        wound = case.wound = _survivable(case, self._after_crippling(case), self.blow.overwhelming)
        was = case.now.level
        case.say(f"{LEVELS[wound].name}{' wound' * (wound < DESTROYED)}{self._reason(wound)}.")
        if wound > was:
            states.worsen_to(case, wound)
        if case.now.dead:
            return
        case.set(
            shock_treated=False,
            days_left=max(case.now.days_left, case.rules.days_for(wound)),
            must_stay_conscious=case.now.level >= GRUESOME,
        )
        bleeds = self.blow.bleeds == "always" or (self.blow.bleeds == "if major" and wound >= MAJOR)
        if bleeds and wound < FATAL and case.rules.bleeding and not case.trait("No Blood"):
            states.start_bleeding(case)
        aftermath = aftermath_of(case, self.blow.part, wound, self.blow.crushing)
        if MINOR <= wound <= was:
            case.next(Accumulation(aftermath))
        else:
            _take_effects(case, wound, aftermath)

    def _reason(self, wound: int) -> str:
        """Why the wound is not simply the level of its injury."""
        if wound == self.blow.level:
            return f", {self.blow.reason}" if self.blow.reason else ""
        if wound > self.blow.level:
            return ", for the crippling"
        return ", the most for a limb" if wound == MAJOR else ", since it cannot kill"

    def _after_crippling(self, case: Case) -> int:
        wound, part = self.blow.level, parts(case.sheet).get(self.blow.part)
        if part is None or part.location.kind not in CRIPPLED_AT:
            return wound
        already = case.now.crippling(part.id)
        if wound >= CRIPPLED_AT[part.location.kind] and not case.trait("Diffuse"):
            if not already:
                wound = max(wound, MAJOR)
            if self.blow.destroys and not (already and already.duration == "severed"):
                states.cripple(case, part, "severed")
            elif not already:
                states.cripple(case, part)
        return min(wound, MAJOR) if case.rules.limb_ceiling and part.location.kind != "eye" else wound


def aftermath_of(case: Case, part_id: str, wound: int, crushing: bool = False) -> Aftermath:
    part = parts(case.sheet).get(part_id)
    kind = part.location.kind if part else ""
    head = kind in ("skull", "face", "eye") and not case.trait("No Brain")
    vitals = kind == "vitals" and not case.trait("No Vitals")
    groin = kind == "groin" and not case.trait("No Vitals") and case.sheet.male
    if not (head or vitals or groin):
        return Aftermath(wound)
    penalty = 0 if wound < MAJOR else -10 if kind in ("skull", "eye") else -5
    return Aftermath(wound, kind, head or vitals, penalty, groin and crushing)


def raise_level(case: Case, aftermath: Aftermath = Aftermath()) -> None:  # noqa: B008 - immutable
    """One level worse, from failed accumulation or any other cause."""
    if case.now.dead:  # the GM can have a corpse treated
        return
    level = _survivable(case, min(case.now.level + 1, FATAL))
    if level > case.now.level:
        states.worsen_to(case, level)
        case.say(f"Worsens to {LEVELS[level].name}.")
    _take_effects(case, level if case.rules.accumulation_effects else aftermath.wound, aftermath)


def _take_effects(case: Case, level: int, aftermath: Aftermath) -> None:
    if case.now.level >= FATAL:
        states.die(case)
        return
    _add_shock(case, LEVELS[level].shock, aftermath.doubles_shock)
    if case.mook and 0 < case.rules.mook_level <= case.now.level:
        states.knock_out(case, "Out of the fight, by the mook rule.")
    if level >= MAJOR or aftermath.calls_knockdown:
        case.next(Knockdown(aftermath.tender, aftermath.knockdown))
    if level >= DEADLY1:
        case.next(*death_roll(case, Death()))


def _add_shock(case: Case, shock: int, doubled: bool) -> None:
    if case.trait("High Pain Threshold") or case.trait("Supernatural Durability"):
        return
    times = 2 if doubled or case.trait("Low Pain Threshold") else 1

    def added(to: int) -> int:
        return min(to, max(SHOCK_LIMIT * times, to + shock * times))

    now = case.now
    case.set(shock=added(now.shock), fresh_shock=added(now.fresh_shock) if now.in_turn else 0)
    if case.now.shock != now.shock:
        case.say(f"Shock {case.now.shock}.")


def death_roll(case: Case, roll: Check) -> list[Step]:
    """A roll to stay alive, for those who make them."""
    return [] if deathless(case) else [Perish() if case.trait("Fragile (Unnatural)") else roll]


class Perish(Step, frozen=True):
    def run(self, case: Case) -> None:
        case.say("Fragile (Unnatural) fails the death roll.")
        states.die(case)


def level_term(level: int) -> Term:
    """The accumulation penalty of a level, as other rolls borrow it."""
    return LEVELS[level].name, LEVELS[level].penalty


class Accumulation(Check, frozen=True):
    kind: ClassVar = "accumulation"
    stakes: ClassVar = "Failure makes the level one worse."
    aftermath: Aftermath

    def target(self, case: Case) -> Figure:
        return case.ht(level_term(self.aftermath.wound if case.rules.accumulation_penalty == "new" else case.now.level))

    def verdict(self, case: Case, total: int, target: int) -> Hashable:
        return succeeds(total, target)

    def settle(self, case: Case, verdict: bool) -> None:
        if verdict:
            self.waive(case)
        else:
            raise_level(case, self.aftermath)

    def waive(self, case: Case) -> None:
        _take_effects(case, self.aftermath.wound, self.aftermath)


class Death(Check, frozen=True):
    kind: ClassVar = "death"
    stakes: ClassVar = "Failure by 1 or 2 is a mortal wound; worse, or a second one, is death."

    def target(self, case: Case) -> Figure:
        return survival_target(case)

    def verdict(self, case: Case, total: int, target: int) -> Hashable:
        if succeeds(total, target):
            return "lives" if succeeds(total, target - case.trait("Hard to Kill")) else "barely lives"
        return "mortal" if margin(total, target) <= 2 and not case.now.mortal else "dead"

    def settle(self, case: Case, verdict: str) -> None:
        if verdict == "barely lives":
            states.knock_out(case, "Saved by Hard to Kill, but unconscious.")
        elif verdict == "mortal":
            states.wound_mortally(case)
        elif verdict == "dead":
            states.die(case)


class Knockdown(Check, frozen=True):
    kind: ClassVar = "knockdown"
    stakes: ClassVar = "Failure: stunned and prone. By 5 or more: unconscious."
    place: str = ""
    penalty: Whole = 0

    def applies(self, case: Case) -> bool:
        return not case.now.fallen and not case.trait("Supernatural Durability")

    def target(self, case: Case) -> Figure:
        pain = case.bonus("High Pain Threshold", 3), case.bonus("Low Pain Threshold", -4)
        return case.ht((self.place, self.penalty), *pain)

    def verdict(self, case: Case, total: int, target: int) -> Hashable:
        result = grade(total, target)
        if result > 0:
            return "stands"
        return "out" if result == Grade.CRITICAL_FAILURE or margin(total, target) >= 5 else "stunned"

    def settle(self, case: Case, verdict: str) -> None:
        if verdict == "out":
            states.knock_out(case)
        elif verdict == "stunned":
            case.set(stunned=True, prone=True)
            case.say("Stunned and prone.")
