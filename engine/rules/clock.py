"""Passing time for one character. It jumps from event to event, so a year costs no more than what happens in it."""

from typing import ClassVar, Literal, NamedTuple

from engine.limits import Whole
from engine.rules import states, timers
from engine.rules.case import Case, Roller, Step
from engine.rules.condition import Condition
from engine.rules.fatigue import full_fp
from engine.rules.healing import MEDICINE, natural_rate
from engine.rules.levels import GRUESOME
from engine.rules.strike import Strike
from engine.rules.wounds import death_roll, deathless
from engine.sheet.injury_traits import REGENERATION
from engine.sheet.model import TechLevel
from engine.text import DAY, HOUR, MINUTE
from engine.values import Value

TRAUMA_MAINTENANCE_TL = 6
Doing = Literal["active", "resting", "care"]


class Regime(Value, frozen=True):
    """How a character spends the time."""

    doing: Doing = "active"
    physician: Whole = 0
    tl: TechLevel = 8
    life_support: bool = False


ACTIVE, RESTING = Regime(), Regime("resting")


class Due(NamedTuple):
    seconds: int
    what: str
    steps: tuple[Step, ...] = ()
    timer: str = ""  # the field of the condition that counts towards it
    interval: int = 0


def _periodic(now: Condition, timer: str, interval: int, what: str, *steps: Step) -> Due:
    return Due(interval - getattr(now, timer) % interval, what, steps, timer, interval)


def upcoming(case: Case, regime: Regime) -> list[Due]:
    """Every running timer, in the order in which they act when they fall due together."""
    now, found = case.now, []
    if now.dead:
        return []
    resting, tended = regime.doing != "active", regime.doing == "care"
    if now.bleeding:
        found.append(_periodic(now, "bleeding_for", MINUTE, "bleeding roll", timers.Bleeding()))
    if now.mortal and not deathless(case):
        maintained = tended and regime.tl >= TRAUMA_MAINTENANCE_TL
        interval = (DAY if regime.life_support else HOUR) if maintained else 30 * MINUTE
        roll = timers.MortalWound(regime.physician if maintained else None)
        found.append(_periodic(now, "mortal_for", interval, "mortal wound roll", *death_roll(case, roll)))
    if now.knocked_out and not now.mortal and not (now.coma and deathless(case)):
        what = "survival roll" if now.coma else "roll to wake" if now.level >= GRUESOME else "waking"
        found.append(Due(timers.waking_in(case, now.out_for), what))
    found += [Due(repeat.left, repeat.name) for repeat in now.repeats]
    if resting and now.fp_lost and full_fp(case.sheet):
        interval = (5 if case.trait("Fit") or case.trait("Very Fit") else 10) * MINUTE
        found.append(_periodic(now, "catching_breath_for", interval, "1 FP back", timers.CatchBreath()))
    if now.level and case.trait.regeneration:
        interval, points = REGENERATION[case.trait.regeneration]
        found.append(_periodic(now, "regenerating_for", interval, "Regeneration", timers.Regenerate(points)))
    if now.level and tended and (every := MEDICINE[regime.tl].care_interval):
        found.append(_periodic(now, "cared_for", every, "care roll", timers.Rounds(regime.physician, regime.tl)))
    if now.level and resting and natural_rate(case):
        found.append(_periodic(now, "rested_for", DAY, "a day of healing", timers.DayOfRest()))
    found += [Due(timed.left, f"end of {timed.name}") for timed in now.timed if timed.left]
    return found + [
        Due(each.left, f"{each.name} heals") for each in now.crippled if each.left and each.duration == "lasting"
    ]


def next_healing(case: Case, regime: Regime) -> int:
    """Seconds until the next event that could heal the wound, or settle a mortal one; 0 where none will come."""
    helpful = ["regenerating_for", *(["mortal_for"] if case.now.mortal else ["cared_for", "rested_for"])]
    return min((due.seconds for due in upcoming(case, regime) if due.timer in helpful), default=0)


def advance(case: Case, seconds: int, running: list[Due]) -> None:
    """Move the timers on, no further than the first that is due, and put what they call for on the agenda."""
    now = case.now
    case.elapsed += seconds
    if now.dead:
        return
    counts = {due.timer: (getattr(now, due.timer) + seconds) % due.interval for due in running if due.timer}
    case.set(**counts, out_for=now.out_for + seconds if now.knocked_out and not now.mortal else 0)
    ripe = [due for due in running if due.seconds == seconds]
    dangers = ("bleeding_for", "mortal_for")
    case.later(*(step for due in ripe if due.timer in dangers for step in due.steps))
    if now.knocked_out and ripe:
        case.later(timers.Stir())
    if now.repeats or now.timed or now.crippled:
        _count_down(case, seconds)
    case.later(*(step for due in ripe if due.timer not in dangers for step in due.steps))


def _count_down(case: Case, seconds: int) -> None:
    now, repeats, timed = case.now, [], []
    for repeat in now.repeats:
        if repeat.left > seconds:
            repeats.append(repeat.but(left=repeat.left - seconds))
            continue
        case.say(f"{repeat.name} takes effect" + (" for the last time." if repeat.cycles == 1 else "."))
        case.later(
            Strike(repeat.hit) if repeat.resist is None else timers.Resist(repeat.name, repeat.hit, repeat.resist)
        )
        if repeat.cycles > 1:
            repeats.append(repeat.but(left=repeat.every, cycles=repeat.cycles - 1))
    for each in now.timed:
        if each.left is None or each.left > seconds:
            timed.append(each.but(left=each.left and each.left - seconds))
        else:
            case.say(f"{each.name} ends.")
    case.set(repeats=tuple(repeats), timed=tuple(timed))
    for crippled in now.crippled:
        if crippled.duration == "lasting" and crippled.left <= seconds:
            states.mend(case, crippled)
        elif crippled.left:
            states.record_crippling(case, crippled.but(left=max(0, crippled.left - seconds)))


def _calm_down(case: Case, start: int, end: int, span: int) -> None:
    """Shock and stun end as each whole minute of the span starts. Shock does not outlast even a shorter span."""
    minute_starts = -(-start // MINUTE) * MINUTE
    if minute_starts < end and minute_starts + MINUTE <= span:
        case.set(shock=0, fresh_shock=0, in_turn=False, stunned=False, mental_stun=False)
    elif start == 0:
        case.set(shock=0, fresh_shock=0, in_turn=False)


def pass_time(case: Case, seconds: int, regime: Regime, roller: Roller | None, done: int = 0, span: int = 0) -> int:
    """Pass `seconds` of a longer `span`, of which `done` are past. Without a roller, stop at the first roll.

    Gives the seconds that were passed.
    """
    span, passed = span or seconds, 0
    if regime.doing == "active" and span >= HOUR:
        case.set(rested_for=0, cared_for=0)
    while passed < seconds and not case.owed():
        running = upcoming(case, regime)
        step = min([seconds - passed, *(due.seconds for due in running)])
        _calm_down(case, done + passed, done + passed + step, span)
        advance(case, step, running)
        passed += step
        if roller:
            case.roll_all(roller)
    case.owed()
    return passed


class Tick(Step, frozen=True):
    """One second of a fight, in which turns end shock and stun, and the clock does not."""

    regardless_of_hits: ClassVar = True

    def run(self, case: Case) -> None:
        waiting, case.agenda = case.agenda, []
        advance(case, 1, upcoming(case, ACTIVE))
        case.elapsed -= 1
        case.later(*waiting)
