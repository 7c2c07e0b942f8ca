"""Icons, fonts and examples."""

from pathlib import Path

FOLDER = Path(__file__).parent
