"""A sheet made from finished figures, as a stat block or a spreadsheet gives them."""

import re
from dataclasses import dataclass, field
from typing import TypeVar

from engine.dice import Dice, parse_dice
from engine.errors import Refusal
from engine.files.importing import read_male
from engine.files.reconciling import armor_warnings
from engine.files.stat_block.armor import Armor, Clause, bonuses_of, read_armor, worn_armor
from engine.files.stat_block.attacks import DAMAGE, Mode, is_usage, read_attack
from engine.files.stat_block.figures import ABSENT, FIGURE, Stated, label_of, read_value
from engine.files.stat_block.lists import COST, Learning, read_learning
from engine.files.stat_block.words import masked, one_line, trimmed
from engine.sheet import catalogue
from engine.sheet.damage import parse_damage
from engine.sheet.encumbrance import encumbrance
from engine.sheet.model import Sheet
from engine.sheet.rows import Bonus, Default, Item, Skill, Spell, Trait, Weapon
from engine.sheet.skills import FIRST_POINT, ratings
from engine.sheet.stats import STANDARD, basic_damage, score, with_damage, with_entry, with_score
from engine.sheet.unarmed import unarmed_attacks
from engine.sheet.weapons import attacks
from engine.text import plain
from engine.translation import _
from engine.values import new_id

R = TypeVar("R", Skill, Spell)
_DR_TRAIT = re.compile(
    r"(?i)\b(?:(?:DR|Damage Resistance)\b[ :]*(?=\+?\d|\()|DR(?=\d)|(?:Tough Skin|Toughness) (?=\d))"
)
_SAID_OF_A_WEAPON = ("reach", "range", "accuracy", "rate_of_fire", "shots", "bulk", "recoil")
_UNARMED = r"unarmed|bare|brawl|karate|boxing|judo|wrestl|punch|fist|claw"
_CANNOT_PARRY = r"(?i)bite|kick|bow\b|sling|gun|pistol|rifle|shield|breath|thrown|\b(?:ex|pi|piercing|burn\w*|tox\w*)\b"
_PARRIES = r"(?i)^(?!.*throw).*(?:sword|axe|mace|spear|staff|club|rapier|saber|sabre|scimitar|katana|halberd|hatchet)"
_ARMOR_WORDS = r"(?i)\b(?:armou?r|leather|mail|plate|breastplate|helm|helmet|vest|cuirass|hauberk)\b"
_LEAST_FINISHED_DEFENSE = 3  # a lower number on a weapon is its modifier
_BY_SPECIALTY = ("guns", "beam weapons")
_LONGEST_NAME = 60


