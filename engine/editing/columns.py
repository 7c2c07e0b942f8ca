"""What a column of a table is, and makers for the common kinds."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.editing.attacks_of_rows import with_owners
from engine.editing.notation import bonuses_text, default_text, parse_bonuses, parse_defaults
from engine.errors import Refusal
from engine.limits import MAX_NUMBER
from engine.sheet.figure import Figure
from engine.sheet.model import Sheet
from engine.sheet.tree import is_group, leaves
from engine.text import number, parse_number, parse_whole
from engine.translation import _
from engine.values import Value

YES, NO = "yes", "no"
_TRUE, _FALSE = (YES, "y", "true", "1", "x", "on"), (NO, "n", "false", "0", "off")
Show = Callable[[Sheet, Any], str]
Read = Callable[[Sheet, Any, str], Any]


class Column(Value, frozen=True):
    title: str
    show: Show
    read: Read | None = None  # gives the changed row, or refuses
    width: float = 6  # in digits; 0 takes the room that is left
    numeric: bool = False
    flag: str = ""  # the field that it is a tick box for
    derived: bool = False  # depends on the character, so it is not pasted; typing in it makes an adjustment
    for_groups: bool = False
    hint: str = ""
    choices: Callable[[Sheet], Sequence[str]] | None = None
    # The figure behind the cell, and the stat that it is based on, or "defense".
    figure: Callable[[Sheet, Any], tuple[Figure | None, str]] | None = None
    amount: Callable[[Any], float] | None = None  # the number behind the cell, to sort by
    working: Show | None = None
    key: str = ""  # by which a form or a choice of columns names it
    step: Callable[[Sheet, Any, int], Any] | None = None  # gives the row with one more or one less
    wanted: str = ""  # what it says while it is empty, where it must not stay so

    def rank(self, sheet: Sheet, row: Any) -> tuple[float, str]:
        if not self.applies_to(row):
            return 0, ""
        if self.flag:
            return getattr(row, self.flag), ""
        if self.amount:
            return self.amount(row), ""
        figure = self.figure(sheet, row)[0] if self.figure else None
        return (figure.value, "") if figure else (0, self.show(sheet, row).lower())

    def applies_to(self, row: Any) -> bool:
        return self.for_groups or not is_group(row)


class Table(Value, frozen=True):
    key: str
    title: str
    row_type: type
    columns: tuple[Column, ...]
    rows: Callable[[Sheet], tuple[Any, ...]]
    with_rows: Callable[[Sheet, tuple[Any, ...]], Sheet]
    when_empty: str = ""
    core: tuple[str, ...] = ()  # the columns that are always shown; none means all
    roomy: tuple[str, ...] = ()  # those that are added as there is room
    stepped: str = ""  # the column that + and - change
    beside: Show | None = None  # a few words after a row's name
    beside_matters: bool = False  # it tells rows apart, so the name makes room for it
    owner: str = ""  # the row that these are the modifiers of
    blank: Callable[[str], Any] | None = None  # a new row, from its id

    def column(self, key: str) -> Column:
        return next(each for each in self.columns if each.key == key)

    def new_row(self, key: str) -> Any:
        return (self.blank or self.row_type)(key)

    @property
    def nests(self) -> bool:
        return "children" in self.row_type.__struct_fields__  # type: ignore[attr-defined]


def sheet_table(key: str, title: str, row_type: type, when_empty: str, *columns: Column) -> Table:
    return Table(
        key,
        title,
        row_type=row_type,
        columns=columns,
        rows=lambda sheet: getattr(sheet, key),
        with_rows=lambda sheet, rows: sheet.but(weapons=rows) if key == "weapons" else with_owners(sheet, key, rows),
        when_empty=when_empty,
    )


def text_column(title: str, field: str, width: int, **options: Any) -> Column:
    return Column(
        title,
        lambda _sheet, row: getattr(row, field),
        lambda _sheet, row, text: row.with_field(field, text.strip()),
        width,
        key=field,
        **options,
    )


def number_column(
    title: str,
    field: str,
    low: float = -MAX_NUMBER,
    high: float = MAX_NUMBER,
    whole: bool = False,
    blank: int | None = 0,
    **options: Any,
) -> Column:
    """An empty cell stands for `blank`."""

    def show(_sheet: Sheet, row: Any) -> str:
        value = getattr(row, field)
        return "" if value == blank else number(value)

    def read(_sheet: Sheet, row: Any, text: str) -> Any:
        parse = parse_whole if whole else parse_number
        return row.with_field(field, parse(text.strip().strip("[]$"), title, low, high) if text.strip() else blank)

    def step(_sheet: Sheet, row: Any, by: int) -> Any:
        return row.with_field(field, max(low, min(high, (getattr(row, field) or 0) + by)))

    return Column(
        title, show, read, 4, numeric=True, key=field, step=step, amount=lambda row: getattr(row, field) or 0
    ).but(**options)


def flag_column(title: str, field: str, **options: Any) -> Column:
    def read(_sheet: Sheet, row: Any, text: str) -> Any:
        if text.strip().lower() not in _TRUE + _FALSE:
            raise Refusal(_("{title} is “yes” or “no”, not “{text}”.").format(title=title, text=text[:40]))
        return row.with_field(field, text.strip().lower() in _TRUE)

    return Column(
        title, lambda _sheet, row: YES if getattr(row, field) else NO, read, 2, flag=field, key=field, **options
    )


def choice_column(title: str, field: str, values: Sequence[str], width: int, **options: Any) -> Column:
    def read(_sheet: Sheet, row: Any, text: str) -> Any:
        found = [value for value in values if value.startswith(text.strip().lower())]
        if len(found) != 1:
            raise Refusal(_("{title} is one of: {names}.").format(title=title, names=", ".join(values)))
        return row.with_field(field, found[0])

    return text_column(title, field, width, choices=lambda _sheet: values, **options).but(read=read)


def figure_column(title: str, figure: Callable[[Sheet, Any], tuple[Figure | None, str]], **options: Any) -> Column:
    """A derived figure. Typing another puts the difference in the row's adjustment; clearing it removes that."""

    def show(sheet: Sheet, row: Any) -> str:
        found = figure(sheet, row)[0]
        return "" if found is None else number(found.whole)

    def read(sheet: Sheet, row: Any, text: str) -> Any:
        found = figure(sheet, row)[0]
        change = (
            parse_whole(text, title, -(10**6), 10**6) - (found.whole if found else 0)
            if text.strip()
            else -row.adjustment
        )
        return row.but(adjustment=row.adjustment + change)

    hint = _("Type another figure to adjust it, or clear the cell to remove the adjustment.")
    return Column(title, show, read, numeric=True, derived=True, hint=hint, figure=figure, key="level").but(**options)


