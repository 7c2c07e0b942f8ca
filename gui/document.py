"""The open file: its campaign, its undo history, and who is selected."""

from collections.abc import Callable, Hashable, Sequence
from itertools import count
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from engine.campaign import patching_up, play, roster
from engine.campaign.apply_rules import queue
from engine.campaign.healers import Preferred
from engine.campaign.model import Campaign
from engine.campaign.orders import bare_defense
from engine.dice import Dice
from engine.errors import Refusal
from engine.files.native import check_savable
from engine.patches import Patch, patch_between, patched
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.blow import DefenseChoice
from engine.rules.state.condition import HEALTHY, Condition
from engine.rules.state.stance import AT_EASE, Stance
from engine.sheet.model import Sheet
from engine.translation import _
from gui.busy import stoppable
from gui.shelf import Shelf

UNDO_LIMIT = 5000
LOADED = 0  # the revision of a campaign as it was opened
ROLLS = "rolls"  # the thread of any action whose owed rolls join it in one step


class Caret(NamedTuple):
    """Puts the caret of the text that an action changed where it was before, and where it was after."""

    before: Callable[[], None]
    after: Callable[[], None]


class _Moment(NamedTuple):
    """All that is restored by undo or redo, but for the campaign."""

    revision: int
    selected: tuple[str, ...]
    place_caret: Callable[[], None] | None = None


class _Change(QUndoCommand):
    """A step of undo. Its one patch leads from the campaign on this side of the step to that on the other."""

    def __init__(self, label: str, travel: Callable[[Patch, _Moment], Patch], before: _Moment) -> None:
        super().__init__(" ".join(label.split()))
        self._travel = travel
        self._before = self.after = before
        self.patch: Patch | None = None  # none yet while it is pushed, which Qt takes for a redo

    def undo(self) -> None:
        if self.patch:
            self.patch = self._travel(self.patch, self._before)

    def redo(self) -> None:
        if self.patch:
            self.patch = self._travel(self.patch, self.after)


class Document(QObject):
    changed = Signal()  # the campaign or the selection
    edited = Signal()  # the campaign
    flushing = Signal()  # text that is still being typed must be committed now
    refused = Signal(str)
    announced = Signal(str)
    line_wanted = Signal(str)  # text for the hit line, to go on from
    roll_owed = Signal()  # an action has left one, which should have the focus

    def __init__(self, parent: QObject | None = None, rng: Random | None = None) -> None:
        super().__init__(parent)
        self.campaign = Campaign()
        self._revisions = count(LOADED + 1)
        self.revision = LOADED  # names this state of the campaign; undo brings back the earlier number
        self.selected: tuple[str, ...] = ()
        self.rng = rng or Random()
        self.shelf = Shelf(self)
        self.healers: Preferred = {}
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

    @property
    def stance(self) -> Stance:
        return self.campaign.combatants[self.selected[0]].stance if self.selected else AT_EASE

    def roller(self, dice: Dice) -> int:
        return dice.roll(self.rng)

    def load(self, campaign: Campaign) -> None:
        self._latest, self.healers = None, {}
        self.history.clear()
        self._show(campaign, _Moment(LOADED, ()))

    def select(self, chosen: Sequence[str]) -> None:
        if chosen:
            self.select_exactly(chosen)

    def select_exactly(self, chosen: Sequence[str]) -> None:
        """Like `select`, but an empty list leaves nobody selected."""
        if tuple(chosen) != self.selected:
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
        caret: Caret | None = None,
    ) -> bool:
        """Apply an action as one step of undo, or report why not.

        An action that `continues` joins the step before it, if that one was of the same `thread`.
        """
        earlier = self.campaign
        try:
            with stoppable(label):
                campaign = patching_up.resumed(action(earlier), self.roller)  # it may have settled the last owed roll
                check_savable(earlier, campaign)
        except Refusal as refusal:
            self.refused.emit(str(refusal))
            return False
        if campaign is earlier:
            return True
        if continues and self._latest and self._latest[0] == thread:
            change = self._latest[1]
            assert change.patch
            earlier = patched(earlier, change.patch)
        else:
            change = _Change(label, self._travel, _Moment(self.revision, self.selected, caret and caret.before))
            self.history.push(change)
        selected = tuple(select(campaign)) if select else self.selected
        change.after = _Moment(next(self._revisions), selected, caret and caret.after)
        change.patch = patch_between(campaign, earlier)
        self._show(campaign, change.after)
        self._latest = thread, change
        return True

    def edit_sheet(self, label: str, change: Callable[[Sheet], Sheet]) -> bool:
        sheet = self.sheet
        if sheet is None:
            return False

        def action(campaign: Campaign) -> Campaign:
            edited = change(sheet)
            return campaign if edited == sheet else roster.with_sheet(campaign, edited)

        return self.do(label, action)

    def owing(
        self,
        label: str,
        action: Callable[[Campaign], Campaign],
        select: Callable[[Campaign], Sequence[str]] | None = None,
    ) -> bool:
        """An action that may leave rolls owed."""
        done = self.do(label, action, select, ROLLS)
        if done:
            self.roll_owed.emit()
        return done

    def defend(self, who: str, choice: DefenseChoice) -> None:
        """Against an attack that may be typed in before the roll is made."""
        self.owing(_("Defend"), lambda now: queue(now, [who], [bare_defense(now, who, choice)], self.roller))

    def override(self, label: str, do: Callable[[CharacterInPlay], object], who: str = "") -> None:
        """Change one character by hand, or else everyone selected."""
        self.do(label, lambda campaign: play.override(campaign, [who] if who else self.selected, do, self.roller))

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

    def _travel(self, patch: Patch, moment: _Moment) -> Patch:
        """Undo or redo. Gives the patch that leads back."""
        campaign = patched(self.campaign, patch)
        back = patch_between(campaign, self.campaign)
        self._show(campaign, moment)
        if moment.place_caret:
            moment.place_caret()
        return back

    def _show(self, campaign: Campaign, moment: _Moment) -> None:
        self.revision, here = moment.revision, ("", campaign.encounter)
        chosen = [
            who for who in moment.selected if who in campaign.combatants and campaign.combatants[who].encounter in here
        ]
        self.campaign, self.selected, self._latest = campaign, tuple(chosen or campaign.present()[:1]), None
        self.edited.emit()
        self.changed.emit()
