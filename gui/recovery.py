"""A copy of unsaved work that outlives a crash."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec
from PySide6.QtCore import QLockFile, QObject, QTimer

from engine.errors import Refusal
from engine.files import native
from engine.files.disk import read_bytes, write_atomically
from engine.translation import _
from engine.values import new_id
from gui.app_folders import own_folder, take_lock
from gui.background import Writer
from gui.document import Document

DELAY_MS = 400


class Origin(NamedTuple):
    """The file that the work belongs to, as it was when last read or written."""

    title: str = ""
    path: str = ""
    fingerprint: tuple[int, int] | None = None


class Leftover(NamedTuple):
    file: Path
    lock: QLockFile

    @property
    def origin(self) -> Origin:
        try:
            return msgspec.msgpack.decode(read_bytes(self.file.with_suffix(".origin")), type=Origin)
        except (Refusal, msgspec.DecodeError):
            return Origin()

    def erase(self) -> None:
        for path in (self.file, self.file.with_suffix(".origin"), *self.file.parent.glob(f".{self.file.stem}*.tmp")):
            with suppress(OSError):
                path.unlink()


def leftovers() -> list[Leftover]:
    """The recovery files of copies that are no longer running, newest first."""
    files = own_folder("recovery").glob(f"*{native.SUFFIX}")
    found = [Leftover(file, lock) for file in files if (lock := take_lock(file.with_suffix(".lock")))]
    return sorted(found, key=lambda each: -each.file.stat().st_mtime)


class Recovery(QObject):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document = document
        self._writer = Writer(self)
        self._own: Leftover | None = None
        self._origin: Origin | None = None  # None while nothing is unsaved
        self._written: Origin | None = None
        self._failure = ""  # of the latest write
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._write)

    def keep(self, origin: Origin) -> None:
        """There is unsaved work. Further changes do not put its writing off."""
        self._origin = origin
        if not self._timer.isActive():
            self._timer.start()

    def drop(self) -> None:
        """Delete the recovery file: nothing is unsaved, or the user has let it go."""
        self._origin = self._written = None
        self._timer.stop()
        if self._own and not self._writer.busy:
            self._own.erase()

    def adopt(self, leftover: Leftover) -> None:
        self.close()
        self._own = leftover

    def rescue(self) -> bool:
        """Write at once, and say whether all that is unsaved is now safe."""
        self._writer.finish()
        self._write()
        self._writer.finish()
        return self._origin is None or not self._failure

    def close(self) -> None:
        self.drop()
        self._writer.finish()
        if self._own:
            self._own.lock.unlock()
            self._own = None

    def _write(self) -> None:
        if self._origin is None:
            return
        if self._writer.busy:
            self._timer.start()
            return
        if self._own is None:
            file = own_folder("recovery") / f"{new_id()}{native.SUFFIX}"
            lock = take_lock(file.with_suffix(".lock"))
            assert lock
            self._own = Leftover(file, lock)
        if self._written != self._origin:
            with suppress(Refusal, UnicodeError):  # without it, the work comes back untitled
                write_atomically(self._own.file.with_suffix(".origin"), [msgspec.msgpack.encode(self._origin)])
                self._written = self._origin
        self._writer.save(self._document.campaign, self._own.file, self._wrote)

    def _wrote(self, failure: str) -> None:
        self._failure = failure
        if self._origin is None:
            self.drop()
        elif failure:
            self._document.refused.emit(_("No recovery copy is being kept, so save often. {}").format(failure))
