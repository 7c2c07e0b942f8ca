"""The log. It grows and shrinks only at its end, so its rows need no keys of their own."""

from PySide6.QtCore import QObject, Qt

from engine.campaign.log import Log
from engine.text import clock
from engine.translation import _
from gui.models.grid import PLAIN, ROOT, Cell, GridModel, Heading, Index


class LogModel(GridModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, [Heading(_("Time"), 14.5), Heading(_("Who"), 8), Heading(_("What happened"), 0)])
        self._log, self._size = Log(), 0

    def show(self, log: Log) -> None:
        old, size = self._log, log.size
        shared = min(self._size, size)
        if shared and log.at(shared - 1) is not old.at(shared - 1):
            self.beginResetModel()
            self._log, self._size = log, size
            self.endResetModel()
        elif size > shared:
            self.beginInsertRows(ROOT, shared, size - 1)
            self._log, self._size = log, size
            self.endInsertRows()
        elif self._size > shared:
            self.beginRemoveRows(ROOT, shared, self._size - 1)
            self._log, self._size = log, size
            self.endRemoveRows()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._size

    def flags(self, index: Index) -> Qt.ItemFlag:
        return PLAIN if index.isValid() else Qt.ItemFlag.NoItemFlags

    def cell_at(self, index: Index) -> Cell:
        row, column = index.row(), index.column()
        entry = self._log.at(row)
        if column == 0:
            return Cell("" if row and self._log.at(row - 1).time == entry.time else clock(entry.time), dim=True)
        return Cell(entry.name, bold=True, is_name=True) if column == 1 else Cell(entry.text, dim=not entry.name)

    def key_at(self, index: Index) -> str:
        return str(index.row())

    def tooltip(self, index: Index) -> str:
        row = index.row()
        return f"{clock(self._log.at(row).time)}\n{self._log.at(row)}"
