"""The wound table with this character's own targets, their armor beside it, and the boxes to tick under it."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise

from engine.printing.pen import BODY, BOLD, MARGIN, SMALL, Pen, Style
from engine.printing.subject import Subject
from engine.printing.tick_boxes import BOX
from engine.rules.analysis.wound_table import Consequences, LevelRow, consequences, wound_table
from engine.rules.combat.current_figures import defense_now, move_now
from engine.rules.combat.ranged import loaded
from engine.rules.injury.fatigue import current_fp, full_fp
from engine.rules.state.condition import Condition
from engine.rules.state.levels import FATAL, LEVELS, REELING, WOUNDS, reachable
from engine.rules.wording.conditions import STATE_TITLES, current_effects
from engine.rules.wording.events import successes_text
from engine.rules.wording.levels import UNREACHABLE, accumulation_text, crippling_line, threshold_formula
from engine.sheet import body_outline
from engine.sheet.armor import protection
from engine.sheet.injury_traits import injury_traits
from engine.sheet.parts import locations, parts
from engine.sheet.stats import pools, score, wound_hp
from engine.sheet.tree import walk
from engine.sheet.weapon_stats import parse_shots
from engine.sheet.weapons import attacks
from engine.text import number, offset, plural
from engine.translation import _

_ROW, _HEAD = 11.8, 20
_ARMOR_WIDTH, _FIGURE_SCALE = 96, 0.72
_BLANK = "____"
_STRONG, _TITLE = Style(9, bold=True), Style(7, bold=True, gray=1)
_MOST_BOXES, _MOST_WITH_BOXES, _MOST_COUNTERS = 40, 8, 24
# The columns after the injury: two lines of title, and a share of the room.
_COLUMNS = (
    (_("Roll to not"), _("accumulate"), 1.35),
    ("", _("Shock"), 0.75),
    (_("Knock-"), _("down"), 0.85),
    (_("To stay"), _("conscious"), 1.45),
    (_("To stay"), _("alive"), 0.9),
    (_("Days"), _("to heal"), 0.75),
)


def _cells(rung: LevelRow, does: Consequences, days: str, blank: bool) -> list[str]:
    def target(value: int | None, formula: str = "HT") -> str:
        return "" if value is None else f"{formula} ___" if blank else str(value)

    awake = target(does.consciousness, offset("HT", LEVELS[rung.level].consciousness or 0))
    if awake and not blank:
        awake = (_("{target} each turn") if does.each_turn else _("{target} once")).format(target=awake)
    roll = f"{accumulation_text(rung.level)} ___" if blank and rung.roll else rung.roll
    awake = (
        _("out")
        if does.fate == "out"
        else _("as {level}").format(level=LEVELS[does.level].name)
        if does.level < rung.level
        else awake
    )
    alive = _("dead") if does.fate == "dead" else target(does.death)
    return [roll, str(does.shock or ""), target(does.knockdown), awake, alive, days]


def _draw_table(pen: Pen, subject: Subject, blank: bool, width: float) -> None:
    rungs, y = wound_table(subject.sheet, subject.rules), pen.y
    injury_at = MARGIN + 98
    first = injury_at + (70 if blank else max(42, *(pen.measure(rung.injury, _STRONG) + 8 for rung in rungs)))
    unit = (MARGIN + width - first) / sum(share for _upper, _lower, share in _COLUMNS)
    lefts = list(accumulate((unit * share for _upper, _lower, share in _COLUMNS), initial=first))
    centers = [(left + right) / 2 for left, right in pairwise(lefts)]
    pen.fill(MARGIN, y, width, _HEAD, 0.12)
    pen.text(MARGIN + 8, y + 8.5, _("Wound level"), _TITLE._replace(size=8))
    pen.text(injury_at, y + 8.5, _("Injury"), _TITLE._replace(size=8))
    for x, (upper, lower, _share) in zip(centers, _COLUMNS, strict=True):
        pen.text(x, y + 1, upper, _TITLE._replace(align=0.5))
        pen.text(x, y + 9.5, lower, _TITLE._replace(align=0.5))
    y, centered = y + _HEAD, Style(7 if blank else 8, align=0.5)
    for rung in rungs:
        is_current = rung.level == subject.now.level
        if is_current:
            pen.fill(MARGIN, y, width, _ROW, 0.87)
        pen.fill(MARGIN, y, 3.5, _ROW, round(0.86 - rung.level * 0.07, 2))
        pen.tick_box(MARGIN + 8, y + 1.9, rung.name, is_current)
        pen.text(MARGIN + 20, y + 0.8, rung.name, BOLD)
        if blank:
            pen.text(injury_at, y + 1.6, f"_____ {threshold_formula(rung.level)}", SMALL)
        else:
            pen.text(injury_at, y, rung.injury, _STRONG)
        does = consequences(subject.sheet, subject.rules, rung.level, subject.mook)
        days = number(subject.rules.days_for(does.level)) if does.level <= FATAL and does.fate != "dead" else ""
        for x, text in zip(centers, _cells(rung, does, days, blank), strict=True):
            pen.text(x, y + 0.8, text, centered)
        y += _ROW
        pen.rule(MARGIN, y, width)
    pen.y = y


@cache
def _figure_path(*names: str) -> str:
    path = []
    for corners, _label in map(body_outline.outlines().__getitem__, names):
        for at, ((x0, y0), (x, y), (x1, y1)) in enumerate(body_outline.curves(corners)):
            path += [f"{x0:g} {y0:g} m"] * (not at)
            controls = (x0 + 2 * x) / 3, (y0 + 2 * y) / 3, (x1 + 2 * x) / 3, (y1 + 2 * y) / 3
            path.append(" ".join(f"{each:.1f}" for each in (*controls, x1, y1)) + " c")
        path.append("b")
    return " ".join(path)


def _draw_armor(pen: Pen, subject: Subject, blank: bool, top: float) -> None:
    """On a figure, or as a list for any other body. The Body table has what does not fit."""
    sheet = subject.sheet
    left, armor = MARGIN + pen.width - _ARMOR_WIDTH + 8, protection(sheet)
    pen.text(left, top, "DR", _STRONG)
    named = {part.name: armor[part.location.id] for part in parts(sheet).values()}
    if body_outline.fits_the_figure(named):
        pen.shape(left + 8, top + 2, _FIGURE_SCALE, _figure_path(*body_outline.outlines()), 0.95)
        if crippled := [each.name for each in subject.now.crippled if each.name in named]:
            pen.shape(left + 8, top + 2, _FIGURE_SCALE, _figure_path(*crippled), 0.6)
        is_cut = False
        for name, (_corners, (x, y)) in body_outline.outlines().items():
            if y and name in named and not blank:
                text = named[name].text
                if len(text) > (6 if name == "torso" else 3):
                    text, is_cut = f"{pen.fitted(str(named[name].dr()), BOLD, 14)}†", True
                pen.text(
                    left + 8 + x * _FIGURE_SCALE, top - 2.5 + y * _FIGURE_SCALE, text, Style(7, bold=True, align=0.5)
                )
        pen.text(MARGIN + pen.width, top + 1, _("† Body") * is_cut, SMALL._replace(align=1))
        pen.text(left + 22, top + 150, _("right"), SMALL._replace(align=1))
        pen.text(left + 72, top + 150, _("left"), SMALL)
        return
    for at, each in enumerate(locations(sheet)[:15]):
        text = pen.fitted(armor[each.id].text, BOLD, 36)
        pen.text(
            left, top + 12 + 10 * at, pen.fitted(each.name, SMALL, _ARMOR_WIDTH - 12 - pen.measure(text, BOLD)), SMALL
        )
        pen.text(MARGIN + pen.width, top + 11.4 + 10 * at, text, BOLD._replace(align=1))


def _counters(subject: Subject) -> Iterator[tuple[str, int, int]]:
    """The name of each thing that is used up, how much there is when full, and how much is left."""
    sheet, supplies = subject.sheet, subject.supplies
    if (fp := current_fp(sheet, subject.now)) is not None:
        yield "FP", full_fp(sheet) or 0, fp
    for pool in pools(sheet):
        yield pool.name, (full := score(sheet, pool.key)), full - supplies.spent.get(pool.key, 0)
    for attack in attacks(sheet).values():
        if attack.ready and (magazine := parse_shots(attack.shots)) and magazine.holds > 1:
            yield attack.weapon.name, magazine.holds, loaded(attack, supplies) or 0
    loads = {each.weapon.ammunition for each in attacks(sheet).values()}
    for item, _depth in walk(sheet.equipment):
        if item.carried and item.max_uses:
            yield item.name, item.max_uses, item.uses
        elif item.id in loads:
            yield item.name, int(item.quantity), int(item.quantity) - supplies.used.get(item.id, 0)


def _draw_counters(pen: Pen, subject: Subject, blank: bool) -> None:
    """A ticked box is spent. What is too many for boxes gets a line to write on."""
    counters = (
        [("FP", 20, 20), (_("Shots"), 20, 20)]
        if blank
        else [each for each in dict.fromkeys(_counters(subject)) if each[1] > 0]
    )
    x, y, right = float(MARGIN + 8), pen.y, MARGIN + pen.width
    for place, (name, full, left) in enumerate(counters[:_MOST_COUNTERS]):
        label, count = pen.fitted(name, BOLD, 130), full if full <= _MOST_BOXES and place < _MOST_WITH_BOXES else 0
        label += (
            ""
            if blank
            else f": {full}"
            if count and left >= 0
            else ": " + _("{left} of {full}").format(left=left, full=full)
        )
        start = pen.measure(label, BOLD) + 4
        width = start + (count * (BOX + 1.5) + (count - 1) // 5 * 3 if count else 40)
        x, y = (MARGIN + 8, y + 12) if x + width > right and x > MARGIN + 8 else (x, y)
        pen.text(x, y, label, BOLD)
        pen.text(x + start, y, "" if count else _BLANK * 2)
        for at in range(count):
            pen.tick_box(x + start + at * (BOX + 1.5) + at // 5 * 3, y + 1, name[:60], at < full - left)
        x += width + 14
    if (more := len(counters) - _MOST_COUNTERS) > 0:
        y += 12
        pen.text(
            MARGIN + 8, y, plural("and {count} more, under Equipment", "and {count} more, under Equipment", more), SMALL
        )
    pen.y = y + 13 if counters else y


def _draw_states(pen: Pen, now: Condition) -> None:
    x, y = float(MARGIN + 8), pen.y + 4
    for state, name in STATE_TITLES.items():
        if state != "mental_stun":
            pen.tick_box(x, y + 1, name, state in now.status)
            pen.text(x + BOX + 3, y, name)
            x += BOX + 12 + pen.measure(name, BODY)
    counts = ((_("Shock"), now.shock), (_("Days left"), now.days_left))
    text = "  ".join(f"{name} {number(value) if value else _BLANK}" for name, value in counts)
    pen.text(MARGIN + pen.width, y, text, BODY._replace(align=1))
    pen.y = y + 13


def _facts(subject: Subject, blank: bool) -> dict[str, str]:
    sheet, now, reeling = subject.sheet, subject.now, Condition(REELING)
    if blank:
        crippling = _("eye at Scratch, extremity at Serious, limb at Major; twice that destroys")
        return {_("Crippling"): crippling, LEVELS[REELING].name: _("or worse: half Move and Dodge")}
    dodge, is_hurt = defense_now(sheet, reeling, "dodge"), now.level or current_effects(sheet, now)
    slowed = (
        _("From {level}: Move {move}, Dodge {dodge} with DB.")
        if score(sheet, "db")
        else _("From {level}: Move {move}, Dodge {dodge}.")
    ).format(level=LEVELS[REELING].name, move=move_now(sheet, reeling).whole, dodge=dodge.whole if dodge else 0)
    is_gapped = not all(reachable(level, wound_hp(sheet)) for level in WOUNDS)
    return {
        _("Now"): ", ".join([LEVELS[now.level].name, *current_effects(sheet, now)]) if is_hurt else "",
        _("Healing"): successes_text(now.level, now.successes) if now.successes else "",
        _("Crippling"): f"{crippling_line(wound_hp(sheet))}. {slowed}",
        _("Counted"): ", ".join(injury_traits(sheet).listed()),
        UNREACHABLE: _("No one blow gives this level: a worse one shares its threshold.") * is_gapped,
    }


def draw_wounds(pen: Pen, subject: Subject, blank: bool) -> None:
    top = pen.y
    _draw_table(pen, subject, blank, pen.width - _ARMOR_WIDTH)
    _draw_armor(pen, subject, blank, top)
    _draw_states(pen, subject.now)
    _draw_counters(pen, subject, blank)
    for label, text in _facts(subject, blank).items():
        if text:
            pen.text(MARGIN + 8, pen.y, label, BOLD)
            pen.y = pen.paragraph(MARGIN + 52, pen.y, pen.width - 52, text, most=6)
    pen.rule(MARGIN, pen.y + 3, pen.width, 0.12, 1.2)
    pen.y += 4
