"""The table of hit locations."""

from typing import get_args

from engine.editing.columns import (
    NAME,
    Column,
    Table,
    choice_column,
    flag_column,
    number_column,
    tags_column,
)
from engine.sheet.armor import protection
from engine.sheet.body import Location, LocationKind
from engine.sheet.model import Sheet
from engine.sheet.parts import torso
from engine.text import parse_whole, plain
from engine.translation import _


def _read_rolls(sheet: Sheet, location: Location, text: str) -> Location:
    if not plain(text).strip("-"):
        return location.but(rolls=None)
    low, _dash, high = plain(text).partition("-")
    bounds = sheet.body.dice, 6 * sheet.body.dice
    first = parse_whole(low, _("The roll"), *bounds)
    return location.but(rolls=(first, parse_whole(high or low, _("The roll's upper end"), first, bounds[1])))


def _read_total_dr(sheet: Sheet, location: Location, text: str) -> Location:
    guard = protection(sheet).get(location.id)
    worn = guard.figure.whole - location.dr if guard else 0
    return location.but(dr=parse_whole(text.partition("(")[0].strip("* ") or "0", "DR", 0, 10**9) - worn)


def _with_locations(sheet: Sheet, rows: tuple[Location, ...]) -> Sheet:
    """The vitals lie behind the torso, so they follow a change to its DR."""
    trunk = torso(sheet).location
    change = next((row.dr - trunk.dr for row in rows if row.id == trunk.id and trunk.kind == "torso"), 0)
    rows = tuple(row.but(dr=row.dr + change) if change and row.kind == "vitals" else row for row in rows)
    return sheet.but(body=sheet.body.but(locations=rows))


BODY = Table(
    "body",
    _("Body"),
    row_type=Location,
    columns=(
        NAME.but(title=_("Location")),
        Column(
            _("DR"),
            lambda sheet, row: protection(sheet)[row.id].text,
            _read_total_dr,
            12,
            key="total dr",
            derived=True,
            hint=_("With armor and traits. A star marks flexible armor."),
            working=lambda sheet, row: protection(sheet)[row.id].figure.working,
        ),
        number_column(_("Own DR"), "dr", -(10**9), 10**9, True, hint=_("Before armor and traits")),
        Column(
            _("Roll"),
            lambda _sheet, row: row.roll_text,
            _read_rolls,
            hint=_("9-10; empty if it is never hit at random"),
            key="rolls",
            width=5,
        ),
        number_column(_("To hit"), "to_hit", -30, 30, True),
        choice_column(_("Wounds as"), "kind", get_args(LocationKind), 10),
        flag_column(_("Pair"), "paired", hint=_("One line for a left and a right part")),
        tags_column(_("Also called")).but(hint=_("Other names that armor knows it by, such as “leg”")),
    ),
    rows=lambda sheet: sheet.body.locations,
    with_rows=_with_locations,
    core=("name", "total dr", "rolls", "to_hit"),
    roomy=("dr", "kind"),
)
