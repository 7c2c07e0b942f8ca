"""Getting better: rest, first aid, medical care and magic, under either method."""

from fractions import Fraction
from math import ceil
from typing import ClassVar, NamedTuple

from engine.dice import Dice, Grade
from engine.limits import Whole
from engine.rules.injury import states
from engine.rules.injury.wounds import level_term, raise_level
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Ask, Check, Roll, Step
from engine.rules.state.events import Counted, Progressed
from engine.rules.state.levels import LEVELS, UNHURT
from engine.sheet.figure import Figure, figure
from engine.sheet.model import TechLevel
from engine.sheet.stats import score
from engine.text import DAY, MINUTE, WEEK
from engine.translation import _


class Medicine(NamedTuple):
    first_aid_minutes: int
    first_aid_hp: Dice
    care_interval: int | None  # seconds between Physician rolls


MEDICINE = (  # by TL (B424-425)
    Medicine(30, Dice(1, -4), None),
    Medicine(30, Dice(1, -4), WEEK),
    Medicine(30, Dice(1, -3), WEEK),
    Medicine(30, Dice(1, -3), WEEK),
    Medicine(30, Dice(1, -2), 3 * DAY),
    Medicine(20, Dice(1, -2), 2 * DAY),
    Medicine(20, Dice(1, -1), DAY),
    Medicine(20, Dice(1, -1), DAY),
    Medicine(10, Dice(1), DAY),
    *(Medicine(10, Dice(1, 1), DAY // rolls) for rolls in (2, 3, 4, 5)),
)
BOTCHED_FIRST_AID_HP = -2
GAIN = {Grade.CRITICAL_FAILURE: -1, Grade.FAILURE: 0, Grade.SUCCESS: 1, Grade.CRITICAL_SUCCESS: 2}


def successes_needed(level: int) -> int:
    return max(1, -LEVELS[level].penalty)


def natural_rate(character: CharacterInPlay) -> float:
    """Days taken off by a day of rest."""
    if character.trait("Unhealing"):
        return 0
    return (2 if character.trait("Very Rapid Healing") else 1) * 0.5 ** character.trait("Slow Healing")


def take_days_off(character: CharacterInPlay, days: float) -> None:
    """The level becomes the mildest whose days cover what is left. Days added stop at the level's own figure."""
    level = character.now.level
    left = round(min(character.rules.days_for(level), max(0, character.now.days_left - days)), 9)
    mildest = next(each for each in range(level + 1) if character.rules.days_for(each) >= left or each == level)
    if mildest < level:
        states.improve_to(character, mildest, left)
    else:
        character.set(days_left=left)


def restore_hp(character: CharacterInPlay, hp: int) -> None:
    before = character.now.days_left
    take_days_off(character, hp * character.rules.days_per_hp)
    if character.now.level and character.now.days_left != before:
        character.record(Counted("days left", character.now.days_left))


def _gain(character: CharacterInPlay, gained: Fraction | int, floor: int = UNHURT) -> None:
    """Successes, which heal no further than the `floor` level."""
    successes = max(Fraction(0), Fraction(character.now.successes).limit_denominator(100_000) + gained)
    level = character.now.level
    while level > floor and successes >= successes_needed(level):
        successes -= successes_needed(level)
        level -= 1
    if level < character.now.level:
        states.improve_to(character, level)
    character.set(successes=float(successes) if level > floor else 0)


def add_successes(character: CharacterInPlay, gained: Fraction | int) -> None:
    level, before = character.now.level, character.now.successes
    _gain(character, gained)
    now = character.now
    if now.successes != (before if now.level == level else 0):
        character.record(Progressed(now.level, now.successes))


def progress_share(character: CharacterInPlay) -> float:
    """How far it is to the next level, from 0 to 1: by successes or by days, whichever is further on."""
    now = character.now
    milder, own = (character.rules.days_for(level) for level in (max(UNHURT, now.level - 1), now.level))
    by_days = (own - now.days_left) / (own - milder) if own > milder else 1
    return max(0, min(1, max(by_days, now.successes / successes_needed(now.level))))


def _per_size(character: CharacterInPlay, points: int) -> Fraction:
    return Fraction(points, max(1, score(character.sheet, "sm") + 1))


def heal_by_magic(character: CharacterInPlay, points: int, size_adjusted: bool) -> None:
    character.before_hit = None  # taking the hit back would undo this too
    if character.rules.healing == "threshold":
        add_successes(character, points if size_adjusted else _per_size(character, points))
    else:
        restore_hp(character, points)


def points_for_a_level(character: CharacterInPlay) -> int:
    """Of magic whose cost is adjusted for size."""
    now, rules = character.now, character.rules
    if rules.healing == "threshold":
        return max(1, ceil(successes_needed(now.level) - now.successes))
    return max(1, ceil((now.days_left - rules.days_for(max(UNHURT, now.level - 1))) / rules.days_per_hp))


def regenerate(character: CharacterInPlay, points: int) -> None:
    """As magic does, but without a word until the level changes, and not past the level that a bane has set."""
    now, rules = character.now, character.rules
    if now.level <= now.bane_level:
        return
    if rules.healing == "threshold":
        _gain(character, _per_size(character, points), now.bane_level)
    else:
        take_days_off(character, min(points * rules.days_per_hp, now.days_left - rules.days_for(now.bane_level)))


def why_not_heal(character: CharacterInPlay, helps_mortal: bool = False) -> str:
    """The reason that healing does not apply, or nothing where it does."""
    if character.now.dead:
        return _("The patient is dead.")
    if character.now.mortal and not helps_mortal:
        return _("Only bandaging, magic and surgery help the mortally wounded.")
    return "" if character.now.level else _("The patient is unhurt.")


class Treatment(Check, frozen=True):
    """A healer's roll. The GM can overrule its obstacle."""

    skill_name: ClassVar[str]
    skill: Whole

    @property
    def seconds(self) -> int:
        """How long it takes, where the rules say."""
        return 0

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def obstacle(self, character: CharacterInPlay) -> str:
        return why_not_heal(character)

    def target(self, character: CharacterInPlay) -> Figure:
        penalized = character.rules.healing == "threshold" or character.rules.treatment_penalty
        return figure(self.skill_name, self.skill, [level_term(character.now.level)] if penalized else [])


class Bandage(Treatment, frozen=True):
    kind: ClassVar = "bandage"
    skill_name: ClassVar = "First Aid"
    stakes: ClassVar = _("Success stops the bleeding.")

    @property
    def seconds(self) -> int:
        return MINUTE

    def obstacle(self, character: CharacterInPlay) -> str:
        return "" if character.now.bleeding else _("A bandage only stops bleeding, and the patient is not bleeding.")

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if verdict > 0:
            states.stop_bleeding(character)


class TreatShock(Treatment, frozen=True):
    kind: ClassVar = "treat shock"
    skill_name: ClassVar = "First Aid"
    tl: TechLevel = 8

    @property
    def seconds(self) -> int:
        return MEDICINE[self.tl].first_aid_minutes * MINUTE

    def obstacle(self, character: CharacterInPlay) -> str:
        return why_not_heal(character) or (
            _("Shock has been treated since the last wound.") if character.now.shock_treated else ""
        )

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        character.set(shock_treated=True)
        dice = MEDICINE[self.tl].first_aid_hp
        if verdict == Grade.FAILURE:
            return
        if character.rules.healing == "time":
            if verdict == Grade.SUCCESS:
                character.next(FirstAidHP(dice))
            else:
                restore_hp(character, dice.most if verdict > 0 else BOTCHED_FIRST_AID_HP)
        elif verdict < 0:
            raise_level(character)
        elif character.now.level:
            states.improve_to(character, max(UNHURT, character.now.level - GAIN[verdict]))


class FirstAidHP(Roll, frozen=True):
    kind: ClassVar = "first aid hp"
    dice: Dice

    def ask(self, character: CharacterInPlay) -> Ask:
        return Ask(self.kind, self.dice, stakes=_("At least 1."))

    def settle(self, character: CharacterInPlay, verdict: int) -> None:
        restore_hp(character, max(1, verdict))


class Care(Treatment, frozen=True):
    kind: ClassVar = "care"
    skill_name: ClassVar = "Physician"
    tl: TechLevel = 8

    def obstacle(self, character: CharacterInPlay) -> str:
        return why_not_heal(character) or (
            "" if MEDICINE[self.tl].care_interval else _("There are no physicians at TL0.")
        )

    def settle(self, character: CharacterInPlay, verdict: Grade) -> None:
        if character.rules.healing == "time":
            restore_hp(character, GAIN[verdict])
        else:
            add_successes(character, GAIN[verdict])


class Magic(Step, frozen=True):
    """Healing points from a spell, a potion or the like."""

    dice: Dice
    size_adjusted: bool = False

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def obstacle(self, character: CharacterInPlay) -> str:
        return why_not_heal(character, helps_mortal=True)

    def run(self, character: CharacterInPlay) -> None:
        roll = MagicRoll(self.dice, self.size_adjusted)
        if self.dice.count:
            character.next(roll)
        else:
            character.record(Counted("healing points", self.dice.least))
            roll.settle(character, self.dice.least)


class MagicRoll(Roll, frozen=True):
    kind: ClassVar = "magic"
    dice: Dice
    size_adjusted: bool = False

    def applies(self, character: CharacterInPlay) -> bool:
        return True

    def ask(self, character: CharacterInPlay) -> Ask:
        return Ask(self.kind, self.dice)

    def settle(self, character: CharacterInPlay, verdict: int) -> None:
        heal_by_magic(character, max(0, verdict), self.size_adjusted)
