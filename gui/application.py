"""What is set up once for the whole application."""

import gc
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

import resources
from engine import __version__
from gui import theme
from gui.crash import CrashGuard
from gui.window import Window


def prepare(application: QApplication) -> None:
    gc.set_threshold(50_000)  # immutable state makes no cycles, and a full collection of a large file is a stall
    application.setOrganizationName("Woundtrack")
    application.setApplicationName("Woundtrack")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("woundtrack")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "woundtrack.png")))
    application.styleHints().colorSchemeChanged.connect(theme.apply)
    theme.apply()


def open_window(application: QApplication, paths: list[Path]) -> Window:
    prepare(application)
    window = Window()
    CrashGuard(window, window.storage.recovery.rescue).install()
    if paths:
        window.files.open_paths(paths)
    window.show()
    QTimer.singleShot(0, window, window.storage.offer_recovery)
    return window
