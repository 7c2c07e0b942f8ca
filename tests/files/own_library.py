"""A small library in GCS's formats. All of it is invented."""

import json
import shutil

from engine.files.gcs.library.index import scan
from tests.files.importing import compared, default, guards, raises, skill
from tests.making import DATA


def needs(*parts, all=True):
    return {"type": "prereq_list", "all": all, "prereqs": list(parts)}


def has_trait(name, level=0, **fields):
    return {"type": "trait_prereq", "has": True, "name": compared(name), "level": compared(level, "at_least")} | fields


def has_spell(name, count=1, by="name"):
    quantity = compared(count, "at_least")
    return {"type": "spell_prereq", "has": True, "sub_type": by, "qualifier": compared(name), "quantity": quantity}


def trait(name, points=0, **fields):
    return {"name": name, "base_points": points} | fields


def leveled(name, per_level, levels=1, *features, **fields):
    return {
        "name": name,
        "points_per_level": per_level,
        "can_level": True,
        "levels": levels,
        "features": features,
    } | fields


def spell(name, college, *parts):
    return skill(name, "iq/h", 0, college=[college], casting_cost="2") | ({"prereqs": needs(*parts)} if parts else {})


def group(name, *children, **fields):
    return {"name": name, "children": children} | fields


def picking(kind, amount, name, *children):
    return group(name, *children, template_picker={"type": kind, "qualifier": compared(amount)})


def gear(name, cost, pounds, **fields):
    return {"description": name, "base_value": str(cost), "base_weight": f"{pounds} lb", "legality_class": "3"} | fields


def blow(usage, muscle, adds, kind, used_with):
    damage = {"st": muscle, "base": str(adds), "type": kind}
    defaults = [default(used_with), {"type": "dx", "modifier": -5}]
    return {"id": f"w{usage:A<16}", "sv": 1, "usage": usage, "damage": damage, "parry": "0", "defaults": defaults}


FORTUNE = trait(
    "Fortune",
    15,
    reference="X1",
    modifiers=[
        {"name": "Fickle", "cost_adj": "-40%", "disabled": True},
        {"name": "Only for @Field@", "cost_adj": "-20%", "disabled": True},
    ],
)
SPARK, BLAZE = spell("Spark", "Flame"), spell("Blaze", "Flame", has_spell("spark"), has_trait("gift", 1))
MIGHT = leveled("Might", 10, 3, raises("st", 1, per_level=True))
FILES = {
    "Basic Set/Traits.adq": [
        FORTUNE,
        trait("Tongue (@Tongue@)", 4),
        trait("Hothead", -10, cr=12),
        trait("Steady", 5),
        leveled("Gift", 10, max_levels="4"),
    ],
    "Basic Set/Skills.skl": [
        skill("Sabre", points=1, reference="X20", defaults=[{"type": "dx", "modifier": -5}]),
        skill("Herding", "iq/a", 1, specialization="@Beast@"),
    ],
    "Basic Set/Gear.eqp": [
        gear("Sabre", 500, 3, reference="X30", weapons=[blow("Swung", "sw", 1, "cut", "Sabre")]),
        gear("Hauberk", 200, 20, features=[guards(4, "torso", "vitals")]),
    ],
    "Basic Set/Gear Modifiers.eqm": [
        {
            "name": "Keen",
            "cost_type": "to_base_cost",
            "cost": "+3 CF",
            "features": [{"type": "weapon_bonus", "selection_type": "this_weapon", "amount": 1}],
        }
    ],
    "Delves/Delves 2/Familiars.adq": [group("Cat", trait("Fortune", 9))],
    "Delves/Delves 1/Gear.eqp": [gear("Sabre", 600, 3, reference="D5")],
    "Delves/Spells.spl": [group("Hearth Magic", SPARK, BLAZE)],
    "Delves/Delves 1/Paladin.gct": {
        "traits": [
            group(
                "Paladin",
                MIGHT,
                trait("Steady", 5),
                picking("points", 15, "Boons", FORTUNE, trait("Tongue (@Tongue@)", 4), leveled("Grit", 5)),
            )
        ],
        "skills": [
            skill("Riding", points=2),
            group("One of:", skill("Sabre", points=8), skill("Lance", points=8)),
        ],
        "notes": [{"markdown": "Sworn to a shrine."}],
    },
    "Delves/Delves 1/Outrider Lens.gct": {
        "traits": [trait("Steady", 5)],
        "skills": [group("Outrider", skill("Riding", points=6), skill("Tracking", "per/a", 2))],
    },
}


def write_library(folder):
    for name, content in FILES.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"version": 5} | ({"rows": content} if isinstance(content, list) else content)))
    shutil.copy(DATA / "hound.gcs", folder / "Delves" / "Delves 2" / "Marsh Hound.gcs")
    return folder


def scanned(*libraries):
    """The entries, and the lines about files that were passed over."""
    found = list(scan(libraries))
    return [entry for each in found if isinstance(each, list) for entry in each], [
        f"{e.path}: {e.reason}" for e in found if not isinstance(e, list)
    ]
