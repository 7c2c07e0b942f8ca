"""Who is in the file: adding, copying, changing and removing characters, and the encounters that hold them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from engine.campaign.apply_rules import act, refreshed
from engine.campaign.model import FOES, PARTY, Campaign, Combatant, Encounter
from engine.campaign.numbering import numbered, renumbered
from engine.campaign.passing_time import check_not_passing
from engine.errors import Refusal
from engine.limits import MAX_CHARACTERS
from engine.rules.injury.fatigue import full_fp, set_fp
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import FRESH, HEALTHY, Condition, Supplies
from engine.rules.state.events import Happened, LevelChanged
from engine.rules.state.levels import UNHURT
from engine.rules.state.stance import AT_EASE
from engine.sheet.checks import checked
from engine.sheet.model import Sheet
from engine.sheet.skills import spells_by_id
from engine.sheet.unarmed import unarmed_attacks
from engine.text import folded, plural
from engine.translation import _
from engine.values import new_id

USUAL_BUDGET = 150


class Recruit(NamedTuple):
    sheet: Sheet
    condition: Condition = HEALTHY
    copies: int = 1
    side: str = ""
    npc: bool = False
    supplies: Supplies = FRESH


def check_room(count: int) -> None:
    if count > MAX_CHARACTERS:
        raise Refusal(
            _("That makes {count:,} characters, past the limit of {most_characters:,} in a file.").format(
                count=count, most_characters=MAX_CHARACTERS
            )
        )


def add(campaign: Campaign, recruits: Sequence[Recruit]) -> Campaign:
    """New characters go at the end. Copies share a sheet, and NPCs of one name are numbered in one series."""
    check_room(len(campaign.combatants) + sum(recruit.copies for recruit in recruits))
    sheets, combatants = dict(campaign.sheets), dict(campaign.combatants)
    last: Counter[str] = Counter()
    unnumbered: dict[str, str] = {}

    def count(who: str) -> None:
        combatant = combatants[who]
        name = sheets[combatant.sheet].name
        stem, number = (folded(name), combatant.number) if combatant.number else numbered(name)
        last[stem] = max(last[stem], number)
        if combatant.encounter and not combatant.number:
            unnumbered[folded(name)] = who

    for who in campaign.present():
        count(who)
    for sheet, condition, copies, side, npc, supplies in recruits:
        if sheets.get(sheet.id, sheet) is not sheet:
            sheet = sheet.but(id=new_id())
        sheets[sheet.id] = sheet
        series = folded(sheet.name)
        if npc and (first := unnumbered.pop(series, None)):
            last[series] += 1
            combatants[first] = combatants[first].but(number=last[series])
        for _copy in range(copies):
            who = new_id()
            number = last[series] + 1 if copies > 1 or (npc and last[series]) else 0
            encounter = campaign.encounter if npc else ""
            combatants[who] = Combatant(
                who,
                sheet.id,
                number=number,
                side=side or (FOES if npc else PARTY),
                encounter=encounter,
                condition=condition,
                supplies=supplies,
            )
            count(who)
    return campaign.but(sheets=sheets, combatants=combatants)


def add_blank(campaign: Campaign) -> Campaign:
    return add(campaign, [Recruit(Sheet(new_id(), budget=USUAL_BUDGET, weapons=unarmed_attacks()))])


def newcomers(before: Campaign, after: Campaign) -> list[str]:
    return [who for who in after.combatants if who not in before.combatants]


def copy(campaign: Campaign, originals: Iterable[str]) -> Campaign:
    """An unhurt copy of each. An NPC's shares its sheet; a party member's gets its own."""
    recruits = []
    for who in originals:
        combatant, sheet = campaign.combatants[who], campaign.sheet_of(who)
        npc = bool(combatant.encounter)
        own = sheet if npc else sheet.but(name=_("{name} (copy)").format(name=sheet.name))
        recruits.append(Recruit(own, side=combatant.side, npc=npc))
    return add(campaign, recruits)


def remove(campaign: Campaign, gone: Iterable[str]) -> Campaign:
    leaving = set(gone)
    combatants = {who: combatant for who, combatant in campaign.combatants.items() if who not in leaving}
    used = {combatant.sheet for combatant in combatants.values()}
    return campaign.but(
        combatants=combatants,
        sheets={key: sheet for key, sheet in campaign.sheets.items() if key in used},
        order=tuple(who for who in campaign.order if who not in leaving),
    )


def change(campaign: Campaign, targets: Iterable[str], **fields: Any) -> Campaign:
    return campaign.but(
        combatants=campaign.combatants | {who: campaign.combatants[who].but(**fields) for who in targets}
    )


def set_party(campaign: Campaign, targets: Sequence[str], in_party: bool) -> Campaign:
    """Move characters into or out of the party. Those on the usual side for the one move to that for the other."""
    was, becomes = (FOES, PARTY) if in_party else (PARTY, FOES)
    campaign = change(campaign, [who for who in targets if campaign.combatants[who].side == was], side=becomes)
    return change(campaign, targets, encounter="" if in_party else campaign.encounter)


def arrival_lines(campaign: Campaign, members: int, npcs: int) -> list[str]:
    """Who goes where, in numbers."""
    encounter = next(each.name for each in campaign.encounters if each.id == campaign.encounter)
    joining = plural("{count} character joins the party.", "{count} characters join the party.", members)
    lurking = plural("{count} NPC joins “{name}”.", "{count} NPCs join “{name}”.", npcs, name=encounter)
    return [line for line, count in ((joining, members), (lurking, npcs)) if count]


def sharing(campaign: Campaign, who: str) -> list[str]:
    sheet = campaign.combatants[who].sheet
    return [other for other, combatant in campaign.combatants.items() if combatant.sheet == sheet]


def own_sheet(campaign: Campaign, who: str) -> Campaign:
    """Part a copy from the others, so that its sheet can differ."""
    sheet = campaign.sheet_of(who).but(id=new_id(), name=campaign.name_of(who))
    return remove(change(campaign.but(sheets=campaign.sheets | {sheet.id: sheet}), [who], sheet=sheet.id, number=0), ())


def with_sheet(campaign: Campaign, sheet: Sheet) -> Campaign:
    """Replace the sheet of the same id. Wounds stay as they are."""

    def keep_fp_in_bounds(character: CharacterInPlay) -> None:
        set_fp(character, (full_fp(sheet) or 0) - character.now.fp_lost)

    def forget_lost_spells(character: CharacterInPlay) -> None:
        stance, known = character.stance, spells_by_id(sheet)
        spells = tuple(each for each in stance.spells if each in known)
        character.adopt(spells=spells, sustained=stance.sustained if stance.sustained in known else "")

    before = campaign.sheets[sheet.id]
    campaign = campaign.but(sheets=campaign.sheets | {sheet.id: checked(sheet)})
    if full_fp(before) != full_fp(sheet):
        tired = [who for who, each in campaign.combatants.items() if each.sheet == sheet.id and each.condition.fp_lost]
        campaign = act(campaign, tired, keep_fp_in_bounds, None)
    if before.spells is not sheet.spells:
        casters = [who for who, each in campaign.combatants.items() if each.sheet == sheet.id and each.stance.spells]
        campaign = act(campaign, casters, forget_lost_spells, None, keeps_hit=True)
    return refreshed(campaign)


def npcs(campaign: Campaign) -> list[str]:
    return [who for who, combatant in campaign.combatants.items() if combatant.encounter == campaign.encounter]


def open_encounter(campaign: Campaign, encounter: str) -> Campaign:
    if encounter == campaign.encounter:
        return campaign
    check_not_passing(campaign)
    if campaign.fight:
        raise Refusal(_("End the fight before going to another encounter."))
    campaign = campaign.but(encounter=encounter, order=())
    return renumbered(campaign, npcs(campaign))  # a copy may have joined the party from another encounter


def new_encounter(campaign: Campaign, name: str) -> Campaign:
    encounter = Encounter(new_id(), name)
    return open_encounter(campaign.but(encounters=(*campaign.encounters, encounter)), encounter.id)


def rename_encounter(campaign: Campaign, name: str) -> Campaign:
    renamed = (each.but(name=name) if each.id == campaign.encounter else each for each in campaign.encounters)
    return campaign.but(encounters=tuple(renamed))


def delete_encounter(campaign: Campaign) -> Campaign:
    others = tuple(each for each in campaign.encounters if each.id != campaign.encounter)
    if not others:
        raise Refusal(_("A file keeps at least one encounter."))
    return remove(open_encounter(campaign, others[0].id), npcs(campaign)).but(encounters=others)


def _call_off(character: CharacterInPlay) -> None:
    character.stance = character.stance.at_rest()
    character.call_off_exchanges()


def _make_whole(character: CharacterInPlay) -> None:
    if character.now.level:
        character.record(LevelChanged(UNHURT, "set"))
    character.now, character.supplies, character.stance, character.agenda = HEALTHY, FRESH, AT_EASE, []


def reset_encounter(campaign: Campaign) -> Campaign:
    """Heal this encounter's NPCs and call off any fight. The party keeps its wounds."""
    in_turn = [who for who in campaign.party() if campaign.combatants[who].condition.in_turn]
    campaign = act(campaign, in_turn, lambda character: character.set(in_turn=False, fresh_shock=0), None)
    campaign = act(campaign, npcs(campaign), _make_whole, None)
    campaign = act(campaign, campaign.party(), _call_off, None, keeps_hit=True)
    return campaign.but(fight=None).recording(Happened("encounter reset"))


def fallen_npcs(campaign: Campaign) -> list[str]:
    return [who for who in npcs(campaign) if campaign.combatants[who].condition.fallen]
