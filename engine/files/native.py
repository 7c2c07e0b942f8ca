"""Reading and writing `.woundtrack` files."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from engine.campaign.apply_rules import refreshed
from engine.campaign.checks import inconsistency
from engine.campaign.log import Log, LogPage
from engine.campaign.model import Campaign
from engine.campaign.roster import check_room
from engine.errors import Refusal
from engine.files.disk import TOO_LARGE, write_atomically
from engine.files.saved import conversion, records
from engine.files.saved.conversion import plain_data
from engine.files.saved.records import FORMAT, VERSION
from engine.heartbeat import beat
from engine.limits import MAX_FILE_BYTES
from engine.sheet.checks import checked, refusing_the_unsavable, well_formed
from engine.sheet.model import Sheet
from engine.translation import _
from engine.values import changed_keys, per_value

SUFFIX = ".woundtrack"
R = TypeVar("R")
T = TypeVar("T")


class _Outline(msgspec.Struct):
    """What is looked at before the work of reading a file."""

    version: Any = None
    combatants: msgspec.Raw = msgspec.Raw(b"[]")


def is_ours(data: bytes) -> bool:
    return b'"woundtrack"' in data and re.search(rb'"format"\s*:\s*"woundtrack"', data) is not None


def _damaged(cause: object) -> Refusal:
    return Refusal(_("The file is damaged: {cause}.").format(cause=cause))


def _records_in(data: bytes) -> records.File:
    outline = msgspec.json.decode(data, type=_Outline)
    version = outline.version
    if type(version) is not int or version < 1:
        raise _damaged(_("it has no valid format version"))
    if version > VERSION:
        raise Refusal(
            _("A newer Woundtrack saved this file (format {version}). Update Woundtrack to open it.").format(
                version=version
            )
        )
    check_room(len(msgspec.json.decode(outline.combatants, type=list[msgspec.Raw])))
    if version == VERSION:
        return msgspec.json.decode(data, type=records.File)
    from engine.files.saved.migrations import migrate

    return msgspec.convert(migrate(msgspec.json.decode(data)), records.File)


def _converted(key: str, convert: Callable[[R], T], listed: Iterable[R]) -> list[T]:
    values = []
    for at, record in enumerate(listed):
        try:
            values.append(convert(record))
        except msgspec.ValidationError as error:
            reason, _at, path = str(error).partition(" - at `$")
            raise _damaged(f"{reason} - at `$.{key}[{at}]{path or '`'}") from None
    return values


def decode(data: bytes) -> Campaign:
    try:
        file = _records_in(data)
        campaign = conversion.campaign_from(file)
    except msgspec.DecodeError as error:
        raise _damaged(error) from None
    sheets = {sheet.id: well_formed(sheet) for sheet in _converted("sheets", conversion.sheet_from, file.sheets)}
    combatants = {each.id: each for each in _converted("combatants", conversion.combatant_from, file.combatants)}
    if len(sheets) < len(file.sheets) or len(combatants) < len(file.combatants):
        raise _damaged(_("two sheets or characters have the same id"))
    log = Log().plus(_converted("log", conversion.entry_from, file.log))
    campaign = campaign.but(sheets=sheets, combatants=combatants, log=log)
    if problem := inconsistency(campaign, combatants.values()):
        raise _damaged(problem)
    campaign = refreshed(campaign)
    return campaign if campaign.owing() else campaign.but(passing=None)


def check_savable(before: Campaign, after: Campaign) -> None:
    """Refuse if what is new in `after` could not be saved and opened again."""
    check_room(len(after.combatants))
    changed = [after.combatants[who] for who in changed_keys(before.combatants, after.combatants)]
    with refusing_the_unsavable():
        head = conversion.head_record(after)
        combatants = list(map(conversion.combatant_record, changed))
        msgspec.json.encode((head, combatants))
        conversion.campaign_from(head)
        for combatant in combatants:
            beat()
            conversion.combatant_from(combatant)
        for row in range(before.log.size, after.log.size):
            beat()
            msgspec.json.encode(entry := conversion.entry_record(after.log.at(row)))
            conversion.entry_from(entry)
    for key in changed_keys(before.sheets, after.sheets):
        checked(after.sheets[key])
    if problem := inconsistency(after, changed):
        raise Refusal(_("That cannot be done: {problem}.").format(problem=problem))


def _indented(data: object, margin: bytes = b"\n    ") -> bytes:
    return msgspec.json.format(msgspec.json.encode(data)).replace(b"\n", margin)


@per_value
def _encoded(sheet: Sheet) -> bytes:
    return _indented(plain_data(conversion.sheet_record(sheet)))


@per_value
def _encoded_page(page: LogPage) -> bytes:
    return b",\n    ".join(msgspec.json.encode(plain_data(conversion.entry_record(entry))) for entry in page.entries)


def _array(key: bytes, items: Iterable[bytes]) -> Iterator[bytes]:
    yield b',\n  "%s": [' % key
    separator = b"\n    "
    for item in items:
        yield separator
        yield item
        separator = b",\n    "
    yield b"\n  ]"


def encode(campaign: Campaign) -> Iterator[bytes]:
    """The file in pieces, each quick to make. An unchanged sheet or page of the log is encoded only once."""
    head = {"format": FORMAT, "version": VERSION} | plain_data(conversion.head_record(campaign))
    combatants = map(conversion.combatant_record, campaign.combatants.values())
    yield _indented(head, b"\n").removesuffix(b"\n}")
    yield from _array(b"sheets", map(_encoded, campaign.sheets.values()))
    yield from _array(b"combatants", (_indented(plain_data(each)) for each in combatants))
    yield from _array(b"log", map(_encoded_page, campaign.log.pages))
    yield b"\n}\n"


def write(path: Path, pieces: list[bytes]) -> None:
    if sum(map(len, pieces)) > MAX_FILE_BYTES:
        raise Refusal(f"{TOO_LARGE} " + _("Remove some characters or portraits, or clear the log."))
    write_atomically(path, pieces)


def save(campaign: Campaign, path: Path) -> None:
    check_savable(Campaign(), campaign)
    write(path, list(encode(campaign)))
