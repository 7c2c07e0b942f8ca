"""The card of whoever acts: every attack and defense, their posture and maneuver, and the traits that matter."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from engine.editing.play_page import Control, card_sections
from engine.editing.reminders import fighting_traits
from engine.rules.combat.current_figures import POSTURES
from engine.rules.injury.crippling import posture_of
from engine.rules.wording.conditions import stance_effects
from engine.translation import _
from gui.commands.maneuvers import list_maneuvers, set_posture
from gui.document import Document
from gui.views.play import use_control
from gui.views.play_lines import PlayLines
from gui.widgets import Label, column, combo, menu_button, row, tip

_MOST_LETTERS = 280


class Card(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document, self.who = document, ""
        self._shown: tuple[object, ...] = ()
        self.name, self.traits = Label(bold=True).yielding(), Label(size=0.9, dim=True, wrap=True).yielding()
        self.posture = combo(_("Posture"), ((rule.name, key) for key, rule in POSTURES.items()))
        self.posture.activated.connect(self._set_posture)
        self.maneuver = menu_button(_("Maneuver"), lambda menu: list_maneuvers(document, self.who, menu))
        self.lines = PlayLines(_("Attacks and defenses of whoever acts"))
        self.lines.used.connect(self._use)
        self.setLayout(
            column(row((self.name, 1), self.posture, self.maneuver, spacing=3), self.traits, (self.lines, 1), spacing=2)
        )
        document.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _set_posture(self) -> None:
        set_posture(self._document, self.who, self.posture.currentData())
        self._shown = ()
        self.refresh()

    def _use(self, control: Control, step: int, at: QPoint) -> None:
        use_control(self, self._document, self.who, control, step, at)

    def refresh(self) -> None:
        campaign = self._document.campaign
        self.who = campaign.fight.turn if campaign.fight else self._document.current or ""
        self.setEnabled(bool(self.who))
        if not (self.who and self.isVisible()):
            return
        combatant, sheet = campaign.combatants[self.who], campaign.sheet_of(self.who)
        if (combatant, sheet) != self._shown:
            self._shown = combatant, sheet
            said = "; ".join(
                [*(each.text for each in stance_effects(sheet, combatant.stance)), *fighting_traits(sheet)]
            )
            self.name.setText(campaign.name_of(self.who))
            self.posture.setCurrentIndex(self.posture.findData(posture_of(sheet, combatant.condition)))
            self.traits.setText(said[:_MOST_LETTERS] + "…" * (len(said) > _MOST_LETTERS))
            self.traits.setToolTip(tip(said))
            self.traits.setVisible(bool(said))
            self.lines.lines.show(card_sections(sheet, combatant))
