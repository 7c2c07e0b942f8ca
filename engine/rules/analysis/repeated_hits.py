"""The chance of being out of the fight after each of a run of hits, under these rules and under standard HP.

The character takes one turn of action after each hit. A hit with no fixed place finds a part that is still sound.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cache
from math import lcm
from typing import ClassVar, TypeVar

from engine.heartbeat import beat
from engine.rules.analysis.odds import essentials, spread, total, verdicts
from engine.rules.combat.turns import EndTurn, StartTurn
from engine.rules.injury import states
from engine.rules.injury.damage import InjuryCalculator
from engine.rules.injury.hit_line import HitLine
from engine.rules.injury.strike import LocationRoll, SideRoll, Strike
from engine.rules.injury.wounds import Death, Knockdown, aftermath_of, death_roll, deathless
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Check, Roll
from engine.rules.state.condition import HEALTHY, Condition
from engine.rules.state.hit import Hit
from engine.rules.state.levels import CRIPPLED_AT, MAJOR, thresholds
from engine.sheet.damage_types import PIERCING
from engine.sheet.figure import Figure
from engine.sheet.stats import wound_hp
from engine.translation import _

HITS = 20
S = TypeVar("S", bound=Hashable)
Moves = Callable[[S], Iterable[tuple[S | None, Fraction]]]  # None is out of the fight


def _curve(start: S, hit: Moves[S], turn: Moves[S], burst: int) -> list[Fraction]:
    """Weights are whole numbers over one denominator, since reducing fractions would take most of the time."""

    def tabulated(moves: Moves[S]) -> Callable[[S], tuple[int, list[tuple[S, int]]]]:
        @cache
        def table(state: S) -> tuple[int, list[tuple[S, int]]]:
            shares = _merged(moves(state))
            whole = lcm(*(share.denominator for share in shares.values()))
            return whole, [(to, share.numerator * (whole // share.denominator)) for to, share in shares.items()]

        return table

    stages = [tabulated(hit)] * burst + [tabulated(turn)]
    standing, whole, curve = {start: 1}, 1, []
    for _hit in range(HITS):
        for stage in stages:
            for state in standing:
                beat()
                stage(state)
            common = lcm(*(stage(state)[0] for state in standing))
            following: dict[S, int] = defaultdict(int)
            for state, weight in standing.items():
                beat()
                out_of, moves = stage(state)
                scaled = weight * (common // out_of)
                for to, ways in moves:
                    following[to] += scaled * ways
            standing, whole = following, whole * common
        curve.append(1 - Fraction(sum(standing.values()), whole))
    return curve


def _merged(shares: Iterable[tuple[S | None, Fraction]]) -> dict[S, Fraction]:
    gathered: dict[S, list[Fraction]] = defaultdict(list)
    for state, share in shares:
        if state is not None:
            gathered[state].append(share)
    return {state: total(each) for state, each in gathered.items()}


def threshold_curve(character: CharacterInPlay, line: HitLine) -> list[Fraction]:
    """The chance of being out after each hit from full health, under this file's house rules."""

    def kept(now: Condition) -> Condition | None:
        return None if now.fallen else essentials(now.but(crippled=()) if line.hit.unplaced else now)

    def moves(*steps: Strike | StartTurn | EndTurn) -> Moves[Condition]:
        return lambda now: ((kept(after), share) for after, share in spread(character.branch(now), steps).items())

    return _curve(HEALTHY, moves(Strike(line.hit)), moves(StartTurn(), EndTurn()), line.times)


class _StayConscious(Check, frozen=True):
    """The Basic Set's roll to stay conscious at 0 HP or less (B419)."""

    kind: ClassVar = "consciousness"
    multiples: int

    def applies(self, character: CharacterInPlay) -> bool:
        return not character.now.stunned and not character.trait("Supernatural Durability")

    def target(self, character: CharacterInPlay) -> Figure:
        return character.ht((_("HP below zero"), -self.multiples), character.bonus("Hard to Subdue"))

    def settle(self, character: CharacterInPlay, verdict: int) -> None:
        if verdict < 0:
            states.knock_out(character)


