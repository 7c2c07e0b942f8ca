"""Treatments and forecasts in words."""

from engine.dice import Grade
from engine.rules.analysis.prognosis import Prospect, bleeding_risk, recovery
from engine.rules.recovery import healing, treatments
from engine.rules.recovery.clock import RESTING, Regime
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.levels import LEVELS
from engine.rules.wording.events import sentences, successes_text
from engine.text import DAY, capitalized, days_text, every, number, percent, plural, span
from engine.translation import _

_FAILURES: dict[Grade | None, str] = {Grade.FAILURE: _("It fails."), Grade.CRITICAL_FAILURE: _("It backfires (B236).")}


def progress_text(character: CharacterInPlay) -> str:
    """How far it is to the next level."""
    now = character.now
    if character.rules.healing == "threshold" or not now.level:
        return successes_text(now.level, now.successes)
    days = now.days_left - character.rules.days_for(now.level - 1)
    return plural("{count} day to {level}", "{count} days to {level}", days, level=LEVELS[now.level - 1].name)


def plan_text(character: CharacterInPlay, plan: treatments.Plan) -> str:
    """The roll that a plan calls for, and how long it takes."""
    if isinstance(plan, Regime):
        return _regime_text(character, plan)
    ask = treatments.first_roll(character, plan)
    if ask is None:
        return _("No roll is needed.")
    if ask.target is None:
        return f"{ask.title}: {ask.dice}."
    text = _("{roll}, {target} or less ({working}).").format(
        roll=ask.title, target=ask.target.whole, working=ask.target.working
    )
    seconds = plan.seconds if isinstance(plan, healing.Treatment) else 0
    return f"{text} " + _("It takes {span}.").format(span=span(seconds)) if seconds else text


def _regime_text(character: CharacterInPlay, regime: Regime) -> str:
    text = plural(
        "Each day of rest takes {rate} off the {count} day left.",
        "Each day of rest takes {rate} off the {count} days left.",
        character.now.days_left,
        rate=number(healing.natural_rate(character)),
    )
    if regime.doing == "care" and (interval := healing.MEDICINE[regime.tl].care_interval):
        text += f" {capitalized(every(interval))}: {plan_text(character, healing.Care(regime.physician, regime.tl))}"
    return text


def totals_text(prospect: Prospect) -> str:
    if prospect.totals is None:
        return ""
    least, most = prospect.totals
    return str(least) if least == most else _("{least} to {most}").format(least=least, most=most)


def result_text(prospect: Prospect) -> str:
    if prospect.events is None:
        return _("Too many totals to list.")
    then = _("Then: {roll}.").format(roll=prospect.next_roll.title.lower()) if prospect.next_roll else ""
    return f"{_FAILURES.get(prospect.verdict, '')} {sentences(prospect.events)} {then}".strip() or _("No change.")


def outlook_lines(character: CharacterInPlay, tended: Regime) -> list[str]:
    now, lines = character.now, []
    if now.bleeding:
        risk = bleeding_risk(character)
        text = _("Untreated, the chance of bleeding to death is {dead}.")
        if risk.mortal:
            text = _("Untreated, the chance of bleeding to death is {dead}, and that of a mortal wound {mortal}.")
        lines.append(text.format(dead=percent(risk.dead), mortal=percent(risk.mortal)))
    if now.level and not now.dead:
        lines.append(_recovery_text(character, tended))
    return lines


def _recovery_text(character: CharacterInPlay, tended: Regime) -> str:
    alone, cared_for = recovery(character, RESTING), recovery(character, tended)
    if alone is None:
        text = _("Rest alone will not heal this in ten years")
    elif character.now.in_danger:
        text = _("Once out of danger, recovery takes {days} with rest alone").format(days=_days(alone.mean))
    else:
        text = _("Recovery takes {days} with rest alone").format(days=_days(alone.mean))
    if cared_for is None:
        return f"{text}."
    with_care = _("{alone}; with Physician {skill} at TL{tl}, {mean} on average.")
    if cared_for.nine_in_ten > cared_for.mean:
        with_care = _(
            "{alone}; with Physician {skill} at TL{tl}, {mean} on average (nine times in ten, within {most})."
        )
    return with_care.format(
        alone=text, skill=tended.physician, tl=tended.tl, mean=_days(cared_for.mean), most=_days(cared_for.nine_in_ten)
    )


def _days(days: float) -> str:
    return days_text(round(days, 1)) if days >= 1 else span(round(days * DAY))
