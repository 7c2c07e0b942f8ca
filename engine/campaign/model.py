"""All that a file holds. It is never changed: an action makes a new one, which shares what it did not touch."""

from typing import Literal

from msgspec import field

from engine.campaign.log import Log, LogEntry
from engine.limits import Count, Whole
from engine.rules.recovery.clock import Regime
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Step
from engine.rules.state.condition import FRESH, HEALTHY, Condition, Supplies
from engine.rules.state.events import Event
from engine.rules.state.house_rules import HouseRules
from engine.rules.state.stance import AT_EASE, Stance
from engine.sheet.model import Sheet, TechLevel
from engine.translation import _
from engine.values import Value

PARTY, FOES = "Party", "Foes"
Disclosure = Literal["nothing", "standing", "roughly", "level"]


class Combatant(Value, frozen=True):
    """Someone who can be hurt. Several may share a sheet."""

    id: str
    sheet: str
    number: Count = 0  # among copies
    side: str = PARTY
    encounter: str = ""  # empty for a party member, who is in every encounter
    auto_roll: bool = False
    gm_notes: str = ""
    condition: Condition = HEALTHY
    agenda: tuple[Step, ...] = ()  # starts with the roll that is owed
    before_hit: Condition | None = None
    supplies: Supplies = FRESH
    wear_before_hit: dict[str, Count] = {}  # noqa: RUF012
    stance: Stance = AT_EASE
    stance_before_hit: Stance = AT_EASE


class Encounter(Value, frozen=True):
    id: str
    name: str


class Fight(Value, frozen=True):
    round: Count
    turn: str  # whose


class TimePassing(Value, frozen=True):
    """Time that is under way, and has stopped for a roll."""

    span: Count
    done: Count
    regimes: dict[str, Regime]
    until_healed: tuple[str, ...] = ()  # it ends early, once these have nothing more to gain


class Job(Value, frozen=True):
    """A healer at work on a patient."""

    healer: str  # empty for a typed skill
    patient: str
    ends: Count  # by the clock
    treatment: str = ""  # the key of the one whose roll comes at the end
    skill: Whole = 0
    tl: TechLevel = 8


class PatchUp(Value, frozen=True):
    """Treatment of several patients that is under way, and has stopped for a roll."""

    patients: tuple[str, ...]
    preferred: dict[str, tuple[str, Whole, TechLevel]]  # for a skill, the healer who was chosen, their skill and TL
    jobs: tuple[Job, ...] = ()
    treated: tuple[str, ...] = ()  # for shock, or excused from it
    tended_by: dict[str, str] = {}  # noqa: RUF012 - for each patient, the healer who last began on them


class Campaign(Value, frozen=True):
    rules: HouseRules = HouseRules()
    clock: Count = 0
    encounters: tuple[Encounter, ...] = (Encounter("first", _("Encounter {number}").format(number=1)),)
    encounter: str = "first"
    fight: Fight | None = None
    order: tuple[str, ...] = ()  # the turn order, once it has been adjusted by hand
    passing: TimePassing | None = None
    patching: PatchUp | None = None
    auto_sides: tuple[str, ...] = ()
    disclosure: Disclosure = "roughly"  # of the NPCs' wounds, in the players' window
    books: tuple[str, ...] = ()  # of the GCS library, which come first in a search
    sheets: dict[str, Sheet] = field(default_factory=dict)
    combatants: dict[str, Combatant] = field(default_factory=dict)
    log: Log = Log()

    def sheet_of(self, who: str) -> Sheet:
        return self.sheets[self.combatants[who].sheet]

    def name_of(self, who: str) -> str:
        combatant = self.combatants[who]
        name = self.sheets[combatant.sheet].name or _("Unnamed")
        return f"{name} {combatant.number}" if combatant.number else name

    def present(self) -> list[str]:
        """The party and the NPCs of the current encounter. All others are frozen."""
        here = ("", self.encounter)
        return [who for who, combatant in self.combatants.items() if combatant.encounter in here]

    def party(self) -> list[str]:
        return [who for who, combatant in self.combatants.items() if not combatant.encounter]

    def owing(self) -> list[str]:
        here = ("", self.encounter)
        return [who for who, combatant in self.combatants.items() if combatant.agenda and combatant.encounter in here]

    def rolls_unasked(self, who: str) -> bool:
        combatant = self.combatants[who]
        return combatant.auto_roll or combatant.side in self.auto_sides

    def in_play(self, who: str) -> CharacterInPlay:
        combatant = self.combatants[who]
        sheet = self.sheets[combatant.sheet]
        character = CharacterInPlay(
            sheet, self.rules, combatant.condition, combatant.agenda, mook=bool(combatant.encounter)
        )
        character.minds_hands = self.passing is None
        character.before_hit, character.wear_before_hit = combatant.before_hit, combatant.wear_before_hit
        character.supplies, character.stance = combatant.supplies, combatant.stance
        character.stance_before_hit = combatant.stance_before_hit
        return character

    def using(self, book: str) -> "Campaign":
        return self if book in self.books else self.but(books=(*self.books, book))

    def recording(self, event: Event, who: str = "") -> "Campaign":
        entry = LogEntry(self.clock, (event,), who=who, name=self.name_of(who) if who else "")
        return self.but(log=self.log.plus([entry]))
