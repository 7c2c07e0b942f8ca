"""Dialogs that build a bonus, some DR or a default from choices, so that nobody needs the notation."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QGridLayout, QWidget

from engine.editing.notation import bonus_text, parse_bonuses, parse_defaults
from engine.editing.reminders import reaction_of
from engine.editing.words import bonus_words
from engine.errors import Refusal
from engine.rules.state.roll_kinds import CHECK_KINDS
from engine.sheet.armor import covers, targets_of
from engine.sheet.body_outline import fits_the_figure
from engine.sheet.damage_types import TYPE_CHOICES
from engine.sheet.hit_filter import parse_filter
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.sheet.rows import REACTION, Bonus, Default
from engine.sheet.stats import DERIVED, definitions, stat_key, stat_name
from engine.sheet.tree import leaves
from engine.translation import _
from gui.views.body import BodyFigure, Look
from gui.widgets import CheckBox, Dialog, Label, LineEdit, column, combo, digits, fill, row, spin


class Picker(Dialog):
    picked = Signal(object)  # the values that it has built

    def __init__(self, parent: QWidget, title: str, sheet: Sheet) -> None:
        super().__init__(parent, title)
        self._sheet = sheet
        self.setMinimumWidth(digits(self, 58))

    def built(self) -> Sequence[Any]:
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.picked.emit(self.built())
        except Refusal as refusal:
            self.complain(str(refusal))
        else:
            super().accept()


def _typed_or_chosen(name: str) -> QComboBox:
    box = combo(name, letters=20)
    box.setEditable(True)
    box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
    return box


def _titles(sheet: Sheet, table: str) -> list[str]:
    return [each.title for each in leaves(getattr(sheet, table))]


def _score_names(sheet: Sheet) -> list[str]:
    return [stat_name(sheet, key) for key in (*definitions(sheet), *DERIVED)]


class _Aim(NamedTuple):
    """A kind of thing that a bonus adds to."""

    title: str
    notation: str  # with `{}` for which one
    choices: Callable[[Sheet], Sequence[str]] | None = None
    example: str = ""


_AIMS = {
    "stat": _Aim(_("A score or a defense"), "{}", _score_names),
    "skill": _Aim(_("A skill"), "skill {}", lambda sheet: _titles(sheet, "skills")),
    "spells": _Aim(_("All spells"), "spells"),
    "college": _Aim(
        _("A college of spells"),
        "spells [{}]",
        lambda sheet: sorted({tag for each in leaves(sheet.spells) for tag in each.tags}),
    ),
    "spell": _Aim(_("One spell"), "spell {}", lambda sheet: _titles(sheet, "spells")),
    "reaction": _Aim(_("Reactions"), f"{REACTION} {{}}", lambda _sheet: (), _("from everybody, or from whom")),
    "note": _Aim(_("Rolls in a situation"), "note {}", lambda _sheet: (), _("to resist fear")),
    "attack": _Aim(_("Attacks with a skill"), "attack with {}", lambda sheet: _titles(sheet, "skills")),
    "damage": _Aim(_("Damage with a skill"), "damage with {}", lambda sheet: _titles(sheet, "skills")),
    "parry": _Aim(_("Parry with a skill"), "parry with {}", lambda sheet: _titles(sheet, "skills")),
    "own attack": _Aim(_("Its own attacks"), "own attack"),
    "own damage": _Aim(_("Its own damage"), "own damage"),
    "roll": _Aim(_("A roll of the injury rules"), "{} roll", lambda _sheet: CHECK_KINDS),
}


class BonusDialog(Picker):
    """The choices write the notation, which is what is read. A bonus that they cannot express keeps its own."""

    def __init__(self, parent: QWidget, sheet: Sheet, old: Bonus | None) -> None:
        super().__init__(parent, _("Bonus"), sheet)
        self._old = [old] if old else []
        self.amount, self.per_level = spin(_("Amount"), -9999, 9999, 1), CheckBox(_("For each level"))
        self.aim = combo(_("Adds to"), ((each.title, key) for key, each in _AIMS.items()))
        self.which, self.written = _typed_or_chosen(_("Which")), LineEdit(_("Shorthand"))
        self._form = QFormLayout()
        self._form.addRow(_("Amount"), row(self.amount, (self.per_level, 1)))
        self._form.addRow(_("Adds to"), self.aim)
        self._form.addRow(_("Which"), self.which)
        self._form.addRow(_("Or type it"), self.written)
        self.setLayout(column(self._form, self.footer(_("OK")), margin=12, spacing=12))
        self._aimed()
        if old:
            self._start_from(old)
        self.aim.activated.connect(self._aimed)
        for signal in (
            self.aim.activated,
            self.which.editTextChanged,
            self.amount.valueChanged,
            self.per_level.toggled,
        ):
            signal.connect(self._write)
        self.written.textChanged.connect(self._explain)
        self._explain()

    def _start_from(self, old: Bonus) -> None:
        self.amount.setValue(int(max(-9999, min(9999, old.amount))))
        self.per_level.setChecked(old.per_level)
        spell = "spell" if old.target else "college" if old.tag else "spells"
        aim = "reaction" if reaction_of(old) else spell if old.kind == "spell" else old.aspect or old.kind
        self.aim.setCurrentIndex(max(0, self.aim.findData(f"own {aim}" if old.scope == "own" else aim)))
        self._aimed()
        title = stat_name(self._sheet, old.target) if old.kind == "stat" else old.target or old.tag
        self.which.setEditText(reaction_of(old) or (f"{title} ({old.specialization})" if old.specialization else title))
        self.written.setText(bonus_text(self._sheet, old))

    def _aimed(self) -> None:
        aim = _AIMS[self.aim.currentData()]
        fill(self.which, ((each, each) for each in aim.choices(self._sheet)) if aim.choices else ())
        self.which.setEditText("")
        self.which.setEnabled(aim.choices is not None)
        if line := self.which.lineEdit():
            line.setPlaceholderText(aim.example)

    def _write(self) -> None:
        aim, which = _AIMS[self.aim.currentData()], self.which.currentText().replace(";", ",").strip()
        is_ready = which or aim.choices is None or self.aim.currentData() == "reaction"
        amount = f"{self.amount.value():+}{'/level' if self.per_level.isChecked() else ''}"
        self.written.setText(f"{amount} {aim.notation.format(which)}".strip() if is_ready else "")

    def _explain(self) -> None:
        try:
            self.message.say("; ".join(bonus_words(self._sheet, each) for each in self.built()))
        except Refusal as refusal:
            self.message.say(str(refusal))

    def built(self) -> Sequence[Bonus]:
        if not self.written.text().strip():
            raise Refusal(_("Say which one it adds to."))
        return parse_bonuses(self._sheet, self.written.text(), self._old)


class DefaultDialog(Picker):
    def __init__(self, parent: QWidget, sheet: Sheet, old: Default | None) -> None:
        super().__init__(parent, _("Default"), sheet)
        self._old = old
        self.base, self.modifier = (
            _typed_or_chosen(_("From")),
            spin(_("Modifier"), -99, 99, old.modifier if old else -5),
        )
        fill(self.base, ((each, each) for each in ("DX", "IQ", "HT", "Will", "Per", *_titles(sheet, "skills"))))
        if old:
            name = stat_name(sheet, old.name) if old.kind == "stat" else old.name
            self.base.setEditText(f"{name} ({old.specialization})" if old.specialization else name)
        self.base.editTextChanged.connect(self._take_modifier)
        form = QFormLayout()
        form.addRow(_("From a score or skill"), self.base)
        form.addRow(_("Modifier"), self.modifier)
        self.setLayout(column(form, self.footer(_("OK")), margin=12, spacing=12))

    def _take_modifier(self, text: str) -> None:
        """One that is typed with the name, as in `DX-2`, counts."""
        with suppress(Refusal):
            modifier = next((each.modifier for each in parse_defaults(self._sheet, text)), 0)
            self.modifier.setEnabled(not modifier)
            self.modifier.setValue(modifier or self.modifier.value())

    def built(self) -> Sequence[Default]:
        if not self.base.currentText().strip():
            raise Refusal(_("Name a score or a skill."))
        typed = parse_defaults(self._sheet, self.base.currentText())
        found = [each.but(modifier=each.modifier or self.modifier.value()) for each in typed]
        is_defense = (
            self._old and self._old.kind in ("parry", "block") and not stat_key(self._sheet, self.base.currentText())
        )
        return [each.but(kind=self._old.kind) if is_defense and self._old else each for each in found]


def _with_pairs_joined(places: list[str]) -> list[str]:
    """`arms` for the left and the right."""

    def joined(place: str) -> str:
        side, _space, rest = place.partition(" ")
        return f"{rest}s" if side in ("left", "right") and {f"left {rest}", f"right {rest}"} <= set(places) else place

    return list(dict.fromkeys(map(joined, places)))


class ArmorDialog(Picker):
    def __init__(self, parent: QWidget, sheet: Sheet, old: Bonus | None) -> None:
        super().__init__(parent, _("Armor"), sheet)
        self._old = old = old or Bonus("dr", "torso, vitals", 2)
        self.amount = spin("DR", -9999, 999_999, int(max(-9999, min(999_999, old.amount))))
        self.per_level, self.flexible = CheckBox(_("For each level")), CheckBox(_("Flexible, like mail or cloth"))
        self.per_level.setChecked(old.per_level)
        self.flexible.setChecked(old.flexible)
        self.less, self.hardened = (
            spin(_("Less against crushing"), 0, 9999),
            spin(_("Hardened"), 0, 6, min(6, old.hardened)),
        )
        self.against = _typed_or_chosen(_("Counts against"))
        conditions = [
            "",
            *TYPE_CHOICES,
            "fire",
            "from the front",
            *(f"except {each}" for each in ("crushing", "impaling", "fire")),
        ]
        fill(self.against, ((each, each) for each in conditions))
        self.against.setEditText(old.against)
        if line := self.against.lineEdit():
            line.setPlaceholderText(_("everything"))
        wearing = {"": _("Does not wear"), "semi-ablative": _("Semi-ablative"), "ablative": _("Ablative")}
        self.ablation = combo(_("Wear"), ((title, key) for key, title in wearing.items()), chosen=old.ablation)
        form = QFormLayout()
        form.addRow("DR", row(self.amount, (self.per_level, 1)))
        form.addRow("", self.flexible)
        for title, widget in (
            (_("Less against crushing"), self.less),
            (_("Counts against"), self.against),
            (_("Hardened"), self.hardened),
            (_("Wear"), self.ablation),
        ):
            form.addRow(title, widget)
        self.figure = BodyFigure()
        self.figure.setFixedSize(digits(self, 17), digits(self, 38))
        self.figure.part_chosen.connect(self._toggle)
        places = column(Label(_("It covers"), bold=True), self._made_ticks(), form, None)
        self.setLayout(column(row(self.figure, (places, 1), spacing=14), self.footer(_("OK")), margin=12))
        self._paint()

    def _made_ticks(self) -> QGridLayout:
        grid, self.places = QGridLayout(), dict[str, CheckBox]()
        for location in self._sheet.body.locations:
            if (place := location.name.lower()) not in self.places:
                box = self.places[place] = CheckBox(place.capitalize().replace("&", "&&"))
                box.setChecked(covers(targets_of(self._old), location))
                box.clicked.connect(lambda on, place=place: self._ticked(place, on))
                grid.addWidget(box, *divmod(len(self.places) - 1, 4), Qt.AlignmentFlag.AlignLeft)
        self._ticked_at_first = self._ticks()
        return grid

    def _ticks(self) -> list[str]:
        return [place for place, box in self.places.items() if box.isChecked()]

    def _ticked(self, place: str, on: bool) -> None:
        if place == "torso" and "vitals" in self.places:
            self.places["vitals"].setChecked(on)
        self._paint()

    def _toggle(self, part_name: str) -> None:
        part = next(each for each in parts(self._sheet).values() if each.name == part_name)
        self.places[part.location.name.lower()].click()

    def _paint(self) -> None:
        ticks = self._ticks()
        self.figure.looks = {
            part.name: Look(None, part.location.name.lower() in ticks, part.name)
            for part in parts(self._sheet).values()
        }
        self.figure.setVisible(fits_the_figure(self.figure.looks))
        self.figure.update()

    def built(self) -> Sequence[Bonus]:
        ticks, against = self._ticks(), " ".join(self.against.currentText().lower().split())
        if not ticks:
            raise Refusal(_("Tick what it covers."))
        if against != self._old.against and not parse_filter(against).understood:
            raise Refusal(_("“{}” is not understood. Name damage types, a substance or a direction.").format(against))
        if against and self.less.value():
            raise Refusal(_("Armor that counts only against some hits cannot also be less against crushing."))
        eyes = {each.name.lower() for each in self._sheet.body.locations if each.kind == "eye"}
        is_whole = set(ticks) == self.places.keys() - eyes
        named = _with_pairs_joined(ticks)
        armor = self._old.but(
            target=self._old.target if ticks == self._ticked_at_first else "" if is_whole else ", ".join(named),
            amount=self.amount.value(),
            per_level=self.per_level.isChecked(),
            flexible=self.flexible.isChecked(),
            against=against,
            hardened=self.hardened.value(),
            ablation=self.ablation.currentData(),
        )
        return [armor, armor.but(amount=-self.less.value(), against="crushing")] if self.less.value() else [armor]
