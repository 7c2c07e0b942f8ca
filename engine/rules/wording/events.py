"""A sentence for each event."""

from collections.abc import Iterable
from functools import singledispatch

from engine.dice import Grade, grade, margin
from engine.rules.combat.current_figures import POSTURES
from engine.rules.recovery.healing import successes_needed
from engine.rules.recovery.surgery import FAILED_SURGERY
from engine.rules.state import events
from engine.rules.state.condition import State
from engine.rules.state.events import Event, Fact, WoundReason
from engine.rules.state.levels import DESTROYED, LEVELS, UNHURT
from engine.rules.state.roll_kinds import roll_title
from engine.rules.wording.conditions import MANEUVER_TITLES, STATE_TITLES, effect_text, state_words
from engine.rules.wording.damage import damage_text
from engine.sheet.figure import sum_of
from engine.text import MONTH, number, offset, plural, span
from engine.translation import _

_FACTS: dict[Fact, str] = {
    "knocked out": _("Unconscious."),
    "out by mook rule": _("Out of the fight, by the mook rule."),
    "saved by hard to kill": _("Saved by Hard to Kill, but unconscious."),
    "collapsed": _("Unconscious from fatigue."),
    "knocked down": _("Stunned and prone."),
    "woke": _("Wakes, prone."),
    "too tired to wake": _("Would wake, but for fatigue."),
    "coma": _("In a coma until stabilized, or healed below Deadly."),
    "out of coma": _("Out of danger."),
    "mortally wounded": _("Mortally wounded."),
    "no longer mortal": _("No longer mortally wounded. A survivor rolls HT, or loses 1 HT for good (B423)."),
    "perished": _("Fragile (Unnatural) fails the death roll."),
    "died": _("Dead."),
    "revived": _("Alive."),
    "bleeding started": _("Bleeding."),
    "bleeding stopped": _("The bleeding stops."),
    "shock ended": _("Shock ends."),
    "stun ended": _("No longer stunned."),
    "mental stun ended": _("No longer mentally stunned."),
    "did nothing": _("Does nothing this turn."),
    "too exhausted": _("Too exhausted to act."),
    "no fp": _("Has no FP to lose."),
    "immune": _("Immune to poison."),
    "armor restored": _("Ablative DR is whole again."),
    "turn started": _("Turn starts."),
    "turn ended": _("Turn ends."),
    "fight started": _("The fight starts. Round 1."),
    "fight ended": _("The fight ends."),
    "encounter reset": _("The encounter is reset."),
    "resting until healed": _("Time passes, until healed."),
    "clock stopped": _("The clock is stopped."),
    "critical hit": _("A critical hit, with no defense (B556)."),
    "critical miss": _("A critical miss (B556-557)."),
    "strayed": _("Missed by 1, so it hits the torso."),
    "no defense": _("No defense."),
    "from behind": _("No defense from behind."),
    "retreated": _("Retreats."),
    "aim lost": _("The aim is lost."),
    "concentration lost": _("The concentration is lost."),
    "feint failed": _("The feint fails."),
    "contest tied": _("The contest is a tie."),
}
_GRADES = {
    Grade.CRITICAL_SUCCESS: _("{roll}: {total} against {target}, critical success ({working})."),
    Grade.SUCCESS: _("{roll}: {total} against {target}, success by {margin} ({working})."),
    Grade.FAILURE: _("{roll}: {total} against {target}, failure by {margin} ({working})."),
    Grade.CRITICAL_FAILURE: _("{roll}: {total} against {target}, critical failure ({working})."),
}
_WOUNDS: dict[WoundReason, str] = {
    "": "{wound}.",
    "not trauma": _("{wound}, the least for what is not trauma."),
    "diffuse": _("{wound}, the most for the Diffuse."),
    "crippling": _("{wound}, for the crippling."),
    "limb ceiling": _("{wound}, the most for a limb."),
    "cannot kill": _("{wound}, since it cannot kill."),
}
_CLEARED: dict[State, str] = {"prone": _("Stands up.")}


@singledispatch
def sentence(event: Event) -> str:
    raise NotImplementedError(type(event))


def sentences(told: Iterable[Event]) -> str:
    return " ".join(map(sentence, told))


sentence.register(events.Damaged, damage_text)


