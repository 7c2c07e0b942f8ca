"""Opening any file or pasted text, recognised by its content. Each foreign reader is loaded on first use."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from engine.campaign import merging, roster
from engine.campaign.model import Campaign
from engine.campaign.roster import Recruit
from engine.errors import Refusal
from engine.files import native
from engine.files.disk import as_text, read_bytes, without_mark
from engine.limits import MAX_NESTING
from engine.sheet.checks import checked
from engine.sheet.model import Sheet
from engine.translation import _

if TYPE_CHECKING:
    from engine.files.stat_block.marks import Mark

Contents = Campaign | list[Recruit]  # a campaign where the file is ours
SUFFIXES = (native.SUFFIX, ".gcs", ".gct", ".gca5", ".json", ".xml", ".csv", ".tsv", ".txt")
_SOUGHT_IN_FOLDERS = (native.SUFFIX, ".gcs", ".gca5", ".gca4", ".csv")
_HTML = re.compile(rb"\s*<(?:[bipu]|br|div|em|h\d|span|strong)[ />]", re.IGNORECASE)  # around a stat block
_OTHER_KINDS = {
    b"PK\x03\x04": _("This is a zip archive or a workbook. Unpack it, or save the roster as CSV."),
    b"\xd0\xcf\x11\xe0": _("This is an old Office file. Save the roster as CSV."),
    b"%PDF": _("This is a PDF. Copy the stat block from it, and use Character › Paste Stat Block or Roster."),
}


def read_file(path: Path) -> Contents:
    return read_data(read_bytes(path), path)


def read_data(marked: bytes, path: PurePath) -> Contents:
    data = without_mark(marked)
    try:
        start = data[:4096].lstrip()[:1]
        if start == b"{" and native.is_ours(data):
            return native.decode(data)
        if path.suffix.lower() == native.SUFFIX and start != b"{":
            raise Refusal(_("The file is damaged: it is not Woundtrack's JSON.") if start else _("The file is empty."))
        name = path.stem.encode(errors="replace").decode()
        found = _read_foreign(data, start, name)
        if (
            len(found) == 1
            and start in (b"{", b"<")
            and not _HTML.match(data)
            and not _is_from_template(found[0].sheet)
        ):
            found = [found[0]._replace(sheet=found[0].sheet.but(source=data, source_name=name))]
        for each in found:
            checked(each.sheet)
    except RecursionError:
        raise Refusal(
            _("The file is nested more than {most_nesting} deep, which is the limit.").format(most_nesting=MAX_NESTING)
        ) from None
    except UnicodeDecodeError:
        raise Refusal(_("The file is not UTF-8 text, as its format must be. Save it again as UTF-8.")) from None
    return found


def _is_from_template(sheet: Sheet) -> bool:
    return any(row.foreign for rows in (sheet.traits, sheet.skills, sheet.spells, sheet.equipment) for row in rows)


def as_imported(sheet: Sheet) -> Sheet | None:
    """The sheet as it first was, if it came from another tool's file."""
    try:
        found = _read_foreign(sheet.source, sheet.source.lstrip()[:1], sheet.source_name) if sheet.source else []
    except (RecursionError, UnicodeDecodeError):
        raise Refusal(_("The copy of the imported file is damaged.")) from None
    return found[0].sheet if found else None


def _read_foreign(data: bytes, start: bytes, name: str) -> list[Recruit]:
    if start == b"{":
        from engine.files.gcs import character, schema

        if (file := schema.decode(data)).is_template:
            from engine.files.gcs.library.offer import character_with

            return [character_with(data, name)]
        return [character.character_from(file, name)]
    if (start == b"<" and not _HTML.match(data)) or data[:4] in (b"\xff\xfe<\0", b"\xfe\xff\0<"):
        return _read_xml(data.lstrip(), name)
    for signature, message in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise Refusal(message)
    if re.search(rb"^\[System\]\s*$", data[:100_000], re.MULTILINE):
        raise Refusal(_("This is a GCA4 character. Open it in GCA5, save it there, and import the .gca5 file."))
    if not start:
        raise Refusal(_("The file is empty."))
    text = as_text(data)
    if re.search(r'"version"\s*:', text[:4096]):
        raise Refusal(_("The file has other text before its JSON. Remove all that comes before the first “{”."))
    return read_text(text, name)


def _read_xml(data: bytes, name: str) -> list[Recruit]:
    from defusedxml import DefusedXmlException, ElementTree

    from engine.files import gca5
    from engine.files.gcs import character, old_xml

    try:
        root = ElementTree.fromstring(data)
    except DefusedXmlException:
        raise Refusal(_("The XML declares entities, which no character file needs.")) from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise Refusal(_("The file is not valid XML: {error}.").format(error=error)) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    tag = root.tag
    if tag == "gca5":
        return gca5.characters_from(root, name)
    if tag == "root":
        raise Refusal(
            _("This is an export for Foundry or Fantasy Grounds. Import the GCS or GCA5 file that it was made from.")
        )
    if tag not in ("character", "template") and not tag.endswith("_list"):
        raise Refusal(_("This is XML (“{tag}”), but not a GCS or GCA5 character.").format(tag=tag[:40]))
    return [character.character_from(old_xml.file_from(root), name)]


def read_text(text: str, name: str = "NPC") -> list[Recruit]:
    return marked_text(text, name)[0]


def marked_text(text: str, name: str = "NPC") -> "tuple[list[Recruit], list[Mark]]":
    """A table with a header row, or else a stat block, which comes with what each part of it became."""
    from engine.files import roster_csv

    if delimiter := roster_csv.delimiter_of(text):
        return roster_csv.read_roster(text, delimiter), []
    from engine.files.stat_block import reader

    try:
        recruit, marks = reader.marked_stat_block(text, name)
        return [recruit], marks
    except reader.NoFigures:
        raise Refusal(
            _("No character was found: no table header such as “Name, HP, HT”, and no figures such as “HP 12 HT 11”.")
        ) from None


def gather(campaign: Campaign, files: Iterable[Contents]) -> Campaign:
    """Add the characters of each file."""
    recruits: list[Recruit] = []
    for contents in files:
        if isinstance(contents, Campaign):
            campaign, recruits = roster.add(campaign, recruits), []
            campaign = merging.gathered(campaign, contents, contents.combatants)
        else:
            recruits += contents
    return roster.add(campaign, recruits)


def as_campaign(contents: Contents) -> Campaign:
    return contents if isinstance(contents, Campaign) else gather(Campaign(), [contents])


def files_among(paths: Iterable[Path]) -> Iterator[Path]:
    """The files themselves, and the character files anywhere below the folders."""
    for path in paths:
        if path.is_dir():
            yield from sorted(each for each in path.rglob("*") if each.suffix.lower() in _SOUGHT_IN_FOLDERS)
        else:
            yield path
