"""A second window, for the players: the turn order, and as much of the NPCs' wounds as the GM allows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QWidget

from engine.text import clock
from engine.translation import _
from gui.document import Document
from gui.models.combatants import PlayersModel
from gui.theme import scaled
from gui.views.grid import Grid
from gui.widgets import Label, column


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self._document = document
        self.setWindowTitle(_("Turn order – Woundtrack"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.model = PlayersModel(self, document)
        self.view = Grid(document, self.model, _("Turn order")).as_list()
        self.view.setFont(scaled(self.font(), 1.6))
        self.view.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.view.horizontalHeader().hide()
        self.heading = Label(size=2, bold=True).yielding()
        self.setLayout(column(self.heading, self.view, margin=12))
        self.resize(860, 620)
        document.edited.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        campaign = self._document.campaign
        self.model.refresh()
        fight = campaign.fight
        self.heading.setText(
            _("Round {}: {}").format(fight.round, campaign.name_of(fight.turn)) if fight else clock(campaign.clock)
        )
        self.view.choose([fight.turn] if fight else [])
