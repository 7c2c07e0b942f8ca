"""Reads an order: `[WHO:] [WEAPON OR SPELL] > [FOE] [LOCATION] [OPTIONS]`, or a maneuver by its name."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from typing import Any

from engine.campaign.model import Campaign
from engine.campaign.orders import Deed, Order, acting, target_sheet
from engine.campaign.targets import find_targets
from engine.errors import Refusal
from engine.rules.combat.attack import Plan
from engine.rules.combat.casting import Casting, energy_in
from engine.rules.combat.current_figures import usable_attacks
from engine.rules.injury.hit_line import MAX_LINE, place_words
from engine.rules.rolls.character import CharacterInPlay
from engine.rules.state.blow import MAX_SHOTS
from engine.rules.state.condition import Posture
from engine.rules.state.stance import Maneuver
from engine.sheet.model import Sheet
from engine.sheet.parts import parts
from engine.sheet.rows import Spell
from engine.sheet.skills import spells_by_id
from engine.sheet.stats import pools
from engine.sheet.tree import leaves
from engine.sheet.weapons import Attack, attacks
from engine.text import folded, listed, number, parse_number, parse_whole
from engine.translation import _

MANEUVER_WORDS: dict[str, Maneuver | Deed] = {
    **{each: each for each in ("all-out defense", "double defense", "aim", "evaluate", "feint", "concentrate")},
    **{each: each for each in ("wait", "ready", "reload", "do nothing", "drop weapon", "move")},
    **dict.fromkeys(("aod", "all out defense"), "all-out defense"),
    **dict.fromkeys(("pick up", "draw"), "ready"),
    "eval": "evaluate",
    "drop": "drop weapon",
}
POSTURE_WORDS: dict[str, Posture] = {
    **dict.fromkeys(("stand", "stand up", "get up"), "standing"),
    **dict.fromkeys(("lie down", "lie"), "lying"),
    "crouch": "crouching",
    "kneel": "kneeling",
    "sit": "sitting",
    "crawl": "crawling",
}
OPTION_WORDS: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(("determined", "all-out", "all out", "aoa"), ("maneuver", "determined")),
    **dict.fromkeys(("move and attack", "moving"), ("maneuver", "move and attack")),
    "strong": ("maneuver", "strong"),
    "double": ("maneuver", "double"),
    **dict.fromkeys(("rapid", "rapid strike"), ("rapid", True)),
    **dict.fromkeys(("chinks", "chink"), ("chinks", True)),
    **dict.fromkeys(("random", "?"), ("random", True)),
    **dict.fromkeys(("behind", "from behind"), ("facing", "back")),
    **dict.fromkeys(("side", "from the side"), ("facing", "side")),
    "keep": ("keep", True),
    "sustain": ("sustain", True),
    "anyway": ("overruled", True),
}
_NUMBERS = {
    "yards": re.compile(r"(?:\bat |@ ?)?(?<![\w.])(\d{1,7}(?:\.\d+)?) ?(?:yards?|yds?|y)\b|(?:\bat |@ ?)(\d{1,7})\b"),
    "shots": re.compile(r"\b(\d{1,6}) ?shots?\b|\bx(\d{1,6})\b"),
    "deceptive": re.compile(r"\bdec(?:eptive)?(?: ?-?(\d{1,2})\b(?! ?(?:y|shot))|\b())"),
    "energy": re.compile(r"\b(\d{1,6}) ?(?:energy|fp|e)\b"),
    "burnt": re.compile(r"\b(\d{1,6}) ?hp\b"),
}
_NUMBER_NAMES = {
    "yards": _("The range"),
    "shots": _("The number of shots"),
    "deceptive": _("Deceptive"),
    "energy": _("The energy"),
    "burnt": _("The HP burnt"),
}
_MODIFIER = re.compile(r"(?<![\w])([+-]) ?(\d{1,3})\b")
_SPELL_ONLY = ("energy", "burnt", "keep", "sustain", "pool")
_OPTION_OF_A_MANEUVER = {"aim": "yards", "feint": "modifier"}
_MOST_ENERGY = 1000
_NAME = "\0"  # stands in for a weapon's name while the rest is read


def _own_words(text: str) -> tuple[str, str]:
    """The name before the colon, and the rest."""
    named, _colon, rest = folded(text).partition(">")[0].rpartition(":")
    return named.strip(), rest.strip()


def is_order(text: str) -> bool:
    own = _own_words(text)[1]
    is_maneuver = any(own == each or own.startswith(f"{each} ") for each in (*MANEUVER_WORDS, "cast"))
    return ">" in text or own in POSTURE_WORDS or is_maneuver or own.endswith(" energy")


def actor(campaign: Campaign, selected: Sequence[str], text: str = "") -> str:
    """Whoever is named, or else has the turn, or else is selected."""
    if named := _own_words(text)[0]:
        return _one(campaign, named)
    if not (campaign.fight or selected):
        raise Refusal(_("Select who acts, or name them: “orc 3: axe > wren”."))
    return campaign.fight.turn if campaign.fight else selected[0]


def _one(campaign: Campaign, typed: str) -> str:
    who, *others = find_targets(campaign, typed)
    if others:
        raise Refusal(_("“{typed}” is several characters. Name one.").format(typed=typed))
    return who


def _fit(typed: str, title: str) -> int:
    """2 for the very name, 1 where each typed word is part of one of its words, and else 0."""
    words, own = re.findall(r"\w+", typed), re.findall(r"\w+", title.lower())
    return 2 if words == own else int(all(any(word in each for each in own) for word in words))


def _weapons(character: CharacterInPlay) -> list[Attack]:
    usable = usable_attacks(character.sheet, character.now, character.stance)
    every = [*usable, *(each for each in attacks(character.sheet).values() if each not in usable)]
    return [each for each in every if not each.only_defends]


def _namesakes(sheet: Sheet, title: str) -> list[Attack]:
    """Such as a spear's thrust in one hand and in two. `#2` names the second."""
    return [each for each in attacks(sheet).values() if _fit(title.lower(), each.title) == 2]


