"""GURPS Character Assistant 5 saves."""

import re
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from engine.campaign.roster import Recruit
from engine.errors import Refusal
from engine.files.gca5_parts import (
    GcaElement,
    armor_bonuses,
    body_of,
    defaults_of,
    plain_text,
    situations_of,
    weapons_of,
)
from engine.files.gcs.amounts import amount
from engine.files.importing import read_portrait
from engine.files.reconciling import Stored, reconciled
from engine.sheet.armor import FLEXIBLE
from engine.sheet.injury_traits import is_injury_trait
from engine.sheet.model import Sheet, Stat
from engine.sheet.rows import Bonus, Item, Modifier, Skill, Spell, Trait, Weapon
from engine.sheet.stats import STANDARD, stat, with_score
from engine.text import POUNDS_PER_KILOGRAM
from engine.translation import _
from engine.values import new_id

_STATS = {definition.name.lower(): key for key, definition in STANDARD.items()} | {
    "hit points": "hp",
    "fatigue points": "fp",
    "perception": "per",
    "size modifier": "sm",
    "taste/smell": "taste_smell",
    **{name.replace("_", " "): name for name in ("lifting_st", "striking_st", "dodge", "parry", "block")},
}
_TRAIT_LISTS = ("templates", "advantages", "perks", "disadvantages", "quirks", "features", "languages", "cultures")
_NATURAL_ATTACKS = ("Punch", "Kick", "Bite")
_WITH_A_COST_TO_KEEP = re.compile(r"(?i)(.*)/((?:\d+(?: to \d+)?|[hs]|half|same|varies)#?)")  # but not `2/gal.`


