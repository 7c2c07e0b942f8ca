"""The table of levels in words."""

from engine.rules.state.levels import (
    CRIPPLED_AT,
    DEADLY1,
    DESTROYED,
    FATAL,
    GRUESOME,
    LEVELS,
    MAJOR,
    REELING,
    destroyed_at,
    reachable,
    thresholds,
)
from engine.sheet.body import KIND_NAMES
from engine.text import number, offset
from engine.translation import _

UNREACHABLE = "–"


def short_name(level: int) -> str:
    return _("Destruction") if level == DESTROYED else LEVELS[level].name


def injury_range(level: int, hp: int) -> str:
    least = thresholds(hp)[level]
    if level == DESTROYED:
        return f"{least}+"
    if not reachable(level, hp):
        return UNREACHABLE
    most = thresholds(hp)[level + 1] - 1
    return f"{least}" if most == least else f"{least}–{most}"


def accumulation_text(level: int) -> str:
    penalty = LEVELS[level].accumulation
    return "" if penalty is None else offset("HT", penalty)


def effects_of(level: int) -> list[str]:
    """What a wound of this level does, in a few words each."""
    if level >= FATAL:
        return [_("dead")] if level == FATAL else [_("dead"), _("no body left")]
    row = LEVELS[level]
    effects = [_("shock {penalty}").format(penalty=row.shock)] if row.shock else []
    if level >= MAJOR:
        effects.append(_("knockdown"))
    if level >= REELING:
        effects.append(_("half Move and Dodge"))
    if row.consciousness is not None:
        each_turn = level > GRUESOME
        text = _("{roll} each turn to stay conscious") if each_turn else _("{roll} once to stay conscious")
        effects.append(text.format(roll=offset("HT", row.consciousness)))
    if level >= DEADLY1:
        effects.append(_("HT or die"))
    return effects


def crippling_line(hp: int) -> str:
    """`eye 2, extremity 4 (destroyed at 8), limb 6 (destroyed at 12)`."""
    pieces = []
    for kind, level in CRIPPLED_AT.items():
        limit = destroyed_at(kind, hp)
        text = _("{kind} {injury} (destroyed at {limit})") if limit else "{kind} {injury}"
        pieces.append(text.format(kind=KIND_NAMES[kind], injury=thresholds(hp)[level], limit=limit))
    return ", ".join(pieces)


def threshold_formula(level: int) -> str:
    share = LEVELS[level].hp
    return _("over HP/{divisor}").format(divisor=number(float(1 / share))) if share < 1 else f"{share} × HP"
