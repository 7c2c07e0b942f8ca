"""The defenses against one attack, and what making one entails (B374-377, B390-391)."""

from engine.rules.combat import modifiers
from engine.rules.combat.current_figures import Defense, defenses_now
from engine.rules.injury.crippling import posture_of
from engine.rules.injury.focus import KeepFocus, is_aiming, lose_focus
from engine.rules.injury.states import put_in_posture
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.blow import Blow, DefenseChoice
from engine.rules.state.stance import NOBODY, DefenseKind
from engine.sheet.figure import Term, figure
from engine.sheet.handling import handlings
from engine.translation import _


def retreat_obstacle(character: CharacterInPlay, blow: Blow) -> str:
    stance, posture = character.stance, posture_of(character.sheet, character.now)
    if blow.missile:
        return _("A retreat is only against melee attacks.")
    if character.now.any_stun or posture in ("kneeling", "sitting"):
        return _("There is no retreat while stunned, kneeling or sitting.")
    if stance.maneuver == "move and attack":
        return _("There is no retreat after a Move and Attack.")
    is_used = stance.retreated not in ("", blow.attacker or NOBODY)
    return _("There is one retreat between turns, and it was from another foe.") if is_used else ""


def drop_obstacle(character: CharacterInPlay, blow: Blow) -> str:
    if not blow.missile and blow.attacker:
        return _("Dodge and drop is only against ranged attacks.")
    return _("They are lying already.") if posture_of(character.sheet, character.now) == "lying" else ""


def _is_retreating(character: CharacterInPlay, blow: Blow, choice: DefenseChoice) -> bool:
    """A retreat counts against all of that foe's attacks."""
    has_retreated = bool(blow.attacker) and character.stance.retreated == blow.attacker and not blow.missile
    return choice.retreat or (has_retreated and not retreat_obstacle(character, blow))


def _against(character: CharacterInPlay, blow: Blow, choice: DefenseChoice, defense: Defense) -> Defense:
    kind, is_dodge = defense.kind, defense.kind == "dodge"
    is_nimble = (
        kind == "parry" and defense.attack and handlings(character.sheet)[defense.attack.weapon.id].retreats_well
    )
    retreat = modifiers.NIMBLE_RETREAT if is_dodge or is_nimble else modifiers.RETREAT
    terms: list[Term] = [
        *blow.to_defend,
        (_("from the side"), modifiers.FROM_THE_SIDE if blow.facing == "side" else 0),
        (_("retreat"), retreat if _is_retreating(character, blow, choice) else 0),
        (_("dodge and drop"), modifiers.DODGE_AND_DROP if choice.drop and is_dodge else 0),
        (_("thrown"), 0 if (kind, blow.missile) != ("parry", "thrown") else -2 if blow.is_light else -1),
    ]
    obstacles = (
        _("There is no defense against an attack from behind.") if blow.facing == "back" else "",
        defense.obstacle,
        _("Bullets and beams can only be dodged.") if blow.missile == "bullet" and not is_dodge else "",
        _("An arrow or the like cannot be parried.") if (kind, blow.missile) == ("parry", "arrow") else "",
        retreat_obstacle(character, blow) if choice.retreat else "",
        (drop_obstacle(character, blow) if is_dodge else _("Only a Dodge can be with a drop.")) if choice.drop else "",
    )
    return defense._replace(figure=defense.figure.plus(*terms), obstacle=next(filter(None, obstacles), ""))


def defenses_against(
    character: CharacterInPlay, blow: Blow, choice: DefenseChoice, tried: DefenseKind | None = None
) -> list[Defense]:
    """Each once, with the best that can be used first. One that has been `tried` cannot be again."""
    found: dict[tuple[object, ...], Defense] = {}
    for each in defenses_now(character.sheet, character.now, character.stance, shielded=blow.missile != "bullet"):
        defense = _against(character, blow, choice, each)
        if defense.kind == tried:
            defense = defense._replace(obstacle=_("The second defense must be of another kind."))
        found.setdefault(
            (each.kind, each.attack and each.attack.weapon.name, defense.figure.value, defense.obstacle), defense
        )
    return sorted(found.values(), key=lambda each: (bool(each.obstacle), -each.figure.value))


def chosen_defense(
    character: CharacterInPlay, blow: Blow, choice: DefenseChoice, tried: DefenseKind | None = None
) -> Defense:
    """It may have an obstacle."""
    offered = [each for each in defenses_against(character, blow, choice, tried) if choice.kind in (None, each.kind)]
    if not offered:
        lacking = (
            _("They have nothing to Parry with.") if choice.kind == "parry" else _("They have nothing to Block with.")
        )
        return Defense(choice.kind or "dodge", None, figure(_("no defense"), 0), lacking)
    return next((each for each in offered if each.attack and each.attack.weapon.id == choice.weapon), offered[0])


def make_defense(character: CharacterInPlay, blow: Blow, choice: DefenseChoice, defense: Defense) -> None:
    """What follows from trying it, whether it succeeds or not."""
    stance = character.stance
    if defense.kind == "parry" and defense.attack:
        character.adopt(parried=(*stance.parried, handlings(character.sheet)[defense.attack.weapon.id].key))
    if defense.kind == "block":
        character.adopt(blocked=True)
    if stance.maneuver == "all-out defense" and not stance.favored:
        character.adopt(favored=defense.kind)
    if choice.retreat and not stance.retreated:
        character.adopt(retreated=blow.attacker or NOBODY)
        character.note("retreated")
    if choice.drop:
        put_in_posture(character, "lying")
    if is_aiming(character):
        lose_focus(character)
    elif stance.maneuver == "concentrate":
        character.next(KeepFocus())
