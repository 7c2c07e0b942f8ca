"""The traits that change how injury works, recognised by name however a sheet spells them."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, get_args

from engine.sheet.bonuses import active_traits, levels_of
from engine.sheet.model import Sheet
from engine.sheet.rows import Trait
from engine.text import HOUR, MINUTE, folded, plain
from engine.values import per_value

Tolerance = Literal[
    "Unliving", "Homogenous", "Diffuse", "No Blood", "No Brain", "No Vitals", "No Head", "No Neck", "No Eyes"
]
LeveledTrait = Literal["Hard to Kill", "Easy to Kill", "Hard to Subdue", "Slow Healing", "Damage Reduction"]
PlainTrait = Literal[
    "Fit", "Very Fit", "Unfit", "Very Unfit", "High Pain Threshold", "Low Pain Threshold", "Rapid Healing",
    "Very Rapid Healing", "Unhealing", "Recovery", "Fragile (Unnatural)", "Unkillable", "Supernatural Durability",
    "Machine", "Immunity to Poison",
]  # fmt: skip
TraitName = Literal[Tolerance, LeveledTrait, PlainTrait]
# Names on a sheet that stand for something else, depending on their details.
_Heading = Literal[TraitName, "Injury Tolerance", "Fragile", "Regeneration", "Vulnerability", "Resistant"]
TOLERANCES: tuple[Tolerance, ...] = get_args(Tolerance)
LEVELED: tuple[LeveledTrait, ...] = get_args(LeveledTrait)
# Seconds between ticks, and HP a tick (B80).
REGENERATION = {
    "Slow": (12 * HOUR, 1),
    "Regular": (HOUR, 1),
    "Fast": (MINUTE, 1),
    "Very Fast": (1, 1),
    "Extreme": (1, 10),
}
_SPEED_WORDS = {
    "Extreme": r"extreme|10 ?hp ?(/|per |a )sec",
    "Very Fast": r"very fast|(/|per )sec",
    "Fast": r"fast|(/|per )min",
    "Slow": r"slow|12 ?h(ou)?r",
    "Regular": r"regular|(/|per )h(ou)?r",
}
_INCLUDED: dict[TraitName, tuple[TraitName, ...]] = {
    "Homogenous": ("No Brain", "No Vitals"),
    "Diffuse": ("No Brain", "No Vitals", "No Blood"),
    "Very Rapid Healing": ("Rapid Healing",),
    "Machine": ("Immunity to Poison",),
}
_SPELLINGS: dict[str, _Heading] = {
    **{name.lower(): name for name in get_args(_Heading)},
    "homogeneous": "Homogenous",
    **dict.fromkeys(("high pain tolerance", "hpt"), "High Pain Threshold"),
    "low pain tolerance": "Low Pain Threshold",
    "regen": "Regeneration",
    "it": "Injury Tolerance",
    "vulnerable": "Vulnerability",
    "fit, very": "Very Fit",
    "unfit, very": "Very Unfit",
    "rapid healing, very": "Very Rapid Healing",
    "unnatural": "Fragile (Unnatural)",
    "meta-trait: machine": "Machine",
    **dict.fromkeys(("immunity", "immune", "resistance"), "Resistant"),
}
_NOT_MEANT = re.compile(r"@[^@]*@|(?:\bnot|n['’]t|\bexcept|\bexcluding)\b[^.;)]*")  # a blank, or an exception
UNNAMED_SOURCE = "vulnerable"


class Vulnerability(NamedTuple):
    source: str  # empty for every attack
    times: int


class InjuryTraits(NamedTuple):
    levels: dict[TraitName, int]  # by name, with those that others include
    own: tuple[TraitName, ...]  # the names, without those that others include
    regeneration: str  # its speed
    vulnerabilities: tuple[Vulnerability, ...]
    bane: str  # the hits whose wounds Regeneration does not heal

    def __call__(self, name: TraitName) -> int:
        """The level of a trait: 1 for one without levels, and 0 where it is absent."""
        return self.levels.get(name, 0)

    def listed(self, details: bool = True) -> list[str]:
        names = [f"{name} {self(name)}" if name in LEVELED else name for name in self.own]
        if self.regeneration:
            bane = f"; Bane, {self.bane}" if self.bane else ""
            names.append(f"Regeneration ({self.regeneration}{bane})" if details else "Regeneration")
        return names + [
            f"Vulnerability ({source} x{times})" if source and details else f"Vulnerability {times}"
            for source, times in self.vulnerabilities
        ]


@lru_cache(maxsize=4096)
def _split(name: str) -> tuple[_Heading | None, str]:
    """The trait that a name starts with, if it is one of ours, and the details that follow."""
    typed = folded(name)
    typed = re.sub(r"^(slow|regular|fast|very fast|extreme) regeneration", r"regeneration (\1)", typed)
    ends = [match.start() for match in re.finditer(r"\s*[(:;,\[]| [-+x/]?\s?\d| - | to ", typed[:60])]
    for cut in (len(typed), *reversed(ends)):
        if known := _SPELLINGS.get(typed[:cut]):
            return known, typed[cut:]
    return None, ""


def is_injury_trait(name: str) -> bool:
    return bool(_split(name)[0])


def _number_in(text: str) -> int:
    """A level that the text starts with. A percentage or a cost is none."""
    match = re.match(r"[\s(:,/x+]*(?:level |lvl |divisor )?(\d{1,6})(?![\d%])", text)
    return int(match[1]) if match else 0


def _regeneration(details: str, notes: str) -> str:
    """The speed of a Regeneration, or nothing where it does not heal wounds."""
    if re.search(r"(fatigue|radiation|energy reserve|fp|er) only", details):
        return ""
    found = (speed for text in (details, notes) for speed, words in _SPEED_WORDS.items() if re.search(words, text))
    return next(found, "Regular")


def _bane(trait: Trait, suffix: str) -> str:
    """What a Regeneration does not heal, wherever the trait says so."""
    modifiers = (f"{each.name}, {each.notes}" for each in trait.modifiers if each.enabled)
    text = plain("; ".join([suffix, *modifiers, trait.notes])).lower()
    starts = r"\bbane\b|\bnot (?:vs\.?|against|versus|for|from)|\bexcept\b"
    starts += r"|(?:does ?n[o']t|cannot|can't|won't) (?:heal|regenerate)"
    banes = re.findall(rf"(?:{starts})[ ,:(]*([^;).]*)", text)
    banes = [
        re.sub(r",? ?[+-]\d+ ?%.*|@[^@]*@|\b(?:damage|injury|wounds)(?: from)?\b", "", each).strip(" ,")
        for each in banes
    ]
    return ", ".join(filter(None, banes))


def _immune_to_poison(trait: Trait, details: str) -> bool:
    """Total immunity, and not a bonus to resist or an immunity to one poison."""
    text = f"{trait.name}; {details}; {trait.notes}".lower()
    hazard = re.search(r"(?<!ingested )(?<!specific )\bpoisons?\b|metabolic", _NOT_MEANT.sub("", text))
    return bool(hazard) and "immun" in text and not re.search(r"\+ ?[38]\b", text)


def _tolerances(details: str, levels: int) -> list[tuple[TraitName, int]]:
    details = details.replace("homogeneous", "homogenous")
    found: list[tuple[TraitName, int]] = [(name, 1) for name in TOLERANCES if name.lower() in details]
    if match := re.search(r"damage reduction([^;]*)", details):
        found.append(("Damage Reduction", _number_in(match[1]) or max(2, levels)))
    return found


def _vulnerability(trait: Trait, details: str) -> Vulnerability:
    text = f"{details}; {trait.notes.lower()}"
    times = re.search(r"x ?(\d{1,3})|(\d{1,3}) ?x", text)
    filler = (
        r"x ?\d+|\d+ ?[x%]?|\b(wounding|multiplier|very|common|occasional|rare|rarity|attacks?|damage|from|to)\b|@\w+@"
    )
    lists = (piece.split(",") for piece in re.sub(filler, " ", text).split(";"))
    pieces = (", ".join(filter(None, (" ".join(re.findall(r"[\w/]+", e)) for e in names))) for names in lists)
    source = next((piece for piece in pieces if piece), UNNAMED_SOURCE if trait.modifiers else "")
    multiplier = int(times[1] or times[2]) if times else _number_in(details) or int(trait.levels or 0)
    return Vulnerability(source, max(2, multiplier))


@per_value
def injury_traits(sheet: Sheet) -> InjuryTraits:
    levels: dict[TraitName, int] = {}
    speed, bane, vulnerabilities = "", "", []
    for trait in active_traits(sheet):
        name, suffix = _split(trait.name)
        if not name or (levels_of(sheet).get(trait.id) == 0 and name in LEVELED and name != "Damage Reduction"):
            continue
        chosen = [modifier for modifier in trait.modifiers if modifier.enabled]
        details = plain("; ".join([suffix, *(modifier.name for modifier in chosen)])).lower()
        level = _number_in(suffix) or int(levels_of(sheet).get(trait.id, 0))
        found: list[tuple[TraitName, int]]
        if name == "Injury Tolerance":
            level = level or max((int(modifier.levels) for modifier in chosen), default=0)
            found = _tolerances(details, level) or _tolerances(trait.notes.lower(), level)
        elif name == "Damage Reduction":
            found = [(name, max(2, level))]
        elif name == "Fragile":
            found = [("Fragile (Unnatural)", 1)] if "unnatural" in details else []
        elif name == "Regeneration":
            found, speed = [], _regeneration(details, trait.notes.lower()) or speed
            bane = _bane(trait, suffix) or bane
        elif name == "Resistant":
            notes = "; ".join(modifier.notes for modifier in chosen)
            found = [("Immunity to Poison", 1)] if _immune_to_poison(trait, f"{details}; {notes}") else []
        elif name == "Vulnerability":
            found = []
            vulnerabilities.append(_vulnerability(trait, "; ".join([details, *(m.notes.lower() for m in chosen)])))
        else:
            found = [(name, level or 1)]
        for each, amount in found:
            stacks = each in LEVELED and each != "Damage Reduction"
            levels[each] = levels.get(each, 0) + amount if stacks else max(levels.get(each, 0), amount)
    included = {each: 1 for name in levels for each in _INCLUDED.get(name, ())}
    return InjuryTraits(included | levels, tuple(levels), speed, tuple(vulnerabilities), bane)
