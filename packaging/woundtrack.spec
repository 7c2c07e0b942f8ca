# PyInstaller: `uv run --group bundle pyinstaller packaging/woundtrack.spec` leaves the bundle in dist/.
import sys
from pathlib import Path

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))
from engine import __version__

icon = str(root / "resources" / "icons" / "woundtrack.png")
folders = [path for path in (root / "resources").iterdir() if path.is_dir() and path.name != "__pycache__"]
analysis = Analysis(
    [str(root / "gui" / "__main__.py")],
    pathex=[str(root)],
    datas=[(str(root / "LICENSE"), "."), *((str(folder), f"resources/{folder.name}") for folder in folders)],
    excludes=["tkinter", "mypy", "numpy", "setuptools"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="woundtrack",
    icon=None if sys.platform == "linux" else icon,
    # The subcommands need a console. On Windows it is hidden unless they were started from one.
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
)
bundle = COLLECT(program, analysis.binaries, analysis.datas, name="woundtrack")
if sys.platform == "darwin":
    BUNDLE(bundle, name="Woundtrack.app", icon=icon, bundle_identifier="woundtrack", version=__version__)
