"""The reference files of each format version, and what they must open as.

`python -m tests.files.reference_files` writes those of the current version. Once a version is released its files are
never written again: raise the version instead. What they must open as changes only with a rule that the changelog
corrects.
"""

import json
from itertools import cycle, product
from typing import Literal, get_args, get_origin

import msgspec

from engine.campaign import play
from engine.campaign.healers import Healer
from engine.campaign.log import LogEntry, as_text
from engine.campaign.merging import gathered
from engine.campaign.model import Job
from engine.campaign.patching_up import patch_up
from engine.dice import Dice
from engine.files import native
from engine.files.reading import read_file
from engine.files.saved import records
from engine.files.saved.kinds import EVENTS
from engine.rules.combat.casting import Cast, Price
from engine.rules.combat.contest import Contestant, ContestRoll, FeintWon
from engine.rules.combat.exchange import Attacked, AttackRoll, DealDamage, DefenseRoll, FollowThrough
from engine.rules.injury.focus import KeepFocus
from engine.rules.state import events
from engine.rules.state.blow import DefenseChoice
from engine.rules.state.condition import Condition, Repeat, Supplies, Timed
from engine.rules.state.hit import Hit
from engine.rules.state.stance import Prepared, Stance
from engine.sheet.hit_filter import Facing
from engine.sheet.model import Stat
from engine.sheet.rows import (
    Ablation,
    Bonus,
    Change,
    Comparison,
    Grouping,
    Item,
    ItemModifier,
    Modifier,
    Need,
    NeedKind,
    Skill,
    Spell,
    Stage,
    StrengthSource,
    Trait,
    Weapon,
    WeaponAspect,
)
from engine.summary import summary
from engine.text import MONTH
from tests.fighting import NO_DICE, Arena, fighter, weapon
from tests.making import DATA, EXAMPLE

_HIT = Hit(Dice(2, 1), "pi+", divisor=2)
_EVENT_FIELDS = {
    "name": "left arm",
    "level": 4,
    "amount": 1.5,
    "dice": Dice(2, 1),
    "total": 9,
    "modifier": -2,
    "terms": (("HT", 11), ("Fit", 1)),
    "hit": _HIT,
    "breakdown": events.DamageBreakdown(9, 4, 2, 7, 1, 2, (3, 2), 3, 7, True),
    "yards": 3,
    "target": 8,
    "injury": 3,
    "left": 4,
    "full": 10,
    "on": True,
    "seconds": 2 * MONTH,
    "timed": Timed("Nausea", 60, -2),
    "repeat": Repeat("Venom", _HIT, 60, 30, 3, -1),
    "endangered": (events.Endangered("gone", "Orc 9", Condition(4, bleeding=True)),),
    "text": "From an older log.",
}


def folder_of(version):
    return DATA / f"format-{version}"


def files_of(version):
    return sorted(folder_of(version).glob("*.woundtrack"))


def every_event():
    """One of each kind, for each word that it can hold."""
    for kind in EVENTS.values():
        choices = [
            get_args(field.type) if get_origin(field.type) is Literal else [_EVENT_FIELDS[field.name]]
            for field in msgspec.structs.fields(kind)
        ]
        yield from (kind(*values) for values in product(*choices))


