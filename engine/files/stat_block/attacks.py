"""An attack as it is written: `Knife (13): 1d cut, Reach C, 1, or 1d-1 imp`, `Hatchet damage 2d cut`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.files.stat_block.words import has_words, is_prose, masked, one_line, trimmed
from engine.sheet.damage import TYPE_WORDS

_TYPE = rf"(?:{TYPE_WORDS}|impl|crsh|slashing|bludgeoning|fire|acid|pi[ ]?(?:\+\+?|-)(?!\w))(?![a-z])"
_OTHER_TYPES = {"impl": "imp", "crsh": "cr", "slashing": "cut", "bludgeoning": "cr", "fire": "burn", "acid": "cor"}
_ADDS = r"[ ]?[+-][ ]?\d{1,4}(?!\d|[ ]?d\b)"
_DICE = rf"\d{{1,4}}(?:d6?|[ ]di(?:c)?e\b)(?:{_ADDS})?(?:[ ]?x[ ]?\d{{1,4}}(?={_TYPE}|[ (]))?"
_DIVISOR = r"[ ]?\((?:\d{1,3}|0?\.\d\d?|∞)\)"
_DAMAGE = rf"""
    (?<![\w.$+])(?<![\dd]/)(?:
        (?P<dice>{_DICE})(?![ ](?:sec|min|hour|day|turn|round|yard|yd|feet|of[ ](?!{_TYPE})))
      | (?P<muscle>(?:thrust|thr|swing|sw)(?:{_ADDS}|\+{_DICE}|(?=(?:{_DIVISOR})?[ ]?{_TYPE})))
      | (?P<flat>\d{{1,3}})(?:[ ](?:points?|pts?\.?)(?:[ ]of)?)?(?=(?:{_DIVISOR})?[ ](?!fatigue|fp|fire){_TYPE})
    )
    (?P<divisor>{_DIVISOR})?
    (?:
        (?:(?:[ ]points)?[ ]of)?[\s,]?(?P<open>\()?(?P<type>{_TYPE})(?(open)\))(?P<blast>[ ]ex(?:p|plosi\w+)?\b)?
      | (?![a-z\d])
    )
    (?P<late>{_DIVISOR})? (?:[ ]?(?P<fragments>\[{_DICE}[^\]\n]{{0,12}}\]))? (?:[ ](?:damage|dmg)\b(?!:))?
