"""The wound panel: the track, the body, what is wrong now, the hit line and the owed roll."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from engine.rules import overrides
from engine.rules.analysis.wound_table import LevelRow, wound_table
from engine.rules.injury import states
from engine.rules.recovery import clock
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.events import Counted
from engine.rules.state.levels import LEVELS
from engine.rules.wording.conditions import Effect, due_text, effects, stance_effects
from engine.rules.wording.events import sentence
from engine.sheet.parts import torso
from engine.text import span
from engine.translation import _
from gui.document import Document
from gui.views.body import BodyView
from gui.views.chips import Chips
from gui.views.counters import Pools
from gui.views.hit_box import HitBox
from gui.views.roll_box import RollBox
from gui.views.track import Track
from gui.widgets import STRETCH, Label, column, command_buttons, holding, menu_button, row

_LINES_BELOW_THE_TRACK = 26  # kept free, so that the hit line stays put while its working comes and goes


class WoundsPanel(QWidget):
    command_wanted = Signal(str)

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._charted: tuple[object, object, list[LevelRow]] = None, None, []
        self.name, self.level = Label(size=1.2, bold=True).yielding(), Label(size=1.2, bold=True)
        self.track, self.body = Track(), BodyView()
        self._picture = holding(row((self.track, 1), self.body, spacing=2))
        self.pools, self.effects = Pools(document), Chips()
        self.due = Label(dim=True, wrap=True).yielding()
        self.hits, self.rolls = HitBox(document), RollBox(document)
        self.buttons = command_buttons(
            self.command_wanted,
            ("heal", _("Heal…"), "F3"),
            ("states", _("States…"), _("Set or clear anything by hand (Ctrl+K)")),
            ("turn", "", "Ctrl+T"),
            ("pass_time", _("Pass Time…"), "F4"),
        )
        self.maneuvers = menu_button(_("Maneuver"), self._list_maneuvers)
        heading, tools = row((self.name, 1), self.level), row(*self.buttons.values(), spacing=4)
        self.setLayout(
            column(
                heading,
                self._picture,
                row((self.pools, 1), self.maneuvers),
                self.effects,
                self.due,
                self.hits,
                self.rolls,
                STRETCH,
                tools,
                margin=8,
                spacing=5,
            )
        )
        self.track.level_chosen.connect(self.set_level)
        self.effects.cleared.connect(self._clear)
        self.body.part_chosen.connect(self.hits.aim_at)
        self.hits.previewed.connect(self._show)
        self.hits.applied.connect(self.go_to_roll)
        self.rolls.left.connect(self.hits.line.setFocus)
        self.rolls.hit_typed.connect(self._take_hit)
        document.changed.connect(self.refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.restyle()

    def restyle(self) -> None:
        room = (self.parentWidget() or self).height() - _LINES_BELOW_THE_TRACK * self.fontMetrics().height()
        self._picture.setFixedHeight(
            max(self.track.minimumSizeHint().height(), min(self.track.sizeHint().height(), room))
        )

    def _list_maneuvers(self, menu: QMenu) -> None:
        from gui.commands.maneuvers import list_maneuvers

        list_maneuvers(self._document, self._document.selected[0], menu)

    def _take_hit(self, text: str) -> None:
        self.hits.line.setText(text)
        self.hits.line.setFocus()
        self.hits.apply()

    def go_to_roll(self) -> None:
        if self.rolls.owed:
            self.rolls.setFocus()

    def _clear(self, effect: Effect) -> None:
        assert effect.cause
        end = partial(overrides.end, cause=effect.cause)
        self._document.override(_("Clear {}").format(effect.text), end, self._document.selected[0])

    def set_level(self, level: int) -> None:
        self._document.override(_("Set Level"), lambda character: states.set_level(character, level))

    def refresh(self) -> None:
        self.hits.refresh()
        self._show()

    def _show(self) -> None:
        who, campaign, line = self._document.current, self._document.campaign, self.hits.line_for_current
        shown, hit = (self.hits.preview, line.hit) if line else (None, None)
        if who is None:
            return
        character = campaign.in_play(who)
        sheet, now = character.sheet, character.now
        if self._charted[0] is not sheet or self._charted[1] is not campaign.rules:
            self._charted = sheet, campaign.rules, wound_table(sheet, campaign.rules)
        odds = list(map(float, shown.odds.levels)) if shown and shown.odds else []
        self.track.show_track(self._charted[2], now.level, shown.level if shown else None, odds)
        self.body.show_body(sheet, now.crippled, (hit.parts or (torso(sheet).id,)) if hit and not hit.random else ())
        self.name.setText(campaign.name_of(who))
        self.level.setText(LEVELS[now.level].name)
        self.pools.refresh()
        self.effects.show_effects(
            [*effects(sheet, now), *([] if now.dead else stance_effects(sheet, character.stance))]
        )
        self.due.setText(self._outlook(character))
        self.due.setVisible(not campaign.owing())
        own_turn = _("End Turn") if now.in_turn else _("Start Turn")
        self.buttons["turn"].setText(_("Next Turn") if campaign.fight else own_turn)

    @staticmethod
    def _outlook(character: CharacterInPlay) -> str:
        lines = []
        if due := min(clock.upcoming(character, clock.ACTIVE), key=lambda each: each.seconds, default=None):
            lines.append(_("Next: {} in {}.").format(due_text(due), span(due.seconds)))
        if character.now.level and not character.now.dead:
            lines.append(sentence(Counted("days left", round(character.now.days_left, 2))))
        return " ".join(lines) or _("Nothing is due.")