def two_thirds_up(dice):
    return sorted(dice.ways())[len(dice.ways()) * 2 // 3]


def _owed(campaign, who):
    owed = play.owed_by(campaign, who)
    if owed is None:
        return None
    ask, target = owed.ask, owed.ask.target
    return {
        "kind": ask.kind,
        "title": ask.title,
        "dice": str(ask.dice),
        "target": target and target.whole,
        "working": target and target.working,
    }


def meaning(campaign):
    """The figures, the log, the rolls that are owed, and what comes of making them."""
    after = play.roll_owed(campaign, two_thirds_up)
    new_entries = list(after.log.entries())[campaign.log.size :]
    characters = [
        {
            "id": who,
            "summary": summary(campaign, who),
            "male": campaign.sheet_of(who).male,
            "owed": _owed(campaign, who),
        }
        for who in campaign.combatants
    ]
    played_on = [
        {
            "id": who,
            "level": summary(after, who)["level"],
            "effects": summary(after, who)["effects"],
            "days_left": after.combatants[who].condition.days_left,
            "said": " ".join(entry.text for entry in new_entries if entry.who == who),
        }
        for who in campaign.combatants
    ]
    log = as_text(campaign.log.entries()).splitlines()
    return {"characters": characters, "log": log, "played_on": {"clock": after.clock, "characters": played_on}}


def current_schema():
    """Every key of the format, with its type and what leaving it out means."""
    schema = msgspec.json.schema(records.File)
    for name, definition in schema["$defs"].items():
        definition.pop("description", None)
        for field in msgspec.structs.fields(getattr(records, name)):
            if not field.required:
                default = field.default_factory() if callable(field.default_factory) else field.default
                definition["properties"][field.encode_name]["default"] = msgspec.json.decode(
                    msgspec.json.encode(default)
                )
    return schema


def _one_to_a_line(data, depth=2):
    if depth and isinstance(data, dict):
        return (
            "{\n"
            + ",\n".join(f"{json.dumps(key)}: {_one_to_a_line(each, depth - 1)}" for key, each in data.items())
            + "\n}"
        )
    if isinstance(data, list) and data:
        return "[\n" + ",\n".join(json.dumps(each, ensure_ascii=False) for each in data) + "\n]"
    return json.dumps(data, ensure_ascii=False)


def _with_what_is_new(campaign, who):
    """The keys that format 1 did not have, so that none of its files holds them."""
    bonuses = (
        *(Bonus(kind, "Nothing", 1, category="Lost") for kind in ("skill points", "spell points", "trait")),
        *(Bonus("weapon", amount=1, aspect=aspect, percent=True, usage="jab") for aspect in get_args(WeaponAspect)),
        *(Bonus("dr", "skull", 2, hardened=1, ablation=ablation) for ablation in get_args(Ablation)),
    )
    changes = zip(("plus", "percent", "times", "cf"), get_args(Stage), strict=True)
    modifiers = tuple(
        ItemModifier(
            unit, "Fine", "n", "B274", Change(2, unit, stage, True, True), Change(1), unit != "cf", bonuses[:1]
        )
        for unit, stage in changes
    )
    needs = tuple(
        Need(kind, "Nothing", "st", compare, 2, has=False)
        for kind, compare in zip(get_args(NeedKind), cycle(get_args(Comparison)))
    )
    known = {"needs": needs[2:3], "foreign": "{}"}
    traits = (
        Trait("patron", "Patron", points=10, frequency=9, round_down=True, tags=("Social",), bonuses=bonuses),
        Trait("vow", "Vow", needs=(Need("any", parts=needs),), foreign='{"vtt_notes":"kept"}'),
        Trait("claws", "Claws", levels=2, modifiers=(Modifier("long", "Long", cost=10, per_trait_level=True),)),
        *(Trait(f"group {word}", "Group", counts_as=word, children=()) for word in get_args(Grouping)),
    )
    weapon = Weapon(
        "", "Claws", damage="thr cut", damage_per_level="1d", muscle_per_level=True, strength_times=2, natural=True
    )
    sheet = campaign.sheet_of(who)
    sheet = sheet.but(
        gathered_as="0123456789ab",
        money=12.5,
        source=b"<character/>",
        source_name="first",
        exported=b"{}",
        left_handed=True,
        dice_for_adds=True,
        multiply_modifiers=True,
        stats=(*sheet.stats, Stat("mana", "Mana", start=8, pool=True)),
        traits=(*sheet.traits, *traits),
        spells=(*sheet.spells, Spell("mire", "Mire", categories=("Earth",), bonuses=bonuses[:1], **known)),
        skills=(*sheet.skills, Skill("lore", "Lore", **known)),
        weapons=(*sheet.weapons, *(weapon.but(id=word, strength_from=word) for word in get_args(StrengthSource))),
        equipment=(
            *sheet.equipment,
            Item(
                "bow",
                "Bow",
                rated_st=11,
                lightens_by=1,
                uses=1,
                max_uses=2,
                tags=("Bow",),
                modifiers=modifiers,
                **known,
            ),
        ),
    )
    combatant = campaign.combatants[who]
    doses = tuple(Repeat("Venom", _HIT.but(facing=facing, internal=True), 60, 30, 3, -1) for facing in get_args(Facing))
    combatant = combatant.but(
        agenda=tuple(
            step.but(incoming=step.incoming.but(bane=True, doubles_shock=True, knocks_down=True, follow_up=_HIT))
            if hasattr(step, "incoming")
            else step
            for step in combatant.agenda
        ),
        supplies=Supplies({"mana": 5}, {"patron": 1}, {"iq": 1}),
        before_hit=combatant.condition,
        wear_before_hit={"patron": 2},
        condition=combatant.condition.but(bane_level=1, repeats=(*combatant.condition.repeats, *doses)),
    )
    return campaign.but(sheets=campaign.sheets | {sheet.id: sheet}, combatants=campaign.combatants | {who: combatant})


def _in_an_exchange():
    """With each step that an attack, a contest or a spell can leave waiting."""
    sword = weapon("sword", grip="main", mastered=True)
    bow = weapon("bow", missile="arrow", ammunition="arrows")
    arena = Arena(fighter("Attacker", sword, bow, gear=[Item("arrows", "Arrows", quantity=5)]), fighter("Defender"))
    arena.turn_of("Attacker").order("sword > defender neck double deceptive 1 +8", 9)
    (first, attacker), (second, defender) = arena.campaign.combatants.items()
    hit = _HIT.but(
        times=2, halved=True, dr_halved=1, falling=True, doubles_shock=True, knocks_down=True, follow_up=_HIT
    )
    blow = defender.agenda[0].blow.but(hit=hit, facing="side", missile="thrown", is_light=True, shots=3, recoil=2)
    own, other = Contestant(first, "Attacker", "ST", (("ST", 10),)), Contestant(second, "Defender", "DX", (("DX", 10),))
    owed = (
        DefenseRoll(blow, 2, DefenseChoice("dodge", "sword use", True, True, True), "parry"),
        Attacked(blow.but(again=0), 2, True),
        KeepFocus(),
        ContestRoll(other, own, 2, True),
    )
    owing = (
        Cast("Spark", (("skill", 12),), Price(3, "mana", 1, True), "spark", True, blow.but(again=0), second, 2),
        AttackRoll(blow.but(again=0)),
        DealDamage(blow.but(again=0), 2, True),
        FollowThrough(blow),
        FeintWon(second, 2),
    )
    stance = Stance(
        "concentrate", "dodge", Prepared("aim", first, 2, "bow"), ("sword",), True, first, ("sword",), "sword",
        (("bow", 1),), 1, "bow", ("spark",), "spark", "sword use", first, 2.5,
    )  # fmt: skip
    held = Timed("Grappled", changes=(("dx", -4),), until=first, until_name="Attacker", is_ending=True)
    defender = defender.but(
        agenda=owed,
        stance=stance,
        stance_before_hit=stance,
        before_hit=defender.condition,
        condition=defender.condition.but(posture="kneeling", timed=(held,)),
        supplies=Supplies(used={"arrows": 1}, tries={"0 heal x": 1}),
    )
    twin = defender.but(id="twin", agenda=())  # what copies use up stays off their sheet
    return arena.campaign.but(combatants={first: attacker.but(agenda=owing), second: defender, twin.id: twin})


def _being_patched_up():
    arena = Arena(fighter("Medic", iq=16), fighter("Patient")).put("Patient", "major", bleeding=True)
    medic, patient = arena.campaign.combatants
    campaign = patch_up(arena.campaign, [patient], {"Surgery": Healer("", 12, 5)}, NO_DICE, roll_all=False)
    jobs = (*campaign.patching.jobs, Job("", medic, 1800, "shock", 12, 3))
    return campaign.but(patching=campaign.patching.but(jobs=jobs, treated=("gone",)))


def write_current():
    folder, older = folder_of(records.VERSION), folder_of(1)
    folder.mkdir(exist_ok=True)
    campaign, sheets = read_file(older / "owed-rolls.woundtrack"), read_file(older / "sheets.woundtrack")
    campaign = gathered(campaign, sheets, sheets.combatants)
    who = next(
        who for who, each in campaign.combatants.items() if any(hasattr(step, "incoming") for step in each.agenda)
    )
    campaign = _with_what_is_new(campaign, who)
    entries = [LogEntry(0, (event,), who, campaign.name_of(who)) for event in every_event()]
    campaigns = {
        "everything": campaign.but(log=campaign.log.plus(entries), books=("Basic Set",)),
        "exchange": _in_an_exchange(),
        "patching": _being_patched_up(),
        "fight": read_file(older / "fight.woundtrack"),
        "until-healed": read_file(older / "until-healed.woundtrack"),
    }
    for name, each in campaigns.items():
        native.save(each, folder / f"{name}.woundtrack")
        (folder / f"{name}.expected.json").write_text(_one_to_a_line(meaning(each)) + "\n", "utf-8")
    (folder / "schema.json").write_text(_one_to_a_line(current_schema()) + "\n", "utf-8")
    native.save(read_file(EXAMPLE), EXAMPLE)


if __name__ == "__main__":
    write_current()
