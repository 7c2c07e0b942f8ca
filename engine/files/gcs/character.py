"""A GCS sheet as one of ours."""

import re
from collections.abc import Iterator, Sequence

from engine.campaign.roster import Recruit
from engine.errors import Refusal
from engine.files.anatomy import ForeignLocation, body_from, old_body
from engine.files.gcs import schema
from engine.files.gcs.amounts import amount, pounds, text
from engine.files.gcs.features import own_stat_key
from engine.files.gcs.rows import STOCK_BODY, Rows
from engine.files.importing import read_male, read_portrait, recruit
from engine.files.reconciling import Stored, left_out_warning, reconciled
from engine.rules.state.condition import Supplies
from engine.sheet.body import HUMANOID, Body, known_as, singular
from engine.sheet.bonuses import granted
from engine.sheet.model import Sheet, Stat
from engine.sheet.rows import Award
from engine.sheet.skills import ratings
from engine.sheet.stats import STANDARD, pools, score
from engine.sheet.strength import Progression
from engine.sheet.tree import leaves, rebuilt
from engine.text import listed
from engine.translation import _
from engine.values import new_id

PROGRESSIONS: dict[str, Progression] = {
    "": "basic",
    "basic_set": "basic",
    "no_school_grognard_damage": "grognard",
    "knowing_your_own_strength": "kyos",
}
_PLAIN_BASE = re.compile(r"\$(\w+)|(-?\d{1,9}(?:\.\d+)?)")
_MOST_LOCATIONS = 500


def _lines(
    table: schema.Table, first: int, parent: ForeignLocation | None = None
) -> Iterator[tuple[ForeignLocation, schema.Location]]:
    for location in table.locations:
        rolls = location.calc.roll_range or (f"{first}-{first + int(location.slots) - 1}" if location.slots > 0 else "")
        first += int(location.slots)
        line = ForeignLocation(
            location.table_name or location.choice_name or location.id,
            rolls,
            to_hit=int(location.hit_penalty),
            dr=int(location.dr_bonus),
            tags=(location.id,),
        )
        if parent:
            line = line._replace(rolls="", dr=line.dr + parent.dr, tags=line.tags + parent.tags)
        yield line, location
        if location.sub_table:
            yield from _lines(location.sub_table, 1, line)


def body_of(file: schema.File, profile: schema.Profile, warnings: list[str]) -> tuple[Body, dict[str, dict[str, int]]]:
    """The body, and the DR that is stored for each location."""
    table = file.settings.body_type or file.settings.hit_locations or file.body_type
    if not table or not table.locations:
        body = old_body(profile.body_type)
        if body is None:
            warnings.append(
                _("The body type “{body_type}” is unknown, so it is humanoid.").format(body_type=profile.body_type)
            )
        return body or HUMANOID, {}
    roll = re.fullmatch(r"([1-9]|10)d6?", table.roll.strip())
    if not roll:
        warnings.append(_("Hit locations are rolled on 3d, not on “{roll}”.").format(roll=table.roll))
    dice = int(roll[1]) if roll else 3
    lines, sources = zip(*_lines(table, dice), strict=True)
    if len(lines) > _MOST_LOCATIONS:
        raise Refusal(
            _("The body has more than {most_locations} hit locations, which is the limit.").format(
                most_locations=_MOST_LOCATIONS
            )
        )
    if len(lines) > len(table.locations):
        warnings.append(_("Locations in sub-tables can be aimed at, but a random hit stops at the main table."))
    body = body_from(table.name or "Body", lines, dice)
    stored = {
        location.id: {kind: int(dr) for kind, dr in found.items()} if isinstance(found, dict) else {"all": int(found)}
        for location, source in zip(body.locations, sources, strict=True)
        if (found := source.calc.dr) is not None
    }
    return body, stored


