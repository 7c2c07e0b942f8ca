"""Which parts of a body hold, carry and see, and the traits that matter in using them."""

import re
from typing import Literal, NamedTuple

from engine.sheet.body import Part, known_as
from engine.sheet.bonuses import active_traits
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.values import per_value

Hand = Literal["main", "off"]
_LEGS_IN_WORDS = {"three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10, "many": 8}
_NAME_STARTS = r"(?m)^(?:[\w ]*(?:meta-?trait|morphology|mentality)\W+)?"  # so that a phobia of them does not count
_HANDLESS = re.compile(
    _NAME_STARTS + r"(?:no (?:fine )?manipulators|quadruped|(?:wild|domestic) animal|vermiform|ichthyoid)"
)


class Limbs(NamedTuple):
    arms: dict[str, Hand]  # by the id of each arm and hand
    legs: dict[str, str]  # for the id of each leg and foot, a name that a leg shares with its foot
    leg_count: int
    eyes: frozenset[str]
    can_hold: bool
    ambidextrous: bool
    trained_by_a_master: bool
    mastery: str | None  # what Weapon Master says of its weapons


def _is(part: Part, words: str) -> bool:
    return any(re.search(words, name) for name in known_as(part.location))


def _leg_count(said: str, legs: list[Part]) -> int:
    if re.search(r"^no legs", said, re.MULTILINE):
        return 0
    if extra := re.search(rf"^extra legs.*?\b(\d\d?|{'|'.join(_LEGS_IN_WORDS)})\b", said, re.MULTILINE):
        return int(extra[1]) if extra[1].isdecimal() else _LEGS_IN_WORDS[extra[1]]
    return max(len(legs), 4 if re.search(_NAME_STARTS + "(?:quadruped|extra legs)", said) else 0)


@per_value
def limbs(sheet: Sheet) -> Limbs:
    lines = (
        " ".join([e.name, *(m.name for m in e.modifiers if m.enabled), e.notes[:200]]) for e in active_traits(sheet)
    )
    said = "\n".join(" ".join(line.lower().split()) for line in lines)
    every = [each for each in parts(sheet).values() if each.location.kind in ("limb", "extremity")]
    main = "left" if sheet.left_handed else "right"
    sided = (each for each in every if each.name.startswith(("left ", "right ")) and _is(each, r"arm|hand"))
    walking = [each for each in every if _is(each, r"leg|foot|hoof|paw")]
    count = _leg_count(said, [each for each in walking if each.location.kind == "limb"])
    mastery = re.search(r"^weapon master(.*)", said, re.MULTILINE)
    return Limbs(
        arms={each.id: "main" if each.name.startswith(main) else "off" for each in sided},
        legs={each.id: each.name.partition(" ")[0] if count == 2 else each.id for each in walking},
        leg_count=count,
        eyes=frozenset(key for key, each in parts(sheet).items() if each.location.kind == "eye"),
        can_hold=not _HANDLESS.search(said),
        ambidextrous=bool(re.search(r"^ambidext", said, re.MULTILINE)),
        trained_by_a_master=bool(re.search(r"^trained by a master", said, re.MULTILINE)),
        mastery=mastery[1] if mastery else None,
    )
