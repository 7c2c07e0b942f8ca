"""What `woundtrack import` does: many files into one, in such a way that running it again loses and doubles nothing."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.files import reading
from engine.files.reading import Contents
from engine.files.saved.conversion import plain_data, sheet_record
from engine.rules.state.condition import HEALTHY
from engine.sheet.model import Sheet
from engine.sheet.stats import STANDARD, score
from engine.translation import _


class Gathered(NamedTuple):
    campaign: Campaign
    report: list[tuple[Path, str]]


def _sheets_in(contents: Contents) -> list[Sheet]:
    return list(contents.sheets.values()) if isinstance(contents, Campaign) else [each.sheet for each in contents]


def _with_sheets(contents: Contents, kept: dict[str, Sheet]) -> Contents:
    """Only the characters whose sheet's id is a key of `kept`, each with the sheet that is given for it."""
    if not isinstance(contents, Campaign):
        return [each._replace(sheet=kept[each.sheet.id]) for each in contents if each.sheet.id in kept]
    combatants = {
        who: each.but(sheet=kept[each.sheet].id) for who, each in contents.combatants.items() if each.sheet in kept
    }
    return contents.but(sheets={sheet.id: sheet for sheet in kept.values()}, combatants=combatants)


def _short_hash(data: bytes) -> str:
    return sha256(data).hexdigest()[:12]


def _digest(sheet: Sheet) -> str:
    """Of all that a person can edit. It leaves out ids, which a reader makes anew."""
    data = msgspec.json.encode(
        plain_data(sheet_record(sheet.but(gathered_as="", warnings=(), source=b"", exported=b"", source_name="")))
    )
    return _short_hash(re.sub(rb'"(?:id|owner)":"[^"]*"', b"", data))


def _stamped(contents: Contents, path: Path, output: Path) -> Contents:
    """A sheet's id follows from its file and its name, so that the next run finds it in the output."""
    source, folder = path.resolve(), output.resolve().parent
    place = source.relative_to(folder) if source.is_relative_to(folder) else source
    seen, stamped = Counter[str](), {}
    for sheet in _sheets_in(contents):
        seen[sheet.name] += 1
        key = repr((place.as_posix(), sheet.name, seen[sheet.name])).encode()
        stamped[sheet.id] = sheet.but(id=_short_hash(key), gathered_as=_digest(sheet))
    return _with_sheets(contents, stamped)


def _likeness(sheet: Sheet) -> tuple[object, ...]:
    return sheet.name, *(score(sheet, key) for key in STANDARD)


def _warnings(files: Iterable[tuple[Path, Contents]]) -> list[tuple[Path, str]]:
    foreign = ((path, contents) for path, contents in files if not isinstance(contents, Campaign))
    return [(path, line) for path, contents in foreign for sheet in _sheets_in(contents) for line in sheet.warnings]


def _regathered(present: Campaign, files: list[tuple[Path, Contents]]) -> Gathered:
    incoming = {sheet.id for _path, contents in files for sheet in _sheets_in(contents)}
    unclaimed: dict[tuple[object, ...], list[Sheet]] = {}
    for sheet in present.sheets.values():
        if sheet.id not in incoming:
            unclaimed.setdefault(_likeness(sheet), []).append(sheet)
    campaign, names, newcomers, report = present, {each.name for each in present.sheets.values()}, [], []
    for path, contents in files:
        new = {}
        for sheet in _sheets_in(contents):
            alike = None if sheet.id in present.sheets else unclaimed.get(_likeness(sheet))
            old = alike.pop() if alike else present.sheets.get(sheet.id)
            if old is None:
                new[sheet.id] = sheet
                line = _("Another {name} is added.") if sheet.name in names else _("{name} is added.")
                names.add(sheet.name)
            elif sheet.gathered_as in (old.gathered_as, now := _digest(old)):
                line = _("{name} is there already, and is left alone.")
            elif now == old.gathered_as:
                campaign = roster.with_sheet(campaign, sheet.but(id=old.id))
                line = _("{name} is there already. The sheet is renewed, and the wounds are kept.")
            else:
                line = _("{name} differs, but may have been edited there, and is left alone. Use Update in the window.")
            report.append((path, line.format(name=sheet.name)))
        newcomers.append(_with_sheets(contents, new))
    return Gathered(reading.gather(campaign, newcomers), report)


def gather_files(files: Sequence[tuple[Path, Contents]], output: Path, present: Campaign | None) -> Gathered:
    """`present` is the output as it stands, where it is among the inputs: all that it holds is then kept."""
    files = [(path, _stamped(contents, path, output)) for path, contents in files]
    if present is not None:
        campaign, report = _regathered(present, files)
        return Gathered(campaign, _warnings(files) + report)
    first, *rest = (contents for _path, contents in files)
    campaign = (
        reading.gather(first, rest) if isinstance(first, Campaign) else reading.gather(Campaign(), [first, *rest])
    )
    return Gathered(campaign, _warnings(files))


def loses_something(old: Campaign, new: Campaign) -> bool:
    """Whether the old file holds a character, wounds, edits or a log that the new one lacks."""

    def held(campaign: Campaign) -> set[tuple[str, bool]]:
        return {(campaign.name_of(who), each.condition == HEALTHY) for who, each in campaign.combatants.items()}

    edited = {digest for sheet in old.sheets.values() if (digest := _digest(sheet)) != sheet.gathered_as}
    return old.log.size > new.log.size or not (
        held(old) <= held(new) and edited <= set(map(_digest, new.sheets.values()))
    )
