"""A roster as a table: one character to a row."""

import re
from collections.abc import Callable, Iterable
from itertools import islice

from engine.campaign.model import PARTY, Campaign
from engine.campaign.roster import Recruit, check_room
from engine.errors import Refusal, naming
from engine.files.cells import read_cells, write_cells
from engine.files.importing import recruit
from engine.files.stat_block.attacks import attacks_in
from engine.files.stat_block.figures import FIGURES
from engine.files.stat_block.lists import Span, items_of, learnings_in, traits_in
from engine.files.stat_block.npc import Npc
from engine.limits import MAX_CHARACTERS
from engine.rules.combat.current_figures import usable_attacks
from engine.rules.state.condition import HEALTHY
from engine.rules.state.levels import LEVELS
from engine.rules.state.stance import AT_EASE
from engine.sheet.armor import protection
from engine.sheet.injury_traits import injury_traits
from engine.sheet.model import Sheet
from engine.sheet.parts import torso
from engine.sheet.stats import stat, wound_hp
from engine.sheet.weapons import best_defense
from engine.text import number, parse_whole, plain
from engine.translation import _

_SCORES = ("ST", "DX", "IQ", "HT", "HP", "FP", "Will", "Per", "Speed", "Move", "Dodge", "SM")
_TRAIT_LISTS = ("traits", "advantages", "disadvantages")
_COLUMNS = {
    **{name.replace(" ", ""): key for name, key in FIGURES.items()},
    **dict.fromkeys(("name", "character", "charactername", "npc", "monster", "creature"), "name"),
    **dict.fromkeys(("count", "copies", "qty", "quantity", "number"), "count"),
    **dict.fromkeys(("side", "team", "faction"), "side"),
    **dict.fromkeys(("woundlevel", "wound"), "wound"),
    **dict.fromkeys(("gender", "sex"), "gender"),
    **{key: key for key in (*_TRAIT_LISTS, "skills", "attack", "notes")},
    "maxhp": "hp",
    "armor": "dr",
    "armour": "dr",
}
_LEVELS = {name.lower(): at for at, level in enumerate(LEVELS) for name in (level.id, level.name)}
_TITLE_ROWS = 50


def _column(heading: str) -> str:
    return _COLUMNS.get(re.sub(r"\(.*\)|[\W_]", "", heading[:100].lower()), "")


def _is_header(cells: list[str]) -> bool:
    known = set(map(_column, cells))
    return "name" in known and not known.isdisjoint(FIGURES.values())


def delimiter_of(text: str) -> str | None:
    """The separator under which one of the first rows is a header, if there is one."""
    start = text[:50_000]
    found = (
        each for each in ",;\t|" if any(_is_header(cells) for _, cells in islice(read_cells(start, each), _TITLE_ROWS))
    )
    return next(found, None)


def _items(cell: str, split: Callable[[str], list[Span]]) -> list[str]:
    text = plain(cell)
    items = (text[start:end] for start, end in items_of(text))
    return [item[start:end] for item in items for start, end in split(item) if item[start:end].strip()]


def _recruit(headings: list[str], cells: list[str]) -> Recruit | None:
    """The row's character, or None for a row with no figures, such as a title or a footnote."""
    if any(cells[len(headings) :]):
        raise Refusal(_("there are more cells than headings. Put quotes around a cell that holds the separator."))
    npc, fields = Npc(), {}
    for heading, cell in zip(headings, cells, strict=False):
        key = _column(heading)
        if key in FIGURES.values():
            npc.take_cell(key, cell)
        elif key in _TRAIT_LISTS:
            for trait in _items(cell, traits_in):
                npc.take_trait(trait)
        elif key:
            fields[key] = cell
        elif cell:
            npc.notes.append(f"{heading}: {cell}" if heading else cell)
    npc.name, npc.gender = " ".join(fields.get("name", "").split()), fields.get("gender", "")
    if not npc.figures or npc.name.lower().rstrip(":") in ("total", "totals", "sum", "subtotal", "grand total"):
        return None
    if not npc.name:
        raise Refusal(_("the name is empty."))
    for skill in _items(fields.get("skills", ""), learnings_in):
        if not npc.take_learning("skills", skill):
            npc.warnings.append(
                _("No level was found in “{text}”; it is kept in the notes.").format(text=skill.strip())
            )
            npc.notes.append(skill.strip())
    npc.notes[:0] = filter(None, [fields.get("notes")])
    if attack := fields.get("attack"):
        for each in attacks_in(plain(attack)):
            npc.take_attack(each)
    wound = fields.get("wound", "").lower() or "unhurt"
    if wound not in _LEVELS:
        raise Refusal(_("“{wound}” is not a wound level.").format(wound=fields["wound"]))
    copies, side = parse_whole(fields.get("count") or "1", _("The count"), 1, MAX_CHARACTERS), fields.get("side", "")
    in_party = side.lower() == PARTY.lower()
    return recruit(npc.sheet(), level=_LEVELS[wound])._replace(
        copies=copies, side=PARTY if in_party else side, npc=not in_party
    )


