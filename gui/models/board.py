"""The roster as a board."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QObject, Qt

from engine.campaign import roster
from engine.campaign.board import board_states, combat_figure, usual_attack
from engine.campaign.play import owed_by
from engine.campaign.turn_order import turn_order
from engine.errors import Refusal
from engine.rules.analysis.wound_table import accumulation_target
from engine.rules.combat.current_figures import defense_now, defenses_now, move_now
from engine.rules.injury.fatigue import current_fp, very_tired
from engine.rules.state.condition import HEALTHY
from engine.rules.state.levels import LEVELS
from engine.rules.wording.conditions import MANEUVER_TITLES, effects, stance_effects, state_words
from engine.sheet.figure import Figure
from engine.sheet.handling import DEFENSE_KINDS
from engine.translation import _
from gui.document import Document
from gui.models.combatants import CampaignModel
from gui.models.grid import EDITABLE, PLAIN, Cell, Heading, Index

COLUMNS = {
    "turn": Heading("", 1.5, _("Whose turn it is. Click here for turn order.")),
    "name": Heading(_("Name"), 0),
    "side": Heading(_("Side"), 4.5),
    "track": Heading(_("Track"), 5.5),
    "level": Heading(_("Level"), 8.5),
    "next": Heading(_("Acc."), 3, _("The target to accumulate, for another wound of this level"), right=True),
    "shock": Heading(_("Shock"), 4, right=True),
    "fp": Heading(_("FP"), 2.5, right=True),
    "states": Heading(_("Posture and states"), 0),
    "maneuver": Heading(_("Maneuver"), 9),
    "move": Heading(_("Move"), 4, right=True),
    "attack": Heading(_("Attack"), 10.5, _("The usual one. > attacks with it, and A only rolls it.")),
    "dodge": Heading(_("Dodge"), 4, _("D rolls it."), right=True),
    "parry": Heading(_("Parry"), 4, _("P rolls it."), right=True),
    "block": Heading(_("Block"), 4, _("B rolls it."), right=True),
    "owed": Heading(_("Owes"), 10.5),
}
NAMES = list(COLUMNS)
_SIDE = NAMES.index("side")
_FIGURES = ("move", "attack", "dodge", "parry", "block")


class BoardModel(CampaignModel):
    def __init__(self, parent: QObject, document: Document) -> None:
        super().__init__(parent, document, list(COLUMNS.values()))
        self._filter = ""
        self._sorted_by, self._descending = 0, False
        self._ranks: dict[str, Any] = {}
        self._matching: dict[str, bool] = {}
        self._selected: tuple[str, ...] = ()

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Qt asks for every column of a selected row, so hidden cells are not made to answer it."""
        return (EDITABLE if index.column() == _SIDE else PLAIN) if index.isValid() else Qt.ItemFlag.NoItemFlags

    @property
    def is_sorted(self) -> bool:
        return bool(self._sorted_by)

    def set_filter(self, text: str) -> None:
        self._filter, self._matching = text.strip().lower(), {}
        self.refresh(force=True)

    def matching(self, candidates: Sequence[str]) -> list[str]:
        return [who for who in candidates if not self._filter or self._matching.get(who)]

    def refresh(self, force: bool = False) -> None:
        """Whoever is selected has a row even if the filter does not match, since commands act on them."""
        reselected, self._selected = self._selected != self._document.selected, self._document.selected
        super().refresh(force or (reselected and bool(self._filter)))

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorted_by, self._descending, self._ranks = max(0, column), order == Qt.SortOrder.DescendingOrder, {}
        self.refresh(force=True)

    def listed(self, changed: set[str] | None) -> list[str]:
        for known in (self._ranks, self._matching):
            for who in list(known) if changed is None else changed:
                known.pop(who, None)
        order = turn_order(self.campaign)
        if self._filter:
            self._matching |= {who: self._matches(who) for who in order if who not in self._matching}
            selected = set(self._selected)
            order = [who for who in order if self._matching[who] or who in selected]
        if self._sorted_by:
            self._ranks |= {who: self._rank(who) for who in order if who not in self._ranks}
            order.sort(key=self._ranks.__getitem__, reverse=self._descending)
        return order

    def idle_columns(self) -> set[int]:
        listed = list(map(self.campaign.combatants.__getitem__, self.keys))
        used = {
            "owed": any(each.agenda for each in listed),
            "states": any(
                each.condition.level or each.condition.timed or each.condition.posture != "standing" for each in listed
            ),
            "maneuver": any(each.stance.maneuver for each in listed),
        }
        return {NAMES.index(name) for name, is_used in used.items() if not is_used}

    def _matches(self, who: str) -> bool:
        combatant = self.campaign.combatants[who]
        now = combatant.condition
        text = " ".join([self.campaign.name_of(who), combatant.side, LEVELS[now.level].name, *state_words(now)]).lower()
        return all(word in text for word in self._filter.split())

    def _rank(self, who: str) -> Any:
        combatant, name = self.campaign.combatants[who], NAMES[self._sorted_by]
        if name == "name":
            return self.campaign.sheet_of(who).name.lower(), combatant.number
        if name in ("track", "level"):
            return combatant.condition.dead, combatant.condition.level
        if name in _FIGURES:
            return found.value if (found := self._figure(who, name)) else float("-inf")
        if name == "fp":
            return current_fp(self.campaign.sheet_of(who), combatant.condition) or 0
        if name == "next":
            return self._accumulation(who) or 0
        if name == "shock":
            return 0 if combatant.condition.fallen else combatant.condition.shock
        return self.make(who, self._sorted_by).text.lower()

    def _accumulation(self, who: str) -> int | None:
        now = self.campaign.combatants[who].condition
        return None if now.dead else accumulation_target(self.campaign.sheet_of(who), self.campaign.rules, now.level)

    def _figure(self, who: str, name: str) -> Figure | None:
        sheet, now = self.campaign.sheet_of(who), self.campaign.combatants[who].condition
        return (
            None if now.fallen else move_now(sheet, now) if name == "move" else combat_figure(self.campaign, who, name)
        )

    def make_for(self, who: str, column: int) -> Cell:
        campaign, name = self.campaign, NAMES[column]
        combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
        now = combatant.condition
        match name:
            case "turn":
                return self.turn_cell(who)
            case "name":
                is_npc = bool(combatant.encounter)  # these differ at their ends, and the party at their starts
                return Cell(campaign.name_of(who), bold=not is_npc, dim=now.fallen, is_name=is_npc)
            case "side":
                return Cell(combatant.side, editable=True, dim=True)
            case "track":
                return Cell(level=now.level)
            case "level":
                return self.level_cell(who)
            case "next":
                target = self._accumulation(who)
                return Cell("" if target is None else str(target), right=True)
            case "shock":
                return Cell("" if now.fallen else str(now.shock or ""), right=True, alarm=True)
            case "states":
                return Cell(", ".join(board_states(sheet, now)))
            case "fp":
                fp = current_fp(sheet, now)
                return Cell(
                    "" if fp is None or now.dead else str(fp),
                    right=True,
                    alarm=very_tired(sheet, now),
                    dim=not now.fp_lost,
                )
            case "maneuver":
                return Cell(
                    MANEUVER_TITLES[combatant.stance.maneuver] if combatant.stance.maneuver and not now.fallen else ""
                )
            case "owed":
                owed = owed_by(campaign, who) if combatant.agenda else None
                return Cell(owed.ask.title if owed else "", alarm=True)
        figure = self._figure(who, name)
        attack = usual_attack(campaign, who) if name == "attack" else None
        text = ": ".join(filter(None, [str(figure.whole) if figure else "", str(attack.damage) if attack else ""]))
        if name == "attack" and combatant.stance.dropped and not now.fallen:
            return Cell(text or _("disarmed"), alarm=True)
        is_barred = not (text or now.fallen) and name in DEFENSE_KINDS and defense_now(sheet, HEALTHY, name)
        return Cell("–" if is_barred else text, right=name != "attack", alarm=bool(is_barred))

    def explain(self, key: str, column: int) -> str:
        if key not in self.campaign.combatants:
            return ""
        name, sheet, combatant = NAMES[column], self.campaign.sheet_of(key), self.campaign.combatants[key]
        if name == "states":
            return "\n".join(
                e.text for e in (*effects(sheet, combatant.condition), *stance_effects(sheet, combatant.stance))
            )
        if name in DEFENSE_KINDS and not self._figure(key, name):
            return next(
                (e.obstacle for e in defenses_now(sheet, combatant.condition, combatant.stance) if e.kind == name), ""
            )
        figure = self._figure(key, name) if name in _FIGURES else None
        attack = usual_attack(self.campaign, key) if name == "attack" else None
        return "\n".join(filter(None, [attack and f"{attack.title}: {attack.damage}", figure and figure.working]))

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        if not text.strip():
            raise Refusal(_("A side needs a name."))
        return lambda: self._document.do(
            _("Change Side"), lambda campaign: roster.change(campaign, [key], side=text.strip())
        )
