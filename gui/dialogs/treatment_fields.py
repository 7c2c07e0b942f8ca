"""What the healing dialog asks about a treatment."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from engine.campaign import remedies
from engine.campaign.orders import Order
from engine.dice import parse_dice
from engine.rules.recovery import treatments
from engine.rules.recovery.treatments import OPTIONS, TreatmentForm, TreatmentOption
from engine.rules.rolls.character import CharacterInPlay
from engine.translation import _
from gui.dialogs.healer import Healer
from gui.dialogs.magic_source import MagicSource
from gui.document import Document
from gui.widgets import CheckBox, LineEdit, combo, fill

_SWITCHES = {
    "size_adjusted": _("Its cost is already adjusted for size"),
    "physician": _("A physician attends"),
    "sterile": _("Sterile conditions"),
    "anesthetic": _("With anesthetic"),
    "head_or_chest": _("On the head or chest"),
    "life_support": _("On life support"),
    "first_aid": _("By First Aid, with no physician"),
    "cpr": _("With CPR"),
    "heart_attack": _("For a heart attack"),
    "party": _("The rest of the party rests too"),
    "roll_all": _("Roll everything that comes up"),
}
_RESTING = ("span", "party", "roll_all")


class TreatmentFields(QWidget):
    changed = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._option = OPTIONS[0]
        self.healer = Healer(document)
        self.magic = MagicSource(document)
        self.points, self.part = LineEdit(_("Healing points"), _("6, or 1d+2")), combo(_("Part"))
        self.points.setText("1d")
        self.span = LineEdit(_("How long"), _("Until healed, or 3 days, 2 weeks…"))
        self.switches = {key: CheckBox(title) for key, title in _SWITCHES.items()}
        labelled: dict[str, tuple[str, QWidget]] = {
            "part": (_("Part"), self.part),
            "skill": (_("Healer"), self.healer),
            "tl": (_("TL"), self.healer.tl),
            "magic": (_("From"), self.magic),
            "points": (_("Points"), self.points),
            "span": (_("How long"), self.span),
            **{key: ("", box) for key, box in self.switches.items()},
        }
        self._fields = {key: widget for key, (_title, widget) in labelled.items()}
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        for title, widget in labelled.values():
            self._form.addRow(title, widget)
        for key, box in self.switches.items():
            box.setChecked(bool(TreatmentForm._field_defaults.get(key, key == "party")))
            box.toggled.connect(self._announce)
        for signal in (self.healer.changed, self.points.textEdited, self.span.textEdited, self.part.activated):
            signal.connect(self._announce)
        self.magic.changed.connect(self._show_fields)

    def _announce(self) -> None:
        self.changed.emit()

    def choosers(self) -> list[QWidget]:
        """Those in which no dice are typed."""
        healer, magic = self.healer, self.magic
        return [healer.who, healer.skill, healer.tl, self.part, magic.source, magic.energy, *self.switches.values()]

    def show_for(self, option: TreatmentOption, who: str, patient: CharacterInPlay) -> None:
        self._option = option
        self.healer.ask_for(option.skill or treatments.PHYSICIAN, who)
        if option.key == "magic":
            self.magic.show_for(who)
        fill(self.part, ((each.name, each.part) for each in treatments.parts_for(patient, option)), "")
        self._show_fields()

    def _show_fields(self) -> None:
        option = self._option
        shown = (*option.fields, *(_RESTING if treatments.passes_time(option) else ()))
        if option.key == "magic":
            shown = ("magic",) if self.casting() else ("magic", *shown)
            remedy = self.magic.remedy
            if remedy and remedy.potion and (dice := remedies.points_in(remedy.potion)):
                self.points.setText(str(dice))
        for key, widget in self._fields.items():
            self._form.setRowVisible(widget, key in shown)
        self.changed.emit()

    def casting(self) -> Order | None:
        return self.magic.order() if self._option.key == "magic" else None

    def filled(self) -> TreatmentForm:
        ticked = {key: box.isChecked() for key, box in self.switches.items() if key in TreatmentForm._fields}
        return TreatmentForm(self.healer.skill.value(), self.healer.tl.value())._replace(**ticked)  # type: ignore[arg-type]

    def with_typed(self) -> TreatmentForm:
        """With the part and the points too. It refuses points that cannot be read."""
        form = self.filled()._replace(part=self.part.currentData() or "")
        has_points = "points" in self._option.fields and not self.casting()
        return form._replace(points=parse_dice(self.points.text())) if has_points else form
