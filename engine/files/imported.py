"""What a reader of a foreign format hands back."""

from typing import NamedTuple

from engine.sheet.model import Sheet


class Imported(NamedTuple):
    sheet: Sheet  # its `warnings` are the report of what was approximated or left out
    injury: int = 0  # HP already lost
    fatigue: int = 0  # FP already lost
    copies: int = 1
    side: str = ""
    level: str = ""  # a wound level's id, where the source gives one in place of HP lost
