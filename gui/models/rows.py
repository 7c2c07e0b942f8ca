"""Any table of a sheet, as a tree. A last empty row takes a new entry."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, Qt, Signal

from engine.editing.buying import looked_up
from engine.editing.columns import Table
from engine.editing.gear import is_idle
from engine.editing.need_words import verdict_words
from engine.editing.scores import defense_kind
from engine.rules.combat.current_figures import attack_now, defenses_now, with_shock
from engine.rules.state.affected import affected
from engine.sheet import tree
from engine.sheet.checks import checked
from engine.sheet.figure import Figure
from engine.sheet.model import Sheet
from engine.sheet.prerequisites import verdict_on
from engine.sheet.rows import Skill, Weapon
from engine.sheet.weapons import attacks
from engine.text import number
from engine.translation import _
from engine.values import new_id
from gui.document import Document
from gui.models.grid import ROOT, Cell, Heading, Index, Suggester
from gui.models.tree import TOP, KeyedTree

LIBRARY_TABLES = ("traits", "skills", "spells", "equipment", "modifiers", "item modifiers")
_DRAGGED = "application/x-woundtrack-dragged-rows"


def with_typed(document: Document, table: Table, row: Any, column: int, text: str) -> Any:
    """The row with what was typed in a column. A new skill is looked up on the party's sheets."""
    sheet, read, campaign = document.sheet, table.columns[column].read, document.campaign
    assert sheet and read
    row = read(sheet, row, text)
    return looked_up(sheet, row, map(campaign.sheet_of, campaign.party())) if isinstance(row, Skill) else row


