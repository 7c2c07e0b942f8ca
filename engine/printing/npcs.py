"""Many characters to a page: a roster with a row for each, and cards to cut out."""

from collections import Counter
from collections.abc import Sequence
from math import ceil

from engine.editing.reminders import fighting_traits
from engine.printing.front import scores_of
from engine.printing.pen import BODY, BOLD, LABEL, MARGIN, SMALL, Pen, Style
from engine.printing.subject import Subject
from engine.printing.tick_boxes import BOX
from engine.rules.analysis.wound_table import consequences, wound_table
from engine.rules.state.levels import DEADLY1, GRUESOME, LEVELS, MAJOR, WOUNDS
from engine.rules.wording.conditions import current_effects
from engine.rules.wording.levels import accumulation_text, crippling_line, short_name
from engine.sheet.armor import protection
from engine.sheet.injury_traits import injury_traits
from engine.sheet.model import Sheet
from engine.sheet.parts import locations, torso
from engine.sheet.skills import ratings
from engine.sheet.stats import wound_hp
from engine.sheet.tree import leaves
from engine.sheet.weapons import Attack, attacks
from engine.translation import _

_MOST_LINES_OF_EXTRAS, _ATTACKS_ON_A_ROSTER = 3, 3
_ATTACKS_ON_OWN_LINES = 12
_CARDS = (2, 24)  # places across and down a page
_LEAST_PLACES = 6
_LABEL_WIDTH, _ABOVE_THE_FACTS = 32, 120


def _attack(attack: Attack) -> str:
    """`Colt (13): 2d-1 pi [90/1000, Acc 1, RoF 3, Shots 6(4i), Rcl 2]`."""
    weapon, facts = attack.weapon, [attack.reach]
    if weapon.ranged:
        figures = {
            _("Acc"): attack.accuracy,
            _("RoF"): weapon.rate_of_fire,
            _("Shots"): attack.shots,
            _("Rcl"): attack.recoil,
        }
        facts = [attack.range, *(f"{label} {value}" for label, value in figures.items() if value.strip("-"))]
    name = f"{attack.title} ({attack.level.whole})" if attack.level else attack.title
    return f"{name}: {attack.damage}".strip(": ") + (f" [{', '.join(filter(None, facts))}]" if any(facts) else "")


def _ready(sheet: Sheet) -> list[Attack]:
    return [attack for attack in attacks(sheet).values() if attack.ready and not attack.only_defends]


def _best_attacks(sheet: Sheet) -> list[str]:
    """One way of using each of the weapons that they are best with."""
    by_skill = sorted(_ready(sheet), key=lambda each: (each.weapon.natural, -(each.level.value if each.level else 0)))
    firsts = {each.weapon.name: each for each in reversed(by_skill)}
    return [_attack(each) for each in by_skill if firsts[each.weapon.name] is each][:_ATTACKS_ON_A_ROSTER]


def _spells(sheet: Sheet) -> str:
    rated = ((each, ratings(sheet).of(each)) for each in leaves(sheet.spells))
    return ", ".join(f"{each.name}-{rating.level.whole}" for each, rating in rated if rating)


def _rolls(subject: Subject) -> str:
    """The first level that calls for each."""
    major, gruesome, deadly = (
        consequences(subject.sheet, subject.rules, e, subject.mook) for e in (MAJOR, GRUESOME, DEADLY1)
    )
    targets = {_("knockdown"): major.knockdown, _("conscious"): gruesome.consciousness, _("death"): deadly.death}
    said = [f"{name} {target}" for name, target in targets.items() if target is not None]
    return ", ".join(said + [_("dead at {level}").format(level=LEVELS[DEADLY1].name)] * (deadly.fate == "dead"))


def _figures(sheet: Sheet, *keys: str) -> str:
    scores = scores_of(sheet) | {"dr": ("DR", protection(sheet)[torso(sheet).location.id].text)}
    return "  ".join(f"{label} {value}" for label, value in map(scores.__getitem__, keys) if value)


