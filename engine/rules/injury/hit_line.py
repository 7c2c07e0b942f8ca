"""Reads the hit line: `[N x] AMOUNT[(DIVISOR)] [TYPE] [LOCATION]`, and plain words for the rest."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from engine.dice import DICE_PATTERN, Dice, dice_from
from engine.errors import Refusal
from engine.rules.injury.falling import fall_damage
from engine.rules.state.hit import Hit
from engine.sheet.armor import protection
from engine.sheet.body import known_as, parts_of
from engine.sheet.damage_types import TYPE_BY_WORD, WORKED_OUT
from engine.sheet.hit_filter import FACING_WORDS, FIRE, SOURCE_WORDS, parse_filter
from engine.sheet.injury_traits import UNNAMED_SOURCE, injury_traits
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.sheet.stats import wound_hp
from engine.text import number, parse_number, parse_whole, plain
from engine.translation import _
from engine.values import per_value

MAX_BURST = 100
MAX_LINE = 200
_FLAG_WORDS = {
    "random": ("random", "rnd", "?"),
    "explosion": ("ex", "exp", "explosion", "explosive"),
    "area": ("area", "large area", "large-area"),
    "internal": ("internal", "in blood", "in the blood"),
    "ignores_dr": ("no dr", "ignore dr", "ignores dr", "ignoring dr"),
    "halved": ("half", "halved", "1/2d"),
    "dr_halved": ("half dr", "dr halved"),
    "chinks": ("chinks", "chink"),
    "maximum": ("max", "maximum"),
    "falling": ("falling",),
    "doubles_shock": ("double shock",),
    "knocks_down": ("knockdown",),
}
_WRITTEN_FLAGS = ("explosion", "area", "ignores_dr", "internal", "halved", "falling", "doubles_shock", "knocks_down")
_FACING_NAMES = {"side": "the side", "back": "behind", "below": "below"}
_CLASHES = {
    "type": _("“{first}” and “{second}” are two damage types; a hit has one."),
    "parts": _("“{first}” and “{second}” are two locations; a hit has one."),
    "facing": _("“{first}” and “{second}” are two directions; a hit has one."),
    "source": _("“{first}” and “{second}” are two sources; a hit has one."),
}
_BURST = re.compile(r"(\d{1,9})\s*x\s*(?=\d)")
_DIVISOR = re.compile(r"\s*\(([^()]*)\)")
_DISTANCE = re.compile(r"(?:\bat|@)\s*(\d{1,9})\s*(?:yards?|yds?|y)?(?![a-z\d])|(\d{1,9})\s*(?:yards?|yds?|y)\b")
_TIMES = re.compile(r"(?<![a-z])x\s*(\d{1,9})\b|\b(double|triple)\b(?! shock)")
_FALL = re.compile(r"falls?\s*(\d{1,6}(?:[.,]\d+)?)\s*(?:yards?|yds?|y)?(?![a-z\d])(.*)")
_PLACELESS = ("tox", "drain", "fp")
_FOLLOW_UP = re.compile(r"(?:\bthen|\bplus|\+?\s*follow.?up)\s*(?=\d)")
_Meaning = tuple[str, Any]  # a field of Hit, and its value


class HitLine(NamedTuple):
    hit: Hit
    times: int = 1


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


@per_value
def place_words(sheet: Sheet) -> dict[str, tuple[str, ...]]:
    """Every way to name a place on this body, with the parts that it may mean."""
    loose: dict[str, list[str]] = defaultdict(list)
    exact: dict[str, list[str]] = defaultdict(list)
    for part in parts(sheet).values():
        exact[part.name].append(part.id)
        words = part.name.split()
        names = {part.location.name.lower(), *known_as(part.location)}
        if len(words) > 1 and words[0] in ("left", "right"):
            names |= {f"{words[0][0]} {' '.join(words[1:])}", "".join(word[0] for word in words)}
        for name in sorted(names):
            loose[name].append(part.id)
    return {name: tuple(ids[:100]) for name, ids in (loose | exact).items() if name}


@per_value
def source_words(sheet: Sheet) -> list[str]:
    """The sources, such as silver, that this character's Vulnerabilities, bane and DR name."""
    traits = injury_traits(sheet)
    conditions = [traits.bane, *(source for source, _times in traits.vulnerabilities)]
    conditions += [layer.against for guard in protection(sheet).values() for layer in guard.layers]
    return list(dict.fromkeys(source for each in dict.fromkeys(conditions) for source in parse_filter(each).sources))


