"""What is in hand, and dropping it."""

from engine.rules.injury.crippling import useless_hands
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.condition import Condition
from engine.rules.state.events import Handled
from engine.rules.state.stance import READIES_TO_PICK_UP, Stance
from engine.sheet.handling import Handling, first_in_hand, handlings, two_handed
from engine.sheet.limbs import Hand
from engine.sheet.model import Sheet
from engine.sheet.weapons import attacks


def in_hand(sheet: Sheet, stance: Stance) -> str:
    return stance.held or first_in_hand(sheet)


def has_a_free_hand(sheet: Sheet, now: Condition, stance: Stance) -> bool:
    main = "" if stance.has_dropped(key := in_hand(sheet, stance)) else key
    ready = (each for at, each in handlings(sheet).items() if each.hands == "off" and attacks(sheet)[at].ready)
    free = {"main", "off"} - useless_hands(sheet, now) - ({"off"} if any(ready) else set())
    return len(free) > (2 if main in two_handed(sheet) else bool(main))


def drop(character: CharacterInPlay, key: str) -> None:
    sheet = character.sheet
    name = next((attacks(sheet)[at].weapon.name for at, each in handlings(sheet).items() if each.key == key), None)
    if name is not None and not character.stance.has_dropped(key):
        character.adopt(dropped=(*character.stance.dropped, (key, READIES_TO_PICK_UP)), reloading=0)
        character.record(Handled("dropped", name))


def _held(character: CharacterInPlay) -> list[Handling]:
    """Shields are strapped on."""
    sheet, main = character.sheet, in_hand(character.sheet, character.stance)
    ready = (each for key, each in handlings(sheet).items() if each.is_held and attacks(sheet)[key].ready)
    return [each for each in ready if not each.is_shield and (each.key == main or each.hands == "off")]


def drop_all(character: CharacterInPlay) -> None:
    for each in _held(character) if character.minds_hands else ():
        drop(character, each.key)


def drop_from(character: CharacterInPlay, hand: Hand) -> None:
    """What this hand holds alone. It is about to be crippled."""
    others = useless_hands(character.sheet, character.now)
    held = _held(character) if character.minds_hands and hand not in others else []
    for each in held:
        if others or (each.hands == hand and each.key not in two_handed(character.sheet)):
            drop(character, each.key)