def _stats(file: schema.File, stored: Stored, warnings: list[str]) -> tuple[tuple[Stat, ...], dict[str, float]]:
    """The definitions that are not standard, and the levels bought."""
    if not file.attributes:
        scores = {"st": 10 if file.ST is None else file.ST, "dx": file.DX, "iq": file.IQ, "ht": file.HT}
        offsets = {"hp": file.HP_adj, "fp": file.FP_adj, "will": file.will_adj, "per": file.per_adj}
        on_ten = {"will": file.settings.base_will_on_10, "per": file.settings.base_per_on_10}
        return (
            tuple(STANDARD[key].but(base="", start=10) for key, fixed in on_ten.items() if fixed),
            {key: value - 10 for key, value in scores.items()}
            | offsets
            | {"speed": file.speed_adj, "move": file.move_adj},
        )
    attributes = {own_stat_key(each.attr_id): each for each in file.attributes}
    stats, frozen = [], []
    for source in file.settings.attributes:
        key = own_stat_key(source.id)
        attribute, standard = attributes.get(key), STANDARD.get(key)
        if attribute is None or "separator" in source.type:
            continue
        base, start = (standard.base, standard.start) if standard else ("", 0.0)
        if match := _PLAIN_BASE.fullmatch(text(source.base or source.attribute_base).strip()):
            base, start = own_stat_key(match[1] or ""), float(match[2] or 0)
        elif not standard:  # a formula, which is never run
            start = amount(attribute.calc.value) - attribute.adj
            frozen.append(source.name)
        definition = Stat(
            key,
            standard.name if standard else source.name or key,
            base=base,
            start=start,
            cost=source.cost_per_point,
            size_discount=source.cost_adj_percent_per_sm,
        )
        if not standard and source.type.startswith("pool"):
            definition = definition.but(pool=True)
        if definition != standard:
            stats.append(definition)
    known = STANDARD.keys() | {each.key for each in stats}
    attributes = {key: each for key, each in attributes.items() if key in known}
    stored.stats |= {key: amount(each.calc.value) for key, each in attributes.items() if each.calc.value is not None}
    if frozen:
        warnings.append(
            _("Kept as fixed values, since their formulas are not run: {names}.").format(names=listed(frozen))
        )
    return tuple(stats), {key: each.adj for key, each in attributes.items()}


def note_text(row: schema.Row) -> str:
    note = row.calc.resolved_text or row.markdown or row.text
    return f"{note} ({row.reference})".lstrip() if row.reference else note


def notes_in(rows: Sequence[schema.Row]) -> Iterator[str]:
    for row in rows:
        yield note_text(row)
        yield from notes_in(row.children or ())


def _with_profile(sheet: Sheet, profile: schema.Profile, file: schema.File) -> Sheet:
    def labelled(*keys: str) -> list[str]:
        return [f"{key.capitalize()}: {value}" for key in keys if (value := getattr(profile, key))]

    notes = [file.notes] if isinstance(file.notes, str) else notes_in(file.notes)
    background = "\n".join(labelled("birthday", "organization", "religion"))
    return sheet.but(
        player=profile.player_name,
        title=profile.title,
        gender=profile.gender,
        left_handed=profile.handedness.strip().lower().startswith("left"),
        age=text(profile.age) if text(profile.age) != "0" else "",
        height=text(profile.height),
        weight=text(profile.weight),
        appearance="; ".join(labelled("race", "hair", "eyes", "skin", "handedness")),
        notes="\n\n".join(filter(None, (background, profile.notes, *notes))),
    )


def _trusted(file: schema.File, sheet: Sheet, stored: Stored, warnings: list[str]) -> Stored:
    """The stored results that are known to be right."""
    if not file.calc:
        warnings.append(_("The file stores no totals, so all figures are worked out here, and levels are approximate."))
        known = {"", "all"}.union(*map(known_as, sheet.body.locations))
        lost = [
            each.source.name
            for each in granted(sheet)["dr"]
            if known.isdisjoint(map(singular, each.bonus.target.split(",")))
        ]
        warnings += [_("DR for a location that this body lacks: {names}.").format(names=listed(lost))] if lost else []
        rows = [*leaves(sheet.skills), *leaves(sheet.spells)]
        unrated = {row.id for row in rows if ratings(sheet).of(row) is None} if stored.levels else set()
        return Stored(levels={key: level for key, level in stored.levels.items() if key in unrated})
    gauges = [each.calc for each in file.attributes if each.attr_id in ("hp", "fp")]
    halved = any(3 * (pool.current or 0) <= amount(pool.value) + 2 for pool in gauges)  # GCS stores these figures so
    stored.damage = {"thrust": file.calc.thrust, "swing": file.calc.swing}
    if not halved and file.calc.dodge:
        stored.stats["dodge"] = file.calc.dodge[0]
    if not halved and file.calc.basic_lift:
        stored.stats["lift"] = pounds(file.calc.basic_lift)
    return stored


