"""A stat block is cut at its headings. Each part is read as a list, or else line by line."""

import re
from typing import NamedTuple

from engine.campaign.roster import Recruit, check_room
from engine.errors import Refusal
from engine.files.stat_block import attacks
from engine.files.stat_block.figures import CORE, FIGURE, figure_run, is_figure, keys_of
from engine.files.stat_block.lines import LineReader
from engine.files.stat_block.list_reader import ListReader, is_skill_list
from engine.files.stat_block.lists import COST
from engine.files.stat_block.marks import Mark, Marker, Role
from engine.files.stat_block.npc import Npc
from engine.files.stat_block.tidy import tidied
from engine.files.stat_block.words import has_words, is_prose, masked, one_line, trimmed
from engine.text import listed
from engine.translation import _

MAX_LENGTH = 50_000
_SECTIONS: dict[Role, str] = {
    "traits": r"traits?|(?:dis)?advantages?|(?:dis)?adv?s?|perks?|quirks?|features?|languages?|talents",
    "skills": r"skills?|techniques?",
    "spells": r"spell skills|spells?(?: known)?|grimoire",
    "equipment": r"equipment|gear|armou?r|possessions|inventory|loadout|items|kit",
    "notes": r"notes?|description|tactics|background|appearance|personality|history|habitat|treasure",
    "figure": r"attributes?|characteristics|stats|statistics|pools|attacks?|weapons?|combat|defen[cs]es?|melee|ranged|"
    r"abilities|powers",
}
_HEADING_WORD = "|".join(_SECTIONS.values())
_QUALIFIER = (
    r"primary|secondary|basic|other|racial|typical|common|combat|melee|ranged|hand|natural|special|active|point|"
)
_QUALIFIER += r"mental|physical|social|background|key|notable|known|carried|derived|main|core|gm"
_HEADING = re.compile(
    rf"""
    (?P<start>^[#•]?[ ]?)?(?<![\w/])(?:(?:{_QUALIFIER})[ ])?(?P<word>{_HEADING_WORD.replace(" ", "[ ]")})
    (?:(?:[ ]?[/&][ ]?|,?[ ]and[ ]|,[ ])(?:{_HEADING_WORD.replace(" ", "[ ]")})){{0,3}}
    (?:[ ]?[(\[][+-]?\d+(?:\]|[ ](?:points|pts)[)\]]))?
    (?::[ ]\[[+-]?\d+\]$)?
    (?P<remark>(?(start)[ ]?\([^()\n]{{1,120}}\)(?=:?$)|(?!)))?
    (?:[ ]?:(?![ ]?\d{{1,3}}(?![^\s;,]{{0,3}}[\w ]*[a-z]{{2}}))
      |(?(start)(?:$|[ ]?-[ ]|(?P<bare>[ ](?-i:(?=[A-Z$]))))|(?!)))
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_WITHOUT_A_COLON = (
    "traits",
    "advantages",
    "disadvantages",
    "skills",
    "spells",
    "attacks",
    "notes",
    "equipment",
    "gear",
)
_LABELLED = re.compile(r"[A-Z][\w ']{1,24}: (?!\d)")
_ASIDES = re.compile(
    r"(?im)^(?:monster |creature )?(?:class|type|race|species|origin|source|player|gender|sex|size(?=: [a-z]))\b"
    r"(?::|(?<!sex) (?-i:(?=[A-Z]))(?![^\n]*(?:-\d\d?\b|\[-?\d+\]|;))| (?=(?:fe)?male\b))[^\n]*"
)
_LEVELS_IN_A_ROW = re.compile(r"\b[A-Z][\w ()/]{2,30}-\d\d(?:[;,] [A-Z][\w ()/]{2,30}-\d\d){1,20}\b")
_MOST_QUOTED = 300


class NoFigures(Refusal):
    """The text is no stat block at all."""


class StatBlock(NamedTuple):
    recruit: Recruit
    marks: list[Mark]  # they cover every letter and digit of the text


class _Section(NamedTuple):
    role: Role
    start: int  # of its heading
    body: int


def _sections(text: str) -> list[_Section]:
    outside, found = masked(text), [_Section("figure", 0, 0)]
    for heading in _HEADING.finditer(text):
        word, before = heading["word"].lower(), outside[max(0, heading.start() - 80) : heading.start()]
        role = next(role for role, words in _SECTIONS.items() if re.fullmatch(words, word))
        in_list = found[-1].role not in ("figure", "notes")
        if heading["start"] is None:
            is_placed = re.search(r"[.;:,\d\])] $", before) or (found[-1].role == "figure" and not is_prose(before))
            if not is_placed or outside[heading.start()] == "_" or (in_list and role == "notes" and "note" not in word):
                continue
        elif (heading["bare"] and word not in _WITHOUT_A_COLON) or _is_item(text, heading, role, in_list):
            continue
        found.append(_Section(role, heading.start(), heading.end()))
    return found


def _is_item(text: str, heading: re.Match[str], role: Role, in_list: bool) -> bool:
    """`Appearance: Ugly` may be a trait, and `Melee Weapons: Knife-12 [4]` a skill."""
    rest = text[heading.end() : heading.end() + 200].partition("\n")[0]
    if role == "figure":
        return bool(COST.search(rest)) and is_skill_list(rest) and not attacks.DAMAGE.search(rest)
    return in_list and heading["word"].lower() in ("appearance", "tactics") and has_words(rest) and not is_prose(rest)


def _ends_list(role: Role, upper: str, lower: str, inline: bool, after_gap: bool) -> bool:
    """Whether a line is no longer part of the list above it."""
    if lower.startswith("#") or _ASIDES.match(lower):
        return True
    line, run = lower.lstrip("• "), figure_run(lower.lstrip("• "), 0)
    if upper.endswith(",") or (inline and not after_gap and line[0].islower() and not run):
        return False
    has_dice = (
        attacks.DAMAGE.search(line)
        and (level := attacks.LEVEL.search(line))
        and ";" not in masked(line)[: level.start()]
    )
    is_modifier = re.match(r"[\w ]+ [+-]\d", line) or (run == ["dr"] and role in ("traits", "equipment"))
    if re.match(r"(?i)\W*(?:1h|2h|swing|thrust|thrown):? ", line) and attacks.DAMAGE.search(line):
        return True
    if (has_dice and (inline or role not in ("equipment", "spells"))) or (
        run and not is_modifier and (len(run) > 1 or not has_words(FIGURE.sub("", masked(line))))
    ):
        return True
    if role in ("traits", "equipment") and not upper.endswith(";") and is_skill_list(line) and "[" not in line:
        return True
    if not inline:
        return (
            role != "traits" and bool(_LABELLED.match(line)) and role != "equipment" and not re.search(r"\d", line)
        ) or (after_gap and is_prose(line) and not lower.startswith("•") and line.endswith("."))
    is_finished = after_gap or (upper.endswith(".") and not re.search(r"\b(?:vs|pp?|lbs?)\.$", upper))
    return (
        not upper.endswith(";")
        and (is_finished or bool(_LABELLED.match(line)))
        and (upper.endswith(".") or lower[0] != "•")
    )


def _end_of_list(text: str, outside: str, section: _Section, end: int) -> int:
    first, *lines = text[section.body : end].split("\n")
    at, upper, after_gap = section.body + len(first), first.strip(), False
    for line in lines:
        is_first = not upper
        if has_words(line):
            if outside[at] != "_" and _ends_list(
                section.role, upper, line, has_words(first), after_gap and not is_first
            ):
                return at
            upper = line
        at, after_gap = at + 1 + len(line), not line
    return end


def _read_lines(lines: LineReader, marker: Marker, npc: Npc, text: str, span: tuple[int, int], in_notes: bool) -> None:
    """A line such as `Class: Mundane` is a note by itself."""
    start, end = span
    for aside in _ASIDES.finditer(text, start, end):
        if not FIGURE.search(aside[0]):
            lines.read(start, aside.start(), in_notes)
            marker.mark(*aside.span(), "notes")
            if gender := re.match(r"(?i)(?:gender|sex):? (\w+)\W*$", aside[0]):
                npc.gender = gender[1]
            start = aside.end()
    lines.read(start, end, in_notes)


def _mentioned(npc: Npc, texts: list[str]) -> list[str]:
    """Figures in prose stay prose. Those that matter, and that nothing else gives, are pointed out."""
    wanted = {*CORE, "dr", "dodge", "parry", "block"} - npc.figures.keys()

    def is_another_dr(found: re.Match[str]) -> bool:
        is_its_own = not re.search(r"(?i)shield|buckler|\bHP\b", found.string)
        return keys_of(found) == ["dr"] and is_its_own and all(each.amount != int(found["value"]) for each in npc.armor)

    figures = [
        each[0]
        for text in texts
        for each in FIGURE.finditer(text)
        if is_figure(each) and each["value"].isdecimal() and (wanted & {*keys_of(each)} or is_another_dr(each))
    ]
    effects = (
        re.match(r"(?!Notes?:)([A-Z][\w ']{2,30}): .*?\b(\d+d(?:[+-]\d+)?) .{0,20}damage", text) for text in texts
    )
    figures += [f"{each[1]} {each[2]}" for each in effects if each]
    known = {each.name.lower() for each in (*npc.skills, *npc.spells)}
    lists = (each[0] for text in texts for each in _LEVELS_IN_A_ROW.finditer(text))
    return [*map(one_line, figures), *(one_line(each) for each in lists if each.partition("-")[0].lower() not in known)]


def marked_stat_block(original: str, fallback_name: str = "NPC") -> StatBlock:
    if len(original) > MAX_LENGTH:
        raise Refusal(_("A stat block has at most {most_length:,} characters.").format(most_length=MAX_LENGTH))
    source, npc = tidied(original), Npc()
    text, marker = source.text, Marker(source)
    lines, outside, sections = LineReader(text, npc, marker), masked(text), _sections(text)
    for section, end in zip(sections, [*(each.start for each in sections[1:]), len(text)], strict=True):
        is_note = section.role == "notes"
        has_remark = bool(re.search(r"\(.*[a-z]", text[section.start : section.body]))
        marker.mark(section.start, section.body, "notes" if is_note or has_remark else "heading")
        start = section.body
        if section.role not in ("figure", "notes"):
            start = _end_of_list(text, outside, section, end)
            ListReader(text, npc, marker).read(section.role, section.body, start)
        _read_lines(lines, marker, npc, text, (start, end), is_note)
    if not npc.figures:
        raise NoFigures(_("No figures were found. Give at least one, such as “Orc HP 12 HT 11”."))
    if lines.copies == 0:
        raise Refusal(_("The number of copies must be at least 1."))
    check_room(lines.copies or 1)
    npc.name = npc.name or fallback_name
    if mentioned := _mentioned(npc, [*marker.texts("notes"), *npc.notes]):
        npc.warnings.append(_("Left as prose, and not used: {text}.").format(text=listed(mentioned)))
    if unread := "; ".join(map(trimmed, marker.texts("unread"))):
        shown = unread if len(unread) <= _MOST_QUOTED else f"{unread[:_MOST_QUOTED]}…"
        npc.warnings.insert(0, _("Not understood, and kept in the notes: {text}").format(text=shown))
    npc.notes[:0] = (one_line(each).lstrip(";,.:# ") for each in marker.texts("notes", "unread"))
    return StatBlock(Recruit(npc.sheet(), copies=lines.copies or 1, npc=True), marker.in_original(original))
