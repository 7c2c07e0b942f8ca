"""The tables of what a character has spent points on, and the list of all tables."""

from typing import Any

from engine.editing import notation
from engine.editing.anatomy import BODY
from engine.editing.buying import stepped, with_difficulty, with_level
from engine.editing.columns import (
    NAME,
    NOTES,
    PAGE,
    Column,
    Table,
    bonuses_column,
    choice_column,
    defaults_column,
    figure_column,
    flag_column,
    number_column,
    sheet_table,
    tags_column,
    text_column,
)
from engine.editing.gear import EQUIPMENT, WEAPONS
from engine.editing.shorthand import learned_named, trait_named
from engine.errors import Refusal
from engine.sheet import catalogue
from engine.sheet.figure import Figure
from engine.sheet.model import Sheet
from engine.sheet.points import FREQUENCY, NO_SELF_CONTROL_ROLL, SELF_CONTROL, trait_cost, trait_costs
from engine.sheet.rows import Award, Difficulty, Learned, Modifier, Skill, Spell, Trait
from engine.sheet.skills import FIRST_POINT, ratings, relative_text
from engine.sheet.stats import stat_key, stat_name
from engine.sheet.tree import replaced, row_by_id
from engine.text import parse_whole
from engine.translation import _

TECHNIQUE = "Tech"
_DIFFICULTY_WORDS: dict[str, Difficulty] = {
    **{difficulty.lower(): difficulty for difficulty in FIRST_POINT},
    "easy": "E",
    "average": "A",
    "hard": "H",
    "very hard": "VH",
    "wildcard": "W",
}


def _read_self_control(_sheet: Sheet, trait: Trait, text: str) -> Trait:
    roll = parse_whole(text or "0", _("Self-control"))
    if roll and roll not in SELF_CONTROL:
        raise Refusal(_("Self-control is from 6 to 15, or 1 where there is no roll to resist."))
    return trait.but(self_control=roll)


def _read_frequency(_sheet: Sheet, trait: Trait, text: str) -> Trait:
    roll = parse_whole(text or "0", _("Frequency"))
    if roll and roll not in FREQUENCY:
        raise Refusal(_("Frequency of appearance is 6, 9, 12 or 15, or 18 for constant."))
    return trait.but(frequency=roll)


def _trait_details(_sheet: Sheet, trait: Trait) -> str:
    roll = f"({trait.self_control})" if trait.self_control > NO_SELF_CONTROL_ROLL else ""
    return " ".join(filter(None, [roll, ", ".join(each.name for each in trait.modifiers if each.enabled)]))


TRAITS = sheet_table(
    "traits",
    _("Traits"),
    Trait,
    _("No traits yet. Start typing a name, or pick one under Listed."),
    NAME.but(
        read=lambda _sheet, row, text: trait_named(row, text),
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
        key="cost",
        width=4,
    ),
    flag_column(_("On"), "enabled", for_groups=True),
    Column(
        _("Modifiers"),
        lambda _sheet, row: "; ".join(notation.modifier_text(each, row) for each in row.modifiers if each.enabled),
        lambda _sheet, row, text: row.but(modifiers=notation.parse_modifiers(text, row)),
        20,
        for_groups=True,
        hint=_("Reduced Time +20%; Costs Fatigue -5%; Native -3; Rarely x0.5"),
        key="modifiers",
    ),
    bonuses_column(_("Bonuses")),
    number_column(_("Self-control"), "self_control").but(read=_read_self_control),
    number_column(_("Frequency"), "frequency", hint=_("Of appearance: 6, 9, 12, 15, or 18 for constant")).but(
        read=_read_frequency
    ),
    flag_column(_("Round down"), "round_down", for_groups=True, hint=_("The cost rounds down, and not up")),
    NOTES,
    PAGE,
).but(
    core=("name", "points", "levels", "cost", "enabled"),
    roomy=("per_level", "reference", "notes"),
    stepped="levels",
    beside=_trait_details,
)


def _read_difficulty(sheet: Sheet, row: Learned, text: str) -> Learned:
    name, _slash, typed = text.strip().rpartition("/")
    difficulty = _DIFFICULTY_WORDS.get(typed.strip().lower())
    key = "" if name.strip().lower() in ("tech", "technique") else stat_key(sheet, name) if name else row.stat
    if key is None or difficulty is None or not (name or row.difficulty):
        raise Refusal(_("Give a score and a difficulty, such as DX/A or IQ/VH, or Tech/A or Tech/H for a technique."))
    return with_difficulty(sheet, row, key, difficulty)


def _show_difficulty(sheet: Sheet, row: Learned) -> str:
    return f"{stat_name(sheet, row.stat) if row.stat else TECHNIQUE}/{row.difficulty}" if row.difficulty else ""


def _read_level(sheet: Sheet, row: Learned, text: str) -> Learned:
    return with_level(sheet, row, parse_whole(text, _("Level"), -1000, 10_000)) if text.strip() else row.but(points=0)