def bonuses_column(title: str, **options: Any) -> Column:
    return Column(
        title,
        lambda sheet, row: bonuses_text(sheet, row.bonuses),
        lambda sheet, row, text: row.but(bonuses=parse_bonuses(sheet, text, row.bonuses)),
        24,
        hint=_("+1 Dodge; +1/level spells; +2 skills Stealth, Climbing; +2 knockdown roll; DR 2 torso, arms flexible"),
        key="bonuses",
        **options,
    )


def defaults_column(title: str, hint: str) -> Column:
    return Column(
        title,
        lambda sheet, row: "; ".join(default_text(sheet, default) for default in row.defaults),
        lambda sheet, row, text: row.but(defaults=parse_defaults(sheet, text, row.defaults)),
        16,
        hint=hint,
        key="defaults",
        choices=lambda sheet: [skill.title for skill in leaves(sheet.skills)],
    )


def tags_column(title: str) -> Column:
    return Column(
        title,
        lambda _sheet, row: ", ".join(row.tags),
        lambda _sheet, row, text: row.but(tags=tuple(filter(None, map(str.strip, text.split(","))))),
        12,
        key="tags",
    )


NAME = text_column(_("Name"), "name", 0, for_groups=True)
NOTES = text_column(_("Notes"), "notes", 22, for_groups=True)
ADJUSTMENT = number_column(
    _("Adjustment"), "adjustment", -(10**6), 10**6, True, hint=_("A change that costs no points")
)
PAGE = text_column(_("Page"), "reference", 7, for_groups=True)
