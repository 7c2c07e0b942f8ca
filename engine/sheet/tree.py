"""Reading and changing tables of nested rows. A change shares every row that it does not touch."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.errors import Refusal
from engine.limits import MAX_NESTING
from engine.sheet.rows import Row
from engine.translation import _
from engine.values import new_id

R = TypeVar("R", bound=Row)


def children(row: R) -> tuple[R, ...]:
    return getattr(row, "children", None) or ()


def with_children(row: R, rows: Sequence[R]) -> R:
    return row.with_field("children", tuple(rows))


def is_group(row: Row) -> bool:
    return getattr(row, "children", None) is not None


def walk(rows: Sequence[R], depth: int = 0) -> Iterator[tuple[R, int]]:
    """Every row in reading order, with its depth."""
    if depth >= MAX_NESTING:
        raise Refusal(
            _("Rows are nested more than {most_nesting} deep, which is the limit.").format(most_nesting=MAX_NESTING)
        )
    for row in rows:
        yield row, depth
        if inner := getattr(row, "children", None):
            yield from walk(inner, depth + 1)


def leaves(rows: Sequence[R]) -> list[R]:
    return [row for row, _ in walk(rows) if getattr(row, "children", None) is None]


def row_by_id(rows: Sequence[R], row_id: str) -> R | None:
    return next((row for row, _ in walk(rows) if row.id == row_id), None)


def rebuilt(rows: tuple[R, ...], change: Callable[[R], Sequence[R]]) -> tuple[R, ...]:
    """The table with each row replaced by those that `change` gives for it."""
    result: list[R] = []
    for row in rows:
        inner = children(row)
        changed = rebuilt(inner, change) if inner else inner
        result += change(row if changed is inner else with_children(row, changed))
    same = len(result) == len(rows) and all(new is old for new, old in zip(result, rows, strict=True))
    return rows if same else tuple(result)


def replaced(rows: tuple[R, ...], new: R) -> tuple[R, ...]:
    return rebuilt(rows, lambda row: [new if row.id == new.id else row])


def removed(rows: tuple[R, ...], ids: set[str]) -> tuple[R, ...]:
    return rebuilt(rows, lambda row: [] if row.id in ids else [row])


def inserted(rows: tuple[R, ...], new: Sequence[R], after: str = "") -> tuple[R, ...]:
    """The table with rows added after the given one, or at its end."""
    return rebuilt(rows, lambda row: [row, *new] if row.id == after else [row]) if after else (*rows, *new)


def parent_of(rows: tuple[R, ...], row_id: str) -> R | None:
    return next((row for row, _ in walk(rows) if any(child.id == row_id for child in children(row))), None)


def _among_siblings(rows: tuple[R, ...], row_id: str, change: Callable[[list[R], int], None]) -> tuple[R, ...]:
    parent = parent_of(rows, row_id)
    siblings = list(children(parent) if parent else rows)
    change(siblings, [row.id for row in siblings].index(row_id))
    return replaced(rows, with_children(parent, siblings)) if parent else tuple(siblings)


def moved(rows: tuple[R, ...], row_id: str, step: int) -> tuple[R, ...]:
    return _among_siblings(rows, row_id, lambda siblings, at: siblings.insert(max(0, at + step), siblings.pop(at)))


def indented(rows: tuple[R, ...], row_id: str, holds_rows: Callable[[R], bool] = is_group) -> tuple[R, ...]:
    """The table with a row moved into the group above it."""

    def indent(siblings: list[R], at: int) -> None:
        if not at or not holds_rows(group := siblings[at - 1]):
            raise Refusal(_("There is no group just above this row to move it into."))
        siblings[at - 1] = with_children(group, [*children(group), siblings.pop(at)])

    return _among_siblings(rows, row_id, indent)


def outdented(rows: tuple[R, ...], row_id: str) -> tuple[R, ...]:
    parent = parent_of(rows, row_id)
    if parent is None:
        raise Refusal(_("This row is not in a group."))
    return inserted(removed(rows, {row_id}), [row for row in children(parent) if row.id == row_id], parent.id)


def dropped(rows: tuple[R, ...], moving: Sequence[R], group_id: str, before_id: str) -> tuple[R, ...]:
    """The table with some of its rows moved into a group, or to the top level, before a row or else at the end."""
    ids = {row.id for row, _depth in walk(moving)}
    if group_id in ids or before_id in ids:
        return rows
    rest = removed(rows, {row.id for row in moving})
    if before_id:
        return rebuilt(rest, lambda row: [*moving, row] if row.id == before_id else [row])
    if not group_id:
        return (*rest, *moving)
    return rebuilt(rest, lambda row: [with_children(row, [*children(row), *moving]) if row.id == group_id else row])


def copied(rows: Sequence[R]) -> tuple[R, ...]:
    """The same rows under new ids."""
    return rebuilt(tuple(rows), lambda row: [row.but(id=new_id())])
