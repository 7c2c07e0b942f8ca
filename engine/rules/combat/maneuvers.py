"""The maneuvers that are not attacks (B363-366): what each does, and why it cannot be taken."""

from engine.errors import Refusal
from engine.rules.combat.attack import Foe
from engine.rules.combat.contest import Contestant, ContestRoll
from engine.rules.combat.current_figures import attack_now, hands_obstacle, stat_now, usable_attacks
from engine.rules.combat.ranged import loaded
from engine.rules.injury import states
from engine.rules.injury.crippling import footing, posture_of, useless_hands
from engine.rules.injury.holding import in_hand
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import Posture
from engine.rules.state.events import Counted, Handled, Maneuvered
from engine.rules.state.stance import NOBODY, Maneuver, Prepared
from engine.sheet.figure import Figure
from engine.sheet.handling import handlings
from engine.sheet.tree import row_by_id
from engine.sheet.weapon_stats import parse_shots
from engine.sheet.weapons import Attack, attacks
from engine.translation import _

MOST_TURNS_BUILT = 3


def take(character: CharacterInPlay, maneuver: Maneuver, foe_name: str = "") -> None:
    if character.now.fallen:
        raise Refusal(_("The unconscious and the dead take no maneuver."))
    if character.now.any_stun and maneuver != "do nothing":
        raise Refusal(_("The stunned can only Do Nothing. Clear the stun to overrule that."))
    character.adopt(maneuver=maneuver, favored=None)
    character.record(Maneuvered(maneuver, foe_name))


def _check_in_hand(character: CharacterInPlay, attack: Attack) -> None:
    if obstacle := hands_obstacle(character.sheet, character.now, character.stance, attack):
        raise Refusal(obstacle)


def build_up(character: CharacterInPlay, foe: Foe | None, aimed: Attack | None, yards: float) -> None:
    """Aim a weapon or, with none, Evaluate. A turn counts once."""
    new = Prepared("evaluate", foe.id if foe else NOBODY, 1)
    if aimed:
        if not aimed.weapon.ranged:
            raise Refusal(_("Only a ranged weapon is aimed. For melee, Evaluate."))
        _check_in_hand(character, aimed)
        new = new.but(kind="aim", weapon=handlings(character.sheet)[aimed.weapon.id].key)
    old, is_again = character.stance.prepared, character.stance.maneuver == new.kind
    take(character, new.kind, foe.name if foe else "")
    if old and old.but(amount=1) == new:
        new = new.but(amount=old.amount if is_again else min(MOST_TURNS_BUILT, old.amount + 1))
    character.stance = character.stance.turned_to(foe.id if foe else "").but(prepared=new)
    if aimed:
        is_held = handlings(character.sheet)[aimed.weapon.id].is_held
        character.adopt(
            last_yards=yards, last_weapon=aimed.weapon.id, held=new.weapon if is_held else character.stance.held
        )


def _resisting(foe: Foe) -> Contestant:
    """With the best melee skill, or DX."""
    sheet, now = foe.character.sheet, foe.character.now
    ways: list[tuple[str, Figure | None]] = [("DX", stat_now(sheet, now, "dx", "DX"))]
    ready = usable_attacks(sheet, now, foe.character.stance)
    ways += [(each.weapon.name, attack_now(sheet, now, each)) for each in ready if not each.weapon.ranged]
    name, best = max(((name, each) for name, each in ways if each), key=lambda way: way[1].value)
    return Contestant(foe.id, foe.name, _("{skill} against a feint").format(skill=name), best.terms)


def feint(character: CharacterInPlay, own: Foe, foe: Foe, attack: Attack, modifier: int = 0) -> None:
    level, prepared = attack_now(character.sheet, character.now, attack), character.stance.prepared
    if attack.weapon.ranged or level is None:
        raise Refusal(_("A feint takes a melee weapon and its skill."))
    if foe.character.now.fallen:
        raise Refusal(_("The unconscious and the dead cannot be fooled by a feint."))
    _check_in_hand(character, attack)
    take(character, "feint", foe.name)
    studied = prepared.amount if prepared and (prepared.kind, prepared.foe) == ("evaluate", foe.id) else 0
    level = level.plus((_("Evaluate"), studied), (_("modifier"), modifier))
    character.stance = character.stance.turned_to(foe.id).but(prepared=None, last_weapon=attack.weapon.id)
    feinter = Contestant(own.id, own.name, _("Feint with {weapon}").format(weapon=attack.weapon.name), level.terms)
    character.later(ContestRoll(feinter, _resisting(foe), is_feint=True))


