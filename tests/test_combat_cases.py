"""Plays worked exchanges, in the form that combat-cases.toml describes."""

import os
from pathlib import Path

import pytest

from engine.errors import Refusal
from engine.rules.combat.exchange import DealDamage, DefenseRoll
from engine.sheet.handling import handlings
from engine.sheet.parts import parts, torso
from engine.sheet.rows import Bonus, Trait
from tests import casebook
from tests.fighting import Arena, fighter, weapon

CASES = casebook.load(Path(os.environ.get("WOUNDTRACK_COMBAT_CASES") or Path(__file__).with_name("combat-cases.toml")))
AT_SKILL_12 = 9  # Parry and Block


def attacker_sheet(skill=12, acc=0, bulk=0, rcl=1, traits=(), **state):
    kind = state.get("weapon", "sword")
    ranged = {} if kind == "sword" else {"accuracy": str(acc), "bulk": str(bulk), "recoil": str(rcl)}
    return fighter("Attacker", weapon(kind, skill, mastered=True, **ranged), traits=traits, speed=7)


def defender_sheet(dodge=8, parry=9, block=9, shield=0, fencing=False, sm=0, traits=(), **_state):
    weapons = [weapon("sword", parry=f"{parry - AT_SKILL_12}{'F' * fencing}", mastered=True)]
    weapons += [weapon("shield", block=str(block - AT_SKILL_12))] * bool(shield)
    nimble = Trait("nimble", "Nimble", bonuses=(Bonus("stat", "dodge", dodge - 8),))
    return fighter("Defender", *weapons, traits=(*traits, nimble), db=shield, sm=sm)


def set_state(arena, name, given):
    condition = {key: given[key] for key in ("level", "crippled", "posture", "shock", "stunned") if key in given}
    arena.put(name, **condition)


def set_stance(character, parries=0, blocks=0, maneuver="", **_others):
    sword = handlings(character.sheet)["sword use"].key
    character.adopt(parried=(sword,) * parries, blocked=bool(blocks), maneuver=maneuver)


def line_of(location="torso", maneuver="attack", deceptive=0, rapid_strike=False, facing="front", **given):
    words = [
        location,
        maneuver * (maneuver != "attack"),
        f"deceptive {deceptive}" * bool(deceptive),
        "rapid" * rapid_strike,
        facing * (facing != "front"),
        f"{given.get('shots', 1)} shots {given.get('yards', 2)}yd {given.get('modifier', 0):+}",
    ]
    return f"> defender {' '.join(words)}"


def set_up(case):
    attacker, defender, attack = (case.get(key, {}) for key in ("attacker", "defender", "attack"))
    arena, kind = Arena(attacker_sheet(**attacker), defender_sheet(**defender)), attacker.get("weapon", "sword")
    arena.turn_of("Attacker")
    for line in ["evaluate > defender"] * attack.get("evaluated", 0) + [f"aim {kind} > defender"] * attack.get(
        "aimed", 0
    ):
        arena.order(line).turn_of("Attacker")
    set_state(arena, "Attacker", attacker)
    set_state(arena, "Defender", defender)
    return arena.by_hand("Defender", lambda character: set_stance(character, **defender)), f"{kind} {line_of(**attack)}"


def outcome(arena, line, choice, rolls):
    try:
        arena.order(line)
    except Refusal:
        return {"refused": "attack"}
    assert rolls and arena.asked == rolls[0][:2]
    arena.roll(rolls.pop(0)[2])
    if arena.owed and isinstance(arena.owed.roll, DefenseRoll):
        try:
            arena.defend(**choice)
        except Refusal:
            return {"refused": "defense"}
        assert rolls and arena.asked == rolls[0][:2]
        arena.roll(rolls.pop(0)[2])
    if not (arena.owed and isinstance(damage := arena.owed.roll, DealDamage)):
        return {"hits": 0}
    body = arena["Defender"].sheet
    return {
        "hits": damage.hits,
        "location": (parts(body)[damage.dealt.parts[0]] if damage.dealt.parts else torso(body)).name,
    }


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_case(case):
    rolls = list(case.get("rolls", []))
    found = outcome(*set_up(case), {"kind": "dodge"} | case.get("defense", {}), rolls)
    assert ({key: found.get(key) for key in case["then"]}, rolls) == (case["then"], [])
