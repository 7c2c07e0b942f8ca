"""A character sheet: only what was entered. The modules beside this one derive the rest."""

from typing import Annotated

from msgspec import Meta

from engine.limits import Number
from engine.sheet.body import HUMANOID, Body
from engine.sheet.rows import Award, Item, Skill, Spell, Trait, Weapon
from engine.sheet.strength import Progression
from engine.translation import _
from engine.values import Value

TechLevel = Annotated[int, Meta(ge=0, le=12)]
TABLES = {
    "traits": _("Traits"),
    "skills": _("Skills"),
    "spells": _("Spells"),
    "weapons": _("Weapons"),
    "equipment": _("Equipment"),
    "awards": _("Awards"),
}


class Stat(Value, frozen=True):
    """The definition of a score: where it starts, and what a level of it costs."""

    key: str
    name: str
    base: str = ""  # the key of the stat that it starts from
    start: Number = 0
    cost: Number = 0
    size_discount: Number = 0  # percent off for each point of positive SM
    pool: bool = False  # it is spent and regained, like FP


class Sheet(Value, frozen=True, dict=True):
    id: str
    name: str = ""
    player: str = ""
    title: str = ""
    gender: str = ""
    male: bool = False  # for hits to the groin; `gender` is only text
    left_handed: bool = False
    age: str = ""
    height: str = ""
    weight: str = ""
    appearance: str = ""
    tl: TechLevel = 3
    metric: bool = False
    progression: Progression = "basic"
    dice_for_adds: bool = False  # every +7 of damage is 2d, and +4 is 1d (B269)
    multiply_modifiers: bool = False  # limitations come off the enhanced cost (P102)
    has_fp: bool = True
    money: Number = 0
    budget: Number = 0  # starting points; awards add to them
    bought: dict[str, Number] = {}  # noqa: RUF012 - levels of each stat, paid for with points
    adjustments: dict[str, Number] = {}  # noqa: RUF012 - typed changes to any figure, at no cost
    stats: tuple[Stat, ...] = ()  # further stats, or other definitions of the standard ones
    body: Body = HUMANOID
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    equipment: tuple[Item, ...] = ()
    awards: tuple[Award, ...] = ()
    notes: str = ""
    gathered_as: str = ""  # a digest of the sheet as `woundtrack import` last took it
    warnings: tuple[str, ...] = ()  # what an import approximated or left out
    portrait: bytes = b""
    source: bytes = b""  # the file that it was imported from, which tells edits made here from the rest
    exported: bytes = b""  # the file that last went to GCS, for the same purpose
    source_name: str = ""  # of that file, which is the name of a character who has none in it


NOBODYS_SHEET = Sheet("")  # one value, so that what is worked out about it is kept
