"""The sheet: identity, main scores, and a tab for each table. A tab is built when it is first shown."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTabWidget, QWidget

from engine.sheet.rows import Item, Trait
from engine.translation import _
from gui.document import Document
from gui.views.header import Header
from gui.views.play import PlayPage
from gui.views.scores import ScoresGrid
from gui.views.tiles import Tiles
from gui.widgets import column, holding, row

if TYPE_CHECKING:
    from gui.views.pages import EditingPage

TABS = {
    "play": _("Play"),
    "traits": _("Traits"),
    "skills": _("Skills"),
    "spells": _("Spells"),
    "weapons": _("Weapons"),
    "equipment": _("Gear"),
    "body": _("Body"),
    "scores": _("Scores"),
    "points": _("Points"),
    "notes": _("Notes"),
}


class SheetView(QWidget):
    roll_wanted = Signal(str, object)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._pages: dict[int, PlayPage | EditingPage] = {}
        self._shown: tuple[object, ...] = ()
        self.header, self.tiles = Header(document), Tiles(document)
        self.tiles.roll_wanted.connect(self.roll_wanted)
        self.tabs = QTabWidget()
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.tabBar().setAccessibleName(_("Parts of the sheet"))
        for title in TABS.values():
            self.tabs.addTab(holding(column()), title)
        self.tabs.currentChanged.connect(self._refresh_page)
        top = row(self.header.portrait, (column(self.header, self.tiles, spacing=4), 1), spacing=8)
        self.setLayout(column(top, (self.tabs, 1), margin=6, spacing=2))
        document.changed.connect(self.refresh)

    @property
    def page(self) -> "PlayPage | EditingPage":
        at = self.tabs.currentIndex()
        if at not in self._pages:
            page = self._pages[at] = self._editing_page(list(TABS)[at]) if at else PlayPage(self._document)
            layout = self.tabs.currentWidget().layout()
            assert layout
            layout.addWidget(page)
            page.show()
            stops = [
                each
                for each in (page, *page.findChildren(QWidget))
                if each.focusPolicy() & Qt.FocusPolicy.TabFocus
                and not each.focusProxy()
                and each.window() is self.window()
            ]
            for before, after in zip([self.tabs.tabBar(), *stops], stops, strict=False):
                QWidget.setTabOrder(before, after)
        return self._pages[at]

    def _editing_page(self, key: str) -> "EditingPage":
        from gui.views.pages import PAGES
        from gui.views.rows import RowsEditor

        page = PAGES[key](self._document)
        if isinstance(page, RowsEditor | ScoresGrid):
            page.roll_wanted.connect(self.roll_wanted)
        if isinstance(page, RowsEditor):
            page.modifiers_wanted.connect(self._edit_modifiers)
        return page

    def _edit_modifiers(self, row: Trait | Item) -> None:
        from gui.dialogs.modifiers import ModifiersDialog

        ModifiersDialog(self.window(), self._document, row).open()

    def go_to(self, tab: int) -> None:
        self.tabs.setCurrentIndex(tab)
        self.page.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        document = self._document
        state = (
            document.sheet,
            document.campaign.combatants.get(document.current or ""),
            len(document.campaign.combatants),
        )
        if self.isVisible() and document.sheet and state != self._shown:
            self._shown = state
            self.header.refresh()
            self.tiles.refresh()
            self._refresh_page()

    def _refresh_page(self) -> None:
        if self._document.sheet:
            self.page.refresh()
