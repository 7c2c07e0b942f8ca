"""How the roster, sheet, log and wound panel share the window: around the sheet, or around the board."""

from PySide6.QtCore import QByteArray, QSettings, Qt, Signal
from PySide6.QtWidgets import QSplitter, QTabWidget, QWidget

from engine.translation import _
from gui.document import Document
from gui.views.board import Board
from gui.views.log import LogView
from gui.views.sheet import SheetView
from gui.views.wounds import WoundsPanel
from gui.widgets import digits, row_height, scrolling


def _split(splitter: QSplitter, name: str, *panes: tuple[QWidget, int]) -> QSplitter:
    splitter.setObjectName(name)
    splitter.setChildrenCollapsible(False)
    for at, (pane, stretch) in enumerate(panes):
        splitter.addWidget(pane)
        splitter.setStretchFactor(at, stretch)
    return splitter


class Workspace(QSplitter):
    rearranged = Signal(bool)  # around the board, or not

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self.wide = self._fighting = False
        self.board, self.sheet = Board(document), SheetView(document)
        self.log, self.wounds = LogView(document), WoundsPanel(document)
        self._sheet_pane, self._wounds_pane = scrolling(self.sheet), scrolling(self.wounds)
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.setTabBarAutoHide(True)
        self.tabs.tabBar().setAccessibleName(_("Log or sheet"))
        self.tabs.addTab(self.log, _("Card and Log"))
        self._upper = _split(QSplitter(), "upper", (self.board, 0), (self._sheet_pane, 1))
        self._rows = _split(QSplitter(Qt.Orientation.Vertical), "rows", (self._upper, 1), (self.tabs, 0))
        _split(self, "panes", (self._rows, 1), (self._wounds_pane, 0))
        self.log.roll_chosen.connect(self.wounds.go_to_roll)
        self.board.view.hit_started.connect(self.start_hit)
        self.tabs.currentChanged.connect(self._make_room)
        self.board.set_wide(False)
        self.board.hide()
        self.restyle()
        self._arrange(self, 0, self._wounds_pane.minimumWidth())
        self._lay_out()
        document.line_wanted.connect(self.start_hit)
        document.roll_owed.connect(self.wounds.go_to_roll)
        document.edited.connect(self._follow)
        document.changed.connect(self._enable)

    def restyle(self) -> None:
        self._wounds_pane.setMinimumWidth(digits(self, 51) + 16)

    def _key(self, splitter: QSplitter) -> str:
        return f"layout/{'board' if self.wide and splitter is not self else 'sheet'}-{splitter.objectName()}"

    def _arrange(self, splitter: QSplitter, first: int, second: int) -> None:
        """Restore a splitter's panes, or else give them these sizes; 0 takes the rest."""
        whole = (
            max(1000, splitter.width())
            if splitter.orientation() == Qt.Orientation.Horizontal
            else max(640, splitter.height())
        )
        splitter.setSizes([first or whole - second, second or whole - first])
        if isinstance(state := QSettings().value(self._key(splitter)), QByteArray):
            splitter.restoreState(state)

    def _lay_out(self) -> None:
        self._arrange(self._upper, self.board.sizeHint().width(), 0)
        self._arrange(self._rows, 0, self._under_the_board() if self.wide else self.fontMetrics().height() * 5)

    def _under_the_board(self) -> int:
        """The board takes the height that it needs, and leaves the card enough."""
        line, rows = self.fontMetrics().height(), len(self._document.campaign.present())
        return max(16 * line, max(640, self._rows.height()) - (rows + 4) * row_height(self.fontMetrics()))

    def remember(self) -> None:
        self.tabs.setCurrentIndex(0)
        for splitter in (self, self._rows, self._upper) if self.isVisible() else ():
            if all(splitter.sizes()):
                QSettings().setValue(self._key(splitter), splitter.saveState())

    def _make_room(self, tab: int) -> None:
        """The sheet needs more height under the board than the log does."""
        if self.wide:
            lower = self.fontMetrics().height() * 28 if tab else self._under_the_board()
            self._rows.setSizes([max(1, self._rows.height() - lower), lower])

    def set_wide(self, wide: bool) -> None:
        if wide == self.wide:
            return
        self.remember()
        self.wide, focused = wide, self.window().focusWidget()
        if wide:
            self.tabs.addTab(self._sheet_pane, _("Sheet"))
        else:
            self.tabs.removeTab(1)
            _split(self._upper, "upper", (self.board, 0), (self._sheet_pane, 1))
            self._sheet_pane.show()
        self.board.set_wide(wide)
        self.log.show_card(wide)
        self._follow()
        self._lay_out()
        self.rearranged.emit(wide)
        if focused is None or not focused.isVisible():
            self.wounds.hits.line.setFocus()

    def show_sheet(self) -> None:
        self.tabs.setCurrentWidget(self._sheet_pane if self.wide else self.log)

    def start_hit(self, text: str = "") -> None:
        line = self.wounds.hits.line
        line.setFocus()
        line.selectAll()
        if text:
            line.overtype(text)

    def _enable(self) -> None:
        """A filter that matches nobody leaves nobody selected."""
        for pane in (self.sheet, self.wounds):
            pane.setEnabled(self._document.current is not None)

    def _follow(self) -> None:
        campaign = self._document.campaign
        if self._fighting != (campaign.fight is not None):
            self._fighting = not self._fighting
            self.set_wide(self.wide or self._fighting)
        lone = len(campaign.combatants) == 1 and len(campaign.encounters) == 1
        if self.board.isHidden() and not lone:
            self.board.show()
            self._arrange(self._upper, self.board.sizeHint().width(), 0)
        self.board.setVisible(self.wide or not lone)
        for pane in (self.sheet, self.wounds):
            pane.setVisible(self._document.current is not None)
