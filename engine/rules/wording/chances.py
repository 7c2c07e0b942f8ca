"""Odds in words."""

from engine.rules.analysis.exchange_odds import ExchangeOdds
from engine.rules.analysis.odds import HitOdds
from engine.rules.state.levels import LEVELS
from engine.text import percent
from engine.translation import _

_OUTCOMES = {"stunned": _("stunned"), "crippled": _("crippled"), "unconscious": _("unconscious"), "dead": _("dead")}


def outcome_chances(odds: HitOdds) -> str:
    found = ((name, getattr(odds, key)) for key, name in _OUTCOMES.items())
    return " · ".join(f"{name} {percent(chance)}" for name, chance in found if chance)


def level_chances(odds: HitOdds, above: int = -1) -> str:
    worse = list(zip(LEVELS, odds.levels, strict=True))[above + 1 :]
    return " · ".join(f"{level.name} {percent(chance)}" for level, chance in worse if chance)


def exchange_chances(odds: ExchangeOdds, has_foe: bool) -> str:
    said = [
        _("hits {}").format(percent(odds.to_hit)),
        _("past defense {}").format(percent(odds.past_defense)) * has_foe,
    ]
    return " · ".join(filter(None, [*said, odds.outcome and outcome_chances(odds.outcome)]))