def _spells_called(sheet: Sheet, name: str) -> list[Spell]:
    return [each for each in leaves(sheet.spells) if _fit(name.lower(), each.name) == 2]


def as_typed(name: str) -> str:
    """Of a weapon or a spell, without the signs that divide a line."""
    return re.sub("[>:]", " ", name)


def _own_part(sheet: Sheet, text: str, said: dict[str, Any]) -> tuple[str, str]:
    """The maneuver that it starts with, and the weapon or spell. No part of a name such as `Axe +1` is an option."""
    names = [name for each in attacks(sheet).values() for name in (each.title, each.weapon.name)]
    names = [folded(as_typed(each)) for each in (*names, *(spell.name for spell in leaves(sheet.spells)))]
    starts = sorted((*MANEUVER_WORDS, "cast"), key=len, reverse=True)
    name = max((each for each in names if f" {each} " in f" {text} " and each not in starts), key=len, default="")
    text = f" {text} ".replace(f" {name} ", f" {_NAME} ", bool(name)).strip()
    first = next((each for each in starts if f"{text} ".startswith(f"{each} ")), "")
    return first, _numbers_in(text[len(first) :], said).strip().replace(_NAME, name)


def _means(character: CharacterInPlay, typed: str, is_cast: bool) -> tuple[Attack | None, Spell | None]:
    """The weapon and the spell that are named. An attack spell is both."""
    spells, weapons = leaves(character.sheet.spells), _weapons(character)
    if numbered := re.fullmatch(r"(.*?) ?#(\d{1,3})", typed):
        typed, place = numbered[1], int(numbered[2])
        if len(same := _spells_called(character.sheet, typed)) > 1:
            spells, is_cast = same[place - 1 : place], True
        else:
            weapons = _namesakes(character.sheet, typed)[place - 1 : place]
    spell = max(spells, key=lambda each: _fit(typed, each.name), default=None) if typed else None
    attack = max(weapons, key=lambda each: _fit(typed, each.title), default=None)
    fit = _fit(typed, attack.title) if attack and not is_cast else 0
    if (
        spell
        and (as_spell := _fit(typed, spell.name))
        and (as_spell > fit or (attack and attack.weapon.owner == spell.id))
    ):
        return next((each for each in weapons if each.weapon.owner == spell.id and each.level), None), spell
    if not fit or attack is None:
        names = listed([each.name for each in spells] if is_cast else [each.title for each in weapons], 5)
        text = (
            _("They have nothing called “{typed}”. They have: {names}.")
            if names
            else _("They have no such attack or spell.")
        )
        raise Refusal(text.format(typed=typed, names=names))
    return attack, spells_by_id(character.sheet).get(attack.weapon.owner)


def _numbers_in(text: str, said: dict[str, Any]) -> str:
    """The text without them."""
    for key, pattern in _NUMBERS.items():
        if found := pattern.search(text):
            value, most = found[1] or found[2] or "1", {"shots": MAX_SHOTS, "yards": 10**7}.get(key, _MOST_ENERGY)
            amount = (parse_number if key == "yards" else parse_whole)(value, _NUMBER_NAMES[key], key == "shots", most)
            if said.setdefault(key, amount) != amount:
                raise Refusal(_("“{typed}” does not go with what comes before it.").format(typed=found[0]))
            text = text.replace(found[0], " ", 1)
    if modifiers := _MODIFIER.findall(text):
        said["modifier"] = said.get("modifier", 0) + sum(int(sign + digits) for sign, digits in modifiers)
    return _MODIFIER.sub(" ", text)


