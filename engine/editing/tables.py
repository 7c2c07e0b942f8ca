"""The tables of a sheet."""

import re
from dataclasses import replace
from typing import Any, get_args

from engine.editing import notation
from engine.editing.columns import (
    NAME,
    NOTES,
    PAGE,
    Column,
    Table,
    bonuses_column,
    choice_column,
    figure_column,
    flag_column,
    number_column,
    sheet_table,
    text_column,
)
from engine.errors import Refusal
from engine.sheet import catalogue
from engine.sheet.armor import protection
from engine.sheet.body import Location, LocationKind
from engine.sheet.figure import Figure
from engine.sheet.injury_traits import torso
from engine.sheet.load import total_cost, total_weight
from engine.sheet.model import Sheet
from engine.sheet.points import SELF_CONTROL, trait_cost, trait_costs
from engine.sheet.rows import Award, Item, Learned, Modifier, Skill, Spell, Trait, Weapon
from engine.sheet.skills import FIRST_POINT, ratings, relative_text
from engine.sheet.stats import stat_key, stat_name
from engine.sheet.tree import leaves, replaced, walk
from engine.sheet.weapons import attacks
from engine.text import number, parse_weight, parse_whole, plain, weight
from engine.words import _

TECHNIQUE = "Tech"
_SHOOTING = (
    "bow",
    "crossbow",
    "guns",
    "gunner",
    "beam weapons",
    "sling",
    "blowpipe",
    "thrown weapon",
    "throwing",
    "innate attack",
)
_DIFFICULTY_WORDS = {"easy": "E", "average": "A", "hard": "H", "very hard": "VH", "wildcard": "W"}


def _read_self_control(_sheet: Sheet, trait: Trait, text: str) -> Trait:
    roll = parse_whole(text or "0", "Self-control")
    if roll and roll not in SELF_CONTROL:
        raise Refusal("Self-control is 6, 9, 12 or 15.")
    return trait.but(self_control=roll)


TRAITS = sheet_table(
    "traits",
    _("Traits"),
    Trait,
    _("No traits yet. Start typing a name, or pick one under Injury Trait."),
    replace(
        NAME,
        read=lambda _sheet, row, text: catalogue.named(row, text.strip()),
        choices=lambda _sheet: [trait.name for trait in catalogue.TRAITS.values()],
    ),
    number_column(_("Points"), "points"),
    number_column(_("Level"), "levels", 0, 10**6, blank=None),
    number_column(_("Per level"), "per_level", -(10**6), 10**6),
    figure_column(
        _("Cost"),
        lambda sheet, row: (trait_costs(sheet).get(row.id) or trait_cost(row), ""),
        for_groups=True,
        derived=False,
    ),
    flag_column(_("On"), "enabled", for_groups=True),
    Column(
        _("Modifiers"),
        lambda _sheet, row: "; ".join(notation.modifier_text(each) for each in row.modifiers if each.enabled),
        lambda _sheet, row, text: row.but(modifiers=notation.parse_modifiers(text, row.modifiers)),
        20,
        for_groups=True,
        hint=_("Reduced Time +20%; Costs Fatigue -5%; Native -3; Rarely x0.5"),
    ),
    bonuses_column(_("Bonuses")),
    replace(number_column(_("Self-control"), "self_control"), read=_read_self_control),
    NOTES,
    PAGE,
)


def _read_title(_sheet: Sheet, row: Learned, text: str) -> Learned:
    match = re.fullmatch(r"(.*?)\s*\(([^()]*)\)", text.strip()[:1000])
    return row.but(name=match[1], specialization=match[2]) if match else row.but(name=text.strip(), specialization="")


def _read_difficulty(sheet: Sheet, row: Learned, text: str) -> Learned:
    name, _slash, typed = text.strip().rpartition("/")
    difficulty = _DIFFICULTY_WORDS.get(typed.strip().lower(), typed.strip().upper())
    key = "" if name.strip().lower() in ("tech", "technique") else stat_key(sheet, name) if name else row.stat
    if key is None or difficulty not in FIRST_POINT:
        raise Refusal("Give a score and a difficulty, such as DX/A or IQ/VH, or Tech/A or Tech/H for a technique.")
    return row.but(stat=key, difficulty=difficulty)


