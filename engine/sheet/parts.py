"""The parts of this character's body that can be hit."""

from engine.sheet.body import Location, LocationKind, Part, parts_of
from engine.sheet.injury_traits import TraitName, injury_traits
from engine.sheet.model import Sheet
from engine.values import per_value

_REMOVED_KINDS: dict[TraitName, tuple[LocationKind, ...]] = {
    "No Head": ("skull", "face"),
    "No Neck": ("neck",),
    "No Eyes": ("eye",),
}


@per_value
def locations(sheet: Sheet) -> list[Location]:
    """The body's locations, less those that Injury Tolerance removes."""
    traits = injury_traits(sheet)
    gone = {kind for name, kinds in _REMOVED_KINDS.items() if traits(name) for kind in kinds}
    return [location for location in sheet.body.locations if location.kind not in gone] or [*sheet.body.locations]


@per_value
def parts(sheet: Sheet) -> dict[str, Part]:
    return {part.id: part for location in locations(sheet) for part in parts_of(location)}


@per_value
def torso(sheet: Sheet) -> Part:
    """Where a hit lands when it names no place."""
    every = list(parts(sheet).values())
    trunks = [part for part in every if part.location.kind == "torso"] or every
    return next((part for part in trunks if part.name in ("torso", "chest", "body")), trunks[0])
