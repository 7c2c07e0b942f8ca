"""How a fighter behaves in a forecast. Every roll, and all that follows from it, is left to the real steps."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import Literal, NamedTuple

from engine.dice import ONE_DIE, chance_of
from engine.errors import Refusal
from engine.rules.analysis.odds import spread
from engine.rules.analysis.tables import Table, twin
from engine.rules.combat import maneuvers
from engine.rules.combat.attack import Foe, Plan, blow_of, commit_to
from engine.rules.combat.current_figures import usable_attacks
from engine.rules.combat.exchange import Attacked, AttackRoll, DealDamage
from engine.rules.combat.ranged import loaded
from engine.rules.combat.turns import EndTurn, StartTurn
from engine.rules.injury.strike import Strike
from engine.rules.recovery.clock import ACTIVE, Tick, upcoming
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Step
from engine.rules.state.blow import Blow
from engine.rules.state.condition import HEALTHY
from engine.rules.state.hit import Hit
from engine.rules.state.stance import Stance
from engine.sheet.figure import sum_of
from engine.sheet.rows import Missile
from engine.sheet.skills import spells_by_id
from engine.sheet.weapon_stats import parse_rate
from engine.sheet.weapons import Attack, attacks

MOST_ROUNDS = 100
_ANY_HIT = Hit(ONE_DIE)
Guard = tuple[tuple[str, ...], bool, tuple[str, ...]]  # of a stance: parried, blocked and swung
FRESH_GUARD: Guard = ((), False, ())
Passage = Literal["start", "end"] | int  # of a turn, or so many seconds


def guard_of(stance: Stance) -> Guard:
    return tuple(sorted(stance.parried)), stance.blocked, stance.swung


class Landing(NamedTuple):
    """An attack roll that has succeeded."""

    hit: Hit
    missile: Missile
    is_light: bool
    hits: int
    critical: bool


class Deed(NamedTuple):
    after: "State"
    guard: Guard
    attack: Table[Landing | None] | None


class Kind:
    """Fighters who share a sheet, and so share what is worked out about them."""

    def __init__(self, character: CharacterInPlay) -> None:
        self.model = character.branch(HEALTHY)
        self._states: dict[tuple[object, ...], State] = {}
        self.harm = cache(self._harm)

    def state_of(self, character: CharacterInPlay) -> "State":
        stance, supplies = character.stance, character.supplies
        idle = stance.maneuver == "do nothing"
        kept = Stance(
            "do nothing" if idle else "",
            held=stance.held,
            dropped=stance.dropped,
            reloading=stance.reloading,
            reloaded=stance.reloaded,
        )
        key = character.now, kept, *supplies.fired.items(), "used", *supplies.used.items()
        if key not in self._states:
            character = twin(character)
            character.stance, character.sent = kept, []
            self._states[key] = State(self, character)
        return self._states[key]

    def _harm(self, hit: Hit) -> float:
        """The mean level of the wound that it gives the unhurt. Damage breaks a tie."""
        levels = sum(float(share) * now.level for now, share in spread(self.model, [Strike(hit)]).items())
        return levels + (hit.amount.least + hit.amount.most) / 1e6


def _landing(character: CharacterInPlay) -> Landing | None:
    for _who, step in character.sent:
        if isinstance(step, Attacked) and step.blow.hit:
            return Landing(step.blow.hit, step.blow.missile, step.blow.is_light, step.hits, step.critical)
    return None


def _defended(character: CharacterInPlay) -> tuple[int, Guard]:
    return sum(step.hits for _who, step in character.sent if isinstance(step, DealDamage)), guard_of(character.stance)


class _Memo(dict):  # type: ignore[type-arg]
    def __init__(self, make: Callable[..., object]) -> None:
        self._make = make

    def __missing__(self, key: object) -> object:
        self[key] = made = self._make(key)
        return made


class State:
    """A fighter between steps, but for the `Guard`, which would multiply the states."""

    def __init__(self, kind: Kind, character: CharacterInPlay) -> None:
        self.kind, self.character, self.now = kind, character, character.now
        self.fallen, self.bleeding = self.now.fallen, self.now.bleeding
        self.passages: dict[Passage, Table[State]] = _Memo(self._passage)
        self.deeds: dict[tuple[Kind, str], Deed] = _Memo(self._deed)
        self.wounds: dict[Hit, Table[State]] = _Memo(lambda hit: self.through(Strike(hit)))
        self._defenses: dict[tuple[Guard, Missile, bool, int], Table[tuple[int, Guard]]] = _Memo(self._defense)
        self.as_target = kind, self.now.posture

    def through(self, *steps: Step) -> "Table[State]":
        return Table(twin(self.character, steps), self.kind.state_of)

    def _passage(self, passage: Passage) -> "Table[State]":
        if isinstance(passage, int):
            return self.through(*[Tick()] * passage)
        return self.through(StartTurn() if passage == "start" else EndTurn())

    @cached_property
    def ticks(self) -> bool:
        """Whether anything but bleeding can fall due within a fight."""
        return any(due.seconds <= MOST_ROUNDS and due.what != "bleeding" for due in upcoming(self.character, ACTIVE))

    @cached_property
    def bleeds_in(self) -> int:
        return next(due.seconds for due in upcoming(self.character, ACTIVE) if due.what == "bleeding")

    @cached_property
    def defenses(self) -> dict[tuple[Guard, Missile, bool, int], Table[tuple[int, Guard]]]:
        """Shared by the states that differ only in shock and bleeding."""
        like = twin(self.character)
        like.set(shock=0, fresh_shock=0, bleeding=False, bleeding_for=0, bleeding_successes=0, days_left=0)
        return self.kind.state_of(like)._defenses

    def _defense(self, key: tuple[Guard, Missile, bool, int]) -> Table[tuple[int, Guard]]:
        """The hits that land, which are those that an attacker would be asked to roll damage for."""
        (parried, blocked, swung), missile, is_light, hits = key
        defender = twin(self.character, [Attacked(Blow("foe", hit=_ANY_HIT, missile=missile, is_light=is_light), hits)])
        defender.adopt(parried=parried, blocked=blocked, swung=swung)
        return Table(defender, _defended)

    def _choices(self, fighter: CharacterInPlay, foe: Foe, kind: Kind) -> list[tuple[float, Attack, Plan, Blow]]:
        found = []
        for attack in usable_attacks(fighter.sheet, fighter.now, fighter.stance):
            left, rate = loaded(attack, fighter.supplies), parse_rate(attack.weapon.rate_of_fire)[0] or 1
            plan = Plan(attack.weapon.id, shots=max(1, min(rate, rate if left is None else left)))
            with suppress(Refusal):
                blow = blow_of(fighter, foe, plan if attack.weapon.ranged else Plan(plan.weapon), "self")
                if blow.hit and attack.weapon.owner not in spells_by_id(fighter.sheet):
                    found.append((chance_of(sum_of(blow.to_hit).whole) * kind.harm(blow.hit), attack, plan, blow))
        return found

    def _deed(self, target: tuple[Kind, str]) -> Deed:
        fighter, (kind, posture) = twin(self.character), target
        if posture != "standing" and not any(each.weapon.ranged for each in attacks(fighter.sheet).values()):
            return self.deeds[kind, "standing"]
        foe = Foe("foe", "", kind.model.branch(HEALTHY.with_field("posture", posture)))
        if fighter.now.posture != "standing" and not fighter.stance.maneuver:
            with suppress(Refusal):
                maneuvers.change_posture(fighter, "standing")
        choices = self._choices(fighter, foe, kind)
        if not fighter.stance.maneuver and all(attack.weapon.natural for _worth, attack, _plan, _blow in choices):
            with suppress(Refusal):
                trial = twin(fighter)
                (maneuvers.ready if trial.stance.dropped else maneuvers.reload)(trial, None)
                fighter, choices = trial, []
        if not choices:
            return Deed(self.kind.state_of(fighter), FRESH_GUARD, None)
        _worth, _attack, plan, blow = max(choices, key=lambda each: each[0])
        commit_to(fighter, foe, plan)
        return Deed(
            self.kind.state_of(fighter), guard_of(fighter.stance), Table(twin(fighter, [AttackRoll(blow)]), _landing)
        )
