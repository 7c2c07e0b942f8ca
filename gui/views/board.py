"""The roster: a short list beside the sheet, or the whole board for a fight."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine.campaign import roster
from engine.translation import _
from gui.document import Document
from gui.models.board import NAMES, BoardModel
from gui.theme import scaled
from gui.views.grid import Grid
from gui.widgets import ENTER_KEYS, STRETCH, Label, LineEdit, column, combo, command_buttons, digits, fill, holding, row

_ROLL_KEYS = {"a": "attack", "d": "dodge", "p": "parry", "b": "block"}
_NARROW = ("turn", "name", "level")
# What the Edit menu's row commands mean on the board.
_ROW_COMMANDS = {
    "add": "add_npcs",
    "paste": "paste_npcs",
    "duplicate": "copy_character",
    "delete": "remove",
    "clear": "remove",
    "move_up": "earlier",
    "move_down": "later",
}


class BoardGrid(Grid):
    least_width = 12
    extra_for_the_last = 0.15
    command_wanted = Signal(str)
    hit_started = Signal(str)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().lower() in _ROLL_KEYS and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.command_wanted.emit(_ROLL_KEYS[event.text().lower()])
        elif event.key() in ENTER_KEYS or event.text().isdigit() or event.text() == ">":
            self.hit_started.emit(event.text().strip())
        else:
            super().keyPressEvent(event)


class Board(QWidget):
    command_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._syncing = self._wide = False
        self._current: str | None = None
        self.encounters = combo(_("Encounter"), letters=8)
        self.encounters.activated.connect(self._open_encounter)
        self.model = BoardModel(self, document)
        self.view = BoardGrid(document, self.model, _("Roster"))
        self.view.as_list()
        self.view.command_wanted.connect(self.command_wanted)
        self.view.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.view.setSortingEnabled(True)
        self.view.horizontalHeader().setSectionsClickable(True)
        self.view.selectionModel().selectionChanged.connect(self._chosen)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.filter = LineEdit(_("Filter the roster"), _("Filter"))
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self._filtered)
        self.filter.returnPressed.connect(self._take_first)
        self._round = Label(bold=True)
        self.buttons = command_buttons(
            self.command_wanted,
            ("add_npcs", _("Add NPCs…"), "Ctrl+Shift+N"),
            ("roll_npcs", _("Roll for NPCs"), _("Roll all that the NPCs owe (F9)")),
            ("next_turn", "", "F5"),
            ("end_fight", _("End Fight"), "Shift+F5"),
        )
        self._tools = holding(row(self._round, STRETCH, *self.buttons.values(), spacing=4))
        self._links = command_buttons(
            self.command_wanted, ("add_npcs", _("Add NPCs…"), "Ctrl+Shift+N"), ("board", _("Fight Board"), "F6")
        )
        self._footer = holding(row(*self._links.values(), spacing=4))
        self.setLayout(
            column(
                row((self.encounters, 3), (self.filter, 2), (self._tools, 9)),
                (self.view, 1),
                self._footer,
                margin=6,
                spacing=4,
            )
        )
        self.setFocusProxy(self.view)
        document.changed.connect(self.refresh)

    def sizeHint(self) -> QSize:
        return QSize(digits(self, 30), 300)

    def restyle(self) -> None:
        self.view.setFont(scaled(QApplication.font(), 0.92 if self._wide else 1))  # so that all its columns fit

    def set_wide(self, wide: bool) -> None:
        self._wide = wide
        self.restyle()
        self._tools.setVisible(wide)
        self._footer.setVisible(not wide)
        for at, name in enumerate(NAMES):
            self.view.setColumnHidden(at, not wide and name not in _NARROW)
        self.view.measure()

    def offers(self, method: str) -> bool:
        return method == "search" or method in _ROW_COMMANDS

    def row_command(self, method: str) -> None:
        if method == "search":
            self.filter.setFocus()
            self.filter.selectAll()
        else:
            self.command_wanted.emit(_ROW_COMMANDS[method])

    def hides_some(self) -> bool:
        return bool(self.filter.text()) and len(self.model.keys) < len(self._document.campaign.present())

    def step(self, by: int) -> None:
        """Select the next or the previous row."""
        keys, current = self.model.keys, self._document.current
        if keys and not self.isHidden():
            self._document.select([keys[(keys.index(current) + by) % len(keys) if current in keys else 0]])

    def setVisible(self, visible: bool) -> None:
        if not visible:
            self.filter.clear()
        super().setVisible(visible)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        if self.isHidden():
            return
        campaign, selected = self._document.campaign, list(self._document.selected)
        was, self._current = self._current, self._document.current
        left = was is not None and was not in campaign.combatants
        self._syncing = True
        self.model.refresh()
        if left and self._current and self.filter.text() and not self.model.matching([self._current]):
            self._select_among_matches()  # it was the document that chose, not the user; this comes back here
            return
        if set(self.view.chosen_keys()) != set(selected):
            self.view.choose(selected, NAMES.index("name"))
        self._syncing = False
        self.view.set_idle(self.model.idle_columns())
        fill(self.encounters, ((each.name, each.id) for each in campaign.encounters), campaign.encounter)
        self._round.setText(_("Round {}").format(campaign.fight.round) if campaign.fight else "")
        self.buttons["next_turn"].setText(_("Next Turn") if campaign.fight else _("Start Fight"))
        self.buttons["end_fight"].setEnabled(campaign.fight is not None)
        nobody = (
            _("Nobody matches the filter.") if self.filter.text() else _("Nobody is here. Add NPCs, or drop files.")
        )
        self.view.say_when_empty("" if self.model.keys else nobody)

    def _filtered(self, text: str) -> None:
        self._syncing = True
        self.model.set_filter(text)
        self._syncing = False
        self._select_among_matches()
        self.refresh()

    def _select_among_matches(self) -> None:
        matching = self.model.matching
        self._document.select_exactly(matching(self._document.selected) or matching(self.model.keys)[:1])

    def _take_first(self) -> None:
        self._document.select(self.model.matching(self.model.keys)[:1])
        self.view.setFocus()

    def _chosen(self) -> None:
        if not self._syncing:
            current = self.view.current_key()
            self._document.select(sorted(self.view.chosen_keys(), key=lambda who: who != current))

    def _open_encounter(self) -> None:
        chosen = self.encounters.currentData()
        self._document.do(_("Change Encounter"), lambda campaign: roster.open_encounter(campaign, chosen))
        self.refresh()