"""
_FLAGS = re.IGNORECASE | re.VERBOSE
DAMAGE = re.compile(_DAMAGE, _FLAGS)
_BEFORE_DAMAGE = r"[\s,;:-]{0,3}(?:(?:damage|dmg|dam|swing|sw|thrust|thr|for|does|deals)[.:]?[ ]){0,2}"
_DAMAGE_AFTER_REACH = r"(?:reach|range|acc)\b[^\n]{0,60}\dd"
_SOON_DAMAGE = rf"(?={_BEFORE_DAMAGE}(?:{_DICE}|{_DAMAGE_AFTER_REACH}|(?:thrust|thr|swing|sw)(?:[+-]\d|[ ]{_TYPE})))"
# What follows an attack's name and gives its level.
LEVEL = re.compile(
    rf"""
    (?<=[^\s,;.:•(])(?<![\d ]d)(?:
        [ ]?[(\[]
        (?:
            (?:(?![^()\n]{{0,20}}(?:resist|\bHT|will|roll|\bST\b|cost|range|reach|acc))[a-z/ ]{{2,20}}[: -]{{1,2}})?
            (?P<bracketed>\d{{1,2}})(?![\d.]|[ ]?d)(?P<more>[^()\[\]\n]{{0,40}}) | - | n/a
        )
        [)\]] (?:[ ]?\((?P<repeats>x\d|[^()\d\n]{{1,30}})\))?
        (?:[ ]?:|[ ]-(?=[ ])|{_SOON_DAMAGE}|(?=[ ](?:range|reach)[ ][\dC]))
      | (?<!\bacc)(?<!\brof)(?<!\brcl)(?<!reach)(?<!parry)(?<!\bDB)
        (?:[ ]?[-@][ ]?|[,:]?[ ](?:-[ ])?(?:(?:skill|level|sl)[: -]{{0,2}})?)(?P<bare>[0-3]?\d)(?![\d.]|d)
        (?:(?:(?<=-\d\d)|(?<=-\d)):(?![ ]skill)|[ ]?\(?{_SOON_DAMAGE})
    )""",
    _FLAGS,
)
_REACH = r"(?:C|\d{1,2})\*?(?:[ ]?[,/-][ ]?(?:C|\d{1,2})\*?(?![\w/]|[ ]d(?:ic?e)?\b))*(?![\w/])"
_YARDS = r"x?[ ]?\d{1,6}(?:[,.]\d{1,3})?"
_PROPERTIES = {
    "reach": rf"(?:at[ ])?reach[:=]?\s?({_REACH})|\((C(?:,[ ]?\d)?)\)|(?<=[a-z+][ ])((?-i:C)(?:[,-][ ]?\d)?)(?![\w.])",
    "range": rf"(?:range|rng)[:=]?\s?({_YARDS}(?:[ ]?/[ ]?{_YARDS})?)(?:[ ](?:yards|yds?)\b)?"
    rf"|(\d{{2,5}}/[\d,]{{2,6}}\d?)\b",
    "half": rf"1/2[ ]?D(?:am)?[:=]?\s?({_YARDS})",
    "max": rf"max(?:[ ]range)?[:=]?\s?({_YARDS})",
    "accuracy": r"acc(?:uracy)?[:=]?\s?\+?(\d{1,2}(?:\+\d)?)",
    "rate_of_fire": r"rof[:=]?\s?(\d{1,3}!?(?:x\d{1,3})?)",
    "shots": r"shots[:=]?\s?((?:\d{1,4}|T)(?:\+\d)?(?:[ ]?\(\d{1,3}i?\))?)",
    "bulk": r"bulk[:=]?\s?(-?\d{1,2})",
    "recoil": r"(?:rcl|recoil)[:=]?\s?(\d{1,2})",
    "parry": r"parry[:=]?\s?([+-]?\d{1,2}[UF]?|no\b)(?![\d/])",
    "block": r"block[:=]?\s?(\d{1,2})\b",
    "level": r"(?:skill(?:[ ]level)?|level|sl|to[ ]hit)[:=]?[ ](\d{1,2})\b(?![ ]?d\b)",
    "ranged": r"(ranged)(?:[ ]attack)?(?:,[ ]with)?\b",
    "": r"(?:damage|dmg|dam)\b[.:]?(?=[ ](?:\d|sw|thr))|melee\b(?=[,.;])",
}
_PROPERTY = {key: re.compile(rf"(?<![\w/])(?:{pattern})", _FLAGS) for key, pattern in _PROPERTIES.items()}
_BARE_TYPE = re.compile(rf"(?: or |/)({_TYPE})", re.IGNORECASE)
_FOLLOW_UP = re.compile(
    r",?\s?(?:\+|plus\b|and\b|with\b(?=\s(?:a )?(?:follow|linked))|follow-?up|linked)(?:\([^()]*\)|[^.;(]|\.(?=\d))*",
    re.IGNORECASE,
)
_PLUS = re.compile(r",? ?(?:\+|plus|follow|linked)", re.IGNORECASE)
_REMARK = re.compile(r" ?\([^()\n]*\)")
_CONNECTOR = re.compile(r"[\s,;:./()-]|(?:or|either)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;:./()]+")
_USAGE = re.compile(
    r"(?:(?:swing|sw|swung|thrust|thr|thrusting|thrown|throw|stab|slash|cut|chop|bash|melee|(?:one|two|1|2).?(?:handed|hands?|h)|"
    r"in|when|if|with|as|a|for|on)\b ?)+",
    re.IGNORECASE,
)
_USAGE_AFTER = re.compile(rf" ?\(({_USAGE.pattern})\)", re.IGNORECASE)
_GAP = re.compile(r"[.;,\n]\s*(?:or |and )?")
_NOT_A_NAME = re.compile(r"\b(?:reach|acc|rof|skill|parry|block|ST|HT)\b", re.IGNORECASE)
_MOST_WORDS_IN_A_LABEL = 3


@dataclass
class Mode:
    """One way of attacking, as a row of the Weapons table has it."""

    name: str
    level: int | None = None
    usage: str = ""
    damage: str = ""
    properties: dict[str, str] = field(default_factory=dict)
    notes: str = ""
    is_choice: bool = False  # one of several weapons that share a level


def _damage_text(found: re.Match[str], other_type: str = "") -> str:
    amount = re.sub(r" dic?e|d6", "d", (found["dice"] or found["muscle"] or found["flat"]).lower()).replace(" ", "")
    divisor, kind = (found["divisor"] or found["late"] or "").strip(), (other_type or found["type"] or "").lower()
    kind = _OTHER_TYPES.get(kind, re.sub(r"^pi (?=[+-])", "pi", kind))
    return one_line(f"{amount}{divisor} {kind}{found['blast'] or ''} {found['fragments'] or ''}")


def is_usage(name: str) -> bool:
    return bool(_USAGE.fullmatch(name))


def _property_at(text: str, at: int) -> tuple[str, re.Match[str]] | None:
    return next(((key, found) for key, pattern in _PROPERTY.items() if (found := pattern.match(text, at))), None)


def end_of_figures(text: str, at: int, end: int) -> int:
    """Where an attack ends in a line that goes on to other things: after its last damage, reach or the like."""
    sure, has_damage = at, False
    while at < end:
        found = DAMAGE.match(text, at) or (has_damage and _BARE_TYPE.match(text, at))
        if not found and (pair := _property_at(text, at)):
            is_own = pair[0] != "block" and not (pair[0] == "parry" and re.search(r"[.;] ?$", text[sure:at]))
            found = pair[1] if is_own else None
        if not found and has_damage and at == sure:
            found = _REMARK.match(text, at) or (_FOLLOW_UP.match(text, at, end) if _PLUS.match(text, at) else None)
        if found:
            sure = at = found.end()
            has_damage = has_damage or found.re is DAMAGE
        elif gap := _CONNECTOR.match(text, at) or (_USAGE.match(text, at) if has_damage else _WORD.match(text, at)):
            if (
                not has_damage
                and re.match(r"[.;] ", text[at : at + 2])
                and not DAMAGE.search(text, at, min(end, at + 24))
            ):
                return at
            at = gap.end()
        else:
            break
    return sure if has_damage else end


def next_attack(text: str, at: int, end: int) -> int:
    """Where another attack with its own level starts, or else the end."""
    for level in LEVEL.finditer(text, at, end):
        before = masked(text[at : level.start()])
        cuts = [found.end() for pattern in (_GAP, DAMAGE) for found in pattern.finditer(before)]
        name = before[max(cuts, default=len(before)) :]
        if re.match(r" ?[^\W\d]", name) and not is_prose(name) and not _NOT_A_NAME.search(name):
            return at + max(cuts)
    return end


def attacks_in(text: str) -> Iterator[str]:
    at = 0
    while at < len(text):
        level = LEVEL.search(text, at)
        start, at = at, next_attack(text, level.end(), len(text)) if level else len(text)
        yield text[start:at]


class _Body:
    """What follows an attack's name. Words before a later damage name its usage, or another weapon."""

    def __init__(self, name: str, level: int | None) -> None:
        self.modes = [Mode(name, level)]
        self._remarks: list[str] = []
        self._loose = ""  # since the last thing that was understood
        self._early: dict[str, str] = {}  # properties that wait for their damage
        self._first_label = ""

    def _flush(self) -> None:
        text = trimmed(re.sub(r"\(\s*\)|^[\s,;]*or\b|\bor[\s,]*$", "", self._loose))
        if text.count("(") != text.count(")"):
            text = trimmed(re.sub(r"[()]", " ", text))
        self._remarks += [text] if re.search(r"\w", text) else []
        self._loose = ""

    def _label(self) -> str | None:
        """The few words just before a damage. None where it stands in a sentence."""
        before, _gap, label = re.sub(r"[.;)]\s|,\s(?=\S)|\bor\b", "\0", self._loose.rstrip(" \n(:,-")).rpartition("\0")
        label = trimmed(label.replace(")", ""))
        if len(label.split()) > _MOST_WORDS_IN_A_LABEL or (is_prose(label) and not _USAGE.fullmatch(label)):
            return None
        if not _USAGE.fullmatch(label) and re.search(
            r"\b(?:to|by|of|at|than|then|extra|another|takes?|suffers?)$|(?i:\+|follow|linked|plus)", label
        ):
            return None
        self._loose = self._loose[: self._loose.rfind(label.split()[0])] if label else self._loose
        return label if not is_prose(before) or label or not self.modes[0].damage else None

    def _damage(self, found: re.Match[str]) -> bool:
        last = self.modes[-1]
        if not found["type"] and (last.damage or is_prose(self._loose)) and not re.search(r"\bor $|/$", self._loose):
            return False
        label = self._label()
        if last.damage and label is None:
            return False
        self._flush()
        names_usage = is_usage(label or "")
        if not last.damage:
            self._first_label = "" if names_usage else label or ""
        elif label and not names_usage:
            if self._first_label:
                for mode in self.modes:
                    mode.name = self._first_label
            level = last.level if self._first_label or last.is_choice else None
            self.modes.append(Mode(label, level, is_choice=bool(level)))
            self._first_label = ""
        else:
            self.modes.append(Mode(last.name, last.level, is_choice=last.is_choice))
        mode = self.modes[-1]
        says_more = names_usage and not mode.name.lower().endswith(f" {label}".lower())
        other = DAMAGE.match(found.string, found.end() + 4) if found.string.startswith(" or ", found.end()) else None
        shared = (other and not found["type"] and other["type"]) or ""  # `1d or 2d burning`
        mode.damage, mode.usage = _damage_text(found, shared), (label or "") if says_more else ""
        mode.properties |= self._early
        self._early = {}
        return True

    def _property(self, key: str, value: str) -> bool:
        if self.modes[-1].damage and (another := re.search(r"[;,.] ?([A-Z][\w '-]{1,30}) \($", self._loose)):
            self._loose = self._loose[: another.start()]
            self.modes.append(Mode(another[1]))
        last = self.modes[-1]
        family = [mode for mode in self.modes if mode.name == last.name or last.is_choice]
        if key == "level" and (last.level is not None or is_prose(self._loose)):
            return False
        if key in ("parry", "block") and is_prose(self._loose):
            return False
        self._flush()
        if key == "level":
            for mode in family:
                mode.level = int(value)
        elif not last.damage or key in last.properties:
            self._early[key] = value
        else:
            for mode in family:
                mode.properties.setdefault(key, value)
        return True

    def read(self, text: str) -> list[Mode]:
        at = 0
        while at < len(text):
            aside = _REMARK.match(text, at) if self.modes[-1].damage and not has_words(self._loose) else None
            if aside and (other := DAMAGE.search(aside[0])):
                self._aside(aside[0], other)
                at = aside.end()
                continue
            damage, pair = DAMAGE.match(text, at), _property_at(text, at)
            if damage and self._damage(damage):
                at = self._after_damage(damage)
            elif pair and self._property(pair[0], next(filter(None, pair[1].groups()), "")):
                at = pair[1].end()
            else:
                end = (damage or _WORD.match(text, at) or re.compile(r"(?s).").match(text, at)).end()  # type: ignore[union-attr]
                self._loose, at = self._loose + text[at:end], end
        self._flush()
        last = self.modes[-1]
        self._remarks += [f"{key} {value}" for key, value in self._early.items() if value and key in last.properties]
        last.properties = self._early | last.properties
        self.modes[0].notes = "; ".join(filter(None, [self._first_label, *self._remarks]))
        return self.modes

    def _aside(self, bracket: str, damage: re.Match[str]) -> None:
        """Damage in brackets after a damage is no new attack. After thrust or swing, it is the finished dice."""
        mode = self.modes[-1]
        if mode.damage[0].isalpha() and damage["dice"] and trimmed(bracket.strip(" ()")) == damage[0]:
            self._remarks.append(mode.damage)
            mode.damage = _damage_text(damage, damage["type"] or mode.damage.partition(" ")[2])
        else:
            self._remarks.append(bracket.strip()[1:-1])

    def _after_damage(self, damage: re.Match[str]) -> int:
        text, at, mode = damage.string, damage.end(), self.modes[-1]
        while damage["type"] and (other := _BARE_TYPE.match(text, at)):
            self.modes.append(Mode(mode.name, mode.level, damage=_damage_text(damage, other[1])))
            at = other.end()
        if usage := _USAGE_AFTER.match(text, at):
            mode.usage, at = usage[1], usage.end()
        follow_up = _FOLLOW_UP.match(text, at)
        if follow_up and re.search(
            rf"(?i)follow|linked|^\W*(?:plus |and )?(?:{_DICE}|\d+ (?:points? )?{_TYPE})", follow_up[0]
        ):
            more = re.split(r"(?i),? (?=reach|range|acc\b)", follow_up[0])[0]
            self.modes[-1].damage += f" {one_line(more).lstrip(', ')}"
            return at + len(more)
        return at


def read_attack(text: str) -> list[Mode]:
    """The text is one attack, from its name on."""
    level, damage = LEVEL.search(text), DAMAGE.search(text)
    if level and not (damage and damage.start() < level.start()):
        name, stated = text[: level.start()], level["bracketed"] or level["bare"]
        body = f"{level['more'] or ''}. {level['repeats'] or ''} {text[level.end() :]}"
        name = re.sub(r"(?i) ?\((?:skill|level)?$", "", name)
    else:
        starts = [
            found.start() for found in (damage, re.search(r":|(?i:,? (?:damage|dmg|reach|skill)\b)", text)) if found
        ]
        cut = min(starts, default=len(text))
        cut = len(masked(text)[: cut + 1].rstrip("_")) - 1 if masked(text)[cut : cut + 1] == "_" else cut
        name, stated, body = text[:cut], None, text[cut:]
    modes = _Body(trimmed(name), int(stated) if stated else None).read(body)
    for mode in modes:
        if (
            not mode.usage
            and sum(each.name == mode.name for each in modes) > 1
            and (found := DAMAGE.match(mode.damage))
        ):
            is_shared = sum(each.name == mode.name and each.damage.endswith(f" {found['type']}") for each in modes) > 1
            mode.usage = (found["dice"] if is_shared else found["type"]) or ""
    return modes
