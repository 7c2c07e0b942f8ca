"""Landing a hit: where it falls, and how hard."""

from typing import ClassVar

from engine.dice import Dice
from engine.rules.case import Ask, Case, Judge, Roll, Step
from engine.rules.damage import Blow, Impact
from engine.rules.fatigue import lose_fp
from engine.rules.hit import Hit
from engine.rules.wounds import Wound
from engine.sheet.body import parts_of
from engine.sheet.injury_traits import locations, parts, torso


class NewHit(Step, frozen=True):
    """Marks where a hit begins, so that it can be taken back."""

    def applies(self, case: Case) -> bool:
        return True

    def run(self, case: Case) -> None:
        case.before_hit = case.now


class Queued(Step, frozen=True):
    """Marks where a hit ends and something else waits behind it."""

    def run(self, case: Case) -> None:
        pass


class Strike(Step, frozen=True):
    hit: Hit

    def applies(self, case: Case) -> bool:
        return True

    def run(self, case: Case) -> None:
        hit = self.hit
        if hit.random:
            case.next(LocationRoll(hit))
        elif len(hit.parts) > 1:
            case.next(SideRoll(hit))
        elif hit.amount.count:
            case.next(DamageRoll(hit))
        else:
            impact = Impact(case.sheet, hit)
            _report(case, impact, hit.amount.least)
            _land(case, impact.blow(hit.amount.least))


def _report(case: Case, impact: Impact, total: int) -> None:
    case.injury, case.wound = impact.harm(total).injury, 0
    case.say(impact.working(total))


def _land(case: Case, blow: Blow) -> None:
    if blow.fatigue and not case.now.dead:
        lose_fp(case, blow.fatigue)
    else:
        case.next(Wound(blow))


class _HitRoll(Roll, frozen=True):
    hit: Hit

    def applies(self, case: Case) -> bool:
        return True


class _PlaceRoll(_HitRoll, frozen=True):
    def settle(self, case: Case, verdict: tuple[str, ...]) -> None:
        case.next(Strike(self.hit.but(random=False, parts=verdict)))

    def waive(self, case: Case) -> None:
        self.settle(case, self.hit.parts[:1])


class LocationRoll(_PlaceRoll, frozen=True):
    kind: ClassVar = "location"

    def ask(self, case: Case) -> Ask:
        return Ask(self.kind, "Hit location", Dice(case.sheet.body.dice), stakes="Not rolled, it lands on the torso.")

    def judge(self, case: Case, ask: Ask) -> Judge:
        table = [(each.rolls, [part.id for part in parts_of(each)]) for each in locations(case.sheet) if each.rolls]

        def place(total: int) -> tuple[str, ...]:
            total = max(ask.dice.least, min(ask.dice.most, total + self.modifier))
            found = [part for (low, high), ids in table if low <= total <= high for part in ids]
            return tuple(found) or (torso(case.sheet).id,)

        return place


class SideRoll(_PlaceRoll, frozen=True):
    """Chooses among parts that are equally likely, such as the two hands."""

    kind: ClassVar = "side"

    def ask(self, case: Case) -> Ask:
        names = [part.name if (part := parts(case.sheet).get(each)) else each for each in self.hit.parts]
        sides = len(names) if 6 % len(names) else 6
        share = sides // len(names)
        faces = [f"{at * share + 1}-{(at + 1) * share}" if share > 1 else f"{at + 1}" for at in range(len(names))]
        stakes = ", ".join(f"{face} {name}" for face, name in zip(faces, names, strict=True))
        return Ask(self.kind, "Which one", Dice(1, sides=sides), stakes=f"{stakes}.")

    def judge(self, case: Case, ask: Ask) -> Judge:
        return lambda total: (self.hit.parts[(total - 1) * len(self.hit.parts) // ask.dice.sides],)


class DamageRoll(_HitRoll, frozen=True):
    kind: ClassVar = "damage"

    def ask(self, case: Case) -> Ask:
        return Ask(self.kind, "Damage", self.hit.amount, stakes="Enter the total, with what is added or multiplied.")

    def judge(self, case: Case, ask: Ask) -> Judge:
        impact = Impact(case.sheet, self.hit)
        return lambda total: impact.blow(total + self.modifier)

    def report(self, case: Case, ask: Ask, total: int) -> None:
        super().report(case, ask, total)
        _report(case, Impact(case.sheet, self.hit), total + self.modifier)

    def settle(self, case: Case, verdict: Blow) -> None:
        _land(case, verdict)
