"""Resting a whole party back to health, and how long that will take."""

from collections.abc import Sequence

from engine.campaign import passing_time
from engine.campaign.healers import Preferred, healers_for
from engine.campaign.model import Campaign
from engine.campaign.patching_up import LEAST_WORTH_TRYING
from engine.errors import Refusal
from engine.heartbeat import beat
from engine.rules.analysis.prognosis import RecoveryTime, recovery
from engine.rules.recovery.clock import NIGHT, RESTING, Regime
from engine.rules.recovery.treatments import PHYSICIAN
from engine.rules.rolls.character import Roller
from engine.text import listed
from engine.translation import _


def regimes_for(campaign: Campaign, patients: Sequence[str], preferred: Preferred) -> dict[str, Regime]:
    """Rest, under the best physician where care is likelier to help than to harm."""
    found = {}
    for who in patients:
        best = next(iter(healers_for(campaign, who, PHYSICIAN, preferred)), None)
        found[who] = Regime("care", best.skill, best.tl) if best and best.skill >= LEAST_WORTH_TRYING else RESTING
    return found


def rest_until_fit(
    campaign: Campaign, patients: Sequence[str], preferred: Preferred, roller: Roller, roll_all: bool
) -> Campaign:
    conditions = {who: campaign.combatants[who].condition for who in patients}
    check_nobody_bleeds(campaign, patients)
    is_wounded = any(now.level and not now.dead for now in conditions.values())
    if not is_wounded and not any(now.fp_lost and not now.dead for now in conditions.values()):
        raise Refusal(_("Everyone is fit."))
    regimes = regimes_for(campaign, patients, preferred)
    return passing_time.pass_time(campaign, list(patients) if is_wounded else NIGHT, regimes, roller, roll_all)


def fit_by(campaign: Campaign, patients: Sequence[str], preferred: Preferred) -> RecoveryTime | None:
    """The days that the slowest will take, or None where one will not heal."""
    times = [RecoveryTime(0, 0)]
    for who, regime in regimes_for(campaign, patients, preferred).items():
        beat()
        if (character := campaign.in_play(who)).now.level and not character.now.dead:
            if (time := recovery(character, regime)) is None:
                return None
            times.append(time)
    return RecoveryTime(max(each.mean for each in times), max(each.nine_in_ten for each in times))


def check_nobody_bleeds(campaign: Campaign, resting: Sequence[str]) -> None:
    if names := [campaign.name_of(who) for who in resting if campaign.combatants[who].condition.bleeding]:
        text = _("Still bleeding: {names}. Rest does not stop that, so bandage first.")
        raise Refusal(text.format(names=listed(names, 4)))
