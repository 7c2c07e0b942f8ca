"""Rows of cells, to and from CSV and a spreadsheet's clipboard."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from engine.errors import Refusal
from engine.translation import _

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")


def _guarded(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    risky = cell.lstrip("' ").startswith(_FORMULA_START) and not re.fullmatch(r"[+-]?[\d.]+", cell)
    return f"'{cell}" if risky else cell


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("' ").startswith(_FORMULA_START) else cell


def write_cells(rows: Iterable[Sequence[str]], delimiter: str) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([_guarded(cell) for cell in row] for row in rows)
    return text.getvalue()


def read_cells(text: str, delimiter: str, trimmed: bool = True, **dialect: Any) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=trimmed, **dialect)
    try:
        for row in reader:
            cells = [_unguarded(cell.strip() if trimmed else cell) for cell in row]
            if any(cells):
                yield reader.line_num, cells
    except csv.Error as error:
        raise Refusal(
            _("Line {line_num} cannot be read: {error}.").format(line_num=reader.line_num, error=error)
        ) from None
