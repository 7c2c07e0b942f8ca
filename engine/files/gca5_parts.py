"""The pieces of a GCA5 save that have small languages of their own: defaults, attacks, armor and rich text."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from striprtf.striprtf import rtf_to_text

from engine.files.anatomy import ForeignLocation, body_from
from engine.files.gcs.amounts import amount
from engine.files.reconciling import StoredAttack
from engine.sheet.armor import split_dr
from engine.sheet.body import HUMANOID, Body, known_as, singular
from engine.sheet.rows import REACTION, Bonus, Default, DefaultKind, Weapon
from engine.text import signed
from engine.translation import _
from engine.values import new_id

_DEFAULT = re.compile(
    r'\s*"?(?:(?P<prefix>SK|ST):)?(?P<name>[^"(:]+?)(?: \((?P<detail>[^)]*)\))?(?:::(?P<field>\w+))?"?'
    r"\s*(?P<modifier>[+-]\s*\d{1,3})?\s*"
)
_LIST_ITEM = r'(?:"[^"]*"|\([^)]*\)|[^,])+'
_STAT_NAMES = {"st": "st", "dx": "dx", "iq": "iq", "ht": "ht", "will": "will", "per": "per", "perception": "per"}
_DEFENSES: dict[str, DefaultKind] = {"parrylevel": "parry", "blocklevel": "block"}
_REACTING = {"reaction": "", "appealing": _("from those attracted"), "unappealing": _("from those not attracted")}
_COVERAGE = {
    "head": "skull, face",
    "torso": "torso, vitals",
    "body": "neck, torso, vitals, groin",
    "limb": "arm, leg",
    "full suit": "neck, torso, vitals, groin, arm, leg, hand, foot",
    "skin": "skull, face, neck, torso, vitals, groin, arm, leg, hand, foot",
}


class GcaElement:
    """An element, read by the paths of its children."""

    def __init__(self, element: Element) -> None:
        self.element = element
        self.id = element.get("idkey") or new_id()

    def __getitem__(self, path: str) -> str:
        return (self.element.findtext(path) or "").strip()

    @property
    def name(self) -> str:
        """Without the mark that sorts it last in GCA's lists."""
        return self["name"].removeprefix("~")

    @property
    def title(self) -> str:
        return f"{self.name} ({self['nameext']})" if self["nameext"] else self.name

    @property
    def level_name(self) -> str:
        """What its level is called, unless that is left to one of GCA's macros."""
        listed = re.findall(_LIST_ITEM, self["calcs/levelnames"])
        names, level = (
            [each.strip(' "') for each in listed if not each.strip().startswith("[")],
            int(amount(self["level"])),
        )
        return names[level - 1] if 1 <= level <= len(names) and not re.search(r"[#%$@]\w", names[level - 1]) else ""

    @property
    def keys(self) -> list[str]:
        """The ids of the rows inside it."""
        return re.findall(r"\d+", f"{self['childkeylist']} {self['ref/pkids']}")

    @property
    def modifiers(self) -> list[Element]:
        return self.element.findall("modifiers/modifier")

    @property
    def modifier_names(self) -> str:
        return "; ".join(GcaElement(modifier).title for modifier in self.modifiers)


def plain_text(text: str) -> str:
    """Notes are either plain or RTF."""
    if not text.startswith(r"{\rtf"):
        return text
    letters: str = rtf_to_text(text, errors="replace")  # type: ignore[no-untyped-call]
    return letters.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def defaults_of(text: str) -> tuple[Default, ...]:
    found = []
    for piece in re.findall(_LIST_ITEM, text):
        match = _DEFAULT.fullmatch(piece[:200])
        if not match:
            continue
        name, modifier = match["name"].strip(), int((match["modifier"] or "0").replace(" ", ""))
        default = Default("skill", name, modifier, match["detail"] or "")
        if match["prefix"] == "SK":
            found.append(default.but(kind=_DEFENSES.get(match["field"], "skill")))
        elif name.lower() in _STAT_NAMES:
            found.append(Default("stat", _STAT_NAMES[name.lower()], modifier))
    return tuple(found)


