"""What the GM can set by hand, besides the level and the plain states."""

from engine.errors import Refusal
from engine.rules import states
from engine.rules.case import Case
from engine.rules.condition import Condition, Crippled, Duration, Repeat, Timed
from engine.rules.fatigue import current_fp, set_fp
from engine.rules.healing import take_days_off
from engine.rules.hit_line import parse_line
from engine.rules.standing import crippling_text
from engine.sheet.injury_traits import parts
from engine.text import MONTH, counted, offset, parse_span, signed, span

Entry = Crippled | Timed | Repeat


def set_days(case: Case, days: float) -> None:
    take_days_off(case, case.now.days_left - days)
    case.say(f"{counted(case.now.days_left, 'day')} left to heal.")


def set_shock(case: Case, shock: int) -> None:
    case.set(shock=shock, fresh_shock=max(shock, case.now.fresh_shock))
    case.say(f"Shock {shock}.")


def set_current_fp(case: Case, fp: int) -> None:
    set_fp(case, fp)
    case.say(f"FP {current_fp(case.sheet, case.now) or 0}.")


def cripple(case: Case, part_id: str, duration: Duration) -> None:
    if part := parts(case.sheet).get(part_id):
        states.cripple(case, part, duration, MONTH if duration == "lasting" else 0)


def _named(name: str) -> str:
    if not name.strip():
        raise Refusal("Give it a name.")
    return name.strip()


def add_timed(case: Case, name: str, lasting: str, penalty: int) -> None:
    """It takes the place of one with the same name."""
    timed = Timed(_named(name), parse_span(lasting) if lasting.strip() else None, penalty)
    case.set(timed=(*(each for each in case.now.timed if each.name != timed.name), timed))
    case.say(f"{_described(timed)}.")


def add_repeat(case: Case, name: str, line: str, every: str, cycles: int, resist: int | None) -> None:
    """It first strikes after one interval."""
    name, (hit, times), seconds = _named(name), parse_line(line, case.sheet), parse_span(every)
    if times > 1:
        raise Refusal("Injury that repeats is one hit each time, not a burst.")
    repeat = Repeat(name, hit, seconds, seconds, cycles, resist)
    case.set(repeats=(*case.now.repeats, repeat))
    case.say(f"{_described(repeat)}.")


def _described(entry: Entry) -> str:
    if isinstance(entry, Crippled):
        return crippling_text(entry)
    if isinstance(entry, Timed):
        penalty = f", {signed(entry.penalty)} to DX and IQ" if entry.penalty else ""
        return f"{entry.name}{penalty}" + (f", for {span(entry.left)}" if entry.left else "")
    resisted = "" if entry.resist is None else f", resisted at {offset('HT', entry.resist)}"
    often = f"every {span(entry.every)}, {counted(entry.cycles, 'time')}"
    return f"{entry.name}: {entry.hit.amount} {entry.hit.type} {often}{resisted}"


def in_force(now: Condition) -> dict[Entry, str]:
    entries: tuple[Entry, ...] = (*now.crippled, *now.timed, *now.repeats)
    return {entry: _described(entry) for entry in entries}


def clear(case: Case, entry: Entry) -> None:
    """Clear this entry, or its like on another character."""
    if isinstance(entry, Crippled):
        if case.now.crippling(entry.part):
            states.mend(case, entry)
        return
    field = "timed" if isinstance(entry, Timed) else "repeats"
    kept = tuple(each for each in getattr(case.now, field) if each.name != entry.name)
    if kept != getattr(case.now, field):
        case.set(**{field: kept})
        case.say(f"{entry.name} ends.")
