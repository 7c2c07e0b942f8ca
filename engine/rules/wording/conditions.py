"""How a character is doing, in words."""

from typing import NamedTuple

from engine.rules.combat import modifiers
from engine.rules.combat.current_figures import POSTURES
from engine.rules.injury.crippling import posture_of
from engine.rules.injury.fatigue import current_fp, very_tired
from engine.rules.overrides import Cause, Fallen
from engine.rules.recovery.clock import Due, Upcoming
from engine.rules.state.condition import Condition, Crippled, Duration, LastingEffect, Posture, State, Timed
from engine.rules.state.levels import GRUESOME, LEVELS, REELING
from engine.rules.state.stance import Maneuver, Stance
from engine.sheet.handling import handlings
from engine.sheet.model import Sheet
from engine.sheet.skills import spells_by_id
from engine.sheet.stats import DERIVED, STANDARD
from engine.sheet.weapons import attacks
from engine.text import offset, plural, signed, span
from engine.translation import _

STATE_TITLES: dict[State, str] = {
    "stunned": _("Stunned"),
    "mental_stun": _("Mentally stunned"),
    "prone": _("Prone"),
    "bleeding": _("Bleeding"),
    "unconscious": _("Unconscious"),
    "mortal": _("Mortally wounded"),
    "dead": _("Dead"),
}
_STATE_WORDS: dict[State, str] = {
    "stunned": _("stunned"),
    "mental_stun": _("mentally stunned"),
    "prone": _("prone"),
    "bleeding": _("bleeding"),
    "unconscious": _("unconscious"),
    "mortal": _("mortally wounded"),
    "dead": _("dead"),
}
MANEUVER_TITLES: dict[Maneuver, str] = {
    "": _("No maneuver"),
    "attack": _("Attack"),
    "determined": _("All-Out Attack (Determined)"),
    "strong": _("All-Out Attack (Strong)"),
    "double": _("All-Out Attack (Double)"),
    "all-out attack": _("All-Out Attack"),
    "move and attack": _("Move and Attack"),
    "all-out defense": _("All-Out Defense (+2)"),
    "double defense": _("All-Out Defense (Double)"),
    "aim": _("Aim"),
    "evaluate": _("Evaluate"),
    "feint": _("Feint"),
    "concentrate": _("Concentrate"),
    "wait": _("Wait"),
    "move": _("Move"),
    "ready": _("Ready"),
    "change posture": _("Change Posture"),
    "do nothing": _("Do Nothing"),
}
CHANGE_NAMES = {"attacks": _("attacks"), "defenses": _("all defenses"), "dr": "DR", "move": _("Move")}
_CRIPPLING: dict[Duration, str] = {
    "unrolled": _("{part} crippled"),
    "temporary": _("{part} crippled (temporary)"),
    "lasting": _("{part} crippled ({span} left)"),
    "permanent": _("{part} crippled (permanent)"),
    "severed": _("{part} destroyed"),
}
_UPCOMING: dict[Upcoming, str] = {
    "bleeding": _("bleeding roll"),
    "mortal wound": _("mortal wound roll"),
    "survival": _("survival roll"),
    "waking roll": _("roll to wake"),
    "waking": _("waking"),
    "repeat": "{name}",
    "fp": _("1 FP back"),
    "regeneration": _("Regeneration"),
    "care": _("care roll"),
    "rest": _("a day of healing"),
    "timed ends": _("end of {name}"),
    "part heals": _("{name} heals"),
}


def due_text(due: Due) -> str:
    return _UPCOMING[due.what].format(name=due.name)


def crippling_text(crippled: Crippled) -> str:
    return _CRIPPLING[crippled.duration].format(part=crippled.name, span=span(crippled.left))


def change_name(key: str) -> str:
    return CHANGE_NAMES.get(key) or (STANDARD[key].name if key in STANDARD else DERIVED.get(key, key))


