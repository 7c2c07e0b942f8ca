"""The Play tab: two panes of things to roll and to use up, or three where there is room."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from engine.campaign.order_line import order_text
from engine.editing.play_page import Control, DamageRoll, SuccessRoll, sections
from engine.editing.supplies import Counter
from engine.translation import _
from gui.document import Document
from gui.views.counters import change_count
from gui.views.play_lines import PlayLines
from gui.widgets import digits, row

_IN_TWO = (
    ("attacks", "defenses", "supplies", "self-control", "reactions", "situations"),
    ("skills", "spells", "scores"),
    (),
)
_IN_THREE = (
    ("attacks", "defenses", "supplies"),
    ("skills", "scores"),
    ("spells", "self-control", "reactions", "situations"),
)
_WIDTH_FOR_THREE = 118  # in digits


def use_control(parent: QWidget, document: Document, who: str, control: Control, step: int, at: QPoint) -> None:
    if isinstance(control, Counter):
        change_count(parent, document, who, control, step)
    elif isinstance(control, SuccessRoll) and control.order:
        document.line_wanted.emit(order_text(document.campaign, control.order))
    elif isinstance(control, SuccessRoll) and control.defense:
        document.defend(who, control.defense)
    elif isinstance(control, SuccessRoll | DamageRoll):
        from gui.dialogs.rolling import RollPopup

        RollPopup(parent.window(), document, who, control).show_at(at)


class PlayPage(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self._is_wide = document, False
        self._watched: set[str] = set()
        self.panes = [PlayLines(name) for name in (_("Attacks and defenses"), _("Skills"), _("Spells and modifiers"))]
        for pane in self.panes:
            pane.used.connect(self._use)
        self.panes[2].hide()
        self.setLayout(row(*zip(self.panes, (6, 5, 5), strict=True), spacing=4))
        self.setFocusProxy(self.panes[0])

    def refresh(self) -> None:
        sheet, who = self._document.sheet, self._document.current
        if sheet is None or who is None:
            return
        found = {each.key: each for each in sections(sheet, self._document.campaign.combatants[who], self._watched)}
        has_third = self._is_wide and not found.keys().isdisjoint(_IN_THREE[2])
        self.panes[2].setVisible(has_third)
        for pane, keys in zip(self.panes, _IN_THREE if has_third else _IN_TWO, strict=True):
            pane.lines.show([section for key, section in found.items() if key in keys])

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_wide != (self.width() >= digits(self, _WIDTH_FOR_THREE)):
            self._is_wide = not self._is_wide
            self.refresh()

    def _use(self, control: Control, step: int, at: QPoint) -> None:
        if isinstance(control, Counter):
            self._watched.add(control.key)
        use_control(self, self._document, self._document.selected[0], control, step, at)
