"""All that a night's play needs from a sheet: what can be rolled, and what can be used up."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from engine.campaign.model import Combatant
from engine.campaign.orders import Order
from engine.editing.reminders import situations
from engine.editing.scores import roll_for
from engine.editing.supplies import Counter, counters_of_gear, shots_of
from engine.rules.combat.attack import Plan
from engine.rules.combat.casting import Casting, spells_on
from engine.rules.combat.current_figures import attack_now, defenses_now, hands_obstacle, with_shock
from engine.rules.combat.ranged import loaded
from engine.rules.state.affected import affected
from engine.rules.state.blow import DefenseChoice
from engine.rules.state.condition import HEALTHY, Condition
from engine.sheet.bonuses import active_traits
from engine.sheet.damage import Damage
from engine.sheet.encumbrance import gear_cost
from engine.sheet.figure import Figure, Term, figure
from engine.sheet.model import Sheet
from engine.sheet.points import NO_SELF_CONTROL_ROLL
from engine.sheet.rows import Spell
from engine.sheet.skills import ratings, spells_by_id
from engine.sheet.spell_costs import cost_for, upkeep_for
from engine.sheet.stats import stat_name
from engine.sheet.tree import leaves
from engine.sheet.weapons import Attack, attacks
from engine.text import capitalized, number, signed
from engine.translation import _

_SCORES = ("st", "dx", "iq", "ht", "will", "per", "fright_check", "vision", "hearing")
_INFLUENCE = ("diplomacy", "fast-talk", "intimidation", "savoir-faire", "sex appeal", "streetwise")  # B359
_MOST_OFFERED = 8


class DamageRoll(NamedTuple):
    name: str
    damage: Damage


class SuccessRoll(NamedTuple):
    name: str
    normal: Figure
    now: Figure
    order: Order | None = None  # for an attack or a spell, which the line takes from here
    defense: DefenseChoice | None = None
    obstacle: str = ""  # why it cannot be made now
    subject: str = ""  # the skill, without its specialization, where that is not its name


Control = SuccessRoll | DamageRoll | Counter | str  # text is only shown


class Line(NamedTuple):
    key: str
    name: str
    detail: str = ""
    controls: tuple[Control, ...] = ()
    dim: bool = False


class Section(NamedTuple):
    key: Literal[
        "attacks", "defenses", "supplies", "self-control", "reactions", "situations", "scores", "skills", "spells"
    ]
    title: str
    lines: list[Line]


def _labelled(*pairs: tuple[str, str]) -> str:
    return "  ·  ".join(f"{label} {value}".strip() for label, value in pairs if value)


def _attack_line(sheet: Sheet, attack: Attack, combatant: Combatant) -> Line:
    now, weapon, title = combatant.condition, attack.weapon, attack.title
    changed = attacks(affected(sheet, now))[weapon.id].damage
    damage = DamageRoll(title, changed) if changed.dice else None
    obstacle = _("Down.") if now.fallen else hands_obstacle(sheet, now, combatant.stance, attack)
    left = loaded(attack, combatant.supplies)
    obstacle = obstacle or (_("Not loaded.") if left == 0 else "")
    spell = spells_by_id(sheet).get(weapon.owner)
    order = Order(combatant.id, plan=Plan(weapon.id), casting=Casting(spell) if spell else None)
    level = attack_now(sheet, now, attack)
    roll = attack.level and level and SuccessRoll(title, attack.level, level, order, obstacle=obstacle)
    detail = _labelled(
        ("", obstacle if attack.ready else _("not ready")),
        ("", "" if damage else str(attack.damage)),
        (_("Reach"), attack.reach),
        (_("Range"), attack.range),
        (_("Acc"), attack.accuracy),
        (_("RoF"), weapon.rate_of_fire),
        (_("Shots"), attack.shots),
        (_("Rcl"), attack.recoil),
    )
    return Line(weapon.id, title, detail, tuple(filter(None, (roll, damage))), dim=bool(obstacle))


def _defense_lines(sheet: Sheet, combatant: Combatant) -> Iterator[Line]:
    titles, seen = {"dodge": _("Dodge"), "parry": _("Parry, {weapon}"), "block": _("Block, {weapon}")}, set()
    pairs = zip(defenses_now(sheet, HEALTHY), defenses_now(sheet, combatant.condition, combatant.stance), strict=True)
    for normal, (kind, attack, figure_now, obstacle) in sorted(
        pairs, key=lambda e: (list(titles).index(e[0].kind), -e[0].figure.value)
    ):
        name, key = titles[kind].format(weapon=attack and attack.weapon.name), attack.weapon.id if attack else ""
        if (way := (kind, attack and attack.weapon.name)) not in seen:
            seen.add(way)
            marks = (
                [_("unbalanced")] * attack.unbalanced + [_("fencing")] * attack.fencing
                if attack and kind == "parry"
                else []
            )
            roll = SuccessRoll(name, normal.figure, figure_now, defense=DefenseChoice(kind, key), obstacle=obstacle)
            yield Line(f"{kind} {key}".strip(), name, obstacle or ", ".join(marks), (roll,), dim=bool(obstacle))


def _supply_lines(sheet: Sheet, combatant: Combatant, gear: list[Counter]) -> Iterator[Line]:
    ready = (attack for attack in attacks(sheet).values() if attack.ready)
    counters = [*filter(None, (shots_of(attack, combatant) for attack in ready)), *gear]
    for counter in counters:
        yield Line(f"{counter.kind} {counter.key}", counter.name, "", (counter,))
    worth = _("Gear is worth ${cost}").format(cost=number(gear_cost(sheet)))
    yield Line("money", _("Money"), worth, (Counter("money", "", _("Money"), sheet.money),))


def _situation_lines(sheet: Sheet, reactions: bool) -> list[Line]:
    return [
        Line(
            f"{reactions} {words}",
            capitalized(words),
            ", ".join(f"{name} {signed(amount)}" if len(terms) > 1 else name for name, amount in terms),
            (signed(sum(amount for _name, amount in terms)),),
        )
        for (is_reaction, words), terms in situations(sheet).items()
        if is_reaction == reactions
    ]


def _self_control_lines(sheet: Sheet) -> Iterator[Line]:
    for trait in active_traits(sheet):
        if trait.self_control > NO_SELF_CONTROL_ROLL:
            target = figure(_("self-control"), trait.self_control)
            yield Line(trait.id, trait.name, "", (SuccessRoll(trait.name, target, target),))


def _score_lines(sheet: Sheet, now: Condition) -> Iterator[Line]:
    for key in _SCORES:
        normal, current, name = roll_for(sheet, HEALTHY, key), roll_for(sheet, now, key), stat_name(sheet, key)
        if normal and current:
            yield Line(key, name, "", (SuccessRoll(name, normal, current),))


def _spell_detail(spell: Spell, level: int) -> str:
    return _labelled(
        (_("Cost"), cost_for(spell, spell.cost, level)),
        (_("Keep"), upkeep_for(spell, level).strip("-")),
        ("", spell.time),
        (_("Lasts"), spell.duration.strip("-")),
    )


def _learned_lines(sheet: Sheet, combatant: Combatant, table: str) -> Iterator[Line]:
    now = combatant.condition
    for row in leaves(getattr(sheet, table)):
        rating, changed = ratings(sheet).of(row), ratings(affected(sheet, now)).of(row)
        if not (rating and changed):
            yield Line(row.id, row.title, dim=True)
            continue
        roll = SuccessRoll(row.title, rating.level, with_shock(now, changed.level, rating.stat), subject=row.name)
        if isinstance(row, Spell):
            casting = roll._replace(
                now=roll.now.plus(*spells_on(combatant.stance)), order=Order(combatant.id, casting=Casting(row))
            )
            yield Line(row.id, row.title, _spell_detail(row, rating.level.whole), (casting,))
        else:
            yield Line(row.id, row.title, "", (roll,))


def _striking(sheet: Sheet) -> list[Attack]:
    striking = (each for each in attacks(sheet).values() if not each.only_defends)
    return sorted(striking, key=lambda each: (not each.ready, each.weapon.natural))


def _card_line(sheet: Sheet, attack: Attack, combatant: Combatant) -> Line:
    line, shots = _attack_line(sheet, attack, combatant), shots_of(attack, combatant)
    is_counted = shots and (shots.full or 0) > 1
    return line if line.dim else line._replace(detail=_("{} loaded").format(shots.text) if shots and is_counted else "")


def card_sections(sheet: Sheet, combatant: Combatant) -> list[Section]:
    """For a fight: only what is at hand, and a line has details only where it is loaded or cannot be used."""

    def brief(lines: Iterator[Line]) -> list[Line]:
        return [line if line.dim else line._replace(detail="") for line in lines]

    spells = spells_by_id(sheet)
    striking = (e for e in _striking(sheet) if e.ready and (e.level or e.weapon.owner not in spells))
    found = [
        Section("attacks", _("Attacks"), [_card_line(sheet, each, combatant) for each in striking]),
        Section("defenses", _("Defenses"), brief(_defense_lines(sheet, combatant))),
        Section("spells", _("Spells"), brief(_learned_lines(sheet, combatant, "spells"))),
    ]
    return [section for section in found if section.lines]


def sections(sheet: Sheet, combatant: Combatant, watched: Collection[str] = ()) -> list[Section]:
    """Those that have something. Items that are `watched` keep their line when only one is left."""
    now, gear = combatant.condition, list(counters_of_gear(sheet, watched, combatant.supplies))
    found = [
        Section("attacks", _("Attacks"), [_attack_line(sheet, each, combatant) for each in _striking(sheet)]),
        Section("defenses", _("Defenses"), list(_defense_lines(sheet, combatant))),
        Section("supplies", _("Supplies"), list(_supply_lines(sheet, combatant, gear))),
        Section("self-control", _("Self-control"), list(_self_control_lines(sheet))),
        Section("reactions", _("Reactions"), _situation_lines(sheet, True)),
        Section("situations", _("Situations"), _situation_lines(sheet, False)),
        Section("skills", _("Skills"), list(_learned_lines(sheet, combatant, "skills"))),
        Section("spells", _("Spells"), list(_learned_lines(sheet, combatant, "spells"))),
        Section("scores", _("Attributes and senses"), list(_score_lines(sheet, now))),
    ]
    return [section for section in found if section.lines]


def offers(sheet: Sheet, name: str) -> list[Term]:
    """The sheet's own situational modifiers that mention a skill, a score or a defense."""
    subject = re.compile(rf"\b{re.escape(name)}", re.IGNORECASE)
    own = [
        (
            _("Reaction {who}").format(who=words) if is_reaction else capitalized(words),
            sum(each for _name, each in terms),
        )
        for (is_reaction, words), terms in situations(sheet).items()
        if (name.lower() in _INFLUENCE if is_reaction else subject.search(words))
    ]
    return [term for term in own[:_MOST_OFFERED] if term[1]]
