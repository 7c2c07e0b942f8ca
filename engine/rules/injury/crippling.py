"""What crippled parts leave a fighter (B54, B420-421)."""

from fractions import Fraction
from typing import NamedTuple

from engine.rules.state.condition import Condition, Posture
from engine.sheet.limbs import Hand, limbs
from engine.sheet.model import Sheet
from engine.sheet.parts import parts

_ANY_POSTURE: tuple[Posture, ...] = ("standing", "crouching", "kneeling", "sitting", "crawling", "lying")


class Footing(NamedTuple):
    postures: tuple[Posture, ...] = _ANY_POSTURE
    share_of_move: Fraction = Fraction(1)


def footing(sheet: Sheet, now: Condition) -> Footing:
    body = limbs(sheet) if now.crippled else None
    lame = [each.part for each in now.crippled if body and each.part in body.legs]
    if not (body and lame and body.leg_count):
        return Footing()
    lost = len({body.legs[each] for each in lame})
    left = body.leg_count - lost
    if body.leg_count <= 4 and body.leg_count > 2 and lost == 1:
        return Footing(share_of_move=Fraction(1, 2))
    if body.leg_count > 4 and left >= 3:
        each_costs = Fraction(1, 5 if body.leg_count < 7 else 10)
        return Footing(share_of_move=Fraction(2, 5) if left == 3 else max(Fraction(2, 5), 1 - lost * each_costs))
    only_feet = all(parts(sheet)[each].location.kind == "extremity" for each in lame)
    return Footing(_ANY_POSTURE[2 if only_feet else 3 :])


def posture_of(sheet: Sheet, now: Condition) -> Posture:
    """Whoever cannot keep their posture is lying."""
    return "lying" if now.fallen or now.posture not in footing(sheet, now).postures else now.posture


def useless_hands(sheet: Sheet, now: Condition) -> set[Hand]:
    return {hand for each in now.crippled if (hand := limbs(sheet).arms.get(each.part))}


def shield_arm(sheet: Sheet, now: Condition) -> str:
    """Nothing where it is sound, or else `crippled` or `destroyed`. Its hand does not matter."""
    arms = (each for each in now.crippled if limbs(sheet).arms.get(each.part) == "off")
    hurt = [each.duration for each in arms if parts(sheet)[each.part].location.kind == "limb"]
    return "destroyed" if "severed" in hurt else "crippled" if hurt else ""


def eyes_left(sheet: Sheet, now: Condition) -> int | None:
    """None where none is lost."""
    lost = sum(each.part in limbs(sheet).eyes for each in now.crippled)
    return len(limbs(sheet).eyes) - lost if lost else None
