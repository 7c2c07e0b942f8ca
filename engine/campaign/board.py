"""A line about each combatant: for the GM's board, and as much of it as the players may see."""

from engine.campaign.model import Campaign
from engine.rules.combat.current_figures import attack_now, defense_now, usable_attacks
from engine.rules.injury.crippling import posture_of
from engine.rules.state.condition import Condition
from engine.rules.state.levels import GRUESOME, LEVELS, MAJOR
from engine.rules.wording.conditions import posture_word, state_word, state_words
from engine.sheet.figure import Figure
from engine.sheet.model import Sheet
from engine.sheet.weapons import Attack
from engine.translation import _


def usual_attack(campaign: Campaign, who: str) -> Attack | None:
    combatant = campaign.combatants[who]
    return next(iter(usable_attacks(campaign.sheet_of(who), combatant.condition, combatant.stance)), None)


def combat_figure(campaign: Campaign, who: str, key: str) -> Figure | None:
    """`attack`, `dodge`, `parry` or `block`, as it stands now."""
    sheet, combatant = campaign.sheet_of(who), campaign.combatants[who]
    if key != "attack":
        return defense_now(sheet, combatant.condition, key, combatant.stance)
    attack = usual_attack(campaign, who)
    return attack and attack_now(sheet, combatant.condition, attack)


def board_states(sheet: Sheet, now: Condition) -> list[str]:
    """What matters most to a fight comes first."""
    posture = posture_of(sheet, now)
    if now.fallen:
        return state_words(now, leave_out=("dead", "prone"))[::-1]
    stun = [state_word(now, "stunned")] if now.any_stun else []
    low = [] if posture == "standing" else [posture_word(posture)]
    maimed = [_("{part} out").format(part=each.name) for each in now.crippled]
    return [*stun, *low, *maimed, *state_words(now, leave_out=("stunned", "prone"))[::-1]]


def as_players_see(campaign: Campaign, who: str) -> tuple[str, int | None]:
    """Words for how someone is doing, and their level where it may be shown."""
    combatant = campaign.combatants[who]
    now, disclosure = combatant.condition, campaign.disclosure if combatant.encounter else "level"
    if disclosure == "level":
        return ", ".join([LEVELS[now.level].name, *state_words(now)]), now.level
    if disclosure == "nothing":
        return "", None
    if now.fallen:
        return _("Down"), None
    if disclosure == "standing":
        return _("Still fighting"), None
    if now.level >= GRUESOME:
        return _("Terribly hurt"), None
    return _("Badly hurt") if now.level >= MAJOR else _("Hurt") if now.level else _("Unhurt"), None