def draw_roster(pen: Pen, subjects: Sequence[Subject]) -> None:
    cell = 45
    first = MARGIN + pen.width - cell * len(WOUNDS)
    room, wide = first - MARGIN - 8, cell * len(WOUNDS) - 6
    for at, subject in enumerate(subjects):
        sheet = subject.sheet
        figures = [
            *pen.wrap(_figures(sheet, "hp", "ht", "dr", "speed", "move"), Style(7), room),
            _figures(sheet, "dodge", "parry", "block"),
        ]
        lists = current_effects(sheet, subject.now), _best_attacks(sheet), injury_traits(sheet).listed()
        extras = "   ·   ".join("; ".join(each) for each in lists if each)
        lines = max(1, min(_MOST_LINES_OF_EXTRAS, len(pen.wrap(extras, Style(7), wide))))
        height = max(15 + 9 * len(figures), 25 + lines * SMALL.leading)
        if not at or pen.y + height > pen.bottom:
            pen.new_page(
                None if at else _("Least injury for each level, and under it the target of its accumulation roll")
            )
            pen.text(MARGIN + 3, pen.y + 8, _("Roster"), Style(11, bold=True))
            for place, level in enumerate(WOUNDS):
                pen.text(first + place * cell + 3, pen.y + 2, short_name(level), Style(7, bold=True))
                pen.text(first + place * cell + 3, pen.y + 11, accumulation_text(level), SMALL)
            pen.y += 23
            pen.rule(MARGIN, pen.y, pen.width, 0, 0.9)
        y = pen.y
        if at % 2:
            pen.fill(MARGIN, y + 0.5, pen.width, height - 0.5, 0.94)
        pen.text(MARGIN + 3, y + 1, pen.fitted(subject.name, Style(9, bold=True), room), Style(9, bold=True))
        for place, line in enumerate(figures):
            pen.text(MARGIN + 3, y + 12.5 + 9 * place, line, Style(7))
        pen.paragraph(first + 3, y + 22.5, wide, extras, Style(7), lines)
        for place, rung in enumerate(wound_table(sheet, subject.rules)):
            x, least = first + place * cell + 3, rung.least_text
            pen.tick_box(x, y + 4, rung.name, rung.level == subject.now.level)
            pen.text(x + BOX + 2, y + 2, least, Style(9 if len(least) < 6 else 7, bold=True))
            pen.text(x, y + 13, "" if rung.target is None else _("roll {target}").format(target=rung.target), SMALL)
        pen.y += height
        pen.rule(MARGIN, pen.y, pen.width)


def _draw_card(
    pen: Pen, subject: Subject, facts: dict[str, str], left: float, top: float, width: float, height: float
) -> None:
    pen.frame(left, top, width, height, gray=0.5, dashed=True)
    sheet, x, y, room = subject.sheet, left + 10, top + 7, width - 20
    pen.text(x, y, pen.fitted(subject.name, Style(12, bold=True), room), Style(12, bold=True))
    pen.rule(x, y + 17, room, 0, 0.9)
    y = pen.paragraph(x, y + 19, room, _figures(sheet, "st", "dx", "iq", "ht", "hp", "will", "per", "fp"), BOLD, 1)
    y = pen.paragraph(x, y, room, _figures(sheet, "speed", "move", "dodge", "parry", "block", "sm"), BODY, 1) + 3
    for at, rung in enumerate(wound_table(sheet, subject.rules)):
        rung_x, rung_y = x + at // 6 * (room / 2 + 3), y + at % 6 * 11.2
        pen.tick_box(rung_x, rung_y + 2, rung.name, rung.level == subject.now.level)
        pen.text(rung_x + BOX + 3, rung_y + 1.5, short_name(rung.level), Style(7))
        least = rung.least_text
        pen.text(rung_x + 76, rung_y + 0.8, least, Style(8 if len(least) < 6 else 7, bold=True, align=1))
        pen.text(rung_x + 80, rung_y + 1.5, rung.roll, SMALL)
        pen.rule(rung_x, rung_y + 11.1, room / 2 - 3)
    y += 70
    for label, text in facts.items():
        if (lines := int((top + height - 6 - y) // SMALL.leading)) > 0:
            pen.text(x, y, label, LABEL)
            y = pen.paragraph(x + _LABEL_WIDTH, y, room - _LABEL_WIDTH, text, Style(7), lines) + 1.5


def _card_facts(subject: Subject) -> dict[str, str]:
    sheet = subject.sheet
    armor = {each.name.lower(): protection(sheet)[each.id].text for each in locations(sheet)}
    usual = Counter(armor.values()).most_common(1)[0][0]
    ready = _ready(sheet)
    facts = {
        _("Attacks"): ("\n" if len(ready) <= _ATTACKS_ON_OWN_LINES else "; ").join(map(_attack, ready)),
        _("Spells"): _spells(sheet),
        _("Rolls"): _rolls(subject),
        "DR": ", ".join([usual, *(f"{name} {dr}" for name, dr in armor.items() if dr != usual)]),
        _("Cripple"): crippling_line(wound_hp(sheet)),
        _("Traits"): ", ".join(fighting_traits(sheet)),
        _("Now"): ", ".join(current_effects(sheet, subject.now)),
    }
    return {label: text for label, text in facts.items() if text}


def draw_cards(pen: Pen, subjects: Sequence[Subject]) -> None:
    """A card takes as many places, down its column, as it needs."""
    across, down = _CARDS
    width, height = pen.width / across, (pen.bottom - MARGIN) / down
    taken = [down] * across
    for at, subject in enumerate(subjects):
        facts = _card_facts(subject)
        lines = sum(len(pen.wrap(text, Style(7), width - 20 - _LABEL_WIDTH)) for text in facts.values())
        needed = _ABOVE_THE_FACTS + lines * SMALL.leading + 1.5 * len(facts) + 6
        places = min(down, max(_LEAST_PLACES, ceil(needed / height)))
        if min(taken) + places > down:
            pen.new_page(
                None
                if at
                else _("Each level shows its least injury and its accumulation roll. Reach or range is in brackets.")
            )
            taken = [0] * across
        column = taken.index(min(taken))
        _draw_card(
            pen, subject, facts, MARGIN + column * width, MARGIN + taken[column] * height, width, places * height
        )
        taken[column] += places
