"""Exact odds, found by playing the rules on every verdict of every roll and merging what comes out the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from engine.dice import Dice
from engine.heartbeat import beat
from engine.rules.injury.hit_line import HitLine
from engine.rules.injury.strike import Strike
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Roll, Step
from engine.rules.state.condition import Condition
from engine.rules.state.levels import LEVELS

Spread = dict[Condition, Fraction]
_State = tuple[Condition, tuple[Step, ...]]
LIVE_TOTALS = 101  # those of 20d, the most that is worked out while a line is typed


@lru_cache(maxsize=64)
def _ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    return tuple(dice.ways().items())


def verdicts(character: CharacterInPlay, roll: Roll) -> tuple[Counter[Any], int]:
    """The number of ways to each verdict, and to all of them."""
    ask = roll.ask(character)
    judge = roll.judge(character, ask)
    ways: Counter[Hashable] = Counter()
    for total, count in _ways(ask.dice):
        ways[judge(total)] += count
    return ways, ask.dice.sides**ask.dice.count


def spread(character: CharacterInPlay, steps: Iterable[Step] = ()) -> Spread:
    """The chance of each condition once the character's agenda, and then these steps, have been played out."""
    start = character.branch(character.now, [*character.agenda, *steps])
    start.owed()
    scratch = start.branch(start.now)
    states: dict[_State, int] = {(start.now, tuple(start.agenda)): 1}
    whole = 1
    while any(agenda for _, agenda in states):
        pending: list[tuple[_State, int, int]] = []
        for (now, agenda), weight in states.items():
            if not agenda:
                pending.append(((now, agenda), weight, 1))
                continue
            beat()
            roll, *rest = agenda
            assert isinstance(roll, Roll)
            scratch.now, scratch.supplies = now, start.supplies
            ways, out_of = verdicts(scratch, roll)
            for verdict, count in ways.items():
                scratch.now, scratch.agenda, scratch.timeline = now, [*rest], []
                scratch.supplies = start.supplies
                roll.settle(scratch, verdict)
                scratch.owed()
                pending.append(((scratch.now, tuple(scratch.agenda)), weight * count, out_of))
        common = lcm(*{out_of for _, _, out_of in pending})
        states = defaultdict(int)
        for state, weight, out_of in pending:
            states[state] += weight * (common // out_of)
        whole *= common
    return {now: Fraction(weight, whole) for (now, _), weight in states.items()}


def chance(outcomes: Spread, happens: Callable[[Condition], bool]) -> Fraction:
    return total(share for now, share in outcomes.items() if happens(now))


def total(shares: Iterable[Fraction]) -> Fraction:
    """A sum that reduces once, where `sum` would at every term."""
    by_denominator: dict[int, int] = defaultdict(int)
    for share in shares:
        by_denominator[share.denominator] += share.numerator
    common = lcm(*by_denominator)
    return Fraction(sum(count * (common // each) for each, count in by_denominator.items()), common)


class HitOdds(NamedTuple):
    levels: tuple[Fraction, ...]  # of ending on each
    stunned: Fraction
    crippled: Fraction  # a part that was not, or is now destroyed
    unconscious: Fraction
    dead: Fraction


def quick_to_work_out(line: HitLine) -> bool:
    """Whether the odds of a line can be had between two keystrokes."""
    hit = line.hit
    totals = hit.amount.count * (hit.amount.sides - 1) + 1
    return (
        totals <= LIVE_TOTALS
        and line.times <= (1 if hit.unplaced or hit.follow_up else 2)
        and not (hit.unplaced and hit.follow_up)
    )


def hit_odds(character: CharacterInPlay, line: HitLine) -> HitOdds:
    outcomes: Spread = {character.now: Fraction(1)}
    agenda: list[Step] = [*character.agenda]
    for _ in range(line.times):
        following: dict[Condition, list[Fraction]] = defaultdict(list)
        for before, share in outcomes.items():
            beat()
            for after, part in spread(character.branch(before, agenda), [Strike(line.hit)]).items():
                following[essentials(after)].append(part if share == 1 else share * part)
        outcomes, agenda = {now: total(shares) for now, shares in following.items()}, []
    by_level: list[list[Fraction]] = [[] for _ in LEVELS]
    for now, share in outcomes.items():
        by_level[now.level].append(share)
    return HitOdds(
        tuple(map(total, by_level)),
        chance(outcomes, lambda now: now.stunned),
        crippled=chance(outcomes, lambda now: now.crippled != character.now.crippled),
        unconscious=chance(outcomes, lambda now: now.unconscious),
        dead=chance(outcomes, lambda now: now.dead),
    )


def essentials(now: Condition) -> Condition:
    """The condition without what no later hit or turn depends on, so that more of them merge."""
    return now.but(
        bane_level=0,
        shock=0,
        fresh_shock=0,
        days_left=0,
        successes=0,
        posture="standing",
        bleeding=False,
        bleeding_successes=0,
    )
