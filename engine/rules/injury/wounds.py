"""Taking a wound: crippling, accumulation, and the effects that follow."""

from typing import ClassVar, Literal

from engine.dice import Grade, grade, margin, succeeds
from engine.limits import Whole
from engine.rules.injury import states
from engine.rules.injury.damage import IncomingWound, not_trauma
from engine.rules.injury.focus import KeepFocus, lose_focus
from engine.rules.injury.holding import drop_all
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Check, Step
from engine.rules.state.events import Counted, Injured, LevelChanged, Wounded, WoundReason
from engine.rules.state.levels import (
    CRIPPLED_AT,
    DEADLY1,
    DEADLY4,
    DESTROYED,
    FATAL,
    GRUESOME,
    LEVELS,
    MAJOR,
    MINOR,
    LevelNumber,
)
from engine.sheet.body import KIND_NAMES, LocationKind
from engine.sheet.figure import Figure, Term
from engine.sheet.parts import parts
from engine.sheet.stats import wound_hp
from engine.translation import _
from engine.values import Value

SHOCK_LIMIT = -4
KNOCKDOWN_TENDER, KNOCKDOWN_BRAIN = -5, -10
MORTAL_MARGIN, KNOCKOUT_MARGIN = 2, 5
_DeathVerdict = Literal["lives", "barely lives", "mortal", "dead"]
_KnockdownVerdict = Literal["stands", "stunned", "out"]


class Aftermath(Value, frozen=True):
    """What a blow's own wound and place add to the effects of a level."""

    wound: LevelNumber = 0
    tender: LocationKind | None = None  # the kind of part, where it makes knockdown likelier
    calls_knockdown: bool = False
    knockdown: Whole = 0
    doubles_shock: bool = False


def deathless(character: CharacterInPlay) -> bool:
    return bool(character.trait("Unkillable") or character.trait("Supernatural Durability"))


def survival_target(character: CharacterInPlay) -> Figure:
    return character.ht(character.bonus("Hard to Kill"), character.bonus("Easy to Kill", -1))


def _survivable(character: CharacterInPlay, level: int, overwhelming: bool = False) -> int:
    """The level that counts for those whom a Fatal wound does not kill."""
    if level < FATAL:
        return level
    spared = (character.trait("Unkillable") and level < DESTROYED) or (
        character.trait("Supernatural Durability") and not overwhelming
    )
    return DEADLY4 if spared else level


class TakeWound(Step, frozen=True):
    incoming: IncomingWound

    def applies(self, character: CharacterInPlay) -> bool:
        return self.incoming.level > 0

    def run(self, character: CharacterInPlay) -> None:
        wound = _survivable(character, self._after_crippling(character), self.incoming.overwhelming)
        was = character.now.level
        character.record(Wounded(wound, self._reason(wound)))
        if wound > was:
            states.worsen_to(character, wound)
        if character.now.dead:
            return
        character.set(
            shock_treated=False,
            bane_level=max(character.now.bane_level, wound) if self.incoming.bane else character.now.bane_level,
            days_left=max(character.now.days_left, character.rules.days_for(wound)),
            must_stay_conscious=character.now.level >= GRUESOME,
        )
        bleeds = self.incoming.bleeds == "always" or (self.incoming.bleeds == "if major" and wound >= MAJOR)
        if bleeds and wound < FATAL and character.rules.bleeding and not character.trait("No Blood"):
            states.start_bleeding(character)
        aftermath = aftermath_of(character, self.incoming.part, wound, self.incoming.crushing)
        if self.incoming.doubles_shock:
            aftermath = aftermath.but(doubles_shock=True)
        if self.incoming.knocks_down:
            as_major = aftermath_of(character, self.incoming.part, MAJOR)
            aftermath = aftermath.but(calls_knockdown=True, knockdown=as_major.knockdown)
        if KeepFocus().applies(character):
            character.next(KeepFocus())
        if MINOR <= wound <= was:
            character.next(Accumulation(aftermath))
        else:
            _take_effects(character, wound, aftermath)

    def _reason(self, wound: int) -> WoundReason:
        if wound == self.incoming.level:
            return self.incoming.reason
        if wound > self.incoming.level:
            return "crippling"
        return "limb ceiling" if wound == MAJOR else "cannot kill"

    def _after_crippling(self, character: CharacterInPlay) -> int:
        wound, part = self.incoming.level, parts(character.sheet).get(self.incoming.part)
        if part is None or part.location.kind not in CRIPPLED_AT:
            return wound
        already = character.now.crippling(part.id)
        if wound >= CRIPPLED_AT[part.location.kind] and not character.trait("Diffuse"):
            if not already:
                wound = max(wound, MAJOR)
            if self.incoming.destroys and not (already and already.duration == "severed"):
                states.cripple(character, part, "severed")
            elif not already:
                states.cripple(character, part)
        return min(wound, MAJOR) if character.rules.limb_ceiling and part.location.kind != "eye" else wound


def injure(character: CharacterInPlay, cause: Literal["bleeding", "fatigue"], injury: int) -> None:
    character.record(Injured(cause, injury))
    character.next(TakeWound(not_trauma(injury, wound_hp(character.sheet))))