def effect_text(effect: LastingEffect) -> str:
    if isinstance(effect, Crippled):
        return crippling_text(effect)
    if isinstance(effect, Timed):
        pieces = [
            effect.name,
            _("{modifier} to DX and IQ").format(modifier=signed(effect.penalty)) if effect.penalty else "",
            *(f"{signed(amount)} {change_name(key)}" for key, amount in effect.changes),
            _("until {name}’s turn ends").format(name=effect.until_name) if effect.until else "",
            _("for {span}").format(span=span(effect.left)) if effect.left else "",
        ]
        return ", ".join(filter(None, pieces))
    text = plural(
        "{name}: {damage} every {span}, {count} time",
        "{name}: {damage} every {span}, {count} times",
        effect.cycles,
        name=effect.name,
        damage=f"{effect.hit.amount} {effect.hit.type}",
        span=span(effect.every),
    )
    if effect.resist is None:
        return text
    return _("{effect}, resisted at {roll}").format(effect=text, roll=offset("HT", effect.resist))


def state_word(now: Condition, state: State) -> str:
    if state == "unconscious" and now.coma:
        return _("in a coma")
    return _STATE_WORDS["mental_stun" if state == "stunned" and not now.stunned else state]


def posture_word(posture: Posture) -> str:
    return _("prone") if posture == "lying" else POSTURES[posture].name


def state_words(now: Condition, leave_out: tuple[State, ...] = ()) -> list[str]:
    words = [state_word(now, state) for state in now.status if state not in leave_out]
    return words + [timed.name for timed in now.timed]


class Effect(NamedTuple):
    text: str
    cause: Cause | None = None  # what to clear to end it; None where it only follows


def _cause(now: Condition, state: State) -> State | None:
    if state == "prone" and now.fallen:
        return None
    return "mental_stun" if state == "stunned" and not now.stunned else state


def effects(sheet: Sheet, now: Condition) -> list[Effect]:
    """All that is wrong with the character, in a few words each."""
    found = [Effect(state_word(now, state), _cause(now, state)) for state in now.status]
    if (posture := posture_of(sheet, now)) != "standing" and not (now.prone or now.fallen):
        found.append(Effect(posture_word(posture), "posture" if posture == now.posture else None))
    if not now.dead:
        found += [Effect(_("shock {penalty}").format(penalty=now.shock), "shock")] if now.shock else []
        found += map(Effect, _penalties(sheet, now))
    found += [Effect(crippling_text(each), each) for each in now.crippled]
    found += [Effect(f"{each.name} {signed(each.penalty)}" if each.penalty else each.name, each) for each in now.timed]
    return found + [Effect(each.name, each) for each in now.repeats]


def stance_effects(sheet: Sheet, stance: Stance) -> list[Effect]:
    """What a fighter is doing, has used up since their turn, and has let fall."""
    names = (
        {each.key: attacks(sheet)[at].weapon.name for at, each in handlings(sheet).items()} if stance.dropped else {}
    )
    said = [MANEUVER_TITLES[stance.maneuver]] if stance.maneuver not in ("", "attack") else []
    if prepared := stance.prepared:
        turns = {"aim": _("aimed {count}"), "evaluate": _("evaluated +{count}"), "feint": _("foe defends at -{count}")}
        said.append(turns[prepared.kind].format(count=prepared.amount))
    said += [plural("parried once", "parried {count} times", len(stance.parried))] * bool(stance.parried)
    said += [_("blocked")] * stance.blocked + [_("retreated")] * bool(stance.retreated)
    found = [Effect(", ".join(said), "turn")] if said else []
    found += [
        Effect(_("{weapon} dropped").format(weapon=names[key]), Fallen(key))
        for key, _n in stance.dropped
        if key in names
    ]
    spells = spells_by_id(sheet)
    return found + [
        Effect(_("{spell} on").format(spell=spells[key].name), spells[key]) for key in stance.spells if key in spells
    ]


def current_effects(sheet: Sheet, now: Condition) -> list[str]:
    return [each.text for each in effects(sheet, now)]


def _penalties(sheet: Sheet, now: Condition) -> list[str]:
    found = []
    if now.any_stun:
        found.append(_("defenses {penalty}").format(penalty=modifiers.STUNNED))
    if now.level >= REELING:
        found.append(_("half Move and Dodge"))
    if now.must_stay_conscious and now.level >= GRUESOME and not now.fallen:
        found.append(_("{roll} to stay conscious").format(roll=offset("HT", LEVELS[now.level].consciousness or 0)))
    if now.fp_lost and (fp := current_fp(sheet, now)) is not None:
        found.append((_("FP {fp}: half Move, Dodge and ST") if very_tired(sheet, now) else _("FP {fp}")).format(fp=fp))
    return found
