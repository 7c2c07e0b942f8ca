"""The `.woundtrack` format."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from engine.campaign.acting import refreshed
from engine.campaign.log import Entry, Log
from engine.campaign.model import Campaign, Combatant, Setting
from engine.campaign.roster import check_room
from engine.errors import Refusal
from engine.files.disk import TOO_LARGE, write_atomically
from engine.limits import MAX_FILE_BYTES
from engine.sheet.checks import reread, well_formed
from engine.sheet.model import Sheet, per_sheet

SUFFIX = ".woundtrack"
FORMAT = "woundtrack"
VERSION = 1
_WHOLE_FLOAT = re.compile(rb"\.0(?=,?\n)")


class _Header(msgspec.Struct):
    format: Any = None
    version: Any = None
    combatants: msgspec.Raw = msgspec.Raw(b"[]")


class _File(Setting, frozen=True, kw_only=True):
    format: str
    version: int
    sheets: tuple[Sheet, ...]
    combatants: tuple[Combatant, ...]
    log: tuple[Entry, ...] = ()


def _setting(source: Setting) -> dict[str, Any]:
    return {name: getattr(source, name) for name in Setting.__struct_fields__}


def is_ours(data: bytes) -> bool:
    return b'"woundtrack"' in data and re.search(rb'"format"\s*:\s*"woundtrack"', data) is not None


def decode(data: bytes) -> Campaign:
    try:
        header = msgspec.json.decode(data, type=_Header)
        if isinstance(header.version, int) and header.version > VERSION:
            raise Refusal(
                f"A newer Woundtrack saved this file (format {header.version}). Update Woundtrack to open it."
            )
        if header.version != VERSION:
            raise Refusal("The file is damaged: it has no valid format version.")
        check_room(len(msgspec.json.decode(header.combatants, type=list[msgspec.Raw])))
        file = msgspec.json.decode(data, type=_File)
    except msgspec.DecodeError as error:
        raise Refusal(f"The file is damaged: {error}.") from None
    sheets = {sheet.id: well_formed(sheet) for sheet in file.sheets}
    combatants = {combatant.id: combatant for combatant in file.combatants}
    encounters = {encounter.id for encounter in file.encounters}
    problems = {
        "two sheets or characters have the same id": len(sheets) + len(combatants) < len(file.sheets + file.combatants),
        "a character's sheet is missing": any(each.sheet not in sheets for each in file.combatants),
        "an encounter is missing": not encounters
        >= {file.encounter, *(c.encounter for c in file.combatants if c.encounter)},
        "it is the turn of someone who is missing": file.fight is not None and file.fight.turn not in combatants,
        "someone is twice in the turn order": len(set(file.order)) < len(file.order),
        "more time has passed than was to": file.passing is not None and file.passing.done >= file.passing.span,
    }
    for problem, found in problems.items():
        if found:
            raise Refusal(f"The file is damaged: {problem}.")
    campaign = refreshed(Campaign(**_setting(file), sheets=sheets, combatants=combatants, log=Log().plus(file.log)))
    return campaign if campaign.owing() else campaign.but(passing=None)


def _indented(value: object, margin: bytes = b"\n    ") -> bytes:
    return _WHOLE_FLOAT.sub(b"", msgspec.json.format(msgspec.json.encode(value))).replace(b"\n", margin)


@per_sheet
def _encoded(sheet: Sheet) -> bytes:
    return _indented(reread(sheet))  # so that a default is left out however it came about


def _array(key: bytes, items: Iterable[bytes]) -> Iterator[bytes]:
    yield b',\n  "%s": [' % key
    separator = b"\n    "
    for item in items:
        yield separator
        yield item
        separator = b",\n    "
    yield b"\n  ]"


def encode(campaign: Campaign) -> Iterator[bytes]:
    """The file in pieces, each quick to make. An unchanged sheet is encoded only once."""
    yield _indented({"format": FORMAT, "version": VERSION, **_setting(campaign)}, b"\n").removesuffix(b"\n}")
    yield from _array(b"sheets", map(_encoded, campaign.sheets.values()))
    yield from _array(b"combatants", map(_indented, campaign.combatants.values()))
    yield from _array(b"log", (b",\n    ".join(map(msgspec.json.encode, page)) for page in campaign.log.pages))
    yield b"\n}\n"


def write(path: Path, pieces: list[bytes]) -> None:
    if sum(map(len, pieces)) > MAX_FILE_BYTES:
        raise Refusal(f"{TOO_LARGE} Remove some characters or portraits, or clear the log.")
    write_atomically(path, pieces)


def save(campaign: Campaign, path: Path) -> None:
    write(path, list(encode(campaign)))
