"""Bonuses, modifiers and defaults as a line of text. A clause that is left as it was keeps all that it stood for."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from typing import TypeVar, get_args

from engine.errors import Refusal
from engine.rules.state.roll_kinds import CHECK_KINDS
from engine.sheet.armor import qualified, split_dr
from engine.sheet.body import known_as, singular
from engine.sheet.hit_filter import parse_filter
from engine.sheet.model import Sheet
from engine.sheet.points import modifier_levels
from engine.sheet.rows import (
    Bonus,
    BonusKind,
    BonusScope,
    Change,
    CostUnit,
    Default,
    DefaultKind,
    Modifier,
    Trait,
    WeaponAspect,
)
from engine.sheet.stats import stat_key, stat_name
from engine.sheet.tree import leaves
from engine.text import fraction, number, offset, parse_fraction, parse_number, parse_weight, plain, signed
from engine.translation import _
from engine.values import new_id

T = TypeVar("T")
_NUMBER = r"[+-]?\s*\d{1,9}(?:\.\d+)?"
_PER = r"(?P<per>(?:\s*(?:/|per )\s*(?:level|lvl|die))*)"
_ARMOR = re.compile(
    rf"(?:dr\s*(?P<amount>{_NUMBER}))(?:/(?P<second>\d{{1,9}}))?\s*(?P<star>\*?){_PER}(?P<rest>.*)"
    rf"|(?P<ahead>{_NUMBER})(?P<per2>/level)? dr\b(?P<rest2>.*)",
    re.IGNORECASE,
)
_BONUS = re.compile(rf"(?P<amount>{_NUMBER})(?P<percent>%?){_PER}\s*(?:to\s+)?(?P<rest>.*)", re.IGNORECASE)
_NAMED = re.compile(
    r"(?P<name>.*?)(?:\s*\((?P<detail>[^()]*)\))?(?:\s*\[(?P<tag>[^\]]*)\])?(?:\s*<(?P<category>[^>]*)>)?"
)
_ASPECTS = "|".join(sorted(filter(None, get_args(WeaponAspect)), key=len, reverse=True))
_WEAPON = re.compile(
    rf"(?P<own>own )?(?P<kind>attack|damage|{_ASPECTS})(?: (?P<by>with|weapon) (?P<target>.+?))?"
    r"(?: for (?P<usage>.+?))?(?: at (?P<least>[+-]\d{1,3}))?",
    re.IGNORECASE,
)
_ARMOR_QUALITY = re.compile(r"\b(?:flexible|rigid|hardened(?: \d)?|(?:semi.?)?ablative|only)\b")
_CONDITION_START = re.compile(r"\b(?:(?:vs\.?|against) |(?=except |not |from |front|rear))")
_COST = r"(?:[+-]|\bx|\*)\d+(?:[./]\d+)? ?%?|\d+ ?%"
_MODIFIER = re.compile(
    rf"(?P<name>.*?)[ ,]*(?:(?P<cost>{_COST})(?: ?(?:points?|pts?))?|[(\[](?P<bracketed>{_COST})[)\]])?"
)
_AIMED_KINDS: dict[str, BonusKind] = {"skill points": "skill points", "spell points": "spell points", "trait": "trait"}
_DEFAULT_KINDS: dict[str, DefaultKind] = {"": "skill", "parry": "parry", "block": "block"}


def _split(text: str) -> list[str]:
    return list(filter(None, map(str.strip, " ".join(plain(text).split()).split(";"))))


def _clauses(
    text: str, old: Sequence[T], show: Callable[[T], str], read: Callable[[str], Sequence[T]]
) -> tuple[T, ...]:
    unchanged = defaultdict(list)
    for each in old:
        unchanged[plain(show(each))].append(each)
    return tuple(
        each
        for clause in _split(text)
        for each in ([unchanged[clause].pop(0)] if unchanged[clause] else read(clause[:300]))
    )


def _one_clause(text: str) -> str:
    return " ".join(text.replace(";", ",").split())


def bonus_text(sheet: Sheet, bonus: Bonus) -> str:
    per = ("/level" if bonus.per_level else "") + ("/die" if bonus.per_die else "")
    if bonus.kind == "dr":
        without_vitals = "torso" in bonus.target.split(", ") and "vitals" not in bonus.target
        places = f"{bonus.target} only" if without_vitals else bonus.target
        qualities = [
            "flexible" if bonus.flexible else "",
            f"hardened {bonus.hardened}" if bonus.hardened else "",
            bonus.ablation,
        ]
        against = bonus.against if _CONDITION_START.match(bonus.against) or not bonus.against else f"vs {bonus.against}"
        return _one_clause(f"DR {number(bonus.amount)}{per} {places} {' '.join(qualities)} {against}")
    target = bonus.target + (f" ({bonus.specialization})" if bonus.specialization else "")
    tags = (f" [{bonus.tag}]" if bonus.tag else "") + (f" <{bonus.category}>" if bonus.category else "")
    if bonus.kind in ("skill", "spell"):
        what = f"{bonus.kind}{'' if bonus.target else 's'} {target}{tags}"
    elif bonus.kind in ("skill points", "spell points", "trait"):
        what = f"{bonus.kind} {target}{tags}"
    elif bonus.kind in ("attack", "damage", "weapon"):
        own = bonus.scope == "own"
        by = (
            f"{'weapon' if bonus.scope == 'name' else 'with'} {target or '*'}{tags}"
            if not own and target + tags
            else ""
        )
        usage = bonus.specialization if own else bonus.usage
        least = "" if bonus.from_relative is None else f"at {signed(bonus.from_relative)}"
        what = f"{'own' if own else ''} {bonus.aspect or bonus.kind} {by} {usage and f'for {usage}'} {least}"
    else:
        name = stat_name(sheet, bonus.target)
        what = {"stat": name, "cost": f"{name} cost", "roll": f"{target} roll", "note": f"note {target}"}[bonus.kind]
    return _one_clause(f"{signed(bonus.amount)}{'%' if bonus.kind == 'cost' or bonus.percent else ''}{per} {what}")


def bonuses_text(sheet: Sheet, bonuses: Sequence[Bonus]) -> str:
    return "; ".join(bonus_text(sheet, bonus) for bonus in bonuses)


def _read_armor(sheet: Sheet, match: re.Match[str]) -> list[Bonus]:
    """Armor on the torso covers the vitals too, unless it says `only`."""
    rest = f"{match['rest'] or match['rest2'] or ''} ".lower()
    places, against = [*_CONDITION_START.split(rest, maxsplit=1), ""][:2]
    exact = "only" in places.split()
    places, against = (
        re.sub(r"\b(?:to|on)\b", "", _ARMOR_QUALITY.sub("", places)).strip(" ,"),
        " ".join(_ARMOR_QUALITY.sub("", against).split()).strip(" ,"),
    )
    names = [name.strip() for name in re.split(r",| and ", places) if name.strip()]
    known = {"all"}.union(*map(known_as, sheet.body.locations))
    for name in names:
        if singular(name) not in known:
            raise Refusal(
                _("“{name}” is not a location on this body. Put commas between locations: DR 2 torso, arms.").format(
                    name=name
                )
            )
    if "torso" in names and "vital" in known and "vitals" not in names and not exact:
        names.insert(names.index("torso") + 1, "vitals")
    amount = parse_number(match["amount"] or match["ahead"], "DR")
    if not parse_filter(against).understood:
        raise Refusal(
            _("“{condition}” is not understood. Name damage types, a substance or a direction.").format(
                condition=against
            )
        )
    bonus = Bonus("dr", ", ".join(names), amount, per_level=bool(match["per"] or match["per2"]), against=against)
    bonus = qualified(bonus.but(flexible=bool(match["star"])), [(rest, 0)])
    return split_dr(bonus, int(match["second"])) if match["second"] else [bonus]


def _read_bonus(sheet: Sheet, clause: str) -> list[Bonus]:
    armor = _ARMOR.fullmatch(clause)
    found = _read_armor(sheet, armor) if armor else _read_other(sheet, clause)
    if found[0].kind not in ("attack", "damage", "weapon"):
        size = armor or _BONUS.fullmatch(clause)
        if size and "die" in size["per"].lower():
            raise Refusal(_("“{clause}”: only a bonus to a weapon goes by its dice.").format(clause=clause))
        if size and not armor and size["percent"] and found[0].kind != "cost":
            raise Refusal(_("“{clause}”: only a cost or a weapon takes a percentage.").format(clause=clause))
    return found


def _read_other(sheet: Sheet, clause: str) -> list[Bonus]:
    if named_first := re.fullmatch(r"([^\W\d][^+\d]*?):? ?([+-]?\d{1,9})", clause):  # `DB 2`, `Dodge +1`
        clause = f"{named_first[2]} {named_first[1]}"
    match = _BONUS.fullmatch(clause)
    if not match:
        raise Refusal(
            _("“{clause}” does not start with an amount. Try “+1 Dodge”, “+1/level spells” or “DR 2 torso”.").format(
                clause=clause
            )
        )
    rest, per = match["rest"], match["per"].lower()
    bonus = Bonus(
        "stat", amount=parse_number(match["amount"], _("A bonus")), per_level="l" in per, per_die="die" in per
    )
    first, _separator, others = rest.partition(" ")
    stem, _separator, last = rest.lower().rpartition(" ")
    if key := stat_key(sheet, rest):
        return [bonus.but(target=key)]
    if first.lower() in ("reaction", "reactions"):
        return [bonus.but(kind="note", target=f"reaction {others}".strip())]
    if first.lower() == "note":
        return [bonus.but(kind="note", target=others)]
    if aimed := re.fullmatch(r"(skill points|spell points|trait)\b(.*)", rest, re.IGNORECASE):
        return [_aimed(bonus.but(kind=_AIMED_KINDS[aimed[1].lower()]), aimed[2])]
    if first.lower() in ("skill", "skills", "spell", "spells"):
        is_one = any(row.title.lower() == others.lower() for row in leaves(sheet.skills) + leaves(sheet.spells))
        names = [others] if is_one else re.split(r",\s*(?![^()]*\))", others)
        return [
            _aimed(bonus.but(kind="skill" if first.lower().startswith("skill") else "spell"), name) for name in names
        ]
    if last == "cost" and (key := stat_key(sheet, stem)):
        return [bonus.but(kind="cost", target=key)]
    if last in ("roll", "rolls") or rest.lower() in CHECK_KINDS:
        kind = stem if last.startswith("roll") else rest.lower()
        if kind not in CHECK_KINDS:
            raise Refusal(
                _("“{kind}” is not a kind of roll. They are: {names}.").format(kind=kind, names=", ".join(CHECK_KINDS))
            )
        return [bonus.but(kind="roll", target=kind)]
    if weapon := _WEAPON.fullmatch(rest):
        scope: BonusScope = "own" if weapon["own"] else "name" if (weapon["by"] or "").lower() == "weapon" else "skill"
        word, usage = weapon["kind"].lower(), weapon["usage"] or ""
        aspect: WeaponAspect = next((each for each in get_args(WeaponAspect) if each == word), "")
        bonus = _aimed(bonus, weapon["target"] or "").but(
            kind="weapon" if aspect else "attack" if word == "attack" else "damage",
            aspect=aspect,
            percent=bool(match["percent"]),
            scope=scope,
            from_relative=int(weapon["least"]) if weapon["least"] else None,
        )
        return [bonus.but(usage=usage) if scope == "skill" else bonus.but(specialization=bonus.specialization or usage)]
    skill = _aimed(bonus.but(kind="skill"), rest)
    if any(row.name.lower() == skill.target.lower() for row in leaves(sheet.skills)):
        return [skill]
    raise Refusal(
        _("“{rest}” is not a score or a skill on this sheet. For a skill to come, write “skill {rest}”.").format(
            rest=rest
        )
    )


def _aimed(bonus: Bonus, text: str) -> Bonus:
    match = _NAMED.fullmatch(text.strip())
    assert match
    return bonus.but(
        target=match["name"],
        specialization=match["detail"] or "",
        tag=match["tag"] or "",
        category=match["category"] or "",
    )


def parse_bonuses(sheet: Sheet, text: str, old: Sequence[Bonus] = ()) -> tuple[Bonus, ...]:
    return _clauses(text, old, lambda bonus: bonus_text(sheet, bonus), lambda clause: _read_bonus(sheet, clause))


def modifier_cost(modifier: Modifier) -> str:
    if modifier.unit == "times":
        return f"x{fraction(modifier.cost)}"
    return f"{signed(modifier.cost)}%" if modifier.unit == "percent" else signed(modifier.cost)


def with_cost(modifier: Modifier, text: str) -> Modifier:
    typed = plain(text).lower()
    unit: CostUnit = "percent" if typed.endswith("%") else "times" if typed.startswith(("x", "*")) else "points"
    return modifier.but(
        unit=unit, cost=parse_fraction(typed.strip("x*%") or "0", _("A cost, such as +20%, -5 or x2,"), -1e4, 1e4)
    )


def modifier_text(modifier: Modifier, trait: Trait) -> str:
    times = modifier_levels(modifier, trait)
    levels = f" {number(times)}" if modifier.levels or modifier.per_trait_level else ""
    total = modifier.but(cost=modifier.cost * times)
    return _one_clause(f"{modifier.name}{levels} {modifier_cost(total) if total.cost else ''}")


def parse_modifiers(text: str, trait: Trait) -> tuple[Modifier, ...]:
    """The text lists those that are on. Those that are off stay as they are."""
    old, typed_out, free = trait.modifiers, Counter(_split(text)), list[Modifier]()
    for each in old:  # one whose clause is left as it was cannot stand for another too
        shown = plain(modifier_text(each, trait))
        typed_out[shown] -= each.enabled
        free += [] if each.enabled and typed_out[shown] >= 0 else [each]

    def read(clause: str) -> list[Modifier]:
        match = _MODIFIER.fullmatch(clause)
        assert match
        name, cost = match["name"], match["cost"] or match["bracketed"]
        if re.search(r"(?<!\w)[+-]\d+ ?%", name):
            raise Refusal(_("“{clause}” has a cost inside its name. Put “;” between modifiers.").format(clause=clause))
        known = next((each for each in free if each.name.lower() == name.lower()), None)
        modifier = free.pop(free.index(known)).but(enabled=True) if known else Modifier(new_id(), name)
        return [with_cost(modifier.but(levels=0, per_trait_level=False), cost) if cost else modifier]

    typed = _clauses(text, [each for each in old if each.enabled], lambda each: modifier_text(each, trait), read)
    chosen = {modifier.id: modifier for modifier in typed}
    return (*chosen.values(), *(each for each in old if not each.enabled and each.id not in chosen))


def change_text(change: Change, of_weight: bool) -> str:
    if not change.amount and change.unit != "times":
        return ""
    forms = {
        "times": f"x{fraction(change.amount)}",
        "percent": f"{signed(change.amount)}%",
        "cf": f"{signed(change.amount)} CF",
    }
    return forms.get(change.unit) or signed(change.amount) + (" lb" if of_weight else "")


def parse_change(text: str, old: Change, metric: bool | None) -> Change:
    """`+3 CF`, `x2/3`, `+20%`, or an amount. `metric` is None for a cost."""
    typed, what = plain(text).lower().replace("$", ""), _("A change, such as +3 CF, x2/3, +20% or +50,")
    if typed.endswith("cf") and metric is not None:
        raise Refusal(_("A cost factor changes the cost. For the weight, type x2/3, +20% or +2 lb."))
    if typed.endswith("cf"):
        return old.but(amount=parse_number(typed[:-2], what), unit="cf", stage="base")
    if typed.startswith(("x", "*")):
        return old.but(amount=parse_fraction(typed[1:], what, 0, 1e6), unit="times")
    if typed.endswith("%"):
        return old.but(amount=parse_number(typed[:-1], what), unit="percent")
    if metric is None:
        return old.but(amount=parse_number(typed or "0", what), unit="plus")
    pounds = parse_weight(typed.lstrip("+-") or "0", metric)
    return old.but(amount=-pounds if typed.startswith("-") else pounds, unit="plus")


def default_text(sheet: Sheet, default: Default) -> str:
    name = stat_name(sheet, default.name) if default.kind == "stat" else default.name
    name += f" ({default.specialization})" if default.specialization else ""
    return _one_clause(
        offset(f"{name} {default.kind.title()}" if default.kind in ("parry", "block") else name, default.modifier)
    )


def parse_defaults(sheet: Sheet, text: str, old: Sequence[Default] = ()) -> tuple[Default, ...]:
    def read_one(piece: str) -> Default:
        match = re.fullmatch(r"(.+?)(?: ?\(([^()]*)\))?( parry| block)? ?([+-] ?\d{1,3})?", piece, re.IGNORECASE)
        if not match or not re.search(r"[^\W\d]", match[1]):
            raise Refusal(
                _("“{piece}” is not a skill or a score. Try “Broadsword; Shortsword-2; DX-5”.").format(piece=piece)
            )
        modifier = int((match[4] or "0").replace(" ", ""))
        if key := stat_key(sheet, match[1]):
            return Default("stat", key, modifier)
        return Default(_DEFAULT_KINDS[(match[3] or "").strip().lower()], match[1], modifier, match[2] or "")

    def read(clause: str) -> list[Default]:
        return [read_one(piece.strip()) for piece in re.split(r",(?![^()]*\))", clause) if piece.strip()]

    return _clauses(text, old, lambda default: default_text(sheet, default), read)
