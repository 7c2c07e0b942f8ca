"""The steps of an exchange. Each is on the agenda of whoever rolls it, and sends the next to the other character."""

from typing import ClassVar, NamedTuple

from engine.dice import Dice, Grade, grade, margin
from engine.rules.combat.current_figures import Defense
from engine.rules.combat.defense import chosen_defense, make_defense
from engine.rules.injury.strike import NewHit, Strike
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Ask, Check, Judge, Roll, Step
from engine.rules.state.blow import BEST_DEFENSE, Blow, DefenseChoice, Shots
from engine.rules.state.events import Counted, DamageRolled, Struck
from engine.rules.state.hit import Hit
from engine.rules.state.roll_kinds import RollKind
from engine.rules.state.stance import DefenseKind
from engine.sheet.figure import sum_of
from engine.text import plural
from engine.translation import _


class Aimed(NamedTuple):
    """How an attack roll came out."""

    hits: int
    critical: bool = False
    strayed: bool = False

    def landing(self, blow: Blow) -> Blow:
        """A miss by 1 lands on the torso, and finds no chink."""
        if not self.strayed or blow.hit is None:
            return blow
        return blow.but(hit=blow.hit.but(parts=(), dr_halved=0))


def _go_on(character: CharacterInPlay, blow: Blow) -> None:
    """To the attacker's next attack, if they have one."""
    if blow.again and blow.attacker:
        character.send(blow.attacker, AttackRoll(blow.but(hit=blow.declared, again=blow.again - 1)))


