"""GCS's ways of writing numbers, weights and what modifies them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from engine.files.gcs.schema import Loose
from engine.limits import bounded
from engine.text import POUNDS_PER_KILOGRAM, number, plain

_AMOUNT = re.compile(r"([+-]?(?:\d[\d,]{0,14}(?:\.\d*)?|\.\d+))(?:/([1-9]\d{0,5}))?\s*([a-z%#]*)")
_POUNDS = {
    **dict.fromkeys(("lb", "lbs", "#"), 1.0),
    "oz": 1 / 16,
    "tn": 2000.0,
    "lt": 2240.0,
    "kg": POUNDS_PER_KILOGRAM,
    "g": POUNDS_PER_KILOGRAM / 1000,
    "t": POUNDS_PER_KILOGRAM * 1000,
}


@lru_cache(maxsize=4096)
def _split(text: str) -> tuple[float, str]:
    match = _AMOUNT.search(plain(text).lower())
    return (bounded(float(match[1].replace(",", "")) / int(match[2] or 1)), match[3]) if match else (0, "")


def amount(value: Loose | None) -> float:
    return (_split(value)[0] if isinstance(value, str) else value) or 0


def text(value: Loose) -> str:
    return value if isinstance(value, str) else number(value)


def pounds(value: Loose, unit: str = "lb") -> float:
    size, written = _split(text(value))
    return bounded(size * _POUNDS.get(written or unit, 1)) or 0


def multiplies(change: str) -> bool:
    return "x" in plain(change).lower()


def modified(base: float, changes: Iterable[Loose], unit: str) -> float:
    """A weight or a cost after changes such as `+2 lb`, `x1.5`, `+20%` and `+3 CF`."""
    factor = 1.0
    for change in map(text, changes):
        size, written = _split(change)
        if written == "cf":
            factor += size
        elif multiplies(change):
            base *= size / 100 if written == "%" else size
        else:
            base += base * size / 100 if written == "%" else pounds(change, unit)
        base = bounded(base)
    return bounded(round(base * max(0.2, factor), 4))
