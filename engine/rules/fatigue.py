"""Fatigue (B426)."""

from engine.rules import states
from engine.rules.case import Case
from engine.rules.condition import Condition
from engine.rules.damage import not_trauma
from engine.rules.wounds import Wound
from engine.sheet.injury_traits import injury_traits
from engine.sheet.model import Sheet
from engine.sheet.stats import score, wound_hp


def full_fp(sheet: Sheet) -> int | None:
    """None for a machine, or anything else that does not tire."""
    fp = score(sheet, "fp")
    return fp if sheet.has_fp and fp > 0 and not injury_traits(sheet)("Machine") else None


def current_fp(sheet: Sheet, now: Condition) -> int | None:
    full = full_fp(sheet)
    return None if full is None else full - now.fp_lost


def very_tired(sheet: Sheet, now: Condition) -> bool:
    full = full_fp(sheet) if now.fp_lost else None
    return full is not None and 3 * (full - now.fp_lost) < full


def set_fp(case: Case, fp: int) -> None:
    """Move FP within its bounds, and collapse or come round as that demands."""
    full = full_fp(case.sheet) or 0
    fp = max(-full, min(full, fp))
    case.set(fp_lost=full - fp)
    if not case.now.fp_lost:
        case.set(catching_breath_for=0)
    if case.now.collapsed and (fp > 0 or not full):
        case.set(collapsed=False)
        if not case.now.knocked_out:
            states.wake(case)
    elif full and fp == -full and not (case.now.collapsed or case.now.dead or case.trait("Supernatural Durability")):
        case.set(collapsed=True)
        states.fall(case)
        case.say("Unconscious from fatigue.")


def lose_fp(case: Case, cost: int) -> None:
    full, before = full_fp(case.sheet), current_fp(case.sheet, case.now)
    if full is None or before is None:
        case.say("Has no FP to lose.")
        return
    case.say(f"FP {max(-full, before - cost)} of {full}.")
    set_fp(case, before - cost)
    floor = 0 if case.rules.fatigue_injury_below_zero else -full
    case.injury = max(0, cost - max(0, before - floor))
    if case.injury:
        case.say(f"{case.injury} injury from fatigue.")
        case.next(Wound(not_trauma(case.injury, wound_hp(case.sheet))))
