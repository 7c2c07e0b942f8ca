"""The base of all state."""

import os
from collections.abc import Callable
from functools import wraps
from itertools import compress
from operator import is_not
from typing import Any, Self, TypeVar

from msgspec import Struct, structs


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable record."""

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed. tests/mypy_plugin.py has mypy check their names and types."""
        return structs.replace(self, **changes)

    def with_field(self, name: str, value: object) -> Self:
        """The same for a field that is chosen at run time, which mypy cannot check."""
        return structs.replace(self, **{name: value})


V = TypeVar("V", bound=Value)
T = TypeVar("T")


def per_value(compute: Callable[[V], T]) -> Callable[[V], T]:
    """Compute once for each value of a class with `dict=True`. The result lives as long as the value does."""
    key = f"{compute.__module__}.{compute.__name__}"

    @wraps(compute)
    def cached(value: V) -> T:
        cache: dict[str, T] = value.__dict__
        if key not in cache:
            cache[key] = compute(value)
        return cache[key]

    return cached


def new_id() -> str:
    return os.urandom(6).hex()


def changed_keys(old: dict[str, T], new: dict[str, T]) -> list[str]:
    """Those of `new` whose value is not the very one in `old`. No Python runs for each, so it is quick."""
    return [] if old is new else list(compress(new, map(is_not, new.values(), map(old.get, new))))
