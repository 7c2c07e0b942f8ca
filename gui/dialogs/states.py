"""Setting any state, level or count by hand, and conditions that run on the clock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QBoxLayout,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QGroupBox,
    QListWidget,
    QWidget,
)

from engine.limits import MAX_HP
from engine.rules import overrides
from engine.rules.injury import states
from engine.rules.injury.fatigue import current_fp, full_fp
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import MAX_CYCLES, State
from engine.rules.state.levels import LEVELS
from engine.rules.wording.conditions import CHANGE_NAMES, STATE_TITLES, change_name, effect_text
from engine.sheet.parts import parts
from engine.sheet.stats import definitions, pools, score
from engine.translation import _
from gui.document import Document
from gui.widgets import CheckBox, Dialog, Label, LineEdit, button, column, combo, row, spin

_DURATIONS = {
    "unrolled": _("crippled"),
    "temporary": _("temporarily crippled"),
    "lasting": _("crippled for a month"),
    "permanent": _("permanently crippled"),
    "severed": _("destroyed"),
}
_MOST_POOLS = 12
_MOST_NAMED = 200


def _group(title: str, *lines: tuple[str, QWidget | QGridLayout | QBoxLayout]) -> QGroupBox:
    box, form = QGroupBox(title), QFormLayout()
    for label, field in lines:
        form.addRow(Label(label), field)
    box.setLayout(form)
    return box


class StatesDialog(Dialog):
    """Each change applies at once, to everyone selected."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent, _("States and Conditions"), 112, 31)
        self._document = document
        others = _(" and {} more").format(len(document.selected) - 1) if len(document.selected) > 1 else ""
        heading = Label(document.campaign.name_of(document.selected[0]) + others, 1.2, True).yielding()
        self.running = QListWidget()
        self.running.setAccessibleName(_("In force"))
        self.clear_button = button(_("Clear"), self._clear)
        self.restore_button = button(_("Restore Ablative DR"), lambda: self._override(overrides.restore_armor))
        in_force = QGroupBox(_("In force"))
        in_force.setLayout(column(self.running, row(self.restore_button, None, self.clear_button), margin=8))
        left = column(self._states_group(), (in_force, 1))
        right = column(self._crippling_group(), self._timed_group(), self._repeat_group(), None)
        self.setLayout(column(heading, (row((left, 1), (right, 1), spacing=12), 1), self.footer(), margin=12))
        document.edited.connect(self._refresh)
        document.refused.connect(self.complain)
        self._refresh()

    def _override(self, do: Callable[[CharacterInPlay], object]) -> None:
        self.message.clear()
        self._document.override(_("Set by Hand"), do)

    def _states_group(self) -> QGroupBox:
        self.level = combo(_("Level"), ((level.name, level.id) for level in LEVELS))
        self.level.activated.connect(lambda level: self._override(partial(states.set_level, level=level)))
        self.days = QDoubleSpinBox(decimals=1)
        self.days.setAccessibleName(_("Days left"))
        self.shock, self.fp = spin(_("Shock"), -8, 0), spin(_("FP"), 0, 0)
        for box, change in (
            (self.days, overrides.set_days),
            (self.shock, overrides.set_shock),
            (self.fp, overrides.set_current_fp),
        ):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(
                lambda value, change=change: self._override(lambda character: change(character, value))
            )
        self.boxes, grid = {state: CheckBox(title) for state, title in STATE_TITLES.items()}, QGridLayout()
        for at, (state, tick) in enumerate(self.boxes.items()):
            tick.clicked.connect(partial(self._tick, state))
            grid.addWidget(tick, at % 4, at // 4)
        sheet = self._document.campaign.sheet_of(self._document.selected[0])
        self.pools = {
            pool.key: spin(pool.name, -MAX_HP, max(0, min(MAX_HP, score(sheet, pool.key))))
            for pool in pools(sheet)[:_MOST_POOLS]
        }
        for key, pool in self.pools.items():
            pool.setKeyboardTracking(False)
            pool.valueChanged.connect(
                lambda value, key=key: self._override(partial(overrides.set_pool, key=key, current=value))
            )
        return _group(
            _("Now"),
            (_("Level"), self.level),
            (_("Days left"), self.days),
            (_("Shock"), self.shock),
            (_("FP"), self.fp),
            *((each.name[:20], self.pools[each.key]) for each in pools(sheet)[:_MOST_POOLS]),
            (_("States"), grid),
        )

    def _tick(self, state: State, _checked: bool = False) -> None:
        self._override(partial(states.set_state, state=state, on=self.boxes[state].isChecked()))

    def _crippling_group(self) -> QGroupBox:
        sheet = self._document.campaign.sheet_of(self._document.selected[0])
        self.part = combo(_("Part"), ((part.name, part.id) for part in parts(sheet).values()), 8)
        self.duration = combo(_("How badly"), ((title, key) for key, title in _DURATIONS.items()), 8)
        self.cripple_button = button(
            _("Add"),
            lambda: self._override(
                lambda character: overrides.cripple(character, self.part.currentData(), self.duration.currentData())
            ),
        )
        return _group(_("Crippled part"), (_("Part"), row((self.part, 1), (self.duration, 1), self.cripple_button)))

    def _timed_group(self) -> QGroupBox:
        self.timed_name, self.timed_span = (
            LineEdit(_("Condition"), _("Nauseated")),
            LineEdit(_("Lasts"), _("10 min; empty until cleared")),
        )
        self.penalty = spin(_("Modifier to DX and IQ"), -20, 20)
        campaign = self._document.campaign
        scores = [key for key in definitions(campaign.sheet_of(self._document.selected[0])) if key not in CHANGE_NAMES]
        keys = [(change_name(key), key) for key in (*CHANGE_NAMES, "dodge", "parry", "block", *scores)]
        self.changes = [
            (combo(_("What it changes"), keys, 6, first), spin(_("By"), -999, 999)) for first in ("defenses", "dr")
        ]
        people = ((campaign.name_of(who), who) for who in campaign.present()[:_MOST_NAMED])
        self.until = combo(_("Ends with the turn of"), [(_("nobody"), ""), *people], 6)

        def add(character: CharacterInPlay) -> None:
            changes, until = [(key.currentData(), by.value()) for key, by in self.changes], self.until.currentData()
            ending = (until, campaign.name_of(until)) if until else ("", "")
            overrides.add_timed(
                character, self.timed_name.text(), self.timed_span.text(), self.penalty.value(), changes, ending
            )

        self.timed_button = button(_("Add"), lambda: self._override(add))
        for field in (self.timed_name, self.timed_span):
            field.returnPressed.connect(self.timed_button.click)
        others = row(*(each for key, by in self.changes for each in ((key, 1), by)), spacing=4)
        return _group(
            _("Condition"),
            (_("Name"), self.timed_name),
            (_("Lasts"), self.timed_span),
            (_("DX and IQ"), self.penalty),
            (_("Changes"), others),
            (_("Until the turn of"), row((self.until, 1), self.timed_button)),
        )

    def _repeat_group(self) -> QGroupBox:
        self.repeat_name, self.hit = LineEdit(_("Cause"), _("Poison")), LineEdit(_("Each time"), _("1d tox"))
        self.every, self.cycles = LineEdit(_("Every"), _("1 hour")), spin(_("Times"), 1, MAX_CYCLES, 6)
        self.resisted, self.resist = CheckBox(_("A HT roll ends it, at")), spin(_("Modifier to HT"), -20, 20)

        def add(character: CharacterInPlay) -> None:
            resist = self.resist.value() if self.resisted.isChecked() else None
            overrides.add_repeat(
                character, self.repeat_name.text(), self.hit.text(), self.every.text(), self.cycles.value(), resist
            )

        self.repeat_button = button(_("Add"), lambda: self._override(add))
        for field in (self.repeat_name, self.hit, self.every):
            field.returnPressed.connect(self.repeat_button.click)
        return _group(
            _("Injury that repeats"),
            (_("Name"), self.repeat_name),
            (_("Each time"), self.hit),
            (_("Every"), row((self.every, 1), Label(_("Times")), self.cycles)),
            ("", row(self.resisted, (self.resist, 1), self.repeat_button)),
        )

    def _clear(self) -> None:
        found = overrides.in_force(self._document.condition)
        if found:
            self._override(partial(overrides.clear, effect=found[max(0, self.running.currentRow())]))

    def _refresh(self) -> None:
        character = self._document.campaign.in_play(self._document.selected[0])
        now, full = character.now, min(MAX_HP, full_fp(character.sheet) or 0)
        self.level.setCurrentIndex(now.level)
        with QSignalBlocker(self.days), QSignalBlocker(self.shock), QSignalBlocker(self.fp):
            self.days.setRange(0, character.rules.days_for(now.level))
            self.days.setValue(now.days_left)
            self.shock.setValue(max(-8, min(0, now.shock)))
            self.fp.setRange(-full, full)
            self.fp.setValue(max(-full, min(full, current_fp(character.sheet, now) or 0)))
        for state, box in self.boxes.items():
            box.setChecked(getattr(now, state))
        for key, pool in self.pools.items():
            with QSignalBlocker(pool):
                pool.setValue(
                    max(-MAX_HP, min(MAX_HP, score(character.sheet, key) - character.supplies.spent.get(key, 0)))
                )
        self.restore_button.setVisible(bool(character.supplies.wear))
        self.running.clear()
        self.running.addItems(list(map(effect_text, overrides.in_force(now))))
        self.clear_button.setEnabled(self.running.count() > 0)
