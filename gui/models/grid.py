"""The base of every table model: cells made on demand, and signals for only what has changed."""

from collections.abc import Callable, Collection, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from engine.errors import Refusal
from engine.translation import _
from gui.widgets import tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_DISPLAY, _EDIT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole
_TOOLTIP, _CHECK = Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.CheckStateRole
_ALIGNMENT, _HORIZONTAL = Qt.ItemDataRole.TextAlignmentRole, Qt.Orientation.Horizontal
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE, _CHECKABLE = PLAIN | Qt.ItemFlag.ItemIsEditable, PLAIN | Qt.ItemFlag.ItemIsUserCheckable
MOST_RUNS = 20  # of rows added or removed; past it a reset is cheaper
MOST_COMPARED = 60  # rows; past it all are taken to have changed


class Cell(NamedTuple):
    text: str = ""
    now: str = ""  # what wounds make of it
    aside: str = ""
    label: str = ""
    editable: bool = False
    check: bool | None = None
    right: bool = False
    bold: bool = False
    dim: bool = False
    alarm: bool = False
    prompt: bool = False  # the text only says what to type
    indent: int = 0
    beside: str = ""  # dim words after the text, as far as there is room
    beside_matters: bool = False  # it tells rows apart, so the name makes room for it
    is_name: bool = False  # where it must be cut, its end is kept
    level: int | None = None  # drawn as a badge or, with no text, as a small track


class Heading(NamedTuple):
    title: str
    width: float  # in digits; 0 takes the room that is left
    hint: str = ""
    right: bool = False


class Suggestion(NamedTuple):
    text: str
    take: Callable[[], object]


Suggester = Callable[[str], list[Suggestion]]


def runs(rows: Sequence[int]) -> list[tuple[int, int]]:
    found = ([row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]))
    return [(run[0], run[-1]) for run in found]


class CellModel:
    """What a table and a tree share. Each row has a key that stays with it."""

    def __init__(self, headings: Sequence[Heading] = ()) -> None:
        self.headings = headings
        self.refusal = ""  # why `setData` last failed
        self._cells: dict[str, dict[int, Cell]] = {}

    def key_at(self, index: Index) -> str:
        raise NotImplementedError

    def make(self, key: str, column: int) -> Cell:
        raise NotImplementedError

    def explain(self, key: str, column: int) -> str:
        """The working behind a cell."""
        return ""

    def choices(self, column: int) -> Sequence[str]:
        return ()

    def suggester(self, index: Index) -> Suggester | None:
        return None

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        """Check typed text, raising a Refusal if it will not do, and give what applies it."""
        raise NotImplementedError

    def toggle(self, key: str, column: int) -> None:
        raise NotImplementedError

    def cell_at(self, index: Index) -> Cell:
        cells, column = self._cells.setdefault(key := self.key_at(index), {}), index.column()
        if column not in cells:
            cells[column] = self.make(key, column)
        return cells[column]

    def remade(self, key: str) -> list[int]:
        """Make a row's cells again, and say which of them differ."""
        old = self._cells[key]
        new = self._cells[key] = {column: self.make(key, column) for column in old}
        return [column for column in old if old[column] != new[column]]

    def tooltip(self, index: Index) -> str:
        cell, column = self.cell_at(index), index.column()
        text = f"{cell.text} {cell.beside}".strip()
        return self.explain(self.key_at(index), column) or (
            text if len(text) > (self.headings[column].width or 14) else ""
        )

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if not index.isValid() or role not in (_EDIT, _CHECK):
            return False
        key, column, cell = self.key_at(index), index.column(), self.cell_at(index)
        if role == _CHECK:
            if cell.check is not None and cell.check != (Qt.CheckState(value) == Qt.CheckState.Checked):
                self.toggle(key, column)
            return cell.check is not None
        try:
            if not cell.editable:
                raise Refusal(_("This is worked out, and cannot be typed over."))
            apply = self.edit(key, column, str(value))
        except Refusal as refusal:
            self.refusal = str(refusal)
            return False
        apply()
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != _HORIZONTAL or not 0 <= section < len(self.headings):
            return None
        heading = self.headings[section]
        if role == _ALIGNMENT:
            return _RIGHT if heading.right else _LEFT
        return f" {heading.title} " if role == _DISPLAY else tip(heading.hint) if role == _TOOLTIP else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.NoItemFlags
        cell = self.cell_at(index)
        return EDITABLE if cell.editable else PLAIN if cell.check is None else _CHECKABLE

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _EDIT, _TOOLTIP, _CHECK) or not index.isValid():
            return None
        if role == _TOOLTIP:
            return tip(self.tooltip(index))
        cell = self.cell_at(index)
        if role == _CHECK:
            return None if cell.check is None else Qt.CheckState.Checked if cell.check else Qt.CheckState.Unchecked
        if role == _EDIT:
            return "" if cell.prompt else cell.text
        return f"{cell.label} {cell.text}".strip() + (f" → {cell.now}" if cell.now else "")


