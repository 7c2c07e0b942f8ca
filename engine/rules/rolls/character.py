"""One character while the rules are applied to them."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.dice import Dice
from engine.rules.rolls.steps import Roll, Step
from engine.rules.state.affected import affected
from engine.rules.state.condition import FRESH, Condition
from engine.rules.state.events import Event, Fact, Happened, Waived
from engine.rules.state.house_rules import HouseRules
from engine.rules.state.stance import AT_EASE
from engine.sheet.figure import Figure, Term, figure
from engine.sheet.injury_traits import TraitName, injury_traits
from engine.sheet.model import Sheet
from engine.sheet.stats import score

FITNESS: dict[TraitName, int] = {"Very Fit": 2, "Fit": 1, "Very Unfit": -2, "Unfit": -1}
Roller = Callable[[Dice], int]


class CharacterInPlay:
    """The changeable copy that an action works on. The immutable state is rebuilt from it afterwards."""

    def __init__(
        self, sheet: Sheet, rules: HouseRules, now: Condition, agenda: Iterable[Step] = (), mook: bool = False
    ) -> None:
        self._sheet = sheet
        self.rules = rules
        self.trait = injury_traits(sheet)
        self.mook = mook
        self.now = now
        self.supplies = FRESH
        self.stance = AT_EASE
        self.minds_hands = True  # not while hours pass, nor in a trial of the odds
        self.agenda = list(agenda)
        self.sent: list[tuple[str, Step]] = []  # to other characters, by their ids
        self.timeline: list[tuple[int, Event]] = []  # each event with the seconds elapsed at the time
        self.elapsed = 0
        self.before_hit: Condition | None = None  # how things would stand without the last hit, while that is known
        self.wear_before_hit: dict[str, int] = {}
        self.stance_before_hit = AT_EASE

    @property
    def sheet(self) -> Sheet:
        return affected(self._sheet, self.now) if self.now.timed else self._sheet

    @property
    def events(self) -> list[Event]:
        return [event for _, event in self.timeline]

    def branch(self, now: Condition, agenda: Iterable[Step] = ()) -> "CharacterInPlay":
        """The same character in another condition, to try something on."""
        other = CharacterInPlay(self._sheet, self.rules, now, agenda, self.mook)
        other.supplies, other.minds_hands = self.supplies, False
        return other

    def set(self, **changes: Any) -> None:
        """Change fields of the condition. mypy checks them, as it does for `but`."""
        self.now = self.now.but(**changes)

    def adopt(self, **changes: Any) -> None:
        """Change fields of the stance."""
        self.stance = self.stance.but(**changes)

    def send(self, who: str, *steps: Step) -> None:
        self.sent += [(who, step) for step in steps]

    def record(self, event: Event) -> None:
        self.timeline.append((self.elapsed, event))

    def note(self, fact: Fact) -> None:
        self.record(Happened(fact))

    def next(self, *steps: Step) -> None:
        """Put steps ahead of all that is waiting."""
        self.agenda[:0] = steps

    def later(self, *steps: Step) -> None:
        self.agenda += steps

    def call_off_exchanges(self) -> None:
        self.agenda = [step for step in self.agenda if not step.holds_up_another]

    def ht(self, *terms: Term) -> Figure:
        """The target of a HT roll, with fitness counted."""
        fitness = [(name, bonus) for name, bonus in FITNESS.items() if self.trait(name)]
        return figure("HT", score(self.sheet, "ht"), [*fitness[:1], *terms])

    def bonus(self, trait: TraitName, per_level: int = 1) -> Term:
        return trait, per_level * self.trait(trait)

    def owed(self) -> Roll | None:
        """Run the agenda as far as its next roll."""
        while self.agenda:
            step = self.agenda[0]
            applies = step.applies(self)
            if applies and isinstance(step, Roll):
                return step
            del self.agenda[0]
            if self.before_hit and step.regardless_of_hits:
                unhit = self.branch(self.before_hit, [step])
                self.before_hit = None if unhit.owed() else unhit.now
            if applies:
                step.run(self)
        return None

    def _take(self) -> Roll:
        roll = self.owed()
        assert roll
        del self.agenda[0]
        return roll

    def answer(self, total: int) -> None:
        roll = self._take()
        ask = roll.ask(self)
        ask.dice.check(total)
        verdict = roll.judge(self, ask)(total)  # before the report, which wears ablative armor
        roll.report(self, ask, total)
        roll.settle(self, verdict)
        self.owed()

    def roll(self, roller: Roller, total: int | None = None) -> None:
        """Answer any owed roll with the total of real dice, or else roll it."""
        if owed := self.owed():
            self.answer(roller(owed.ask(self).dice) if total is None else total)

    def waive(self) -> None:
        roll = self._take()
        ask = roll.ask(self)
        self.record(Waived(ask.kind, ask.subject))
        roll.waive(self)
        self.owed()

    def roll_all(self, roller: Roller) -> None:
        while self.owed():
            self.roll(roller)
