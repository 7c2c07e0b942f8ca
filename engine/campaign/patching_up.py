"""Treating a whole party in a sound order, while the clock runs and each healer does one thing at a time."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from engine.campaign import passing_time
from engine.campaign.apply_rules import act, queue
from engine.campaign.healers import Healer, Preferred, healers_for
from engine.campaign.model import Campaign, Job, PatchUp
from engine.errors import Refusal
from engine.heartbeat import beat
from engine.rules.recovery import treatments
from engine.rules.recovery.clock import RESTING
from engine.rules.recovery.healing import Bandage, Treatment
from engine.rules.recovery.treatments import TreatmentForm, TreatmentOption
from engine.rules.rolls.character import Roller
from engine.rules.rolls.steps import Ask
from engine.rules.state.condition import Condition
from engine.rules.state.events import Tending
from engine.translation import _

MAX_PATIENTS = 50
LEAST_WORTH_TRYING = 6  # below it, a critical failure is likelier than a success
_DEEDS: dict[str, Literal["bandage", "stabilize", "shock"]] = {each: each for each in ("bandage", "stabilize", "shock")}
_AT_ONCE = [treatments.BY_KEY[key] for key in _DEEDS]


class Need(NamedTuple):
    option: TreatmentOption
    healer: Healer
    step: Treatment
    ask: Ask


def danger(now: Condition) -> tuple[int, ...]:
    """It sorts the most endangered first."""
    return now.dead, not (now.mortal or now.coma), not now.bleeding, -now.level, -now.fp_lost


def by_danger(campaign: Campaign, patients: Sequence[str]) -> list[str]:
    return sorted(patients, key=lambda who: danger(campaign.combatants[who].condition))


def need_of(campaign: Campaign, patient: str, preferred: Preferred, busy: Sequence[str] = ()) -> Need | None:
    """Anyone who is free bandages. What can be tried only once waits for the best healer."""
    character = campaign.in_play(patient)
    for option in _AT_ONCE:
        if treatments.obstacle(character, option, TreatmentForm()):
            continue
        offered = healers_for(campaign, patient, option.skill, preferred)
        fit = (e for e in offered if option.key == "bandage" or e is offered[0] or e.skill == offered[0].skill)
        if (healer := next((each for each in fit if each.who not in busy), None)) is None:
            return None
        step = option.plan(character, TreatmentForm(healer.skill, healer.tl))
        assert isinstance(step, Treatment)
        ask = step.ask(character)
        if (option.key == "bandage" and healer is offered[0]) or (
            ask.target and ask.target.whole >= LEAST_WORTH_TRYING
        ):
            return Need(option, healer, step, ask)
    return None


def _healer_name(campaign: Campaign, who: str) -> str:
    return campaign.name_of(who) if who in campaign.combatants else _("a healer")


def healer_at_work(campaign: Campaign, patient: str) -> str:
    """The name of whoever last began on them."""
    tended_by = campaign.patching.tended_by if campaign.patching else {}
    return _healer_name(campaign, tended_by[patient]) if patient in tended_by else ""


def _preferred(patching: PatchUp) -> Preferred:
    return {skill: Healer(*each) for skill, each in patching.preferred.items()}


def _assigned(campaign: Campaign, patching: PatchUp, roller: Roller) -> Campaign:
    """Nobody starts anything long while a patient bleeds. A bandage is rolled ahead of its minute's bleeding (B420)."""
    jobs, present = list(patching.jobs), set(campaign.present())
    patients = by_danger(campaign, [who for who in patching.patients if who in present])
    for who in [each for each in patients if campaign.combatants[each].condition.bleeding] or patients:
        is_free = all(who != job.patient for job in jobs)
        if is_free and (need := need_of(campaign, who, _preferred(patching), [job.healer for job in jobs])):
            if need.option.key == "shock" and who in patching.treated:
                continue
            is_first = isinstance(need.step, Bandage)
            jobs.append(
                Job(
                    need.healer.who,
                    who,
                    campaign.clock + need.step.seconds,
                    "" if is_first else need.option.key,
                    need.healer.skill,
                    need.healer.tl,
                )
            )
            name = _healer_name(campaign, need.healer.who)
            campaign = campaign.recording(Tending(_DEEDS[need.option.key], name), who)
            campaign = queue(campaign, [who], [need.step], roller) if is_first else campaign
    tended_by = patching.tended_by | {job.patient: job.healer for job in jobs}
    return campaign.but(patching=patching.but(jobs=tuple(jobs), tended_by=tended_by) if jobs else None)


def _is_able(campaign: Campaign, job: Job) -> bool:
    healer = campaign.combatants.get(job.healer)
    return job.patient in campaign.present() and (not job.healer or bool(healer and not healer.condition.fallen))


def _finished(campaign: Campaign, job: Job, roller: Roller) -> Campaign:
    character, form = campaign.in_play(job.patient), TreatmentForm(job.skill, job.tl)
    for option in _AT_ONCE:
        step = option.plan(character, form)
        if option.key == job.treatment and isinstance(step, Treatment) and not step.obstacle(character):
            return queue(campaign, [job.patient], [step], roller)
    return campaign


def resumed(campaign: Campaign, roller: Roller, roll_all: bool = False) -> Campaign:
    """Go on with any time that is passing, and any patching up, as far as a roll that a person must enter."""
    campaign = passing_time.resumed(campaign, roller, roll_all)
    while (patching := campaign.patching) and not campaign.passing:
        beat()
        if campaign.owing():
            if not roll_all:
                break
            campaign = act(campaign, campaign.owing(), lambda character: character.roll_all(roller), roller)
            continue
        jobs = [job for job in patching.jobs if _is_able(campaign, job)]
        done = [job for job in jobs if job.ends <= campaign.clock]
        treated = (*patching.treated, *(job.patient for job in done if job.treatment == "shock"))
        patching = patching.but(jobs=tuple(job for job in jobs if job not in done), treated=treated)
        campaign = campaign.but(patching=patching)
        for job in done:
            campaign = _finished(campaign, job, roller)
        if not campaign.owing():
            campaign = _assigned(campaign, patching, roller)
        if campaign.patching and not campaign.owing():
            campaign = _waited(campaign, campaign.patching, roller, roll_all)
    return campaign


def _waited(campaign: Campaign, patching: PatchUp, roller: Roller, roll_all: bool) -> Campaign:
    """Until the next job ends. Those who are not at work rest."""
    working = {job.healer for job in patching.jobs}
    resting = dict.fromkeys((who for who in patching.patients if who not in working), RESTING)
    seconds = min(job.ends for job in patching.jobs) - campaign.clock
    return passing_time.pass_time(campaign, seconds, resting, roller, roll_all)


def patch_up(
    campaign: Campaign, patients: Sequence[str], preferred: Preferred, roller: Roller, roll_all: bool
) -> Campaign:
    passing_time.check_clock_is_free(campaign)
    if not any(need_of(campaign, who, preferred) for who in patients):
        raise Refusal(_("There is nothing that a healer here can do at once."))
    patching = campaign.patching or PatchUp(tuple(patients), {key: (*each,) for key, each in preferred.items()})
    return resumed(campaign.but(patching=patching), roller, roll_all)
