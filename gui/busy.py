"""Keeps the window alive through an action that turns out long, and lets the user stop it."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog

from engine.errors import Refusal
from engine.heartbeat import beating
from engine.text import span
from engine.translation import _
from gui.background import repainter
from gui.widgets import Label

SECONDS_UNTIL_ASKED = 1.0


@contextmanager
def stoppable(label: str, most_seconds: int = 0) -> Iterator[None]:
    repaint, start = repainter(), perf_counter()
    dialog: QProgressDialog | None = None

    def breathe() -> None:
        nonlocal dialog
        if 0 < most_seconds < perf_counter() - start:
            text = _("This has too many outcomes to work out exactly in {span}.")
            raise Refusal(text.format(span=span(most_seconds)))
        if dialog:
            QCoreApplication.processEvents()  # it is modal, so input reaches nothing else
            if dialog.wasCanceled():
                raise Refusal(_("Stopped. Nothing has changed."))
        elif perf_counter() < start + SECONDS_UNTIL_ASKED:
            repaint()
        else:
            dialog = QProgressDialog("", _("Stop"), 0, 0, QApplication.activeWindow())
            dialog.setLabel(Label(f"{label[:60]}…"))
            dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            dialog.show()

    try:
        with beating(breathe):
            yield
    finally:
        if dialog:
            dialog.hide()
            dialog.deleteLater()
