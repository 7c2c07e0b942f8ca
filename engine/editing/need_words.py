"""Prerequisites in plain words."""

from collections.abc import Sequence

from engine.sheet.model import Sheet
from engine.sheet.prerequisites import prerequisites, unmet_rows, verdict_on
from engine.sheet.rows import Need, Row
from engine.sheet.stats import stat_name
from engine.text import capitalized, number, plural, weight
from engine.translation import _

_SMALL_WORDS = ("of", "to", "the", "and", "from", "with", "by", "a", "in")
_AMOUNTS = {
    "": "",
    "at least": "{amount}",
    "is": _("exactly {amount}"),
    "is not": _("other than {amount}"),
    "at most": _("at most {amount}"),
}


def wanted_name(pattern: str) -> str:
    """GCS's patterns are mostly in lower case."""
    name = pattern.strip("!*")
    return capitalized(" ".join(e if e in _SMALL_WORDS else capitalized(e) for e in name.split())) or _(
        "something unnamed"
    )


def _amount(need: Need, shown: str = "") -> str:
    return _AMOUNTS[need.compare].format(amount=shown or number(need.amount))


def _trait_or_skill(sheet: Sheet, need: Need) -> str:
    level = "" if need.compare == "at least" and not need.amount else _amount(need)
    name, detail = wanted_name(need.name), need.detail.strip("!*")
    if need.detail.startswith("!"):
        detail = _("not {detail}").format(detail=detail) if prerequisites(sheet).has_otherwise(need) else ""
    if need.kind == "skill":
        name = f"{name} ({wanted_name(detail)})" if detail else name
        return _("{skill} at {level}").format(skill=name, level=level) if level else name
    return " ".join(filter(None, [name, level, f"({detail})" if detail else ""]))


def _spells(need: Need) -> str:
    fields, count = {"amount": _amount(need) or "1", "name": wanted_name(need.name)}, need.amount
    if need.kind == "colleges":
        return plural("spells from {amount} college", "spells from {amount} colleges", count, **fields)
    if not need.name:
        return plural("{amount} spell", "{amount} spells", count, **fields)
    if need.kind == "spell" and need.amount <= 1 and need.compare in ("", "at least"):
        return _("a {name} spell").format(**fields) if need.name.strip("!*") and "*" in need.name else fields["name"]
    return plural("{amount} {name} spell", "{amount} {name} spells", count, **fields)


def _without_variants(parts: Sequence[Need]) -> list[Need]:
    """Of “Magery, but not One College” or “Magery (One College: Fire)”, the first says enough."""
    general = {(each.name, each.amount) for each in parts if each.kind == "trait" and each.detail.startswith("!")}
    return [each for each in parts if each.detail.startswith("!") or (each.name, each.amount) not in general]


def need_words(sheet: Sheet, need: Need, inner: bool = False) -> str:
    match need.kind:
        case "all" | "any":
            parts = _without_variants(need.parts) if need.kind == "any" else need.parts
            said = list(dict.fromkeys(need_words(sheet, part, inner or len(parts) > 1) for part in parts))
            text = (_(" or ") if need.kind == "any" else _(" and ")).join(said)
            text = _("at TL {level}, {what}").format(level=_amount(need), what=text) if need.compare else text
            return f"({text})" if inner and len(said) > 1 else text
        case "trait" | "skill":
            text = _trait_or_skill(sheet, need)
        case "stat":
            text = f"{' + '.join(stat_name(sheet, key) for key in (need.name, need.detail) if key)} {_amount(need)}"
        case "item":
            text = _("{item} in use").format(item=wanted_name(need.name or need.detail))
        case "load":
            text = _("{weight} in it").format(weight=_amount(need, weight(need.amount, sheet.metric)))
        case "count":
            text = plural("{amount} thing in it", "{amount} things in it", need.amount, amount=_amount(need))
        case "level":
            text = _("a level of {amount}").format(amount=_amount(need))
        case "script":
            text = _("what a script asks")
        case _:
            text = _spells(need)
    return text if need.has else _("to be without {what}").format(what=text)


def verdict_words(sheet: Sheet, row: Row) -> str:
    """What is missing, if anything is."""
    missing, unchecked = verdict_on(sheet, row)
    said = [_("Needs {what}.").format(what=need_words(sheet, each)) for each in missing]
    return " ".join([*said, *([_("A prerequisite is a script, and is not checked.")] if unchecked else [])])


def unmet_sentences(sheet: Sheet) -> list[str]:
    return [
        _("{name} needs {what}.").format(name=getattr(row, "title", row.name), what=need_words(sheet, need))
        for row, verdict in unmet_rows(sheet)
        for need in verdict.missing
    ]
