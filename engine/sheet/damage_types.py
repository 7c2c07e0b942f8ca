"""The types of damage, and the words that people write for them."""

from typing import Literal

# "injury" is already worked out, "drain" is injury that is not trauma, and "fp" is fatigue spent.
DamageType = Literal[
    "cr", "cut", "imp", "pi-", "pi", "pi+", "pi++", "burn", "tbb", "cor", "tox", "fat", "injury", "drain", "fp"
]
PIERCING: tuple[DamageType, ...] = ("pi-", "pi", "pi+", "pi++")
PINPOINT: tuple[DamageType, ...] = ("imp", "tbb", *PIERCING)  # these can be aimed at chinks, eyes and vitals
WORKED_OUT: tuple[DamageType, ...] = ("injury", "drain", "fp")
# The first of each is its full name.
SPELLINGS: dict[DamageType, tuple[str, ...]] = {
    "cr": ("crushing", "crush"),
    "cut": ("cutting",),
    "imp": ("impaling", "impale"),
    "pi-": ("small piercing",),
    "pi": ("piercing", "pierce"),
    "pi+": ("large piercing",),
    "pi++": ("huge piercing",),
    "burn": ("burning",),
    "tbb": (
        "tight-beam burning", "tight beam", "tight-beam", "tight beam burning", "tight beam burn", "tight-beam burn",
    ),
    "cor": ("corrosion", "corrosive"),
    "tox": ("toxic", "poison"),
    "fat": ("fatigue",),
    "injury": ("injury",),
    "drain": ("drain",),
    "fp": ("FP spent",),
}  # fmt: skip
TYPE_BY_WORD: dict[str, DamageType] = {word.lower(): key for key, words in SPELLINGS.items() for word in (key, *words)}
TYPE_CHOICES = {words[0]: key for key, words in SPELLINGS.items() if key not in WORKED_OUT}  # of a weapon
