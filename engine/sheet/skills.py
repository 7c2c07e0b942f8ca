"""The levels of skills, techniques and spells."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Literal, NamedTuple

from engine.sheet.bonuses import Granted, aims_at, granted, matches, matches_any, pattern_finder
from engine.sheet.encumbrance import encumbrance
from engine.sheet.figure import Figure, Term, figure
from engine.sheet.model import Sheet
from engine.sheet.rows import BonusKind, Default, Difficulty, Learned, Skill, Spell
from engine.sheet.stats import score, stat_name
from engine.sheet.tree import leaves
from engine.text import offset
from engine.translation import _
from engine.values import per_value

# The relative level that one point buys (B170).
FIRST_POINT: dict[Difficulty, int] = {"E": 0, "A": -1, "H": -2, "VH": -3, "W": -3}
BEST_DEFAULT_STAT = 20  # the Rule of 20 (B173)
_BONUS_KINDS: tuple[BonusKind, ...] = ("skill", "spell", "skill points", "spell points")


class Rating(NamedTuple):
    """How good a character is at something."""

    level: Figure
    stat: str  # the stat underneath, which says whether shock applies
    relative: int  # to that stat, without encumbrance; for a technique, to what it builds on
    bare: int  # the level without bonuses, which other skills default from


def relative_text(sheet: Sheet, row: Learned, rating: Rating) -> str:
    return offset(stat_name(sheet, row.stat) if row.stat else _("base"), rating.relative)


def _steps_bought(points: float) -> int:
    return 0 if points < 2 else 1 if points < 4 else 1 + int(points // 4)


def _points_for(steps: int) -> int:
    return 0 if steps < 0 else steps + 1 if steps < 2 else 4 * (steps - 1)


def defense_from(level: int) -> int:
    return level // 2 + 3


class Ratings:
    """Every level on one sheet. A skill defaults only from a better one, so no two can prop each other up."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._by_id: dict[str, Rating] = {}
        self._known: dict[str, list[tuple[Learned, Rating]]] = defaultdict(list)
        self._finders: dict[BonusKind, Callable[[str], list[int]]] = {}
        self._bonuses: dict[tuple[str, str], list[Granted]] = defaultdict(list)
        self._at_default: dict[str, list[tuple[Learned, Rating]]] = defaultdict(list)
        for kind in _BONUS_KINDS:
            for grant in granted(sheet)[kind]:
                name = grant.bonus.target.lower()
                self._bonuses[kind, "" if "*" in name or name.startswith("!") else name].append(grant)
        self._has_point_bonuses = bool(granted(sheet)["skill points"] or granted(sheet)["spell points"])
        rows: list[Learned] = [*leaves(sheet.skills), *leaves(sheet.spells)]
        self._rate_best_first([row for row in rows if row.stat and self.points_in(row)])
        for row in rows:
            if row.stat and not self.points_in(row):
                self._keep(row, self._rate_skill(row))
        for row in rows:
            if not row.stat:
                self._keep(row, self._rate_technique(row))

    def _keep(self, row: Learned, rating: Rating | None) -> None:
        if rating:
            self._by_id[row.id] = rating
            held = self._known if self.points_in(row) else self._at_default
            held[row.name.lower()].append((row, rating))

    def _rate_best_first(self, rows: list[Learned]) -> None:
        """Each skill that is settled may raise those that default from it. Of two equals, the dearer goes first."""
        queue: list[tuple[int, float, int]] = []
        latest: dict[int, Rating] = {}

        def consider(at: int) -> None:
            if rows[at].id not in self._by_id and (rating := self._rate_skill(rows[at])):
                latest[at] = rating
                heappush(queue, (-rating.bare, -rows[at].points, at))

        dependents: dict[str, set[int]] = defaultdict(set)
        for at, row in enumerate(rows):
            consider(at)
            for default in row.defaults:
                dependents[default.name.lower()].add(at)
        while queue:
            row = rows[at := heappop(queue)[2]]
            if row.id not in self._by_id:
                self._keep(row, latest[at])
                for dependent in dependents.get(row.name.lower(), ()):
                    consider(dependent)

    def of(self, row: Learned) -> Rating | None:
        """The row's rating, or None where it has neither points nor a default."""
        return self._by_id.get(row.id)

    def best_row(self, name: str, specialization: str = "", at_default: bool = False) -> tuple[Learned, Rating] | None:
        """The best of the skills of this name that have points in them or, if asked, are listed at their default."""
        tables = (self._known, self._at_default) if at_default else (self._known,)
        key = name.lower()
        is_pattern = "*" in key or key.startswith("!")
        if not (is_pattern or key in self._known or key in self._at_default):
            return None
        names = [each for table in tables for each in table if matches(key, each)] if is_pattern else [key]
        rows = (pair for table in tables for each in names for pair in table.get(each, ()))
        found = [(row, rating) for row, rating in rows if matches(specialization, row.specialization)]
        return max(found, key=lambda pair: pair[1].level.value, default=None)

    def named(self, name: str, specialization: str = "", at_default: bool = False) -> Rating | None:
        best = self.best_row(name, specialization, at_default)
        return best[1] if best else None

    def base_of(self, default: Default, at_default: bool = False) -> Rating | None:
        """What a default starts from, before its own modifier."""
        if default.kind == "stat":
            value = score(self._sheet, default.name)
            return Rating(figure(stat_name(self._sheet, default.name), value), default.name, 0, value)
        rating = self.named(default.name, default.specialization, at_default)
        if rating is None:
            return None
        if default.kind == "skill":
            return rating._replace(level=figure(default.name, rating.level.whole))
        value = defense_from(rating.level.whole) + score(self._sheet, default.kind) + score(self._sheet, "defenses")
        return Rating(figure(f"{default.name} {default.kind.title()}", value), "", 0, value)

    def _best_default(self, row: Learned) -> Figure | None:
        found = [
            (base, min(base.bare, BEST_DEFAULT_STAT) if default.kind == "stat" else base.bare, default.modifier)
            for default in row.defaults
            if (base := self.base_of(default))
        ]
        if not found:
            return None
        base, start, modifier = max(found, key=lambda each: each[1] + each[2])
        return figure(base.level.terms[0][0], start, [(_("default"), modifier)])

    def _rate_skill(self, row: Learned) -> Rating | None:
        sheet = self._sheet
        if not row.difficulty:
            typed = figure(_("as typed"), row.adjustment)
            return Rating(typed, row.stat, 0, typed.whole) if row.adjustment else None
        base, first = score(sheet, row.stat), FIRST_POINT[row.difficulty]
        points = self.points_in(row) // 3 if row.difficulty == "W" else self.points_in(row)
        level = default = None if row.difficulty == "W" else self._best_default(row)
        if points >= 1:
            credit = _points_for(default.whole - base - first) if default else 0  # improving from default (B173)
            alone = _steps_bought(points)
            terms = [
                (_("difficulty"), first),
                (_("points"), alone),
                (_("default"), _steps_bought(points + credit) - alone),
            ]
            level = figure(stat_name(sheet, row.stat), base, terms)
        if level is None:
            return None
        final = level.plus(
            *self._bonuses_to(row, "level"), (_("encumbrance"), self._burden(row)), (_("adjustment"), row.adjustment)
        )
        return Rating(final, row.stat, final.whole - base - self._burden(row), level.whole)

    def _rate_technique(self, row: Learned) -> Rating | None:
        found = []
        for default in row.defaults:
            if base := self.base_of(default):
                points = int(self.points_in(row))
                steps = points if row.difficulty == "A" else max(0, points - 1)  # a hard one starts at 2
                level = base.level.plus((_("default"), default.modifier), (_("points"), steps))
                final = level.plus(*self._bonuses_to(row, "level"))
                if row.limit is not None:
                    most = base.level.whole + row.limit
                    level, final = (each.plus((_("limit"), min(0, most - each.whole))) for each in (level, final))
                final = final.plus((_("encumbrance"), self._burden(row)), (_("adjustment"), row.adjustment))
                found.append(Rating(final, base.stat, final.whole - base.level.whole, level.whole))
        return max(found, key=lambda rating: rating.level.value, default=None)

    def _burden(self, row: Learned) -> int:
        return -row.encumbrance * encumbrance(self._sheet).level if isinstance(row, Skill) and row.encumbrance else 0

    def points_in(self, row: Learned) -> float:
        if not self._has_point_bonuses:
            return row.points
        return max(0, row.points + sum(amount for _name, amount in self._bonuses_to(row, "points")))

    def _bonuses_to(self, row: Learned, what: Literal["level", "points"]) -> list[Term]:
        if not self._bonuses:
            return []
        kind: BonusKind
        if isinstance(row, Spell):
            kind, tags, categories = (
                "spell" if what == "level" else "spell points",
                (*row.tags, row.source),
                row.categories,
            )
        else:
            kind, tags, categories = "skill" if what == "level" else "skill points", row.tags, ()
        loose = self._bonuses.get((kind, ""), ())
        if loose and kind not in self._finders:
            self._finders[kind] = pattern_finder(tuple(each.bonus.target for each in loose))
        named = self._bonuses.get((kind, row.name.lower()), ()) if row.name else ()
        matching = [loose[at] for at in self._finders[kind](row.name)] if loose else []
        return [
            (source.name, amount)
            for bonus, amount, source in (*named, *matching)
            if aims_at(bonus, row.name, row.specialization, tags) and matches_any(bonus.category, categories)
        ]


@per_value
def ratings(sheet: Sheet) -> Ratings:
    return Ratings(sheet)


@per_value
def spells_by_id(sheet: Sheet) -> dict[str, Spell]:
    return {each.id: each for each in leaves(sheet.spells)}