def _level(sheet: Sheet, row: Learned) -> tuple[Figure | None, str]:
    rating = ratings(sheet).of(row)
    return (rating.level, rating.stat) if rating else (None, "")


def _defaults_column(title: str, hint: str) -> Column:
    return Column(
        title,
        lambda sheet, row: "; ".join(notation.default_text(sheet, default) for default in row.defaults),
        lambda sheet, row, text: row.but(defaults=notation.parse_defaults(sheet, text, row.defaults)),
        16,
        hint=hint,
        choices=lambda sheet: [skill.title for skill in leaves(sheet.skills)],
    )


def _tags_column(title: str) -> Column:
    return Column(
        title,
        lambda _sheet, row: ", ".join(row.tags),
        lambda _sheet, row, text: row.but(tags=tuple(filter(None, map(str.strip, text.split(","))))),
        12,
    )


_LEARNED = (
    replace(NAME, show=lambda _sheet, row: row.title, read=_read_title),
    Column(
        _("Difficulty"),
        lambda sheet, row: f"{stat_name(sheet, row.stat) if row.stat else TECHNIQUE}/{row.difficulty}",
        _read_difficulty,
        8,
        hint=_("DX/A, IQ/VH, Per/E; Tech/A or Tech/H for a technique"),
    ),
    number_column(_("Points"), "points", 0, 10**6),
    figure_column(_("Level"), _level, width=8),
    Column(
        _("Relative"),
        lambda sheet, row: relative_text(sheet, row, rating) if (rating := ratings(sheet).of(row)) else "",
        derived=True,
    ),
)
_DEFAULTS = _defaults_column(_("Defaults"), _("DX-5; Shortsword-2. A technique builds on its default."))
SKILLS = sheet_table(
    "skills",
    _("Skills"),
    Skill,
    _("No skills yet. Start typing a name, then Tab to its difficulty (DX/A) and points."),
    *_LEARNED,
    _DEFAULTS,
    number_column(_("Limit"), "limit", -100, 100, True, None, hint=_("How far a technique can rise above its skill")),
    number_column(_("Enc."), "encumbrance", 0, 10, True, hint=_("The penalty for each level of encumbrance")),
    text_column(_("TL"), "tech_level", 3),
    bonuses_column(_("Bonuses")),
    _tags_column(_("Tags")),
    NOTES,
    PAGE,
)
SPELLS = sheet_table(
    "spells",
    _("Spells"),
    Spell,
    _("No spells yet. Start typing a name. The Magery trait adds to every spell."),
    *_LEARNED,
    _tags_column(_("College")),
    text_column(_("Class"), "spell_class", 9),
    text_column(_("Cast"), "cost", 6),
    text_column(_("Keep"), "maintain", 6),
    text_column(_("Time"), "time", 7),
    text_column(_("Duration"), "duration", 9),
    text_column(_("Resist"), "resist", 6),
    _DEFAULTS,
    NOTES,
    PAGE,
)


def _owners(sheet: Sheet) -> dict[str, str]:
    return {row.id: row.name for table in (sheet.equipment, sheet.traits) for row, _depth in walk(table)}


def _read_owner(sheet: Sheet, weapon: Weapon, text: str) -> Weapon:
    found = [key for key, name in _owners(sheet).items() if name.lower() == text.strip().lower()]
    if text.strip() and not found:
        raise Refusal(f"No item or trait is called “{text.strip()[:40]}”.")
    return weapon.but(owner=found[0] if text.strip() else "")


def _read_weapon_skill(sheet: Sheet, weapon: Weapon, text: str) -> Weapon:
    """A weapon's first skill suggests whether it parries, blocks or shoots."""
    changed = weapon.but(defaults=notation.parse_defaults(sheet, text, weapon.defaults))
    if weapon.defaults or not changed.defaults or weapon.parry or weapon.block or weapon.ranged:
        return changed
    skill = changed.defaults[0].name.lower()
    if skill in _SHOOTING:
        return changed.but(ranged=True)
    return changed.but(block="0") if skill in ("shield", "cloak") else changed.but(parry="0")