@sentence.register
def _happened(event: events.Happened) -> str:
    return _FACTS[event.what]


@sentence.register
def _counted(event: events.Counted) -> str:
    amount = event.amount
    match event.what:
        case "days left":
            return plural("{count} day left to heal.", "{count} days left to heal.", amount)
        case "shock":
            return _("Shock {penalty}.").format(penalty=number(amount))
        case "fp set":
            return _("FP {fp}.").format(fp=number(amount))
        case "fp restored":
            return _("Back to FP {fp}.").format(fp=number(amount))
        case "healing points":
            return plural("Magical healing: {count} point.", "Magical healing: {count} points.", amount)
        case "round":
            return _("Round {number}.").format(number=number(amount))
        case "shots hit":
            return plural("{count} shot hits.", "{count} shots hit.", amount)
        case "shots avoided":
            return plural("{count} is avoided.", "{count} are avoided.", amount)
        case "feinted":
            return _("The feint takes {amount} off the foe’s defenses next turn.").format(amount=number(amount))
        case "loaded":
            return _("It holds {count}.").format(count=number(amount))
        case "readies left":
            return plural("{count} more Ready to go.", "{count} more Readies to go.", amount)
        case "seconds passing":
            return _("Time passes: {span}.").format(span=span(int(amount)))


@sentence.register
def _rolled(event: events.Rolled) -> str:
    title = roll_title(event.what, event.name)
    if not event.terms:
        total = f"{event.total} {event.modifier:+}" if event.modifier else event.total
        return _("{roll}: {dice} came to {total}.").format(roll=title, dice=event.dice, total=total)
    target = sum_of(event.terms)
    return _GRADES[grade(event.total, target.whole, ranged=event.what == "shot")].format(
        roll=title,
        total=event.total,
        target=target.whole,
        margin=margin(event.total, target.whole),
        working=target.working,
    )


@sentence.register
def _waived(event: events.Waived) -> str:
    return _("{roll}: not rolled.").format(roll=roll_title(event.what, event.name))


@sentence.register
def _knocked_back(event: events.KnockedBack) -> str:
    return plural(
        "Knockback {count} yard; if still standing, {roll} ({target}) or fall.",
        "Knockback {count} yards; if still standing, {roll} ({target}) or fall.",
        event.yards,
        roll=offset("DX", event.modifier),
        target=event.target,
    )


def verdict_text(total: int, target: int) -> str:
    """`9: success by 3`."""
    texts = {
        Grade.CRITICAL_SUCCESS: _("{total}: critical success"),
        Grade.SUCCESS: _("{total}: success by {margin}"),
        Grade.FAILURE: _("{total}: failure by {margin}"),
        Grade.CRITICAL_FAILURE: _("{total}: critical failure"),
    }
    return texts[grade(total, target)].format(total=total, margin=margin(total, target))


@sentence.register
def _damage_rolled(event: events.DamageRolled) -> str:
    text = _("{attack}: {dice} came to {damage}.")
    return text.format(attack=event.name, dice=event.dice, damage=f"{event.total}{event.text}")


@sentence.register
def _armor_worn(event: events.ArmorWorn) -> str:
    return _("{armor} wears to DR {dr}.").format(armor=event.name, dr=event.left)


@sentence.register
def _injured(event: events.Injured) -> str:
    text = _("{injury} injury from bleeding.") if event.what == "bleeding" else _("{injury} injury from fatigue.")
    return text.format(injury=event.injury)


@sentence.register
def _wounded(event: events.Wounded) -> str:
    name = LEVELS[event.level].name
    return _WOUNDS[event.what].format(wound=name if event.level == DESTROYED else _("{level} wound").format(level=name))


@sentence.register
def _level_changed(event: events.LevelChanged) -> str:
    text = {
        "healed": _("Fully healed.") if event.level == UNHURT else _("Heals to {level}."),
        "worsened": _("Worsens to {level}."),
        "set": _("Now {level}."),
        "hit taken back": _("The last hit is taken back: {level}."),
    }[event.what]
    return text.format(level=LEVELS[event.level].name)


def successes_text(level: int, successes: float) -> str:
    if level == UNHURT:
        return LEVELS[UNHURT].name
    return plural(
        "{so_far} of {count} success towards {level}",
        "{so_far} of {count} successes towards {level}",
        successes_needed(level),
        so_far=number(round(successes, 2)),
        level=LEVELS[level - 1].name,
    )


