"""Kill the app at random moments while it edits and saves, and see what is left."""

import subprocess
import sys
from pathlib import Path
from random import Random
from time import sleep, time

from engine.files import native
from engine.files.reading import read_file
from tests.benchmarks.common import ROOT, crowd

MOST_LOST = 2  # seconds


def busy_user(path, seed):
    """Each edit writes the time into a note. It saves in bursts, with pauses that leave the work to recovery."""
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from gui.application import open_window

    application, rng, start = QApplication([]), Random(seed), time()
    window = open_window(application, [Path(path)] if path else [])
    if not path:
        window.storage.start(crowd(200, seed))

    def act():
        window.document.edit_sheet("Edit", lambda sheet: sheet.but(notes=repr(time())))
        if path and (time() - start + seed) % 4 < 1.5 and rng.random() < 0.5:
            window.menus.run("save")

    timer = QTimer(interval=20, timeout=act)
    timer.start()
    print(flush=True)
    application.exec()


def _last_edit(path):
    notes = next(iter(read_file(path).sheets.values())).notes
    return float(notes) if notes[0].isdigit() else 0


def run(folder, seed, times=100):
    rng, path, worst, mid_write = Random(seed), folder / "killed.woundtrack", 0, 0
    native.save(crowd(200, seed), path)
    for number in range(times):
        titled = str(path) if number % 4 else ""
        script = f"from tests.benchmarks.kills import busy_user; busy_user({titled!r}, {number})"
        with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, stdout=subprocess.PIPE) as child:
            child.stdout.readline()
            started = time()
            sleep(rng.uniform(0.1, 3.5))
            killed = time()
            child.kill()
        recovered, drafts = list(folder.glob("**/recovery/*.woundtrack")), list(folder.rglob(".*.tmp"))
        worst = max(worst, killed - max(started, *map(_last_edit, [path, *recovered])))
        mid_write += bool(drafts)
        for leftover in recovered + drafts:
            leftover.unlink()
    print(f"{times} kills, {mid_write} of them in mid-write: every file opened; at most {worst:.2f} s was lost.")
    assert worst <= MOST_LOST
