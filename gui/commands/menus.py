"""The menu bar: every command, and its shortcut."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QLineEdit, QMainWindow, QPlainTextEdit, QWidget

from engine.campaign.model import Combatant
from engine.translation import _
from gui import theme
from gui.commands.actions import Actions
from gui.commands.characters import CharacterCommands
from gui.commands.fight import COMBAT_ROLLS, FightCommands
from gui.commands.files import FileCommands
from gui.commands.rows import ROW_COMMANDS
from gui.document import Document
from gui.storage import recent_files
from gui.views.board import Board
from gui.views.scores import ScoresGrid
from gui.views.sheet import TABS
from gui.views.workspace import Workspace
from gui.widgets import literal

_DISCLOSURES = {
    "nothing": _("Nothing"),
    "standing": _("Who Is Down"),
    "roughly": _("Roughly How Hurt"),
    "level": _("Level and States"),
}
_SCHEMES = {"system": _("As the &System"), "light": _("&Light"), "dark": _("&Dark")}


class Menus(Actions):
    def __init__(
        self,
        window: QMainWindow,
        document: Document,
        workspace: Workspace,
        files: FileCommands,
        characters: CharacterCommands,
        fight: FightCommands,
    ) -> None:
        super().__init__(window, document)
        self._workspace = workspace
        self._file_menu(files)
        self._edit_menu(fight)
        self._character_menu(characters, files)
        self._fight_menu(fight)
        self._view_menu(fight)
        self._help_menu()

    def _file_menu(self, files: FileCommands) -> None:
        menu = self._menu(_("&File"))
        add = partial(self._add, menu)
        add("new", _("&New"), lambda: self.run("name") if files.new() else None, "Ctrl+N")
        add("open", _("&Open or Import…"), files.open, "Ctrl+O")
        recent = self._menu(_("Open &Recent"), menu)

        def list_recent() -> None:
            recent.clear()
            for path in recent_files():
                recent.addAction(literal(str(path)), partial(files.storage.open, path, asking=True))
            if recent.isEmpty():
                recent.addAction(_("None yet")).setEnabled(False)

        recent.aboutToShow.connect(list_recent)
        add("example", _("Open the E&xample"), files.example)
        menu.addSeparator()
        add("save", _("&Save"), files.storage.save, "Ctrl+S")
        add("save_as", _("Save &As…"), files.storage.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add("import", _("Add Characters from &Files…"), files.import_files, "Ctrl+Shift+O")
        add("import_folder", _("Add Characters from a Fol&der…"), files.import_folder)
        self._for_all(menu, "hand_out", _("Save a File for Each P&layer…"), files.hand_out)
        self._for_all(menu, "take_in", _("&Take Back Players’ Files…"), files.import_files)
        menu.addSeparator()
        add("pdf", _("&Print or Export PDF…"), files.export_pdf, "Ctrl+P")
        add("gcs", _("&Export for GCS…"), files.export_gcs, personal=True)
        self._for_all(menu, "csv", _("Export Roster as &CSV…"), files.export_roster)
        add("log", _("Export Lo&g as Text…"), files.export_log)
        menu.addSeparator()
        add("quit", _("&Quit"), self._window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def _edit_menu(self, fight: FightCommands) -> None:
        menu, history = self._menu(_("&Edit")), self._document.history
        undo = self._add(menu, "undo", _("&Undo"), history.undo, "Ctrl+Z")
        redo = self._add(menu, "redo", _("&Redo"), history.redo, "Ctrl+Shift+Z; Ctrl+Y")

        def name_steps(undone: str, redone: str) -> None:
            undo.setText(f"{_('&Undo')} {literal(undone[:40])}")
            redo.setText(f"{_('&Redo')} {literal(redone[:40])}")

        menu.aboutToShow.connect(lambda: name_steps(history.undoText(), history.redoText()))
        menu.aboutToHide.connect(lambda: name_steps("", ""))
        for action, possible in ((undo, history.canUndoChanged), (redo, history.canRedoChanged)):
            action.setEnabled(False)
            possible.connect(action.setEnabled)
        for method, title, keys in ROW_COMMANDS:
            if method in ("copy", "add", "edit_modifiers"):
                menu.addSeparator()
            self._add(menu, f"row_{method}", title, partial(self._on_rows, method), keys, personal=True)
        menu.addSeparator()
        self._add(menu, "house_rules", _("&House Rules…"), fight.house_rules)
        self._add(menu, "clear_log", _("C&lear the Log"), fight.clear_log)

    def _on_rows(self, method: str) -> None:
        """The command goes to the table or the text that has the focus."""
        from gui.views.rows import RowsEditor

        widget: QWidget | None = self._window.focusWidget()
        if isinstance(widget, QLineEdit | QPlainTextEdit) and method in ("copy", "cut", "paste"):
            getattr(widget, method)()
            return
        while widget and not isinstance(widget, Board | RowsEditor | ScoresGrid):
            widget = widget.parentWidget()
        if widget is None and method in ("add", "add_group", "search"):
            widget = self._workspace.board if self._workspace.wide else self._workspace.sheet.page
        if isinstance(widget, Board) and widget.offers(method):
            widget.row_command(method)
        elif isinstance(widget, RowsEditor | ScoresGrid) and widget.offers(method):
            getattr(widget, method)()
        else:
            self._document.refused.emit(_("That does not apply here. Select a row of a table first."))

    def _character_menu(self, characters: CharacterCommands, files: FileCommands) -> None:
        menu, document, board = self._menu(_("&Character")), self._document, self._workspace.board.view
        add, switch = partial(self._add, menu, personal=True), partial(self._switch, menu, personal=True)

        def selected() -> Combatant:
            return document.campaign.combatants[document.selected[0]]

        add("heal", _("&Heal…"), characters.heal, "F3")
        add("history", _("Histor&y of Wounds…"), characters.history, "Shift+F3")
        add("states", _("&States and Conditions…"), characters.states, "Ctrl+K")
        add("stand_up", _("Stand &Up"), characters.stand_up, "Ctrl+Shift+U")
        add("take_back", _("Take &Back Last Hit"), characters.take_back_hit, "Ctrl+B")
        menu.addSeparator()
        add("add_character", _("&New Character"), characters.add_character, personal=False)
        add("add_npcs", _("&Add NPCs…"), characters.add_npcs, "Ctrl+Shift+N", personal=False)
        add("paste_npcs", _("&Paste Stat Block or Roster…"), characters.paste_npcs, "Ctrl+Shift+V", personal=False)
        add("library", _("Add from &Library…"), characters.library, "Ctrl+Shift+L", personal=False)
        add("template", _("Apply a Template or Lens…"), partial(characters.library, "templates"), "Ctrl+Shift+T")
        add("update", _("Update from a Newer &File…"), files.update_character)
        add("copy_character", _("Add a &Copy"), characters.copy_character)
        add("own_sheet", _("Give This Copy Its &Own Sheet"), characters.own_sheet)
        add("remove", _("&Remove"), characters.remove)
        menu.addSeparator()
        switch("party", _("Party &Member"), lambda: not selected().encounter, characters.set_party)
        add("side", _("Si&de…"), characters.set_side)
        switch("auto", _("Roll Unasked for &This Character"), lambda: selected().auto_roll, characters.set_auto_roll)
        switch(
            "auto_side",
            _("Roll Unasked for This Sid&e"),
            lambda: selected().side in document.campaign.auto_sides,
            characters.set_side_auto_roll,
        )
        menu.addSeparator()
        add("portrait", _("Choose Portra&it…"), characters.portrait)
        add("remove_portrait", _("Remo&ve Portrait"), characters.remove_portrait)
        board.customContextMenuRequested.connect(lambda at: menu.popup(board.viewport().mapToGlobal(at)))

    def _fight_menu(self, fight: FightCommands) -> None:
        menu, wounds = self._menu(_("F&ight")), self._workspace.wounds
        add = partial(self._add, menu, personal=True)
        add("hit_line", _("Enter a &Hit"), self._workspace.start_hit, "Ctrl+L")
        add("strike", _("Attack or &Cast"), partial(self._workspace.start_hit, "> "), "Ctrl+.")
        add("owed", _("&Go to the Owed Roll"), wounds.go_to_roll, "Ctrl+J")
        add("roll_owed", _("&Roll the Owed Roll"), wounds.rolls.answer, "F8")
        add("waive", _("&Waive the Roll, or Do Nothing"), wounds.rolls.waive, "Shift+F8")
        self._for_all(menu, "roll_npcs", _("Roll All That N&PCs Owe"), wounds.rolls.roll_npcs, "F9")
        self._for_all(menu, "roll_all", _("Roll &All That Is Owed"), wounds.rolls.roll_everything, "Shift+F9")
        add("contest", _("&Quick Contest…"), fight.contest, "Ctrl+Shift+Q")
        rolls = self._menu(_("Roll for the &Selected"), menu)
        self._add(rolls, "roll_for_all", _("Any Score or Skill…"), fight.roll_for_all, "Ctrl+Shift+G", personal=True)
        for key, title in COMBAT_ROLLS.items():
            self._add(rolls, key, title, partial(fight.roll_now, key), f"Ctrl+Shift+{key[0].upper()}", personal=True)
        menu.addSeparator()
        add("turn", _("Start or End &Turn"), fight.turn, "Ctrl+T")
        self._for_all(menu, "next_turn", _("Start Fight, or &Next Turn"), fight.next_turn, "F5")
        self._for_all(menu, "end_fight", _("En&d Fight"), fight.end_fight, "Shift+F5")
        order = self._menu(_("Turn Ord&er"), menu)
        self._add(order, "earlier", _("Act &Earlier"), partial(fight.move_in_order, -1), personal=True)
        self._add(order, "later", _("Act &Later"), partial(fight.move_in_order, 1), personal=True)
        self._add(order, "by_speed", _("By &Speed"), fight.order_by_speed)
        menu.addSeparator()
        add("pass_time", _("Pass Ti&me…"), fight.pass_time, "F4")
        self._for_all(menu, "stop_clock", _("Stop Cloc&k"), wounds.rolls.stop_clock)
        add("party_rests", _("Rest the Party &Under Care…"), partial(fight.pass_time, party_under_care=True))
        add("odds", _("&Odds…"), fight.odds, "F7")
        add("forecast", _("Forecast the Encounter…"), fight.forecast, "Shift+F7")
        encounter = partial(self._add, self._menu(_("Encounter"), menu))
        encounter("new_encounter", _("&New…"), fight.new_encounter)
        encounter("next_encounter", _("&Go to the Next Encounter"), fight.next_encounter, "Ctrl+Shift+E")
        encounter("rename_encounter", _("Rena&me…"), fight.rename_encounter)
        encounter("reset_encounter", _("&Reset"), fight.reset_encounter)
        encounter("clear_fallen", _("&Clear the Fallen"), fight.clear_fallen)
        encounter("delete_encounter", _("&Delete"), fight.delete_encounter)

    def _view_menu(self, fight: FightCommands) -> None:
        menu, workspace = self._menu(_("&View")), self._workspace
        add = partial(self._add, menu, personal=True)

        def on_sheet(go: Callable[[], object]) -> None:
            workspace.show_sheet()
            go()

        def resize_text(step: int) -> None:
            size = theme.text_size() + step if step else 0
            theme.choose(text_size=size if size in theme.TEXT_SIZES else theme.text_size())

        self._switch(menu, "board", _("Fight &Board"), lambda: workspace.wide, workspace.set_wide, "F6")
        workspace.rearranged.connect(self.actions["board"].setChecked)
        add("roster", _("Go to the &Roster"), workspace.board.setFocus, "Ctrl+Shift+R")
        add("previous", _("Pre&vious Character"), partial(workspace.board.step, -1), "Ctrl+Up")
        add("next", _("&Next Character"), partial(workspace.board.step, 1), "Ctrl+Down")
        sheet = partial(self._add, self._menu(_("&Sheet"), menu), personal=True)
        sheet("name", _("Name"), partial(on_sheet, workspace.sheet.header.name.setFocus))
        sheet("tiles", _("Main Scores"), partial(on_sheet, workspace.sheet.tiles.setFocus), "Ctrl+0")
        for at, title in enumerate(TABS.values()):
            sheet(f"tab_{at}", title, partial(on_sheet, partial(workspace.sheet.go_to, at)), f"Ctrl+{at or 'E'}")
        menu.addSeparator()
        add("players", _("&Players’ Window"), fight.players_window, personal=False)
        self._choice(
            self._menu(_("Players See &of NPCs"), menu),
            _DISCLOSURES,
            lambda: self._document.campaign.disclosure,
            fight.disclose,
        )
        menu.addSeparator()
        self._choice(
            self._menu(_("&Colours"), menu), _SCHEMES, theme.scheme, lambda scheme: theme.choose(scheme=scheme)
        )
        add("larger", _("&Larger Text"), partial(resize_text, 1), "Ctrl+=; Ctrl++", personal=False)
        add("smaller", _("S&maller Text"), partial(resize_text, -1), "Ctrl+-", personal=False)
        add("usual", _("&Usual Text Size"), partial(resize_text, 0), personal=False)

    def _help_menu(self) -> None:
        def show_keys() -> None:
            from gui.dialogs.help import KeysDialog

            KeysDialog(self._window, self.actions.values()).open()

        def show_about() -> None:
            from gui.dialogs.help import AboutDialog

            AboutDialog(self._window).open()

        menu = self._menu(_("&Help"))
        self._add(menu, "help", _("&Hit Line and Keys"), show_keys, "F1")
        self._add(menu, "about", _("&About Woundtrack"), show_about).setMenuRole(QAction.MenuRole.AboutRole)