def character_from(file: schema.File, fallback_name: str) -> Recruit:
    if file.rows is not None or file.type.endswith("_list"):
        raise Refusal(
            _("This is a GCS library list, not a character. Choose its folder with Character › Add from Library.")
        )
    if file.is_template:
        raise Refusal(_("This is a template in GCS's old XML. Open it in GCS, and save it there."))
    if not file.attributes and file.ST is None:
        raise Refusal(_("This is JSON, but neither a GCS character nor a Woundtrack file."))
    profile, settings, warnings = file.profile or schema.Profile(), file.settings, list[str]()
    body, stored_dr = body_of(file, profile, warnings)
    whole_body = frozenset(each.tags[0] for each in body.locations if each.tags and each.kind != "eye")
    rows = Rows(
        not file.attributes, settings.default_weight_units, whole_body if file.attributes and whole_body else STOCK_BODY
    )
    rows.stored.dr = stored_dr
    stats, bought = _stats(file, rows.stored, warnings)
    progression = PROGRESSIONS.get(settings.damage_progression)
    if not progression or settings.use_reduced_swing or settings.use_thrust_equals_swing_minus_2:
        warnings.append(_("Thrust and swing will follow ST by the Basic Set, not by the file's own damage table."))
    awards = [
        Award(f"a{at}", each.reason, points=each.points, date=each.when[:10])
        for at, each in enumerate(reversed(file.points_record))  # GCS lists the newest first, and an id must outlast it
    ]
    awards = sorted(awards, key=lambda award: award.date) if len(awards) > 1 else []
    equipment = (*map(rows.item, file.equipment), *(rows.item(row, carried=False) for row in file.other_equipment))
    sheet = Sheet(
        new_id(),
        profile.name.strip() or fallback_name,
        tl=max(0, min(12, int(amount(profile.tech_level)))) if profile.tech_level != "" else 3,
        metric=settings.default_weight_units in ("kg", "g", "t"),
        progression="kyos" if settings.use_know_your_own_strength else progression or "basic",
        dice_for_adds=settings.use_modifying_dice_plus_adds,
        multiply_modifiers=settings.use_multiplicative_modifiers,
        male=read_male(profile.gender, warnings),
        has_fp="fp" in bought,
        budget=file.total_points - sum(award.points for award in awards),
        bought={key: levels for key, levels in sorted((bought | {"sm": profile.SM}).items()) if levels},
        stats=stats,
        body=body,
        equipment=equipment,
        traits=tuple(map(rows.trait, file.traits or file.advantages)),
        skills=rebuilt(tuple(map(rows.skill, file.skills)), rows.one_way),
        spells=tuple(map(rows.spell, file.spells)),
        weapons=tuple(rows.weapons),
        awards=tuple(awards),
        portrait=read_portrait(profile.portrait, warnings),
    )
    sheet = _with_profile(sheet, profile, file)
    if rows.left_out:
        warnings.append(left_out_warning(rows.left_out))
    sheet = reconciled(sheet, _trusted(file, sheet, rows.stored, warnings), warnings)
    lost = {"hp": file.hp_damage, "fp": file.fp_damage} | {each.attr_id: each.damage for each in file.attributes}
    for key, current in (("hp", file.current_hp), ("fp", file.current_fp)):
        if re.search(r"\d", text(current)):
            lost[key] = score(sheet, key) - amount(current)
    damage = {own_stat_key(each.attr_id): int(each.damage) for each in file.attributes}
    spent = {pool.key: damage[pool.key] for pool in pools(sheet) if damage.get(pool.key, 0) > 0}
    return recruit(sheet, lost["hp"], lost["fp"])._replace(supplies=Supplies(spent))
