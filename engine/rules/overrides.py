"""What the GM can set by hand, besides the level and the plain states."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Literal, NamedTuple

from engine.errors import Refusal
from engine.rules.combat.casting import let_go
from engine.rules.combat.maneuvers import gather_thrown
from engine.rules.injury import states
from engine.rules.injury.fatigue import current_fp, set_fp
from engine.rules.injury.hit_line import parse_line
from engine.rules.recovery.healing import take_days_off
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import Condition, Crippled, Duration, LastingEffect, Repeat, State, Timed
from engine.rules.state.events import Counted, EffectChanged, RepeatAdded, TimedAdded
from engine.sheet.parts import parts
from engine.sheet.rows import Spell
from engine.sheet.stats import pools, score
from engine.text import MONTH, parse_span
from engine.translation import _


class Fallen(NamedTuple):
    weapon: str  # its `Handling.key`


Cause = State | LastingEffect | Fallen | Spell | Literal["shock", "posture", "turn"]


def set_days(character: CharacterInPlay, days: float) -> None:
    take_days_off(character, character.now.days_left - days)
    character.record(Counted("days left", character.now.days_left))


def set_shock(character: CharacterInPlay, shock: int) -> None:
    character.set(shock=shock, fresh_shock=max(shock, character.now.fresh_shock))
    character.record(Counted("shock", shock))


def set_current_fp(character: CharacterInPlay, fp: int) -> None:
    set_fp(character, fp)
    character.record(Counted("fp set", current_fp(character.sheet, character.now) or 0))


def cripple(character: CharacterInPlay, part_id: str, duration: Duration) -> None:
    if part_id not in parts(character.sheet):
        raise Refusal(_("{name} has no such part.").format(name=character.sheet.name))
    states.cripple(character, parts(character.sheet)[part_id], duration, MONTH if duration == "lasting" else 0)


def _named(name: str) -> str:
    if not name.strip():
        raise Refusal(_("Give it a name."))
    return name.strip()


def add_timed(
    character: CharacterInPlay,
    name: str,
    lasting: str,
    penalty: int,
    changes: Sequence[tuple[str, int]] = (),
    until: tuple[str, str] = ("", ""),
) -> None:
    """Add a timed condition, replacing any of the same name. `until` is the id and name of whose turn ends it."""
    timed = Timed(_named(name), parse_span(lasting) if lasting.strip() else None, penalty)
    timed = timed.but(changes=tuple(each for each in changes if each[1]), until=until[0], until_name=until[1])
    character.set(timed=(*(each for each in character.now.timed if each.name != timed.name), timed))
    character.record(TimedAdded(timed))


def add_repeat(character: CharacterInPlay, name: str, line: str, every: str, cycles: int, resist: int | None) -> None:
    """Add injury that repeats. It first strikes after one interval."""
    name, (hit, times), seconds = _named(name), parse_line(line, character.sheet), parse_span(every)
    if times > 1:
        raise Refusal(_("Injury that repeats is one hit each time, not a burst."))
    taken = {each.name for each in character.now.repeats}  # each is resisted and cleared by its name
    name = next(each for each in chain([name], (f"{name} {at}" for at in count(2))) if each not in taken)
    repeat = Repeat(name, hit, every=seconds, left=seconds, cycles=cycles, resist=resist)
    character.set(repeats=(*character.now.repeats, repeat))
    character.record(RepeatAdded(repeat))


def in_force(now: Condition) -> list[LastingEffect]:
    return [*now.crippled, *now.timed, *now.repeats]


def clear(character: CharacterInPlay, effect: LastingEffect) -> None:
    """Clear this effect, or the one of the same part or name on another character."""
    before = character.now
    if isinstance(effect, Crippled):
        if before.crippling(effect.part):
            states.mend(character, effect)
        return
    if isinstance(effect, Timed):
        character.set(timed=tuple(each for each in before.timed if each.name != effect.name))
    else:
        character.set(repeats=tuple(each for each in before.repeats if each.name != effect.name))
    if character.now != before:
        character.record(EffectChanged(effect.name, "ended"))


def end(character: CharacterInPlay, cause: Cause) -> None:
    if cause == "shock":
        set_shock(character, 0)
    elif cause == "posture":
        states.stand_up(character)
    elif cause == "turn":
        character.stance = character.stance.but(prepared=None).in_a_new_turn()
    elif isinstance(cause, Fallen):
        character.adopt(dropped=tuple(each for each in character.stance.dropped if each[0] != cause.weapon))
        gather_thrown(character, cause.weapon)
    elif isinstance(cause, Spell):
        let_go(character, cause)
    elif isinstance(cause, str):
        states.set_state(character, cause, False)
    else:
        clear(character, cause)


def restore_armor(character: CharacterInPlay) -> None:
    if character.supplies.wear:
        character.supplies = character.supplies.but(wear={})
        character.note("armor restored")


def set_pool(character: CharacterInPlay, key: str, current: int) -> None:
    if all(each.key != key for each in pools(character.sheet)):
        raise Refusal(_("{name} has no such pool.").format(name=character.sheet.name))
    spent = character.supplies.spent | {key: max(0, score(character.sheet, key) - current)}
    character.supplies = character.supplies.but(spent={pool: amount for pool, amount in spent.items() if amount})
