"""A sheet's scores: the main ones as tiles, all of them as a table, and the points by category."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from engine.editing import scores
from engine.rules.injury.fatigue import full_fp
from engine.rules.overrides import set_current_fp
from engine.sheet.checks import checked
from engine.sheet.encumbrance import encumbrance
from engine.sheet.model import NOBODYS_SHEET, Sheet
from engine.sheet.points import CATEGORIES, points_earned, points_spent, spending
from engine.text import number, parse_number
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.models.grid import Cell, GridModel, Heading

_TILES = {
    "upper": ("st", "dx", "iq", "ht", "hp", "will", "per", "fp", "sm"),
    "lower": ("speed", "move", "pace", "dodge", "parry level", "block level", "thrust", "swing", "load"),
}
_LAST_OF_A_GROUP = ("ht", "fp", "pace", "block level")
_TINTED = ("st", "dx", "iq", "ht", "dodge", "parry level", "block level")
_SHORT_NAMES = {"speed": _("Speed"), "move": _("B. Move"), "fp": _("Full FP")}
_POINT_LINES = {
    "budget": _("Starting points"),
    "awards": _("Awards"),
    "spent": _("Spent"),
    "unspent": _("Unspent"),
} | CATEGORIES


class SheetModel(GridModel):
    def __init__(self, parent: QObject, document: Document, headings: list[Heading]) -> None:
        super().__init__(parent, headings)
        self._document = document

    @property
    def sheet(self) -> Sheet:
        return self._document.sheet or NOBODYS_SHEET

    def score_at(self, key: str, column: int) -> str:
        return key

    def score(self, key: str, column: int) -> scores.Score:
        return scores.show_score(
            self.sheet, self._document.condition, self.score_at(key, column), self._document.stance
        )

    def explain(self, key: str, column: int) -> str:
        score = self.score(key, column)
        return f"{score.name} {score.aside}\n{score.working}"

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        edited = scores.with_typed_score(self.sheet, self.score_at(key, column), text)
        apply = self._applying(self.score(key, column).name, edited)
        lowers_fp = self.score_at(key, column) == "fp" and 0 < (full_fp(edited) or 0) < (full_fp(self.sheet) or 0)
        return partial(self._spend_or_sell, edited, apply) if lowers_fp else apply

    def _spend_or_sell(self, edited: Sheet, sell: Callable[[], object]) -> None:
        """A lower FP is more often meant as what is left than as a new maximum."""
        document, fp = self._document, full_fp(edited) or 0
        spend, change = _("&Current FP"), _("&Full FP")
        question = _("Is {fp} what is left of {full} FP, or the new full FP, which gives back {points} points?")
        points = number(points_spent(self.sheet).value - points_spent(edited).value)
        answer = prompts.choose(
            QApplication.activeWindow(), question.format(fp=fp, full=full_fp(self.sheet), points=points), spend, change
        )
        if answer == spend:
            document.override(_("Set FP"), partial(set_current_fp, fp=fp), document.selected[0])
        elif answer == change:
            sell()

    def _applying(self, name: str, sheet: Sheet) -> Callable[[], object]:
        checked(sheet)
        return lambda: self._document.edit_sheet(_("Edit {}").format(name), lambda _sheet: sheet)

    def refresh(self) -> None:
        raise NotImplementedError


class TilesModel(SheetModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent, document, [Heading("", 0)] * len(_TILES["upper"]))

    def score_at(self, key: str, column: int) -> str:
        return _TILES[key][column]

    def make(self, key: str, column: int) -> Cell:
        score, name = self.score(key, column), _TILES[key][column]
        cell = Cell(score.text, editable=True, bold=name in _TINTED, indent=name in _LAST_OF_A_GROUP)
        if name == "load":
            return cell._replace(label=score.aside if encumbrance(self.sheet).level else score.name)
        now = "" if name == "fp" else score.now  # what is left stands under the wound track
        return cell._replace(now=now, aside=score.aside, label=_SHORT_NAMES.get(name, score.name))

    def refresh(self) -> None:
        self.sync(list(_TILES))


class ScoresModel(SheetModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        headings = [
            Heading(_("Score"), 16),
            Heading(_("Value"), 10, _("What can be bought is bought; any other figure is adjusted."), right=True),
            Heading(_("Points"), 7, right=True),
            Heading(_("Adjustment"), 11, _("A change that costs no points"), right=True),
            Heading(_("Working"), 0),
        ]
        super().__init__(parent, document, headings)

    def make(self, key: str, column: int) -> Cell:
        score = self.score(key, column)
        return (
            Cell(score.name),
            Cell(score.text, score.now, editable=True, right=True, bold=True),
            Cell(str(score.cost or ""), right=True),
            Cell(scores.adjustment_text(self.sheet, key), editable=key != "tl", right=True),
            Cell(score.working, dim=True),
        )[column]

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        if column == 1:
            return super().edit(key, column, text)
        return self._applying(_("Adjustment"), scores.with_typed_adjustment(self.sheet, key, text.strip()))

    def refresh(self) -> None:
        self.sync(scores.score_keys(self.sheet))


class PointsModel(SheetModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent, document, [Heading(_("Category"), 0), Heading(_("Points"), 8, right=True)])

    def _lines(self) -> dict[str, float]:
        spent, earned = points_spent(self.sheet).value, points_earned(self.sheet).value
        totals = {"budget": self.sheet.budget, "awards": earned - self.sheet.budget, "spent": spent}
        return totals | spending(self.sheet) | {"unspent": earned - spent}

    def make(self, key: str, column: int) -> Cell:
        total, points = key in ("spent", "unspent"), self._lines()[key]
        if column == 0:
            return Cell(_POINT_LINES[key], bold=total, indent=1 if key in CATEGORIES else 0)
        overspent = key == "unspent" and points < 0 < points_earned(self.sheet).value
        return Cell(number(points), editable=key == "budget", right=True, bold=total, alarm=overspent)

    def explain(self, key: str, column: int) -> str:
        return points_spent(self.sheet).working if key == "spent" else ""

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        title = _POINT_LINES[key]
        return self._applying(title, self.sheet.but(budget=parse_number(text or "0", title, -(10**6), 10**6)))

    def refresh(self) -> None:
        self.sync(list(self._lines()))
