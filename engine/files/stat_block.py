"""Stat blocks as books, blogs and PDFs lay them out, and the one-line form `Orc x6 HP 12 HT 11 DR 2`."""

import re
import unicodedata

from engine.campaign.roster import Recruit, check_room
from engine.errors import Refusal
from engine.files.npc import ATTACK, FIGURES, Npc, read_figure, split_list
from engine.text import plain

MAX_LENGTH = 50_000
_NAMES = "|".join(name.replace(" ", r"\s+") for name in sorted(FIGURES, key=len, reverse=True))
_FIGURE = re.compile(
    rf"(?<![^\W\d])(?<!/)(?P<name>{_NAMES})(?:\s*\([^()\d]{{1,20}}\))?\s{{0,20}}[:=]?\s{{0,20}}"
    r"(?P<value>[+-]?\d+(?:[.,]\d+)*(?![d\d])\*?|n/a\b|none\b|no\b|-(?!\w)|—)"
    r"(?P<extra>(?:/\d+\*?)*[UF]?(?: ?\[-?\d+\*?\])?(?: ?\([^()]{1,80}\))?)",
    re.IGNORECASE,
)
_LISTS = {
    **dict.fromkeys(("traits", "advantages", "disadvantages", "perks", "quirks", "features"), "traits"),
    **dict.fromkeys(("skills", "techniques"), "skills"),
    **dict.fromkeys(("equipment", "gear"), "equipment"),
    "spells": "spells",
    **dict.fromkeys(("class", "notes", "note", "description", "tactics"), "notes"),
    **dict.fromkeys(("attributes", "secondary characteristics", "attacks", "weapons", "combat"), ""),
}
_HEADING = re.compile(
    rf"\b(?P<inline>{'|'.join(_LISTS)})(?:(?:/| and )\w+)? ?:|^ *(?P<alone>{'|'.join(_LISTS)})(?: \[-?\d+\])? *$",
    re.IGNORECASE | re.MULTILINE,
)
_ATTACK_START = re.compile(rf"(?:^|(?<=[.;] )|(?<=\d )){ATTACK.pattern}", re.MULTILINE)
_COPIES = re.compile(r"(?:^|\s)x ?(\d{1,9})$|^(\d{1,9}) ?x\s", re.IGNORECASE)
_DERIVED = re.compile(
    r"(?:Damage|Dmg):? \S+/\S+|(?:BL|Basic Lift):? [\d.,]+(?: lbs?)?|[\d,.]{1,12} lbs?", re.IGNORECASE
)


class NoFigures(Refusal):
    """The text is no stat block at all."""


def _tidied(text: str) -> str:
    text = unicodedata.normalize("NFKC", plain(text)).replace("\u00ad", "").replace("\ufeff", "")
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    text = re.sub(r"\*\*|__|^#+ |^[*•] |[|]", " ", text, flags=re.MULTILINE)
    return re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)


def _take_figures(text: str, npc: Npc) -> str:
    """Read the figures, and give back the text without them."""

    def take(match: re.Match[str]) -> str:
        key = FIGURES[" ".join(match["name"].lower().split())]
        if not match["value"][-1].isdigit() and not match["value"].endswith("*"):
            npc.has_fp &= key != "fp"
            return "\0"
        value = read_figure(key, match["value"].rstrip("*"))
        if npc.figures.setdefault(key, value) != value:
            if key in ("st", "dx", "iq", "ht", "hp"):
                raise Refusal(f"{key.upper()} is given twice, with different values. Paste one character at a time.")
            return match[0]
        if key == "dr":
            npc.flexible = "*" in match[0] or "tough skin" in match[0].lower()
            if re.search(r"/|\((?!tough skin\))", match["extra"], re.IGNORECASE):
                npc.warnings.append(f"“{' '.join(match[0].split())}” is taken as DR {value:g} everywhere but the eyes.")
        return "\0"

    return _FIGURE.sub(take, text)


def _take_attacks(text: str, npc: Npc) -> str:
    """Read the attacks, and give back the text before the first."""
    starts = [match for match in _ATTACK_START.finditer(text) if not _FIGURE.match(match[0])]
    for match, following in zip(starts, [*starts[1:], None], strict=False):
        effect = text[match.end() : following.start() if following else None]
        npc.attacks.append((match["name"].strip(), int(match["level"] or match["dashed"]), effect))
    return text[: starts[0].start()] if starts else text


def _read_figures(text: str, npc: Npc) -> list[str]:
    """Gives the pieces of text around the figures."""
    head, *rest = _take_figures(text, npc).split("\0")
    return [head, *(_take_attacks(piece.lstrip(" ;,."), npc) for piece in rest)]


def read_stat_block(text: str, fallback_name: str = "NPC") -> Recruit:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A stat block has at most {MAX_LENGTH:,} characters.")
    text, npc = _tidied(text), Npc()
    headings = list(_HEADING.finditer(text))
    ends = [*(heading.start() for heading in headings), len(text)]
    first = _FIGURE.search(text, 0, ends[0])
    title, *unread = text[: first.start() if first else ends[0]].strip().split("\n")
    pieces = _read_figures("\0" + text[first.start() : ends[0]], npc) if first else []
    for heading, end in zip(headings, ends[1:], strict=True):
        table, body = _LISTS[(heading["inline"] or heading["alone"]).lower()], text[heading.end() : end]
        if not table:
            pieces += _read_figures("\0" + body, npc)
        elif table == "notes":
            npc.notes.append(" ".join(text[heading.start() : end].split()))
        else:
            body = _take_attacks(body.strip(), npc)
            getattr(npc, table).extend(
                split_list(body.replace("\n", ";") if heading["alone"] and ";" not in body else body)
            )
    if not npc.figures:
        raise NoFigures("No figures were found. Give at least one, such as “Orc HP 12 HT 11”.")
    npc.notes[:0] = filter(None, [" ".join(unread).strip()])
    left = [words for piece in pieces if (words := " ".join(_DERIVED.sub("", piece).split()).strip(" ;,.:"))]
    copies = _COPIES.search(title := title.strip(" ;,.:-"))
    if not copies and left and (copies := _COPIES.fullmatch(left[-1])):
        left.pop()
    count = int(copies[1] or copies[2]) if copies else 1
    check_room(count)
    if not count:
        raise Refusal("The number of copies must be at least 1.")
    npc.name = _COPIES.sub("", title).strip() or fallback_name
    if left:
        npc.warnings.append(f"Not understood, and kept in the notes: {'; '.join(left)[:200]}")
        npc.notes += left
    return Recruit(npc.sheet(), copies=count, npc=True)
