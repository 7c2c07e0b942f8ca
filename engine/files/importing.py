"""What the readers of foreign formats share: gender, portrait and starting wounds."""

import base64
import binascii
from math import floor

from engine.campaign.roster import Recruit
from engine.errors import Refusal
from engine.rules.injury import states
from engine.rules.injury.fatigue import full_fp, set_fp
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import HEALTHY
from engine.rules.state.house_rules import HouseRules
from engine.rules.state.levels import level_of
from engine.sheet.gender import says_male
from engine.sheet.model import Sheet
from engine.sheet.stats import wound_hp
from engine.text import number
from engine.translation import _


def read_male(gender: str, warnings: list[str]) -> bool:
    male = says_male(gender)
    if male is None:
        text = _("The gender “{gender}” is not taken as male for hits to the groin. Tick Male on the sheet if it is.")
        warnings.append(text.format(gender=gender[:40]))
    return bool(male)


def read_portrait(encoded: str, warnings: list[str]) -> bytes:
    if not encoded:
        return b""
    from engine.sheet.portrait import checked_portrait  # Pillow is slow to load

    try:
        return checked_portrait(base64.b64decode(encoded))
    except (binascii.Error, ValueError, Refusal) as error:
        warnings.append(_("The portrait is left out. {error}").format(error=error))
        return b""


def recruit(sheet: Sheet, injury: float = 0, fatigue: float = 0, level: int = 0) -> Recruit:
    """The sheet with a starting condition. HP that are already lost count as one injury."""
    if injury <= 0 and fatigue <= 0 and not level:
        return Recruit(sheet)
    character = CharacterInPlay(sheet, HouseRules(), HEALTHY)
    states.set_level(character, level or level_of(floor(injury), wound_hp(sheet)))
    set_fp(character, (full_fp(sheet) or 0) - floor(fatigue))
    if injury > 0:
        sheet = sheet.but(
            warnings=(
                *sheet.warnings,
                _("The {number} HP already lost count as one injury.").format(number=number(injury)),
            )
        )
    return Recruit(sheet, character.now)