class RowsModel(KeyedTree):
    offered = Signal(str, object, str)  # for the row of this key, a library's offer and its book

    def __init__(self, parent: QObject, document: Document, table: Table) -> None:
        super().__init__(parent, [Heading(each.title, each.width, each.hint, each.numeric) for each in table.columns])
        self.table, self._document = table, document
        self.sheet, self._now, self._stance = Sheet(""), document.condition, document.stance
        self.rows: dict[str, Any] = {}
        self.fresh: Collection[str] = ()  # rows just entered, which a filter must not hide from the typist
        self.blank_key = new_id()

    def refresh(self) -> bool:
        """Whether any row has come, gone or moved."""
        sheet, now = self._document.sheet or Sheet(""), self._document.condition
        if sheet is self.sheet and now is self._now and self._document.stance is self._stance:
            return False
        another, top = sheet.id != self.sheet.id, self.table.rows(sheet)
        self.sheet, self._now, self._stance = sheet, now, self._document.stance
        self.rows = {row.id: row for row, _depth in tree.walk(top)}
        if self.blank_key in self.rows:
            self.blank_key = new_id()
        shape = {key: [each.id for each in tree.children(row)] for key, row in self.rows.items() if tree.children(row)}
        shape[TOP] = [*(row.id for row in top), self.blank_key]
        return self.restart(shape) if another else self.sync(shape)

    def target(self, key: str, column: int) -> tuple[Figure, Figure] | None:
        """The figure behind a cell, normally and as it stands now."""
        spec = self.table.columns[column]
        if spec.figure is None or key not in self.rows or not spec.applies_to(self.rows[key]):
            return None
        normal, based_on = spec.figure(self.sheet, self.rows[key])
        if normal is None:
            return None
        if based_on == "defense":
            ways = defenses_now(self.sheet, self._now, self._stance)
            return normal, next(
                (e.figure for e in ways if e.kind == defense_kind(spec.key) and e.attack and e.attack.weapon.id == key),
                normal,
            )
        if isinstance(row := self.rows[key], Weapon):
            return normal, attack_now(self.sheet, self._now, attacks(self.sheet)[key]) or normal
        return normal, with_shock(self._now, spec.figure(affected(self.sheet, self._now), row)[0] or normal, based_on)

    def make(self, key: str, column: int) -> Cell:
        if key not in self.rows:
            return Cell(_("Type to add…"), editable=True, dim=True, prompt=True) if column == 0 else Cell()
        row, spec = self.rows[key], self.table.columns[column]
        if not spec.applies_to(row):
            return Cell()
        if spec.flag:
            return Cell(check=getattr(row, spec.flag))
        text, figures = spec.show(self.sheet, row), self.target(key, column)
        if spec.wanted and not text:
            return Cell(spec.wanted, editable=True, alarm=True, prompt=True)
        beside = self.table.beside(self.sheet, row) if self.table.beside and column == 0 else ""
        lacks = column == 0 and bool(verdict_on(self.sheet, row).missing)
        is_adjusted = figures and spec.read and row.adjustment and getattr(row, "difficulty", True)
        return Cell(
            text,
            now=number(figures[1].whole) if figures and figures[0].value != figures[1].value else "",
            aside="⚠ " if lacks else "±" if is_adjusted else "",
            editable=spec.read is not None,
            right=spec.numeric,
            bold=tree.is_group(row) or figures is not None,
            dim=is_idle(self.sheet, row),
            alarm=lacks,
            beside=verdict_words(self.sheet, row) if lacks else beside,
            beside_matters=self.table.beside_matters,
            is_name=column == 0,
        )

    def explain(self, key: str, column: int) -> str:
        spec, figures = self.table.columns[column], self.target(key, column)
        if figures:
            return figures[1].working
        if column == 0 and key in self.rows and (needs := verdict_words(self.sheet, self.rows[key])):
            return needs
        explained = key in self.rows and spec.applies_to(self.rows[key])
        return spec.working(self.sheet, self.rows[key]) if spec.working and explained else ""

    def choices(self, column: int) -> Sequence[str]:
        find = self.table.columns[column].choices
        return find(self.sheet) if find else ()

    def _takes_from_library(self, key: str, column: int) -> bool:
        """Only the name of a row with nothing in it yet does."""
        is_new = key not in self.rows or self.rows[key] == self.table.new_row(key)
        return column == 0 and is_new and self.table.key in LIBRARY_TABLES and bool(self._document.shelf.places)

    def suggester(self, index: Index) -> Suggester | None:
        if not self._takes_from_library(key := self.key_at(index), index.column()):
            return None
        from gui.models.typing_from_library import suggestions

        return partial(suggestions, self._document, self.table.key, partial(self.offered.emit, key))

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        if self._takes_from_library(key, column):
            from gui.models.typing_from_library import typed_row

            if add := typed_row(self._document, self.table.key, partial(self.offered.emit, key), text):
                return add
        rows = self.table.rows(self.sheet)
        row = with_typed(self._document, self.table, self.rows.get(key) or self.table.new_row(key), column, text)
        edited = checked(
            self.table.with_rows(self.sheet, tree.replaced(rows, row) if key in self.rows else (*rows, row))
        )
        self.fresh, label = (key,), _("Edit {}").format(self.table.columns[column].title)
        return lambda: self._document.edit_sheet(label, lambda _sheet: edited)

    def toggle(self, key: str, column: int) -> None:
        spec, row = self.table.columns[column], self.rows[key]
        toggled = row.with_field(spec.flag, not getattr(row, spec.flag))
        self.change(_("Edit {}").format(spec.title), lambda rows: tree.replaced(rows, toggled))

    def change(self, label: str, change: Callable[[tuple[Any, ...]], tuple[Any, ...]]) -> bool:
        return self._document.edit_sheet(
            label, lambda sheet: self.table.with_rows(sheet, change(self.table.rows(sheet)))
        )

    def outermost(self, keys: Sequence[str]) -> list[Any]:
        """These rows, less those that are inside another of them."""
        rows = [self.rows[key] for key in keys if key in self.rows]
        inside = {inner.id for each in rows for inner, _depth in tree.walk(tree.children(each))}
        return [each for each in rows if each.id not in inside]

    def holds_rows(self, row: Any) -> bool:
        return self.table.key == "equipment" or tree.is_group(row)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, key = super().flags(index), self.key_at(index)
        if key in self.rows:
            flags |= Qt.ItemFlag.ItemIsDragEnabled
        if key == TOP or (key in self.rows and self.holds_rows(self.rows[key])):
            flags |= Qt.ItemFlag.ItemIsDropEnabled
        return flags

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction

    def mimeTypes(self) -> list[str]:
        return [_DRAGGED]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data, keys = QMimeData(), set(map(self.key_at, indexes))
        data.setData(_DRAGGED, "\n".join(key for key in self.rows if key in keys).encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        moving, group = self.outermost(bytes(data.data(_DRAGGED).data()).decode().split("\n")), self.key_at(parent)
        before = self.key_at(self.index(row, 0, parent.siblingAtColumn(0) if isinstance(parent, QModelIndex) else ROOT))
        before = before if before in self.rows else ""
        return bool(moving) and self.change(_("Move"), lambda rows: tree.dropped(rows, moving, group, before))
