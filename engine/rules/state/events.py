"""What has happened, as values. `wording.events` puts them into sentences."""

from typing import ClassVar, Literal

from engine.dice import Dice
from engine.limits import Count
from engine.rules.state.condition import Condition, Posture, Repeat, State, Timed
from engine.rules.state.hit import Hit
from engine.rules.state.levels import LevelNumber
from engine.rules.state.roll_kinds import RollKind
from engine.rules.state.stance import Maneuver
from engine.sheet.figure import Term
from engine.values import Value

Fact = Literal[
    "knocked out", "out by mook rule", "saved by hard to kill", "collapsed", "knocked down", "woke",
    "too tired to wake", "coma", "out of coma", "mortally wounded", "no longer mortal", "perished", "died", "revived",
    "bleeding started", "bleeding stopped", "shock ended", "stun ended", "mental stun ended", "did nothing",
    "too exhausted", "no fp", "immune", "armor restored", "turn started",
    "turn ended", "fight started", "fight ended", "encounter reset",
    "resting until healed", "clock stopped", "critical hit", "critical miss", "strayed", "no defense", "from behind",
    "retreated", "aim lost", "concentration lost", "feint failed", "contest tied",
]  # fmt: skip
# Why a wound is not simply the level of its injury.
WoundReason = Literal["", "not trauma", "diffuse", "crippling", "limb ceiling", "cannot kill"]


class Event(Value, frozen=True):
    is_cause: ClassVar[bool] = False  # a roll or an injury, which the events after it follow from


class Happened(Event, frozen=True):
    what: Fact


class Counted(Event, frozen=True):
    """A figure that has changed, or an amount of something."""

    what: Literal[
        "days left",
        "shock",
        "fp set",
        "fp restored",
        "healing points",
        "round",
        "seconds passing",
        "shots hit",
        "shots avoided",
        "feinted",
        "readies left",
        "loaded",
    ]
    amount: float


class Rolled(Event, frozen=True):
    is_cause: ClassVar = True
    what: RollKind
    name: str  # of the skill, part or poison that it is about, if any
    dice: Dice
    total: int
    modifier: int = 0  # to the total; a success roll has its modifier among its terms
    terms: tuple[Term, ...] = ()  # of the target of a success roll


class DamageRolled(Event, frozen=True):
    """By this character, against nobody in particular."""

    name: str  # of the attack
    dice: Dice
    total: int
    text: str  # what follows the dice, such as the type


class Waived(Event, frozen=True):
    what: RollKind
    name: str = ""


class DamageBreakdown(Value, frozen=True):
    """Each stage from basic damage to injury."""

    damage: int  # after an explosion's distance
    armor: int  # DR before the armor divisor
    dr: int
    through: int
    blunt: int  # blunt trauma, where nothing got through
    vulnerability: int
    wounding: tuple[int, int]  # the modifier's numerator and denominator
    reduction: int
    injury: int
    hardened: bool = False  # and so the armor divisor counted for less


class Damaged(Event, frozen=True):
    is_cause: ClassVar = True
    hit: Hit
    name: str  # of the part
    total: int
    breakdown: DamageBreakdown


class KnockedBack(Event, frozen=True):
    yards: int
    modifier: int  # to the DX roll to stay standing
    target: int


class ArmorWorn(Event, frozen=True):
    name: str
    left: int  # DR


class Injured(Event, frozen=True):
    """Injury from something other than a hit."""

    is_cause: ClassVar = True
    what: Literal["bleeding", "fatigue"]
    injury: int


class Wounded(Event, frozen=True):
    level: LevelNumber
    what: WoundReason = ""


class LevelChanged(Event, frozen=True):
    level: LevelNumber
    what: Literal["healed", "worsened", "set", "hit taken back"]


class Progressed(Event, frozen=True):
    """The successes gathered towards the next milder level have changed."""

    level: LevelNumber
    amount: float  # of successes


class FpLost(Event, frozen=True):
    left: int
    full: int


class StateSet(Event, frozen=True):
    """A state has been set or cleared by hand."""

    what: State
    on: bool


class PartChanged(Event, frozen=True):
    name: str
    what: Literal["crippled", "destroyed", "mended", "temporary", "permanent", "lasting", "repaired", "must wait"]
    seconds: Count = 0


class SurgeryFailed(Event, frozen=True):
    modifier: int = 0  # to the next try


class TimedAdded(Event, frozen=True):
    timed: Timed


class RepeatAdded(Event, frozen=True):
    repeat: Repeat


class EffectChanged(Event, frozen=True):
    """A timed condition, or injury that repeats, has acted or ended."""

    name: str
    what: Literal["ended", "struck", "struck last", "resisted"]


class Maneuvered(Event, frozen=True):
    what: Maneuver
    name: str = ""  # of the foe


class Postured(Event, frozen=True):
    what: Posture


class Handled(Event, frozen=True):
    """Something has been done with a weapon, an item or a spell."""

    what: Literal["dropped", "picked up", "readied", "reloaded", "kept on", "let go", "used"]
    name: str


class Struck(Event, frozen=True):
    """An attack has got past this character's defense."""

    name: str  # of the attacker
    text: str  # the weapon


class Tending(Event, frozen=True):
    """A healer has begun on this character."""

    what: Literal["bandage", "stabilize", "shock"]
    name: str  # of the healer


class Spent(Event, frozen=True):
    name: str  # of the pool
    amount: float


class ContestWon(Event, frozen=True):
    name: str  # of the winner
    amount: float  # the margin of victory


class Endangered(Value, frozen=True):
    who: str
    name: str
    condition: Condition


class InDanger(Event, frozen=True):
    endangered: tuple[Endangered, ...]


class Remark(Event, frozen=True):
    """A line of a log from before there were events."""

    text: str
