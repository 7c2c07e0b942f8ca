"""Numbers, weights and spans of time, as people type and read them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from engine.errors import Refusal
from engine.limits import MAX_NUMBER
from engine.translation import _, catalogue

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
MONTH = 30 * DAY
YEAR = 365 * DAY

POUNDS_PER_KILOGRAM = 2  # the game's own round conversion (B9)

_PLAIN = str.maketrans({"−": "-", "–": "-", "‑": "-", "×": "x", "\u00a0": " ", "\u202f": " "})  # noqa: RUF001
_POUNDS = {"lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "kg": POUNDS_PER_KILOGRAM, "g": POUNDS_PER_KILOGRAM / 1000}
_UNITS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY, "week": WEEK, "month": MONTH, "year": YEAR}
_SHORT_UNITS = {"s": 1, "m": MINUTE, "hr": HOUR, "hrs": HOUR, "mins": MINUTE, "secs": 1, "wk": WEEK, "yr": YEAR}


def plain(text: str) -> str:
    """Typographic signs and spaces as a keyboard types them."""
    return text.translate(_PLAIN).strip()


def folded(text: str) -> str:
    """For comparing what is typed with a name: plain, in lower case, and with single spaces."""
    return " ".join(plain(text).lower().split())


def number(value: float) -> str:
    return f"{value + 0:.4f}".rstrip("0").rstrip(".") if round(value, 4) else "0"


def fraction(value: float) -> str:
    """`1/3` for what has no short decimal."""
    near = Fraction(value).limit_denominator(100)
    return str(near) if round(value, 4) != round(value, 9) and abs(near - value) < 1e-9 else number(value)


def signed(value: float) -> str:
    return number(value) if value < 0 else "+" + number(abs(value))


def offset(name: str, value: float) -> str:
    """`HT-2`, or plain `HT` for no offset."""
    return name + signed(value) if value else name


def percent(chance: float | Fraction) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    return "<1%" if 0 < chance <= 0.005 else ">99%" if 0.995 <= chance < 1 else f"{float(chance):.0%}"


def plural(one: str, many: str, count: float, /, **fields: object) -> str:
    """The translated form for the count, with `{count}` and any other fields filled in."""
    form = catalogue.ngettext(one, many, int(count) if count == int(count) else 2)
    return form.format(count=number(count), **fields)


def listed(names: Iterable[str], most: int = 8, between: str = ", ") -> str:
    unique = list(dict.fromkeys(names))
    shown = between.join(unique[:most])
    if len(unique) <= most:
        return shown
    return plural("{names} and {count} more", "{names} and {count} more", len(unique) - most, names=shown)


def parse_number(text: str, what: str, low: float = -MAX_NUMBER, high: float = MAX_NUMBER) -> float:
    """A decimal number with a point or a comma. A comma before exactly three digits separates thousands."""
    typed = unicodedata.normalize("NFKC", plain(text)).replace(" ", "")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?", typed):
        typed = typed.replace(",", "")
    if not re.fullmatch(r"[+-]?(\d+(?:[.,]\d*)?|[.,]\d+)([eE][+-]\d\d)?", typed):
        raise Refusal(_("{what} must be a number, not “{text}”.").format(what=what, text=text.strip()[:40]))
    value = float(typed.replace(",", "."))
    if not low <= value <= high:
        raise Refusal(_("{what} must be from {low:,.0f} to {high:,.0f}.").format(what=what, low=low, high=high))
    return value


def parse_fraction(text: str, what: str, low: float, high: float) -> float:
    above, slash, below = text.partition("/")
    return parse_number(above, what, low, high) / (parse_number(below, what, 1, high) if slash else 1)


def parse_whole(text: str, what: str, low: float = -MAX_NUMBER, high: float = MAX_NUMBER) -> int:
    value = parse_number(text, what, low, high)
    if not value.is_integer():
        raise Refusal(_("{what} must be a whole number, not “{text}”.").format(what=what, text=text.strip()))
    return int(value)


def weight(pounds: float, metric: bool) -> str:
    return f"{number(pounds / POUNDS_PER_KILOGRAM)} kg" if metric else f"{number(pounds)} lb"


def parse_weight(text: str, metric: bool) -> float:
    """Pounds. A number with no unit is in the unit on display."""
    typed = plain(text).lower().rstrip(".")
    amount = typed.rstrip("abcdefghijklmnopqrstuvwxyz#")
    unit = typed[len(amount) :] or ("kg" if metric else "lb")
    if unit not in _POUNDS:
        raise Refusal(_("A weight is a number of lb, oz, kg or g, not “{text}”.").format(text=text.strip()[:40]))
    return parse_number(amount, _("Weight"), 0, MAX_NUMBER / POUNDS_PER_KILOGRAM) * _POUNDS[unit]


def days_text(days: float) -> str:
    return plural("{count} day", "{count} days", days)


def span(seconds: int) -> str:
    """`2 days 3 hours`."""
    days, hours, minutes = seconds // DAY, seconds % DAY // HOUR, seconds % HOUR // MINUTE
    parts = [
        days_text(days) if days else "",
        plural("{count} hour", "{count} hours", hours) if hours else "",
        plural("{count} minute", "{count} minutes", minutes) if minutes else "",
        plural("{count} second", "{count} seconds", seconds % MINUTE) if seconds % MINUTE or not seconds else "",
    ]
    return " ".join(filter(None, parts))


def every(seconds: int) -> str:
    if HOUR < seconds < DAY and seconds % HOUR and not DAY % seconds:
        return _("{count} times a day").format(count=DAY // seconds)
    return {DAY: _("every day"), HOUR: _("every hour")}.get(seconds) or _("every {span}").format(span=span(seconds))


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def parse_span(text: str) -> int:
    """Seconds in `90 s`, `1 hour 30 min` or `2w`."""
    typed = plain(text).lower()
    term = r"(\d+(?:[.,]\d+)?) *([a-z]+)[ ,]*"
    if not re.fullmatch(f"(?:{term})+", typed):
        raise Refusal(_("Give a number and a unit, such as “10 min”, “8 hours” or “2 weeks”."))
    total = 0.0
    for amount, word in re.findall(term, typed):
        unit = _SHORT_UNITS.get(word) or next((s for name, s in _UNITS.items() if f"{name}s".startswith(word)), 0)
        if not unit:
            raise Refusal(_("“{word}” is not a unit of time.").format(word=word))
        total += parse_number(amount, _("The time")) * unit
    if not 1 <= total <= 10 * YEAR:
        raise Refusal(_("The time must be from 1 second to 10 years."))
    return round(total)


def clock(seconds: int) -> str:
    day, rest = divmod(seconds, DAY)
    time = f"{rest // HOUR:02}:{rest % HOUR // MINUTE:02}:{rest % MINUTE:02}"
    return _("Day {day}, {time}").format(day=day + 1, time=time)