class GridModel(CellModel, QAbstractTableModel):
    def __init__(self, parent: QObject, headings: Sequence[Heading]) -> None:
        QAbstractTableModel.__init__(self, parent)
        CellModel.__init__(self, headings)
        self.keys: list[str] = []

    def key_at(self, index: Index) -> str:
        return self.keys[index.row()]

    def sync(self, keys: list[str], changed: Collection[str] | None = None) -> None:
        """Take on these rows. Those that are `changed`, or all, are compared with what was last shown."""
        if keys != self.keys:
            self._rearrange(keys)
        stale = list(self._cells if changed is None else self._cells.keys() & changed)
        if len(stale) > MOST_COMPARED:
            self._cells = {}
            self.dataChanged.emit(self.index(0, 0), self.index(len(keys) - 1, len(self.headings) - 1))
            return
        for key in stale:
            if differing := self.remade(key):
                row = keys.index(key)
                self.dataChanged.emit(self.index(row, min(differing)), self.index(row, max(differing)))

    def restart(self, keys: list[str]) -> None:
        self.beginResetModel()
        self.keys, self._cells = keys, {}
        self.endResetModel()

    def _rearrange(self, keys: list[str]) -> None:
        wanted, had = set(keys), set(self.keys)
        gone = runs([row for row, key in enumerate(self.keys) if key not in wanted])
        come = runs([row for row, key in enumerate(keys) if key not in had])
        if len(gone) + len(come) > MOST_RUNS:
            self.restart(keys)
            return
        for first, last in reversed(gone):
            self.beginRemoveRows(ROOT, first, last)
            for key in self.keys[first : last + 1]:
                self._cells.pop(key, None)
            del self.keys[first : last + 1]
            self.endRemoveRows()
        kept = [key for key in keys if key in had]
        if kept != self.keys:
            self.layoutAboutToBeChanged.emit()
            rows, old = {key: row for row, key in enumerate(kept)}, self.persistentIndexList()
            moved = [(rows[self.keys[index.row()]], index.column()) for index in old]
            self.keys = kept
            self.changePersistentIndexList(old, [self.index(*place) for place in moved])
            self.layoutChanged.emit()
        for first, last in come:
            self.beginInsertRows(ROOT, first, last)
            self.keys[first:first] = keys[first : last + 1]
            self.endInsertRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)


class FixedModel(GridModel):
    """Cells that are given whole."""

    def __init__(self, parent: QObject, headings: Sequence[Heading]) -> None:
        super().__init__(parent, headings)
        self._rows: Sequence[Sequence[Cell]] = ()

    def show(self, rows: Sequence[Sequence[Cell]]) -> None:
        self.beginResetModel()
        self._rows, self.keys, self._cells = rows, [str(at) for at in range(len(rows))], {}
        self.endResetModel()

    def make(self, key: str, column: int) -> Cell:
        return self._rows[int(key)][column]