@dataclass
class Npc:
    name: str = ""
    gender: str = ""
    figures: dict[str, float] = field(default_factory=dict)
    has_fp: bool = True
    muscle: dict[str, Dice] = field(default_factory=dict)  # thrust and swing
    defenses: list[Stated] = field(default_factory=list)
    armor: list[Clause] = field(default_factory=list)  # the stated totals
    traits: list[Trait] = field(default_factory=list)
    skills: list[Learning] = field(default_factory=list)
    spells: list[Learning] = field(default_factory=list)
    equipment: list[Item] = field(default_factory=list)
    attacks: list[Mode] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    _armor_of: dict[str, list[Clause]] = field(default_factory=dict)  # by the id of a trait or an item
    _cannot_parry: bool = False
    _carried_attacks: list[Mode] = field(default_factory=list)

    def take(self, stated: Stated) -> bool:
        """A figure as it is written: `12`, `9U`, `8/12`, `N/A`. False where it contradicts an earlier one."""
        key, value, remark = stated
        if value.lower() in ABSENT or (key in ("parry", "block") and value == "0"):
            self._cannot_parry = self._cannot_parry or (key == "parry" and value != "")
            self.has_fp = self.has_fp and not (key == "fp" and value)
            return True
        if key in ("thrust", "swing"):
            return self.muscle.setdefault(key, parse_dice(value)) == parse_dice(value)
        first, *others = (read_value(key, each) for each in re.split(r" ?/ ?", re.sub(r"(?<=\d)[*UFuf]", "", value)))
        number = max(first, *others) if others and key in ("hp", "fp") else first
        is_another = self.figures.setdefault(key, number) != number
        if key in ("parry", "block"):
            self.defenses.append(stated._replace(value=f"{number:g}{value[-1].upper() if value[-1] in 'UFuf' else ''}"))
        elif is_another and not (remark and key in ("pace", "move")):
            return False
        if remark and (key != "parry" or re.search(r"\d|DB", remark)):
            self.notes.append(f"{label_of(key)} {value} {remark}")
        if key == "pace" and not is_another and re.fullmatch(r"(?i)\W*(?:air|fl\w+|water|swim\w*)\W*", remark):
            text = _("Move is taken as {number:g}, though it is not on the ground: “{remark}”.")
            self.warnings.append(text.format(number=number, remark=remark.strip("()")))
        if set(others) - {first}:
            text = _("{label} is taken as {number:g}; it is given as “{value}”.")
            self.warnings.append(text.format(label=label_of(key), number=number, value=value))
        return True

    def take_cell(self, key: str, text: str) -> None:
        """A figure that has a cell to itself."""
        value, bracket, remark = plain(text).partition("(")
        if key != "dr" or (value.strip().lower() in ABSENT and not bracket):
            self.take(Stated(key, value.strip(), bracket + remark))
        elif not self.take_armor(read_armor(one_line(plain(text)), whole=True)[0], text):
            raise Refusal(_("DR must be a number, not “{text}”.").format(text=text[:40]))

    def _check_armor(self, armor: Armor, written: str) -> None:
        if armor.unclear:
            text = _(
                "“DR {text}” does not say where each number counts. Only those that are placed, or the first, are used."
            )
            self.warnings.append(text.format(text=trimmed(written)[:80]))

    def take_armor(self, armor: Armor, written: str) -> bool:
        """DR that is stated as a total."""
        general = [each.amount for each in (*self.armor, *armor.clauses) if not each.is_special]
        if not armor.clauses or len(set(general)) > 1:
            return False
        self.figures["dr"] = 0
        self.armor += [each for each in armor.clauses if each not in self.armor]
        self._check_armor(armor, written)
        if armor.remarks or armor.unclear:
            self.notes.append(f"DR {trimmed(written)}")
        return True

    def take_trait(self, written: str) -> None:
        text = trimmed(written).removeprefix("and ")
        cost = COST.search(text)
        name, notes = (trimmed(text[: cost.start()]), trimmed(text[cost.end() :])) if cost else (text, "")
        page = re.search(r" ?\[([A-Z]{1,4}\d{1,3})\]$", name)
        name = name[: page.start()] if page else name
        trait = Trait(new_id(), name)
        dr = _DR_TRAIT.search(masked(name))
        if dr and (armor := read_armor(name[dr.end() :], whole=True)[0]).clauses:
            armor.clauses[0].qualities += "tough skin;" if "tough" in name.lower() else ""
            self._armor_of[trait.id] = armor.clauses
            self._check_armor(armor, name[dr.end() :])
        elif re.match(r"(?i)DR\b|damage resistance", name):
            self.warnings.append(_("“{text}” has no number, and gives no DR.").format(text=name[:80]))
        else:
            trait = catalogue.named(trait, name)
            self._take_innate_attack(name)
        trait = trait.but(reference=page[1]) if page else trait
        trait = trait.but(notes=notes[1:-1] if re.fullmatch(r"\([^()]*\)", notes) else notes)
        self.traits.append(trait.but(points=int(cost[1] or cost[2]), per_level=0) if cost else trait)

    def _take_innate_attack(self, trait: str) -> None:
        """`Innate Attack: Spit (2d corrosion)`, or `Burning Attack 2d (Breath)`."""
        damage, typed = DAMAGE.search(trait), re.match(r"(.+) Attack (\d+d\S*)", trait)
        if typed and parse_damage(written := f"{typed[2]} {typed[1].lower()}").type:
            self._carried_attacks.append(Mode(f"{typed[1]} Attack", damage=written))
        elif (
            damage and damage["dice"] and damage["type"] and (named := re.match(r"Innate Attack\b:? ?([^(\d]*)", trait))
        ):
            self._carried_attacks += read_attack(f"{trimmed(named[1]) or 'Innate Attack'}: {damage[0]}")

    def take_attack(self, text: str, under: str = "") -> None:
        """One whose name is only a usage, such as `2H` or `Swing`, belongs to the weapon that is named above it."""
        modes = read_attack(text)
        under = "" if FIGURE.search(under) else under
        above = read_learning(under) if under else None
        name = above.name if above else trimmed(re.split(r"[,(]", under)[0])
        for mode in modes:
            if is_usage(mode.name) and (name or self.attacks):
                level = above.level if above else None if name else self.attacks[-1].level
                mode.name, mode.usage, mode.level = name or self.attacks[-1].name, mode.name, mode.level or level
        self.attacks += modes

    def take_learning(self, table: str, text: str) -> bool:
        if found := read_learning(text):
            (self.spells if table == "spells" else self.skills).append(found)
        return bool(found)

    def take_item(self, written: str) -> None:
        text = trimmed(written).removeprefix("and ")
        total = read_armor(text, whole=True)[0]
        if total.clauses and total.clauses[0].places and not total.remarks and self.take_armor(total, text):
            return
        cut = re.search(r":|\. |, ", masked(text)) if len(text) > _LONGEST_NAME or ":" in text else None
        name, notes = (text[: cut.start()], trimmed(text[cut.end() :])) if cut else (text, "")
        self.equipment.append(Item(new_id(), name, notes))
        if armor := worn_armor(text):
            self._armor_of[self.equipment[-1].id] = armor.clauses
            self._check_armor(armor, text)
        elif any(found["type"] for found in DAMAGE.finditer(text)):
            self._carried_attacks += read_attack(re.sub(r" \[[A-Za-z, ]+\](?=:)", "", text))

    def _armored(self) -> tuple[tuple[Trait, ...], tuple[Item, ...]]:
        """A stated DR is a total, which the traits and the gear only describe. Without one, they add up."""
        clauses = self._armor_of
        placed = {place for each in self.armor for place in each.places}
        others = [each for listed in clauses.values() for each in listed]
        is_apart = all(each.places for each in self.armor) and all(
            each.places and placed.isdisjoint(each.places) for each in others
        )
        if self.armor and not is_apart:
            natural = [each for trait in self.traits for each in clauses.get(trait.id, ())]
            for stated in self.armor:
                same = (each.qualities for each in natural if not each.is_special and each.amount == stated.amount)
                stated.qualities += "".join(same)
            says_more = {each.against != "" for each in self.armor if each.is_special}
            clauses = {
                trait.id: [
                    each for each in clauses[trait.id] if each.is_special and bool(each.against) not in says_more
                ]
                for trait in self.traits
                if trait.id in clauses
            }
        elif not self.armor:
            bare = [
                item.name for item in self.equipment if item.id not in clauses and re.search(_ARMOR_WORDS, item.name)
            ]
            self.warnings += [_("No DR is given for “{name}”.").format(name=name) for name in bare]

        def added(key: str) -> tuple[Bonus, ...]:
            return tuple(bonuses_of(clauses.get(key, [])))

        traits = [trait.but(bonuses=(*trait.bonuses, *added(trait.id))) for trait in self.traits]
        total = tuple(bonuses_of(self.armor))
        items = tuple(item.but(bonuses=added(item.id)) for item in self.equipment)
        return (*traits, *([Trait(new_id(), "DR", bonuses=total)] if total else ())), items

    def _with_figures(self, sheet: Sheet) -> Sheet:
        figures = self.figures if "move" in self.figures else {"move": self.figures.get("pace", -1)} | self.figures
        for key in (*STANDARD, "dodge", "lifting_st", "striking_st"):
            if key in figures and (figures[key] >= 0 or key == "sm"):
                sheet = with_score(sheet, key, figures[key])
        if "pace" in figures:
            slower = figures["pace"] - encumbrance(sheet).move.whole
            sheet = sheet.but(adjustments=with_entry(sheet.adjustments, "pace", slower))
        for key, dice in self.muscle.items():
            sheet = sheet if dice == basic_damage(sheet, key) else with_damage(sheet, key, dice)
        return sheet

    def sheet(self) -> Sheet:
        traits, equipment = self._armored()
        sheet = Sheet(
            new_id(),
            self.name,
            gender=self.gender,
            male=read_male(self.gender, self.warnings),
            has_fp=self.has_fp,
            tl=int(self.figures.get("tl", 3)),
            traits=traits,
            equipment=equipment,
        )
        sheet = self._with_figures(sheet)
        sheet = sheet.but(
            skills=_learned(sheet, Skill(""), self.skills), spells=_learned(sheet, Spell(""), self.spells)
        )
        named = tuple(mode.name.lower() for mode in self.attacks)
        dealt, modes = {parse_damage(mode.damage).but(rest=""): mode.name for mode in self.attacks}, [*self.attacks]
        for mode in (each for each in self._carried_attacks if not each.name.lower().startswith(named)):
            if (same := dealt.get(parse_damage(mode.damage).but(rest=""))) is None:
                modes.append(mode)
            elif not any(word in mode.name.lower() for word in re.findall(r"\w{3,}", same.lower())):
                text = _("{gear} does the same damage as {attack}, and is taken to be that weapon.")
                self.warnings.append(text.format(gear=mode.name, attack=same))
        sheet = sheet.but(weapons=tuple(_weapon(sheet, mode) for mode in modes))
        for mode, weapon in zip(modes, sheet.weapons, strict=True):
            for key in mode.properties.keys() & {"parry", "block"}:
                sheet = _with_defense(sheet, key, mode.properties[key], [weapon])
        for stated in sorted(self.defenses, key=lambda each: not each.remark):
            if not stated.remark and any(mode.properties.get(stated.key) == stated.value for mode in modes):
                continue
            sheet = _with_defense(sheet, stated.key, stated.value, _defending(sheet, stated))
        if not self.defenses and not self._cannot_parry:
            held = (
                each for each in sheet.weapons if not each.ranged and not each.parry and re.search(_PARRIES, each.name)
            )
            sheet = _with_defense(sheet, "parry", "0", list(held))
        if "hp" not in self.figures and "st" not in self.figures:
            self.warnings.append(_("Neither HP nor ST was given, so both are 10."))
        return sheet.but(notes="\n".join(self.notes), warnings=(*self.warnings, *armor_warnings(sheet)))


