"""The modifiers of an exchange, for the reference."""

from collections.abc import Iterable, Sequence

from engine.printing.flow import Strip, TableColumn, TableRow, table
from engine.printing.pen import Pen
from engine.rules.combat import modifiers
from engine.rules.combat.current_figures import POSTURES
from engine.rules.combat.ranged import RANGE_STEPS, SHOT_STEPS, range_penalty, rapid_fire_bonus
from engine.sheet.body import HUMANOID
from engine.text import capitalized, signed
from engine.translation import _


def _either(*amounts: int) -> str:
    return " / ".join(map(signed, amounts))


def _attack_rows() -> dict[str, str]:
    return {
        _("All-Out, Determined: melee / ranged"): _either(modifiers.DETERMINED, modifiers.DETERMINED_RANGED),
        _("All-Out, Strong: to damage, or +1 a die"): signed(modifiers.STRONG),
        _("Move and Attack, melee; {most} at most").format(most=modifiers.MOST_ON_THE_MOVE): signed(
            modifiers.ON_THE_MOVE
        ),
        _("Move and Attack, ranged; or Bulk"): signed(modifiers.ON_THE_MOVE_RANGED),
        _("Deceptive, for each -1 to defend"): signed(modifiers.DECEPTIVE),
        _("Rapid Strike / by a master"): _either(modifiers.RAPID_STRIKE, modifiers.RAPID_STRIKE_MASTERED),
        _("Chinks: torso / elsewhere"): _either(modifiers.CHINKS_IN_THE_TORSO, modifiers.CHINKS_ELSEWHERE),
        _("Off hand"): signed(modifiers.OFF_HAND),
    }


def _defense_rows() -> dict[str, str]:
    return {
        _("Retreat / with Dodge or fencing"): _either(modifiers.RETREAT, modifiers.NIMBLE_RETREAT),
        _("Dodge and drop"): signed(modifiers.DODGE_AND_DROP),
        _("All-Out Defense"): signed(modifiers.ALL_OUT_DEFENSE),
        _("Stunned"): signed(modifiers.STUNNED),
        _("From the side"): signed(modifiers.FROM_THE_SIDE),
        _("Each earlier Parry / fencing or a master"): _either(modifiers.PARRYING_AGAIN, modifiers.PARRYING_AGAIN // 2),
    }


def exchange_tables(pen: Pen, room: float) -> list[Strip]:
    def listed(title: str, rows: Iterable[Sequence[str]], *others: TableColumn) -> list[Strip]:
        return table(pen, room, [TableColumn(title), *others], map(TableRow, rows))

    amount = TableColumn("", 50, 1, bold=True)
    postures = (
        (
            capitalized(each.name),
            *map(signed, (each.melee, each.defense, each.to_be_shot)),
            str(1 if each.move is None else each.move) + " yd" * (each.move is None),
        )
        for key, each in POSTURES.items()
        if key != "standing"
    )
    titles = _("Melee"), _("Defense"), _("Shot at"), _("Move")
    yards = {str(each): range_penalty(each) for each in (*RANGE_STEPS[1:], *(10 * e for e in RANGE_STEPS[1:5]))}
    shots = {f"{each}+": rapid_fire_bonus(each) for each in SHOT_STEPS[:7]}
    places = {each.name.split()[-1]: each.to_hit for each in HUMANOID.locations if each.to_hit}

    def across(title: str, amounts: dict[str, int], width: float) -> list[Strip]:
        return listed(title, [["", *map(signed, amounts.values())]], *(TableColumn(e, width, 0.5) for e in amounts))

    return [
        *listed(_("Attacks"), _attack_rows().items(), amount),
        *across(_("Yards"), yards, 22),
        *across(_("Shots"), shots, 26),
        *across(_("At"), places, 24),
        *listed(_("Defenses"), _defense_rows().items(), amount),
        *listed(_("Posture"), postures, *(TableColumn(each, 42, 1) for each in titles)),
    ]