class AttackRoll(Check, frozen=True):
    holds_up_another: ClassVar = True
    blow: Blow

    def applies(self, character: CharacterInPlay) -> bool:
        return not character.now.fallen

    def ask(self, character: CharacterInPlay) -> Ask:
        blow = self.blow
        subject = (
            _("{weapon} at {foe}").format(weapon=blow.weapon, foe=blow.target_name) if blow.target else blow.weapon
        )
        target = sum_of(blow.to_hit).plus((_("modifier"), self.modifier))
        return Ask("shot" if blow.missile else "attack", target=target, subject=subject)

    def verdict(self, character: CharacterInPlay, total: int, target: int) -> Aimed:
        blow, result = self.blow, grade(total, target, ranged=bool(self.blow.missile))
        if result > 0:
            return Aimed(min(blow.shots, 1 + margin(total, target) // blow.recoil), result == Grade.CRITICAL_SUCCESS)
        if result == Grade.FAILURE and blow.strays and total == target + 1:
            return Aimed(1, strayed=True)
        return Aimed(0, result == Grade.CRITICAL_FAILURE)

    def settle(self, character: CharacterInPlay, verdict: Aimed) -> None:
        blow = verdict.landing(self.blow)
        if verdict.critical:
            character.note("critical hit" if verdict.hits else "critical miss")
        if verdict.strayed:
            character.note("strayed")
        if verdict.hits and blow.shots > 1:
            character.record(Counted("shots hit", verdict.hits))
        if not verdict.hits:
            _go_on(character, self.blow)
        elif blow.target:
            character.send(blow.target, Attacked(blow, verdict.hits, verdict.critical))
        else:
            character.next(*[DealDamage(blow, verdict.hits, verdict.critical)] * bool(blow.hit), *_last(self.blow))

    def waive(self, character: CharacterInPlay) -> None:
        _go_on(character, self.blow)


class FollowThrough(Step, frozen=True):
    """Waits behind all that one attack brings about."""

    blow: Blow

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def run(self, character: CharacterInPlay) -> None:
        _go_on(character, self.blow)


def _last(blow: Blow) -> list[Step]:
    return [FollowThrough(blow)] if blow.again else []


def _land(character: CharacterInPlay, blow: Blow, hits: int, critical: bool = False) -> None:
    """On the defender, once the defense is past."""
    if hits and blow.attacker:
        character.record(Struck(blow.attacker_name, blow.weapon))
    if not (hits and blow.hit):
        _go_on(character, blow)
    elif blow.attacker and blow.hit.amount.count:
        character.send(blow.attacker, DealDamage(blow, hits, critical))
    else:
        character.next(NewHit(), *[Strike(blow.hit)] * hits, *_last(blow))


class Attacked(Step, frozen=True):
    blow: Blow
    hits: Shots = 1
    critical: bool = False

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def run(self, character: CharacterInPlay) -> None:
        if not self.critical and not chosen_defense(character, self.blow, BEST_DEFENSE).obstacle:
            character.next(DefenseRoll(self.blow, self.hits))
            return
        if not self.critical:
            character.note("from behind" if self.blow.facing == "back" else "no defense")
        _land(character, self.blow, self.hits, self.critical)


class DefenseRoll(Check, frozen=True):
    """Its verdict is the number of hits that it avoids."""

    holds_up_another: ClassVar = True
    blow: Blow
    hits: Shots = 1
    choice: DefenseChoice = BEST_DEFENSE
    tried: DefenseKind | None = None  # the first of a double defense

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def defense(self, character: CharacterInPlay) -> Defense:
        """The one that was chosen or, if that has since become impossible, the best."""
        found = chosen_defense(character, self.blow, self.choice, self.tried)
        if found.obstacle and not self.choice.overruled:
            return chosen_defense(character, self.blow, BEST_DEFENSE, self.tried)
        return found

    def ask(self, character: CharacterInPlay) -> Ask:
        defense, blow = self.defense(character), self.blow
        stakes = (
            _("Against {foe}’s {weapon}.").format(foe=blow.attacker_name, weapon=blow.weapon) if blow.attacker else ""
        )
        stakes += " " + plural("{count} hit.", "{count} hits.", self.hits) if self.hits > 1 else ""
        subject = defense.attack.weapon.name if defense.attack and defense.kind == "parry" else ""
        return Ask(
            defense.kind,
            target=defense.figure.plus((_("modifier"), self.modifier)),
            stakes=stakes.strip(),
            subject=subject,
        )

    def judge(self, character: CharacterInPlay, ask: Ask) -> Judge:
        assert ask.target
        target, is_barred = ask.target.whole, self.defense(character).obstacle and not self.choice.overruled

        def avoided(total: int) -> int:
            result = grade(total, target)
            if result < 0 or is_barred:
                return 0
            by_margin = 1 + margin(total, target) if ask.kind == "dodge" else 1
            return self.hits if result == Grade.CRITICAL_SUCCESS and ask.kind == "dodge" else min(self.hits, by_margin)

        return avoided

    def settle(self, character: CharacterInPlay, verdict: int) -> None:
        defense, left = self.defense(character), self.hits - verdict
        is_as_chosen = (
            self.choice.overruled or not chosen_defense(character, self.blow, self.choice, self.tried).obstacle
        )
        make_defense(character, self.blow, self.choice if is_as_chosen else BEST_DEFENSE, defense)
        if verdict and self.hits > 1:
            character.record(Counted("shots avoided", verdict))
        has_second = character.stance.maneuver == "double defense" and not (verdict or self.tried)
        if has_second and not chosen_defense(character, self.blow, BEST_DEFENSE, defense.kind).obstacle:
            character.next(DefenseRoll(self.blow, left, tried=defense.kind))
        else:
            _land(character, self.blow, left)

    def waive(self, character: CharacterInPlay) -> None:
        _land(character, self.blow, self.hits)


class DealDamage(Roll, frozen=True):
    """The attacker rolls it, for each hit in turn."""

    holds_up_another: ClassVar = True
    kind: ClassVar[RollKind] = "damage"
    blow: Blow
    hits: Shots = 1
    critical: bool = False

    def applies(self, character: CharacterInPlay) -> bool:
        return self.blow.hit is not None

    @property
    def dealt(self) -> Hit:
        assert self.blow.hit
        return self.blow.hit

    def with_result(self, field: str, value: object) -> "DealDamage":
        """With a result of the critical hit table. Its halving of DR comes on top of that for chinks."""
        hit = self.dealt.with_field(field, value)
        if field == "dr_halved" and self.blow.declared:
            hit = hit.but(dr_halved=hit.dr_halved + self.blow.declared.dr_halved)
        return self.but(blow=self.blow.but(hit=hit))

    def ask(self, character: CharacterInPlay) -> Ask:
        stakes = _("A critical hit: roll on B556, and tick its result.") if self.critical else ""
        stakes = stakes or (
            _("Enter the total, with what is added.") if self.blow.target else _("Waive it if the foe has defended.")
        )
        stakes += " " + plural("{count} hit to go.", "{count} hits to go.", self.hits) if self.hits > 1 else ""
        return Ask(self.kind, self.dealt.amount, stakes=stakes.strip(), subject=self.blow.weapon)

    def report(self, character: CharacterInPlay, ask: Ask, total: int) -> None:
        if self.blow.target:
            super().report(character, ask, total)
        else:
            damage = self.dealt.basic_damage(total + self.modifier)
            character.record(DamageRolled(self.blow.weapon, ask.dice, damage, f" {self.dealt.type}"))

    def settle(self, character: CharacterInPlay, verdict: int) -> None:
        blow, hit = self.blow, self.dealt
        if self.hits > 1:
            character.next(DealDamage(blow, self.hits - 1, self.critical))
        if blow.target:
            rolled = hit.but(amount=Dice(adds=max(verdict, hit.least_damage)))
            character.send(blow.target, NewHit(), Strike(rolled), *(_last(blow) if self.hits == 1 else ()))

    def waive(self, character: CharacterInPlay) -> None:
        if self.blow.target and self.hits > 1:
            character.next(DealDamage(self.blow, self.hits - 1, self.critical))
        elif self.blow.target:
            _go_on(character, self.blow)
