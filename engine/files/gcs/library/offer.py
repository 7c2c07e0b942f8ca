"""A library entry or a template, with what has been chosen from it, and the sheet that this gives."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from engine.campaign.roster import USUAL_BUDGET, Recruit
from engine.errors import Refusal
from engine.files.disk import without_mark
from engine.files.gcs import schema
from engine.files.gcs.character import body_of, notes_in
from engine.files.gcs.data import Json, listed_under
from engine.files.gcs.library.choices import Rule, rule_in_name
from engine.files.gcs.library.index import Entry
from engine.files.gcs.library.option import Option
from engine.files.reconciling import left_out_warning
from engine.sheet.body import Body
from engine.sheet.bonuses import active_traits
from engine.sheet.model import Sheet
from engine.sheet.points import points_spent
from engine.sheet.rows import Item, Learned, Trait
from engine.sheet.tree import children, is_group, leaves, rebuilt, replaced, row_by_id, walk
from engine.sheet.unarmed import NATURAL_ATTACKS, unarmed_attacks
from engine.text import listed
from engine.translation import _
from engine.values import new_id

_TABLES = {
    "traits": ("traits", "advantages"),
    "skills": ("skills",),
    "spells": ("spells",),
    "equipment": ("equipment",),
}


def _kind(row: Learned) -> tuple[object, ...]:
    return row.name.lower(), row.specialization.lower(), row.stat, row.difficulty, row.defaults[:1] * (not row.stat)


def _merged(known: tuple[Any, ...], new: Sequence[Any], open_ones: set[str]) -> tuple[Any, ...]:
    """The points in a skill or spell that is there already go to that one."""
    first, more = dict[tuple[object, ...], str](), dict[str, float]()
    for row in leaves(known):
        first.setdefault(_kind(row), row.id)

    def unless_known(row: Learned) -> list[Learned]:
        if is_group(row):
            return [row] if children(row) or row.id not in filled else []
        if row.id in open_ones or (same := first.setdefault(_kind(row), row.id)) == row.id:
            return [row]
        more[same] = more.get(same, 0) + row.points
        return []

    filled = {row.id for row, _depth in walk(new) if children(row)}
    rows = (*known, *rebuilt(tuple(new), unless_known))
    return rebuilt(rows, lambda row: [row.but(points=row.points + more[row.id]) if row.id in more else row])


def _placed(known: tuple[Any, ...], new: Sequence[Any], place: str) -> tuple[Any, ...]:
    new = [new[0].but(id=place), *new[1:]]
    rows = rebuilt(known, lambda row: new if row.id == place else [row])
    return (*known, *new) if rows is known else rows


class Offer:
    def __init__(self, title: str, roots: list[Option], notes: str = "") -> None:
        self.title, self.roots, self.notes = title, roots, notes
        self.body: Body | None = None
        self.warnings: list[str] = []  # about that body
        self.target = ""  # the trait or item that a modifier is for
        self.place = ""  # the id of the new, empty row that it is typed in
        self.is_template = False
        self.has_level = False  # it was typed with one

    def options(self) -> Iterator[Option]:
        return (each for root in self.roots for each in root.walk())

    def picked(self) -> list[Option]:
        return [each for each in self.options() if each.is_picked]

    def open_choices(self) -> list[Option]:
        return [each for each in self.picked() if each.rule and not each.rule.allows(each.tally())]

    def placeholders(self) -> list[tuple[Option, str]]:
        return [(each, key) for each in self.picked() if each.owner is each for key in each.placeholders()]

    @property
    def asks_something(self) -> bool:
        root = self.roots[0] if len(self.roots) == 1 else None
        if not root or self.is_template or root.children or root.placeholders():
            return True
        return not self.has_level and bool(root.modifiers or root.amount_key == "levels")

    def leave_out_what_is_had(self, sheet: Sheet) -> None:
        """A trait that can only be had once is not paid for twice."""
        had = {each.name.lower() for each in active_traits(sheet) if not is_group(each)}
        had |= {NATURAL_ATTACKS.lower()} if any(each.natural for each in leaves(sheet.weapons)) else set()
        for each in self.options():
            is_single = each.table == "traits" and not (each.is_group or each.amount_key or each.placeholders())
            if is_single and each.row.name.lower() in had:
                each.ticked, each.remark = False, _("on the sheet already")

    def _modified(self, sheet: Sheet) -> Sheet:
        modifier = self.roots[0]
        table = "traits" if modifier.table == "modifiers" else "equipment"
        rows: tuple[Trait | Item, ...] = getattr(sheet, table)
        row = row_by_id(rows, self.target)
        if row is None:
            raise Refusal(
                _("There is no trait to add it to.") if table == "traits" else _("There is no item to add it to.")
            )
        new = modifier.row.but(id=self.place or modifier.key, enabled=True)
        others = (each for each in row.modifiers if each.id != new.id and (each.enabled or each.name != new.name))
        return sheet.with_field(table, replaced(rows, row.with_field("modifiers", (*others, new))))

    def applied(self, sheet: Sheet) -> Sheet:
        picked = [each for each in self.picked() if each.owner is each]
        is_first_template = self.is_template and sheet.budget == USUAL_BUDGET and not points_spent(sheet).value
        lost = [name for each in picked for name in each.left_out]
        if warnings := self.warnings + ([left_out_warning(lost)] if lost else []):
            sheet = sheet.but(warnings=(*sheet.warnings, *warnings))
        if self.roots and self.roots[0].is_modifier:
            return self._modified(sheet)
        unanswered = {
            each.key for each in picked if "@" in str(each.data.get("specialization")) and not each.is_answered
        }
        added: dict[str, str] = {}  # the id that each row has on the sheet
        for table in _TABLES:
            new = [row for root in self.roots if root.table == table and root.ticked for row in root.rows()]
            if new:
                known = getattr(sheet, table)
                if self.place:
                    rows = _placed(known, new, self.place)
                else:
                    rows = _merged(known, new, unanswered) if table in ("skills", "spells") else (*known, *new)
                sheet = sheet.with_field(table, rows)
                added |= {row.id: row.id for row, _depth in walk(rows)} | (
                    {new[0].id: self.place} if self.place else {}
                )
        sheet = sheet.but(
            weapons=(*sheet.weapons, *(w.but(owner=added[e.key]) for e in picked if e.key in added for w in e.weapons)),
            notes="\n\n".join(filter(None, [sheet.notes, self.notes])),
            body=self.body or sheet.body,
        )
        return sheet.but(budget=max(sheet.budget, points_spent(sheet).value)) if is_first_template else sheet


def _is_plain_group(option: Option) -> bool:
    """Not a meta-trait, nor a bag or a kit."""
    is_a_thing = any(map(option.data.get, ("container_type", "base_weight", "base_value")))
    return bool(option.children) and not option.is_modifier and not is_a_thing


def _untick_choices(offer: Offer) -> None:
    for group in offer.options():
        for each in group.children if group.rule else ():
            each.ticked = False


def template_offer(data: bytes, title: str, reading_names: bool = True) -> Offer:
    """With `reading_names`, a group whose name calls for a choice is one, though GCS would take all of it."""
    file = schema.decode(data := without_mark(data))
    if not file.is_template:
        raise Refusal(_("This is not a GCS template."))
    tree: Json = msgspec.json.decode(data)
    roots = [Option(table, row, file.version) for table, keys in _TABLES.items() for row in listed_under(tree, *keys)]
    notes = file.notes if isinstance(file.notes, str) else "\n\n".join(filter(None, notes_in(file.notes)))
    offer = Offer(title, roots, notes)
    if file.body_type:
        offer.body = body_of(file, schema.Profile(), offer.warnings)[0]
    offer.is_template = True
    loadouts = [each for each in roots if each.table == "equipment" and _is_plain_group(each) and not each.row.equipped]
    for each in loadouts if reading_names and len(loadouts) > 1 else ():
        each.ticked, each.remark = False, _("one of the loadouts")
    for each in offer.options():
        if each.table == "equipment" and "equipped" not in each.data:
            each.set(equipped=True)
        if reading_names and _is_plain_group(each) and not each.rule:
            name = str(each.data.get("name") or each.data.get("description") or "")
            each.rule = rule_in_name(name, len(each.children), each.points())
    _untick_choices(offer)
    return offer


def offer_of(entry: Entry) -> Offer:
    """A row comes ready to use: worn, and with a point in it. A plain group is a list to choose from."""
    if entry.data is None:
        return template_offer(entry.file.read(), entry.name)
    offer = Offer(entry.name, [Option(entry.kind, msgspec.json.decode(entry.data), entry.version)])
    for each in offer.options():
        if each.table == "equipment":
            each.set(equipped=True, quantity=each.data.get("quantity") or 1)
        elif each.table in ("skills", "spells") and not (each.is_group or each.data.get("points")):
            each.set(points=3 if each.row.difficulty == "W" else 1 + (not each.row.stat and each.row.difficulty == "H"))
        if _is_plain_group(each) and not each.rule:
            each.rule = Rule(False, "")
    _untick_choices(offer)
    return offer


def character_with(template: bytes, name: str) -> Recruit:
    """A new character with a template, and none of its choices made."""
    offer = template_offer(template, name, reading_names=False)
    sheet = offer.applied(Sheet(new_id(), name, budget=USUAL_BUDGET))
    weapons = sheet.weapons if any(each.natural for each in sheet.weapons) else (*unarmed_attacks(), *sheet.weapons)
    left = [each.title for each in offer.open_choices()]
    warnings = [_("These choices of the template are not made: {names}.").format(names=listed(left))] * bool(left)
    return Recruit(sheet.but(weapons=weapons, warnings=(*sheet.warnings, *warnings)))
