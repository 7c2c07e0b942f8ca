"""The window as macOS and Windows use it."""

import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QLocale

from gui.commands import actions
from tests.making import DATA, EXAMPLE, campaign_of, sheet_with

# Starts the real application, hands it files as macOS does while a dialog is open, and prints what the window holds.
HANDED_FILES = """
import sys
from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QDialog
from gui import application, launch

home, *files = sys.argv[1:]
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
QStandardPaths.writableLocation = lambda _kind: home
usual = application.open_window

def open_window(app, paths):
    window = usual(app, paths)
    (dialog := QDialog(window)).open()
    for name in files:
        app.sendEvent(app, QFileOpenEvent(name))

    def tell():
        print(window.storage.path and window.storage.path.name, bool(window.document.campaign.combatants))

    app.files_wanted.connect(lambda paths: (print(len(paths)), QTimer.singleShot(0, lambda: (tell(), app.exit()))))
    QTimer.singleShot(300, lambda: (tell(), dialog.reject()))
    return window

application.open_window = open_window
launch.run([])
"""


def test_a_file_open_event_opens_the_file_once_no_dialog_is_in_the_way(tmp_path):
    command = [sys.executable, "-c", HANDED_FILES, tmp_path, EXAMPLE]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=60)
    assert done.stdout.splitlines() == ["None False", "1", f"{EXAMPLE.name} True"], done.stderr


def test_several_files_from_the_desktop_are_imported(player):
    player.window.files.open_paths([DATA / "sentry.gcs"] * 2)
    player.settle()
    assert len(player.campaign.combatants) == 3


def test_a_mac_has_its_own_keys_and_none_clash(launch, monkeypatch):
    monkeypatch.setattr(actions, "sys", SimpleNamespace(platform="darwin"))
    user = launch()
    keys = [key.toString() for action in user.window.menus.actions.values() for key in action.shortcuts()]
    assert (len(keys), {"Del", "Shift+Del", "Ctrl+M", "Ctrl+Shift+Q"} & set(keys)) == (len(set(keys)), set())
    user.press("Ctrl+N", "Ctrl+2")
    user.type("Stealthy")
    user.press("Backspace", "Return")
    assert [skill.name for skill in user.sheet.skills] == ["Stealth"]
    user.press("Up", "Shift+Backspace")
    assert not user.sheet.skills


def test_paper_follows_the_desktop_without_lang(player, monkeypatch):
    for name in ("LC_ALL", "LC_PAPER", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(QLocale, "system", lambda: QLocale("en_US"))
    player.press("Ctrl+P")
    assert player.dialog.paper.currentData() == "letter"


def test_a_warning_of_the_pdf_process_keeps_its_letters(launch, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    user = launch(campaign_of(sheet_with("Иван").but(portrait=b"junk")))
    user.press("Ctrl+P")
    user.qtbot.waitUntil(user.dialog.main_button.isEnabled, timeout=60_000)
    assert "Иван" in user.dialog.message.text()


@pytest.mark.skipif(sys.platform != "linux", reason="the limit is 255 bytes on Linux")
def test_a_name_that_is_too_long_is_refused_in_words(player, tmp_path):
    player.save(tmp_path / ("🐉" * 70))
    assert ("too long" in player.answers.asked[-1], list(tmp_path.iterdir())) == (True, [])
