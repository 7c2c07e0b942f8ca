"""Starting, printing and importing, each beside the least that such a job can cost."""

import compileall
import gc
import json
import subprocess
import sys
from statistics import median
from time import perf_counter

import resources
from engine.files import native
from engine.files.gcs.export.sheet import exported
from engine.files.gcs.library import index
from engine.files.gcs.library.search import search
from engine.files.reading import read_file
from tests.benchmarks.common import ROOT, WOUNDTRACK, crowd, report, seconds, side_by_side
from tests.making import EXAMPLE

# Both windows are timed until their first paint has been done.
UNTIL_PAINTED = """
import os, sys
from PySide6.QtWidgets import QApplication
def painted(application):
    application.processEvents()
    print(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1], flush=True)
    os._exit(0)
QApplication.exec = painted
"""
BARE_WINDOW = """
from PySide6.QtWidgets import QLabel, QMainWindow
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(QLabel("Woundtrack"))
window.resize(1340, 690)
window.show()
application.exec()
"""
ONE_VIEW = """
import msgspec
from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtWidgets import QMainWindow, QStyle, QStyledItemDelegate, QTableView
class Delegate(QStyledItemDelegate):
    def paint(self, painter, option, index):
        if not option.state & QStyle.StateFlag.State_Selected:
            painter.drawText(option.rect, 0, index.data(Qt.ItemDataRole.DisplayRole))
application, window, view = QApplication([]), QMainWindow(), QTableView()
view.setModel(QStringListModel(["Woundtrack"], view))
view.setItemDelegate(Delegate(view))
view.viewport().update()
window.setCentralWidget(view)
window.resize(1340, 690)
window.show()
application.exec()
"""
ONE_TABLE = """
import sys
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.platypus import SimpleDocTemplate, Table
pdfmetrics.registerFont(ttfonts.TTFont("Font", sys.argv[2]))
table = Table([["Level", at] for at in range(12)], style=[("FONT", (0, 0), (-1, -1), "Font")])
SimpleDocTemplate(sys.argv[1]).build([table])
"""
A_MILLION_ROLLS = """
from random import randint
for _ in range(10**6):
    randint(1, 6) + randint(1, 6) + randint(1, 6)
"""


def _window(script, memory, *arguments):
    start = perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", UNTIL_PAINTED + script, *arguments], cwd=ROOT, stdout=subprocess.PIPE
    ) as child:
        memory.append(int(child.stdout.readline()) / 1024)
        return perf_counter() - start


def _run(*command):
    return lambda: seconds(lambda: subprocess.run(command, cwd=ROOT, check=True, capture_output=True))


def _generated_gcs(folder, seed):
    """For want of real files."""
    folder.mkdir()
    for who in (campaign := crowd(100, seed)).combatants:
        (folder / f"{who}.gcs").write_bytes(exported(campaign, who)[0])
    return folder


def run(folder, seed, gcs_folder):
    gcs_folder = gcs_folder or _generated_gcs(folder / "gcs", seed)
    for package in ("engine", "gui", "resources"):  # as an installer does, and as the floors' libraries have been
        compileall.compile_dir(ROOT / package, quiet=1)
    one, ours, bare = folder / "one.woundtrack", [], []
    native.save(crowd(1, seed), one)
    times = side_by_side(
        15, lambda: _window("from gui.main import main; main()", ours, one), lambda: _window(BARE_WINDOW, bare)
    )
    report("Start to a painted sheet / a bare window", *times, 1.75)
    report("The same, memory", median(ours), median(bare), 2, "MiB")
    times = side_by_side(15, lambda: _window(ONE_VIEW, []), lambda: _window(BARE_WINDOW, []))
    report("Our libraries and one painted cell, with none of our code / a bare window", *times, 1.75)
    floor = _run(
        sys.executable, "-c", ONE_TABLE, folder / "floor.pdf", resources.FOLDER / "fonts" / "NotoSans-Regular.ttf"
    )
    report(
        "`woundtrack pdf`, one character / a one-table script",
        *side_by_side(15, _run(*WOUNDTRACK, "pdf", one, "-o", folder / "one.pdf"), floor),
        1,
    )
    printing, showing = (
        _run(*WOUNDTRACK, "pdf", gcs_folder, "-o", folder / "all.pdf"),
        _run(*WOUNDTRACK, "show", gcs_folder),
    )
    report("`woundtrack pdf` of a folder / `show`", *side_by_side(3, printing, showing), 3)
    forecast, rolling = _run(*WOUNDTRACK, "forecast", EXAMPLE), _run(sys.executable, "-c", A_MILLION_ROLLS)
    report("A forecast of 2,000 fights / a million rolls of 3d", *side_by_side(5, forecast, rolling), 2)

    files = [path for path in sorted(gcs_folder.rglob("*.gcs")) if path.read_bytes().startswith(b"{")]

    def load(path):
        with path.open(encoding="utf-8") as file:
            return json.load(file)

    gc.set_threshold(50_000)  # as in the app; at Python's own, collecting swells the floor
    measures = (lambda read=read: seconds(lambda: list(map(read, files))) for read in (read_file, load))
    report(f"Import of {len(files)} GCS files / `json.load`", *side_by_side(9, *measures), 3)
    _library(gcs_folder, load)


def _library(folder, load):
    """Where the folder is GCS's library."""

    def scanned():
        return [entry for found in index.scan([folder]) if isinstance(found, list) for entry in found]

    if len(entries := scanned()) < 10_000:
        return
    files = [
        path
        for path in folder.rglob("*")
        if path.suffix in (".adq", ".adm", ".skl", ".spl", ".eqp", ".eqm", ".gct", ".gcs")
    ]
    times = side_by_side(5, lambda: seconds(scanned), lambda: seconds(lambda: [bool(load(each)) for each in files]))
    report(f"Opening a library of {len(entries):,} entries / `json.load`", *times, 3)
    typed = ["broadsword"[:size] for size in range(1, 11)]
    slowest = max(side_by_side(5, *(lambda text=text: seconds(lambda: search(entries, text, ())) for text in typed)))
    report("The slowest search of it, letter by letter / a frame", slowest, 0.016, 1)
