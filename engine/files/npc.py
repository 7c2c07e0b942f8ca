"""A sheet made from finished figures, as a stat block or a spreadsheet gives them."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from engine.errors import Refusal
from engine.limits import MAX_HP
from engine.sheet import catalogue
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Default, Item, Skill, Spell, Trait, Weapon
from engine.sheet.skills import ratings
from engine.sheet.stats import STANDARD, score, with_score
from engine.sheet.weapons import attacks
from engine.text import parse_number, parse_whole
from engine.values import new_id

# Every way to write the name of a figure, in lower case.
FIGURES = {
    **{key: key for key in ("st", "dx", "iq", "ht", "hp", "fp", "will", "per", "speed", "move", "sm")},
    **{key: key for key in ("dodge", "parry", "block", "dr", "tl")},
    "strength": "st",
    "dexterity": "dx",
    "intelligence": "iq",
    "health": "ht",
    "hit points": "hp",
    "fatigue points": "fp",
    "willpower": "will",
    "perception": "per",
    "basic speed": "speed",
    "basic move": "move",
    "size modifier": "sm",
    "damage resistance": "dr",
    "tech level": "tl",
}
R = TypeVar("R", Skill, Spell)
_RANGES = {"hp": (1, MAX_HP), "sm": (-100, 100), "tl": (0, 12)}
ATTACK = re.compile(
    r"(?P<name>[^\W\d_][^:;.\n]{0,60}?)\s*(?:\((?P<level>\d{1,2})[^)\n]{0,30}\)|-(?P<dashed>\d{1,2}))\s*:\s*"
)
_LEVELED = re.compile(
    r"(?P<name>.+?)(?:/TL\d*\^?)?(?: \((?!(?:E|A|H|VH)\))(?P<detail>[^)]*)\))?(?: \((?P<difficulty>E|A|H|VH)\))?"
    r"(?: (?P<stat>DX|IQ|HT|Will|Per)(?:[+-]\d+)?)?(?: ?\[(?P<points>\d{1,4})\])?(?: ?- ?| )(?P<level>\d{1,3})\D*"
)
_ARMOR = re.compile(r"(?:DR|Damage Resistance):? (\d{1,6})", re.IGNORECASE)


def read_figure(key: str, text: str) -> float:
    name = STANDARD[key].name if key in STANDARD else key.upper() if len(key) == 2 else key.title()
    if key == "speed":
        return parse_number(text.replace(",", "."), name, 0, 10_000)
    if re.fullmatch(r"[1-9]\d{0,2}\.000", text.strip()):
        raise Refusal(
            f"{name} “{text.strip()}” could be {text.split('.')[0]} or {text.replace('.', '')}: drop the point."
        )
    return parse_whole(text.rstrip("*") if key == "dr" else text, name, *_RANGES.get(key, (0, MAX_HP)))


def split_list(text: str) -> list[str]:
    """Items apart by semicolons or, where there are none, by commas outside brackets."""
    separator = ";" if ";" in re.sub(r"\([^()]*\)", "", text) else ","
    items = re.findall(rf"(?:\([^()]*\)|[^{separator}])+", " ".join(text.split()))
    return [cleaned for item in items if (cleaned := item.strip(" .").removeprefix("and "))]


@dataclass
class Npc:
    name: str = ""
    figures: dict[str, float] = field(default_factory=dict)
    has_fp: bool = True
    flexible: bool = False
    gender: str = ""
    traits: list[str] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    equipment: list[str] = field(default_factory=list)
    attacks: list[tuple[str, int | None, str]] = field(default_factory=list)  # name, level, what it does
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def sheet(self) -> Sheet:
        figures = self.figures
        sheet = Sheet(
            new_id(),
            self.name,
            gender=self.gender,
            has_fp=self.has_fp,
            tl=int(figures.get("tl", 3)),
            traits=self._traits(),
        )
        for key in (*STANDARD, "dodge"):
            if key in figures:
                sheet = with_score(sheet, key, figures[key])
        sheet = sheet.but(
            skills=tuple(row for text in self.skills if (row := self._learned(sheet, Skill(new_id()), text))),
            spells=tuple(spell for text in self.spells if (spell := self._learned(sheet, Spell(new_id()), text))),
            equipment=tuple(Item(new_id(), name) for name in self.equipment),
            weapons=tuple(self._weapon(sheet, *attack) for attack in self.attacks),
        )
        for key in ("parry", "block"):
            if key in figures:
                sheet = _with_defense(sheet, key, int(figures[key]))
        return sheet.but(notes="\n".join(self.notes), warnings=tuple(self.warnings))

    def _traits(self) -> tuple[Trait, ...]:
        traits, armor = [], self.figures.get("dr")
        for text in self.traits:
            cost = re.search(r"\s*\[(-?\d{1,6})\]", text)
            name = text.replace(cost[0], "") if cost else text
            trait = Trait(new_id(), name)
            if match := _ARMOR.match(name):
                self.flexible |= "tough skin" in name.lower()
                armor = int(match[1]) if armor is None else armor
            else:
                trait = catalogue.named(trait, name)
            traits.append(trait.but(points=int(cost[1]), per_level=0) if cost else trait)
        if armor:
            bonus = Bonus("dr", "", 1, per_level=True, flexible=self.flexible)
            traits.append(Trait(new_id(), "DR", levels=armor, bonuses=(bonus,)))
        return tuple(traits)

    def _learned(self, sheet: Sheet, row: R, text: str) -> R | None:
        match = _LEVELED.fullmatch(text[:200])
        if not match:
            self.warnings.append(f"No level was found in “{text}”; it is kept in the notes.")
            self.notes.append(text)
            return None
        row = row.but(
            name=match["name"],
            specialization=match["detail"] or "",
            stat=(match["stat"] or row.stat).lower(),
            difficulty=match["difficulty"] or row.difficulty,
            points=max(1, int(match["points"] or 1)),
        )
        rating = ratings(sheet.but(skills=(row,))).of(row)
        return row.but(adjustment=int(match["level"]) - (rating.level.whole if rating else 0))

    def _weapon(self, sheet: Sheet, name: str, level: int | None, text: str) -> Weapon:
        damage, *rest = re.split(r"(?<!\d)[.,;]|[.,;](?!\d)", " ".join(text.split()), maxsplit=1)
        details = "".join(rest).strip()
        reach = re.search(r"Reach ([C\d][C\d,*-]*(?:, \d)?)", details, re.IGNORECASE)
        span = re.search(r"Range ([\d,/x.]*\d)", details, re.IGNORECASE)
        return Weapon(
            new_id(),
            name,
            "" if reach and len(details) <= len(reach[0]) + 1 else details,
            damage=damage.strip(),
            defaults=() if level is None else (Default("stat", "dx", level - score(sheet, "dx")),),
            ranged=bool(span),
            reach=reach[1].rstrip(",") if reach else "",
            range=span[1] if span else "",
        )


def _with_defense(sheet: Sheet, key: str, wanted: int) -> Sheet:
    """Give a Parry to the first melee weapon, or either defense to a row of its own."""
    armed = [weapon for weapon in sheet.weapons if weapon.defaults and not weapon.ranged and key == "parry"]
    weapon = armed[0] if armed else Weapon(new_id(), key.title(), defaults=(Default("stat", "dx"),))
    plain = getattr(attacks(sheet.but(weapons=(weapon.but(**{key: "0"}),)))[weapon.id], key).whole
    changed = weapon.but(**{key: str(wanted - plain)})
    return sheet.but(
        weapons=tuple(changed if each is weapon else each for each in sheet.weapons) + (() if armed else (changed,))
    )
