"""What a fighter is doing and holding. Like `Supplies`, it is kept out of the `Condition` that the odds merge."""

from typing import Literal

from engine.limits import Amount, Count
from engine.values import Value

DefenseKind = Literal["dodge", "parry", "block"]
Attacking = Literal["attack", "determined", "strong", "double", "all-out attack", "move and attack"]
Maneuver = Literal[
    "", Attacking, "all-out defense", "double defense", "aim", "evaluate", "feint", "concentrate", "wait", "move",
    "ready", "change posture", "do nothing",
]  # fmt: skip
ALL_OUT: tuple[Maneuver, ...] = ("determined", "strong", "double", "all-out attack")
READIES_TO_PICK_UP = 2
NOBODY = "?"  # a foe who is not in the file


class Prepared(Value, frozen=True):
    """What earlier turns have built up against one foe."""

    kind: Literal["aim", "evaluate", "feint"]
    foe: str
    amount: Count  # turns, or the feint's margin
    weapon: str = ""  # that is aimed


class Stance(Value, frozen=True):
    """A weapon is named by its `Handling.key`."""

    maneuver: Maneuver = ""
    favored: DefenseKind | None = None  # by All-Out Defense
    prepared: Prepared | None = None
    parried: tuple[str, ...] = ()  # since the turn began, with a weapon for each time
    blocked: bool = False
    retreated: str = ""  # from this foe
    swung: tuple[str, ...] = ()  # unbalanced weapons that have attacked

    held: str = ""  # empty until a weapon has been used
    dropped: tuple[tuple[str, Count], ...] = ()  # each with the Readies that picking it up still takes
    reloading: Count = 0  # Readies so far
    reloaded: str = ""  # the id of the weapon that they are for
    spells: tuple[str, ...] = ()  # that are kept on
    sustained: str = ""  # the one of those that needs concentration

    last_weapon: str = ""  # by its id; these make the usual attack
    last_foe: str = ""
    last_yards: Amount = 0

    def in_a_new_turn(self) -> "Stance":
        """What was prepared is lost unless the turn that has ended built it."""
        prepared = self.prepared if self.prepared and self.prepared.kind == self.maneuver else None
        return self.but(maneuver="", favored=None, prepared=prepared, parried=(), blocked=False, retreated="", swung=())

    def turned_to(self, foe: str) -> "Stance":
        """The range to a new foe is not known."""
        return self if foe == self.last_foe else self.but(last_foe=foe, last_yards=0)

    def at_rest(self) -> "Stance":
        return Stance(spells=self.spells, sustained=self.sustained)

    def has_dropped(self, key: str) -> bool:
        return any(each == key for each, _readies in self.dropped)


AT_EASE = Stance()
