"""The parts of a GCS file that we read, under the old and the new key names alike. Other keys are skipped unread."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from engine.errors import Refusal
from engine.limits import Number
from engine.translation import _

CURRENT_VERSION = 5
Loose = Number | str  # a number in some versions and text in others


class _Record(Struct, frozen=True, gc=False):
    pass


class Criterion(_Record, frozen=True):
    compare: str = ""
    qualifier: Loose = ""


class Feature(_Record, frozen=True):
    type: str = ""
    amount: Number = 0
    per_level: bool = False
    leveled: bool = False
    per_die: bool = False
    percent: bool = False
    switchable: bool = False
    attribute: str = ""
    limitation: str = ""
    percentage: Number = 0
    location: str = ""
    locations: tuple[str, ...] = ()
    selection_type: str = ""
    match: str = ""
    situation: str = ""
    reduction: Loose = ""
    name: Criterion | None = None
    specialization: Criterion | str = ""
    usage: Criterion | None = None
    tags: Criterion | None = None
    category: Criterion | None = None
    level: Criterion | None = None
    switch_type: str = ""
    switch_type_value: bool = False


class Default(_Record, frozen=True):
    type: str = ""
    name: Criterion | str = ""
    specialization: Criterion | str = ""
    modifier: Number = 0


class Prereq(_Record, frozen=True):
    type: str = ""
    has: bool = False
    all: bool = False
    when_tl: Criterion | None = None
    name: Criterion | None = None
    level: Criterion | None = None
    notes: Criterion | None = None
    specialization: Criterion | None = None
    tags: Criterion | None = None
    qualifier: Criterion | None = None
    quantity: Criterion | None = None
    sub_type: str = ""
    which: str = ""
    combined_with: str = ""
    prereqs: "tuple[Prereq, ...]" = ()


class Damage(_Record, frozen=True):
    type: str = ""
    st: str = ""
    base: Loose = ""
    base_leveled: Loose = ""
    leveled: bool = False
    st_mul: Number = 1
    armor_divisor: Number = 1
    modifier_per_die: Number = 0
    fragmentation: str = ""
    fragmentation_type: str = ""
    fragmentation_armor_divisor: Number = 1


class Results(_Record, frozen=True):
    """The `calc` of any row."""

    value: Loose | None = None
    current: Number | None = None
    points: Number | None = None
    level: Number | None = None
    resolved_notes: str = ""
    resolved_text: str = ""
    weight: Loose | None = None
    extended_weight: Loose | None = None
    extended_value: Loose | None = None
    damage: str = ""
    parry: Loose = ""
    block: Loose = ""
    roll_range: str = ""
    dr: Number | dict[str, Number] | None = None


NO_RESULTS = Results()


class Weapon(_Record, frozen=True):
    id: str = ""
    type: str = ""
    hide: bool = False
    damage: Damage | str = ""
    usage: str = ""
    usage_notes: str = ""
    strength: Loose = ""
    reach: Loose = ""
    parry: Loose = ""
    block: Loose = ""
    accuracy: Loose = ""
    range: Loose = ""
    rate_of_fire: Loose = ""
    shots: Loose = ""
    bulk: Loose = ""
    recoil: Loose = ""
    defaults: tuple[Default, ...] = ()
    calc: Results = NO_RESULTS


class Modifier(_Record, frozen=True):
    id: str = ""
    disabled: bool = False
    name: str = ""
    replacements: dict[str, str] | None = None
    reference: str = ""
    notes: str = ""
    local_notes: str = ""
    cost: Loose = 0
    cost_adj: Loose = ""
    cost_type: str = ""
    weight: Loose = ""
    weight_type: str = ""
    cost_is_per_level: bool = False
    cost_is_per_pound: bool = False
    weight_is_per_level: bool = False
    affects: str = ""
    levels: Loose = 0
    use_level_from_trait: bool = False
    features: tuple[Feature, ...] = ()
    children: "tuple[Modifier, ...]" = ()


class Row(_Record, frozen=True):
    """A trait, skill, spell, item or note, or a container of them."""

    id: str = ""
    type: str = ""
    name: str = ""
    description: str = ""
    reference: str = ""
    notes: str = ""
    local_notes: str = ""
    userdesc: str = ""
    text: str = ""
    markdown: str = ""
    tags: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    replacements: dict[str, str] | None = None
    disabled: bool = False
    switched_on: bool = False
    container_type: str = ""
    base_points: Number = 0
    points_per_level: Number = 0
    can_level: bool = False
    max_levels: Loose = ""
    prereqs: Prereq | None = None
    levels: Loose | None = None
    level: Loose | None = None
    cr: Number = 0
    cr_adj: str = ""
    frequency: Number = 0
    round_down: bool = False
    specialization: str = ""
    tech_level: Loose = ""
    difficulty: str = ""
    points: Number = 0
    encumbrance_penalty_multiplier: Number = 0
    default: Default | None = None
    defaulted_from: Default | None = None
    defaults: tuple[Default, ...] = ()
    limit: Number | None = None
    college: tuple[str, ...] | str = ()
    power_source: str = ""
    spell_class: str = ""
    casting_cost: Loose = ""
    maintenance_cost: Loose = ""
    casting_time: Loose = ""
    duration: Loose = ""
    resist: str = ""
    base_skill: str = ""
    prereq_count: Number = 0
    quantity: Number | None = None
    equipped: bool = False
    rated_strength: Number = 0
    uses: Number = 0
    max_uses: Number = 0
    ignore_weight_for_skills: bool = False
    value: Loose = ""
    base_value: Loose = ""
    weight: Loose = ""
    base_weight: Loose = ""
    modifiers: tuple[Modifier, ...] = ()
    features: tuple[Feature, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    melee_weapons: tuple[Weapon, ...] = ()
    ranged_weapons: tuple[Weapon, ...] = ()
    children: "tuple[Row, ...] | None" = None
    calc: Results = NO_RESULTS


class Definition(_Record, frozen=True):
    id: str = ""
    type: str = ""
    name: str = ""
    base: Loose = ""
    attribute_base: Loose = ""
    cost_per_point: Number = 0
    cost_adj_percent_per_sm: Number = 0


class Attribute(_Record, frozen=True):
    attr_id: str = ""
    adj: Number = 0
    damage: Number = 0
    calc: Results = NO_RESULTS


class Location(_Record, frozen=True):
    id: str = ""
    table_name: str = ""
    choice_name: str = ""
    slots: Number = 0
    hit_penalty: Number = 0
    dr_bonus: Number = 0
    sub_table: "Table | None" = None
    calc: Results = NO_RESULTS


class Table(_Record, frozen=True):
    name: str = ""
    roll: str = "3d"
    locations: tuple[Location, ...] = ()


class Settings(_Record, frozen=True):
    attributes: tuple[Definition, ...] = ()
    body_type: Table | None = None
    hit_locations: Table | None = None
    damage_progression: str = ""
    default_weight_units: str = "lb"
    base_will_on_10: bool = False
    base_per_on_10: bool = False
    use_know_your_own_strength: bool = False
    use_modifying_dice_plus_adds: bool = False
    use_multiplicative_modifiers: bool = False
    use_reduced_swing: bool = False
    use_thrust_equals_swing_minus_2: bool = False


class Profile(_Record, frozen=True):
    name: str = ""
    player_name: str = ""
    title: str = ""
    gender: str = ""
    age: Loose = ""
    height: Loose = ""
    weight: Loose = ""
    hair: str = ""
    eyes: str = ""
    skin: str = ""
    handedness: str = ""
    race: str = ""
    birthday: str = ""
    religion: str = ""
    organization: str = ""
    notes: str = ""
    tech_level: Loose = ""
    SM: Number = 0
    body_type: str = ""
    portrait: str = ""


class Totals(_Record, frozen=True):
    thrust: str = ""
    swing: str = ""
    basic_lift: Loose = ""
    dodge: tuple[Number, ...] = ()


class Award(_Record, frozen=True):
    when: str = ""
    points: Number = 0
    reason: str = ""


class File(_Record, frozen=True):
    """A sheet, a template or a library list."""

    id: str = ""
    type: str = ""
    version: Loose = 0
    profile: Profile | None = None
    settings: Settings = Settings()
    total_points: Number = 0
    points_record: tuple[Award, ...] = ()
    attributes: tuple[Attribute, ...] = ()
    traits: tuple[Row, ...] = ()
    advantages: tuple[Row, ...] = ()
    skills: tuple[Row, ...] = ()
    spells: tuple[Row, ...] = ()
    equipment: tuple[Row, ...] = ()
    other_equipment: tuple[Row, ...] = ()
    notes: tuple[Row, ...] | str = ()
    rows: tuple[Row, ...] | None = None
    calc: Totals | None = None
    # Version 1 has scores and offsets in place of `attributes`.
    ST: Number | None = None
    DX: Number = 10
    IQ: Number = 10
    HT: Number = 10
    HP_adj: Number = 0
    FP_adj: Number = 0
    will_adj: Number = 0
    per_adj: Number = 0
    speed_adj: Number = 0
    move_adj: Number = 0
    hp_damage: Number = 0
    fp_damage: Number = 0
    current_hp: Loose = ""
    current_fp: Loose = ""
    body_type: Table | None = None  # of a template

    @property
    def is_template(self) -> bool:
        has_rows = any((self.traits, self.advantages, self.skills, self.spells, self.equipment, self.notes))
        is_sheet = self.attributes or self.ST is not None or self.profile
        return self.type == "template" or (not is_sheet and (has_rows or self.id.startswith("B")))


R = TypeVar("R")
_DECODER = msgspec.json.Decoder(File, strict=False)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None and each != ""}
    return [_without_nulls(each) for each in value if each is not None] if isinstance(value, list) else value


def convert(tree: Any, kind: type[R]) -> R:
    try:
        return msgspec.convert(_without_nulls(tree), kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(_("This is not a GCS file that can be read: {error}.").format(error=error)) from None


def decode(data: bytes) -> File:
    try:
        try:
            return _DECODER.decode(data)
        except msgspec.ValidationError:  # scripts write null, or "", where GCS leaves a key out
            return convert(msgspec.json.decode(data), File)
    except msgspec.DecodeError as error:
        raise Refusal(
            _("The file is not valid JSON: {json_fault}.").format(json_fault=json_fault(data, error))
        ) from None


def json_fault(data: bytes, error: Exception) -> str:
    reason, _separator, offset = str(error).removeprefix("JSON is malformed: ").partition(" (byte ")
    if not offset:
        return reason.lower()
    line = data.count(b"\n", 0, int(offset.rstrip(")"))) + 1
    reason = _("merge conflict markers") if b"<<<<<<<" in data else reason
    return _("{reason} on line {line}").format(reason=reason, line=line)
