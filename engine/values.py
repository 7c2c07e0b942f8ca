"""The base of all saved state."""

import os
from typing import Any, Self

from msgspec import Struct, structs


class Value(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable record. A file holds only the fields that differ from their defaults."""

    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


def new_id() -> str:
    return os.urandom(6).hex()
