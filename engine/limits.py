"""How large things may be."""

from typing import Annotated

from msgspec import Meta

MAX_HP = 1_000_000
MAX_DICE = 1_000
MAX_CHARACTERS = 10_000
MAX_FILE_BYTES = 200_000_000
MAX_NESTING = 64
MAX_PORTRAIT_PIXELS = 50_000_000
MAX_NUMBER = 10**12
SCORE_RANGES = {"hp": (1, MAX_HP), "sm": (-100, 100), "tl": (0, 12)}  # as typed; any other is from 0 to MAX_HP

# Field types that a file is checked against as it is read.
Number = Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Whole = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Amount = Annotated[float, Meta(ge=0, le=MAX_NUMBER)]


def bounded(value: float) -> float:
    return max(-MAX_NUMBER, min(MAX_NUMBER, value))
