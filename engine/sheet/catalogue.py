"""The traits that can be picked from a list: those that the injury rules know, and a few that carry bonuses."""

from engine.sheet.injury_traits import REGENERATION
from engine.sheet.rows import Bonus, Trait


def _flat(name: str, points: int, page: int, *bonuses: Bonus) -> Trait:
    return Trait("", name, reference=f"B{page}", points=points, bonuses=bonuses)


def _leveled(name: str, per_level: int, page: int, *bonuses: Bonus, base: int = 0, levels: int = 1) -> Trait:
    return _flat(name, base, page, *bonuses).but(per_level=per_level, levels=levels)


_TOLERANCES = {
    "Diffuse": 100,
    "Homogenous": 40,
    "No Blood": 5,
    "No Brain": 5,
    "No Eyes": 5,
    "No Head": 7,
    "No Neck": 5,
    "No Vitals": 5,
    "Unliving": 20,
}
TRAITS = {
    trait.name.lower(): trait
    for trait in (
        _flat(
            "Combat Reflexes",
            15,
            43,
            Bonus("stat", "defenses", 1),
            Bonus("stat", "fright_check", 2),
            Bonus("skill", "Fast-Draw", 1),
            Bonus("roll", "mental stun recovery", 6),
        ),
        _leveled("Damage Reduction", 25, 60, levels=2).but(reference="P53"),
        _leveled("Damage Resistance", 5, 46, Bonus("dr", "", 1, per_level=True)),
        _leveled("Easy to Kill", -2, 134),
        _flat("Fit", 5, 55),
        _flat("Fragile (Unnatural)", -50, 137),
        _leveled("Hard to Kill", 2, 58),
        _leveled("Hard to Subdue", 2, 59),
        _flat("High Pain Threshold", 10, 59),
        *(_flat(f"Injury Tolerance ({name})", points, 60) for name, points in _TOLERANCES.items()),
        _flat("Immunity to Metabolic Hazards", 30, 80),
        _flat("Immunity to Poison", 15, 80),
        _flat("Low Pain Threshold", -10, 142),
        _flat("Machine", 25, 263),
        _leveled(
            "Magery",
            10,
            66,
            Bonus("spell", "", 1, per_level=True),
            Bonus("skill", "Thaumatology", 1, per_level=True),
            base=5,
        ),
        _flat("Rapid Healing", 5, 79),
        _flat("Recovery", 10, 80),
        *(
            _flat(f"Regeneration ({speed})", points, 80)
            for speed, points in zip(REGENERATION, (10, 25, 50, 100, 150), strict=True)
        ),
        _leveled("Slow Healing", -5, 155),
        _flat("Supernatural Durability", 150, 89),
        _flat("Unfit", -5, 160),
        _flat("Unhealing", -30, 160),
        _leveled("Unkillable", 50, 95),
        _flat("Very Fit", 15, 55),
        _flat("Very Rapid Healing", 15, 79),
        _flat("Very Unfit", -15, 160),
        _flat("Vulnerability (Crushing x2)", -30, 161),
        _flat("Vulnerability (Fire x2)", -30, 161),
        _flat("Vulnerability (Silver x2)", -10, 161),
    )
}


def named(trait: Trait, name: str) -> Trait:
    """The trait under a new name. One with nothing entered yet takes the cost and bonuses of a listed trait."""
    stem, _, level = name.rpartition(" ")
    numbered = level.isdecimal() and len(level) < 7
    listed = TRAITS.get(name.lower()) or (TRAITS.get(stem.lower()) if numbered else None)
    if listed is None or trait != Trait(trait.id, trait.name):
        return trait.but(name=name)
    if numbered and listed.levels is None:
        return listed.but(id=trait.id, name=f"{listed.name} {level}")
    return listed.but(id=trait.id, levels=int(level) if numbered else listed.levels)