def change_posture(character: CharacterInPlay, posture: Posture) -> None:
    """From lying, getting up goes by way of kneeling. Kneeling, crouching and rising from those take no maneuver."""
    was = posture_of(character.sheet, character.now)
    if (
        was == "lying"
        and posture in ("standing", "crouching")
        and posture in footing(character.sheet, character.now).postures
    ):
        posture = "kneeling"
    if was == posture:
        raise Refusal(_("They are in that posture already."))
    if character.now.any_stun or character.now.fallen or not {was, posture} <= {"standing", "crouching", "kneeling"}:
        take(character, "change posture")
    states.set_posture(character, posture)


def ready(character: CharacterInPlay, attack: Attack | None) -> None:
    """Draw a weapon, or go on picking it up. With none named, it is whatever was dropped."""
    sheet, stance = character.sheet, character.stance
    dropped = dict(stance.dropped)
    held = handlings(sheet)
    attack = attack or next((attacks(sheet)[at] for at, each in held.items() if each.key in dropped), None)
    take(character, "ready")
    if attack is None:
        return
    handling = held[attack.weapon.id]
    if handling.is_held and len(useless_hands(sheet, character.now)) == 2:
        raise Refusal(_("No hand is left to use {weapon}.").format(weapon=attack.weapon.name))
    left = dropped.pop(handling.key, 0)
    if left > 1:
        character.adopt(dropped=(*dropped.items(), (handling.key, left - 1)))
        character.record(Counted("readies left", left - 1))
        return
    character.adopt(
        dropped=tuple(dropped.items()),
        held=handling.key if handling.fills_main_hand else stance.held,
        last_weapon=attack.weapon.id,
    )
    character.record(Handled("picked up" if left else "readied", attack.weapon.name))
    if left:
        gather_thrown(character, handling.key)


def gather_thrown(character: CharacterInPlay, key: str = "") -> None:
    """Those of one kind, or all."""
    thrown = {
        at for at, each in handlings(character.sheet).items() if each.missile == "thrown" and key in ("", each.key)
    }
    fired = {at: count for at, count in character.supplies.fired.items() if at not in thrown}
    character.supplies = character.supplies.but(fired=fired)


def load(character: CharacterInPlay, attack: Attack, rounds: int) -> None:
    """From the linked item, as far as that goes."""
    supplies, key = character.supplies, attack.weapon.id
    if item := row_by_id(character.sheet.equipment, attack.weapon.ammunition):
        used = supplies.used.get(item.id, 0)
        if (rounds := min(rounds, int(item.quantity) - used)) < 1:
            raise Refusal(_("No {item} is left.").format(item=item.name))
        supplies = supplies.but(used=supplies.used | {item.id: used + rounds})
    magazine = parse_shots(attack.shots)
    left = min(magazine.holds if magazine else 0, supplies.fired.get(key, 0)) - rounds
    character.supplies = supplies.but(fired={at: n for at, n in (supplies.fired | {key: left}).items() if n > 0})
    character.record(Handled("reloaded", attack.weapon.name))
    if magazine and magazine.holds > 1:
        character.record(Counted("loaded", loaded(attack, character.supplies) or 0))


def reload(character: CharacterInPlay, attack: Attack | None) -> None:
    """One Ready of those that it takes."""
    sheet, stance = character.sheet, character.stance

    def lacking(each: Attack) -> int:
        magazine, left = parse_shots(each.shots), loaded(each, character.supplies)
        return magazine.holds - left if magazine and left is not None else 0

    by_use = sorted(
        attacks(sheet).values(), key=lambda each: handlings(sheet)[each.weapon.id].key != in_hand(sheet, stance)
    )
    attack = attack or next(filter(lacking, by_use), None)
    if attack is None or not lacking(attack) or not (magazine := parse_shots(attack.shots)):
        raise Refusal(_("There is nothing to reload."))
    _check_in_hand(character, attack)
    take(character, "ready")
    done = 1 + (stance.reloading if stance.reloaded == attack.weapon.id else 0)
    if (left := magazine.readies - done) > 0:
        character.adopt(reloading=done, reloaded=attack.weapon.id)
        character.record(Counted("readies left", left))
    else:
        character.adopt(reloading=0, reloaded="")
        load(character, attack, 1 if magazine.each else lacking(attack))
