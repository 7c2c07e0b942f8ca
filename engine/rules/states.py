"""Entering and leaving states, with all that each entails. The rules and the GM's hand both come through here."""

from engine.rules.case import Case
from engine.rules.condition import Condition, Crippled, Duration
from engine.rules.levels import DEADLY1, FATAL, GRUESOME, LEVELS, UNHURT
from engine.sheet.body import Part


def fall(case: Case) -> None:
    case.set(prone=True, stunned=False, mental_stun=False)


def knock_out(case: Case, why: str = "Unconscious.") -> None:
    if not case.now.knocked_out:
        case.set(knocked_out=True, out_for=0)
        case.say(why)
    fall(case)


def wake(case: Case) -> None:
    case.set(knocked_out=False, coma=False, out_for=0, must_stay_conscious=False)
    case.say("Would wake, but for fatigue." if case.now.collapsed else "Wakes, prone.")


def die(case: Case) -> None:
    now = case.now
    case.now = Condition(now.level, now.days_left, fp_lost=now.fp_lost, crippled=now.crippled, dead=True)
    if not now.dead:
        case.say("Dead.")


def wound_mortally(case: Case) -> None:
    case.set(mortal=True, mortal_for=0, failed_surgeries=0, coma=False)
    case.say("Mortally wounded.")
    knock_out(case)


def stabilize(case: Case) -> None:
    """End a mortal wound or a coma, and start the wait for waking afresh."""
    if case.now.mortal:
        case.say("No longer mortally wounded. A survivor rolls HT, or loses 1 HT for good (B423).")
    elif case.now.coma:
        case.say("Out of danger.")
    case.set(mortal=False, mortal_for=0, coma=False, failed_surgeries=0, out_for=0)


def start_bleeding(case: Case) -> None:
    if not case.now.bleeding:
        case.set(bleeding=True, bleeding_for=0)
        case.say("Bleeding.")
    case.set(bleeding_successes=0)


def stop_bleeding(case: Case) -> None:
    if case.now.bleeding:
        case.set(bleeding=False, bleeding_for=0, bleeding_successes=0)
        case.say("The bleeding stops.")


def record_crippling(case: Case, crippled: Crippled) -> None:
    others = [each for each in case.now.crippled if each.part != crippled.part]
    case.set(crippled=tuple(sorted([*others, crippled], key=lambda each: each.name)))


def cripple(case: Case, part: Part, duration: Duration = "unrolled", left: int = 0) -> None:
    record_crippling(case, Crippled(part.id, part.name, duration, left))
    case.say(f"The {part.name} is {'destroyed' if duration == 'severed' else 'crippled'}.")


def mend(case: Case, crippled: Crippled) -> None:
    case.set(crippled=tuple(each for each in case.now.crippled if each.part != crippled.part))
    case.say(f"The {crippled.name} works again.")


def worsen_to(case: Case, level: int) -> None:
    case.set(level=level, successes=0, days_left=max(case.now.days_left, case.rules.days_for(level)))
    if level >= GRUESOME:
        case.set(must_stay_conscious=True)


def improve_to(case: Case, level: int, days_left: float | None = None) -> None:
    case.set(level=level, successes=0, days_left=case.rules.days_for(level) if days_left is None else days_left)
    case.say(f"Heals to {LEVELS[level].name}." if level else "Fully healed.")
    if level < DEADLY1 and case.now.mortal:
        stabilize(case)
    if level < DEADLY1:
        case.set(coma=False, failed_surgeries=0)
    if level < GRUESOME:
        case.set(must_stay_conscious=False)
    if level == UNHURT:
        case.set(shock_treated=False, regenerating_for=0, cared_for=0, rested_for=0)
        stop_bleeding(case)
        for crippled in case.now.crippled:
            if crippled.duration == "temporary":
                mend(case, crippled)


def set_level(case: Case, level: int) -> None:
    """The GM's word: it asks for no rolls, and a level below Fatal brings back someone who was at it."""
    was = case.now.level
    if level > was:
        worsen_to(case, level)
        case.say(f"Now {LEVELS[level].name}.")
    elif level < was:
        improve_to(case, level)
    if level >= FATAL:
        die(case)
    elif was >= FATAL or (level == UNHURT and was):
        case.set(dead=False)


STATES = {
    "stunned": "Stunned",
    "mental_stun": "Mentally stunned",
    "prone": "Prone",
    "bleeding": "Bleeding",
    "unconscious": "Unconscious",
    "mortal": "Mortally wounded",
    "dead": "Dead",
}


def set_state(case: Case, state: str, on: bool) -> None:
    """The GM's word, for any of `STATES`."""
    if getattr(case.now, state) == on:
        return
    if case.now.dead:
        case.set(dead=False, prone=True)
        case.say("Alive.")
        if case.now.level >= FATAL:
            improve_to(case, FATAL - 1)
    if state == "bleeding":
        (start_bleeding if on else stop_bleeding)(case)
    elif state == "mortal":
        (wound_mortally if on else stabilize)(case)
    elif state == "dead":
        if on:
            die(case)
    elif state == "unconscious" and on:
        knock_out(case)
    else:
        if case.now.unconscious:  # nobody unconscious can be stunned or stand
            stabilize(case)
            case.set(collapsed=False)
            wake(case)
        if state != "unconscious":
            case.set(**{state: on})
            case.say("Stands up." if (state, on) == ("prone", False) else f"{STATES[state]}{'' if on else ' no more'}.")


def stand_up(case: Case) -> None:
    if not case.now.fallen:
        set_state(case, "prone", False)
