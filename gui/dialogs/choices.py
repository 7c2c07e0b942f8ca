"""Asks once for all that a library entry or a template leaves open, and shows what it would do to the sheet."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QElapsedTimer, QItemSelectionModel, QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFormLayout,
    QHeaderView,
    QPlainTextEdit,
    QTreeView,
    QWidget,
)

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.editing.library_words import effects, row_lines
from engine.editing.words import SELF_CONTROL_WORDS
from engine.errors import Refusal
from engine.files.gcs.library.offer import Offer
from engine.files.gcs.library.option import Option
from engine.sheet.model import Sheet
from engine.text import plural
from engine.translation import _
from gui.document import Document
from gui.models.options import AMOUNT, COST, COUNT, NAME, OptionsModel
from gui.theme import colors
from gui.views.cells import CellDelegate
from gui.widgets import (
    ENTER_KEYS,
    STEP_KEYS,
    Dialog,
    Label,
    LineEdit,
    button,
    column,
    combo,
    digits,
    fill,
    holding,
    row,
    scrolling,
    small_button,
)

_AT_THE_TOP = QAbstractItemView.ScrollHint.PositionAtTop


def add_offer(parent: QWidget, document: Document, offer: Offer, book: str, done: Callable[[], object]) -> None:
    """Add it as one step of undo, after asking for what is open. Its book becomes one of the campaign's."""

    def action(campaign: Campaign) -> Campaign:
        if document.sheet is None:
            raise Refusal(_("There is no character to add it to."))
        return roster.with_sheet(campaign, offer.applied(document.sheet)).using(book)

    def add() -> bool:
        if added := document.do(_("Add {}").format(offer.title), action):
            done()
        return added

    if offer.asks_something and document.sheet:
        ChoicesDialog(parent, document, offer, add).open()
    else:
        add()


