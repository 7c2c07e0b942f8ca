"""Buying a level of a skill or spell with points."""

from bisect import bisect_left
from collections.abc import Iterable

from engine.errors import Refusal
from engine.sheet.model import Sheet
from engine.sheet.rows import Difficulty, Learned, Spell
from engine.sheet.skills import ratings
from engine.sheet.tree import inserted, leaves, replaced, walk
from engine.translation import _

_MOST_POINTS_A_LEVEL = 12  # of a wildcard skill
_NO_LEVEL = -(10**9)


def _level_for(sheet: Sheet, row: Learned, points: float) -> int:
    table = "spells" if isinstance(row, Spell) else "skills"
    rows, bought = getattr(sheet, table), row.but(points=points)
    is_listed = any(each.id == row.id for each, _depth in walk(rows))
    rating = ratings(sheet.with_field(table, replaced(rows, bought) if is_listed else inserted(rows, [bought]))).of(
        bought
    )
    return rating.level.whole if rating else _NO_LEVEL


def with_level(sheet: Sheet, row: Learned, level: int) -> Learned:
    """The row with the fewest points that give this level. Until its difficulty is known, the level only waits."""
    if not row.difficulty:
        return row.but(adjustment=level)
    first = _level_for(sheet, row, 3)
    if first == _NO_LEVEL:
        raise Refusal(_("Say first what this technique builds on."))
    most = 3 + _MOST_POINTS_A_LEVEL * max(1, level - first)
    points = bisect_left(range(most + 1), level, key=lambda points: _level_for(sheet, row, points))
    found = _level_for(sheet, row, points)
    if found < level:
        raise Refusal(_("{name} cannot rise above {level}.").format(name=row.title, level=found))
    if found > level:
        text = _(
            "No number of points gives {name} {level}; the nearest is {found}. For less, use Adjustment in the form."
        )
        raise Refusal(text.format(name=row.title, level=level, found=found))
    return row.but(points=points)


def stepped(sheet: Sheet, row: Learned, step: int) -> Learned:
    """One level up or down, or to the next that points can give."""
    if not row.difficulty:
        raise Refusal(_("Choose the difficulty of {name} first.").format(name=row.title))
    now = _level_for(sheet, row, row.points)
    least = next(
        points for points in range(4) if points == 3 or _level_for(sheet, row, points) > _level_for(sheet, row, 0)
    )
    if step > 0 and row.points < least:
        return row.but(points=least)
    if step < 0 and _level_for(sheet, row, least) >= now:
        return row.but(points=0)
    return with_level(sheet, row, now + step)


def step_in_points(row: Learned, step: int) -> int:
    """What one level up or down costs, for a row that is on no sheet yet (B170)."""
    unit = 3 if row.difficulty == "W" else 1
    size = row.points / unit - (step < 0)
    return unit * (1 if size < 2 else 2 if size < 4 else 4)


def with_difficulty(sheet: Sheet, row: Learned, stat: str, difficulty: Difficulty) -> Learned:
    """A level that was typed before the difficulty was known is bought now, or adjusted to where no points give it."""
    changed = row.but(stat=stat, difficulty=difficulty)
    if row.difficulty or not difficulty or not row.adjustment:
        return changed
    wanted, changed = row.adjustment, changed.but(adjustment=0)
    try:
        return with_level(sheet, changed, wanted)
    except Refusal:
        if (level := _level_for(sheet, changed, changed.points)) == _NO_LEVEL:
            raise
        return changed.but(adjustment=wanted - level)


def looked_up(sheet: Sheet, row: Learned, others: Iterable[Sheet]) -> Learned:
    """A new skill with the difficulty and defaults that it has on another sheet, if it is on one."""
    if row.difficulty:
        return row
    known = (each for other in others for each in leaves(other.skills) if each.difficulty and each.id != row.id)
    same = next((each for each in known if each.name.lower() == row.name.lower()), None)
    if same is None:
        return row
    defaults = same.defaults if same.specialization.lower() == row.specialization.lower() else ()
    return with_difficulty(sheet, row.but(defaults=row.defaults or defaults), same.stat, same.difficulty)