@per_value
def _vocabulary(sheet: Sheet) -> dict[str, _Meaning]:
    words: dict[str, _Meaning] = {source: ("source", source) for source in source_words(sheet)}
    words |= {word: ("source", source) for word, source in SOURCE_WORDS.items()}
    words |= {word: ("facing", facing) for word, facing in FACING_WORDS.items()}
    words |= dict.fromkeys((UNNAMED_SOURCE, "vuln"), ("source", UNNAMED_SOURCE))
    words |= {word: ("parts", ids) for word, ids in place_words(sheet).items()}
    words |= {word: (flag, True) for flag, spellings in _FLAG_WORDS.items() for word in spellings}
    words |= {word: ("type", key) for word, key in TYPE_BY_WORD.items()}
    words |= dict.fromkeys(("to", "the", "from", "damage", ","), ("", None))
    return {_squeezed(word): meaning for word, meaning in words.items()}


def _read_words(text: str, sheet: Sheet) -> list[tuple[str, _Meaning]]:
    """Split text into known words wherever its spaces fall, with as few words as will do."""
    vocabulary, letters = _vocabulary(sheet), _squeezed(text)
    readings: dict[int, list[str]] = {0: []}
    for start in range(len(letters)):
        for end in range(start + 1, len(letters) + 1) if start in readings else ():
            if letters[start:end] in vocabulary and len(readings[start]) + 1 < len(readings.get(end, letters + "x")):
                readings[end] = [*readings[start], letters[start:end]]
    if len(letters) in readings:
        return [(word, vocabulary[word]) for word in readings[len(letters)]]
    understood, typed = max(readings), text.split()
    while understood >= len(typed[0]):
        understood -= len(typed.pop(0))
    removed = {
        name
        for location in sheet.body.locations
        for part in parts_of(location)
        for name in (part.name, *known_as(location))
    }
    if typed[0] in removed:
        raise Refusal(_("This character has no “{typed}” to hit.").format(typed=typed[0]))
    if typed[0] in ("left", "right") and len(typed) > 1:
        typed[0] += f" {typed[1]}"
    raise Refusal(_("“{typed}” is neither a damage type nor a location on this body.").format(typed=typed[0]))


def _read_rest(amount: Dice, text: str, sheet: Sheet) -> Hit:
    fields: dict[str, Any] = {}
    if match := _DIVISOR.search(text):
        if match[1].strip() in ("∞", "inf"):
            fields["ignores_dr"] = True
        else:
            fields["divisor"] = parse_number(match[1], _("The armor divisor"))
            if not 0.01 <= fields["divisor"] <= 1_000_000:
                raise Refusal(
                    _("The armor divisor must be from 0.01 to 1,000,000, not “{text}”.").format(text=match[1])
                )
        text = text.replace(match[0], " ", 1)
    if match := _DISTANCE.search(text):
        fields |= {"explosion": True, "distance": int(match[1] or match[2])}
        text = text.replace(match[0], " ", 1)
    if match := _TIMES.search(text):
        fields["times"] = parse_whole(match[1] or ("2" if match[2] == "double" else "3"), _("The multiplier"), 1, 100)
        text = text.replace(match[0], " ", 1)
    said: dict[str, str] = {}
    for word, (field, value) in _read_words(text, sheet):
        if field in said and fields[field] != value:
            raise Refusal(_CLASHES[field].format(first=said[field], second=word))
        if field:
            fields[field], said[field] = value, word
    if "type" not in fields and fields.get("source") in (FIRE, "electricity"):
        fields["type"] = "burn"
    fields["dr_halved"] = fields.pop("chinks", 0) + fields.get("dr_halved", 0)
    hit = Hit(Dice(adds=max(0, amount.most)) if fields.pop("maximum", False) else amount, **fields)
    if hit.random and (hit.parts or hit.area):
        first, second = said["random"], said.get("parts") or said["area"]
        raise Refusal(_("“{first}” does not go with “{second}”.").format(first=first, second=second))
    if hit.type in WORKED_OUT and hit.divisor != 1:
        raise Refusal(_("An armor divisor needs a damage type, such as “pi”."))
    if hit.type in WORKED_OUT and (hit.explosion or hit.source or hit.dr_halved):
        word = said.get("source") or said.get("explosion") or said.get("chinks") or said.get("dr_halved") or "at"
        raise Refusal(_("“{word}” needs a damage type, such as “cr”.").format(word=word))
    return hit