def _pool_words(sheet: Sheet) -> dict[str, str]:
    """A pool goes by its name, or by any run of its words that fits no other."""
    fitting = defaultdict(set)
    for pool in pools(sheet):
        words = re.findall(r"\w+", pool.name.lower())[:4]
        for start, end in combinations(range(len(words) + 1), 2):
            fitting[" ".join(words[start:end])].add(pool.key)
    parts_of_names = {name: key for name, (key, *others) in fitting.items() if not others}
    return parts_of_names | {name: each.key for each in pools(sheet) for name in (folded(each.name), each.key)}


def _options(words: list[str], own: Sheet, body: Sheet) -> dict[str, Any]:
    known: dict[str, tuple[str, Any]] = {word: ("parts", ids) for word, ids in place_words(body).items()}
    known |= {f"from {name}": ("pool", key) for name, key in _pool_words(own).items()}
    known |= {word: ("deed", each) for word, each in MANEUVER_WORDS.items()} | OPTION_WORDS
    said: dict[str, Any] = {}
    while words:
        size = next((size for size in range(min(5, len(words)), 0, -1) if " ".join(words[:size]) in known), 0)
        if not size and words[0] == "from":
            text = _("“from” takes a side, or a pool that they have: {names}.")
            raise Refusal(text.format(names=listed(["FP", *(each.name for each in pools(own))])))
        if not size:
            raise Refusal(_("“{typed}” is neither a location on this body nor an option.").format(typed=words[0]))
        key, value = known[typed := " ".join(words[:size])]
        if said.setdefault(key, value) != value:
            if said[key] != "determined" or value not in ("strong", "double"):  # as in `all-out strong`
                raise Refusal(_("“{typed}” does not go with what comes before it.").format(typed=typed))
            said[key] = value
        words = words[size:]
    return said


def _usual_foe(campaign: Campaign, selected: Sequence[str], who: str) -> str:
    last = campaign.combatants[who].stance.last_foe
    if selected and selected[0] != who:
        return selected[0]
    is_there = last in campaign.combatants and campaign.combatants[last].encounter in ("", campaign.encounter)
    return last if is_there and not campaign.combatants[last].condition.fallen else ""


def _foe_and_options(campaign: Campaign, who: str, words: list[str], usual: str) -> tuple[str, dict[str, Any]]:
    """The longest start of the words that names a foe does. With none, all are options."""
    own, unknown = campaign.sheet_of(who), None
    for size in range(min(len(words), 8), 0, -1):
        name = " ".join(words[:size])
        try:
            if size == 1 and (name in OPTION_WORDS or name in place_words(own) or name in MANEUVER_WORDS):
                break
            foe = who if name in ("self", "me") else "" if name == "nobody" else _one(campaign, name)
        except Refusal as refusal:
            unknown = refusal if size == 1 or words[size - 1].isdecimal() else unknown
            continue
        return foe, _options(words[size:], own, target_sheet(campaign, foe))
    try:
        return usual, _options(words, own, target_sheet(campaign, usual))
    except Refusal as refusal:
        raise (unknown if unknown and len(campaign.combatants) > 1 else refusal) from None


def _words_in(text: str, said: dict[str, Any]) -> list[str]:
    return _numbers_in(text, said).replace(",", " ").split()


def _foe_part(campaign: Campaign, who: str, text: str, usual: str, said: dict[str, Any]) -> str:
    """The foe. No part of a whole name such as `Drone X2` is an option."""
    starts = {each: name for each in campaign.present() if text.startswith(name := folded(campaign.name_of(each)))}
    whole = {each: name for each, name in starts.items() if not text[len(name) :][:1].isalnum()}
    longest = max(whole.values(), key=len, default="")
    if len(named := [each for each, name in whole.items() if name == longest]) == 1:
        with suppress(Refusal):  # the rest may be more of another's name
            numbers = dict(said)
            words = _words_in(text[len(longest) :], numbers)
            said |= _options(words, campaign.sheet_of(who), campaign.sheet_of(named[0])) | numbers
            return named[0]
    foe, options = _foe_and_options(campaign, who, _words_in(text, said), usual)
    said |= options
    return foe


def _check_maneuver(deed: str, said: dict[str, Any]) -> None:
    if deed and said.keys() - {_OPTION_OF_A_MANEUVER.get(deed)}:
        raise Refusal(_("That maneuver takes no such option. Aim takes a range, and Feint a modifier."))


