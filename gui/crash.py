"""An unexpected exception: rescue the work, log it, and say so once."""

import faulthandler
import sys
from collections.abc import Callable
from contextlib import suppress
from time import strftime
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from engine import __version__
from engine.translation import _
from gui import prompts
from gui.app_folders import own_folder


class CrashGuard:
    def __init__(self, window: QWidget, rescue: Callable[[], bool]) -> None:
        self._window, self._rescue = window, rescue
        self.log = own_folder("logs") / "errors.log"
        self._told: set[str] = set()
        self._telling = self._is_rescued = False

    def install(self) -> None:
        sys.excepthook = self.handle
        with suppress(OSError):
            faulthandler.enable(self.log.open("a", encoding="utf-8"))

    def handle(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        from traceback import format_exception

        report = "".join(format_exception(kind, error, trace))
        self._is_rescued = False
        with suppress(Exception):  # whatever else is broken, the log and the message must follow
            self._is_rescued = self._rescue()
        if report in self._told:
            return
        self._told.add(report)
        with suppress(OSError), self.log.open("a", encoding="utf-8") as log:
            log.write(f"{strftime('%Y-%m-%d %H:%M:%S')} Woundtrack {__version__}\n{report}\n")
        if not self._telling:
            self._telling = True
            QTimer.singleShot(0, self._window, lambda: self._tell(report))  # never from inside a paint event

    def _tell(self, report: str) -> None:
        if self._is_rescued:
            text = _("Something went wrong. Your work is in a recovery file; save it now.\n\nThe details are in {}")
        else:
            text = _("Something went wrong, and no recovery file could be written. Save now.\n\nThe details are in {}")
        prompts.choose(self._window, text.format(self.log), details=report)
        self._telling = False
