"""Putting the file together, and saying what it could not hold."""

from datetime import datetime
from typing import NamedTuple

import msgspec

from engine.campaign.model import Campaign
from engine.campaign.roster import Recruit
from engine.errors import Refusal
from engine.files.gcs import schema
from engine.files.gcs.character import character_from
from engine.files.gcs.data import Json, patched, set_list, tid
from engine.files.gcs.export import head
from engine.files.gcs.export.features import features_of
from engine.files.gcs.export.results import main_figures, without_results, write_results
from engine.files.gcs.export.rows import TABLES, RowWriter
from engine.rules.state.condition import Condition, Supplies
from engine.rules.state.levels import LEVELS, thresholds_by_id
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Item, Trait
from engine.sheet.stats import wound_hp
from engine.sheet.tree import children, is_group, leaves, rebuilt, walk
from engine.sheet.unarmed import NATURAL_ATTACKS
from engine.text import listed
from engine.translation import _

SUFFIX = ".gcs"


class Exported(NamedTuple):
    data: bytes
    report: list[str]


def _source_of(sheet: Sheet) -> tuple[Json, Recruit | None]:
    """The current GCS file that the sheet came from, and what it gave."""
    try:
        source = schema.decode(sheet.source) if sheet.source.lstrip().startswith(b"{") else None
        if source and source.version == schema.CURRENT_VERSION and source.attributes:
            return msgspec.json.decode(sheet.source), character_from(source, sheet.source_name)
    except (RecursionError, UnicodeDecodeError, msgspec.DecodeError):
        raise Refusal(_("The copy of the imported file is damaged.")) from None
    return {}, None


def _with_holders(sheet: Sheet, first: Sheet | None) -> Sheet:
    """In GCS every weapon is part of a row, only a row can adjust a score, and a group of traits does nothing."""
    owners = {row.id for table in TABLES for row, _depth in walk(getattr(sheet, table))}
    natural = next((each for each in leaves(sheet.traits) if each.name == NATURAL_ATTACKS and each.enabled), None)
    traits, items, weapons = dict[str, Trait](), dict[str, Item](), []
    for weapon in leaves(sheet.weapons):
        if weapon.owner in owners:
            weapons.append(weapon)
        elif weapon.natural:
            trait = natural or traits.setdefault(NATURAL_ATTACKS, Trait(f"{sheet.id} natural", NATURAL_ATTACKS))
            weapons.append(weapon.but(owner=trait.id))
        else:
            weapons.append(weapon.but(owner=items.setdefault(weapon.name, Item(f"{weapon.id} item", weapon.name)).id))
    had = first.adjustments if first else {}
    typed = (Bonus("stat", key, sheet.adjustments.get(key, 0) - had.get(key, 0)) for key in sheet.adjustments | had)
    if bonuses := tuple(each for each in typed if each.amount and features_of(sheet, each)):
        traits["adjustments"] = Trait(f"{sheet.id} adjustments", _("Adjustments"), bonuses=bonuses)
    armed = {weapon.owner for weapon in weapons}
    moved = {row.id for row, _depth in walk(sheet.traits) if is_group(row) and (row.bonuses or row.id in armed)}

    def with_own_row(group: Trait) -> list[Trait]:
        if group.id not in moved:
            return [group]
        own = Trait(f"{group.id} own", group.name, bonuses=group.bonuses)
        return [group.but(bonuses=(), children=(own, *children(group)))]

    return sheet.but(
        traits=(*rebuilt(sheet.traits, with_own_row), *traits.values()),
        equipment=(*sheet.equipment, *items.values()),
        weapons=tuple(each.but(owner=f"{each.owner} own") if each.owner in moved else each for each in weapons),
    )


def _lost(sheet: Sheet, now: Condition, supplies: Supplies) -> dict[str, int]:
    injury = thresholds_by_id(wound_hp(sheet)).get(LEVELS[now.level].id, 0)
    return {"hp": injury, "fp": now.fp_lost, **supplies.spent}


def _worked_out(file: Json, name: str) -> Sheet:
    """What the file gives with none of the results that are stored in it."""
    return character_from(schema.convert(file | {"calc": None}, schema.File), name).sheet


def _differences(sheet: Sheet, file: Json, first: Sheet | None, source: Json) -> list[str]:
    """Those that the import had to adjust are GCS's own figures, which it will arrive at again."""

    def differing(ours: Sheet, data: Json) -> dict[str, tuple[str, str, str]]:
        theirs = main_figures(_worked_out(data, ours.name))
        pairs = ((key, each, theirs[key][1]) for key, each in main_figures(ours).items() if key in theirs)
        return {key: (*each, other) for key, each, other in pairs if each[1] != other}

    known = differing(first, source) if first else {}
    text = _("{name} is {ours} here, and will be {theirs} in GCS.")
    found = (each for key, each in differing(sheet, file).items() if key not in known)
    return [text.format(name=name, ours=ours or "-", theirs=theirs or "-") for name, ours, theirs in found]


def _remarks(sheet: Sheet, now: Condition, lost: list[tuple[str, Bonus]]) -> list[str]:
    remarks = []
    if now.level:
        text = _("GCS has no wound levels. {level} goes as the least injury that causes it.")
        remarks.append(text.format(level=LEVELS[now.level].name))
    if now.crippled or now.timed or now.repeats or now.bleeding:
        remarks.append(_("Crippled parts, bleeding and conditions are left out."))
    rolls = sorted(each.rolls for each in sheet.body.locations if each.rolls)
    if [low for low, _high in rolls] != [sheet.body.dice, *(high + 1 for _low, high in rolls)][: len(rolls)]:
        remarks.append(_("GCS allows no gap or overlap in the hit location table, so its rolls will differ there."))
    if lost:
        remarks.append(
            _("GCS cannot apply all of a bonus of: {names}.").format(names=listed([name for name, _bonus in lost]))
        )
    return remarks + ([_("The money is written in the notes.")] if sheet.money else [])


def exported(campaign: Campaign, who: str) -> Exported:
    sheet, combatant = campaign.sheet_of(who), campaign.combatants[who]
    source, recruit = _source_of(sheet)
    first, now = recruit.sheet if recruit else None, datetime.now().astimezone().isoformat(timespec="seconds")
    file = without_results(source) or {"version": schema.CURRENT_VERSION, "id": tid("A", sheet.id), "created_date": now}
    for key, write in (("profile", head.profile), ("settings", head.settings)):
        if part := patched(file.get(key) or {}, write(first) if first else {}, write(sheet)):
            file[key] = part
    head.write_points(file, first, sheet, now)
    had = _lost(recruit.sheet, recruit.condition, recruit.supplies) if recruit else {}
    lost = dict.fromkeys(had, 0) | _lost(sheet, combatant.condition, combatant.supplies)
    head.write_attributes(file, sheet, {key: amount for key, amount in lost.items() if amount != had.get(key)})
    held = _with_holders(sheet, first)
    writer = RowWriter(held, first, file)
    for table in ("traits", "skills", "spells"):
        set_list(file, table, writer.table(table, getattr(held, table)))
    for key, carried in (("equipment", True), ("other_equipment", False)):
        set_list(file, key, writer.table("equipment", [each for each in held.equipment if each.carried == carried]))
    if head.note_body(sheet) != (head.note_body(first) if first else ""):
        head.write_notes(file, head.note_body(sheet))
    file["modified_date"] = now
    write_results(file, sheet)
    report = _remarks(sheet, combatant.condition, writer.lost) + _differences(sheet, file, first, source)
    return Exported(msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n", report)
