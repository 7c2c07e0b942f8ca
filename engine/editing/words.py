"""Bonuses and modifiers in plain words."""

from engine.editing.notation import modifier_cost
from engine.editing.reminders import reaction_of
from engine.sheet.model import Sheet
from engine.sheet.points import NO_SELF_CONTROL_ROLL, points_words
from engine.sheet.rows import Bonus, Modifier
from engine.sheet.stats import stat_name
from engine.text import number, signed
from engine.translation import _

SELF_CONTROL_WORDS = {
    0: _("None"),
    6: _("6 or less (rarely resists)"),
    9: _("9 or less"),
    12: _("12 or less (the usual)"),
    15: _("15 or less (mostly resists)"),
    NO_SELF_CONTROL_ROLL: _("No roll to resist"),
}


def _pattern_words(pattern: str) -> str:
    return _("all but {name}").format(name=pattern[1:]) if pattern.startswith("!") else pattern.replace("*", "…")


def _armor_words(armor: Bonus, per: str) -> str:
    qualities = [
        _("flexible") if armor.flexible else "",
        _("hardened {levels}").format(levels=armor.hardened) if armor.hardened else "",
        armor.ablation,
    ]
    amount = _("DR {amount}") if armor.amount >= 0 else _("{amount} less DR")
    is_led = armor.against.startswith(("except", "not ", "from ", "to "))
    pieces = [
        amount.format(amount=number(abs(armor.amount))) + per,
        _("on {places}").format(places=armor.target.replace("_", " "))
        if armor.target not in ("", "all")
        else _("all over"),
        armor.against if is_led or not armor.against else _("against {hits}").format(hits=armor.against),
        f"({', '.join(filter(None, qualities))})" if any(qualities) else "",
    ]
    return " ".join(filter(None, pieces))


def _target_words(sheet: Sheet, bonus: Bonus) -> str:
    name = _pattern_words(bonus.target) + (f" ({_pattern_words(bonus.specialization)})" if bonus.specialization else "")
    kind = _pattern_words(bonus.tag or bonus.category)
    match bonus.kind:
        case "stat":
            return _("all defenses") if bonus.target == "defenses" else stat_name(sheet, bonus.target)
        case "cost":
            return _("the cost of {score}").format(score=stat_name(sheet, bonus.target))
        case "roll":
            return _("{kind} rolls").format(kind=bonus.target)
        case "skill" | "skill points":
            what = name or (_("{kind} skills").format(kind=kind) if kind else _("all skills"))
        case "spell" | "spell points":
            what = name or (_("{kind} spells").format(kind=kind) if kind else _("all spells"))
        case "trait":
            return _("the level of {trait}").format(trait=name)
        case _:
            used = _("its own attacks") if bonus.scope == "own" else name or _("any weapon")
            return _("{figure} with {weapon}").format(figure=bonus.aspect or bonus.kind, weapon=used)
    return _("the points in {what}").format(what=what) if bonus.kind.endswith("points") else what


def bonus_words(sheet: Sheet, bonus: Bonus) -> str:
    per = (" " + _("a level") if bonus.per_level else "") + (" " + _("a die") if bonus.per_die else "")
    if bonus.kind == "dr":
        return _armor_words(bonus, per)
    amount = f"{signed(bonus.amount)}{'%' if bonus.percent or bonus.kind == 'cost' else ''}{per}"
    if who := reaction_of(bonus):
        return _("{amount} to reactions {who}").format(amount=amount, who=who)
    if bonus.kind == "note":
        return f"{amount} {bonus.target}"
    return _("{amount} to {what}").format(amount=amount, what=_target_words(sheet, bonus))


def modifier_cost_words(modifier: Modifier) -> str:
    if modifier.unit == "points" and modifier.cost:
        return points_words(modifier.cost)
    return modifier_cost(modifier).replace("x", "×") if modifier.cost else ""


def modifier_words(modifier: Modifier) -> str:
    name = f"{modifier.name} {number(modifier.levels)}" if modifier.levels else modifier.name
    return f"{name}, {modifier_cost_words(modifier)}" if modifier.cost else name
