"""The rows of a sheet's tables, and the parts that they carry."""

from typing import Literal

from engine.limits import Amount, Count, Number, Whole
from engine.values import Value

BonusKind = Literal[
    "stat", "skill", "spell", "skill points", "spell points", "trait", "dr", "weapon", "attack", "damage", "roll",
    "cost", "note",
]  # fmt: skip
# What a "weapon" bonus changes. Those from "can parry" on are switched on by a positive amount, and off by a negative.
WeaponAspect = Literal[
    "", "parry", "block", "divisor", "effective st", "min st", "min reach", "max reach", "half range", "min range",
    "max range", "acc", "scope", "bulk", "recoil", "shots", "chamber", "shot duration", "reload", "can parry",
    "can block", "fencing", "unbalanced", "close combat", "ready to change reach", "two-handed",
]  # fmt: skip
Stage = Literal["original", "base", "final base", "final"]
StrengthSource = Literal["striking", "lifting", "telekinesis", "iq"]
Grouping = Literal["", "one trait", "ancestry", "attributes"]
Ablation = Literal["", "ablative", "semi-ablative"]
BonusScope = Literal["skill", "name", "own"]
DefaultKind = Literal["stat", "skill", "parry", "block"]
CostUnit = Literal["percent", "points", "times"]
NeedKind = Literal[
    "all", "any", "trait", "skill", "spell", "college", "spell tag", "colleges", "stat", "item", "load", "count",
    "level", "script",
]  # fmt: skip
Grip = Literal["", "main", "off", "both", "none"]
Missile = Literal["", "thrown", "arrow", "bullet"]  # a beam is as a bullet
Comparison = Literal["", "is", "is not", "at least", "at most"]
Difficulty = Literal["E", "A", "H", "VH", "W", ""]  # empty until it has been chosen
REACTION = "reaction"  # how the target of a note starts, where it is a reaction modifier


class Bonus(Value, frozen=True):
    """What a row adds to something else on the sheet. The kind says how to read `target`:

    stat, cost       the key of a stat; a cost bonus is a percentage
    skill, spell     a pattern for the name, narrowed by `specialization` and `tag`; the same for their points
    trait            a pattern for the name of a trait, whose level it raises
    dr               locations, separated by commas; none means all but the eyes
    attack, damage   a pattern for the weapon's skill or name, as `scope` says
    weapon           the same, for any other `aspect` of a weapon
    roll             a kind of owed roll
    note             a situation, which the player applies by hand

    A pattern ignores case, takes `*` for any text and a leading `!` for "not", and matches all when empty.
    """

    kind: BonusKind
    target: str = ""
    amount: Number = 0
    per_level: bool = False
    specialization: str = ""
    tag: str = ""
    against: str = ""  # the hits that a DR counts against, for `hit_filter` to read
    flexible: bool = False
    scope: BonusScope = "skill"
    per_die: bool = False
    from_relative: Whole | None = None  # the least relative skill level at which a weapon bonus counts
    aspect: WeaponAspect = ""
    percent: bool = False  # of a weapon's figure
    usage: str = ""  # a pattern, for a weapon bonus that goes by skill
    category: str = ""  # a pattern for one of a spell's categories
    hardened: Count = 0
    ablation: Ablation = ""

    @property
    def reacting(self) -> str | None:
        """Who reacts, as written after the word “reaction”. None unless it is a reaction modifier."""
        first, _space, others = self.target.partition(" ")
        return others if self.kind == "note" and first.lower().removesuffix("s") == REACTION else None


class Default(Value, frozen=True):
    """Something that a skill or weapon can be used from, such as `DX-5` or `Shortsword-2`."""

    kind: DefaultKind
    name: str
    modifier: Whole = 0
    specialization: str = ""


class Need(Value, frozen=True):
    """A prerequisite. `compare` and `amount` say how much is needed, and the kind says of what:

    all, any        its `parts`; here the comparison is of the TL, and says when they are needed at all
    trait, skill    the level of one whose name matches `name`, and whose notes or specialization match `detail`
    spell, college, spell tag       the number of spells with such a name, college or tag
    colleges        the number of colleges
    stat            the score `name`, plus the score `detail`
    item            one in use whose name matches `name`, with a tag that matches `detail`
    load, count     the weight or the number of the things in this container
    level           this trait's own
    script          something that is never run, and so not checked
    """

    kind: NeedKind
    name: str = ""
    detail: str = ""
    compare: Comparison = ""
    amount: Number = 0
    has: bool = True  # or else it must not be so
    parts: "tuple[Need, ...]" = ()


class Row(Value, frozen=True):
    id: str
    name: str = ""
    notes: str = ""
    reference: str = ""


class Modifier(Row, frozen=True):
    """An enhancement or a limitation."""

    cost: Number = 0
    unit: CostUnit = "percent"
    levels: Amount = 0  # above 0, it multiplies the cost
    affects: Literal["total", "base", "levels"] = "total"
    enabled: bool = True
    bonuses: tuple[Bonus, ...] = ()
    per_trait_level: bool = False  # it has the level of its trait