def parse_order(campaign: Campaign, selected: Sequence[str], text: str) -> Order:
    if len(text) > MAX_LINE:
        raise Refusal(_("A line has at most {most_line} characters.").format(most_line=MAX_LINE))
    who, own = actor(campaign, selected, text), _own_words(text)[1]
    if own in POSTURE_WORDS and ">" not in text:
        return Order(who, posture=POSTURE_WORDS[own])
    said: dict[str, Any] = {}
    first, own = _own_part(campaign.sheet_of(who), own, said)
    character, usual, tail = acting(campaign, who), _usual_foe(campaign, selected, who), folded(text.partition(">")[2])
    foe, words = _foe_part(campaign, who, tail, usual, said), _words_in(tail, {})
    deed = said.pop("deed", None) or MANEUVER_WORDS.get(first, "")
    _check_maneuver(deed, said)
    if deed and not own and deed not in ("aim", "feint"):
        return Order(who, foe, maneuver=deed)
    attack, spell = _means(character, own, first == "cast")
    if deed in ("aim", "feint") and not own:
        attack = next((each for each in _weapons(character) if each.weapon.ranged == (deed == "aim")), attack)
    if spell and not attack and foe == usual and not words and campaign.combatants[who].stance.last_foe == foe:
        foe = ""  # a spell that does no harm is not for the last foe
    order = Order(who, foe, maneuver=deed, at_nobody=words[:1] == ["nobody"])
    return _order(character, order, attack, None if deed else spell, said)


def _longest_reach(attack: Attack) -> int:
    """With a step."""
    return 1 + max(map(int, re.findall(r"\d{1,6}", attack.reach)), default=1)


def _order(
    character: CharacterInPlay, order: Order, attack: Attack | None, spell: Spell | None, said: dict[str, Any]
) -> Order:
    stance = character.stance
    if said.get("random") and said.get("parts"):
        raise Refusal(_("An attack is aimed at a location or at random, not both."))
    if (
        attack
        and not (attack.weapon.ranged or spell or order.maneuver)
        and said.get("yards", 0) > _longest_reach(attack)
    ):
        raise Refusal(_("{weapon} is a melee attack, and does not reach so far.").format(weapon=attack.title))
    if attack and attack.weapon.ranged and order.foe == stance.last_foe:
        said.setdefault("yards", stance.last_yards)
    casting = Casting(spell, **{key: said[key] for key in Casting._fields if key in said}) if spell else None
    plan = Plan(attack.weapon.id, **{key: said[key] for key in Plan._fields if key in said}) if attack else None
    usable = (*(Casting._fields if casting else ()), *(key for key in Plan._fields if plan and key not in _SPELL_ONLY))
    if spare := [key for key in said if key not in usable]:
        what = (
            _("Energy, HP and keeping on are for spells.") if spare[0] in _SPELL_ONLY else _("That spell is no attack.")
        )
        raise Refusal(what)
    if plan and casting:
        plan, casting = plan._replace(energy=max(1, energy_in(casting))), casting._replace(modifier=0)
    return order._replace(plan=plan, casting=casting)


def plan_words(body: Sheet, plan: Plan) -> list[str]:
    names = [parts(body)[each].name for each in plan.parts]
    words = [
        names[0].split(" ", 1)[-1] if len(names) > 1 else "".join(names),
        *(each for each in ("random", "chinks", "rapid") if getattr(plan, each)),
        plan.maneuver,
        f"deceptive {plan.deceptive}" if plan.deceptive else "",
        f"{plan.shots} shots" if plan.shots > 1 else "",
        {"back": "behind", "side": "side"}.get(plan.facing, ""),
    ]
    return list(filter(None, words))


def order_text(campaign: Campaign, order: Order) -> str:
    """An attack or a casting as a line again."""
    sheet, plan, casting = campaign.sheet_of(order.who), order.plan, order.casting
    is_due = campaign.fight.turn == order.who if campaign.fight else len(campaign.combatants) == 1
    means = casting.spell.name if casting else attacks(sheet)[plan.weapon].title if plan else ""
    if plan and not casting and len(same := [each.weapon.id for each in _namesakes(sheet, means)]) > 1:
        means += f" #{same.index(plan.weapon) + 1}"
    if casting and len(same := [each.id for each in _spells_called(sheet, means)]) > 1:
        means += f" #{same.index(casting.spell.id) + 1}"
    words = [campaign.name_of(order.foe) if order.foe else "nobody" * order.at_nobody]
    if plan:
        words += plan_words(target_sheet(campaign, order.foe), plan)
    if casting:
        words += [
            f"{casting.energy} energy" if casting.energy is not None else "",
            f"{casting.burnt} hp" if casting.burnt else "",
            f"from {casting.pool}" if casting.pool != "fp" else "",
            "sustain" if casting.sustain else "keep" if casting.keep else "",
        ]
    if both := plan or casting:
        words += [
            f"{number(both.yards)}yd" * bool(both.yards),
            f"{both.modifier:+}" * bool(both.modifier),
            "anyway" * both.overruled,
        ]
    name = "" if is_due else f"{campaign.name_of(order.who)}: "
    return f"{name}{as_typed(means)} > {' '.join(filter(None, words))}"
