"""Starting the window, or saying what is missing for it."""

import builtins
import gc
import os
import sys
from pathlib import Path

from engine.translation import _

_LIBRARIES = (
    "On Debian or Ubuntu:\n"
    "  sudo apt install libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 \\\n"
    "    libxcb-icccm4 libxcb-keysyms1 libxcb-shape0\n"
    "On Fedora:\n"
    "  sudo dnf install mesa-libEGL mesa-libGL libxkbcommon-x11 xcb-util-cursor xcb-util-wm xcb-util-keysyms"
)
_WITHOUT_A_WINDOW = _("Its subcommands, such as show and pdf, work without a window: see woundtrack --help.")


def _explain(*lines: str) -> int:
    print("woundtrack:", "\n".join([*lines, _WITHOUT_A_WINDOW]), file=sys.stderr, flush=True)
    return 1


def _import_plainly() -> None:
    """PySide6 wraps `import` to read each module's source for `from __feature__`, which we do not use."""
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)


def run(arguments: list[str]) -> int:
    if len(arguments) > 1 and not Path(arguments[0]).exists():
        return _explain(_("“{arguments}” is neither a command nor a file.").format(arguments=arguments[0]))
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        return _explain(_("There is no display to open the window on. Start it from a desktop, or over ssh -X."))
    gc.disable()  # starting makes many objects and no garbage
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler

        _import_plainly()
        from gui.file_open import Application
    except ImportError as error:
        return _explain(
            _("Qt cannot be loaded: {error}.").format(error=error),
            _("A system library is probably missing."),
            _LIBRARIES,
        )
    complaints: list[str] = []

    def on_message(kind: QtMsgType, _context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort as soon as this returns
            advice = _("Check that the display is running, and that Qt's system libraries are installed.")
            os._exit(_explain(_("The window cannot be opened."), *complaints, advice, _LIBRARIES))
        complaints.append(f"  {message}")

    qInstallMessageHandler(on_message)
    application = Application()
    qInstallMessageHandler(None)
    from gui.application import open_window

    window = open_window(application, list(map(Path, arguments)))
    application.files_wanted.connect(window.files.open_paths)
    gc.freeze()
    gc.enable()
    status = application.exec()
    del window
    return status