def _placed(character: CharacterInPlay, hit: Hit) -> Iterable[tuple[Hit, Fraction]]:
    if not hit.unplaced:
        yield hit, Fraction(1)
        return
    roll: Roll = LocationRoll(hit) if hit.random else SideRoll(hit)
    ways, out_of = verdicts(character, roll)
    for parts, count in ways.items():
        for placed, share in _placed(character, hit.but(random=False, parts=parts)):
            yield placed, share * Fraction(count, out_of)


def standard_curve(character: CharacterInPlay, line: HitLine) -> list[Fraction]:
    """The same with HP counted down, as in the Basic Set (B419-421). A state is HP lost, and being stunned.

    It is empty for fatigue, which costs FP under either rule, and for a hit with a follow-up.
    """
    if line.hit.type in ("fat", "fp") or line.hit.follow_up:
        return []
    hp = wound_hp(character.sheet)
    lethal = (11 if deathless(character) else 6) * hp
    outcomes_of_hit: dict[tuple[int, Knockdown | None], Fraction] = defaultdict(Fraction)
    for hit, share in _placed(character, line.hit):
        calculator, ways = InjuryCalculator(character.sheet, hit, character.supplies), hit.amount.ways()
        counts: Counter[tuple[int, Knockdown | None]] = Counter()
        kind = calculator.part.location.kind
        for rolled, count in ways.items():
            beat()
            injury = calculator.breakdown(rolled).injury
            if character.trait("Diffuse") and not (hit.area or hit.explosion or hit.type in ("tox", "drain")):
                injury = min(injury, 1 if hit.type in ("imp", *PIERCING) else 2)
            cripples = (
                kind in CRIPPLED_AT and injury >= thresholds(hp)[CRIPPLED_AT[kind]] and not character.trait("Diffuse")
            )
            if cripples and kind != "eye":
                injury = thresholds(hp)[CRIPPLED_AT[kind]]
            major = cripples or injury >= thresholds(hp)[MAJOR]
            effects = aftermath_of(character, calculator.part.id, MAJOR if major else 0)
            shocks = injury >= max(1, hp // 10)
            roll = (
                Knockdown(effects.tender, effects.knockdown) if major or (effects.calls_knockdown and shocks) else None
            )
            counts[min(injury, lethal), roll] += count
        for outcome, count in counts.items():
            beat()
            outcomes_of_hit[outcome] += share * Fraction(count, hit.amount.sides**hit.amount.count)

    @cache
    def rolled_out(stunned: bool, *steps: Check | EndTurn) -> dict[bool, Fraction]:
        agenda = [
            each for step in steps for each in (death_roll(character, step) if isinstance(step, Death) else [step])
        ]
        outcomes = spread(character.branch(Condition(stunned=stunned)), agenda)
        return _merged((None if now.fallen else now.stunned, share) for now, share in outcomes.items())

    def take_hit(state: tuple[int, bool]) -> Iterable[tuple[tuple[int, bool], Fraction]]:
        lost, stunned = state
        for (injury, knockdown), share in outcomes_of_hit.items():
            beat()
            if lost + injury < lethal:
                deaths = [Death()] * (max(1, (lost + injury) // hp) - max(1, lost // hp))
                for after, part in rolled_out(stunned, *deaths, *filter(None, [knockdown])).items():
                    yield (lost + injury, after), share * part

    def take_turn(state: tuple[int, bool]) -> Iterable[tuple[tuple[int, bool], Fraction]]:
        lost, stunned = state
        rolls = [_StayConscious(lost // hp - 1)] if lost >= hp else []
        return (((lost, after), part) for after, part in rolled_out(stunned, *rolls, EndTurn()).items())

    return _curve((0, False), take_hit, take_turn, line.times)
