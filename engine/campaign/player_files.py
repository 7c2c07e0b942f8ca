"""Handing characters to their players, and taking them back."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.campaign import roster
from engine.campaign.apply_rules import refreshed
from engine.campaign.log import Log
from engine.campaign.merging import gathered
from engine.campaign.model import Campaign
from engine.campaign.play import with_rules
from engine.errors import Refusal
from engine.rules.state.events import LevelChanged
from engine.rules.state.levels import LEVELS
from engine.rules.wording.conditions import current_effects
from engine.sheet.model import TABLES, Sheet
from engine.sheet.points import points_spent
from engine.sheet.stats import definitions, stat
from engine.sheet.tree import walk
from engine.text import number
from engine.translation import _
from engine.values import new_id

_DESCRIPTIVE = {
    "name": _("name"),
    "player": _("player"),
    "title": _("title"),
    "gender": _("gender"),
    "male": _("male"),
    "age": _("age"),
    "height": _("height"),
    "weight": _("weight"),
    "appearance": _("appearance"),
    "body": _("body"),
    "notes": _("notes"),
    "portrait": _("portrait"),
    "left_handed": _("main hand"),
    "progression": _("damage table"),
    "dice_for_adds": _("dice for damage adds"),
    "multiply_modifiers": _("multiplicative modifiers"),
    "has_fp": _("having FP"),
}
_AMOUNTS = {"tl": _("TL"), "money": _("Money"), "budget": _("Starting points")}
Fate = Literal["update", "add", "skip"]


class MergeChoices(NamedTuple):
    """What to take from a file that has come back."""

    sheet: bool = True
    wounds: bool = False
    rules: bool = False


def players_copy(campaign: Campaign, who: str) -> Campaign:
    """One character with the house rules, and nothing that is the GM's."""
    combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
    own = combatant.but(gm_notes="", encounter="", auto_roll=False, before_hit=None)
    return Campaign(campaign.rules, campaign.clock, sheets={sheet.id: sheet}, combatants={who: own})


def sheet_changes(old: Sheet, new: Sheet) -> list[str]:
    changes = [
        f"{definition.name} {number(stat(old, key).value)} → {number(stat(new, key).value)}"
        for key, definition in definitions(new).items()
        if stat(old, key).value != stat(new, key).value
    ]
    changes += [
        f"{title} {number(was)} → {number(now)}"
        for field, title in _AMOUNTS.items()
        if (was := getattr(old, field)) != (now := getattr(new, field))
    ]
    for table, title in TABLES.items():
        before, after = ({row.id: row for row, _ in walk(getattr(sheet, table))} for sheet in (old, new))
        kinds = {
            _("{table} added: {names}"): [row.name for key, row in after.items() if key not in before],
            _("{table} removed: {names}"): [row.name for key, row in before.items() if key not in after],
            _("{table} changed: {names}"): [row.name for key, row in after.items() if before.get(key, row) != row],
        }
        changes += [text.format(table=title, names=", ".join(names)) for text, names in kinds.items() if names]
    others = [title for field, title in _DESCRIPTIVE.items() if getattr(old, field) != getattr(new, field)]
    changes += [_("Changed: {names}").format(names=", ".join(others))] if others else []
    spent = points_spent(old).value, points_spent(new).value
    changes += (
        [_("Points spent {number} → {number2}").format(number=number(spent[0]), number2=number(spent[1]))]
        if spent[0] != spent[1]
        else []
    )
    return changes or ([_("Minor changes")] if old.but(id=new.id) != new else [])


class Returned(NamedTuple):
    """A character in a file that has come back, and what becomes of them."""

    file: Campaign
    who: str
    counterpart: str | None  # who they are, or may be, in the campaign
    fate: Fate


def match_returned(campaign: Campaign, files: Sequence[Campaign]) -> list[Returned]:
    """Copying a file copies its ids, so an id alone proves nothing: by default the name must agree too."""
    by_name = {campaign.name_of(who): who for who in campaign.party()}
    found, seen = [], set()
    for file in files:
        for who in file.combatants:
            name, counterpart = file.name_of(who), who if who in campaign.combatants else None
            if counterpart and campaign.name_of(who) != name:
                counterpart = by_name.get(name, who)  # a copy that was added under a new id the last time
            is_same = counterpart and f" {name} " in f" {campaign.name_of(counterpart)} "  # the GM may add a title
            fate: Fate = "update" if is_same else "add"
            found.append(Returned(file, who, counterpart, "skip" if (who, name) in seen else fate))
            seen.add((who, name))
    return found


def _health(campaign: Campaign, who: str) -> str:
    now = campaign.combatants[who].condition
    return ", ".join([LEVELS[now.level].name, *current_effects(campaign.sheet_of(who), now)])


def preview(campaign: Campaign, returned: Returned) -> list[str]:
    file, who, counterpart, fate = returned
    if fate == "skip":
        return [_("Left out")]
    if fate == "add" or counterpart is None:
        return [_("Added as a new character")]
    changes = sheet_changes(campaign.sheet_of(counterpart), file.sheet_of(who)) or [_("The sheet is unchanged")]
    ours, theirs = campaign.combatants[counterpart].condition, file.combatants[who].condition
    if ours != theirs:
        changes.append(
            _("Wounds differ: {ours} here; {theirs} there").format(
                ours=_health(campaign, counterpart), theirs=_health(file, who)
            )
        )
    return changes


def merge_returned(campaign: Campaign, characters: Sequence[Returned], choices: MergeChoices) -> Campaign:
    updated: set[str] = set()
    for file, who, counterpart, fate in characters:
        if fate != "update" or counterpart is None:
            continue
        if counterpart in updated:
            raise Refusal(
                _("Two files would both update {name}. Choose one of them.").format(name=campaign.name_of(counterpart))
            )
        updated.add(counterpart)
        theirs = file.combatants[who]
        if choices.wounds:
            if theirs.condition.level != campaign.combatants[counterpart].condition.level:
                campaign = campaign.recording(LevelChanged(theirs.condition.level, "set"), counterpart)
            campaign = roster.change(
                campaign,
                [counterpart],
                condition=theirs.condition,
                supplies=theirs.supplies,
                agenda=theirs.agenda,
                before_hit=None,
            )
        if choices.sheet:
            campaign = roster.with_sheet(campaign, file.sheet_of(who).but(id=campaign.combatants[counterpart].sheet))
    files = {id(each.file): each.file for each in characters if each.fate != "skip"}.values()
    for file in files:
        campaign = gathered(
            campaign, file, [each.who for each in characters if each.file is file and each.fate == "add"]
        )
        if choices.rules:
            campaign = with_rules(campaign, file.rules)
    return refreshed(campaign)


def with_new_identity(campaign: Campaign) -> Campaign:
    """A lone character as someone else, whom no other file knows."""
    ((old, combatant),), who = campaign.combatants.items(), new_id()
    sheet, fight, passing = campaign.sheet_of(old).but(id=new_id()), campaign.fight, campaign.passing
    if passing:
        regimes = {who: passing.regimes[old]} if old in passing.regimes else {}
        passing = passing.but(regimes=regimes, until_healed=(who,) if passing.until_healed else ())
    return campaign.but(
        sheets={sheet.id: sheet},
        combatants={who: combatant.but(id=who, sheet=sheet.id)},
        fight=fight and fight.but(turn=who),
        order=(),
        log=Log().plus([entry.but(who=who) if entry.who == old else entry for entry in campaign.log.entries()]),
        passing=passing,
        patching=None,
    )
