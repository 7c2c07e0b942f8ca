"""A forecast of the open encounter: who takes part, and what the counts come to."""

from math import sqrt
from typing import NamedTuple

from engine.campaign import roster
from engine.campaign.log import Log
from engine.campaign.model import Campaign
from engine.campaign.turn_order import turn_order
from engine.errors import Refusal
from engine.rules.analysis.battle import Battle, Entrant, Tally
from engine.rules.combat.current_figures import usable_attacks
from engine.rules.state.condition import HEALTHY
from engine.rules.state.stance import AT_EASE
from engine.sheet.tree import leaves
from engine.text import listed
from engine.translation import _

MAX_FIGHTERS, MAX_FIGHTS, USUAL_FIGHTS = 200, 1_000_000, 2000


def scene_of(campaign: Campaign) -> Campaign:
    """Only what a forecast needs, to be sent to other processes."""
    present = {who: campaign.combatants[who] for who in campaign.present()}
    if len(present) > MAX_FIGHTERS:
        raise Refusal(_("A forecast takes at most {most} fighters.").format(most=MAX_FIGHTERS))
    if len({each.side for each in present.values()}) < 2:
        raise Refusal(_("A forecast needs two sides. Add NPCs, or put someone on another side."))
    sheets = {e.sheet: campaign.sheets[e.sheet].but(portrait=b"", source=b"", exported=b"") for e in present.values()}
    return campaign.but(combatants=present, sheets=sheets, log=Log(), passing=None, patching=None)


def battle_of(scene: Campaign) -> Battle:
    order, entrants = turn_order(scene), []
    for who in order:
        character, combatant = scene.in_play(who), scene.combatants[who]
        character.call_off_exchanges()
        entrants.append(Entrant(character, combatant.side, (combatant.sheet, character.mook)))
    return Battle(entrants, order.index(scene.fight.turn) if scene.fight and scene.fight.turn in order else 0)


def npc_kinds(campaign: Campaign) -> dict[str, list[str]]:
    """The NPCs of each sheet."""
    kinds: dict[str, list[str]] = {}
    for who in roster.npcs(campaign):
        kinds.setdefault(campaign.combatants[who].sheet, []).append(who)
    return kinds


def with_counts(campaign: Campaign, counts: dict[str, int]) -> Campaign:
    """So many NPCs of each sheet. Those who are added are unhurt."""
    order, fight = turn_order(campaign), campaign.fight
    for sheet, copies in npc_kinds(campaign).items():
        wanted = counts.get(sheet, len(copies))
        campaign = roster.copy(campaign, copies[:1] * (wanted - len(copies))) if wanted > len(copies) else campaign
        campaign = roster.remove(campaign, copies[wanted:]) if wanted < len(copies) else campaign
    if not fight or fight.turn in campaign.combatants:
        return campaign
    at = order.index(fight.turn)
    following = next((who for who in order[at:] + order[:at] if who in campaign.combatants), None)
    return campaign.but(fight=fight.but(turn=following) if following else None)


class Fate(NamedTuple):
    who: str
    name: str
    side: str
    down: float  # unconscious or dead
    dead: float
    crippled: float
    days: float | None  # of rest, on average, for one who lives


class Forecast(NamedTuple):
    fights: int
    wins: dict[str, float]
    draws: float
    margin: float  # of any share, 19 times in 20
    rounds: float
    lengths: dict[int, float]  # the share that ends in each round
    fates: list[Fate]


def forecast_of(scene: Campaign, tally: Tally) -> Forecast:
    count, places = tally.fights, {who: at for at, who in enumerate(turn_order(scene))}
    fates = []
    for who, combatant in scene.combatants.items():
        at = places[who]
        down, dead, crippled = (each[at] / count for each in (tally.down, tally.dead, tally.crippled))
        days = tally.hours[at] / 24 / lived if (lived := count - tally.dead[at]) else None
        fates.append(Fate(who, scene.name_of(who), combatant.side, down, dead, crippled, days))
    return Forecast(
        fights=count,
        wins={each.side: tally.wins[each.side] / count for each in fates},
        draws=1 - tally.wins.total() / count,
        margin=0.98 / sqrt(count),
        rounds=sum(length * times for length, times in tally.rounds.items()) / count,
        lengths={length: times / count for length, times in sorted(tally.rounds.items())},
        fates=fates,
    )


def left_out(scene: Campaign) -> list[str]:
    lines = [
        _(
            "Everyone starts in reach, picks a foe at random and attacks the torso until that foe is down. "
            "It leaves out spells, healing, distance, cover, retreats, special maneuvers, Extra Attack, "
            "critical tables and running away."
        )
    ]
    sheets = scene.sheets.values()
    if casters := [each.name for each in sheets if leaves(each.spells)]:
        lines.append(_("Casting nothing: {names}.").format(names=listed(casters, 5)))
    armed = {e.id for e in sheets if any(a.level and a.damage.dice for a in usable_attacks(e, HEALTHY, AT_EASE))}
    if unarmed := [each.name for each in sheets if each.id not in armed]:
        lines.append(_("With no attack to make: {names}.").format(names=listed(unarmed, 5)))
    return lines