def weapons_of(trait: GcaElement, owner: str) -> Iterator[tuple[Weapon, StoredAttack]]:
    for at, mode in enumerate(map(GcaElement, trait.element.iterfind("attackmodes/attackmode"))):
        if mode["chardamage"] in ("", "0d"):  # GCA also lists plain rolls here
            continue
        divisor = mode["chararmordivisor"]
        rest = f"{f'({divisor})' if divisor not in ('', '1') else ''} {mode['chardamtype']}".rstrip()
        dealt = mode["chardamage"].removeprefix("~")  # which marks a spell's dice for each point of energy
        rest += "/point" * (dealt != mode["chardamage"])
        muscle = re.match(r"(thr|sw)([+-]\d{1,3})?", mode["damage"])
        base = f"{muscle[1]}{signed(int(muscle[2])) if muscle[2] else ''}" if muscle else dealt
        weapon = Weapon(
            f"{trait.id}/{at}",
            trait.title,
            reference=trait["ref/page"],
            usage="" if mode["name"] in (trait["name"], "[Description]") else mode["name"],
            damage=base + rest,
            defaults=defaults_of(mode["skillused"]),
            strength=mode["charminst"],
            owner=owner,
            ranged=not mode["charreach"] and bool(mode["charrangemax"]),
            reach=mode["charreach"].removeprefix("~"),
            parry=mode["charparry"],
            accuracy=mode["characc"],
            range="/".join(filter(None, (mode["charrangehalfdam"], mode["charrangemax"]))),
            rate_of_fire=mode["charrof"],
            shots=mode["charshots"],
            bulk=mode["charbulk"],
            recoil=mode["charrcl"],
        )
        yield (
            weapon,
            StoredAttack(int(amount(mode["charskillscore"])), dealt + rest, mode["charparryscore"]),
        )


def _split_dr(text: str) -> dict[str, int]:
    """`4/2*` as the DR for "all", and what a condition adds to it."""
    first, _separator, second = text.partition("/")
    whole = int(amount(first))
    layers = split_dr(Bonus("dr", amount=whole), int(amount(second or first)))
    return {layer.against or "all": int(layer.amount) for layer in layers}


def armor_bonuses(item: GcaElement, warnings: list[str]) -> tuple[Bonus, ...]:
    written, places = item["armordata/chardr"], item["armordata/charlocation"]
    if not written or not places:
        return ()
    split = _split_dr(written)
    for condition in split.keys() - {"all"}:
        text = _("{name} has split DR {dr}. Its second figure is used for “{condition}”.")
        warnings.append(text.format(name=item.title, dr=written, condition=condition))
    target = ", ".join(_COVERAGE.get(singular(place), singular(place)) for place in places.split(","))
    return tuple(
        Bonus("dr", target, dr, against="" if kind == "all" else kind, flexible="*" in written)
        for kind, dr in split.items()
        if dr
    )


def body_of(character: Element, loadout: Element | None, warnings: list[str]) -> tuple[Body, dict[str, dict[str, int]]]:
    """The body, and the DR that is stored for each location: the current loadout's, where there is one."""
    items = (loadout.findall("body/bodyitem") if loadout is not None else []) or character.findall("body/bodyitem")
    armored = {singular(item["name"]): item for item in map(GcaElement, items)}
    lines = tuple(
        ForeignLocation(
            "Eyes" if line["location"] == "Eye" else line["location"],
            line["roll"],
            int(amount(line["penalty"])),
            int(amount(item["basedr"])) if (item := armored.get(singular(line["location"]))) else 0,
        )
        for line in map(GcaElement, character.findall("hitlocationtable/hitlocationline")[:500])
    )
    if not lines:
        warnings.append(_("The file has no hit location table, so the body is humanoid."))
    body = body_from(character.findtext("hitlocationtable/name") or "Body", lines) if lines else HUMANOID
    stored = {}
    for location in body.locations:
        names = sorted(known_as(location) & armored.keys(), key=len)
        if names:
            stored[location.id] = _split_dr(armored[names[-1]]["dr"])
    return body, stored


def situations_of(trait: GcaElement) -> Iterator[Bonus]:
    """Reaction modifiers, and the bonuses that hold only in some situations."""
    for path in ("bonuses/bonus", "conditionals/bonus"):
        for bonus in map(GcaElement, trait.element.iterfind(path)):
            target, when, size = bonus["targetname"].lower(), bonus["notes"], amount(bonus["value"])
            when = when and _("when {situation}").format(situation=when)
            if size and target in _REACTING:
                yield Bonus("note", " ".join(filter(None, [REACTION, _REACTING[target], when])), size)
            elif size and when and path.startswith("conditionals"):
                names = re.sub(r'\b\w\w:|["()]', "", target)
                names = names.upper() if len(names) == 2 else names.title()
                yield Bonus("note", _("to {what} {when}").format(what=names, when=when), size)
