"""A character sheet: only what was entered. The modules beside this one derive the rest."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, TypeVar

from msgspec import Meta

from engine.limits import Number
from engine.sheet.body import HUMANOID, Body
from engine.sheet.rows import Award, Item, Skill, Spell, Trait, Weapon
from engine.sheet.strength import Progression
from engine.values import Value

T = TypeVar("T")
TechLevel = Annotated[int, Meta(ge=0, le=12)]
TABLES = ("traits", "skills", "spells", "weapons", "equipment", "awards")
PROFILE_FIELDS = ("player", "title", "gender", "age", "height", "weight", "appearance")


class Stat(Value, frozen=True):
    """The definition of a score: where it starts, and what a level of it costs."""

    key: str
    name: str
    base: str = ""  # the key of the stat that it starts from
    start: Number = 0
    cost: Number = 0
    size_discount: Number = 0  # percent off for each point of positive SM


class Sheet(Value, frozen=True, dict=True):
    id: str
    name: str = ""
    player: str = ""
    title: str = ""
    gender: str = ""
    age: str = ""
    height: str = ""
    weight: str = ""
    appearance: str = ""
    tl: TechLevel = 3
    metric: bool = False
    progression: Progression = "basic"
    has_fp: bool = True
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
    warnings: tuple[str, ...] = ()  # what an import approximated or left out
    portrait: bytes = b""

    @property
    def male(self) -> bool:
        return self.gender.strip().lower() in ("male", "m", "man", "boy", "masculine")


def per_sheet(compute: Callable[[Sheet], T]) -> Callable[[Sheet], T]:
    """Compute once for each sheet. Sheets are immutable, so the result lives as long as the sheet does."""
    key = f"{compute.__module__}.{compute.__name__}"

    @wraps(compute)
    def cached(sheet: Sheet) -> T:
        cache: dict[str, T] = sheet.__dict__
        if key not in cache:
            cache[key] = compute(sheet)
        return cache[key]

    return cached
