"""Which hits a DR, a Vulnerability or a bane counts against. The words that say so are read here, and nowhere else."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from engine.sheet.damage_types import PIERCING, TYPE_BY_WORD, DamageType
from engine.text import folded

Facing = Literal["front", "side", "back", "below"]
FACING_WORDS: dict[str, Facing] = {
    **dict.fromkeys(("front", "frontal"), "front"),
    **dict.fromkeys(("side", "sides", "flank"), "side"),
    **dict.fromkeys(("back", "behind", "rear"), "back"),
    **dict.fromkeys(("below", "underside", "beneath", "sole", "soles", "underside foot"), "below"),
}
_BURNS: tuple[DamageType, ...] = ("burn", "tbb")
_TYPES: dict[str, tuple[DamageType, ...]] = {
    **{word: (key,) for word, key in TYPE_BY_WORD.items() if key not in ("injury", "drain", "fp")},
    **dict.fromkeys(("pi", "piercing"), PIERCING),
    **dict.fromkeys(("burn", "burning"), _BURNS),
    "acid": ("cor",),
    "physical": ("cr", "cut", "imp", *PIERCING),
    "energy": (*_BURNS, "cor"),
    "ballistic": ("cut", *PIERCING),
}
FIRE = "fire"
# Other words for a source.
SOURCE_WORDS = {
    **dict.fromkeys(("fire", "heat", "flame", "flames"), FIRE),
    **dict.fromkeys(("electricity", "electrical", "electric", "lightning"), "electricity"),
    **dict.fromkeys(("cold", "ice", "frost"), "cold"),
    **dict.fromkeys(("magic", "magical"), "magic"),
    **dict.fromkeys(("psi", "psionic", "psionics"), "psi"),
}
_NEGATION = re.compile(r"\b(?:non\b-?|not\b|except\b|all but\b|other than\b|anything but\b|excluding\b)")
_FILLER = re.compile(
    r"\b(?:against|vs|versus|from|to|the|of|on|for|only|all|any|attacks?|damage|types?|weapons?|limited|directional|"
    r"very|common|occasional|rare)\b|[+-]\d+ ?%|[.:()\[\]]"
)
_MOST_WORDS_IN_A_SOURCE = 2


class Exposure(NamedTuple):
    """What a filter needs to know of a hit."""

    type: DamageType | None = None
    source: str = ""  # such as silver or toes, where the hit names one
    facing: Facing = "front"


class HitFilter(NamedTuple):
    """A hit passes if it has any of the types, sources or facings; or, for an exception, none of them."""

    types: frozenset[DamageType] = frozenset()
    sources: tuple[str, ...] = ()  # substances, and parts of a location
    facings: frozenset[Facing] = frozenset()
    exception: bool = False
    understood: bool = True  # if not, its whole text is a source that a hit must name

    def _is_met(self, hit: Exposure) -> bool:
        source = source_meant(hit.source)
        is_fire = hit.type in _BURNS and source not in ("electricity", "cold")
        return hit.type in self.types or source in self.sources or (is_fire and FIRE in self.sources)

    def passes(self, hit: Exposure) -> bool:
        if not (self.types or self.sources or self.facings):
            return True
        met = self._is_met(hit) or hit.facing in self.facings
        return not met if self.exception else met


def source_meant(word: str) -> str:
    return SOURCE_WORDS.get(word, word)


def _pieces(text: str) -> list[str]:
    pieces = (" ".join(_FILLER.sub(" ", piece).split()) for piece in re.split(r"[,;/&]|\b(?:and|n?or)\b", text))
    return [piece for piece in pieces if piece]


@lru_cache(maxsize=1024)
def parse_filter(text: str) -> HitFilter:
    """`crushing`, `non-burning damage`, `fire or silver`, `not from the front`, `to the sole or toes`."""
    typed = folded(text)
    if re.search(r"\bother (angles|directions)\b", typed):  # the counterpart of DR on the underside
        return HitFilter(facings=frozenset({"below"}), exception=True)
    unread = HitFilter(sources=(typed,), understood=False)
    before, *exceptions = _NEGATION.split(typed)
    if (exceptions and _pieces(before)) or "@" in typed:
        return unread
    types, sources, facings = set[DamageType](), list[str](), set[Facing]()
    for piece in _pieces(" , ".join(exceptions) or before):
        words = piece.split()
        if piece in FACING_WORDS:
            facings.add(FACING_WORDS[piece])
        elif piece in _TYPES:
            types.update(_TYPES[piece])
        elif all(word in _TYPES for word in words):
            types.update(each for word in words for each in _TYPES[word])
        elif len(words) <= _MOST_WORDS_IN_A_SOURCE and FACING_WORDS.keys().isdisjoint(words):
            sources.append(source_meant(piece))
        else:
            return unread
    if facings and types:  # nothing says whether a hit needs both
        return unread
    return HitFilter(frozenset(types), tuple(sources), frozenset(facings), exception=bool(exceptions))