class Trait(Row, frozen=True):
    points: Number = 0
    per_level: Number = 0
    levels: Number | None = None
    self_control: Count = 0  # 1 where there is no roll to resist
    frequency: Count = 0  # of appearance; 18 is constant
    round_down: bool = False
    adjustment: Number = 0  # to the cost
    enabled: bool = True
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    alternatives: bool = False  # a group in which all but the dearest cost a fifth
    counts_as: Grouping = ""  # a group's points, if not by each of its rows
    tags: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    foreign: str = ""  # the row as a GCS library has it, with all that we do not model
    children: "tuple[Trait, ...] | None" = None  # None for a plain row; a group may be empty


class Learned(Row, frozen=True):
    """A skill, technique or spell. With no `stat` it is a technique, which builds on its defaults."""

    specialization: str = ""
    stat: str = "dx"
    difficulty: Difficulty = "A"
    points: Amount = 1
    defaults: tuple[Default, ...] = ()
    limit: Whole | None = None  # how far a technique can rise above what it builds on
    adjustment: Whole = 0
    tags: tuple[str, ...] = ()  # a spell's colleges, a skill's categories
    bonuses: tuple[Bonus, ...] = ()
    needs: tuple[Need, ...] = ()
    foreign: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} ({self.specialization})" if self.specialization else self.name


class Skill(Learned, frozen=True):
    tech_level: str = ""
    encumbrance: Count = 0  # the penalty for each level of encumbrance
    children: "tuple[Skill, ...] | None" = None


class Spell(Learned, frozen=True):
    stat: str = "iq"
    difficulty: Difficulty = "H"
    source: str = ""
    spell_class: str = ""
    cost: str = ""
    maintain: str = ""
    time: str = ""
    duration: str = ""
    resist: str = ""
    categories: tuple[str, ...] = ()
    children: "tuple[Spell, ...] | None" = None


class Weapon(Row, frozen=True):
    """One way of attacking. It is ready while its `owner`, if it has one, is switched on or carried."""

    usage: str = ""
    damage: str = ""  # `sw+1 cut`, `2d(2) pi+`, or any text
    per_die: Number = 0
    leveled: bool = False  # the dice are multiplied by the owner's level
    damage_per_level: str = ""  # dice that each of the owner's levels adds
    muscle_per_level: bool = False  # thrust or swing is multiplied by the owner's level
    strength_from: StrengthSource = "striking"
    strength_times: Amount = 1
    defaults: tuple[Default, ...] = ()
    adjustment: Whole = 0
    strength: str = ""
    owner: str = ""
    natural: bool = False  # anyone has it, so it is the main attack only for want of another
    ranged: bool = False
    reach: str = ""
    parry: str = ""  # a modifier such as `0`, `-1` or `0U`; other text means no parry
    block: str = ""
    accuracy: str = ""
    range: str = ""
    rate_of_fire: str = ""
    shots: str = ""
    bulk: str = ""
    recoil: str = ""
    grip: Grip = ""  # empty, this and the next follow from the weapon's ST, skill and name
    missile: Missile = ""
    mastered: bool = False  # Weapon Master covers it
    ammunition: str = ""  # the item that it is loaded from
    children: "tuple[Weapon, ...] | None" = None


class Change(Value, frozen=True):
    """What a modifier does to an item's cost or weight. Changes are made stage by stage, as in GCS."""

    amount: Number = 0
    unit: Literal["plus", "percent", "times", "cf"] = "plus"  # dollars or pounds; a cost factor
    stage: Stage = "original"
    per_level: bool = False
    per_pound: bool = False


class ItemModifier(Row, frozen=True):
    """Such as Fine or Balanced."""

    cost: Change = Change()
    weight: Change = Change()
    enabled: bool = True
    bonuses: tuple[Bonus, ...] = ()


class Item(Row, frozen=True):
    quantity: Amount = 1
    weight: Number = 0  # of one, in pounds, before its modifiers
    cost: Number = 0
    carried: bool = True
    equipped: bool = True  # worn or ready, so that its bonuses count
    levels: Number | None = None
    lightens: Amount = 0  # the percentage that a container takes off the weight of its contents
    lightens_by: Amount = 0  # pounds that it takes off after that
    rated_st: Count = 0  # a bow's own, for damage and range
    uses: Count = 0  # that are left
    max_uses: Count = 0
    tags: tuple[str, ...] = ()
    modifiers: tuple[ItemModifier, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    needs: tuple[Need, ...] = ()
    foreign: str = ""
    children: "tuple[Item, ...] | None" = None


class Award(Row, frozen=True):
    """An entry in the ledger of character points. Its name is the reason."""

    points: Number = 0
    date: str = ""
