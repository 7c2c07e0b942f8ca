"""Casting a spell: its roll, its cost, and spells that are kept on (B235-238, B248)."""

from typing import ClassVar, NamedTuple

from engine.dice import Dice, Grade
from engine.errors import Refusal
from engine.limits import Count
from engine.rules.combat.attack import Foe
from engine.rules.combat.current_figures import with_shock
from engine.rules.combat.exchange import AttackRoll
from engine.rules.injury.fatigue import full_fp, lose_fp
from engine.rules.injury.strike import Strike
from engine.rules.recovery.healing import Magic, why_not_heal
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Check
from engine.rules.state.blow import Blow, Terms
from engine.rules.state.events import Handled, Spent
from engine.rules.state.hit import Hit
from engine.rules.state.levels import thresholds
from engine.rules.state.stance import Stance
from engine.sheet.figure import Figure, Term, figure, sum_of
from engine.sheet.rows import Spell
from engine.sheet.skills import ratings
from engine.sheet.spell_costs import healing_of, is_of_class, least_energy, magery, saving
from engine.sheet.stats import pools, score, stat_name, wound_hp
from engine.text import number, plural
from engine.translation import _
from engine.values import Value


class Casting(NamedTuple):
    spell: Spell
    energy: int | None = None  # before size and skill; None is the least that it takes
    yards: float = 0
    pool: str = "fp"
    burnt: int = 0  # HP
    keep: bool = False
    sustain: bool = False  # it is kept on, and needs concentration
    modifier: int = 0
    overruled: bool = False


class Price(Value, frozen=True):
    cost: Count = 0
    pool: str = "fp"
    burnt: Count = 0
    in_full: bool = False  # even for a failure

    def paid(self, verdict: Grade) -> int:
        if verdict == Grade.CRITICAL_SUCCESS:
            return 0
        return min(1, self.cost) if verdict == Grade.FAILURE and not self.in_full else self.cost


class Cast(Check, frozen=True):
    holds_up_another: ClassVar = True
    kind: ClassVar = "casting"
    name: str
    terms: Terms
    price: Price
    spell: str = ""  # its id, if it is kept on
    sustain: bool = False
    blow: Blow | None = None  # the attack that it goes on to
    who: str = ""  # the patient
    points: Count = 0  # that it heals

    def applies(self, character: CharacterInPlay) -> bool:
        return not character.now.fallen

    def subject(self) -> str:
        return self.name

    def target(self, character: CharacterInPlay) -> Figure:
        return sum_of(self.terms)

    def _pay(self, character: CharacterInPlay, amount: int) -> None:
        """HP are burnt last."""
        price = self.price
        from_pool = min(amount, price.cost - price.burnt)
        if amount:
            character.before_hit = None  # taking the hit back would refund this
        if amount > from_pool:
            character.next(Strike(Hit(Dice(adds=amount - from_pool), "drain")))
        if from_pool and price.pool == "fp":
            lose_fp(character, from_pool)
        elif from_pool:
            spent = character.supplies.spent
            character.supplies = character.supplies.but(
                spent=spent | {price.pool: spent.get(price.pool, 0) + from_pool}
            )
            character.record(Spent(stat_name(character.sheet, price.pool), from_pool))

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict > 0 and self.blow:
            character.next(AttackRoll(self.blow))
        if verdict > 0 and self.points:
            character.send(self.who, Magic(Dice(adds=self.points), size_adjusted=True))
        if verdict > 0 and self.spell:
            stance = character.stance
            character.adopt(
                spells=(*stance.spells, self.spell), sustained=self.spell if self.sustain else stance.sustained
            )
            character.record(Handled("kept on", self.name))
        self._pay(character, self.price.paid(verdict))


def energy_in(casting: Casting) -> int:
    return least_energy(casting.spell) if casting.energy is None else casting.energy


def spells_on(stance: Stance) -> list[Term]:
    on = len(stance.spells) - bool(stance.sustained)
    return [
        (plural("{count} spell on", "{count} spells on", on), -on),
        (_("concentrating on a spell"), -3 * bool(stance.sustained)),
    ]


