"""Taking a newer file's changes into a sheet, while keeping the edits that were made here."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from engine.campaign.merging import newer_sheet
from engine.campaign.model import Campaign
from engine.files import reading
from engine.files.gcs.export.fields import id_of
from engine.files.gcs.export.sheet import exported
from engine.sheet.model import TABLES, Sheet
from engine.sheet.rows import Award, Row, Weapon
from engine.sheet.tree import children, is_group, rebuilt, walk, with_children
from engine.values import new_id, per_value

_NOT_COMPARED = ("id", "children", "foreign", "warnings", "source", "exported", "source_name", "gathered_as", *TABLES)
_BY_KEY = ("bought", "adjustments")
_SHORTEST_LASTING_ID = 12  # a shorter one only numbers the rows of one reading
_ABSENT: Any = object()


class Change(NamedTuple):
    """One thing that the file has otherwise than the sheet."""

    what: Literal["field", "added", "removed", "changed"]
    table: str = ""  # or the sheet's field that holds the key
    key: str = ""  # of a row, or of a score, or a field of the sheet
    fields: tuple[str, ...] = ()  # of a row
    clashes: bool = False  # with an edit that was made here
    advised: bool = True


@per_value
def _tables(sheet: Sheet) -> dict[str, dict[str, Any]]:
    return {table: {row.id: row for row, _depth in walk(getattr(sheet, table))} for table in TABLES}


@per_value
def _ids(sheet: Sheet) -> set[str]:
    return {key for rows in _tables(sheet).values() for key in rows}


def _rows(sheet: Sheet | None, table: str) -> dict[str, Any]:
    return dict(_tables(sheet)[table]) if sheet else {}


def _title(row: Row) -> tuple[str, ...]:
    return row.name, getattr(row, "specialization", ""), getattr(row, "usage", "")


def _ids_in(theirs: Sheet, sheets: Sequence[Sheet]) -> dict[str, str]:
    """The file's id for each row. One that GCS gave holds through any change; the rest go by name."""
    ids: dict[str, str] = {}
    for table in TABLES:
        listed = _rows(theirs, table)
        free, rows = dict(listed), {key: row for each in sheets for key, row in _rows(each, table).items()}
        for key, row in rows.items():
            same = key in listed and (len(key) >= _SHORTEST_LASTING_ID or _title(listed[key]) == _title(row))
            if (own := key if same else "" if isinstance(row, Award) else id_of(row)) in listed:
                ids[key] = own
                free.pop(own, None)
        by_title = defaultdict(list)
        for key, row in free.items():
            by_title[_title(row)].append(key)
        for key, row in rows.items():
            if key not in ids:
                ids[key] = (
                    alike.pop(0)
                    if (alike := by_title[_title(row)])
                    else key
                    if len(key) >= _SHORTEST_LASTING_ID
                    else new_id()
                )
    return ids


def _under(ids: dict[str, str], sheet: Sheet) -> Sheet:
    def renamed(row: Row) -> list[Row]:
        row = row.but(id=ids[row.id])
        return [row.but(owner=ids.get(row.owner, "")) if isinstance(row, Weapon) else row]

    for table in TABLES:
        sheet = sheet.with_field(table, rebuilt(getattr(sheet, table), renamed))
    return sheet


def _value(holder: Any, field: str) -> Any:
    if holder is None:
        return _ABSENT
    value = holder.get(field, 0) if isinstance(holder, dict) else getattr(holder, field)
    return tuple(each.but(id="") for each in value) if field == "modifiers" else value


def _has_no_name(imported: Sheet) -> bool:
    """It only goes by that of its file."""
    return not (reading.as_imported(imported.but(source_name="")) or imported).name


def _layout(rows: Sequence[Row], parent: str = "") -> Iterator[tuple[str, str]]:
    for row in rows:
        yield row.id, parent
        yield from _layout(children(row), row.id)