def _learned(sheet: Sheet, blank: R, listed: list[Learning]) -> tuple[R, ...]:
    rows = [
        blank.but(
            id=new_id(),
            name=each.name,
            specialization=each.specialization,
            notes=each.notes,
            stat=each.stat or blank.stat,
            difficulty=next((word for word in FIRST_POINT if word == each.difficulty), blank.difficulty),
            points=max(1, each.points),
        )
        for each in listed
    ]
    rated = ratings(sheet.with_field("spells" if isinstance(blank, Spell) else "skills", tuple(rows)))
    for at, (row, each) in enumerate(zip(rows, listed, strict=True)):
        wanted = score(sheet, row.stat) + (each.relative or 0) if each.level is None else each.level
        row = row.with_field("tech_level", each.tech_level) if isinstance(row, Skill) else row
        rows[at] = row.but(adjustment=wanted - (rating.level.whole if (rating := rated.of(row)) else 0))
    return tuple(rows)


def _skills_for(sheet: Sheet, attack: str) -> list[Default]:
    """The listed skills that an attack with no level goes by: one that it is named for, or the unarmed ones."""
    words = f" {' '.join(re.findall(r'[^ ,()]+', attack))} "
    named = [row for row in sheet.skills if f" {(row.specialization or row.name).lower()} " in words]
    named = [row for row in named if not row.specialization or row.name.lower() in _BY_SPECIALTY]
    if named and "two-handed" not in words.replace(max(named, key=lambda row: len(row.name)).name.lower(), ""):
        row = max(named, key=lambda row: (not row.specialization, len(row.name)))
        return [Default("skill", row.name, specialization=row.specialization)]
    unarmed = (each for each in unarmed_attacks() if f" {each.name.lower()} " in words)
    return [default for each in unarmed for default in each.defaults]


