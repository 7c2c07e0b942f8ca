"""Our bonuses, defaults and needs as GCS's features, defaults and prerequisites."""

from engine.files.gcs import features, prereqs
from engine.files.gcs.data import Json, exact, filled, their_word
from engine.sheet.armor import covers, targets_of
from engine.sheet.body import Location, known_as
from engine.sheet.handling import DEFENSE_KINDS
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Default, Need
from engine.sheet.stats import definitions
from engine.sheet.tree import leaves
from engine.text import number

_SHIELD = "to Dodge, Parry & Block against attacks from the front or shield side"


def stat_id(key: str) -> str:
    return (
        "per" if key == "per" else "sm" if key == "sm" else their_word(features.KEYS, key) or key.removeprefix("own_")
    )


def location_id(location: Location) -> str:
    return location.tags[0] if location.tags else min(known_as(location), key=lambda name: (len(name), name))


def criterion(pattern: str) -> Json:
    word = pattern.lstrip("!").strip("*")
    form = pattern.replace(word, "{}", 1) if word else pattern
    return filled(compare=their_word(features.PATTERNS, form) or (pattern and "is"), qualifier=word)


def _amount(need: Need) -> Json:
    size = f"{number(need.amount)} lb" if need.kind == "load" else exact(need.amount)
    return filled(compare=their_word(prereqs.COMPARISONS, need.compare), qualifier=need.compare and size)


def prereq(need: Need) -> Json:
    name, detail, has = criterion(need.name), criterion(need.detail), {"has": need.has}
    match need.kind:
        case "all" | "any":
            parts = [prereq(each) for each in need.parts if each.kind not in ("script", "level")]
            return {"type": "prereq_list", "all": need.kind == "all"} | filled(when_tl=_amount(need), prereqs=parts)
        case "trait":
            return filled(type="trait_prereq", name=name, level=_amount(need), notes=detail) | has
        case "skill":
            return filled(type="skill_prereq", name=name, level=_amount(need), specialization=detail) | has
        case "stat":
            scores = filled(which=stat_id(need.name), combined_with=stat_id(need.detail))
            return filled(type="attribute_prereq", qualifier=_amount(need)) | scores | has
        case "item":
            return filled(type="equipped_equipment", name=name, tags=detail)
        case "load" | "count":
            kind = "contained_weight_prereq" if need.kind == "load" else "contained_quantity_prereq"
            return filled(type=kind, qualifier=_amount(need)) | has
    by = their_word(prereqs.SPELL_KINDS, need.kind)
    return filled(type="spell_prereq", sub_type=by, qualifier=name, quantity=_amount(need)) | has


def default(source: Default, more: int = 0) -> Json:
    if source.kind == "stat":
        return filled(type=stat_id(source.name), modifier=source.modifier + more)
    named = filled(name=criterion(source.name), specialization=criterion(source.specialization))
    return {"type": source.kind} | named | filled(modifier=source.modifier + more)


def _stat_features(sheet: Sheet, key: str) -> list[Json]:
    if key == "db":
        return [{"type": "conditional_modifier", "situation": _SHIELD}]
    if limitation := their_word(features.LIMITED, key):
        return [{"type": "attribute_bonus", "attribute": "st", "limitation": limitation}]
    keys = DEFENSE_KINDS if key == "defenses" else [key] if key in (*definitions(sheet), *DEFENSE_KINDS) else []
    return [{"type": "attribute_bonus", "attribute": stat_id(each)} for each in keys]


def _spell_feature(sheet: Sheet, bonus: Bonus) -> Json:
    is_source = any(spell.source.lower() == bonus.tag.lower() for spell in leaves(sheet.spells))
    by_tag = "all_colleges" if not bonus.tag else "power_source_name" if is_source else "college_name"
    return filled(
        type="spell_bonus" if bonus.kind == "spell" else "spell_point_bonus",
        match="spell_name" if bonus.target else by_tag,
        name=criterion(bonus.target or bonus.tag),
        tags=criterion(bonus.category),
    )


def _weapon_feature(bonus: Bonus, aimed: Json) -> Json:
    switch = their_word(features.SWITCHES, bonus.aspect)
    level = {"compare": "at_least", "qualifier": bonus.from_relative} if bonus.from_relative is not None else None
    return aimed | filled(
        type="weapon_switch" if switch else their_word(features.ASPECTS, bonus.aspect) or "weapon_bonus",
        selection_type=their_word(features.SCOPES, bonus.scope) or "weapons_with_required_skill",
        switch_type=switch,
        switch_type_value=bool(switch) and bonus.amount > 0,
        usage=criterion(bonus.usage),
        level=level,
        amount=not switch and bonus.amount,
        percent=bonus.percent,
        leveled=bonus.per_level,
        per_die=bonus.per_die,
    )


def features_of(sheet: Sheet, bonus: Bonus) -> list[Json]:
    """None where GCS has nothing like it."""
    size = {"amount": exact(bonus.amount)} | filled(per_level=bonus.per_level)
    aimed = filled(name=criterion(bonus.target), specialization=criterion(bonus.specialization))
    aimed |= filled(tags=criterion(bonus.tag))
    match bonus.kind:
        case "stat":
            return [each | size for each in _stat_features(sheet, bonus.target)]
        case "cost":
            return [filled(type="cost_reduction", attribute=stat_id(bonus.target), percentage=-bonus.amount)]
        case "dr":
            places = {location_id(each) for each in sheet.body.locations if covers(targets_of(bonus), each)}
            return [filled(type="dr_bonus", locations=sorted(places), specialization=bonus.against) | size] * bool(
                places
            )
        case "spell" | "spell points":
            return [_spell_feature(sheet, bonus) | size]
        case "skill" | "attack":
            scope = their_word(features.SCOPES, bonus.scope) if bonus.kind == "attack" else ""
            return [{"type": "skill_bonus", "selection_type": scope or "skills_with_name"} | aimed | size]
        case "skill points" | "trait":
            return [{"type": "trait_bonus" if bonus.kind == "trait" else "skill_point_bonus"} | aimed | size]
        case "damage" | "weapon":
            return [_weapon_feature(bonus, aimed)]
    if bonus.reacting is not None:
        return [{"type": "reaction_bonus", "situation": bonus.reacting or "from others"} | size]
    situation = f"to {bonus.target} rolls" if bonus.kind == "roll" else bonus.target
    return [{"type": "conditional_modifier", "situation": situation} | size]
