"""FP and other pools, with - and +; and changing any count."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.campaign.model import Campaign
from engine.editing.supplies import Counter, energy_of, typed_value, with_value
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.widgets import STRETCH, Label, column, holding, row, small_button

_MOST_SHOWN = 6


def change_count(parent: QWidget, document: Document, who: str, counter: Counter, step: int) -> None:
    """With no step, the new figure is asked for. A run of clicks on one count is one step of undo."""
    typed = ""
    if not step:
        question = _("Now {}. Type a new figure, or a change such as -3 or +5:").format(counter.text)
        typed = prompts.ask_text(parent, counter.name, question) or ""

    def change(campaign: Campaign) -> Campaign:
        value = counter.value + step if step else typed_value(counter, typed)
        return with_value(campaign, who, counter, value, document.roller)

    if step or typed:
        document.do(_("Change {}").format(counter.name), change, thread=(who, *counter[:2]), continues=bool(step))


class PoolControl(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._counter = document, Counter("fp", "", "", 0)
        self.name = Label(bold=True)
        self.less, self.value, self.more = (
            small_button(text, name, partial(self._change, step))
            for text, name, step in (("−", _("Spend 1"), -1), ("", _("Type a figure"), 0), ("+", _("Regain 1"), 1))
        )
        self.value.setAutoRaise(True)
        self.setLayout(row(self.name, self.less, self.value, self.more, spacing=2))

    def _change(self, step: int) -> None:
        change_count(self, self._document, self._document.selected[0], self._counter, step)

    def show_counter(self, counter: Counter) -> None:
        self._counter = counter
        self.name.setText(f"{counter.name[:14]} ")
        self.value.setText(counter.text)


class Pools(QWidget):
    """Two to a line."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.controls = document, list[PoolControl]()
        self._lines = column(spacing=2)
        self._more = Label(dim=True)
        self.setLayout(column(self._lines, self._more, spacing=2))

    def refresh(self) -> None:
        sheet, who = self._document.sheet, self._document.current
        found = energy_of(sheet, self._document.campaign.combatants[who]) if sheet and who else []
        found, others = found[:_MOST_SHOWN], len(found) - _MOST_SHOWN
        self._more.setText(_("{} more under States").format(others))
        self._more.setVisible(others > 0)
        while len(self.controls) < len(found):
            pair = PoolControl(self._document), PoolControl(self._document)
            self.controls += pair
            self._lines.addWidget(holding(row(pair[0], STRETCH, pair[1])))
        for at, control in enumerate(self.controls):
            control.setVisible(at < len(found))
            if at < len(found):
                control.show_counter(found[at])
