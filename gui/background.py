"""Long work that must not stall the window. A thread that runs Python would starve it, so a thread only writes."""

from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Thread
from time import perf_counter

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, QTimer

from engine.campaign.model import Campaign
from engine.errors import Refusal
from engine.files import native
from engine.translation import _

SLICE = 0.0005  # seconds: so short that work in the background fits in the frame of an action
_BETWEEN_REPAINTS = 0.032


def repainter() -> Callable[[], None]:
    """A function for a long loop to call often. Now and then it lets the window repaint; input waits."""
    last = perf_counter()

    def breathe() -> None:
        nonlocal last
        if perf_counter() - last > _BETWEEN_REPAINTS:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            last = perf_counter()

    return breathe


class _Job(Thread):
    def __init__(self, path: Path, source: Iterator[bytes], done: Callable[[str], object]) -> None:
        super().__init__()
        self.path, self.source, self.done = path, source, done
        self.pieces: list[bytes] = []
        self.failure = _("The file was not written.")

    def run(self) -> None:
        try:
            native.write(self.path, self.pieces)
            self.failure = ""
        except Refusal as refusal:
            self.failure = str(refusal)


class Writer(QObject):
    """Saves campaigns one after another: encoded in slices between events, and written by a thread."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._jobs: deque[_Job] = deque()
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._work)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def save(self, campaign: Campaign, path: Path, done: Callable[[str], object]) -> None:
        """`done` is given the reason for a failure, or nothing."""
        self._jobs.append(_Job(path, native.encode(campaign), done))
        self._timer.start()

    def finish(self) -> None:
        while self._jobs:
            self._work()

    def _work(self) -> None:
        if not self._jobs:
            self._timer.stop()
            return
        job, deadline = self._jobs.popleft(), perf_counter() + SLICE  # a job that raises is dropped, never half written
        for piece in job.source:
            job.pieces.append(piece)
            if perf_counter() > deadline:
                self._jobs.appendleft(job)
                return
        if job.ident is None:
            job.start()
        job.join(SLICE)
        if job.is_alive():
            self._jobs.appendleft(job)
        else:
            job.done(job.failure)
