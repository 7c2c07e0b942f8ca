"""The controls for what a row carries: its modifiers, bonuses, armor, attacks, defaults and damage."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from engine.dice import Dice
from engine.editing.attacks_of_rows import attacks_of, shield_bonus, with_damage_parts, with_shield_bonus
from engine.editing.columns import Table
from engine.editing.gear import WEAPONS, item_modifiers_of, with_defaults
from engine.editing.notation import default_text
from engine.editing.tables import modifiers_of
from engine.editing.words import bonus_words, modifier_words
from engine.sheet import tree
from engine.sheet.damage import parse_damage
from engine.sheet.damage_types import TYPE_CHOICES
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Default, Item, ItemModifier, Modifier, Weapon
from engine.sheet.weapons import attacks
from engine.translation import _
from engine.values import new_id
from gui.document import Document
from gui.forms.fields import CalmCombo, Entries, Entry, Field, Subject
from gui.forms.pickers import ArmorDialog, BonusDialog, DefaultDialog, Picker
from gui.widgets import button, column, fill, row, spin

OpenRow = Callable[[QWidget, Document, Table, str, str], None]


def _picked(
    subject: Subject,
    title: str,
    adding: str,
    field: str,
    picker: Callable[[QWidget, Sheet, Any], Picker],
    words: Callable[[Sheet, Any], str],
    keeps: Callable[[Any], bool] = lambda _each: True,
) -> Entries:
    """A list in a field of the row, whose entries are built in a dialog."""

    def put(at: int | None, new: Sequence[Any]) -> bool:
        def change(_sheet: Sheet, now: Any) -> Any:
            old = getattr(now, field)
            values = (*old, *new) if at is None else (*old[:at], *new, *old[at + 1 :])
            return with_defaults(now, values) if isinstance(now, Weapon) else now.with_field(field, values)

        return subject.change(title, change)

    def edit(parent: QWidget, at: int | None) -> None:
        dialog = picker(parent, subject.sheet, None if at is None else getattr(subject.row, field)[at])
        dialog.picked.connect(lambda new: put(at, new))
        dialog.open()

    def entries(sheet: Sheet, of: Any) -> list[Entry]:
        return [Entry(at, words(sheet, each)) for at, each in enumerate(getattr(of, field)) if keeps(each)]

    return Entries(title, adding, entries, edit, remove=lambda at: put(at, ()))


def bonuses(subject: Subject) -> Entries:
    def is_listed(bonus: Bonus) -> bool:
        return bonus.kind != "dr" and not (bonus.target == "db" and subject.table.key == "equipment")

    return _picked(subject, _("Bonuses"), _("Add Bonus…"), "bonuses", BonusDialog, bonus_words, keeps=is_listed)


def armor(subject: Subject) -> Entries:
    return _picked(
        subject, _("Armor"), _("Add DR…"), "bonuses", ArmorDialog, bonus_words, keeps=lambda each: each.kind == "dr"
    )


def defaults(subject: Subject, title: str) -> Entries:
    return _picked(subject, title, _("Add Default…"), "defaults", DefaultDialog, default_text)


def modifiers(subject: Subject, open_row: OpenRow) -> Entries:
    is_item, title = subject.table.row_type is Item, _("Modifiers")

    def change(changed: Callable[[tuple[Any, ...]], tuple[Any, ...]]) -> bool:
        return subject.change(title, lambda _sheet, now: now.but(modifiers=changed(now.modifiers)))

    def edit(parent: QWidget, key: str | None) -> None:
        new = (ItemModifier if is_item else Modifier)(new_id())
        if key or change(lambda old: (*old, new)):
            table = (item_modifiers_of if is_item else modifiers_of)(subject.key)
            open_row(parent, subject.document, table, key or new.id, _("Modifier"))

    def toggle(key: str) -> None:
        change(lambda old: tuple(each.but(enabled=not each.enabled) if each.id == key else each for each in old))

    def from_library() -> None:
        from gui.dialogs.library import LibraryDialog

        LibraryDialog(
            field.window(), subject.document, "item modifiers" if is_item else "modifiers", target=subject.key
        ).open()

    def entries(_sheet: Sheet, of: Any) -> list[Entry]:
        return [Entry(each.id, each.name if is_item else modifier_words(each), each.enabled) for each in of.modifiers]

    field = Entries(
        title,
        _("Add…"),
        entries,
        edit,
        remove=lambda key: change(lambda old: tree.removed(old, {key})),
        toggle=toggle,
    )
    field.add_beside(button(_("Library…"), from_library, _("Add a modifier from the GCS library")))
    return field


def _first_attack(sheet: Sheet, owner: Any) -> Weapon:
    """It uses the skill of the same name, if there is one."""
    same = (each for each in tree.leaves(sheet.skills) if each.name.lower() == owner.name.lower())
    skills = tuple(Default("skill", each.name, specialization=each.specialization) for each in same)
    return with_defaults(Weapon("", owner.name, owner=owner.id), skills[:1])


def attacks_of_row(subject: Subject, open_row: OpenRow) -> Entries:
    title = _("Attacks")

    def edit(parent: QWidget, key: str | None) -> None:
        def add(sheet: Sheet, now: Any) -> Sheet:
            like = next(iter(attacks_of(sheet, [now])), _first_attack(sheet, now))  # a second way to use it
            return sheet.but(weapons=(*sheet.weapons, like.but(id=new_key, usage="", damage="")))

        new_key = new_id()
        if key or subject.change_sheet(title, add):
            open_row(parent, subject.document, WEAPONS, key or new_key, _("Attack"))

    def remove(key: str) -> None:
        subject.change_sheet(title, lambda sheet, _now: sheet.but(weapons=tree.removed(sheet.weapons, {key})))

    def entries(sheet: Sheet, of: Any) -> list[Entry]:
        own = (each for each in attacks(sheet).values() if each.weapon.owner == of.id)
        return [Entry(each.weapon.id, f"{each.weapon.usage or each.weapon.name}: {each.damage}") for each in own]

    return Entries(title, _("Add Attack…"), entries, edit, remove)


class ShieldBonus(Field):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.box = CalmCombo(_("Shield’s DB"))
        self.box.activated.connect(
            lambda: subject.change_sheet(
                _("Shield"), lambda sheet, item: with_shield_bonus(sheet, item, self.box.currentData())
            )
        )
        self.setLayout(row(self.box))
        self.setFocusProxy(self.box)

    def show_part(self, sheet: Sheet, of: Any) -> None:
        amount = int(shield_bonus(of))
        sizes = {0: _("Not a shield"), 1: _("1, small"), 2: _("2, medium"), 3: _("3, large")}
        fill(self.box, ((title, size) for size, title in ({amount: str(amount)} | sizes).items()), amount)


class DamagePicker(Field):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self.base, self.type = CalmCombo(_("Damage from")), CalmCombo(_("Damage type"))
        self.dice, self.adds = spin(_("Dice"), 0, 1000), spin(_("Added to the damage"), -999, 999)
        self.dice.setSuffix("d")
        fill(self.base, [(_("Choose…"), "none"), (_("Swing"), "swing"), (_("Thrust"), "thrust"), (_("Dice"), "")])
        fill(self.type, [(_("Choose its type…"), ""), *TYPE_CHOICES.items()])
        for signal in (self.base.activated, self.type.activated, self.dice.valueChanged, self.adds.valueChanged):
            signal.connect(self._changed)
        for box in (self.dice, self.adds):
            box.setKeyboardTracking(False)
        self.setLayout(column(row((self.base, 1), self.dice, self.adds, spacing=2), self.type, spacing=2))
        self.setFocusProxy(self.base)

    def _changed(self) -> None:
        base, kind = self.base.currentData(), self.type.currentData() or None
        muscle = base if base in ("swing", "thrust") else None
        if base == "none":  # a type that is chosen first waits in its box
            return

        def change(_sheet: Sheet, weapon: Weapon) -> Weapon:
            old = parse_damage(weapon.damage)
            count = max(1, self.dice.value()) if not muscle else self.dice.value() if old.muscle else 0
            dice = (old.dice or Dice()).but(count=count, adds=self.adds.value())
            return weapon.but(damage=with_damage_parts(weapon.damage, muscle, dice, kind))

        self._subject.change(_("Damage"), change)

    def show_part(self, sheet: Sheet, of: Any) -> None:
        damage = parse_damage(of.damage)
        dice = damage.dice or Dice()
        self.base.setCurrentIndex(self.base.findData((damage.muscle or "") if damage.dice else "none"))
        self.type.setCurrentIndex(max(0, self.type.findData(damage.type or "")))
        for box, value in ((self.dice, dice.count), (self.adds, max(-999, min(999, dice.adds)))):
            with QSignalBlocker(box):
                box.setValue(value)
        self.adds.setPrefix("+" if dice.adds >= 0 else "")
        self.dice.setVisible(bool(dice.count))