def _weapon(sheet: Sheet, mode: Mode) -> Weapon:
    said, defaults = mode.properties, list[Default]()
    if mode.level is not None:
        defaults = [Default("stat", "dx", mode.level - score(sheet, "dx"))]
    else:
        defaults = _skills_for(sheet, mode.name.lower())
    if "max" in said or "half" in said:
        said = {"range": "/".join(said[key] for key in ("half", "max") if key in said)} | said
    weapon = Weapon(new_id(), mode.name or _("Attack"), mode.notes, usage=mode.usage, damage=mode.damage)
    for key in said.keys() & _SAID_OF_A_WEAPON:
        weapon = weapon.with_field(key, one_line(said[key]))
    ranged = not said.keys().isdisjoint(("range", "accuracy", "rate_of_fire", "ranged")) and "reach" not in said
    return weapon.but(defaults=tuple(defaults), ranged=ranged)


def _defending(sheet: Sheet, stated: Stated) -> list[Weapon]:
    """The weapons that a Parry or Block of the character's is made with, or else a new row for it."""
    free = [each for each in sheet.weapons if each.defaults and not each.ranged and not getattr(each, stated.key)]
    words = re.findall(r"[a-z]{3,}", stated.remark.lower())
    if stated.key == "block":
        chosen = [each for each in free if re.search(r"(?i)shield|buckler|cloak", each.name)]
    elif words:
        hint = _UNARMED if re.search(_UNARMED, stated.remark.lower()) else "|".join(words)
        chosen = [each for each in free if re.search(hint, each.name.lower())]
    else:
        able = [each for each in free if not re.search(_CANNOT_PARRY, f"{each.name} {each.damage}")]
        chosen = sorted(
            able, key=lambda each: abs(_plain_defense(sheet, "parry", each) - int(stated.value.rstrip("UF")))
        )
    own_row = Weapon(new_id(), label_of(stated.key), usage=" ".join(words), defaults=(Default("stat", "dx"),))
    return [each for each in chosen if each.name == chosen[0].name] or [own_row]


def _plain_defense(sheet: Sheet, key: str, weapon: Weapon) -> int:
    defense = getattr(attacks(sheet.but(weapons=(weapon.with_field(key, "0"),)))[weapon.id], key)
    return int(defense.whole) if defense else 0


def _with_defense(sheet: Sheet, key: str, value: str, weapons: list[Weapon]) -> Sheet:
    rows = {each.id: each for each in sheet.weapons}
    number = re.match(r"[+-]?\d+", value)
    for weapon in (rows.get(each.id, each) for each in weapons):
        text = value
        if number and value[0].isdecimal() and int(number[0]) >= _LEAST_FINISHED_DEFENSE:
            if not weapon.defaults:  # a row without a level has no defense
                weapon = Weapon(new_id(), label_of(key), usage=weapon.name, defaults=(Default("stat", "dx"),))
            text = f"{int(number[0]) - _plain_defense(sheet, key, weapon)}{value[number.end() :]}"
        rows[weapon.id] = weapon.with_field(key, text)
    return sheet.but(weapons=tuple(rows.values()))