def aftermath_of(character: CharacterInPlay, part_id: str, wound: int, crushing: bool = False) -> Aftermath:
    part = parts(character.sheet).get(part_id)
    kind = part.location.kind if part else None
    head = kind in ("skull", "face", "eye") and not character.trait("No Brain")
    vitals = kind == "vitals" and not character.trait("No Vitals")
    groin = kind == "groin" and not character.trait("No Vitals") and character.sheet.male
    if not (head or vitals or groin):
        return Aftermath(wound)
    penalty = 0
    if wound >= MAJOR:
        penalty = KNOCKDOWN_BRAIN if kind in ("skull", "eye") else KNOCKDOWN_TENDER
    return Aftermath(wound, kind, calls_knockdown=head or vitals, knockdown=penalty, doubles_shock=groin and crushing)


def raise_level(character: CharacterInPlay, aftermath: Aftermath = Aftermath()) -> None:  # noqa: B008 - immutable
    """One level worse, from failed accumulation or any other cause."""
    if character.now.dead:  # the GM can have a corpse treated
        return
    level = _survivable(character, min(character.now.level + 1, FATAL))
    if level > character.now.level:
        states.worsen_to(character, level)
        character.record(LevelChanged(level, "worsened"))
    _take_effects(character, level if character.rules.accumulation_effects else aftermath.wound, aftermath)


def _take_effects(character: CharacterInPlay, level: int, aftermath: Aftermath) -> None:
    if character.now.level >= FATAL:
        states.die(character)
        return
    _add_shock(character, LEVELS[level].shock, aftermath.doubles_shock)
    if character.mook and 0 < character.rules.mook_level <= character.now.level:
        states.knock_out(character, "out by mook rule")
    if level >= MAJOR or aftermath.calls_knockdown:
        character.next(Knockdown(aftermath.tender, aftermath.knockdown))
    if level >= DEADLY1:
        character.next(*death_roll(character, Death()))


def _add_shock(character: CharacterInPlay, shock: int, doubled: bool) -> None:
    if character.trait("High Pain Threshold") or character.trait("Supernatural Durability"):
        return
    times = 2 if doubled or character.trait("Low Pain Threshold") else 1

    def added(to: int) -> int:
        return min(to, max(SHOCK_LIMIT * times, to + shock * times))

    now = character.now
    character.set(shock=added(now.shock), fresh_shock=added(now.fresh_shock) if now.in_turn else 0)
    if character.now.shock != now.shock:
        character.record(Counted("shock", character.now.shock))


def death_roll(character: CharacterInPlay, roll: Check) -> list[Step]:
    """The step for a roll to stay alive: the roll, death for the Fragile, or nothing for the deathless."""
    return [] if deathless(character) else [Perish() if character.trait("Fragile (Unnatural)") else roll]


class Perish(Step, frozen=True):
    def run(self, character: CharacterInPlay) -> None:
        character.note("perished")
        states.die(character)


def level_term(level: int) -> Term:
    """The accumulation penalty of a level, as other rolls borrow it."""
    return LEVELS[level].name, LEVELS[level].penalty


class Accumulation(Check, frozen=True):
    kind: ClassVar = "accumulation"
    stakes: ClassVar = _("Failure makes the level one worse.")
    aftermath: Aftermath

    def target(self, character: CharacterInPlay) -> Figure:
        return character.ht(
            level_term(self.aftermath.wound if character.rules.accumulation_penalty == "new" else character.now.level)
        )

    def verdict(self, character: CharacterInPlay, total: int, target: int) -> bool:
        return succeeds(total, target)

    def settle(self, character: CharacterInPlay, verdict: bool) -> None:
        if verdict:
            self.waive(character)
        else:
            raise_level(character, self.aftermath)

    def waive(self, character: CharacterInPlay) -> None:
        _take_effects(character, self.aftermath.wound, self.aftermath)


class Death(Check, frozen=True):
    kind: ClassVar = "death"
    stakes: ClassVar = _("Failure by 1 or 2 is a mortal wound; worse, or a second one, is death.")

    def target(self, character: CharacterInPlay) -> Figure:
        return survival_target(character)

    def verdict(self, character: CharacterInPlay, total: int, target: int) -> _DeathVerdict:
        if succeeds(total, target):
            return "lives" if succeeds(total, target - character.trait("Hard to Kill")) else "barely lives"
        return "mortal" if margin(total, target) <= MORTAL_MARGIN and not character.now.mortal else "dead"

    def settle(self, character: CharacterInPlay, verdict: _DeathVerdict) -> None:
        if verdict == "barely lives":
            states.knock_out(character, "saved by hard to kill")
        elif verdict == "mortal":
            states.wound_mortally(character)
        elif verdict == "dead":
            states.die(character)


class Knockdown(Check, frozen=True):
    kind: ClassVar = "knockdown"
    stakes: ClassVar = _("Failure: stunned and prone. By 5 or more: unconscious.")
    place: LocationKind | None = None
    penalty: Whole = 0

    def applies(self, character: CharacterInPlay) -> bool:
        return not character.now.fallen and not character.trait("Supernatural Durability")

    def target(self, character: CharacterInPlay) -> Figure:
        pain = character.bonus("High Pain Threshold", 3), character.bonus("Low Pain Threshold", -4)
        return character.ht((KIND_NAMES[self.place or "torso"], self.penalty), *pain)

    def verdict(self, character: CharacterInPlay, total: int, target: int) -> _KnockdownVerdict:
        result = grade(total, target)
        if result > 0:
            return "stands"
        return "out" if result == Grade.CRITICAL_FAILURE or margin(total, target) >= KNOCKOUT_MARGIN else "stunned"

    def settle(self, character: CharacterInPlay, verdict: _KnockdownVerdict) -> None:
        if verdict == "out":
            states.knock_out(character)
        elif verdict == "stunned":
            character.set(stunned=True, posture="lying")
            character.note("knocked down")
            lose_focus(character)
            drop_all(character)
