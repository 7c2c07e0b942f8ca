"""A page of rules and healing, as this file's house rules have them."""

from itertools import groupby

from engine.dice import Grade
from engine.printing.exchange_reference import exchange_tables
from engine.printing.flow import Strip, TableColumn, TableRow, column_width, flow, table
from engine.printing.pen import MARGIN, Pen, Style
from engine.rules.injury import wounds
from engine.rules.injury.damage import HOMOGENOUS, UNLIVING, WOUNDING, WOUNDING_TYPES
from engine.rules.recovery import timers
from engine.rules.recovery.healing import BOTCHED_FIRST_AID_HP, GAIN, MEDICINE
from engine.rules.state.house_rules import HouseRules
from engine.rules.state.levels import DESTROYED, FATAL, LEVELS, WOUNDS
from engine.rules.wording.damage import modifier_text
from engine.rules.wording.levels import accumulation_text, short_name
from engine.sheet.body import KIND_NAMES
from engine.text import MINUTE, capitalized, every, number, span
from engine.translation import _


def _wounding(rules: HouseRules) -> list[str]:
    crippling = _("2. A newly crippled part makes the wound at least Major.")
    if rules.limb_ceiling:
        crippling += " " + _("A limb or extremity takes Major at most.")
    if rules.accumulation_penalty == "new":
        level = _(
            "3. A worse wound becomes the level. Otherwise, from Minor up, roll HT at the new wound's penalty, "
            "or go one level worse."
        )
    else:
        level = _(
            "3. A worse wound becomes the level. Otherwise, from Minor up, roll HT at the current level's penalty, "
            "or go one level worse."
        )
    if rules.accumulation_effects:
        effects = _("4. Take the effects of the wound, or of the level just reached.")
    else:
        effects = _("4. Take the effects of the wound.")
    return [
        _(
            "1. Take off DR, multiply by the wounding modifier, and find the level. Injury that is not trauma "
            "(bleeding, poison, fatigue) is at least Minor."
        ),
        crippling,
        level,
        effects,
        _("Death: failure by up to {margin} is a mortal wound; by more, death (B423).").format(
            margin=wounds.MORTAL_MARGIN
        ),
        _(
            "Knockdown: from Major up, and for any wound to head or vitals. From Major up, {tender} for face, "
            "vitals or a male's groin, {brain} for skull or eye. "
            "Failure: stunned and prone; by {margin}, unconscious (B420)."
        ).format(tender=wounds.KNOCKDOWN_TENDER, brain=wounds.KNOCKDOWN_BRAIN, margin=wounds.KNOCKOUT_MARGIN),
        _("Shock lowers DX, IQ and their skills, by {most} at most, until your next turn ends (B419).").format(
            most=-wounds.SHOCK_LIMIT
        ),
    ]


def _time(rules: HouseRules) -> list[str]:
    bleeding = _(
        "Bleeding (cut, imp, pi; burn or cor from Major up): HT each minute at the level's penalty. Failure is {loss} "
        "injury, a critical one {worst}. It stops with {count} successes in a row, a critical one, or a bandage."
    ).format(
        loss=timers.BLOOD_LOSS[Grade.FAILURE],
        worst=timers.BLOOD_LOSS[Grade.CRITICAL_FAILURE],
        count=timers.SUCCESSES_TO_CLOT,
    )
    lines = [
        _("Mortal wound: HT every {span} or die, until stabilized by Surgery (B424).").format(
            span=span(timers.MINUTES_WHEN_MORTAL * MINUTE)
        ),
        _(
            "Waking: up to Reeling, after {mild}. Gruesome: HT {gruesome}. Deadly: one HT roll at {deadly}, "
            "and after a failure HT every {deadly} or die."
        ).format(
            mild=span(timers.MINUTES_TO_WAKE * MINUTE),
            gruesome=every(timers.MINUTES_WHEN_GRUESOME * MINUTE),
            deadly=span(timers.MINUTES_WHEN_DEADLY * MINUTE),
        ),
        _("Below a third of FP, halve Move, Dodge and ST. At 0, roll Will to act. At -FP, unconscious (B426)."),
    ]
    return [bleeding, *lines] if rules.bleeding else lines