class _OptionsView(QTreeView):
    """Space ticks, + and - step, and letters go to the row that starts so."""

    def __init__(self, model: OptionsModel) -> None:
        super().__init__(uniformRowHeights=True, expandsOnDoubleClick=False)
        self._options, self.delegate = model, CellDelegate(self, model)
        self.delegate.set_font(self.font())
        self.delegate.marks_cell = False
        self._typing = QElapsedTimer()  # since a letter of a name
        self.delegate.finished.connect(lambda _key: self.setFocus())
        self.setAccessibleName(_("What is added"))
        self.setAlternatingRowColors(True)
        self.setStyleSheet(f"QTreeView {{ selection-background-color: {colors().chosen.name()}; }}")
        self.setModel(model)
        self.setItemDelegate(self.delegate)
        self.setIndentation(digits(self, 2))
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        for at in (COUNT, AMOUNT, COST):
            self.setColumnWidth(at, digits(self, model.headings[at].width + 2))
        self.setColumnHidden(COUNT, not any(each.rule for each in model.options.values()))

    @property
    def current_key(self) -> str:
        return self._options.key_at(self.currentIndex())

    def go_to(self, key: str) -> None:
        flags = QItemSelectionModel.SelectionFlag
        self.selectionModel().setCurrentIndex(self._options.index_of(key), flags.ClearAndSelect | flags.Rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.delegate.flush()  # a key that the editor of a level has passed on
        here = self.currentIndex().siblingAtColumn(NAME)
        is_in_a_name = self._typing.isValid() and self._typing.elapsed() < QApplication.keyboardInputInterval()
        self._typing.invalidate()
        if event.text().isalpha() or (is_in_a_name and event.key() == Qt.Key.Key_Space):
            self._typing.start()
            self.setCurrentIndex(here)
            self.keyboardSearch(event.text())
        elif event.text() in STEP_KEYS:
            self._options.step(self.current_key, STEP_KEYS[event.text()])
        elif event.key() == Qt.Key.Key_Space and here.isValid() and self._options.cell_at(here).check is not None:
            self._options.toggle(self.current_key, NAME)
        elif event.text().isdecimal() and (cell := self._amount_cell(here)).isValid():
            self.edit(cell)
            if editor := self.focusWidget():
                editor.keyPressEvent(event)
        elif event.key() in ENTER_KEYS:
            event.ignore()
        else:
            self.setCurrentIndex(here)
            super().keyPressEvent(event)

    def _amount_cell(self, here: QModelIndex) -> QModelIndex:
        cells = (here.siblingAtColumn(at) for at in (AMOUNT, COST) if here.isValid())
        return next((each for each in cells if self._options.cell_at(each).editable), QModelIndex())


class ChoicesDialog(Dialog):
    def __init__(self, parent: QWidget, document: Document, offer: Offer, add: Callable[[], bool]) -> None:
        is_large = sum(1 for _each in offer.options()) > 12
        super().__init__(parent, _("Add {}").format(offer.title[:80]), *((140, 44) if is_large else (112, 22)))
        self._offer, self._add, self._sheet = offer, add, document.sheet or Sheet("")
        if offer.is_template:
            offer.leave_out_what_is_had(self._sheet)
        self.model = OptionsModel(self, offer)
        self.view = _OptionsView(self.model)
        self.less, self.more = (
            small_button(sign, name, partial(self._step, by))
            for sign, name, by in (("−", _("Lower"), -1), ("+", _("Raise"), 1))
        )
        self._amount = Label()
        self.self_control = combo(_("Self-control"))
        self.self_control.activated.connect(self._set_self_control)
        self.blanks: dict[tuple[Option, str], LineEdit] = {}
        self._blanks_form = QFormLayout()
        self._blanks_form.setContentsMargins(0, 0, 0, 0)
        self._blanks_area = scrolling(holding(self._blanks_form))
        self.about, self.totals = (QPlainTextEdit(readOnly=True) for _each in range(2))
        for text, name in ((self.about, _("About the selected row")), (self.totals, _("What it would do"))):
            text.setAccessibleName(name)
            text.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        tools = row(self._amount, self.less, self.more, self.self_control, None)
        hint = Label(_("Space ticks a row. + and − change its level or points."), dim=True).yielding()
        right = column(self._blanks_area, (self.about, 2), Label(_("On this sheet"), bold=True), (self.totals, 3))
        self.next_button = button(_("&Next Choice"), self._go_to_choice, _("The next that is not as its rule asks"))
        self._has_pointed = False  # at a blank that is empty
        left = column((self.view, 1), row(tools, (hint, 1), self.next_button))
        self.setLayout(column((row((left, 5), (right, 3), spacing=10), 1), self.footer(_("Add")), margin=12))
        self.model.changed.connect(self._refresh)
        self.view.selectionModel().currentRowChanged.connect(self._show_row)
        document.refused.connect(self.complain)
        for key, option in self.model.options.items():
            if option.children or (option.modifiers and not offer.is_template):
                self.view.expand(self.model.index_of(key))
        self._refresh()
        self.view.go_to(offer.roots[0].key if offer.roots else "")
        QTimer.singleShot(0, self, lambda: self.view.scrollTo(self.view.currentIndex(), _AT_THE_TOP))
        self._go_to_choice()
        self.model.ticked.connect(lambda key: self.view.expand(self.model.index_of(key)))
        (next(iter(self.blanks.values())) if self.blanks and not offer.is_template else self.view).setFocus()

    @property
    def _option(self) -> Option | None:
        return self.model.options.get(self.view.current_key)

    def _go_to_choice(self) -> None:
        order, waiting = list(self.model.options), [each.key for each in self._offer.open_choices()]
        here = order.index(self.view.current_key) if self.view.current_key in order else -1
        if waiting:
            self.view.go_to(next((key for key in waiting if order.index(key) > here), waiting[0]))
            self.view.scrollTo(self.view.currentIndex(), _AT_THE_TOP)
            self.view.setFocus()

    def _step(self, by: int) -> None:
        self.model.step(self.view.current_key, by)

    def _set_self_control(self) -> None:
        if self._option:
            self._option.set(cr=self.self_control.currentData())
            self.model.announce()

    def _answer(self, option: Option, placeholder: str, text: str) -> None:
        option.answer(placeholder, text)
        self.model.announce()

    def _show_row(self) -> None:
        option = self._option
        names = {"levels": _("Level"), "points": _("Points"), "quantity": _("Quantity")}
        self._amount.setText(names.get(option.amount_key if option else "", ""))
        for each in (self._amount, self.less, self.more):
            each.setVisible(bool(option and option.amount_key))
        roll = getattr(option.row, "self_control", 0) if option else 0
        fill(self.self_control, ((text, each) for each, text in SELF_CONTROL_WORDS.items() if each), roll)
        self.self_control.setVisible(roll in SELF_CONTROL_WORDS and bool(roll))
        lines = [f"{option.title}  {option.row.reference}", *row_lines(self._sheet, option)] if option else []
        self.about.setPlainText("\n".join(filter(None, lines)))

    def _show_blanks(self) -> None:
        wanted = self._offer.placeholders()
        for option, placeholder in (each for each in wanted if each not in self.blanks):
            field = self.blanks[option, placeholder] = LineEdit(placeholder, placeholder)
            field.textEdited.connect(partial(self._answer, option, placeholder))
            name = option.row.name.partition("(")[0].partition(":")[0].strip()
            self._blanks_form.addRow(Label(name[:24]), field)
            QWidget.setTabOrder([self.view, *self.blanks.values()][-2], field)
        for key, field in self.blanks.items():
            self._blanks_form.setRowVisible(field, key in wanted)
        self._blanks_area.setVisible(bool(wanted))
        self._blanks_area.setFixedHeight(min(6, len(wanted)) * (self.main_button.sizeHint().height() + 6))

    def _refresh(self) -> None:
        self._show_blanks()
        self._show_row()
        try:
            self.totals.setPlainText("\n\n".join(effects(self._sheet, self._offer.applied(self._sheet))))
        except Refusal as refusal:
            self.totals.setPlainText(str(refusal))
        left = len(self._offer.open_choices())
        self.message.say(
            plural(
                "{count} choice is not yet as its rule asks.", "{count} choices are not yet as their rules ask.", left
            )
            if left
            else "",
            alarm=True,
        )
        self.next_button.setVisible(bool(left))
        self.main_button.setText(_("Add Anyway") if left else _("Add"))
        self.main_button.setEnabled(
            any(each.ticked and each.rows() for each in self._offer.roots) or self._offer.is_template
        )

    def accept(self) -> None:
        if not self.view.delegate.commit():
            return
        self.view.delegate.flush()
        empty = [self.blanks[each] for each in self._offer.placeholders() if not self.blanks[each].text().strip()]
        if empty and not self._has_pointed:
            self._has_pointed = True
            empty[0].setFocus()
            self.complain(
                _("Fill in “{}”: a bonus may go by it. Or add it as it is.").format(empty[0].placeholderText()[:60])
            )
        elif self._add():
            super().accept()
