"""Landing a hit: where it falls, and how hard."""

from typing import ClassVar

from engine.dice import Dice
from engine.rules.injury.damage import IncomingWound, InjuryCalculator
from engine.rules.injury.fatigue import lose_fp
from engine.rules.injury.wounds import TakeWound
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Ask, Judge, Roll, Step
from engine.rules.state.events import ArmorWorn
from engine.rules.state.hit import Hit
from engine.sheet.body import parts_of
from engine.sheet.parts import locations, parts, torso
from engine.translation import _


class NewHit(Step, frozen=True):
    """Marks where a hit begins, so that it can be taken back."""

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def run(self, character: CharacterInPlay) -> None:
        character.before_hit, character.wear_before_hit = character.now, character.supplies.wear
        character.stance_before_hit = character.stance


class Queued(Step, frozen=True):
    """Marks where a hit ends and something else waits behind it."""

    def run(self, character: CharacterInPlay) -> None:
        pass


def queue_up(character: CharacterInPlay, *steps: Step) -> None:
    """Put these, and whatever is added after them, behind the rolls that are still owed."""
    if character.agenda:
        character.later(Queued())
    character.later(*steps)


class Strike(Step, frozen=True):
    hit: Hit

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def run(self, character: CharacterInPlay) -> None:
        hit = self.hit
        if hit.random:
            character.next(LocationRoll(hit))
        elif len(hit.parts) > 1:
            character.next(SideRoll(hit))
        elif hit.amount.count:
            character.next(DamageRoll(hit))
        else:
            calculator = InjuryCalculator(character.sheet, hit, character.supplies)
            _report(character, calculator, hit.amount.least)
            _land(character, calculator.wound(hit.amount.least))


def _report(character: CharacterInPlay, calculator: InjuryCalculator, total: int) -> None:
    for event in calculator.events(total):
        character.record(event)
    for layer, lost in calculator.wear(total):
        wear = character.supplies.wear
        character.supplies = character.supplies.but(wear=wear | {layer.wear_key: wear.get(layer.wear_key, 0) + lost})
        character.record(ArmorWorn(layer.name, layer.amount - lost))


def _land(character: CharacterInPlay, incoming: IncomingWound) -> None:
    if incoming.follow_up:
        character.next(Strike(incoming.follow_up))
        incoming = incoming.but(follow_up=None)
    if incoming.fatigue and not character.now.dead:
        lose_fp(character, incoming.fatigue)
    else:
        character.next(TakeWound(incoming))


class _HitRoll(Roll, frozen=True):
    hit: Hit

    def applies(self, character: CharacterInPlay) -> bool:
        return True


class _PlaceRoll(_HitRoll, frozen=True):
    def settle(self, character: CharacterInPlay, verdict: tuple[str, ...]) -> None:
        character.next(Strike(self.hit.but(random=False, parts=verdict)))

    def waive(self, character: CharacterInPlay) -> None:
        self.settle(character, self.hit.parts[:1])


class LocationRoll(_PlaceRoll, frozen=True):
    kind: ClassVar = "location"

    def ask(self, character: CharacterInPlay) -> Ask:
        return Ask(self.kind, Dice(character.sheet.body.dice), stakes=_("Not rolled, it lands on the torso."))

    def judge(self, character: CharacterInPlay, ask: Ask) -> Judge:
        table = [
            (each.rolls, [part.id for part in parts_of(each)]) for each in locations(character.sheet) if each.rolls
        ]

        def place(total: int) -> tuple[str, ...]:
            total = max(ask.dice.least, min(ask.dice.most, total + self.modifier))
            found = [part for (low, high), ids in table if low <= total <= high for part in ids]
            return tuple(found) or (torso(character.sheet).id,)

        return place


class SideRoll(_PlaceRoll, frozen=True):
    """Chooses among parts that are equally likely, such as the two hands."""

    kind: ClassVar = "side"

    def ask(self, character: CharacterInPlay) -> Ask:
        names = [part.name if (part := parts(character.sheet).get(each)) else each for each in self.hit.parts]
        sides = len(names) if 6 % len(names) else 6
        share = sides // len(names)
        faces = [f"{at * share + 1}-{(at + 1) * share}" if share > 1 else f"{at + 1}" for at in range(len(names))]
        stakes = ", ".join(f"{face} {name}" for face, name in zip(faces, names, strict=True))
        return Ask(self.kind, Dice(1, sides=sides), stakes=f"{stakes}.")

    def judge(self, character: CharacterInPlay, ask: Ask) -> Judge:
        return lambda total: (self.hit.parts[(total - 1) * len(self.hit.parts) // ask.dice.sides],)


class DamageRoll(_HitRoll, frozen=True):
    kind: ClassVar = "damage"

    def ask(self, character: CharacterInPlay) -> Ask:
        return Ask(self.kind, self.hit.amount, stakes=_("Enter the total, with what is added or multiplied."))

    def judge(self, character: CharacterInPlay, ask: Ask) -> Judge:
        calculator = InjuryCalculator(character.sheet, self.hit, character.supplies)
        return lambda total: calculator.wound(total + self.modifier)

    def report(self, character: CharacterInPlay, ask: Ask, total: int) -> None:
        super().report(character, ask, total)
        _report(character, InjuryCalculator(character.sheet, self.hit, character.supplies), total + self.modifier)

    def settle(self, character: CharacterInPlay, verdict: IncomingWound) -> None:
        _land(character, verdict)
