"""The list that the healing dialog offers: what each treatment asks for, and which the patient most needs."""

from collections.abc import Callable
from typing import NamedTuple

from engine.dice import ONE_DIE, Dice
from engine.rules.recovery import healing, surgery
from engine.rules.recovery.clock import RESTING, TRAUMA_MAINTENANCE_TL, Regime, next_healing
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.rolls.steps import Ask, Step
from engine.rules.state.condition import Crippled, Duration
from engine.sheet.model import Sheet
from engine.sheet.skills import BEST_DEFAULT_STAT, ratings
from engine.sheet.stats import score
from engine.translation import _

FIRST_AID, PHYSICIAN, SURGERY = "First Aid", "Physician", "Surgery"
# What each skill can be used from, for a healer who lacks it (B195, B213, B223).
_DEFAULTS = {
    FIRST_AID: {PHYSICIAN: 0, "Esoteric Medicine": 0, "IQ": -4},
    PHYSICIAN: {"Esoteric Medicine": 0, "IQ": -7, FIRST_AID: -11},
    SURGERY: {PHYSICIAN: -5, FIRST_AID: -12},
}
_OPERATION = ("skill", "tl", "sterile", "head_or_chest", "anesthetic")


class TreatmentForm(NamedTuple):
    """The values of the healing dialog's controls. Each treatment reads those that it needs."""

    skill: int = 12
    tl: int = 3
    points: Dice = ONE_DIE
    size_adjusted: bool = False
    part: str = ""
    physician: bool = False
    sterile: bool = True
    head_or_chest: bool = False
    anesthetic: bool = True
    life_support: bool = False
    first_aid: bool = False
    cpr: bool = False
    heart_attack: bool = False


Plan = healing.Treatment | healing.Magic | surgery.CripplingDuration | Regime


class TreatmentOption(NamedTuple):
    key: str
    name: str
    fields: tuple[str, ...]
    plan: Callable[[CharacterInPlay, TreatmentForm], Plan]
    skill: str = ""
    duration: Duration | None = None  # of the crippled parts that it is for


def _terms(form: TreatmentForm) -> tuple[tuple[str, int], ...]:
    return surgery.surgery_terms(form.tl, form.sterile, form.head_or_chest, form.anesthetic)


def _duration_roll(character: CharacterInPlay, form: TreatmentForm) -> Plan:
    crippled = character.now.crippling(form.part) or Crippled("", "part")
    return surgery.CripplingDuration(
        crippled.part, crippled.name, surgery.months_saved(form.tl) if form.physician else 0
    )


OPTIONS = (
    TreatmentOption(
        "bandage",
        _("Bandage"),
        fields=("skill",),
        plan=lambda _character, form: healing.Bandage(form.skill),
        skill=FIRST_AID,
    ),
    TreatmentOption(
        "shock",
        _("Treat shock"),
        fields=("skill", "tl"),
        plan=lambda _character, form: healing.TreatShock(form.skill, form.tl),
        skill=FIRST_AID,
    ),
    TreatmentOption(
        "magic",
        _("Magic"),
        ("points", "size_adjusted"),
        lambda _character, form: healing.Magic(form.points, form.size_adjusted),
    ),
    TreatmentOption(
        "care",
        _("One care roll"),
        fields=("skill", "tl"),
        plan=lambda _character, form: healing.Care(form.skill, form.tl),
        skill=PHYSICIAN,
    ),
    TreatmentOption("rest", _("Rest"), (), lambda _character, _form: RESTING),
    TreatmentOption(
        "tended",
        _("Rest under care"),
        fields=("skill", "tl", "life_support"),
        plan=lambda _character, form: Regime("care", form.skill, form.tl, form.life_support),
        skill=PHYSICIAN,
    ),
    TreatmentOption(
        "duration", _("How long crippled"), ("part", "physician", "tl"), _duration_roll, duration="unrolled"
    ),
    TreatmentOption(
        "stabilize",
        _("Surgery: stabilize"),
        fields=_OPERATION,
        plan=lambda _character, form: surgery.Stabilize(form.skill, _terms(form)),
        skill=SURGERY,
    ),
    TreatmentOption(
        "lasting",
        _("Surgery: lasting injury"),
        fields=("part", *_OPERATION),
        plan=lambda _character, form: surgery.RepairLasting(form.skill, _terms(form), form.part),
        skill=SURGERY,
        duration="lasting",
    ),
    TreatmentOption(
        "permanent",
        _("Surgery: permanent injury"),
        fields=("part", *_OPERATION),
        plan=lambda _character, form: surgery.RepairPermanent(form.skill, _terms(form), form.part, form.tl),
        skill=SURGERY,
        duration="permanent",
    ),
    TreatmentOption(
        "resuscitate",
        _("Resuscitate"),
        fields=("skill", "tl", "first_aid", "cpr", "heart_attack"),
        plan=lambda _character, form: surgery.Resuscitate(
            form.skill, form.tl, form.first_aid, form.cpr, form.heart_attack
        ),
        skill=PHYSICIAN,
    ),
)
BY_KEY = {option.key: option for option in OPTIONS}
_BY_URGENCY = ("bandage", "stabilize", "shock", "duration", "rest", "lasting", "permanent", "magic")


def parts_for(character: CharacterInPlay, option: TreatmentOption) -> list[Crippled]:
    """The crippled parts, with those that the treatment is meant for first."""
    return sorted(character.now.crippled, key=lambda crippled: crippled.duration != option.duration)


def obstacle(character: CharacterInPlay, option: TreatmentOption, form: TreatmentForm) -> str:
    """Why the treatment does not apply, or nothing where it does."""
    if not form.part and character.now.crippled:
        form = form._replace(part=parts_for(character, option)[0].part)
    plan = option.plan(character, form)
    if not isinstance(plan, Regime):
        return plan.obstacle(character)
    now = character.now
    if not now.dead and (now.fp_lost or any(each.left for each in now.crippled)) and plan.doing == "resting":
        return ""
    maintained = plan.doing == "care" and plan.tl >= TRAUMA_MAINTENANCE_TL
    return healing.why_not_heal(character, maintained) or (
        "" if next_healing(character, plan) else _("Rest does not heal this patient.")
    )


def passes_time(option: TreatmentOption) -> bool:
    return option.key in ("rest", "tended")


def most_needed(character: CharacterInPlay, form: TreatmentForm) -> TreatmentOption:
    order = ("resuscitate",) if character.now.dead else _BY_URGENCY
    return next((BY_KEY[key] for key in order if not obstacle(character, BY_KEY[key], form)), BY_KEY[order[-1]])


def skill_of(healer: Sheet, skill: str) -> int:
    def level(name: str) -> int | None:
        rating = ratings(healer).named(name)
        return min(BEST_DEFAULT_STAT, score(healer, "iq")) if name == "IQ" else rating.level.whole if rating else None

    known = [
        found + modifier
        for name, modifier in {skill: 0, **_DEFAULTS[skill]}.items()
        if (found := level(name)) is not None
    ]
    return max(known, default=0)


def first_roll(character: CharacterInPlay, step: Step) -> Ask | None:
    trial = character.branch(character.now, [step])
    roll = trial.owed()
    return roll.ask(trial) if roll else None
