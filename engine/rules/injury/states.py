"""Entering and leaving states, with all that each entails. The rules and the GM's hand both come through here."""

from engine.errors import Refusal
from engine.rules.injury.crippling import footing, posture_of
from engine.rules.injury.holding import drop_all, drop_from
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import Condition, Crippled, Duration, Posture, State
from engine.rules.state.events import Fact, LevelChanged, PartChanged, Postured, StateSet
from engine.rules.state.levels import DEADLY1, FATAL, GRUESOME, UNHURT
from engine.sheet.body import Part
from engine.sheet.limbs import limbs
from engine.translation import _


def fall(character: CharacterInPlay) -> None:
    character.set(posture="lying", stunned=False, mental_stun=False)
    character.adopt(prepared=None, maneuver="")
    drop_all(character)


def knock_out(character: CharacterInPlay, why: Fact = "knocked out") -> None:
    if not character.now.knocked_out:
        character.set(knocked_out=True, out_for=0)
        character.note(why)
    fall(character)


def wake(character: CharacterInPlay) -> None:
    character.set(knocked_out=False, coma=False, out_for=0, must_stay_conscious=False)
    character.note("too tired to wake" if character.now.collapsed else "woke")


def die(character: CharacterInPlay) -> None:
    now = character.now
    character.now = Condition(now.level, now.days_left, fp_lost=now.fp_lost, crippled=now.crippled, dead=True)
    if not now.dead:
        character.note("died")


def wound_mortally(character: CharacterInPlay) -> None:
    character.set(mortal=True, mortal_for=0, failed_surgeries=0, coma=False)
    character.note("mortally wounded")
    knock_out(character)


def stabilize(character: CharacterInPlay) -> None:
    """End a mortal wound or a coma, and start the wait for waking afresh."""
    if character.now.mortal:
        character.note("no longer mortal")
    elif character.now.coma:
        character.note("out of coma")
    character.set(mortal=False, mortal_for=0, coma=False, failed_surgeries=0, out_for=0)


def start_bleeding(character: CharacterInPlay) -> None:
    if not character.now.bleeding:
        character.set(bleeding=True, bleeding_for=0)
        character.note("bleeding started")
    character.set(bleeding_successes=0)


def stop_bleeding(character: CharacterInPlay) -> None:
    if character.now.bleeding:
        character.set(bleeding=False, bleeding_for=0, bleeding_successes=0)
        character.note("bleeding stopped")


def record_crippling(character: CharacterInPlay, crippled: Crippled) -> None:
    others = [each for each in character.now.crippled if each.part != crippled.part]
    character.set(crippled=tuple(sorted([*others, crippled], key=lambda each: each.name)))


def cripple(character: CharacterInPlay, part: Part, duration: Duration = "unrolled", left: int = 0) -> None:
    character.record(PartChanged(part.name, "destroyed" if duration == "severed" else "crippled"))
    if hand := limbs(character.sheet).arms.get(part.id):
        drop_from(character, hand)
    posture = posture_of(character.sheet, character.now)
    record_crippling(character, Crippled(part.id, part.name, duration, left))
    if posture_of(character.sheet, character.now) != posture:
        character.record(Postured("lying"))


def mend(character: CharacterInPlay, crippled: Crippled) -> None:
    character.set(crippled=tuple(each for each in character.now.crippled if each.part != crippled.part))
    character.record(PartChanged(crippled.name, "mended"))


def worsen_to(character: CharacterInPlay, level: int) -> None:
    character.set(level=level, successes=0, days_left=max(character.now.days_left, character.rules.days_for(level)))
    if level >= GRUESOME:
        character.set(must_stay_conscious=True)


def improve_to(character: CharacterInPlay, level: int, days_left: float | None = None) -> None:
    character.set(
        level=level, successes=0, days_left=character.rules.days_for(level) if days_left is None else days_left
    )
    character.set(bane_level=min(level, character.now.bane_level))
    character.record(LevelChanged(level, "healed"))
    if level < DEADLY1 and character.now.mortal:
        stabilize(character)
    if level < DEADLY1:
        character.set(coma=False, failed_surgeries=0)
    if level < GRUESOME:
        character.set(must_stay_conscious=False)
    if level == UNHURT:
        character.set(shock_treated=False, regenerating_for=0, cared_for=0, rested_for=0)
        stop_bleeding(character)
        for crippled in character.now.crippled:
            if crippled.duration == "temporary":
                mend(character, crippled)


def set_level(character: CharacterInPlay, level: int) -> None:
    """Set the level by hand. No roll is asked for, and leaving Fatal or worse brings the dead back."""
    was = character.now.level
    if level > was:
        worsen_to(character, level)
        character.record(LevelChanged(level, "set"))
    elif level < was:
        improve_to(character, level)
    if level >= FATAL:
        die(character)
    elif was >= FATAL or (level == UNHURT and was):
        character.set(dead=False)


def set_state(character: CharacterInPlay, state: State, on: bool) -> None:
    """Set or clear a state by hand, with whatever must change along with it."""
    if getattr(character.now, state) == on:
        return
    if character.now.dead and state not in ("dead", "unconscious", "mortal"):
        raise Refusal(_("They are dead. Clear that first."))
    if character.now.dead:
        character.set(dead=False, posture="lying")
        character.note("revived")
        if character.now.level >= FATAL:
            improve_to(character, FATAL - 1)
    if state == "bleeding" and on:
        start_bleeding(character)
    elif state == "bleeding":
        stop_bleeding(character)
    elif state == "mortal" and on:
        wound_mortally(character)
    elif state == "mortal":
        stabilize(character)
    elif state == "dead":
        if on:
            die(character)
    elif state == "unconscious" and on:
        knock_out(character)
    else:
        if character.now.unconscious:  # nobody unconscious can be stunned or stand
            stabilize(character)
            character.set(collapsed=False)
            wake(character)
        if state != "unconscious":
            field, value = ("posture", "lying" if on else "standing") if state == "prone" else (state, on)
            character.now = character.now.with_field(field, value)
            character.record(StateSet(state, on))


def put_in_posture(character: CharacterInPlay, posture: Posture) -> None:
    """It stays so if the last hit is taken back."""
    character.set(posture=posture)
    character.before_hit = character.before_hit and character.before_hit.but(posture=posture)
    character.record(Postured(posture))


def set_posture(character: CharacterInPlay, posture: Posture) -> None:
    if character.now.fallen:
        return
    if posture not in (possible := footing(character.sheet, character.now).postures):
        text = _("With a crippled leg they can only lie, sit or crawl.")
        raise Refusal(
            _("With a crippled foot they can only lie, sit, crawl or kneel.") if "kneeling" in possible else text
        )
    if posture != character.now.posture:
        put_in_posture(character, posture)


def stand_up(character: CharacterInPlay) -> None:
    set_posture(character, "standing")