@sentence.register
def _progressed(event: events.Progressed) -> str:
    return f"{successes_text(event.level, event.amount)}."


@sentence.register
def _fp_lost(event: events.FpLost) -> str:
    return _("FP {left} of {full}.").format(left=event.left, full=event.full)


@sentence.register
def _state_set(event: events.StateSet) -> str:
    if event.on:
        return f"{STATE_TITLES[event.what]}."
    return _CLEARED.get(event.what) or _("{state} no more.").format(state=STATE_TITLES[event.what])


@sentence.register
def _part_changed(event: events.PartChanged) -> str:
    months = plural("{count} month", "{count} months", event.seconds // MONTH)
    text = {
        "crippled": _("The {part} is crippled."),
        "destroyed": _("The {part} is destroyed."),
        "mended": _("The {part} works again."),
        "temporary": _("The {part} will work again when the wound has healed."),
        "permanent": _("The {part} is crippled for good."),
        "lasting": _("The {part} heals in {span}."),
        "repaired": _("The {part} heals in {span}."),
        "must wait": _("The {part} can be operated on again in {span}."),
    }[event.what]
    return text.format(part=event.name, span=span(event.seconds) if event.what == "repaired" else months)


@sentence.register
def _surgery_failed(event: events.SurgeryFailed) -> str:
    offer = _("The GM may apply {dice} injury for the failed surgery.").format(dice=FAILED_SURGERY.amount)
    if not event.modifier:
        return offer
    return _("The next try is at a further {modifier}.").format(modifier=event.modifier) + f" {offer}"


@sentence.register
def _timed_added(event: events.TimedAdded) -> str:
    return f"{effect_text(event.timed)}."


@sentence.register
def _repeat_added(event: events.RepeatAdded) -> str:
    return f"{effect_text(event.repeat)}."


@sentence.register
def _effect_changed(event: events.EffectChanged) -> str:
    text = {
        "ended": _("{name} ends."),
        "struck": _("{name} takes effect."),
        "struck last": _("{name} takes effect for the last time."),
        "resisted": _("Shakes off {name}."),
    }[event.what]
    return text.format(name=event.name)


@sentence.register
def _maneuvered(event: events.Maneuvered) -> str:
    title = MANEUVER_TITLES[event.what]
    return _("{maneuver}, on {foe}.").format(maneuver=title, foe=event.name) if event.name else f"{title}."


@sentence.register
def _postured(event: events.Postured) -> str:
    return (
        _("Stands up.") if event.what == "standing" else _("Now {posture}.").format(posture=POSTURES[event.what].name)
    )


@sentence.register
def _handled(event: events.Handled) -> str:
    text = {
        "dropped": _("{name} is dropped."),
        "picked up": _("Picks up {name}."),
        "readied": _("Readies {name}."),
        "reloaded": _("Reloads {name}."),
        "kept on": _("{name} is kept on."),
        "let go": _("{name} is let go."),
        "used": _("Uses {name}."),
    }[event.what]
    return text.format(name=event.name)


@sentence.register
def _tending(event: events.Tending) -> str:
    texts = {
        "bandage": _("Being bandaged by {healer}."),
        "stabilize": _("Being operated on by {healer}."),
        "shock": _("Being treated for shock by {healer}."),
    }
    return texts[event.what].format(healer=event.name)


@sentence.register
def _struck(event: events.Struck) -> str:
    return _("Hit by {attacker}’s {weapon}.").format(attacker=event.name, weapon=event.text)


@sentence.register
def _spent(event: events.Spent) -> str:
    return _("Spends {amount} from {pool}.").format(amount=number(event.amount), pool=event.name)


@sentence.register
def _contest_won(event: events.ContestWon) -> str:
    return _("{name} wins the contest by {margin}.").format(name=event.name, margin=number(event.amount))


@sentence.register
def _in_danger(event: events.InDanger) -> str:
    names = "; ".join(f"{each.name} ({', '.join(state_words(each.condition))})" for each in event.endangered)
    return _("Bleeding or dying: {names}.").format(names=names) if names else _("Bleeding or dying: nobody.")


@sentence.register
def _remark(event: events.Remark) -> str:
    return event.text