def _treatment(rules: HouseRules) -> list[str]:
    gain = {"good": GAIN[Grade.SUCCESS], "best": GAIN[Grade.CRITICAL_SUCCESS], "worst": -GAIN[Grade.CRITICAL_FAILURE]}
    if rules.healing == "threshold":
        return [
            _("First Aid and Physician rolls take the accumulation penalty of the current level."),
            _(
                "Treating shock (First Aid, once a wound): {good} level better, {best} on a critical; "
                "a critical failure, {worst} worse."
            ).format(**gain),
            _(
                "Medical care (Physician): {good} success, {best} on a critical; a critical failure erases {worst}. "
                "A level takes as many successes as its accumulation penalty, at least 1."
            ).format(**gain),
            _("Magic: a success a point, or for each SM+1 points if its cost ignores size."),
        ]
    rate = _("Each HP restored takes {days} off the days left.").format(days=number(rules.days_per_hp))
    if rules.treatment_penalty:
        rate += " " + _("These rolls take the accumulation penalty of the current level.")
    return [
        rate,
        _(
            "Treating shock (First Aid, once a wound): the TL's dice, at least 1; their most on a critical; "
            "{botched} on a critical failure."
        ).format(botched=BOTCHED_FIRST_AID_HP),
        _(
            "Medical care (Physician): {good} HP, {best} on a critical, -{worst} on a critical failure. "
            "Magic: its points in HP."
        ).format(**gain),
    ]


def _sections(rules: HouseRules) -> dict[str, list[str]]:
    rest = _("Each day of rest takes one off the days left; the level is the mildest whose days cover them.")
    crippled = _(
        "A crippled part, after the fight: HT. Success, it heals with the wound; failure, in 1d months; a critical "
        "failure, never (B422)."
    )
    return {
        _("Taking a wound"): _wounding(rules),
        _("Minutes and hours"): _time(rules),
        _("Healing"): [rest, *_treatment(rules), crippled],
    }


def _medicine(pen: Pen, room: float) -> list[Strip]:
    rows = []
    for (minutes, dice, interval), run in groupby(range(len(MEDICINE)), MEDICINE.__getitem__):
        first, *others = run
        name = f"TL{first}-{others[-1]}" if others else f"TL{first}"
        rows.append(TableRow([name, span(minutes * MINUTE), str(dice), every(interval) if interval else _("none")]))
    fields = [
        TableColumn(_("Treating shock"), 62),
        TableColumn(_("Its HP"), 40),
        TableColumn(_("Physician rolls"), 84),
    ]
    return table(pen, room, [TableColumn(_("Medicine")), *fields], rows)


def _levels(pen: Pen, rules: HouseRules) -> list[Strip]:
    rows = {
        _("× HP"): [_share_of_hp(level) for level in WOUNDS],
        _("Roll"): list(map(accumulation_text, WOUNDS)),
        _("Days"): [number(rules.days_for(level)) if level < FATAL else "" for level in WOUNDS],
    }
    fields = [TableColumn(short_name(level), 41 if level < DESTROYED else 46, 0.5) for level in WOUNDS]
    return table(pen, pen.width, [TableColumn(""), *fields], [TableRow([name, *cells]) for name, cells in rows.items()])


def _share_of_hp(level: int) -> str:
    share = LEVELS[level].hp
    return f"> 1/{number(float(1 / share))}" if share < 1 else str(share)


def draw_reference(pen: Pen, rules: HouseRules) -> None:
    pen.new_page(_("GURPS is a trademark of Steve Jackson Games. This is a free, unofficial game aid."))
    pen.text(MARGIN, pen.y, _("Threshold Injury at a glance"), Style(15, bold=True))
    pen.y += 22
    half = column_width(pen, 2)
    flow(pen, _levels(pen, rules))
    rules_text = (
        strip
        for title, lines in _sections(rules).items()
        for strip in table(pen, half, [TableColumn(title)], [TableRow([line]) for line in lines])
    )
    flow(pen, [*rules_text, *_medicine(pen, half), *exchange_tables(pen, half)], 2)
    rows = {capitalized(KIND_NAMES[kind]): row for kind, row in WOUNDING.items()} | {
        "Unliving": UNLIVING,
        "Homogenous": HOMOGENOUS,
    }
    wounding = (
        TableRow([name, *(modifier_text(row[each]) if each in row else "" for each in WOUNDING_TYPES)])
        for name, row in rows.items()
    )
    flow(
        pen,
        table(
            pen,
            pen.width,
            [TableColumn(_("Wounding modifiers")), *(TableColumn(each, 40, 0.5) for each in WOUNDING_TYPES)],
            wounding,
        ),
    )
