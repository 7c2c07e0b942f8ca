"""The user's GCS libraries, read in slices between events the first time that they are wanted."""

from collections import defaultdict
from collections.abc import Iterator
from time import perf_counter
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QSettings, QTimer, Signal

from gui.background import SLICE

if TYPE_CHECKING:
    from engine.files.gcs.library.index import Entry, Unread

LIBRARY_ADDRESS = "github.com/richardwilkes/gcs_master_library"


class Shelf(QObject):
    changed = Signal()  # it has started or finished reading

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.entries: list[Entry] = []
        self.by_kind: dict[str, list[Entry]] = defaultdict(list)
        self.failures: list[Unread] = []
        self.places: list[str] = []
        self._scan: Iterator[list[Entry] | Unread] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._read_on)

    @property
    def is_reading(self) -> bool:
        return self._timer.isActive()

    def open(self, again: bool = False) -> None:
        from engine.files.gcs.library.finding import libraries

        if self._scan and not again:
            return
        found = libraries(str(QSettings().value("library", "")))
        self.entries, self.by_kind, self.failures, self.places = [], defaultdict(list), [], list(map(str, found))
        self._scan = iter(())
        if found:
            from engine.files.gcs.library.index import scan

            self._scan = scan(found)
            self._timer.start()
        self.changed.emit()

    def choose(self, path: str) -> None:
        QSettings().setValue("library", path)
        self.open(again=True)

    def rows_of(self, kind: str) -> "list[Entry]":
        """All of them, so that what a typed name gives never depends on how fast it was typed."""
        self.open()
        while self.is_reading and not (self.by_kind["templates"] or self.by_kind["characters"]):
            self._read_on()
        return self.by_kind[kind]

    def _read_on(self) -> None:
        deadline = perf_counter() + SLICE
        for found in self._scan or ():
            if not isinstance(found, list):
                self.failures.append(found)
            elif found:
                self.entries += found
                self.by_kind[found[0].kind] += found
            if perf_counter() > deadline:
                return
        self._timer.stop()
        self.changed.emit()
