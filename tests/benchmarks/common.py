"""Inputs, and ways to time things."""

import os
import sys
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.sheet import catalogue
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Default, Item, Skill, Weapon

ROOT = Path(__file__).parents[2]
WOUNDTRACK = [sys.executable, "-m", "gui"]
_WORDS = [
    "old",
    "keen",
    "river",
    "oath",
    "iron",
    "lantern",
    "marsh",
    "quiet",
    "ember",
    "thorn",
    "salt",
    "road",
    "winter",
    "ash",
]
_TRAITS = [trait for trait in catalogue.TRAITS.values() if not trait.name.startswith(("Regeneration", "Unhealing"))]


def isolate(home):
    """Keep settings and recovery files out of the user's own, here and in child processes."""
    os.environ.update(
        QT_QPA_PLATFORM="offscreen",
        XDG_CONFIG_HOME=str(home),
        XDG_DATA_HOME=str(home),
        QT_LOGGING_RULES="default.warning=false",
    )


def full_character(rng, number):
    """15 traits, 25 skills, 4 weapons and 30 items."""

    def words(count):
        return " ".join(rng.choices(_WORDS, k=count)).capitalize()

    listed = rng.sample(_TRAITS, 3)
    traits = [*listed, *(listed[0].but(name=words(2), notes=words(9), bonuses=()) for _ in range(12))]
    skills = [
        Skill(
            f"s{at}",
            words(2),
            reference="B200",
            stat=rng.choice(("dx", "iq", "per")),
            points=rng.choice((1, 2, 4, 8)),
            defaults=(Default("stat", "iq", -5),),
        )
        for at in range(25)
    ]
    armor = (Bonus("dr", "torso, arms", rng.randint(1, 4)),)
    return Sheet(
        f"sheet{number}",
        f"{words(2)} {number}",
        bought={key: rng.randint(1, 4) for key in ("st", "dx", "iq", "ht", "hp")},
        traits=tuple(trait.but(id=f"t{at}") for at, trait in enumerate(traits)),
        skills=tuple(skills),
        weapons=tuple(
            Weapon(f"w{at}", words(1), damage="sw+1 cut", parry="0", defaults=(Default("skill", skills[at].name),))
            for at in range(4)
        ),
        equipment=tuple(
            Item(f"i{at}", words(2), words(4), weight=rng.randint(1, 8) / 4, cost=20, bonuses=() if at else armor)
            for at in range(30)
        ),
        notes=words(60),
    )


def crowd(count, seed):
    rng = Random(seed)
    return roster.add(
        Campaign(), [roster.Recruit(full_character(rng, number), npc=number >= 4) for number in range(count)]
    )


def seconds(work):
    start = perf_counter()
    work()
    return perf_counter() - start


def side_by_side(times, *measures):
    """The median of each measure, taking them in turn so that any other load falls on all alike."""
    return [median(taken) for taken in zip(*([measure() for measure in measures] for _ in range(times)), strict=True)]


def report(work, ours, floor, most, unit="ms"):
    """One row of the table. Times are given in seconds."""
    scale = 1000 if unit == "ms" else 1
    verdict = "holds" if ours <= most * floor else "MISSED"
    print(
        f"| {work} | {ours * scale:,.1f} {unit} | {floor * scale:,.1f} {unit} |",
        f"{ours / floor:.2f} | {most} | {verdict} |",
        flush=True,
    )
