import json
from random import Random

import pytest

from engine import cli
from engine.campaign import fight, forecast, orders, play, roster
from engine.campaign.forecast_run import Run
from engine.campaign.model import FOES
from engine.campaign.order_line import parse_order
from engine.dice import chance_of
from engine.errors import Refusal
from engine.rules.injury import states
from tests.fighting import fighter, weapon
from tests.making import EXAMPLE, campaign_of, example, named, seeded
from tests.rules.test_combat import armor


def sides(party, foes):
    campaign = campaign_of(*party, *foes)
    return roster.change(campaign, [named(campaign, each.name) for each in foes], side=FOES)


def fought(campaign, times):
    scene = forecast.scene_of(campaign)
    return forecast.forecast_of(scene, forecast.battle_of(scene).fight(times, Random(1).random))


def test_a_duel_to_the_first_blow_is_as_worked_out_on_paper():
    """Any hit kills. Each hits at 12, with a critical at 4, against Parry 9."""
    deadly = weapon("sword", damage="100d cut")
    found = fought(sides([fighter("Ann", deadly, speed=5.25)], [fighter("Bob", deadly)]), 10_000)
    kill = chance_of(4) + (chance_of(12) - chance_of(4)) * (1 - chance_of(9))
    assert found.wins["Party"] == pytest.approx(1 / (2 - kill), abs=found.margin)
    assert found.rounds == pytest.approx(1 / (1 - (1 - kill) ** 2), abs=0.02)
    assert [each.dead for each in found.fates] == [found.wins[FOES], found.wins["Party"]]


def test_those_who_cannot_hurt_each_other_draw():
    found = fought(sides(*([fighter(name, weapon("sword"), traits=[armor(50)])] for name in ("Ann", "Bob"))), 20)
    assert (found.draws, found.rounds, found.wins) == (1, 100, {"Party": 0, FOES: 0})


def test_it_starts_from_the_present_state():
    campaign = sides([fighter("Ann", weapon("sword"))], [fighter("Bob", weapon("sword"))])
    campaign = play.override(campaign, [named(campaign, "Bob")], states.knock_out, None)
    found = fought(campaign, 5)
    assert (found.wins["Party"], found.rounds, found.fates[1].down) == (1, 0, 1)


def played(campaign, roller):
    """A duel through the window's own functions: the side that wins, and the round."""

    def up(now):
        return [who for who, each in now.combatants.items() if not each.condition.fallen]

    while len(up(campaign := play.roll_owed(fight.next_turn(campaign, roller), roller))) == 2:
        who = campaign.fight.turn
        (foe,) = set(campaign.combatants) - {who}
        for line in ("stand", "ready" if campaign.combatants[who].stance.dropped else f"> {campaign.name_of(foe)}"):
            if not campaign.combatants[who].stance.maneuver:
                try:
                    campaign = play.roll_owed(orders.give(campaign, parse_order(campaign, [], line), roller), roller)
                except Refusal:
                    continue
        if len(up(campaign)) < 2:
            break
    return campaign.combatants[up(campaign)[0]].side, campaign.fight.round


def test_it_agrees_with_plain_play():
    ann = fighter("Ann", weapon("sword", 14, damage="2d cut"), weapon("shield"), db=1, speed=6)
    campaign = sides(
        [ann], [fighter("Bob", weapon("sword", 15, damage="2d+3 cr", parry="0U"), traits=[armor(2)], hp=13)]
    )
    roller, found = seeded(), fought(campaign, 5000)
    winners, rounds = zip(*(played(campaign, roller) for _ in range(300)), strict=True)
    assert winners.count("Party") / 300 == pytest.approx(found.wins["Party"], abs=0.98 / 300**0.5)
    assert sum(rounds) / 300 == pytest.approx(found.rounds, rel=0.1)


def test_a_seed_gives_the_same_on_any_number_of_cores():
    def tally(cores, seed):
        run = Run([forecast.scene_of(example())], 120, seed, cores, "spawn")
        run.gather(wait=True)
        return run.tallies[0]

    assert tally(1, 7) == tally(3, 7) != tally(2, 8)


def test_the_command(capsys):
    assert cli.main(["forecast", str(EXAMPLE), "--fights", "60", "--encounter", "THE FORD", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["fights"], sum(found["wins"].values()), len(found["characters"])) == (60, pytest.approx(1), 11)
    assert all(0 <= each["dead"] <= each["down"] <= 1 for each in found["characters"])
    assert cli.main(["forecast", str(EXAMPLE), "--encounter", "moon"]) == 1
    assert "There are: The ford" in capsys.readouterr().err


def test_one_side_is_refused():
    with pytest.raises(Refusal, match="two sides"):
        forecast.scene_of(campaign_of(fighter("Ann"), fighter("Bob")))
