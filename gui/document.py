"""The open file: its campaign, its undo history, and who is selected."""

from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.campaign import passing, play, roster
from engine.campaign.model import Campaign
from engine.dice import Dice
from engine.errors import Refusal
from engine.rules.case import Case
from engine.rules.condition import HEALTHY, Condition
from engine.sheet.model import Sheet

UNDO_LIMIT = 5000
ROLLS = "rolls"  # the thread of any action whose owed rolls join it in one step


class _Moment(NamedTuple):
    campaign: Campaign
    selected: tuple[str, ...]


class _Change(QUndoCommand):
    def __init__(self, label: str, show: Callable[[_Moment], None], before: _Moment, after: _Moment) -> None:
        super().__init__(" ".join(label.split()))
        self._show, self._before, self.after = show, before, after

    def undo(self) -> None:
        self._show(self._before)

    def redo(self) -> None:
        self._show(self.after)


class Document(QObject):
    changed = Signal()  # the campaign or the selection
    edited = Signal()  # the campaign
    flushing = Signal()  # text that is still being typed must be committed now
    refused = Signal(str)
    announced = Signal(str)

    def __init__(self, parent: QObject | None = None, rng: Random | None = None) -> None:
        super().__init__(parent)
        self.campaign = Campaign()
        self.selected: tuple[str, ...] = ()
        self.rng = rng or Random()
        self.history = QUndoStack(self)
        self.history.setUndoLimit(UNDO_LIMIT)
        self._latest: tuple[Hashable, _Change] | None = None

    @property
    def current(self) -> str | None:
        return self.selected[0] if self.selected else None

    @property
    def sheet(self) -> Sheet | None:
        return self.campaign.sheet_of(self.selected[0]) if self.selected else None

    @property
    def condition(self) -> Condition:
        return self.campaign.combatants[self.selected[0]].condition if self.selected else HEALTHY

    def roller(self, dice: Dice) -> int:
        return dice.roll(self.rng)

    def load(self, campaign: Campaign) -> None:
        self._latest = None
        self.history.clear()
        self._show(_Moment(campaign, ()))

    def select(self, chosen: Sequence[str]) -> None:
        if chosen and tuple(chosen) != self.selected:
            self.flushing.emit()
            self.selected = tuple(chosen)
            self.changed.emit()

    def do(
        self,
        label: str,
        action: Callable[[Campaign], Campaign],
        select: Callable[[Campaign], Sequence[str]] | None = None,
        thread: Hashable = None,
        continues: bool = False,
    ) -> bool:
        """Apply an action as one step of undo, or report why not.

        An action that `continues` joins the step before it, if that one was of the same `thread`.
        """
        before = _Moment(self.campaign, self.selected)
        try:
            campaign = passing.resumed(action(before.campaign), self.roller)  # it may have settled the last owed roll
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if campaign is before.campaign:
            return True
        after = _Moment(campaign, tuple(select(campaign)) if select else self.selected)
        if continues and self._latest and self._latest[0] == thread:
            change = self._latest[1]
            change.after = after
            change.redo()
        else:
            change = _Change(label, self._show, before, after)
            self.history.push(change)
        self._latest = thread, change
        return True

    def edit_sheet(self, label: str, change: Callable[[Sheet], Sheet], typing: Hashable = None) -> bool:
        """Edits with the same `typing`, one after another, are one step."""
        sheet = self.sheet
        if sheet is None:
            return False

        def action(campaign: Campaign) -> Campaign:
            edited = change(sheet)
            return campaign if edited == sheet else roster.with_sheet(campaign, edited)

        return self.do(label, action, thread=(sheet.id, typing), continues=typing is not None)

    def decree(self, label: str, do: Callable[[Case], object]) -> None:
        """The GM's word, for everyone selected."""
        self.do(label, lambda campaign: play.decree(campaign, self.selected, do, self.roller))

    def recruit(self, label: str, action: Callable[[Campaign], Campaign]) -> list[str]:
        """An action that adds characters. It gives them, and selects the first."""
        before = self.campaign
        self.do(label, action, lambda after: roster.newcomers(before, after)[:1])
        return roster.newcomers(before, self.campaign)

    def flush(self) -> str:
        """Take in what is being typed. Gives the reason if a cell refuses it."""
        reasons: list[str] = []
        connection = self.refused.connect(lambda reason: reasons.append(reason))
        self.flushing.emit()
        self.refused.disconnect(connection)
        return " ".join(reasons)

    def end_step(self) -> None:
        """Nothing more joins the latest step of undo."""
        self._latest = None

    def _show(self, moment: _Moment) -> None:
        campaign, here = moment.campaign, ("", moment.campaign.encounter)
        chosen = [
            who for who in moment.selected if who in campaign.combatants and campaign.combatants[who].encounter in here
        ]
        self.campaign, self.selected, self._latest = campaign, tuple(chosen or campaign.present()[:1]), None
        self.edited.emit()
        self.changed.emit()
