"""The rows of a library entry or a template, to be ticked, with their modifiers under them."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from engine.editing.buying import step_in_points
from engine.editing.library_words import option_cost, rule_words
from engine.files.gcs.library.offer import Offer
from engine.text import number, parse_number
from engine.translation import _
from gui.models.grid import Cell, Heading
from gui.models.tree import TOP, KeyedTree

NAME, COUNT, AMOUNT, COST = range(4)
_MOST = 10**6


class OptionsModel(KeyedTree):
    changed = Signal()
    ticked = Signal(str)

    def __init__(self, parent: QObject, offer: Offer) -> None:
        headings = [Heading(_("Name"), 0), Heading(_("Choice"), 18), Heading(_("Level"), 5, right=True)]
        super().__init__(parent, [*headings, Heading(_("Cost"), 8, right=True)])
        self.options = {each.key: each for each in offer.options()}
        inside = {key: [one.key for one in (*each.modifiers, *each.children)] for key, each in self.options.items()}
        self._shape = {key: keys for key, keys in inside.items() if keys} | {TOP: [each.key for each in offer.roots]}
        self.restart(self._shape)

    def make(self, key: str, column: int) -> Cell:
        option = self.options[key]
        is_off = not option.is_picked
        if column == NAME:
            tick = None if option.is_modifier and option.children else not is_off
            notes = option.remark or " ".join(option.row.notes[:200].split())
            return Cell(option.title, check=tick, bold=bool(option.children), dim=is_off, beside=notes)
        if column == COUNT and option.rule:
            is_open = not is_off and not option.rule.allows(option.tally())
            return Cell(rule_words(option.rule, option.tally()), alarm=is_open, dim=is_off)
        if column == AMOUNT and option.amount_key in ("levels", "quantity"):
            return Cell(number(self.amount(key)), editable=True, right=True, dim=is_off)
        if column == COST and not (option.is_modifier and option.children):
            return Cell(option_cost(option), editable=option.amount_key == "points", right=True, dim=is_off)
        return Cell()

    def amount(self, key: str) -> float:
        option = self.options[key]
        return float(getattr(option.row, option.amount_key) or 0)

    def announce(self) -> None:
        self.sync(self._shape)
        self.changed.emit()

    def set_amount(self, key: str, amount: float) -> None:
        """Raising a row picks it."""
        option = self.options[key]
        option.set(**{option.amount_key: float(max(0, min(_MOST, amount)))})
        option.tick(True)
        self.announce()

    def step(self, key: str, by: int) -> None:
        if key not in self.options or not (option := self.options[key]).amount_key:
            return
        amount = self.amount(key)
        if option.amount_key == "points" and option.row.stat:
            by *= step_in_points(option.row, by)
        self.set_amount(key, amount + by if option.is_picked else amount)

    def edit(self, key: str, column: int, text: str) -> Callable[[], object]:
        amount = parse_number(text, self.headings[column].title, 0, _MOST)
        return lambda: self.set_amount(key, amount)

    def toggle(self, key: str, column: int) -> None:
        option = self.options[key]
        option.tick(not option.is_picked)
        if option.ticked and option.amount_key and not (self.amount(key) or option.points()):
            option.set(**{option.amount_key: 1})
        self.announce()
        if option.ticked and not option.points():  # its modifiers give its cost
            self.ticked.emit(key)
