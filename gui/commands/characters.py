"""The Character menu: who is in the file, and how they are doing."""

from PySide6.QtGui import QGuiApplication

from engine.campaign import fight, play, roster
from engine.campaign.model import Campaign
from engine.rules.injury import states
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.views.portrait import choose_portrait
from gui.views.workspace import Workspace


class CharacterCommands:
    def __init__(self, workspace: Workspace, document: Document) -> None:
        self._workspace, self._document = workspace, document

    def add_character(self) -> None:
        if self._document.recruit(_("Add Character"), roster.add_blank):
            self._workspace.show_sheet()
            self._workspace.sheet.header.name.setFocus()

    def add_npcs(self, text: str = "") -> None:
        from gui.dialogs.npcs import NpcDialog

        NpcDialog(self._workspace.window(), self._document, text).open()

    def paste_npcs(self) -> None:
        self.add_npcs(QGuiApplication.clipboard().text())

    def library(self, kind: str = "") -> None:
        from gui.dialogs.library import LibraryDialog

        LibraryDialog(self._workspace.window(), self._document, kind).open()

    def copy_character(self) -> None:
        self._document.recruit(_("Copy Character"), lambda campaign: roster.copy(campaign, self._document.selected))

    def own_sheet(self) -> None:
        self._document.do(_("Give Own Sheet"), lambda campaign: roster.own_sheet(campaign, self._document.selected[0]))

    def remove(self) -> None:
        document = self._document
        document.do(_("Remove"), lambda campaign: fight.dismiss(campaign, document.selected, document.roller))

    def set_party(self, in_party: bool) -> None:
        self._document.do(
            _("Change Party"), lambda campaign: roster.set_party(campaign, self._document.selected, in_party)
        )

    def set_side(self) -> None:
        document = self._document
        now = document.campaign.combatants[document.selected[0]].side
        if side := prompts.ask_text(self._workspace, _("Side"), _("The side of the selected characters:"), now):
            document.do(_("Change Side"), lambda campaign: roster.change(campaign, document.selected, side=side))

    def set_auto_roll(self, on: bool) -> None:
        self._document.do(
            _("Roll Unasked"), lambda campaign: roster.change(campaign, self._document.selected, auto_roll=on)
        )

    def set_side_auto_roll(self, on: bool) -> None:
        def switch(campaign: Campaign) -> Campaign:
            side = campaign.combatants[self._document.selected[0]].side
            others = tuple(each for each in campaign.auto_sides if each != side)
            return campaign.but(auto_sides=(*others, side) if on else others)

        self._document.do(_("Roll Unasked"), switch)

    def portrait(self) -> None:
        choose_portrait(self._workspace, self._document)

    def remove_portrait(self) -> None:
        self._document.edit_sheet(_("Remove Portrait"), lambda sheet: sheet.but(portrait=b""))

    def heal(self) -> None:
        from gui.dialogs.healing import HealingDialog

        HealingDialog(self._workspace.window(), self._document).open()

    def history(self) -> None:
        from gui.dialogs.history import HistoryDialog

        HistoryDialog(self._workspace.window(), self._document, self._document.selected[0]).open()

    def states(self) -> None:
        from gui.dialogs.states import StatesDialog

        StatesDialog(self._workspace.window(), self._document).open()

    def stand_up(self) -> None:
        if self._document.condition.fallen:
            self._document.refused.emit(_("The fallen cannot stand. Wake them under States."))
        else:
            self._document.override(_("Stand Up"), states.stand_up)

    def take_back_hit(self) -> None:
        document = self._document
        document.do(
            _("Take Back Hit"), lambda campaign: play.take_back_hit(campaign, document.selected[0], document.roller)
        )
