"""The log, and beside it everyone's owed rolls."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.translation import _
from gui.document import Document
from gui.models.combatants import QueueModel
from gui.models.grid import Index
from gui.models.log import LogModel
from gui.views.grid import Grid
from gui.views.log_grid import LogGrid
from gui.widgets import column, digits, row

if TYPE_CHECKING:
    from gui.views.card import Card

_NAMES_MEASURED = 30


class LogView(QWidget):
    roll_chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.entries, self.owed = LogModel(self), QueueModel(self, document)
        self.log = LogGrid(document, self.entries)
        self.queue = Grid(document, self.owed, _("Owed rolls")).as_list()
        self.queue.least_width = 8
        self.queue.activated.connect(self._take_up)
        self.queue.clicked.connect(self._take_up)
        self.queue.hide()
        self.card: Card | None = None
        self._beside = column((self.log, 2), (self.queue, 1), spacing=4)
        self._layout = row((self._beside, 1), margin=6)
        self.setLayout(self._layout)
        document.edited.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """The queue goes under the log where the card takes its room."""
        is_stacked = bool(self.card and not self.card.isHidden() and self.width() < digits(self, 170))
        self._beside.setDirection(QBoxLayout.Direction.TopToBottom if is_stacked else QBoxLayout.Direction.LeftToRight)
        self.queue.setMaximumWidth(self.width() if is_stacked else digits(self, 40))
        self._choose_columns()

    def show_card(self, shown: bool) -> None:
        if shown and not self.card:
            from gui.views.card import Card

            self.card = Card(self._document)
            self.card.setFixedWidth(digits(self, 42))
            self._layout.insertWidget(0, self.card)
        if self.card:
            self.card.setVisible(shown)
        self._arrange()

    def refresh(self) -> None:
        campaign = self._document.campaign
        self.entries.show(campaign.log)
        self.owed.refresh()
        self.log.say_when_empty(
            "" if campaign.log.pages else _("Hits, rolls and healing appear here, with their working.")
        )
        self.queue.setVisible(len(self.owed.keys) > 1)
        self._choose_columns()

    def _choose_columns(self) -> None:
        """The time gives way to the queue where room is short, and a lone character needs no name."""
        hidden = (
            bool(len(self.owed.keys) > 1 or (self.card and not self.card.isHidden()))
            and self.width() < digits(self, 150),
            len(self._document.campaign.combatants) == 1,
        )
        for at, hide in enumerate(hidden):
            if self.log.isColumnHidden(at) != hide:
                self.log.setColumnHidden(at, hide)
                self.log.measure()
        entries = self._document.campaign.log.pages[-1].entries if self._document.campaign.log.pages else ()
        longest = max((len(entry.name) for entry in entries[-_NAMES_MEASURED:]), default=0)
        if (
            width := min(digits(self, min(26, max(8, longest * 1.05 + 2))), self.log.width() // 4)
        ) > self.log.columnWidth(1) and not hidden[1]:
            self.log.setColumnWidth(1, width)
            self.log.fit()

    def _take_up(self, index: Index) -> None:
        self._document.select([self.owed.keys[index.row()]])
        self.roll_chosen.emit()
