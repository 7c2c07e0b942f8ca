"""The tabs in which a sheet is edited. They are loaded when one is first shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from engine.editing import tables
from engine.editing.anatomy import BODY
from engine.editing.gear import EQUIPMENT, WEAPONS
from engine.sheet.body import PLANS, Body
from engine.translation import _
from gui.document import Document
from gui.models.scores import PointsModel, ScoresModel
from gui.views.grid import Grid
from gui.views.notes import NotesPage
from gui.views.rows import RowsEditor
from gui.views.scores import ScoresGrid
from gui.widgets import menu_button, row


class PointsPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._totals = PointsModel(self, document)
        totals = Grid(document, self._totals, _("Points"))
        self.awards = RowsEditor(document, tables.AWARDS)
        self.setLayout(row((totals, 2), (self.awards, 3)))
        self.setFocusProxy(totals)

    def refresh(self) -> None:
        self._totals.refresh()
        self.awards.refresh()


def _body_editor(document: Document) -> RowsEditor:
    def use(plan: Body) -> None:
        document.edit_sheet(_("Change Body Plan"), lambda sheet: sheet.but(body=plan))

    def list_plans(menu: QMenu) -> None:
        for plan in PLANS:
            menu.addAction(plan.name, partial(use, plan))

    return RowsEditor(document, BODY, menu_button(_("Body Plan"), list_plans))


EditingPage = RowsEditor | ScoresGrid | PointsPage | NotesPage
PAGES: dict[str, Callable[[Document], EditingPage]] = {
    **{
        table.key: partial(RowsEditor, table=table)
        for table in (tables.TRAITS, tables.SKILLS, tables.SPELLS, WEAPONS, EQUIPMENT)
    },
    "body": _body_editor,
    "scores": lambda document: ScoresGrid(document, ScoresModel(document, document), _("All scores")),
    "points": PointsPage,
    "notes": NotesPage,
}
