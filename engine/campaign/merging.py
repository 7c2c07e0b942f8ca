"""Bringing another file's characters into a campaign."""

from collections.abc import Iterable

from engine.campaign import roster
from engine.campaign.model import Campaign
from engine.campaign.numbering import renumbered
from engine.errors import Refusal
from engine.sheet.model import Sheet
from engine.translation import _
from engine.values import new_id


def newer_sheet(old: Sheet, file: Campaign) -> Sheet:
    """The file's one sheet, or its sheet of the same name, to take the old one's place."""
    sheets = list(file.sheets.values())
    found = sheets if len(sheets) == 1 else [sheet for sheet in sheets if sheet.name == old.name]
    if not found:
        raise Refusal(_("The file has nobody called “{name}”.").format(name=old.name))
    return found[0].but(id=old.id)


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
    after = campaign.but(sheets=sheets, combatants=combatants)
    return renumbered(after, roster.newcomers(campaign, after))