def _level(sheet: Sheet, row: Learned) -> tuple[Figure | None, str]:
    rating = ratings(sheet).of(row)
    return (rating.level, rating.stat) if rating else (None, "")


_LEARNED = (
    NAME.but(show=lambda _sheet, row: row.title, read=learned_named),
    Column(
        _("Difficulty"),
        _show_difficulty,
        _read_difficulty,
        7,
        key="difficulty",
        wanted=_("Choose…"),
        choices=lambda _sheet: [
            f"{stat}/{each}" for stat in ("DX", "IQ", "HT", "Will", "Per") for each in ("E", "A", "H", "VH")
        ],
        hint=_("DX/A, IQ/VH, Per/E; Tech/A or Tech/H for a technique"),
    ),
    number_column(_("Points"), "points", 0, 10**6),
    figure_column(
        _("Level"), _level, width=6.5, read=_read_level, step=stepped, hint=_("Typing a level buys it. So do + and -.")
    ),
    Column(
        _("Relative"),
        lambda sheet, row: (
            relative_text(sheet, row, rating) if row.difficulty and (rating := ratings(sheet).of(row)) else ""
        ),
        derived=True,
        key="relative",
    ),
)
_LEARNED_CORE = ("name", "difficulty", "points", "level")
_DEFAULTS = defaults_column(_("Defaults"), _("DX-5; Shortsword-2. A technique builds on its default."))
SKILLS = sheet_table(
    "skills",
    _("Skills"),
    Skill,
    _("No skills yet. Click Add, or start typing: Broadsword-14."),
    *_LEARNED,
    _DEFAULTS,
    number_column(_("Limit"), "limit", -100, 100, True, None, hint=_("How far a technique can rise above its skill")),
    number_column(_("Enc."), "encumbrance", 0, 10, True, hint=_("The penalty for each level of encumbrance")),
    text_column(_("TL"), "tech_level", 3),
    bonuses_column(_("Bonuses")),
    tags_column(_("Tags")),
    NOTES,
    PAGE,
).but(
    core=_LEARNED_CORE,
    roomy=("relative", "reference", "defaults", "notes"),
    stepped="level",
    blank=lambda key: Skill(key, difficulty=""),
)
SPELLS = sheet_table(
    "spells",
    _("Spells"),
    Spell,
    _("No spells yet. Start typing a name. The Magery trait adds to every spell."),
    *_LEARNED,
    tags_column(_("College")),
    text_column(_("Class"), "spell_class", 9),
    text_column(_("Cast"), "cost", 6),
    text_column(_("Keep"), "maintain", 6),
    text_column(_("Time"), "time", 7),
    text_column(_("Duration"), "duration", 9),
    text_column(_("Resist"), "resist", 6),
    _DEFAULTS,
    bonuses_column(_("Bonuses")),
    NOTES,
    PAGE,
).but(core=_LEARNED_CORE, roomy=("spell_class", "cost", "maintain", "time", "duration", "tags"), stepped="level")


AWARDS = sheet_table(
    "awards",
    _("Awards"),
    Award,
    _("No points awarded yet. Start typing the reason for one."),
    NAME.but(title=_("Reason")),
    number_column(_("Points"), "points"),
    text_column(_("Date"), "date", 11),
)


TABLES = (TRAITS, SKILLS, SPELLS, WEAPONS, EQUIPMENT, BODY, AWARDS)


def modifiers_of(trait_id: str) -> Table:
    """The enhancements and limitations of one trait, those that are switched off too."""

    def trait(sheet: Sheet) -> Any:
        return row_by_id(sheet.traits, trait_id) or Trait(trait_id)

    return Table(
        "modifiers",
        _("Modifiers"),
        row_type=Modifier,
        columns=(
            NAME,
            Column(
                _("Cost"),
                lambda _sheet, row: notation.modifier_cost(row),
                read=lambda _sheet, row, text: notation.with_cost(row, text),
                width=7,
                numeric=True,
                amount=lambda row: row.cost,
                key="cost",
            ),
            number_column(_("Levels"), "levels", 0, 1000),
            flag_column(_("On"), "enabled"),
            flag_column(_("Trait’s level"), "per_trait_level", hint=_("It has the level of its trait")),
            choice_column(_("Affects"), "affects", ("total", "base", "levels"), 7),
            bonuses_column(_("Bonuses")),
            NOTES,
        ),
        owner=trait_id,
        rows=lambda sheet: trait(sheet).modifiers,
        with_rows=lambda sheet, rows: sheet.but(traits=replaced(sheet.traits, trait(sheet).but(modifiers=rows))),
        when_empty=_("No modifiers yet. Start typing a name, then Tab to its cost (+20%)."),
        core=("name", "cost", "levels", "enabled"),
        roomy=("notes",),
    )
