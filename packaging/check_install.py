"""Run with an installed Woundtrack's Python, outside the checkout: it opens the example and exports a PDF."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from PySide6.QtWidgets import QApplication

import resources
from gui.application import open_window
from gui.dialogs.export import ExportDialog

with TemporaryDirectory() as home:
    os.environ.update(QT_QPA_PLATFORM="offscreen", XDG_CONFIG_HOME=home, XDG_DATA_HOME=home)
    application = QApplication([])
    window = open_window(application, [])
    sys.excepthook = sys.__excepthook__
    assert resources.FOLDER.is_relative_to(Path(sys.prefix)), "this is not the installed copy"
    assert not application.windowIcon().pixmap(32).isNull(), "the icon is missing"
    window.menus.run("example")
    window.menus.run("pdf")
    dialog, deadline = window.findChild(ExportDialog), monotonic() + 60
    while not dialog.preview.pages and monotonic() < deadline:
        application.processEvents()
    assert dialog.preview.pages and b"NotoSans" in dialog.preview.pages.data, dialog.message.text()
    dialog.reject()
    window.close()
    print(f"The installed app opens “{window.storage.title}” and prints it.")
