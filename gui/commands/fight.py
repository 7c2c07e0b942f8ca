"""Commands for the whole table: turns, rolls, time, encounters, house rules, the log and the players' window."""

from collections.abc import Callable

from engine.campaign import fight, play, roster
from engine.campaign.apply_rules import queue
from engine.campaign.board import combat_figure
from engine.campaign.log import Log
from engine.campaign.model import Campaign, Disclosure
from engine.campaign.orders import bare_defense
from engine.campaign.turn_order import move_in_order
from engine.editing.scores import defense_kind
from engine.errors import Refusal
from engine.rules.rolls.sheet_roll import SheetRoll
from engine.rules.state.blow import DefenseChoice
from engine.rules.state.house_rules import HouseRules
from engine.rules.wording.events import sentence
from engine.sheet.figure import Figure
from engine.text import listed
from engine.translation import _
from gui import prompts
from gui.document import Document
from gui.views.workspace import Workspace

COMBAT_ROLLS = {"attack": _("Attack"), "dodge": _("Dodge"), "parry": _("Parry"), "block": _("Block")}


class FightCommands:
    def __init__(self, workspace: Workspace, document: Document) -> None:
        self._workspace, self._document = workspace, document

    def _owing(self, label: str, action: Callable[[Campaign], Campaign]) -> bool:
        """An action that may leave rolls owed. Whoever has the turn is selected."""

        def acting(campaign: Campaign) -> list[str]:
            moved_on = campaign.fight and campaign.fight != self._document.campaign.fight
            return [campaign.fight.turn] if campaign.fight and moved_on else list(self._document.selected)

        return self._document.owing(label, action, acting)

    def turn(self) -> None:
        document = self._document
        if document.campaign.fight:
            self.next_turn()
        else:
            self._owing(_("Turn"), lambda campaign: play.toggle_turn(campaign, document.selected[0], document.roller))

    def next_turn(self) -> None:
        self._owing(_("Next Turn"), lambda campaign: fight.next_turn(campaign, self._document.roller))

    def end_fight(self) -> None:
        if self._owing(_("End Fight"), lambda campaign: fight.end_fight(campaign, self._document.roller)):
            self._offer_to_leave()
            self._document.announced.emit(sentence(fight.in_danger(self._document.campaign)))

    def _offer_to_leave(self) -> None:
        campaign = self._document.campaign
        if campaign.party() and (beaten := [campaign.name_of(who) for who in fight.beaten(campaign)]):
            text = _(
                "Leave the beaten behind? Otherwise the clock will stop for the rolls of {}.\n\n"
                "This encounter stays as it is, and you can go back to it."
            ).format(listed(beaten, 4))
            if prompts.choose(self._workspace, text, _("&Leave Them Behind"), cancel=_("&Stay")):
                self._document.do(_("Leave Them Behind"), fight.leave_behind, lambda now: now.party()[:1])

    def move_in_order(self, step: int) -> None:
        document = self._document
        if self._workspace.board.hides_some():
            document.refused.emit(_("Clear the filter first: they would move among some whom it hides."))
            return
        if self._workspace.board.model.is_sorted:
            document.refused.emit(_("The board is sorted by a column. Click the first heading for turn order."))
            return
        document.do(_("Change Turn Order"), lambda campaign: move_in_order(campaign, document.selected[0], step))

    def order_by_speed(self) -> None:
        self._document.do(_("Change Turn Order"), lambda campaign: campaign.but(order=()))

    def call_for_roll(self, name: str, target: Figure) -> None:
        """From the sheet: the roll is owed, so that it takes real dice or one key."""
        document, roll = self._document, SheetRoll(name, target.terms)
        self._owing(_("Roll {}").format(name), lambda now: queue(now, document.selected[:1], [roll], document.roller))

    def roll_now(self, key: str) -> None:
        """From the board: rolled at once, for everyone selected."""
        document, name = self._document, COMBAT_ROLLS[key]

        def roll(campaign: Campaign) -> Campaign:
            for who in document.selected:
                target = combat_figure(campaign, who, key)
                if target is None:
                    raise Refusal(_("{} has no {} to roll now.").format(campaign.name_of(who), name))
                kind = defense_kind(key)
                step = bare_defense(campaign, who, DefenseChoice(kind)) if kind else SheetRoll(name, target.terms)
                campaign = play.roll_at_once(campaign, who, step, document.roller)
            return campaign

        if document.do(_("Roll {}").format(name), roll):
            document.announced.emit(str(document.campaign.log.at(document.campaign.log.size - 1)))

    def roll_for_all(self) -> None:
        from gui.dialogs.group_roll import GroupRollDialog

        GroupRollDialog(self._workspace.window(), self._document).open()

    def contest(self) -> None:
        from gui.dialogs.group_roll import ContestDialog

        ContestDialog(self._workspace.window(), self._document).open()

    def pass_time(self, party_under_care: bool = False) -> None:
        from gui.dialogs.pass_time import PassTimeDialog

        dialog = PassTimeDialog(self._workspace.window(), self._document, party_under_care)
        dialog.accepted.connect(self._workspace.wounds.go_to_roll)
        dialog.open()

    def odds(self) -> None:
        from gui.dialogs.odds import OddsDialog

        line = self._workspace.wounds.hits.latest_hit() or "1d+2 cut"
        OddsDialog(self._workspace.window(), self._document, line).open()

    def house_rules(self) -> None:
        from gui.dialogs.house_rules import HouseRulesDialog

        def take(rules: HouseRules) -> None:
            self._document.do(
                _("Change House Rules"), lambda now: now if rules == now.rules else play.with_rules(now, rules)
            )

        HouseRulesDialog(self._workspace.window(), self._document.campaign.rules, take).open()

    def forecast(self) -> None:
        from gui.dialogs.forecast import ForecastDialog

        ForecastDialog(self._workspace.window(), self._document).open()

    def players_window(self) -> None:
        from gui.views.players import PlayersWindow

        window = self._workspace.window()
        shown = window.findChild(PlayersWindow) or PlayersWindow(window, self._document)
        shown.show()
        shown.raise_()

    def disclose(self, disclosure: Disclosure) -> None:
        self._document.do(_("Change What Players See"), lambda campaign: campaign.but(disclosure=disclosure))

    def new_encounter(self) -> None:
        suggestion = _("Encounter {}").format(len(self._document.campaign.encounters) + 1)
        if name := prompts.ask_text(self._workspace, _("New Encounter"), _("Its name:"), suggestion):
            self._document.do(_("New Encounter"), lambda campaign: roster.new_encounter(campaign, name))

    def rename_encounter(self) -> None:
        campaign = self._document.campaign
        now = next(each.name for each in campaign.encounters if each.id == campaign.encounter)
        if name := prompts.ask_text(self._workspace, _("Rename Encounter"), _("Its name:"), now):
            self._document.do(_("Rename Encounter"), lambda campaign: roster.rename_encounter(campaign, name))

    def next_encounter(self) -> None:
        ids = [each.id for each in self._document.campaign.encounters]
        following = ids[(ids.index(self._document.campaign.encounter) + 1) % len(ids)]
        self._document.do(_("Change Encounter"), lambda campaign: roster.open_encounter(campaign, following))

    def reset_encounter(self) -> None:
        self._document.do(_("Reset Encounter"), roster.reset_encounter)

    def clear_fallen(self) -> None:
        self._document.do(
            _("Clear the Fallen"), lambda now: fight.dismiss(now, roster.fallen_npcs(now), self._document.roller)
        )

    def delete_encounter(self) -> None:
        self._document.do(_("Delete Encounter"), roster.delete_encounter)

    def clear_log(self) -> None:
        self._document.do(_("Clear Log"), lambda campaign: campaign.but(log=Log()))
