"""A sheet's scores as text: what each shows, how it came about, and what typing in it does."""

from typing import NamedTuple, get_args

from engine.dice import parse_dice
from engine.errors import Refusal
from engine.limits import MAX_HP, SCORE_RANGES
from engine.rules.combat.current_figures import defense_now, defenses_now, move_now, stat_now
from engine.rules.state.condition import HEALTHY, Condition
from engine.rules.state.stance import AT_EASE, DefenseKind, Stance
from engine.sheet.encumbrance import carried_weight, encumbrance
from engine.sheet.figure import Figure, figure
from engine.sheet.model import Sheet
from engine.sheet.points import points_spent, stat_cost
from engine.sheet.stats import (
    DERIVED,
    basic_damage,
    definitions,
    extras,
    score,
    stat,
    stat_name,
    with_damage,
    with_entry,
    with_score,
    with_shield,
)
from engine.text import number, parse_number, parse_weight, parse_whole, signed, weight
from engine.translation import _

_OTHERS = {"pace": _("Move"), "load": _("Load"), "points": _("Points spent"), "tl": _("TL")}
_BEST = {"parry level": _("Parry"), "block level": _("Block")}  # of the ready weapons
_WEIGHTS = ("lift", "load")
_DAMAGE = ("thrust", "swing")
_BONUS_ONLY = ("parry", "block", "defenses", "db")
_NOT_ROLLED = ("hp", "fp", "speed", "move", "sm")


class Score(NamedTuple):
    name: str
    text: str
    now: str = ""  # where wounds make it differ
    aside: str = ""  # what it costs, or its encumbrance level
    working: str = ""
    cost: int = 0


def score_keys(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([*definitions(sheet), *DERIVED, *_OTHERS]))


def _figures(sheet: Sheet, now: Condition, key: str, stance: Stance = AT_EASE) -> tuple[Figure, Figure | None]:
    """A score as it is normally, and with wounds and fatigue counted."""
    match key:
        case "pace":
            return encumbrance(sheet).move, move_now(sheet, now)
        case "dodge":
            return with_shield(sheet, encumbrance(sheet).dodge), defense_now(sheet, now, key, stance)
        case "parry level" | "block level":
            defense = key.removesuffix(" level")
            return defense_now(sheet, HEALTHY, defense) or figure("", 0), defense_now(sheet, now, defense, stance)
        case "load":
            return carried_weight(sheet), None
        case "points":
            return points_spent(sheet), None
        case "tl":
            return figure("TL", sheet.tl), None
    return stat(sheet, key), stat_now(sheet, now, key)


def show_score(sheet: Sheet, now: Condition, key: str, stance: Stance = AT_EASE) -> Score:
    name = _OTHERS.get(key) or _BEST.get(key) or stat_name(sheet, key)
    if key in _BEST and not _figures(sheet, HEALTHY, key)[1]:
        return Score(name, "–", working=_("No ready weapon or shield gives one."))
    if key in _DAMAGE:
        terms = [f"{label} {signed(amount)}" for label, amount in extras(sheet, key) if amount]
        terms += [_("adjustment {dice}d").format(dice=signed(dice))] if (dice := score(sheet, f"{key}_dice")) else []
        return Score(
            name,
            str(basic_damage(sheet, key)),
            working=", ".join([_("striking ST {st}").format(st=score(sheet, "striking_st")), *terms]),
        )
    if key == "fp" and not sheet.has_fp:
        return Score(name, "–", working=_("None. Type a number to give FP."))
    normal, current = _figures(sheet, now, key, stance)

    def text(found: Figure) -> str:
        if key in _WEIGHTS:
            return weight(found.value, sheet.metric)
        return (
            signed(found.value)
            if key in _BONUS_ONLY
            else number(found.value if key in ("speed", "points") else found.whole)
        )

    cost = stat_cost(sheet, key) if key in definitions(sheet) else 0
    aside = encumbrance(sheet).name if key == "load" else f"[{cost}]" if cost else ""
    aside += "±" if sheet.adjustments.get(key) else ""
    changed = text(current) if current and current.value != normal.value else ""
    if current is None and (kind := defense_kind(key)):
        obstacles = (each.obstacle for each in defenses_now(sheet, now, stance) if each.kind == kind)
        return Score(name, text(normal), now="–", working=next(obstacles, ""))
    return Score(name, text(normal), now=changed, aside=aside, working=(current or normal).working, cost=cost)


def with_typed_score(sheet: Sheet, key: str, text: str) -> Sheet:
    """What can be bought is bought; any other figure is adjusted. An empty cell goes back to the base."""
    name = _OTHERS.get(key) or stat_name(sheet, key)
    if key in _BEST:
        raise Refusal(_("Parry and Block follow from skill. For a bonus to them, use the Scores tab."))
    if key == "tl":
        return sheet.but(tl=parse_whole(text, name, *SCORE_RANGES[key]))
    if key == "fp" and text.strip().lower() in ("-", "–", "none", "n/a"):
        return sheet.but(has_fp=False)
    if not text.strip():
        return with_typed_adjustment(sheet.but(bought=with_entry(sheet.bought, key, 0)), key, "")
    if key in _DAMAGE:
        dice = parse_dice(text)
        if not dice.count or dice.sides != 6 or dice.times != 1:
            raise Refusal(_("{name} is six-sided dice plus or minus a number, such as 2d-1.").format(name=name))
        return with_damage(sheet, key, dice)
    low, high = (-MAX_HP, MAX_HP) if key in (*_BONUS_ONLY, "points") else SCORE_RANGES.get(key, (0, MAX_HP))
    parse = parse_number if key in ("speed", "points") else parse_whole
    value = parse_weight(text, sheet.metric) if key in _WEIGHTS else parse(text, name, low, high)
    if key in definitions(sheet):
        return with_score(sheet.but(has_fp=True) if key == "fp" else sheet, key, value)
    change = value - _figures(sheet, HEALTHY, key)[0].value
    return sheet.but(adjustments=with_entry(sheet.adjustments, key, sheet.adjustments.get(key, 0) + change))


def adjustment_text(sheet: Sheet, key: str) -> str:
    return signed(sheet.adjustments[key]) if key in sheet.adjustments else ""


def with_typed_adjustment(sheet: Sheet, key: str, text: str) -> Sheet:
    adjustments = with_entry(sheet.adjustments, key, parse_number(text or "0", _("An adjustment"), -MAX_HP, MAX_HP))
    return sheet.but(adjustments=adjustments if text else with_entry(adjustments, f"{key}_dice", 0))


def defense_kind(key: str) -> DefenseKind | None:
    return next((each for each in get_args(DefenseKind) if key.removesuffix(" level") == each), None)


def roll_for(sheet: Sheet, now: Condition, key: str) -> Figure | None:
    """The target for a roll against this score, if it is one that is rolled."""
    if kind := defense_kind(key):
        return defense_now(sheet, now, kind)
    rolled = key in definitions(sheet) and key not in _NOT_ROLLED
    return stat_now(sheet, now, key, stat_name(sheet, key)) if rolled else None
