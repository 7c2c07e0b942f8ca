"""Declaring an attack: what it needs, what it would do, and why it cannot be made (B365-373, B398-400)."""

from typing import Literal, NamedTuple

from engine.errors import Refusal
from engine.rules.combat import modifiers
from engine.rules.combat.current_figures import POSTURES, attack_now, hands_obstacle, is_master_of
from engine.rules.combat.ranged import YARDS_IN_A_MILE, loaded, range_penalty, rapid_fire_bonus
from engine.rules.injury.crippling import posture_of
from engine.rules.injury.holding import drop
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.blow import MAX_SHOTS, Blow
from engine.rules.state.hit import Hit
from engine.rules.state.stance import ALL_OUT, NOBODY, Attacking, Maneuver
from engine.sheet.body import Part
from engine.sheet.damage import Damage, parse_damage
from engine.sheet.damage_types import PIERCING, PINPOINT
from engine.sheet.figure import Figure, Term, figure
from engine.sheet.handling import handlings
from engine.sheet.hit_filter import Facing
from engine.sheet.limbs import limbs
from engine.sheet.model import NOBODYS_SHEET, Sheet
from engine.sheet.parts import parts, torso
from engine.sheet.stats import score
from engine.sheet.weapon_stats import leading_number, parse_range, parse_rate
from engine.sheet.weapons import Attack, attacks
from engine.text import number
from engine.translation import _

LEAST_TARGET = 3
_STRAYS_FROM = ("eye", "skull", "face", "neck", "groin", "vitals")
_WITH_NO_ATTACK: tuple[Maneuver, ...] = (
    "all-out defense", "double defense", "aim", "evaluate", "feint", "move", "ready", "change posture", "do nothing",
)  # fmt: skip


class Foe(NamedTuple):
    id: str
    name: str
    character: CharacterInPlay


class Plan(NamedTuple):
    weapon: str  # its id
    maneuver: Attacking | Literal[""] = ""  # empty goes by the one that was chosen
    parts: tuple[str, ...] = ()
    random: bool = False
    chinks: bool = False
    deceptive: int = 0
    rapid: bool = False
    yards: float = 0
    shots: int = 1
    facing: Facing = "front"
    modifier: int = 0
    energy: int = 1  # in a spell whose damage goes by that
    overruled: bool = False


def hit_of(damage: Damage, energy: int = 1) -> Hit | None:
    """None where the rules cannot tell what it does."""
    damage = damage.with_energy(energy)
    if not damage.dice or damage.has_unknown_type or (not damage.dice.count and damage.dice.adds < 0):
        return None
    divisor, after = max(0.01, damage.divisor), damage.follow_up
    hit = Hit(
        damage.dice, damage.type or "cr", divisor=divisor, explosion=damage.explosive, ignores_dr=damage.ignores_dr
    )
    return hit.but(follow_up=hit_of(after.with_energy(energy).but(rest=""))) if after else hit


def _linked_follow_up(sheet: Sheet, attack: Attack) -> Hit | None:
    """GCS gives a follow-up a row of its own."""
    others = (
        each for each in attacks(sheet).values() if each is not attack and each.weapon.owner == attack.weapon.owner
    )
    found = (each for each in others if attack.weapon.owner and each.weapon.usage.lower().startswith("follow"))
    return next((hit_of(each.damage) for each in found), None)


