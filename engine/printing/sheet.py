"""The full character sheet: which table goes where."""

from collections.abc import Iterable, Sequence

from engine.printing.flow import Strip, TableColumn, TableRow, column_width, fits, flow, table
from engine.printing.front import draw_head, scores_of
from engine.printing.pen import Pen
from engine.printing.sheet_rows import (
    AMOUNT,
    BODY,
    BRIEF_SPELLS,
    EQUIPMENT,
    LEVEL,
    LOAD,
    MELEE,
    POINTS,
    RANGED,
    SKILLS,
    SPELLS,
    TRAITS,
    attack_row,
    equipment_rows,
    rated,
    situation_rows,
    skill_rows,
    spell_cost,
    spell_rows,
    trait_rows,
)
from engine.printing.subject import Subject
from engine.printing.wounds import draw_wounds
from engine.sheet.armor import protection
from engine.sheet.encumbrance import ENCUMBRANCE, encumbrance, encumbrance_at
from engine.sheet.model import Sheet
from engine.sheet.parts import locations
from engine.sheet.points import (
    CATEGORIES,
    points_earned,
    points_spent,
    spending,
    stat_cost,
)
from engine.sheet.stats import definitions, stat
from engine.sheet.tree import leaves
from engine.sheet.weapons import Attack, attacks
from engine.text import number, weight
from engine.translation import _

_FEW_SKILLS, _MOST_BRIEF_SKILLS, _ATTACKS_KEPT_IN_FRONT = 10, 75, 10


def _scores_and_bonuses(pen: Pen, sheet: Sheet, blank: bool, room: float) -> list[Strip]:
    in_boxes = scores_of(sheet)
    others = (
        TableRow([each.name, "" if blank else number(stat(sheet, key).value)])
        for key, each in definitions(sheet).items()
        if key not in in_boxes
    )
    lists = {
        _("Other scores"): others,
        _("Reactions"): situation_rows(sheet, True),
        _("Situational bonuses"): situation_rows(sheet, False),
    }
    return [strip for title, rows in lists.items() for strip in table(pen, room, (TableColumn(title), AMOUNT), rows)]


def _overview(pen: Pen, sheet: Sheet, blank: bool, room: float) -> list[Strip]:
    def shown(*cells: str) -> list[str]:
        return [""] * len(cells) if blank else [*cells]

    body = (
        TableRow([each.name, each.roll_text, number(each.to_hit), *shown(protection(sheet)[each.id].text)])
        for each in locations(sheet)
    )
    loads = (
        TableRow(
            [load.name, *shown(weight(load.limit, sheet.metric), str(load.move.whole), str(load.dodge.whole))],
            heading=not blank and load.level == encumbrance(sheet).level,
        )
        for load in (encumbrance_at(sheet, level) for level in range(len(ENCUMBRANCE)))
    )
    costs = ", ".join(
        f"{each.name} [{cost}]" for key, each in definitions(sheet).items() if (cost := stat_cost(sheet, key))
    )
    spent = [
        TableRow([CATEGORIES[category], *shown(number(points))], costs if category == "attributes" else "")
        for category, points in spending(sheet).items()
        if points or (blank and category != "ancestry")
    ]
    spent.append(TableRow([_("Spent"), *shown(number(points_spent(sheet).value))], heading=True))
    if blank or points_earned(sheet).value:
        spent.append(TableRow([_("Unspent"), *shown(number(points_earned(sheet).value - points_spent(sheet).value))]))
    awards = (TableRow([award.name, award.date, number(award.points)]) for award in sheet.awards)
    return [
        *table(pen, room, LOAD, loads),
        *table(pen, room, BODY, body),
        *table(pen, room, (TableColumn(_("Points")), AMOUNT), spent),
        *table(pen, room, (TableColumn(_("Awards")), TableColumn(_("Date"), 56), POINTS), awards),
    ]


def _attack_tables(pen: Pen, chosen: Iterable[Attack], with_notes: bool) -> list[Strip]:
    armed, strips = sorted(chosen, key=lambda each: not each.ready), []
    for fields, ranged in ((MELEE, False), (RANGED, True)):
        rows = (attack_row(each) for each in armed if each.weapon.ranged == ranged)
        strips += table(pen, pen.width, fields, (each if with_notes else each._replace(detail="") for each in rows))
    return strips