def _placed(hit: Hit, aimed: Hit) -> Hit:
    return (
        hit.but(parts=(), random=False) if hit.type in _PLACELESS else hit.but(parts=aimed.parts, random=aimed.random)
    )


def parse_line(text: str, sheet: Sheet) -> HitLine:
    """A follow-up lands where the hit does, so the location may be typed after either."""
    typed = plain(text).lower()
    if len(typed) > MAX_LINE:
        raise Refusal(_("A hit line has at most {most_line} characters.").format(most_line=MAX_LINE))
    more = _FOLLOW_UP.search(typed, 1)
    line = _read_line(typed[: more.start()].strip() if more else typed, sheet)
    if not more:
        return line._replace(hit=_placed(line.hit, line.hit))
    if _FOLLOW_UP.search(typed, more.end()) or (after := _read_line(typed[more.end() :].strip(), sheet)).times > 1:
        raise Refusal(_("A hit has one follow-up, which is one hit."))
    aimed = [each for each in (line.hit, after.hit) if each.parts or each.random]
    if len({(each.parts, each.random) for each in aimed}) > 1 or (aimed and line.hit.area):
        raise Refusal(_("A follow-up lands where the hit does. Name one location."))
    hit = _placed(line.hit, aimed[0] if aimed else line.hit)
    return line._replace(hit=hit.but(follow_up=after.hit.but(parts=(), random=False)))


def _read_line(typed: str, sheet: Sheet) -> HitLine:
    if fall := _FALL.match(typed):
        yards, is_soft = parse_number(fall[1], _("The height"), 0), "soft" in fall[2]
        dice = fall_damage(wound_hp(sheet), yards, hard=not is_soft)
        return HitLine(_read_rest(dice, f"cr falling {re.sub(r'soft|hard', ' ', fall[2])}", sheet))
    times = 1
    if burst := _BURST.match(typed):
        times, typed = int(burst[1]), typed[burst.end() :]
        if not 1 <= times <= MAX_BURST:
            raise Refusal(_("A burst has from 1 to {most_burst} hits.").format(most_burst=MAX_BURST))
    flat = re.match(r"\d+", typed)
    if not typed:
        raise Refusal(_("Start with an amount, such as 8 or 2d+1."))
    if not flat:
        word = typed.split()[0]
        raise Refusal(_("Start with an amount, such as 8 or 2d+1, not “{word}”.").format(word=word))
    if len(flat[0]) > 12:
        raise Refusal(_("The amount has more than 12 digits, which is the limit."))
    rolled = re.match(DICE_PATTERN, typed)
    if rolled and not re.match(r"\s*(drain|damage|double)", typed[flat.end() :]):
        return HitLine(_read_rest(dice_from(rolled), typed[rolled.end() :], sheet), times)
    total = re.match(r"\d+(?:\s*[+-]\s*\d{1,9}(?!\s*d\b|\d)){0,6}", typed) or flat
    amount = max(0, sum(map(int, re.findall(r"[+-]?\d+", "".join(total[0].split())))))
    return HitLine(_read_rest(Dice(adds=amount), typed[total.end() :], sheet), times)


def line_text(line: HitLine, place: str) -> str:
    """The line as text again, aimed at another place."""
    hit = line.hit
    words = [
        f"{line.times}x" if line.times > 1 else "",
        f"{hit.amount}({number(hit.divisor)})" if hit.divisor != 1 else str(hit.amount),
        "" if hit.type == "injury" else hit.type,
        *(_FLAG_WORDS[flag][0] for flag in _WRITTEN_FLAGS if getattr(hit, flag)),
        *(_FLAG_WORDS[flag][0] for flag in ("dr_halved", "chinks")[: hit.dr_halved]),
        f"x{hit.times}" if hit.times > 1 else "",
        f"at {hit.distance}" if hit.distance else "",
        hit.source,
        "" if hit.facing == "front" else f"from {_FACING_NAMES[hit.facing]}",
        place,
        f"then {line_text(HitLine(hit.follow_up), '')}" if hit.follow_up else "",
    ]
    return " ".join(filter(None, words))