class _Declaration:
    def __init__(self, attacker: CharacterInPlay, foe: Foe | None, plan: Plan) -> None:
        self.attacker, self.foe, self.plan, stance = attacker, foe, plan, attacker.stance
        self.attack, self.handling = attacks(attacker.sheet)[plan.weapon], handlings(attacker.sheet)[plan.weapon]
        self.ranged, self.obstacles = self.attack.weapon.ranged, list[str]()
        is_chosen = stance.maneuver in (*ALL_OUT, "move and attack")
        self.maneuver: Maneuver = plan.maneuver or (stance.maneuver if is_chosen else "attack")
        prepared = stance.prepared if stance.prepared and stance.prepared.foe == (foe.id if foe else NOBODY) else None
        self._prepared = (
            {prepared.kind: prepared.amount} if prepared and prepared.weapon in ("", self.handling.key) else {}
        )
        self.body = foe.character.sheet if foe else NOBODYS_SHEET
        self.part: Part = parts(self.body)[plan.parts[0]] if plan.parts else torso(self.body)

    def unless(self, is_wrong: object, reason: str) -> None:
        self.obstacles += [reason] if is_wrong else []

    def place_terms(self) -> list[Term]:
        location, kind = self.part.location, self.attack.damage.type
        if not self.plan.chinks:
            return [(self.part.name if len(self.plan.parts) < 2 else location.name.lower(), location.to_hit)]
        self.unless(kind not in PINPOINT, _("Only impaling, piercing or a tight beam finds chinks in armor."))
        return [
            (_("chinks"), modifiers.CHINKS_IN_THE_TORSO if location.kind == "torso" else modifiers.CHINKS_ELSEWHERE)
        ]

    def melee_terms(self) -> list[Term]:
        plan, damage = self.plan, self.attack.damage
        by_muscle = parse_damage(self.attack.weapon.damage).muscle or damage.type in ("cr", "cut", "imp", *PIERCING)
        self.unless(self.maneuver == "strong" and not by_muscle, _("Only thrust or swing damage can be Strong."))
        self.unless(plan.shots > 1, _("A melee attack has no shots."))
        is_master = is_master_of(self.attacker.sheet, self.attack)
        return [
            (_("All-Out Attack"), modifiers.DETERMINED if self.maneuver == "determined" else 0),
            (_("Move and Attack"), modifiers.ON_THE_MOVE if self.maneuver == "move and attack" else 0),
            (_("Evaluate"), self._prepared.get("evaluate", 0)),
            (_("Deceptive"), modifiers.DECEPTIVE * plan.deceptive),
            (
                _("Rapid Strike"),
                plan.rapid * (modifiers.RAPID_STRIKE_MASTERED if is_master else modifiers.RAPID_STRIKE),
            ),
        ]

    @property
    def turns_aimed(self) -> int:
        return 0 if self.maneuver == "move and attack" else self._prepared.get("aim", 0)

    def reach(self) -> tuple[float, float]:
        """Of a ranged weapon: 1/2D and Max, each 0 where there is none."""
        found = parse_range(self.attack.range) if self.ranged else None
        yards = YARDS_IN_A_MILE if found and found.in_miles else 1
        return (found.half * yards, found.most * yards) if found else (0, 0)

    def shots(self) -> int:
        return min(MAX_SHOTS, self.plan.shots * parse_rate(self.attack.weapon.rate_of_fire)[1]) if self.ranged else 1

    def _check_shooting(self) -> None:
        plan, attack, most = self.plan, self.attack, self.reach()[1]
        rate, left = parse_rate(attack.weapon.rate_of_fire)[0], loaded(attack, self.attacker.supplies)
        self.unless(plan.deceptive or plan.rapid, _("Deceptive Attack and Rapid Strike are for melee."))
        self.unless(self.maneuver in ("strong", "double"), _("A ranged All-Out Attack can only be Determined."))
        self.unless(most and plan.yards > most, _("That is past its range of {most} yards.").format(most=number(most)))
        self.unless(plan.shots > (rate or 1), _("Its rate of fire is {most}.").format(most=rate or 1))
        if left is not None and plan.shots > left:
            text = (
                _("It has only {left} loaded.") if left else _("{weapon} is not loaded: “reload” is a Ready for that.")
            )
            self.obstacles.append(text.format(left=left, weapon=attack.weapon.name))

    def ranged_terms(self) -> list[Term]:
        self._check_shooting()
        attack, turns, low = self.attack, self.turns_aimed, self.part.id in limbs(self.body).legs
        posture = POSTURES[posture_of(self.body, self.foe.character.now) if self.foe else "standing"]
        is_low = low or self.part.location.kind in ("torso", "vitals", "groin")
        bulk = min(modifiers.ON_THE_MOVE_RANGED, leading_number(attack.bulk) or 0)
        return [
            (_("All-Out Attack"), modifiers.DETERMINED_RANGED if self.maneuver == "determined" else 0),
            (_("Move and Attack"), bulk if self.maneuver == "move and attack" else 0),
            (_("Aim"), (leading_number(attack.accuracy) or 0) + min(2, turns - 1) if turns else 0),
            (_("{yards} yards").format(yards=number(self.plan.yards)), range_penalty(self.plan.yards)),
            (_("size"), score(self.body, "sm")),
            (_("target {posture}").format(posture=posture.name), posture.to_be_shot if is_low else 0),
            (_("{count} shots").format(count=self.shots()), rapid_fire_bonus(self.shots())),
        ]

    def target(self) -> Figure:
        attacker, plan, weapon = self.attacker, self.plan, self.attack.weapon
        self.unless(attacker.now.fallen, _("The unconscious and the dead cannot attack."))
        self.unless(attacker.now.any_stun, _("The stunned can only Do Nothing."))
        self.unless(attacker.stance.maneuver in _WITH_NO_ATTACK, _("This turn’s maneuver allows no attack."))
        self.unless(obstacle := hands_obstacle(attacker.sheet, attacker.now, attacker.stance, self.attack), obstacle)
        level = attack_now(attacker.sheet, attacker.now, self.attack, aimed=self.turns_aimed > 0)
        if level is None or self.attack.level is None:
            raise Refusal(
                _("{weapon} has no skill to roll against. Give it one under Weapons.").format(weapon=weapon.name)
            )
        own = level.terms[len(self.attack.level.terms) :]
        terms = [*own, *(self.ranged_terms() if self.ranged else self.melee_terms()), *self.place_terms()]
        target = figure(_("skill"), self.attack.level.whole, [*terms, (_("modifier"), plan.modifier)])
        if self.maneuver == "move and attack" and not self.ranged:
            target = target.plus((_("at most 9"), min(0, modifiers.MOST_ON_THE_MOVE - target.whole)))
        too_low = (
            _("A Deceptive Attack needs 10 or more, and this is {target}.")
            if plan.deceptive
            else _("A target of {target} cannot be tried.")
        )
        self.unless(
            target.whole < (modifiers.LEAST_WHEN_DECEPTIVE if plan.deceptive else LEAST_TARGET),
            too_low.format(target=target.whole),
        )
        return target

    def hit(self) -> Hit | None:
        plan, damage, half = self.plan, self.attack.damage, self.reach()[0]
        if (hit := hit_of(damage, plan.energy)) is None:
            return None
        dice = hit.amount
        strong = max(modifiers.STRONG, dice.count) if self.maneuver == "strong" else 0
        return hit.but(
            amount=dice.but(adds=dice.adds + strong),
            parts=plan.parts,
            random=plan.random,
            facing=plan.facing,
            halved=bool(half) and plan.yards >= half,
            dr_halved=int(plan.chinks),
            follow_up=hit.follow_up or _linked_follow_up(self.attacker.sheet, self.attack),
        )

    def blow(self, who: str, name: str) -> Blow:
        plan, target, feint = self.plan, self.target(), 0 if self.ranged else self._prepared.get("feint", 0)
        again, hit = plan.rapid + (plan.maneuver == "double"), self.hit()
        if self.obstacles and not plan.overruled:
            raise Refusal(self.obstacles[0])
        return Blow(
            attacker=who,
            attacker_name=name,
            target=self.foe.id if self.foe else "",
            target_name=self.foe.name if self.foe else "",
            weapon=self.attack.title,
            hit=hit,
            facing=plan.facing,
            to_hit=target.terms,
            to_defend=tuple(each for each in ((_("Deceptive"), -plan.deceptive), (_("feint"), -feint)) if each[1]),
            missile=self.handling.missile,
            is_light=self.handling.is_light,
            shots=self.shots(),
            recoil=max(1, min(MAX_SHOTS, leading_number(self.attack.recoil) or 1)),
            strays=self.part.location.kind in _STRAYS_FROM,
            again=again,
            declared=hit,
        )

    def commit(self) -> None:
        """Take the maneuver, and spend what the attack uses up."""
        attacker, handling, key, stance = self.attacker, self.handling, self.attack.weapon.id, self.attacker.stance
        attacker.adopt(
            maneuver=self.maneuver,
            prepared=stance.prepared if "feint" in self._prepared else None,
            swung=(*stance.swung, handling.key) if self.attack.unbalanced else stance.swung,
            held=handling.key if handling.fills_main_hand else stance.held,
            last_weapon=key,
            last_foe=self.foe.id if self.foe else "",
            last_yards=self.plan.yards,
        )
        is_thrown = handling.missile == "thrown" and handling.item is not None
        if is_thrown or loaded(self.attack, attacker.supplies) is not None:
            fired = attacker.supplies.fired.get(key, 0) + self.plan.shots
            attacker.supplies = attacker.supplies.but(fired=attacker.supplies.fired | {key: fired})
            if is_thrown and handling.item and fired >= handling.item.quantity:
                drop(attacker, handling.key)


def blow_of(attacker: CharacterInPlay, foe: Foe | None, plan: Plan, who: str = "", name: str = "") -> Blow:
    """It changes nothing. Refuses what the rules forbid, unless the plan overrules them."""
    return _Declaration(attacker, foe, plan).blow(who, name)


def commit_to(attacker: CharacterInPlay, foe: Foe | None, plan: Plan) -> None:
    _Declaration(attacker, foe, plan).commit()
