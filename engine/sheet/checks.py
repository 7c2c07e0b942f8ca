"""What must hold of any sheet, whether it was read from a file or has just been edited."""

from collections.abc import Sequence

from engine.errors import Refusal
from engine.limits import MAX_NESTING
from engine.sheet.model import TABLES, Sheet
from engine.sheet.rows import Row
from engine.sheet.stats import check_hp
from engine.sheet.tree import walk


def _check_ids(rows: Sequence[Row], table: str) -> None:
    ids = [row.id for row, _ in walk(rows)]
    if len(set(ids)) < len(ids):
        raise Refusal(f"Two rows among the {table} have the same id.")


def checked(sheet: Sheet) -> Sheet:
    for table in TABLES:
        _check_ids(getattr(sheet, table), table)
    _check_ids(sheet.body.locations, "hit locations")
    if not sheet.body.locations:
        raise Refusal("A body needs at least one hit location.")
    if len(sheet.stats) > 2 * MAX_NESTING:
        raise Refusal(f"A sheet can define at most {2 * MAX_NESTING} stats of its own.")
    check_hp(sheet)
    return sheet
