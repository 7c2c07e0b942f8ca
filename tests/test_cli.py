import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine import cli
from engine.files.reading import read_file
from tests.making import DATA, EXAMPLE, pdf_pages

SENTRY = DATA / "sentry.gcs"


@pytest.fixture
def run(capsys):
    return lambda *arguments: (cli.main(list(map(str, arguments))), *capsys.readouterr())


def python(*arguments, **environment):
    kept = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=kept | environment, cwd=Path(__file__).parents[1], capture_output=True, text=True
    )


def test_table(run):
    status, out, _ = run("table", 25, "--json")
    assert (status, list(json.loads(out).values())) == (0, [3, 7, 9, 13, 16, 25, 50, 75, 100, 125, 150, 275])
    assert "HT-2" in run("table", 25)[1]
    assert run("table", 0) == (1, "", "woundtrack: table: HP must be from 1 to 1,000,000.\n")


def test_a_bad_file_gets_one_line_and_the_others_are_done(run, tmp_path):
    status, out, err = run("show", SENTRY, tmp_path / "missing.gcs", DATA / "roster.csv", "--json")
    assert (status, len(json.loads(out)), json.loads(out)[0]["file"]) == (1, 7, str(SENTRY))
    assert err == f"woundtrack: {tmp_path / 'missing.gcs'}: There is no such file.\n"
    assert "HP 13" in run("show", SENTRY)[1]


def test_import_replaces_only_with_force_and_never_a_source(run, tmp_path):
    out, source = tmp_path / "all.woundtrack", Path(shutil.copy(SENTRY, tmp_path))
    assert run("import", SENTRY, EXAMPLE, EXAMPLE, "-o", out)[0] == 0
    assert "--force" in run("import", SENTRY, "-o", out)[2]
    assert len(read_file(out).combatants) == 31
    assert (run("import", SENTRY, "-o", out, "--force")[0], len(read_file(out).combatants)) == (0, 1)
    assert run("import", source, "-o", source, "--force")[0] == run("pdf", source, "-o", source)[0] == 1
    assert source.read_bytes() == SENTRY.read_bytes()


def test_pdf_needs_no_display_and_loads_no_qt(tmp_path):
    done = python("-X", "importtime", "-m", "gui", "pdf", SENTRY, "-o", tmp_path / "out.pdf", "--paper", "A4")
    assert (done.returncode, "PySide6" in done.stderr) == (0, False)
    assert "Gruesome 13–25" in pdf_pages((tmp_path / "out.pdf").read_bytes())[0]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize(
    ("environment", "advice"), [({}, "no display"), ({"QT_QPA_PLATFORM": "absent"}, "apt install")]
)
def test_without_a_window_it_says_what_to_do(environment, advice):
    done = python("-m", "gui", **environment)
    assert (done.returncode, advice in done.stderr) == (1, True)


def test_a_missing_system_library_is_explained(tmp_path):
    (tmp_path / "PySide6.py").write_text("raise ImportError('libEGL.so.1: cannot open shared object file')")
    done = python("-m", "gui", PYTHONPATH=str(tmp_path), QT_QPA_PLATFORM="offscreen")
    assert (done.returncode, "libEGL.so.1" in done.stderr, "Traceback" in done.stderr) == (1, True, False)