def read_roster(text: str, delimiter: str) -> list[Recruit]:
    rows = list(islice(read_cells(text, delimiter), MAX_CHARACTERS + 2 * _TITLE_ROWS))
    start = next(at for at, (_, cells) in enumerate(rows) if _is_header(cells))
    headings, rows = rows[start][1], rows[start + 1 :]
    if len(rows) > MAX_CHARACTERS + _TITLE_ROWS // 2:
        raise Refusal(
            _("The table has more rows than the limit of {most_characters:,} characters.").format(
                most_characters=MAX_CHARACTERS
            )
        )
    keys = list(filter(None, map(_column, headings)))
    if twice := [heading for heading in headings if keys.count(_column(heading)) > 1]:
        raise Refusal(
            _("The columns “{twice}” and “{twice2}” mean the same. Remove one.").format(
                twice=twice[0], twice2=twice[-1]
            )
        )
    unknown = ", ".join(heading for heading in headings if heading and not _column(heading))
    found, skipped = (
        [],
        [_("These columns are kept only as notes: {unknown}.").format(unknown=unknown[:200])] if unknown else [],
    )
    for line, cells in rows:
        if cells == headings or not "".join(cells).strip("-:` "):  # a repeated header, or Markdown's lines
            continue
        with naming(_("Line {line}").format(line=line)):
            if character := _recruit(headings, cells):
                found.append(character)
            else:
                skipped.append(
                    _("Line {line} (“{names}”) is not a character, and is left out.").format(
                        line=line, names=" ".join(cells).strip()[:40]
                    )
                )
    if not found:
        raise Refusal(_("The table has a header, but no characters under it."))
    check_room(sum(each.copies for each in found))
    first = found[0].sheet
    return [found[0]._replace(sheet=first.but(warnings=(*first.warnings, *skipped))), *found[1:]]


def _score_cell(sheet: Sheet, key: str) -> str:
    if key == "fp" and not sheet.has_fp:
        return "n/a"
    return number(wound_hp(sheet) if key == "hp" else stat(sheet, key).value)


def write_roster(campaign: Campaign, chosen: Iterable[str]) -> bytes:
    """The characters as CSV. It has a byte-order mark, without which Excel misreads UTF-8."""
    rows = [["Name", "Side", *_SCORES, "Parry", "Block", "DR", "Gender", "Traits", "Attack", "Wound level"]]
    for who in chosen:
        combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
        guard, attack = (
            protection(sheet)[torso(sheet).location.id],
            next(iter(usable_attacks(sheet, HEALTHY, AT_EASE)), None),
        )
        defenses = (best_defense(sheet, key) for key in ("parry", "block"))
        rows.append(
            [
                campaign.name_of(who),
                combatant.side,
                *(_score_cell(sheet, name.lower()) for name in _SCORES),
                *(str(defense.whole) if defense else "" for defense in defenses),
                guard.short_text,
                sheet.gender,
                "; ".join(injury_traits(sheet).listed()),
                f"{attack.weapon.name} ({attack.level.whole}): {attack.damage}" if attack and attack.level else "",
                LEVELS[combatant.condition.level].name,
            ]
        )
    return write_cells(rows, ",").encode("utf-8-sig")
