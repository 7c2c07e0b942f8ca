"""What people type for a name: `Bad Temper (12) [-10]`, `Broadsword-14`, `Guns (Pistol) (E) DX+1 [2]`."""

import re

from engine.editing.buying import with_level
from engine.sheet import catalogue
from engine.sheet.model import Sheet
from engine.sheet.points import SELF_CONTROL, trait_cost
from engine.sheet.rows import Learned, Skill, Trait
from engine.sheet.skills import FIRST_POINT
from engine.sheet.stats import score
from engine.text import plain

_TRAIT = re.compile(
    r"(?P<name>.+?)(?: ?\((?:CR:? ?)?(?P<roll>6|9|12|15)\))?(?: ?[\[{](?P<cost>[+-]?\d{1,6})[\]}])?", re.IGNORECASE
)


def trait_named(trait: Trait, text: str) -> Trait:
    """A cost in brackets is the finished one."""
    match = _TRAIT.fullmatch(plain(text)[:1000])
    if not match or not (match["roll"] or match["cost"]):
        return catalogue.named(trait, text.strip())
    trait = catalogue.named(trait, match["name"])
    trait = trait.but(self_control=int(match["roll"] or trait.self_control))
    if not match["cost"] or trait_cost(trait).value == int(match["cost"]):
        return trait
    trait = trait.but(points=int(int(match["cost"]) / SELF_CONTROL.get(trait.self_control, 1)), per_level=0)
    gap = int(match["cost"]) - trait_cost(trait).value
    return trait.but(adjustment=trait.adjustment + gap) if gap else trait


def learned_named(sheet: Sheet, row: Learned, text: str) -> Learned:
    """A level needs its dash or its difficulty, since a name may end in a number."""
    from engine.files.stat_block.lists import read_learning  # slow to load

    typed = plain(text)[:1000]
    found = (
        read_learning(typed)
        if re.search(r"[^\W\d]\)? ?- ?\d\d?$|\[\d+\]|\((?:VH|[EAH])\)|\w/(?:VH|[EAH])\b", typed)
        else None
    )
    if found is None:
        match = re.fullmatch(r"(.*?)\s*\(([^()]*)\)", text.strip()[:1000])
        return (
            row.but(name=match[1], specialization=match[2]) if match else row.but(name=text.strip(), specialization="")
        )
    row = row.but(name=found.name, specialization=found.specialization, notes=found.notes or row.notes)
    if found.tech_level and isinstance(row, Skill):
        row = row.but(tech_level=found.tech_level)
    if found.stat or not row.stat or row.difficulty:  # or else its score has yet to be asked for
        row = row.but(
            stat=found.stat or row.stat,
            difficulty=next((each for each in FIRST_POINT if each == found.difficulty), row.difficulty),
        )
    return with_level(
        sheet, row, score(sheet, row.stat) + (found.relative or 0) if found.level is None else found.level
    )
