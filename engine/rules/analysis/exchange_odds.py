"""The exact odds of a whole exchange, from the same steps that play it, and the attacks that do best."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from engine.errors import Refusal
from engine.heartbeat import beat
from engine.rules.analysis.odds import HitOdds, hit_odds, quick_to_work_out, total, verdicts
from engine.rules.combat.attack import Foe, Plan, blow_of
from engine.rules.combat.casting import Cast
from engine.rules.combat.current_figures import usable_attacks
from engine.rules.combat.exchange import Attacked, AttackRoll, DefenseRoll
from engine.rules.injury.hit_line import HitLine
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.blow import Blow
from engine.rules.state.hit import Hit
from engine.rules.state.levels import FATAL, LEVELS
from engine.sheet.armor import protection
from engine.sheet.damage_types import PINPOINT
from engine.sheet.limbs import limbs
from engine.sheet.parts import parts, torso

_MOST_DECEPTIVE = 8


class ExchangeOdds(NamedTuple):
    to_hit: Fraction
    past_defense: Fraction
    outcome: HitOdds | None  # None without a foe or a damage, or where it would take too long


def _unavoided(defender: CharacterInPlay, blow: Blow, hits: int, critical: bool) -> dict[int, Fraction]:
    """The chance of each number of hits landing, against the best defense."""
    found: dict[int, Fraction] = defaultdict(Fraction)

    def follow(character: CharacterInPlay, left: int, share: Fraction) -> None:
        roll = character.owed()
        if not isinstance(roll, DefenseRoll):
            found[left] += share
            return
        ways, out_of = verdicts(character, roll)
        for avoided, count in ways.items():
            after = character.branch(character.now)
            after.stance = character.stance
            roll.settle(after, avoided)
            follow(after, left - avoided, share * Fraction(count, out_of))

    start = defender.branch(defender.now, [Attacked(blow.but(hit=None, again=0), hits, critical)])
    start.stance = defender.stance
    follow(start, hits, Fraction(1))
    return found


def _mixed(defender: CharacterInPlay, landed: list[tuple[HitOdds, Fraction]]) -> HitOdds:
    now, missed = defender.now, 1 - total(share for _odds, share in landed)
    levels = tuple(Fraction(level == now.level) for level in range(len(LEVELS)))
    unhurt = HitOdds(levels, *map(Fraction, (now.stunned, False, now.unconscious, now.dead)))
    every = [*landed, (unhurt, missed)]
    return HitOdds(
        tuple(total(odds.levels[level] * share for odds, share in every) for level in range(len(LEVELS))),
        *(total(getattr(odds, key) * share for odds, share in every) for key in HitOdds._fields[1:]),
    )


class Odds:
    """Against one defender. What a hit does is worked out once, however many attacks deal it."""

    def __init__(self, defender: CharacterInPlay | None, patient: bool = False) -> None:
        """Unless it is `patient`, only what is quick is worked out."""
        self._defender, self._patient = defender, patient
        self._of_hits: dict[HitLine, HitOdds] = {}

    def _of_hit(self, defender: CharacterInPlay, line: HitLine) -> HitOdds:
        if line not in self._of_hits:
            self._of_hits[line] = hit_odds(defender.branch(defender.now), line)
        return self._of_hits[line]

    def of(self, attacker: CharacterInPlay, blow: Blow, cast: Cast | None = None) -> ExchangeOdds:
        """Of one attack, where there are two. A spell must first be `cast`."""
        defender, (ways, out_of) = self._defender, verdicts(attacker, AttackRoll(blow))
        if cast:
            casts, castings = verdicts(attacker, cast)
            works = sum(count for verdict, count in casts.items() if verdict > 0)
            ways, out_of = Counter({aimed: count * works for aimed, count in ways.items()}), out_of * castings
        landings: dict[tuple[Hit | None, int], Fraction] = defaultdict(Fraction)
        for aimed, count in ways.items():
            if aimed.hits:
                shares = (
                    _unavoided(defender, blow, aimed.hits, aimed.critical) if defender else {aimed.hits: Fraction(1)}
                )
                for hits, share in shares.items():
                    landings[aimed.landing(blow).hit, hits] += share * Fraction(count, out_of) * bool(hits)
        to_hit = Fraction(sum(count for aimed, count in ways.items() if aimed.hits), out_of)
        lines = {HitLine(hit, hits): share for (hit, hits), share in landings.items() if hit and hits}
        is_quick = len(lines) < 3 and all(map(quick_to_work_out, lines))
        if not (defender and lines and (is_quick or self._patient)):
            return ExchangeOdds(to_hit, total(landings.values()), None)
        outcome = _mixed(defender, [(self._of_hit(defender, line), share) for line, share in lines.items()])
        return ExchangeOdds(to_hit, total(landings.values()), outcome)


def worth(odds: ExchangeOdds, level_now: int) -> Fraction:
    """The mean levels gained: one more for a stun or a crippling, and half the way to Fatal for putting them out."""
    if not odds.outcome:
        return Fraction(0)
    out = odds.outcome.unconscious + odds.outcome.dead
    gained = sum(share * (min(level, FATAL) - level_now) for level, share in enumerate(odds.outcome.levels))
    return gained + out * max(0, FATAL - level_now) / 2 + odds.outcome.stunned + odds.outcome.crippled


def _places(foe: CharacterInPlay, pierces: bool) -> Iterator[tuple[str, ...]]:
    """One sound part of each kind and armor. Only what pierces is aimed at the eye or the vitals (B399)."""
    sheet, seen = foe.sheet, set[object]()
    for part in (torso(sheet), *parts(sheet).values()):
        location = part.location
        armor = frozenset((e.amount, e.flexible, e.condition) for e in protection(sheet)[location.id].layers)
        key = location.kind, location.to_hit, armor, part.id in limbs(sheet).legs
        if key not in seen and not foe.now.crippling(part.id) and (pierces or location.kind not in ("eye", "vitals")):
            seen.add(key)
            yield () if part == torso(sheet) else (part.id,)


def best_attacks(attacker: CharacterInPlay, foe: Foe, usual: Plan, all_out: bool) -> list[tuple[Plan, ExchangeOdds]]:
    """For each weapon and place, its best options; the best first. `usual` gives the range, facing and energy."""
    odds, found = Odds(foe.character, patient=True), []
    for attack in usable_attacks(attacker.sheet, attacker.now, attacker.stance):
        plain = usual if attack.weapon.ranged else usual._replace(yards=0)
        plain = plain._replace(energy=max(usual.energy, attack.damage.energy_step))
        options = [plain, plain._replace(chinks=True)]
        options += [plain._replace(maneuver=each) for each in ("determined", "strong") if all_out]
        for place in _places(foe.character, attack.damage.type in PINPOINT):
            tried = []
            for option in options:
                for deceptive in range(1 if attack.weapon.ranged else _MOST_DECEPTIVE):
                    beat()
                    plan = option._replace(weapon=attack.weapon.id, parts=place, deceptive=deceptive)
                    try:
                        tried.append((plan, odds.of(attacker, blow_of(attacker, foe, plan, "attacker"))))
                    except Refusal:
                        break
            found += [max(tried, key=lambda each: worth(each[1], foe.character.now.level))] if tried else []
    return sorted(
        (each for each in found if each[1].outcome), key=lambda each: -worth(each[1], foe.character.now.level)
    )
