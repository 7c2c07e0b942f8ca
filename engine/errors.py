"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Input that cannot be used. The message names the cause, and nothing has changed."""


@contextmanager
def naming(place: str) -> Iterator[None]:
    """A refusal from within starts with this file or line."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None
