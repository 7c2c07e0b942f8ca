"""Tables with a row for some of the combatants: their base, the owed rolls, and the list that players see."""

from PySide6.QtCore import QObject

from engine.campaign.board import as_players_see
from engine.campaign.model import Campaign
from engine.campaign.play import owed_by
from engine.campaign.turn_order import turn_order
from engine.rules.state.condition import Condition
from engine.rules.state.levels import FATAL, LEVELS
from engine.text import percent
from engine.translation import _
from engine.values import changed_keys
from gui.document import Document
from gui.models.grid import Cell, GridModel, Heading


def level_cell(now: Condition) -> Cell:
    return Cell(_("Dead"), level=FATAL) if now.dead else Cell(LEVELS[now.level].name, level=now.level or None, dim=True)


class CampaignModel(GridModel):
    """A row for some of the combatants."""

    def __init__(self, parent: QObject, document: Document, headings: list[Heading]) -> None:
        super().__init__(parent, headings)
        self._document = document
        self.campaign = Campaign()

    def listed(self, changed: set[str] | None) -> list[str]:
        raise NotImplementedError

    def refresh(self, force: bool = False) -> None:
        old, new = self.campaign, self._document.campaign
        if old is new and not force:
            return
        self.campaign = new
        changed: set[str] | None = None
        if old.rules is new.rules and old.disclosure == new.disclosure:
            changed = set(changed_keys(old.combatants, new.combatants))
            if edited := set(changed_keys(old.sheets, new.sheets)):
                changed |= {who for who, each in new.combatants.items() if each.sheet in edited}
            changed |= {fight.turn for fight in (old.fight, new.fight) if fight}
        self.sync(self.listed(changed), changed)

    def make(self, key: str, column: int) -> Cell:
        return self.make_for(key, column) if key in self.campaign.combatants else Cell()  # a row on its way out

    def make_for(self, who: str, column: int) -> Cell:
        raise NotImplementedError

    def turn_cell(self, who: str) -> Cell:
        return Cell("▶" if self.campaign.fight and self.campaign.fight.turn == who else "")

    def level_cell(self, who: str) -> Cell:
        return level_cell(self.campaign.combatants[who].condition)


class QueueModel(CampaignModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        headings = [
            Heading(_("Owed by"), 0),
            Heading(_("Roll"), 13),
            Heading(_("Needs"), 5, right=True),
            Heading(_("Chance"), 6, right=True),
        ]
        super().__init__(parent, document, headings)

    def listed(self, changed: set[str] | None) -> list[str]:
        return self.campaign.owing()

    def make_for(self, who: str, column: int) -> Cell:
        owed = owed_by(self.campaign, who)
        if owed is None:
            return Cell()
        ask = owed.ask
        chance = "" if ask.chance is None else percent(ask.chance)
        texts = self.campaign.name_of(who), ask.title, str(ask.target.whole if ask.target else ask.dice), chance
        return Cell(texts[column], right=column > 1, is_name=column == 0)


class PlayersModel(CampaignModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent, document, [Heading("", 2), Heading(_("Name"), 0), Heading(_("Condition"), 36)])

    def listed(self, changed: set[str] | None) -> list[str]:
        return turn_order(self.campaign)

    def make_for(self, who: str, column: int) -> Cell:
        words, level = as_players_see(self.campaign, who)
        name = Cell(self.campaign.name_of(who), bold=not self.campaign.combatants[who].encounter, is_name=True)
        return (self.turn_cell(who), name, Cell(words, level=level or None))[column]
