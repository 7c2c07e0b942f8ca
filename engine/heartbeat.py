"""How long work lets a window repaint, or give up."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Heartbeat = Callable[[], object]  # called often; it may raise a Refusal to end the work


_listening: ContextVar[Heartbeat] = ContextVar("heartbeat", default=lambda: None)


@contextmanager
def beating(heartbeat: Heartbeat) -> Iterator[None]:
    """Around any work that may turn out long."""
    token = _listening.set(heartbeat)
    try:
        yield
    finally:
        _listening.reset(token)


def beat() -> None:
    _listening.get()()