def _try_key(day: int, spell: Spell, patient: str) -> str:
    return f"{day} {spell.id} {patient}"


def _obstacle(caster: CharacterInPlay, casting: Casting, price: Price) -> str:
    sheet, from_pool = caster.sheet, price.cost - price.burnt
    if caster.now.fallen or caster.now.any_stun:
        return _("The stunned and the unconscious cannot cast.")
    if (healing := healing_of(sheet, casting.spell)) and not 1 <= energy_in(casting) <= healing.most:
        return _("{spell} takes from 1 to {most} energy.").format(spell=casting.spell.name, most=healing.most)
    if is_of_class(casting.spell, "missile") and 0 < (most := 3 * magery(sheet)) < energy_in(casting):  # B240
        return _("{spell} takes at most {most} energy, over three seconds.").format(spell=casting.spell.name, most=most)
    if price.pool == "fp":
        return _("They have no FP to pay with.") if from_pool and full_fp(sheet) is None else ""
    left = score(sheet, price.pool) - caster.supplies.spent.get(price.pool, 0)
    if all(each.key != price.pool for each in pools(sheet)) or from_pool > left:
        return _("{pool} has only {left} left.").format(pool=stat_name(sheet, price.pool), left=max(0, left))
    return ""


def cast_of(own: Foe, subject: Foe | None, casting: Casting, day: int) -> Cast:
    """It changes nothing."""
    caster, spell, energy = own.character, casting.spell, energy_in(casting)
    sheet, stance = caster.sheet, caster.stance
    if (rating := ratings(sheet).of(spell)) is None:
        raise Refusal(_("{spell} has no level to roll against.").format(spell=spell.name))
    is_regular, healing = is_of_class(spell, "regular") or not spell.spell_class, healing_of(sheet, spell)
    size = 1 + max(0, score(subject.character.sheet, "sm")) if subject and is_regular else 1
    cost = max(0, energy * size - saving(spell, rating.level.whole))
    price = Price(cost, casting.pool, min(cost, casting.burnt), is_of_class(spell, "info"))
    if (obstacle := _obstacle(caster, casting, price)) and not casting.overruled:
        raise Refusal(obstacle)
    if healing and subject and subject.character.now.dead and not casting.overruled:
        raise Refusal(why_not_heal(subject.character))
    tries = caster.supplies.tries.get(_try_key(day, spell, subject.id if subject else ""), 0) if healing else 0
    is_own = healing and subject and subject.id == own.id
    target = with_shock(caster.now, figure(_("skill"), rating.level.whole), rating.stat).plus(
        *spells_on(stance),
        (_("{yards} yards").format(yards=number(casting.yards)), -int(casting.yards) if is_regular else 0),
        (_("HP burnt"), -price.burnt),
        (plural("{count} earlier try today", "{count} earlier tries today", tries), -3 * tries),
        (_("own wound"), -thresholds(wound_hp(sheet))[caster.now.level] if is_own else 0),
        (_("modifier"), casting.modifier),
    )
    name = _("{spell} on {subject}").format(spell=spell.name, subject=subject.name) if subject else spell.name
    cast = Cast(
        name, target.terms, price, spell=spell.id if casting.keep or casting.sustain else "", sustain=casting.sustain
    )
    return cast.but(who=subject.id, points=energy * healing.points) if healing and subject else cast


def begin(caster: CharacterInPlay, cast: Cast, spell: Spell, day: int) -> None:
    if cast.points:
        key, today = _try_key(day, spell, cast.who), f"{day} "
        tries = {each: count for each, count in caster.supplies.tries.items() if each.startswith(today)}
        caster.supplies = caster.supplies.but(tries=tries | {key: tries.get(key, 0) + 1})
    caster.later(cast)


def let_go(caster: CharacterInPlay, spell: Spell) -> None:
    stance, spells = caster.stance, list(caster.stance.spells)
    if spell.id in spells:
        spells.remove(spell.id)
        caster.adopt(spells=tuple(spells), sustained=stance.sustained if stance.sustained in spells else "")
        caster.record(Handled("let go", spell.name))
