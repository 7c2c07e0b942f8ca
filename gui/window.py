"""The main window."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from engine.text import clock
from gui.commands.characters import CharacterCommands
from gui.commands.fight import FightCommands
from gui.commands.files import FileCommands
from gui.commands.menus import Menus
from gui.commands.toolbar import Toolbar
from gui.document import Document
from gui.storage import Storage
from gui.views.workspace import Workspace
from gui.widgets import Label, tip

if TYPE_CHECKING:
    from gui.views.welcome import Welcome

MESSAGE_MS = 15_000


class Window(QMainWindow):
    def __init__(self, document: Document | None = None) -> None:
        super().__init__()
        self.document = document = document or Document()
        document.setParent(self)
        self.storage = Storage(self, document)
        self.workspace = Workspace(document)
        self.files = FileCommands(self, document, self.storage)
        fight = FightCommands(self.workspace, document)
        self.menus = Menus(
            self, document, self.workspace, self.files, CharacterCommands(self.workspace, document), fight
        )
        self.addToolBar(Toolbar(self.menus.actions))
        for source in (self.workspace.board, self.workspace.wounds):
            source.command_wanted.connect(self.menus.run)
        self.workspace.sheet.roll_wanted.connect(fight.call_for_roll)
        self._pages = QStackedWidget()
        self._page: QWidget | None = None
        self._pages.addWidget(self.workspace)
        self.setCentralWidget(self._pages)
        self.message, self._clock = Label().yielding(), Label(dim=True)
        self.message.setIndent(6)
        self.statusBar().addWidget(self.message, 1)
        self.statusBar().addPermanentWidget(self._clock)
        self._fade = QTimer(self, singleShot=True, interval=MESSAGE_MS)
        self._fade.timeout.connect(self.message.clear)
        self.setAcceptDrops(True)
        geometry = QSettings().value("layout/window")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(min(1600, room.width() - 24), min(940, room.height() - 70))
        document.refused.connect(self._complain)
        document.announced.connect(self._tell)
        document.edited.connect(self.message.clear)
        self.storage.changed.connect(self._refresh)

    @cached_property
    def welcome(self) -> "Welcome":
        from gui.views.welcome import Welcome

        page = Welcome()
        page.file_wanted.connect(self.storage.open)
        page.command_wanted.connect(self.menus.run)
        self._pages.addWidget(page)
        return page

    def setVisible(self, visible: bool) -> None:
        """The first page is chosen only now, when a file may have been opened."""
        if visible:
            self._refresh()
        super().setVisible(visible)

    def _tell(self, text: str, alarm: bool = False) -> None:
        self.message.say(" ".join(text.split()), alarm)
        self.message.setToolTip(tip(text))
        self._fade.start()

    def _complain(self, text: str) -> None:
        self._tell(text, alarm=True)

    def _refresh(self) -> None:
        campaign = self.document.campaign
        self.setWindowTitle(f"{self.storage.title.replace('[*]', '[ *]')}[*] – Woundtrack")
        self.setWindowModified(self.storage.unsaved)
        empty = not campaign.combatants and len(campaign.encounters) == 1
        page = self.welcome if empty else self.workspace
        if page is not self._page:
            self._page = page
            self._pages.setCurrentWidget(page)
            (self.welcome if empty else self.workspace.wounds.hits.line).setFocus()
        self._clock.setText("" if empty else clock(campaign.clock))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.storage.may_leave():
            event.ignore()
            return
        QSettings().setValue("layout/window", self.saveGeometry())
        self.workspace.remember()
        self.storage.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        QTimer.singleShot(0, self, lambda: self.files.import_paths(paths))  # the source waits until this returns