class Update:
    """A difference is the file's doing unless the file is as it first was, or as an export from here has it.

    With no earlier file to tell by, every difference is listed, and rows that are only here are kept.
    """

    def __init__(self, campaign: Campaign, who: str, newer: reading.Contents) -> None:
        ours, is_foreign = campaign.sheet_of(who), not isinstance(newer, Campaign)
        self.theirs = newer_sheet(ours, reading.as_campaign(newer))
        first = reading.as_imported(ours) if is_foreign else None
        if self.theirs.name == self.theirs.source_name and _has_no_name(self.theirs):
            self.theirs = self.theirs.but(name=ours.name, source_name=ours.source_name or self.theirs.name)
        last = reading.as_imported(ours.but(source=ours.exported, source_name=ours.name)) if is_foreign else None
        ids = _ids_in(self.theirs, [*filter(None, [first]), ours])
        self.ours, self._first, self._last = _under(ids, ours), first and _under(ids, first), last
        self._first = self._first or last
        self._sent: Sheet | None = None
        if is_foreign and self.theirs.source.lstrip().startswith(b"{"):
            sent = reading.as_campaign(reading.read_data(exported(campaign, who).data, PurePath(ours.name or "_")))
            (self._sent,) = sent.sheets.values()
        self.changes = [*self._of_the_sheet(), *(each for table in TABLES for each in self._of_table(table))]
        self.changes.sort(key=lambda change: not change.clashes)

    @property
    def knows_edits(self) -> bool:
        return self._first is not None

    def _differing(
        self, fields: Collection[str], theirs: Any, ours: Any, first: Any, last: Any = None, sent: Any = None
    ) -> dict[str, bool]:
        """The fields that the file changes, and whether each clashes."""
        earlier = [each for each in (first, last) if each is not None]
        return {
            field: bool(earlier)
            and all(_value(e, field) not in (_value(ours, field), _value(sent, field)) for e in earlier)
            for field in fields
            if field not in _NOT_COMPARED
            and all(_value(theirs, field) != _value(e, field) for e in (ours, *earlier, sent))
        }

    def _of_the_sheet(self) -> Iterator[Change]:
        sheets = self.theirs, self.ours, self._first, self._last, self._sent
        plain = [field for field in Sheet.__struct_fields__ if field not in _BY_KEY]
        yield from (Change("field", "", key, clashes=each) for key, each in self._differing(plain, *sheets).items())
        for field in _BY_KEY:
            entries = [getattr(each, field) if each else None for each in sheets]
            found = self._differing(getattr(self.theirs, field) | getattr(self.ours, field), *entries)
            yield from (Change("field", field, key, clashes=each) for key, each in found.items())

    def _of_table(self, table: str) -> Iterator[Change]:
        theirs, ours, first, sent = (_rows(each, table) for each in (self.theirs, self.ours, self._first, self._sent))
        last = _rows(self._last, table)
        for key, row in theirs.items():
            found = self._differing(row.__struct_fields__, row, *(each.get(key) for each in (ours, first, last, sent)))
            if key in ours:
                for clashes in set(found.values()):
                    yield Change("changed", table, key, tuple(e for e in found if found[e] == clashes), clashes)
            elif found and not self._goes_with_its_owner(row, self.ours):  # one that was deleted here stays so
                was_here = key in first or key in last
                yield Change("added", table, key, clashes=was_here, advised=not was_here)
        for key, row in ours.items():
            if key in theirs or self._goes_with_its_owner(row, self.theirs):
                continue
            if key in first or not self._first:
                is_edited = bool(self._differing(row.__struct_fields__, row, first.get(key), None))
                yield Change("removed", table, key, clashes=key in first and is_edited, advised=not is_edited)
            elif not isinstance(row, Award) and (own := id_of(row)) in last:  # it was added here, and deleted in GCS
                is_edited = own in sent and bool(self._differing(row.__struct_fields__, sent[own], last[own], None))
                yield Change("removed", table, key, clashes=is_edited, advised=not is_edited)

    def _goes_with_its_owner(self, row: Row, other: Sheet) -> bool:
        owner = row.owner if isinstance(row, Weapon) else ""
        is_sent = other is self.ours and self._sent is not None and owner in _ids(self._sent)  # only to hold it
        return bool(owner) and owner not in _ids(other) and not is_sent

    def row_of(self, change: Change, theirs: bool) -> Any:
        return _tables(self.theirs if theirs else self.ours)[change.table][change.key]

    def _table(self, table: str, taken: Sequence[Change], present: set[str]) -> tuple[Any, ...]:
        theirs, rows = _rows(self.theirs, table), _rows(self.ours, table)
        for change in taken:
            if change.what == "removed":
                del rows[change.key]
            else:
                row = rows.setdefault(change.key, theirs[change.key])
                for field in change.fields:
                    row = rows[change.key] = row.with_field(field, getattr(theirs[change.key], field))
        if table == "weapons":
            arrived = present - _ids(self.ours)
            rows |= {key: row for key, row in theirs.items() if row.owner in arrived}
            gone = _ids(self.ours) - present
            rows = {
                key: row if row.owner in present else row.but(owner="")
                for key, row in rows.items()
                if row.owner not in gone
            }
        layouts = [list(_layout(getattr(each, table))) for each in (self.ours, self.theirs)]
        first = list(_layout(getattr(self._first, table))) if self._first else layouts[0]
        known = {key for key, _parent in first} & rows.keys()
        is_as_first = [each for each in layouts[0] if each[0] in known] == [each for each in first if each[0] in known]
        inside, placed = defaultdict[str, list[str]](list), set[str]()
        for layout in reversed(layouts) if is_as_first else layouts:
            for key, parent in layout:
                if key in rows and key not in placed:
                    inside[parent if parent in placed else ""].append(key)
                    placed.add(key)

        def built(key: str) -> Any:
            inner = [built(each) for each in inside.get(key, ())]
            return with_children(rows[key], inner) if inner or is_group(rows[key]) else rows[key]

        return tuple(map(built, inside[""]))

    def result(self, taken: Collection[Change]) -> Sheet:
        sheet, theirs, present = self.ours, self.theirs, set[str]()
        for change in (each for each in taken if each.what == "field"):
            if change.table:
                entries = getattr(sheet, change.table) | {change.key: _value(getattr(theirs, change.table), change.key)}
                sheet = sheet.with_field(change.table, {key: each for key, each in sorted(entries.items()) if each})
            else:
                sheet = sheet.with_field(change.key, getattr(theirs, change.key))
        for table in sorted(TABLES, key=lambda table: table == "weapons"):
            sheet = sheet.with_field(
                table, self._table(table, [each for each in taken if each.table == table], present)
            )
            present |= _rows(sheet, table).keys()
        return sheet.but(source=theirs.source, exported=b"", source_name=theirs.source_name, warnings=theirs.warnings)
