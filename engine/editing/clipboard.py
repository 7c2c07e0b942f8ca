"""Rows on the clipboard: whole for ourselves, and as tab-separated cells for a spreadsheet."""

import re
from collections.abc import Sequence
from csv import QUOTE_NONE
from itertools import islice, zip_longest
from typing import Any, NamedTuple

import msgspec

from engine.editing.attacks_of_rows import attacks_of
from engine.editing.columns import Column, Table
from engine.errors import Refusal, naming
from engine.files.cells import read_cells, write_cells
from engine.sheet.model import Sheet
from engine.sheet.rows import Weapon
from engine.sheet.tree import copied, rebuilt, walk
from engine.translation import _
from engine.values import new_id

MAX_PASTED_ROWS = 10_000
_UNIT = re.compile(r"[ ,]*(?:[(\[]|\bin )?(?:\b(lbs?|kg|g|oz)|\$|\beach)\.?[)\]]?$")
_HEADINGS = {
    **dict.fromkeys(("item", "skill", "trait", "spell"), "name"),
    **dict.fromkeys(("quantity", "count"), "qty"),
    **dict.fromkeys(("wt", "lb", "lbs"), "weight"),
    **dict.fromkeys(("price", "value", "$"), "cost"),
    "pts": "points",
}


def as_cells(sheet: Sheet, table: Table, rows: Sequence[Any]) -> str:
    cells = (
        [column.show(sheet, row) if column.applies_to(row) else "" for column in table.columns] for row, _ in walk(rows)
    )
    return write_cells([[column.title for column in table.columns], *cells], "\t")


def _lines_of(text: str) -> list[tuple[int, list[str]]]:
    """A spreadsheet quotes whole cells. In any other text, a quote is only a letter."""
    try:
        return list(islice(read_cells(text, "\t", strict=True), MAX_PASTED_ROWS + 2))
    except Refusal:
        return list(islice(read_cells(text, "\t", quoting=QUOTE_NONE), MAX_PASTED_ROWS + 2))


def _with_unit(column: Column, title: str, cell: str) -> str:
    """A weight takes the unit that its heading names, and a quantity may be written `x4`."""
    if column.key == "weight" and (unit := _UNIT.search(title.lower())) and cell[-1].isdigit():
        return f"{cell} {unit[1] or ''}"
    return cell.strip("xX× ") if column.key == "quantity" else cell


def _with_spare_cells(row: Any, line: int, spare: list[str]) -> Any:
    if not hasattr(row, "notes"):
        raise Refusal(_("Row {line} has a cell with no column here: {cell}").format(line=line, cell=spare[0][:60]))
    return row.but(notes="; ".join(filter(None, [row.notes, *spare])))


def from_cells(sheet: Sheet, table: Table, text: str) -> tuple[Any, ...]:
    """A header says which column is which; else they are in the table's order. Other cells go to the notes."""
    lines = _lines_of(text.removeprefix("\ufeff"))
    if len(lines) > MAX_PASTED_ROWS + 1:
        raise Refusal(
            _("At most {most_pasted_rows:,} rows can be pasted at once.").format(most_pasted_rows=MAX_PASTED_ROWS)
        )
    by_title = {column.title.lower(): column for column in table.columns}
    by_title = {word: by_title[title] for word, title in _HEADINGS.items() if title in by_title} | by_title
    columns: Sequence[Any] = table.columns
    titles: list[str] = []
    for at, (_line, cells) in enumerate(lines[:10]):
        named = [by_title.get(cell.lower()) or by_title.get(_UNIT.sub("", cell.lower())) for cell in cells]
        if table.columns[0] in named and (sum(map(bool, named)) > 1 or not at):
            columns, titles, lines = named, cells, lines[at + 1 :]
            break
    rows = []
    for line, cells in lines:
        row = table.new_row(new_id())
        placed = list(zip_longest(columns, titles, cells))
        given = [(column, _with_unit(column, title or "", cell)) for column, title, cell in placed if column and cell]
        for column, cell in sorted(given, key=lambda pair: pair[0].figure is not None):  # totals come last
            with naming(_("Row {line}, {title}").format(line=line, title=column.title)):
                row = column.read(sheet, row, cell) if column.read and not column.derived else row
        spare = [f"{title}: {cell}" if title else cell for column, title, cell in placed if cell and not column]
        rows.append(_with_spare_cells(row, line, spare) if spare else row)
    return tuple(rows)


def as_data(sheet: Sheet, rows: Sequence[Any]) -> bytes:
    return msgspec.json.encode((sheet.id, rows, attacks_of(sheet, rows)))


class Pasted(NamedTuple):
    rows: tuple[Any, ...]
    attacks: tuple[Weapon, ...] = ()  # that are part of them


def from_data(sheet: Sheet, table: Table, data: bytes) -> Pasted:
    """A weapon from another sheet is no longer part of anything."""
    kind: Any = tuple[str, tuple[table.row_type, ...], tuple[Weapon, ...]]  # type: ignore[name-defined]
    try:
        source, rows, attacks = msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal(_("The rows on the clipboard come from another version of Woundtrack.")) from None
    foreign = table.row_type is Weapon and source != sheet.id
    copies = copied(rebuilt(rows, lambda weapon: [weapon.but(owner="")]) if foreign else rows)
    owners = {old.id: new.id for (old, _depth), (new, _same) in zip(walk(rows), walk(copies), strict=True)}
    return Pasted(copies, tuple(each.but(id=new_id(), owner=owners.get(each.owner, "")) for each in attacks))