def _defense_column(title: str, key: str) -> Column:
    def figure(sheet: Sheet, weapon: Weapon) -> tuple[Figure | None, str]:
        return getattr(attacks(sheet)[weapon.id], key), "defense"

    return Column(title, figure_column(title, figure).show, width=7, numeric=True, derived=True, figure=figure)


def _ranged_column(title: str, field: str, width: int) -> Column:
    def read(_sheet: Sheet, weapon: Weapon, text: str) -> Weapon:
        changed = weapon.but(**{field: text.strip()})
        ranged = bool(changed.range or changed.accuracy or changed.rate_of_fire)
        return changed.but(ranged=ranged, parry="" if ranged else changed.parry)

    return replace(text_column(title, field, width), read=read)


WEAPONS = sheet_table(
    "weapons",
    _("Weapons"),
    Weapon,
    _("No weapons yet. Type a name, then Tab to its damage (sw+1 cut) and skill. The first is the main attack."),
    NAME,
    text_column(_("Usage"), "usage", 7),
    text_column(_("Damage"), "damage", 10, hint=_("sw+1 cut, thr imp, 2d+2(2) pi")),
    replace(_defaults_column(_("Skill"), _("Broadsword; Shortsword-2; DX-5")), read=_read_weapon_skill),
    replace(
        text_column(_("Parry ±"), "parry", 5, hint=_("0, -1, 0U, 0F or No")), show=lambda _sheet, row: row.parry or "No"
    ),
    Column(
        _("Deals"),
        lambda sheet, row: attacks(sheet)[row.id].damage,
        width=10,
        derived=True,
        working=lambda sheet, row: attacks(sheet)[row.id].damage_working,
    ),
    figure_column(_("Level"), lambda sheet, row: (attacks(sheet)[row.id].level, attacks(sheet)[row.id].stat), width=8),
    _defense_column(_("Parry"), "parry"),
    _defense_column(_("Block"), "block"),
    text_column(_("Block ±"), "block", 5, hint=_("0 for a shield; empty for no block")),
    text_column(_("Reach"), "reach", 5),
    text_column(_("ST"), "strength", 4),
    _ranged_column(_("Acc"), "accuracy", 4),
    replace(_ranged_column(_("Range"), "range", 9), working=lambda sheet, row: attacks(sheet)[row.id].range),
    _ranged_column(_("RoF"), "rate_of_fire", 4),
    text_column(_("Shots"), "shots", 6),
    text_column(_("Bulk"), "bulk", 4),
    text_column(_("Rcl"), "recoil", 4),
    number_column(_("Per die"), "per_die", -100, 100),
    Column(
        _("Part of"),
        lambda sheet, row: _owners(sheet).get(row.owner, _("(removed)")) if row.owner else "",
        _read_owner,
        14,
        derived=True,
        hint=_("The item or trait that must be in use for it"),
        choices=lambda sheet: list(_owners(sheet).values()),
    ),
    NOTES,
    PAGE,
)
EQUIPMENT = sheet_table(
    "equipment",
    _("Equipment"),
    Item,
    _("No equipment yet. Start typing a name. Armor is an item with “DR 2 torso, arms” in its bonuses."),
    NAME,
    replace(
        number_column(_("Qty"), "quantity", 0, 10**9, blank=1, for_groups=True, width=5),
        show=lambda _sheet, row: number(row.quantity),
    ),
    Column(
        _("Weight"),
        lambda sheet, row: weight(row.weight, sheet.metric) if row.weight else "",
        lambda sheet, row, text: row.but(weight=parse_weight(text.strip() or "0", sheet.metric)),
        8,
        numeric=True,
        for_groups=True,
        hint=_("Of one: 2 lb, 500 g"),
    ),
    number_column(_("Cost"), "cost", 0, for_groups=True, width=7),
    bonuses_column(_("Armor and bonuses"), for_groups=True),
    flag_column(_("Carried"), "carried", for_groups=True),
    flag_column(_("In use"), "equipped", for_groups=True, hint=_("Worn or ready, so that its bonuses count")),
    Column(
        _("Total weight"),
        lambda sheet, row: weight(total_weight(row), sheet.metric),
        None,
        8,
        True,
        derived=True,
        for_groups=True,
    ),
    Column(_("Total cost"), lambda _sheet, row: number(total_cost(row)), None, 8, True, derived=True, for_groups=True),
    NOTES,
    PAGE,
)
AWARDS = sheet_table(
    "awards",
    _("Awards"),
    Award,
    _("No points awarded yet. Start typing the reason for one."),
    replace(NAME, title=_("Reason")),
    number_column(_("Points"), "points"),
    text_column(_("Date"), "date", 11),
)


