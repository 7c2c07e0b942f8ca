"""One row of a library entry or a template while it is being chosen. It changes GCS's data, and reads that again."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import msgspec

from engine.files.gcs import schema
from engine.files.gcs.data import Json, exact, is_tid, listed_under, tid
from engine.files.gcs.library.choices import Rule, stated_rule
from engine.files.gcs.rows import PLACEHOLDER, Rows, is_container
from engine.sheet.points import trait_cost
from engine.sheet.rows import Item, Learned, Modifier, Trait, Weapon
from engine.sheet.tree import leaves, with_children
from engine.values import new_id

_LETTERS = {"traits": "t", "skills": "s", "spells": "p", "equipment": "e", "modifiers": "m", "item modifiers": "f"}
_MODIFIERS = {"traits": "modifiers", "equipment": "item modifiers"}
_NOT_FILLED_IN = ("modifiers", "replacements", "calc", "source", "third_party")


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, list | dict):
        for each in data if isinstance(data, list) else (data[key] for key in data if key not in _NOT_FILLED_IN):
            yield from _texts(each)


def _under_new_id(data: Json, letter: str) -> Json:
    own = str(data.get("id"))
    return data | {"id": tid(own[0] if is_tid(own) else letter, new_id())}


class Option:
    def __init__(self, table: str, data: Json, version: object, parent: "Option | None" = None) -> None:
        self.table, self.parent, self._version = table, parent, version
        inner = listed_under(data, "children")
        self.is_group = bool(inner) or is_container(schema.Row(str(data.get("id", "")), str(data.get("type", ""))))
        self.data = _under_new_id(data, _LETTERS[table].upper() if self.is_group else _LETTERS[table])
        self.key: str = self.data["id"]
        self.rule: Rule | None = stated_rule(data) if inner else None
        for key in ("children", "template_picker"):
            self.data.pop(key, None)
        if weapons := listed_under(data, "weapons"):
            self.data["weapons"] = [_under_new_id(each, "w") for each in weapons]
        self.children = [Option(table, each, version, self) for each in inner]
        listed = listed_under(data, "modifiers") if table in _MODIFIERS else []
        self.modifiers = [Option(_MODIFIERS[table], each, version, self) for each in listed]
        self.ticked = not (self.is_modifier and data.get("disabled") and not inner)
        self.remark = ""  # why it starts unticked

    @property
    def is_modifier(self) -> bool:
        return self.table in _MODIFIERS.values()

    def walk(self) -> "Iterator[Option]":
        yield self
        for each in (*self.modifiers, *self.children):
            yield from each.walk()

    @property
    def is_picked(self) -> bool:
        return self.ticked and (self.parent is None or self.parent.is_picked)

    def _whole_data(self) -> Json:
        data = self.data | ({"modifiers": [each._whole_data() for each in self.modifiers]} if self.modifiers else {})
        if self.is_modifier:
            data = {key: each for key, each in data.items() if key != "disabled"}
            data |= {"children": [each._whole_data() for each in self.children]} if self.children else {}
            data |= {} if self.ticked else {"disabled": True}
        return data

    @cached_property
    def _read(self) -> tuple[Any, Rows]:
        rows, data = Rows(old=self._version == 1, keep_unchosen=True), self._whole_data()
        if self.is_modifier:
            holder = schema.Row(replacements=self.owner.data.get("replacements"))
            read = rows.modifier if self.table == "modifiers" else rows.item_modifier
            return read(schema.convert(data, schema.Modifier), holder), rows
        row = rows.of(self.table, schema.convert(data, schema.Row))
        row = with_children(row, ()) if self.is_group else row
        foreign = msgspec.json.encode(data).decode() if self._version == schema.CURRENT_VERSION else ""
        return row.with_field("foreign", foreign), rows

    @property
    def owner(self) -> "Option":
        """The row that this is, or that it modifies."""
        return self.parent.owner if self.is_modifier and self.parent else self

    @property
    def row(self) -> Any:
        """Without the rows that are in it."""
        return self._read[0]

    @property
    def weapons(self) -> list[Weapon]:
        return self._read[1].weapons

    @property
    def left_out(self) -> list[str]:
        return self._read[1].left_out

    @property
    def title(self) -> str:
        return str(getattr(self.row, "title", self.row.name))

    def rows(self) -> list[Any]:
        """What it gives if it is picked. A choice gives only what was chosen from it."""
        inner = [row for each in self.children if each.ticked for row in each.rows()]
        is_plain = not (isinstance(self.row, Item) or (isinstance(self.row, Trait) and self._does_something()))
        if self.children and is_plain and (self.rule or not inner):
            return inner
        return [with_children(self.row, inner) if self.children else self.row]

    def _does_something(self) -> bool:
        return bool(self.row.modifiers or self.row.alternatives or self.row.counts_as)

    def points(self) -> float:
        rows = self.rows()
        if self.table == "traits":
            return sum(trait_cost(row).value for row in rows)
        return sum(row.points for row in leaves(rows) if isinstance(row, Learned))

    def tally(self) -> float:
        """What its rule is held against."""
        return self.points() if self.rule and self.rule.of_points else sum(each.ticked for each in self.children)

    def set(self, **fields: Any) -> None:
        self.data |= {key: exact(each) for key, each in fields.items()}
        for each in (self.owner, *(inner for modifier in self.owner.modifiers for inner in modifier.walk())):
            each.__dict__.pop("_read", None)

    def tick(self, on: bool) -> None:
        """Ticking a row ticks the groups that it is in, and unticks its rivals where only one may be chosen."""
        self.ticked = on
        if self.is_modifier:
            self.set()
        if on and self.parent:
            for rival in self.parent.children if self.parent.rule and self.parent.rule.is_one_of else ():
                rival.ticked = rival is self or (self.is_modifier and rival.ticked)
            self.parent.tick(True)

    @property
    def amount_key(self) -> str:
        """GCS's key for what can be raised and lowered, if anything can."""
        row = self.row
        if isinstance(row, Item):
            return "quantity"
        if self.is_group:
            return ""
        if isinstance(row, Modifier):
            return "levels" if "levels" in self.data and not row.per_trait_level else ""
        return "points" if isinstance(row, Learned) else "levels" if getattr(row, "levels", None) is not None else ""

    def placeholders(self) -> list[str]:
        """Those that the library leaves open, in the row and in its modifiers that are on."""
        parts = [self, *(each for top in self.modifiers for each in top.walk() if each.ticked)]
        found = (
            key for part in parts for text in _texts(part.data) if "@" in text for key in PLACEHOLDER.findall(text)
        )
        return [key for key in dict.fromkeys(found) if self._given.get(key, key) == key]

    @property
    def is_answered(self) -> bool:
        answers = self.data.get("replacements") or {}
        return all(answers.get(key, key) != key for key in self.placeholders())

    @cached_property
    def _given(self) -> dict[str, str]:
        given = self.data.get("replacements")
        return dict(given) if isinstance(given, dict) else {}

    def settle(self, placeholder: str) -> None:
        """It is not asked about again."""
        self._given[placeholder] = ""

    def answer(self, placeholder: str, text: str) -> None:
        before = self._given | (self.data.get("replacements") or {})  # the first look fixes what was given
        self.set(replacements=before | {placeholder: text.strip() or placeholder})
