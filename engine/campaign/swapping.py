"""Handing characters to their players, and taking them back."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.campaign import roster
from engine.campaign.acting import refreshed
from engine.campaign.model import Campaign
from engine.campaign.play import with_rules
from engine.errors import Refusal
from engine.rules.levels import LEVELS
from engine.sheet.model import PROFILE_FIELDS, TABLES, Sheet
from engine.sheet.points import points_spent
from engine.sheet.stats import definitions, stat
from engine.sheet.tree import walk
from engine.text import number
from engine.values import new_id


class Taking(NamedTuple):
    """What to take from a file that has come back."""

    sheet: bool = True
    wounds: bool = False
    rules: bool = False


def players_copy(campaign: Campaign, who: str) -> Campaign:
    """One character with the house rules, and nothing that is the GM's."""
    combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
    own = combatant.but(gm_notes="", encounter="", auto_roll=False, before_hit=None)
    return Campaign(campaign.rules, campaign.clock, sheets={sheet.id: sheet}, combatants={who: own})


def newer_sheet(old: Sheet, file: Campaign) -> Sheet:
    """The file's one sheet, or its sheet of the same name, to take the old one's place."""
    sheets = list(file.sheets.values())
    found = sheets if len(sheets) == 1 else [sheet for sheet in sheets if sheet.name == old.name]
    if not found:
        raise Refusal(f"The file has nobody called “{old.name}”.")
    return found[0].but(id=old.id)


def sheet_changes(old: Sheet, new: Sheet) -> list[str]:
    changes = [
        f"{definition.name} {number(stat(old, key).value)} → {number(stat(new, key).value)}"
        for key, definition in definitions(new).items()
        if stat(old, key).value != stat(new, key).value
    ]
    for table in TABLES:
        before, after = ({row.id: row for row, _ in walk(getattr(sheet, table))} for sheet in (old, new))
        kinds = {
            "added": [row.name for key, row in after.items() if key not in before],
            "removed": [row.name for key, row in before.items() if key not in after],
            "changed": [row.name for key, row in after.items() if before.get(key, row) != row],
        }
        changes += [f"{table.capitalize()} {kind}: {', '.join(names)}" for kind, names in kinds.items() if names]
    others = [
        field
        for field in ("name", *PROFILE_FIELDS, "body", "notes", "portrait")
        if getattr(old, field) != getattr(new, field)
    ]
    changes += [f"Changed: {', '.join(others)}"] if others else []
    spent = points_spent(old).value, points_spent(new).value
    changes += [f"Points spent {number(spent[0])} → {number(spent[1])}"] if spent[0] != spent[1] else []
    return changes or (["Minor changes"] if old.but(id=new.id) != new else [])


def preview(campaign: Campaign, returned: Campaign, who: str) -> list[str]:
    if who not in campaign.combatants:
        return ["New to this file"]
    changes = sheet_changes(campaign.sheet_of(who), returned.sheet_of(who)) or ["The sheet is unchanged"]
    ours, theirs = campaign.combatants[who].condition, returned.combatants[who].condition
    if ours != theirs:
        changes.append(f"Wounds differ: {LEVELS[ours.level].name} here, {LEVELS[theirs.level].name} there")
    return changes


def take_back(campaign: Campaign, returned: Campaign, taking: Taking) -> Campaign:
    """Update the characters that match by id, and add the rest."""
    for who in returned.combatants.keys() & campaign.combatants.keys():
        theirs = returned.combatants[who]
        if taking.wounds:
            campaign = roster.change(campaign, [who], condition=theirs.condition, agenda=theirs.agenda, before_hit=None)
        if taking.sheet:
            campaign = roster.with_sheet(campaign, returned.sheet_of(who).but(id=campaign.combatants[who].sheet))
    campaign = gathered(campaign, returned, [who for who in returned.combatants if who not in campaign.combatants])
    return with_rules(campaign, returned.rules) if taking.rules else refreshed(campaign)


def gathered(campaign: Campaign, other: Campaign, chosen: Iterable[str]) -> Campaign:
    """Add another file's characters. They keep their ids where they can, so that they match when they come again."""
    sheets, combatants = dict(campaign.sheets), dict(campaign.combatants)
    sheet_ids = {key: new_id() if key in sheets else key for key in other.sheets}
    for who in chosen:
        combatant, sheet = other.combatants[who], other.sheet_of(who)
        key, own_id = sheet_ids[sheet.id], new_id() if who in combatants else who
        sheets[key] = sheet if key == sheet.id else sheet.but(id=key)
        combatants[own_id] = combatant.but(id=own_id, sheet=key, encounter=combatant.encounter and campaign.encounter)
    roster.check_room(len(combatants))
    return campaign.but(sheets=sheets, combatants=combatants)