def _read_rolls(sheet: Sheet, location: Location, text: str) -> Location:
    if not plain(text).strip("-"):
        return location.but(rolls=None)
    low, _dash, high = plain(text).partition("-")
    bounds = sheet.body.dice, 6 * sheet.body.dice
    first = parse_whole(low, "The roll", *bounds)
    return location.but(rolls=(first, parse_whole(high or low, "The roll's upper end", first, bounds[1])))


def _read_total_dr(sheet: Sheet, location: Location, text: str) -> Location:
    guard = protection(sheet).get(location.id)
    worn = guard.figure.whole - location.dr if guard else 0
    return location.but(dr=parse_whole(text.partition("(")[0].strip("* ") or "0", "DR", 0, 10**9) - worn)


def _with_locations(sheet: Sheet, rows: tuple[Location, ...]) -> Sheet:
    """The vitals lie behind the torso, so they follow a change to its DR."""
    trunk = torso(sheet).location
    change = next((row.dr - trunk.dr for row in rows if row.id == trunk.id and trunk.kind == "torso"), 0)
    rows = tuple(row.but(dr=row.dr + change) if change and row.kind == "vitals" else row for row in rows)
    return sheet.but(body=sheet.body.but(locations=rows))


BODY = Table(
    "body",
    _("Body"),
    Location,
    (
        replace(NAME, title=_("Location")),
        Column(
            _("DR"),
            lambda sheet, row: protection(sheet)[row.id].text,
            _read_total_dr,
            14,
            derived=True,
            hint=_("With armor and traits. A star marks flexible armor."),
            working=lambda sheet, row: protection(sheet)[row.id].figure.working,
        ),
        number_column(_("Own DR"), "dr", -(10**9), 10**9, True, hint=_("Before armor and traits")),
        Column(
            _("Roll"),
            lambda _sheet, row: row.roll_text,
            _read_rolls,
            hint=_("9-10; empty if it is never hit at random"),
        ),
        number_column(_("To hit"), "to_hit", -30, 30, True),
        choice_column(_("Wounds as"), "kind", get_args(LocationKind), 10),
        flag_column(_("Pair"), "paired", hint=_("One line for a left and a right part")),
        replace(_tags_column(_("Also called")), hint=_("Other names that armor knows it by, such as “leg”")),
    ),
    lambda sheet: sheet.body.locations,
    _with_locations,
)
TABLES = (TRAITS, SKILLS, SPELLS, WEAPONS, EQUIPMENT, BODY, AWARDS)


def modifiers_of(trait_id: str) -> Table:
    """The enhancements and limitations of one trait, those that are switched off too."""

    def trait(sheet: Sheet) -> Any:
        return next((row for row, _depth in walk(sheet.traits) if row.id == trait_id), Trait(trait_id))

    return Table(
        "modifiers",
        _("Modifiers"),
        Modifier,
        (
            NAME,
            Column(
                _("Cost"),
                lambda _sheet, row: notation.modifier_cost(row),
                lambda _sheet, row, text: notation.with_cost(row, text),
                7,
                True,
            ),
            number_column(_("Levels"), "levels", 0, 1000),
            flag_column(_("On"), "enabled"),
            choice_column(_("Affects"), "affects", ("total", "base", "levels"), 7),
            bonuses_column(_("Bonuses")),
            NOTES,
        ),
        lambda sheet: trait(sheet).modifiers,
        lambda sheet, rows: sheet.but(traits=replaced(sheet.traits, trait(sheet).but(modifiers=rows))),
        _("No modifiers yet. Start typing a name, then Tab to its cost (+20%)."),
    )


def is_idle(sheet: Sheet, row: Any) -> bool:
    """Whether a row is switched off, left behind or not ready."""
    if isinstance(row, Weapon) and row.children is None:
        return not attacks(sheet)[row.id].ready
    return not getattr(row, "enabled", True) or not getattr(row, "carried", True)
