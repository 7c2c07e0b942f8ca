"""A sheet's figures as they stand now, with wounds, fatigue, posture and what is in hand showing through."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from engine.rules.combat import modifiers
from engine.rules.injury.crippling import eyes_left, footing, posture_of, shield_arm, useless_hands
from engine.rules.injury.fatigue import very_tired
from engine.rules.injury.holding import has_a_free_hand, in_hand
from engine.rules.state.affected import affected
from engine.rules.state.condition import Condition, Posture
from engine.rules.state.levels import LEVELS, REELING
from engine.rules.state.stance import ALL_OUT, AT_EASE, DefenseKind, Stance
from engine.sheet.encumbrance import encumbrance
from engine.sheet.figure import Figure, Term, figure
from engine.sheet.handling import Handling, handlings, two_handed, with_shields_as_db
from engine.sheet.limbs import limbs
from engine.sheet.model import Sheet
from engine.sheet.skills import spells_by_id
from engine.sheet.stats import extras, stat
from engine.sheet.weapons import Attack, attacks
from engine.translation import _
from engine.values import per_value


class PostureRule(NamedTuple):
    name: str
    melee: int
    defense: int
    to_be_shot: int
    move: Fraction | None  # its share; None is 1 yard


POSTURES: dict[Posture, PostureRule] = {  # B551
    "standing": PostureRule(_("standing"), 0, 0, 0, Fraction(1)),
    "crouching": PostureRule(_("crouching"), -2, 0, -2, Fraction(2, 3)),
    "kneeling": PostureRule(_("kneeling"), -2, -2, -2, Fraction(1, 3)),
    "sitting": PostureRule(_("sitting"), -2, -2, -2, Fraction(0)),
    "crawling": PostureRule(_("crawling"), -4, -3, -2, Fraction(1, 3)),
    "lying": PostureRule(_("lying"), -4, -3, -2, None),
}
_DEFENSES_KEPT = 4


class Defense(NamedTuple):
    kind: DefenseKind
    attack: Attack | None  # what it is made with
    figure: Figure
    obstacle: str  # why it cannot be used now


def _halved(normal: Figure, *causes: tuple[str, bool]) -> Figure:
    for cause, applies in causes:
        if applies:
            normal = normal.plus((_("halved ({cause})").format(cause=cause), -(max(0, normal.whole) // 2)))
    return normal


def with_halving(sheet: Sheet, now: Condition, normal: Figure) -> Figure:
    """Move or Dodge, halved for wounds and again for fatigue."""
    return _halved(normal, (LEVELS[now.level].name, now.level >= REELING), (_("fatigue"), very_tired(sheet, now)))


def _conditions(now: Condition, *keys: str) -> list[Term]:
    return [(each.name, each.change_to(*keys)) for each in now.timed]


def with_shock(now: Condition, normal: Figure, based_on: str) -> Figure:
    """DX, IQ, or a skill that is based on one of them."""
    if based_on not in ("dx", "iq"):
        return normal
    return normal.plus((_("shock"), now.shock), *((e.name, e.penalty + e.change_to(based_on)) for e in now.timed))


def _off_hand(sheet: Sheet, now: Condition, handling: Handling) -> int:
    is_off = handling.hands == "off" or (handling.hands == "main" and "main" in useless_hands(sheet, now))
    return modifiers.OFF_HAND if is_off and not handling.is_shield and not limbs(sheet).ambidextrous else 0


def hands_obstacle(sheet: Sheet, now: Condition, stance: Stance, attack: Attack) -> str:
    """Why a weapon cannot be used, for want of a hand or because it is not in one."""
    handling, useless, name = handlings(sheet)[attack.weapon.id], useless_hands(sheet, now), attack.weapon.name
    if not attack.ready:
        return _("{weapon} is not ready: it is not carried, or not in use.").format(weapon=name)
    if handling.is_shield:
        return _("The shield arm is crippled.") if shield_arm(sheet, now) else ""
    if handling.hands == "both" and useless:
        return _("{weapon} needs two hands, and one is crippled.").format(weapon=name)
    if handling.hands != "none" and (len(useless) == 2 or (handling.hands == "off" and "off" in useless)):
        return _("No hand is left to use {weapon}.").format(weapon=name)
    if stance.has_dropped(handling.key):
        return _("{weapon} has been dropped.").format(weapon=name)
    if handling.fills_main_hand and stance.has_dropped(in_hand(sheet, stance)):
        return _("{weapon} is not in hand, and takes a Ready.").format(weapon=name)
    return ""


def attack_now(sheet: Sheet, now: Condition, attack: Attack, aimed: bool = False) -> Figure | None:
    sheet, key = affected(sheet, now), attack.weapon.id
    attack, posture, eyes = attacks(sheet)[key], POSTURES[posture_of(sheet, now)], eyes_left(sheet, now)
    if attack.level is None:
        return None
    return with_shock(now, attack.level, attack.stat).plus(
        *_conditions(now, "attacks"),
        (posture.name, 0 if attack.weapon.ranged else posture.melee),
        (_("off hand"), _off_hand(sheet, now, handlings(sheet)[key])),
        (_("blind"), -10 if eyes == 0 else 0),
        (_("one eye"), 0 if eyes != 1 else -3 if attack.weapon.ranged and not aimed else -1),
    )


def usable_attacks(sheet: Sheet, now: Condition, stance: Stance) -> list[Attack]:
    """The usual one first, and shields, spells and bare hands last."""
    sheet = affected(sheet, now)
    spells = spells_by_id(sheet)
    able = [each for each in attacks(sheet).values() if not hands_obstacle(sheet, now, stance, each)]

    def rank(attack: Attack) -> tuple[bool, ...]:
        handling, is_harmless = handlings(sheet)[attack.weapon.id], not str(attack.damage)
        is_elsewhere = bool(stance.held) and handling.key != stance.held
        is_last = attack.weapon.id == stance.last_weapon
        drawbacks = attack.level is None, attack.weapon.natural, attack.weapon.owner in spells, handling.is_shield
        return not is_last, is_harmless, is_elsewhere, *drawbacks

    return [] if now.fallen else sorted(able, key=rank)


def move_now(sheet: Sheet, now: Condition) -> Figure:
    sheet = affected(sheet, now)
    move = with_halving(sheet, now, encumbrance(sheet).move).plus(*_conditions(now, "move"))
    if now.fallen:
        return move.plus((_("down"), -move.whole))
    posture = POSTURES[posture_of(sheet, now)]
    for name, share in ((_("crippled leg"), footing(sheet, now).share_of_move), (posture.name, posture.move)):
        whole = max(0, move.whole)
        left = min(whole, 1) if share is None else max(min(whole, 1), floor(whole * share)) if share else 0
        move = move.plus((name, left - move.whole))
    return move


def is_master_of(sheet: Sheet, attack: Attack) -> bool:
    return handlings(sheet)[attack.weapon.id].is_mastered or limbs(sheet).trained_by_a_master


def _parry_terms(sheet: Sheet, now: Condition, stance: Stance, attack: Attack) -> list[Term]:
    handling = handlings(sheet)[attack.weapon.id]
    step = modifiers.PARRYING_AGAIN // 2 ** (attack.fencing + is_master_of(sheet, attack))
    return [
        (_("off hand"), _off_hand(sheet, now, handling) // 2),
        (_("parried already"), step * stance.parried.count(handling.key)),
    ]


def _holds_in_both(sheet: Sheet, stance: Stance) -> bool:
    return stance.held in two_handed(sheet) and not stance.has_dropped(stance.held)


def _obstacle(sheet: Sheet, now: Condition, stance: Stance, kind: DefenseKind, attack: Attack | None) -> str:
    if now.fallen:
        return _("The unconscious and the dead have no defense.")
    if stance.maneuver in ALL_OUT:
        return _("There is no defense after an All-Out Attack.")
    if attack is None:
        return ""
    handling, name = handlings(sheet)[attack.weapon.id], attack.weapon.name
    if obstacle := hands_obstacle(sheet, now, stance, attack):
        return obstacle
    if handling.hands == "either" and not has_a_free_hand(sheet, now, stance):
        return _("No hand is free.")
    if handling.is_shield and _holds_in_both(sheet, stance):
        return _("Both hands are on another weapon.")
    if kind == "block":
        return _("There is one Block between turns.") if stance.blocked else ""
    if stance.maneuver == "move and attack":
        return _("There is no Parry after a Move and Attack.")
    if attack.unbalanced and handling.key in stance.swung:
        return _("{weapon} is unbalanced, and has attacked.").format(weapon=name)
    is_elsewhere = stance.held and handling.fills_main_hand and handling.key != stance.held
    return _("{weapon} is not in hand, and takes a Ready.").format(weapon=name) if is_elsewhere else ""


def defenses_now(sheet: Sheet, now: Condition, stance: Stance = AT_EASE, shielded: bool = True) -> list[Defense]:
    """Dodge, and each way to Parry or Block, before anything that depends on the attack."""
    latest, key = _latest_defenses(sheet), (now, stance, shielded)
    if key not in latest:
        if len(latest) >= _DEFENSES_KEPT:
            latest.clear()
        latest[key] = _defenses(with_shields_as_db(affected(sheet, now)), now, stance, shielded)
    return latest[key]


@per_value
def _latest_defenses(_sheet: Sheet) -> dict[tuple[Condition, Stance, bool], list[Defense]]:
    """The board, the tiles and the Play tab all ask for the same ones."""
    return {}


def _defenses(sheet: Sheet, now: Condition, stance: Stance, shielded: bool) -> list[Defense]:
    posture, arm = POSTURES[posture_of(sheet, now)], shield_arm(sheet, now)
    bonus = [] if _holds_in_both(sheet, stance) else extras(sheet, "db")
    size = sum(amount for _name, amount in bonus)
    lost = (_("shield arm crippled"), -size if arm == "destroyed" else -min(1, size) if arm else 0)
    common = [
        *([*bonus, lost] if shielded else []),
        (_("stunned"), modifiers.STUNNED if now.any_stun else 0),
        (posture.name, posture.defense),
        (_("blind"), -4 if eyes_left(sheet, now) == 0 else 0),
    ]
    ways: list[tuple[DefenseKind, Attack | None, Figure]] = [
        ("dodge", None, with_halving(sheet, now, encumbrance(sheet).dodge))
    ]
    ready = [each for each in attacks(sheet).values() if each.ready]
    ways += [("parry", e, e.parry.plus(*_parry_terms(sheet, now, stance, e))) for e in ready if e.parry]
    ways += [("block", each, each.block) for each in ready if each.block]
    found = []
    for kind, attack, own in ways:
        is_favored = stance.maneuver == "all-out defense" and stance.favored in (None, kind)
        terms = [
            *common,
            *_conditions(now, kind, "defenses"),
            (_("All-Out Defense"), modifiers.ALL_OUT_DEFENSE * is_favored),
        ]
        found.append(Defense(kind, attack, own.plus(*terms), _obstacle(sheet, now, stance, kind, attack)))
    return found


def defense_now(sheet: Sheet, now: Condition, key: str, stance: Stance = AT_EASE) -> Figure | None:
    """The best `dodge`, `parry` or `block` that can be used."""
    usable = (each.figure for each in defenses_now(sheet, now, stance) if each.kind == key and not each.obstacle)
    return max(usable, key=lambda each: each.value, default=None)


def stat_now(sheet: Sheet, now: Condition, key: str, name: str = "") -> Figure:
    """A score with wounds and fatigue counted. Given a name, its working starts from the finished score."""
    own, changed = stat(sheet, key), stat(affected(sheet, now), key)
    names = ", ".join(each.name for each in now.timed if each.changes)
    normal = figure(name, own.value, [(names, changed.value - own.value)]) if name else changed
    if key == "fp":
        return normal.plus((_("lost"), -now.fp_lost))
    return _halved(normal, (_("fatigue"), very_tired(sheet, now))) if key == "st" else with_shock(now, normal, key)