class _Reader:
    def __init__(self, character: Element) -> None:
        self._character = character
        self._stored = Stored()
        self._weapons: list[Weapon] = []
        self._warnings: list[str] = []
        self._groups = {
            (group.findtext("name") or "").lower(): [
                (item.findtext("name") or "", item.findtext("nameext") or "", item.findtext("itemtype") or "")
                for item in group.iter("groupitem")
            ]
            for group in character.iterfind("groups/group")
        }
        self._pools: dict[str, Stat] = {}
        self._races = [
            "Racial",
            *filter(None, [character.findtext("vitals/race"), *(each["name"] for each in self._listed("templates"))]),
        ]
        current = character.findtext("currentloadout")
        self._loadout = next((e for e in character.iterfind("loadouts/loadout") if e.findtext("name") == current), None)

    def _listed(self, *names: str) -> list[GcaElement]:
        return [GcaElement(element) for name in names for element in self._character.iterfind(f"traits/{name}/trait")]

    def _bonuses(self, trait: GcaElement, levels: float | None) -> Iterator[Bonus]:
        for bonus in map(GcaElement, trait.element.iterfind("bonuses/bonus")):
            target, prefix, size = bonus["targetname"].lower(), bonus["targetprefix"], amount(bonus["value"])
            if bonus["affects"] != "level" or not size:
                continue
            per_level = (
                bool(levels) and bonus["bonustype"] == "1" and amount(bonus["bonuspart"]) * (levels or 0) == size
            )
            size = amount(bonus["bonuspart"]) if per_level else size
            members = (
                self._groups.get(target, []) if prefix == "GR" else [(target, "", "Skills" if prefix == "SK" else "")]
            )
            for name, detail, kind in members:
                if kind.lower().startswith("sk"):
                    yield Bonus("skill", name, amount=size, per_level=per_level, specialization=detail)
                elif kind.lower().startswith("sp") or prefix == "SP":
                    yield Bonus("spell", name, size, per_level)
                elif name.lower() in _STATS:
                    yield Bonus("stat", _STATS[name.lower()], size, per_level)
                elif name.lower() == "magery":
                    yield Bonus("spell", "", size, per_level)
                elif name.lower() == "dr":
                    yield Bonus("dr", "", size, per_level, flexible=bool(FLEXIBLE.search(trait.modifier_names)))

    def _own_dr(self, trait: GcaElement, levels: float) -> Iterator[Bonus]:
        """The DR that a trait itself gives."""
        flexible = bool(FLEXIBLE.search(trait.modifier_names))
        for bonus in armor_bonuses(trait, self._warnings):
            bonus = bonus.but(flexible=flexible or bonus.flexible)
            yield bonus.but(amount=1, per_level=True) if bonus.amount == levels else bonus

    def _arm(self, trait: GcaElement, owner: str) -> None:
        for weapon, stored in weapons_of(trait, owner):
            if weapon.ranged and not re.search(r"[^0/]", weapon.range):
                self._warnings.append(
                    _("The file gives {name} no range. Type it under Weapons.").format(name=weapon.name)
                )
                weapon = weapon.but(range="")
            self._weapons.append(weapon)
            self._stored.attacks[weapon.id] = stored

    def _name_of(self, trait: GcaElement) -> str:
        """A level can choose another name, and a template can put its race before one."""
        name, chosen = trait.title, trait.level_name
        if chosen:
            name = chosen if trait["name"].lower() in chosen.lower() else f"{name} ({chosen})"
        race = next((race for race in self._races if name.startswith(f"{race} ")), "")
        return f"{name[len(race) + 1 :]} ({race})" if race and is_injury_trait(name[len(race) + 1 :]) else name

    def _trait(self, trait: GcaElement, inner: tuple[Trait, ...] | None) -> Trait:
        name, level = self._name_of(trait), amount(trait["level"])
        leveled = "/" in trait["calcs/cost"] and not trait.level_name
        self._stored.costs[trait.id] = amount(trait["points"])
        self._arm(trait, trait.id)
        listed = amount(trait["calcs/premodspoints"] or trait["points"])
        first, second = [*map(amount, trait["calcs/cost"].split("/")), 0][:2]  # the costs of the first two levels
        per_level = second - first if leveled else 0
        reserve = []
        if trait["name"].lower() == "energy reserve" and leveled:
            pool = self._pools.setdefault(name, Stat(f"reserve{len(self._pools) + 1}", name, pool=True))
            reserve = [Bonus("stat", pool.key, 1, per_level=True)]
        return Trait(
            trait.id,
            name,
            notes=plain_text(trait["ref/usernotes"]),
            reference=trait["ref/page"],
            points=listed - per_level * level,
            per_level=per_level,
            levels=level if leveled else None,
            modifiers=tuple(_modifier(GcaElement(each), f"{trait.id}.{at}") for at, each in enumerate(trait.modifiers)),
            bonuses=(
                *self._bonuses(trait, level if leveled else None),
                *self._own_dr(trait, level if leveled else 0),
                *reserve,
                *situations_of(trait),
            ),
            children=inner,
        )

    def _learned(self, trait: GcaElement, owner: str = "") -> dict[str, Any]:
        attribute, _separator, difficulty = trait["type"].rpartition("/")
        if trait["level"] and not trait.keys:
            self._stored.levels[trait.id] = int(amount(trait["level"]))
        self._arm(trait, owner)
        return {
            "id": trait.id,
            "name": trait.name,
            "notes": plain_text(trait["ref/usernotes"]),
            "reference": trait["ref/page"],
            "specialization": trait["nameext"],
            "stat": "" if attribute == "Tech" else _STATS.get(attribute.lower(), "dx"),
            "difficulty": {"WC": "W"}.get(difficulty) or (difficulty if difficulty in ("E", "A", "H", "VH") else "A"),
            "points": 0 if trait.keys else max(0, amount(trait["points"])),
            "defaults": defaults_of(trait["ref/default"]),
        }

    def _skill(self, trait: GcaElement, inner: tuple[Skill, ...] | None) -> Skill:
        return Skill(**self._learned(trait), tech_level=trait["tl"], children=inner)

    def _spell(self, trait: GcaElement, inner: tuple[Spell, ...] | None) -> Spell:
        kept = _WITH_A_COST_TO_KEEP.fullmatch(trait["ref/castingcost"])
        cost, maintain = kept.groups() if kept else (trait["ref/castingcost"], "")
        figures = {"cost": cost, "maintain": maintain, "time": trait["ref/time"], "duration": trait["ref/duration"]}
        fields: dict[str, Any] = self._learned(trait, trait.id) | {
            key: text.removesuffix("#") for key, text in figures.items()
        }
        if any(text.endswith("#") for text in figures.values()):  # GCA's mark for a figure with exceptions
            fields["notes"] = "; ".join(filter(None, [fields["notes"], _("cost or time has exceptions in the book")]))
        return Spell(
            **fields,
            tags=tuple(each.strip() for each in trait["cat"].split(",") if each.strip()[:1].isalpha()),
            spell_class=trait["ref/class"],
            children=inner,
        )

    def _item(self, trait: GcaElement, inner: tuple[Item, ...] | None) -> Item:
        def among(table: str) -> bool:
            return self._loadout is None or any(
                e.get("idkey") == trait.id for e in self._loadout.iterfind(f"{table}/item")
            )

        count = amount(trait["count"] or "1")
        weight, cost = (amount(trait[f"calcs/precount{key}"]) for key in ("weight", "cost"))
        armor = armor_bonuses(trait, self._warnings) if among("armoritems") else ()
        shield = amount(trait["armordata/chardb"]) if among("armoritems") else 0
        self._arm(trait, trait.id)
        return Item(
            trait.id,
            trait.title,
            notes=trait.modifier_names,
            reference=trait["ref/page"],
            quantity=max(0, count),
            weight=weight * (POUNDS_PER_KILOGRAM if trait["ref/charunits"] == "kg" else 1),
            cost=cost,
            carried=among("items") or any(item.carried for item in inner or ()),
            bonuses=(
                *armor,
                *self._bonuses(trait, None),
                *situations_of(trait),
                *([Bonus("stat", "db", shield)] if shield else []),
            ),
            children=inner,
        )

    def read(self, fallback_name: str) -> Sheet:
        root = GcaElement(self._character)
        attributes = {trait["name"].lower(): trait for trait in self._listed("attributes")}
        if "st" not in attributes:
            raise Refusal(_("This GCA5 character has no attributes."))
        scores = {key: amount(attributes[name]["score"]) for name, key in _STATS.items() if name in attributes}
        equipment = _nested(self._listed("equipment"), self._item)
        traits = _nested(self._listed(*_TRAIT_LISTS), self._trait)
        skills, spells = _nested(self._listed("skills"), self._skill), _nested(self._listed("spells"), self._spell)
        for name in _NATURAL_ATTACKS:
            if name.lower() in attributes:
                self._arm(attributes[name.lower()], "")
        body, self._stored.dr = body_of(self._character, self._loadout, self._warnings)
        sheet = Sheet(
            new_id(),
            root["name"] or fallback_name,
            root["player"],
            title=root["vitals/race"],
            age=root["vitals/age"],
            height=root["vitals/height"],
            weight=root["vitals/weight"],
            appearance=root["vitals/appearance"],
            tl=max(0, min(12, int(amount(attributes["tech level"]["score"] if "tech level" in attributes else 3)))),
            budget=sum(amount(root[f"campaign/{key}points"]) for key in ("base", "logged", "other")),
            has_fp="fp" in scores,
            body=body,
            stats=tuple(self._pools.values()),
            traits=traits,
            skills=skills,
            spells=spells,
            weapons=tuple(self._weapons),
            equipment=equipment,
            notes="\n\n".join(filter(None, (plain_text(root["description"]), plain_text(root["notes"])))),
            portrait=read_portrait(root["vitals/portraitimage"], self._warnings),
        )
        for key in STANDARD:
            if key in scores and scores[key] != stat(sheet, key).value:
                sheet = with_score(sheet, key, scores.pop(key))
        self._stored.stats = scores
        return reconciled(sheet, self._stored, self._warnings)


def _modifier(source: GcaElement, key: str) -> Modifier:
    value = source["value"]
    modifier = Modifier(key, source.title, reference=source["page"], cost=amount(value))
    return modifier if "%" in value else modifier.but(unit="times" if re.search(r"[*x]", value) else "points")


def _nested(traits: list[GcaElement], convert: Any) -> tuple[Any, ...]:
    """Rows inside the parents and templates that list their keys."""
    waiting = {trait.id: trait for trait in traits}
    owned = {key for trait in traits for key in trait.keys}

    def build(trait: GcaElement) -> Any:
        del waiting[trait.id]
        inner = tuple(build(waiting[key]) for key in trait.keys if key in waiting)
        return convert(trait, inner or None)

    ordered = sorted(traits, key=lambda trait: trait.id in owned)
    return tuple(build(waiting[trait.id]) for trait in ordered if trait.id in waiting)


def characters_from(root: Element, fallback_name: str) -> list[Recruit]:
    found = [Recruit(_Reader(character).read(fallback_name)) for character in root.iterfind("character")]
    if not found:
        raise Refusal(_("This GCA5 file holds no character."))
    return found
