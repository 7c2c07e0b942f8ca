"""Fighters to order, and a campaign that is played through the functions that the window calls."""

from engine.campaign import fight, orders, play, roster
from engine.campaign.model import Campaign
from engine.campaign.order_line import parse_order
from engine.rules import overrides
from engine.rules.injury import states
from engine.rules.state.blow import DefenseChoice
from engine.rules.state.levels import LEVEL_BY_ID
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.sheet.rows import Bonus, Default, Item, Trait, Weapon
from engine.sheet.stats import with_score
from tests.making import logged, named, totals

NO_DICE = totals()
_FAR = {"ranged": True, "range": "1000000", "rate_of_fire": "400", "shots": "400(3)"}
_KINDS = {
    "sword": {"damage": "1d cut", "strength": "5", "parry": "0"},
    "bow": {"damage": "1d imp", "strength": "5†", **_FAR},
    "gun": {"damage": "1d pi", "strength": "5", **_FAR},
    "thrown": {"damage": "1d imp", "strength": "5", **_FAR, "shots": "T(1)"},
    "shield": {"block": "0"},
}


def weapon(kind, skill=12, name="", **fields):
    """Its owner is the item of the same name."""
    name = name or kind
    from_dx = (Default("stat", "dx", skill - 10),)
    return Weapon(f"{name} use", name.title(), owner=name, defaults=from_dx, **(_KINDS[kind] | fields))


def fighter(name, *weapons, traits=(), db=0, gear=(), spells=(), **scores):
    """Strong enough to carry it all unencumbered."""
    shield = (Bonus("stat", "db", db),)
    items = {e.owner: Item(e.owner, e.name, weight=2, bonuses=shield if e.block else ()) for e in weapons if e.owner}
    sheet = Sheet(
        name.lower(),
        name,
        weapons=weapons,
        spells=spells,
        equipment=tuple((items | {each.id: each for each in gear}).values()),
        traits=tuple(Trait(each, each) if isinstance(each, str) else each for each in traits),
    )
    for key, value in scores.items():
        sheet = with_score(sheet, key, value)
    return sheet


class Arena:
    """Every roll is entered, as real dice are."""

    def __init__(self, *sheets):
        self.campaign = roster.add(Campaign(), [roster.Recruit(each) for each in sheets])

    def __getitem__(self, name):
        return self.campaign.in_play(named(self.campaign, name))

    @property
    def log(self):
        return logged(self.campaign)

    @property
    def owed(self):
        who = play.next_owing(self.campaign, [])
        return who and play.owed_by(self.campaign, who)

    @property
    def asked(self):
        ask = self.owed and self.owed.ask
        return ask and [{"shot": "attack"}.get(ask.kind, ask.kind), ask.target.whole if ask.target else str(ask.dice)]

    def by_hand(self, name, change):
        self.campaign = play.override(self.campaign, [named(self.campaign, name)], change, NO_DICE)
        return self

    def put(self, name, level="unhurt", crippled=(), **condition):
        """Into a state, without the events that would lead there."""

        def change(character):
            states.set_level(character, LEVEL_BY_ID[level])
            ids = {each.name: each.id for each in parts(character.sheet).values()}
            held = character.stance
            for part in crippled:
                overrides.cripple(character, ids[part], "temporary")
            character.stance, character.agenda = held, []
            character.set(**condition)

        return self.by_hand(name, change)

    def turn_of(self, name):
        """Starts the fight or goes on with it, as far as their next turn."""
        self.campaign = fight.next_turn(self.campaign, NO_DICE)
        return self if self.campaign.fight.turn == named(self.campaign, name) else self.turn_of(name)

    def order(self, line, *rolled):
        order = parse_order(self.campaign, list(self.campaign.combatants)[:1], line)
        self.campaign = orders.give(self.campaign, order, NO_DICE)
        return self.roll(*rolled)

    def hit(self, line, *rolled):
        self.campaign = play.hit(self.campaign, play.aim(self.campaign, [], line), NO_DICE)
        return self.roll(*rolled)

    def roll(self, *rolled):
        for total in rolled:
            self.campaign = play.answer(self.campaign, self.owed.who, total, NO_DICE)
        return self

    def defend(self, kind=None, **choice):
        self.campaign = orders.choose_defense(self.campaign, self.owed.who, DefenseChoice(kind, **choice), NO_DICE)
        return self

    def waive(self):
        self.campaign = play.waive(self.campaign, self.owed.who, NO_DICE)
        return self