def _brief_skills(pen: Pen, sheet: Sheet) -> list[Strip]:
    levels = [TableRow((each.title, rated(sheet, each)[0])) for each in leaves(sheet.skills)]
    return table(pen, column_width(pen, 3), (SKILLS[0], LEVEL), levels)


def _draw_caster(pen: Pen, sheet: Sheet) -> bool:
    """Attacks, with the spells and the skills in brief. It draws nothing unless they fit on this page."""
    every = attacks(sheet).values()
    rows = (TableRow((each.title, rated(sheet, each)[0], spell_cost(sheet, each))) for each in leaves(sheet.spells))
    brief = [*table(pen, column_width(pen, 3), BRIEF_SPELLS, rows), *_brief_skills(pen, sheet)]
    rolled = [each for each in every if len(every) <= _ATTACKS_KEPT_IN_FRONT or (each.ready and each.level)]
    if not fits(pen, armed := _attack_tables(pen, rolled, True), brief, 3):
        return False
    flow(pen, armed)
    flow(pen, brief, 3)
    flow(pen, _attack_tables(pen, (each for each in every if each not in rolled), True))
    return True


def _draw_play(pen: Pen, sheet: Sheet, spells: list[Strip]) -> tuple[list[Strip], list[Strip]]:
    """Attacks and skills, cut to their figures where they would overrun the first page.

    Gives what must come next, which is a few skills, and what has been put off.
    """
    half = column_width(pen, 2)
    armed, skills = _attack_tables(pen, attacks(sheet).values(), True), table(pen, half, SKILLS, skill_rows(sheet))
    most_spells_miss = sheet.spells and not fits(pen, [*armed, *spells[: (len(spells) + 1) // 2]], skills, 2)
    if most_spells_miss and _draw_caster(pen, sheet):
        return [], skills
    skills[:1] = [each._replace(with_rest=0) for each in skills[:1]]  # so that they can share both columns
    if len(skills) <= _FEW_SKILLS and not sheet.spells and fits(pen, armed, skills, 1):
        flow(pen, armed)
        return skills, []
    if fits(pen, armed, skills, 2):
        flow(pen, armed)
        flow(pen, skills, 2)
        return [], []
    flow(pen, _attack_tables(pen, attacks(sheet).values(), False))
    if len(leaves(sheet.skills)) <= _MOST_BRIEF_SKILLS:
        flow(pen, _brief_skills(pen, sheet), 3)
    noted = (TableRow([each.title], each.weapon.notes) for each in attacks(sheet).values() if each.weapon.notes)
    return [], [*skills, *table(pen, half, [TableColumn(_("Notes on attacks"))], noted)]


def _draw_blank_lists(pen: Pen, sheet: Sheet) -> None:
    def ruled(room: float, fields: Sequence[TableColumn], lines: int) -> list[Strip]:
        return table(pen, room, fields, [TableRow([""])] * lines, tall=4)

    half = column_width(pen, 2)
    flow(pen, ruled(pen.width, MELEE, 4) + ruled(pen.width, RANGED, 3))
    flow(pen, ruled(half, SKILLS, 30), 2)
    lists = ruled(half, TRAITS, 24) + _scores_and_bonuses(pen, sheet, True, half) + ruled(half, EQUIPMENT, 20)
    flow(pen, lists + _overview(pen, sheet, True, half), 2)
    flow(pen, ruled(pen.width, SPELLS, 6))


def draw_sheet(pen: Pen, subject: Subject, blank: bool, warnings: list[str]) -> None:
    sheet, half = subject.sheet, column_width(pen, 2)
    pen.new_page("" if blank else subject.name)
    overflow = draw_head(pen, subject, blank, warnings)
    draw_wounds(pen, subject, blank)
    if blank:
        _draw_blank_lists(pen, sheet)
        return
    spells = table(pen, pen.width, SPELLS, spell_rows(sheet))
    few_skills, put_off = _draw_play(pen, sheet, spells)
    flow(pen, spells)
    paragraphs = "\n".join([*overflow, sheet.appearance, sheet.notes]).splitlines()
    notes = [TableRow([each]) for each in paragraphs if each.strip()]
    strips = [
        *few_skills,
        *_scores_and_bonuses(pen, sheet, False, half),
        *table(pen, half, TRAITS, trait_rows(sheet)),
        *put_off,
        *table(pen, half, EQUIPMENT, equipment_rows(sheet)),
        *_overview(pen, sheet, False, half),
        *table(pen, half, [TableColumn(_("Notes"))], notes, tall=2, ruled=False),
    ]
    flow(pen, strips, 2)
