"""A table of a sheet beside the form for its selected row, with all that can be done to its rows."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QMimeData, QPoint, QSettings, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from engine.editing import clipboard
from engine.editing.clipboard import Pasted
from engine.editing.columns import Table
from engine.editing.scores import defense_kind
from engine.errors import Refusal
from engine.rules.state.blow import DefenseChoice
from engine.sheet import catalogue, tree
from engine.sheet.encumbrance import carried_weight, encumbrance, gear_cost
from engine.sheet.model import Sheet
from engine.text import number, weight
from engine.translation import _
from engine.values import new_id
from gui.commands.rows import ROW_COMMANDS
from gui.document import Document
from gui.models.rows import LIBRARY_TABLES, RowsModel
from gui.models.sorted_rows import SortedRows
from gui.shelf import LIBRARY_ADDRESS
from gui.views.tree import Tree
from gui.widgets import Label, LineEdit, button, column, digits, holding, literal, menu_button, row

if TYPE_CHECKING:
    from engine.files.gcs.library.offer import Offer
    from gui.forms.row_form import RowForm

_FORM_WIDTH = 39  # in digits


class RowsEditor(QWidget):
    roll_wanted = Signal(str, object)
    modifiers_wanted = Signal(object)  # of this trait or item

    def __init__(self, document: Document, table: Table, *extras: QWidget) -> None:
        super().__init__()
        self._document, self._table = document, table
        self.model = RowsModel(self, document, table)
        self.shown = SortedRows(self.model)
        self.view = Tree(document, self.shown)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(self._show_menu)
        self.view.step_wanted.connect(self.step)
        self.filter = LineEdit(_("Filter"), _("Filter"))
        self.filter.setClearButtonEnabled(True)
        self.filter.setMinimumWidth(digits(self, 7))
        self.filter.textChanged.connect(self._filtered)
        self.filter.returnPressed.connect(self._take_first)
        self.add_button, self.rows_button = button(_("Add"), self.add), menu_button(_("Rows"), self._list_commands)
        self.listed_button = menu_button(_("Listed"), self._list_traits)
        self.listed_button.setToolTip(_("Add a trait that the injury rules know"))
        self.library_button = button(_("Library…"), self.library, _("Search the GCS library"))
        self.model.offered.connect(self._take)
        tools: list[QWidget] = [
            self.add_button,
            *([self.library_button] if table.key in LIBRARY_TABLES else []),
            self.rows_button,
        ]
        tools += [*([self.listed_button] if table.key == "traits" else []), *extras]
        for each in tools:  # so that the filter keeps some room
            each.setMinimumWidth(each.sizeHint().width() * 3 // 4)
        self.totals = Label(dim=True).yielding()
        totals = [self.totals] if table.key == "equipment" else []
        left = holding(column((self.view, 1), *totals, row(*tools, (self.filter, 1), spacing=4), spacing=4))
        self.panes = QSplitter(childrenCollapsible=False)
        self.panes.addWidget(left)
        self.form = self._made_form()
        self.setLayout(column(self.panes))
        self.setFocusProxy(self.view)
        if table.key in LIBRARY_TABLES:
            document.shelf.open()
            document.shelf.changed.connect(self._say_if_empty)

    def _made_form(self) -> "RowForm | None":
        from gui.forms.row_form import RowForm, has_form

        if not has_form(self._table):
            return None
        form, setting = RowForm(self._document, self._table), f"layout/form-{self._table.key}"
        self.panes.addWidget(form)
        self.panes.setStretchFactor(0, 3)
        self.panes.setStretchFactor(1, 1)
        self.panes.setSizes([digits(self, 46), digits(self, _FORM_WIDTH)])
        if isinstance(state := QSettings().value(setting), QByteArray):
            self.panes.restoreState(state)
        self.panes.splitterMoved.connect(lambda: QSettings().setValue(setting, self.panes.saveState()))
        self.view.selectionModel().currentRowChanged.connect(self._show_form)
        return form

    def _show_form(self) -> None:
        """On the empty row, the form stays with a row that has just been added."""
        if self.form:
            key, shown = self.view.current_key(), self.form.subject.key
            self.form.show_row(shown if key == self.model.blank_key and shown in self.model.fresh else key)

    def refresh(self) -> None:
        self.shown.refresh()
        self.view.unfold()
        self._say_if_empty()
        if self._table.key == "equipment":
            self.totals.setText(_gear_totals(self.model.sheet))
        self._show_form()

    def _say_if_empty(self) -> None:
        text = self._table.when_empty
        if self._table.key in LIBRARY_TABLES and not self._document.shelf.places:
            text += "\n\n" + _("For the books’ rows, get GCS’s library from {address}, and click Library.").format(
                address=LIBRARY_ADDRESS
            )
        self.view.say_when_empty("" if self.model.rows else text)

    def library(self) -> None:
        from gui.dialogs.library import LibraryDialog

        self._document.flushing.emit()
        target = self._table.owner or self.view.current_key()
        LibraryDialog(self.window(), self._document, self._table.key, target=target).open()

    def _take(self, key: str, offer: "Offer", book: str) -> None:
        from gui.dialogs.choices import add_offer

        def go_on() -> None:
            self._document.announced.emit(_("Added {name}, from {book}.").format(name=offer.title, book=book))
            if offer.asks_something:  # or else the key that ended the typing moves on
                self.view.choose([self.model.blank_key], 0)

        offer.place, offer.target, self.model.fresh = key, self._table.owner, (key,)
        add_offer(self.window(), self._document, offer, book, go_on)

    def _filtered(self, text: str) -> None:
        self.shown.set_filter(text)
        self.view.unfold(everything=bool(text))

    def _take_first(self) -> None:
        keys = (
            key for key in self.model.rows if self.shown.flags(self.shown.index_of(key)) & Qt.ItemFlag.ItemIsSelectable
        )
        self.view.choose([next(keys, self.model.blank_key)], 0)
        self.view.setFocus()

    def offers(self, method: str) -> bool:
        if method in ("add_group", "indent", "outdent"):
            return self._table.nests
        if method == "edit_modifiers":
            return self._table.key in ("traits", "equipment")
        return method != "roll" or bool(self._rolled_columns())

    def _rolled_columns(self) -> list[int]:
        return [at for at, each in enumerate(self._table.columns) if each.figure and each.derived]

    def _list_commands(self, menu: QMenu) -> None:
        for method, title, shortcut in ROW_COMMANDS:
            if self.offers(method):
                keys = QKeySequence(shortcut).toString(QKeySequence.SequenceFormat.NativeText)
                menu.addAction(f"{title}\t{keys}", getattr(self, method))
        menu.addSeparator()
        self.view.list_columns(menu.addMenu(_("Co&lumns")))

    def _show_menu(self, at: QPoint) -> None:
        self.rows_button.menu().popup(self.view.viewport().mapToGlobal(at))

    def _list_traits(self, menu: QMenu) -> None:
        for trait in catalogue.TRAITS.values():
            add = partial(self._insert, _("Add Trait"), partial(Pasted, tree.copied([trait])))
            menu.addAction(literal(trait.name), add)

    def _chosen(self) -> list[Any]:
        self._document.flushing.emit()
        return self.model.outermost(self.view.chosen_keys())

    def _insert(self, label: str, make: Callable[[], Pasted]) -> bool:
        """Insert new rows after the selection, or at the end."""
        after, added = self._chosen(), list[str]()

        def insert(sheet: Sheet) -> Sheet:
            new, attacks = make()
            added.extend(each.id for each in new)
            self.model.fresh = set(added)
            sheet = self._table.with_rows(
                sheet, tree.inserted(self._table.rows(sheet), new, after[-1].id if after else "")
            )
            return sheet.but(weapons=(*sheet.weapons, *attacks)) if attacks else sheet

        done = self._document.edit_sheet(label, insert) and bool(added)
        if done:
            self.view.choose(added, 0)
            self.view.setFocus()
        return done

    def _add(self, **fields: Any) -> None:
        if self._insert(_("Add Row"), lambda: Pasted((self._table.new_row(new_id()).but(**fields),))):
            self.view.edit(self.view.currentIndex())

    def add(self) -> None:
        self._add()

    def add_group(self) -> None:
        self._add(children=())

    def duplicate(self) -> None:
        data = clipboard.as_data(sheet := self.model.sheet, self._chosen())
        self._insert(_("Duplicate"), partial(clipboard.from_data, sheet, self._table, data))

    def _enter(self, text: str) -> None:
        if not self.shown.setData(self.view.currentIndex(), text):
            self._document.refused.emit(self.shown.refusal)

    def step(self, by: int) -> None:
        step, chosen = self._table.column(self._table.stepped).step, self._chosen()

        def change(sheet: Sheet) -> Sheet:
            for each in (each for each in chosen if self._table.column(self._table.stepped).applies_to(each)):
                assert step
                sheet = self._table.with_rows(sheet, tree.replaced(self._table.rows(sheet), step(sheet, each, by)))
            return sheet

        self._document.edit_sheet(_("Raise") if by > 0 else _("Lower"), change)

    def clear(self) -> None:
        rows, here = self._chosen(), self.view.currentIndex()
        if len(rows) != 1 or here.column() < 1:
            self.delete()
        elif self.shown.cell_at(here).editable:
            self._enter("")

    def delete(self) -> None:
        chosen = self._chosen()
        keys, gone = {each.id for each in chosen}, {inner.id for inner, _depth in tree.walk(chosen)}
        order = [key for key in self.model.rows if self.shown.index_of(key).isValid()]
        at = min((order.index(key) for key in keys if key in order), default=0)
        if keys and self.model.change(_("Delete"), lambda rows: tree.removed(rows, keys)):
            left = [key for key in order if key not in gone] or [self.model.blank_key]
            self.view.choose([left[min(at, len(left) - 1)]])

    def _rearrange(self, change: Callable[[tuple[Any, ...], str], tuple[Any, ...]], backwards: bool = False) -> None:
        keys, at = [each.id for each in self._chosen()], max(0, self.view.currentIndex().column())

        def rearrange(rows: tuple[Any, ...]) -> tuple[Any, ...]:
            if obstacle := self.shown.obstacle_to_moving():
                raise Refusal(obstacle)
            for key in reversed(keys) if backwards else keys:
                before, rows = rows, change(rows, key)
                if rows == before:  # at the edge, so the rest must not pass it
                    break
            return rows

        current = self.view.current_key()
        if self.model.change(_("Move"), rearrange):
            self.view.choose(keys, at, current)

    def move_up(self) -> None:
        self._rearrange(lambda rows, key: tree.moved(rows, key, -1))

    def move_down(self) -> None:
        self._rearrange(lambda rows, key: tree.moved(rows, key, 1), backwards=True)

    def indent(self) -> None:
        self._rearrange(lambda rows, key: tree.indented(rows, key, self.model.holds_rows))

    def outdent(self) -> None:
        self._rearrange(tree.outdented, backwards=True)

    @property
    def _mime_type(self) -> str:
        return f"application/x-woundtrack-{self._table.key}"

    def copy(self) -> None:
        if rows := self._chosen():
            data = QMimeData()
            data.setText(clipboard.as_cells(self.model.sheet, self._table, rows))
            data.setData(self._mime_type, clipboard.as_data(self.model.sheet, rows))
            QGuiApplication.clipboard().setMimeData(data)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self) -> None:
        data, here, sheet = QGuiApplication.clipboard().mimeData(), self.view.currentIndex(), self.model.sheet
        text = QGuiApplication.clipboard().text().strip("\r\n")
        if data and data.hasFormat(self._mime_type):
            self._insert(
                _("Paste"), partial(clipboard.from_data, sheet, self._table, bytes(data.data(self._mime_type).data()))
            )
        elif text and not {"\t", "\n"} & set(text) and self.shown.flags(here) & Qt.ItemFlag.ItemIsEditable:
            self._enter(text)
        else:
            self._insert(_("Paste"), lambda: Pasted(clipboard.from_cells(sheet, self._table, text)))

    def edit_modifiers(self) -> None:
        if rows := self._chosen():
            self.modifiers_wanted.emit(rows[0])
        else:
            self._document.refused.emit(_("Select a row first."))

    def roll(self) -> None:
        self._document.flushing.emit()
        key, at, columns = self.view.current_key(), self.view.currentIndex().column(), self._rolled_columns()
        at = at if at in columns else columns[0]
        if key in self.model.rows and (kind := defense_kind(self._table.columns[at].key)):
            self._document.defend(self._document.selected[0], DefenseChoice(kind, key))
        elif figures := self.model.target(key, at):
            name = self._table.columns[0].show(self.model.sheet, self.model.rows[key])
            self.roll_wanted.emit(name if at == columns[0] else f"{name} {self._table.columns[at].title}", figures[1])
        else:
            self._document.refused.emit(_("Select a row that has a level to roll against."))

    def search(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def to_form(self) -> None:
        if self.form:
            self.form.focus_first()


def _gear_totals(sheet: Sheet) -> str:
    return _("{weight} carried ({load}), worth ${cost} in all").format(
        weight=weight(carried_weight(sheet).value, sheet.metric),
        load=encumbrance(sheet).name,
        cost=number(gear_cost(sheet)),
    )
