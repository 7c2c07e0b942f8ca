"""The entries of a library, read only as far as a list of results needs."""

from collections.abc import Iterator, Sequence
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from engine.errors import Refusal
from engine.files.disk import without_mark
from engine.files.gcs.library.finding import LibraryFile, files_in
from engine.files.gcs.rows import filler
from engine.files.gcs.schema import Loose, json_fault
from engine.limits import MAX_NESTING
from engine.translation import _

Kind = Literal["traits", "skills", "spells", "equipment", "modifiers", "item modifiers", "templates", "characters"]
KINDS: dict[str, Kind] = {
    ".adq": "traits",
    ".skl": "skills",
    ".spl": "spells",
    ".eqp": "equipment",
    ".adm": "modifiers",
    ".eqm": "item modifiers",
    ".gct": "templates",
    ".gcs": "characters",
}
WHOLE_FILES = ("templates", "characters")
_SHELVES = ("home brew",)  # whose folders are each a book


class _Results(Struct, gc=False):
    points: float | None = None


class Listing(Struct, gc=False):
    """What a list of results shows of a row, a template or a character."""

    name: str = ""
    description: str = ""
    specialization: str = ""
    replacements: dict[str, str] | None = None
    reference: str = ""
    base_points: float = 0
    points_per_level: float = 0
    difficulty: str = ""
    tech_level: Loose = ""
    base_value: Loose = ""
    value: Loose = ""
    base_weight: Loose = ""
    weight: Loose = ""
    cost: Loose = ""
    cost_adj: Loose = ""
    total_points: float | None = None
    calc: _Results | None = None
    children: list[Raw] | None = None
    version: Loose = 0
    rows: list[Raw] | None = None


class Entry(NamedTuple):
    kind: Kind
    name: str
    group: str  # those that it is in
    book: str
    file: LibraryFile
    listing: Listing
    data: Raw | None  # of a row
    version: Loose
    lowered: str  # its name
    haystack: str  # all that a search looks in

    @property
    def volume(self) -> str:
        """The book, or the part of a series such as Dungeon Fantasy 2."""
        return next((each for each in reversed(self.file.path.parts[:-1]) if each.startswith(self.book)), self.book)


_DECODER = msgspec.json.Decoder(Listing, strict=False)


def _entries(file: LibraryFile) -> list[Entry]:
    data, kind, parts = without_mark(file.read()), KINDS[file.path.suffix.lower()], file.path.parts
    book = parts[1] if parts[0].lower() in _SHELVES and len(parts) > 2 else parts[0]
    place, found = " ".join(parts[:-1]).lower(), list[Entry]()

    def add(name: str, group: str, listing: Listing, raw: Raw | None) -> None:
        lowered = name.lower()
        words = f"{lowered} {group.lower()} {place} {listing.reference.lower()}"
        found.append(Entry(kind, name, group, book, file, listing, raw, top.version, lowered, words))

    def visit(rows: Sequence[Raw], group: str, depth: int) -> None:
        if depth >= MAX_NESTING:
            raise RecursionError
        for raw in rows:
            row = _DECODER.decode(raw)
            name = row.name or row.description
            name = f"{name} ({row.specialization})" if row.specialization else name
            name = filler(row.replacements)(name) if "@" in name else name
            if not (row.children and kind.endswith("modifiers")):
                add(name, group, row, raw)
            if row.children:
                visit(row.children, f"{group} › {name}" if group else name, depth + 1)

    if data.lstrip().startswith(b"<"):
        if kind != "characters":
            raise Refusal(_("It is in GCS's old XML. Open it in GCS, and save it there."))
        data = b"{}"
    try:
        top = _DECODER.decode(data)
        if kind in WHOLE_FILES:
            add(file.path.stem, parts[-2] if len(parts) > 2 and not parts[-2].startswith(book) else "", top, None)
        else:
            visit(top.rows or (), "", 0)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Refusal(_("It is damaged: {fault}.").format(fault=json_fault(data, error))) from None
    except RecursionError:
        raise Refusal(_("It is nested more than {most} deep.").format(most=MAX_NESTING)) from None
    return found


class Unread(NamedTuple):
    path: PurePath
    reason: str


def scan(libraries: Sequence[Path]) -> Iterator[list[Entry] | Unread]:
    """The entries of each file in turn, or why it has none. Lists come first."""
    files: list[LibraryFile] = []
    for library in libraries:
        try:
            for file in files_in(library, KINDS):
                files += [file] if file else []
                yield []
        except Refusal as refusal:
            yield Unread(library, str(refusal))
    for file in sorted(files, key=lambda each: KINDS[each.path.suffix.lower()] in WHOLE_FILES):
        try:
            yield _entries(file)
        except Refusal as refusal:
            yield Unread(file.path, str(refusal))
