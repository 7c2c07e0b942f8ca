"""The current file format: every key, its type, and what leaving it out means.

Nothing here comes from the rest of the engine, so no change there can change what a file means. Attributes are named
as in the engine; where that is renamed, `field(name=...)` keeps the key. Limits and the words that a text may be are
checked as a record is converted.
"""

from msgspec import Struct

FORMAT = "woundtrack"
VERSION = 2
Terms = tuple[tuple[str, float], ...]


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Bonus(Record, frozen=True):
    kind: str
    target: str = ""
    amount: float = 0
    per_level: bool = False
    specialization: str = ""
    tag: str = ""
    against: str = ""
    flexible: bool = False
    scope: str = "skill"
    per_die: bool = False
    from_relative: int | None = None
    aspect: str = ""
    percent: bool = False
    usage: str = ""
    category: str = ""
    hardened: int = 0
    ablation: str = ""


class Default(Record, frozen=True):
    kind: str
    name: str
    modifier: int = 0
    specialization: str = ""


class Need(Record, frozen=True):
    kind: str
    name: str = ""
    detail: str = ""
    compare: str = ""
    amount: float = 0
    has: bool = True
    parts: "tuple[Need, ...]" = ()


class Row(Record, frozen=True):
    id: str
    name: str = ""
    notes: str = ""
    reference: str = ""


class Modifier(Row, frozen=True):
    cost: float = 0
    unit: str = "percent"
    levels: float = 0
    affects: str = "total"
    enabled: bool = True
    bonuses: tuple[Bonus, ...] = ()
    per_trait_level: bool = False


class Trait(Row, frozen=True):
    points: float = 0
    per_level: float = 0
    levels: float | None = None
    self_control: int = 0
    frequency: int = 0
    round_down: bool = False
    adjustment: float = 0
    enabled: bool = True
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    alternatives: bool = False
    counts_as: str = ""
    tags: tuple[str, ...] = ()
    needs: tuple[Need, ...] = ()
    foreign: str = ""
    children: "tuple[Trait, ...] | None" = None


class Learned(Row, frozen=True):
    specialization: str = ""
    stat: str = "dx"
    difficulty: str = "A"
    points: float = 1
    defaults: tuple[Default, ...] = ()
    limit: int | None = None
    adjustment: int = 0
    tags: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    needs: tuple[Need, ...] = ()
    foreign: str = ""


class Skill(Learned, frozen=True):
    tech_level: str = ""
    encumbrance: int = 0
    children: "tuple[Skill, ...] | None" = None


class Spell(Learned, frozen=True):
    stat: str = "iq"
    difficulty: str = "H"
    source: str = ""
    spell_class: str = ""
    cost: str = ""
    maintain: str = ""
    time: str = ""
    duration: str = ""
    resist: str = ""
    categories: tuple[str, ...] = ()
    children: "tuple[Spell, ...] | None" = None


class Weapon(Row, frozen=True):
    usage: str = ""
    damage: str = ""
    per_die: float = 0
    leveled: bool = False
    damage_per_level: str = ""
    muscle_per_level: bool = False
    strength_from: str = "striking"
    strength_times: float = 1
    defaults: tuple[Default, ...] = ()
    adjustment: int = 0
    strength: str = ""
    owner: str = ""
    natural: bool = False
    ranged: bool = False
    reach: str = ""
    parry: str = ""
    block: str = ""
    accuracy: str = ""
    range: str = ""
    rate_of_fire: str = ""
    shots: str = ""
    bulk: str = ""
    recoil: str = ""
    grip: str = ""
    missile: str = ""
    mastered: bool = False
    ammunition: str = ""
    children: "tuple[Weapon, ...] | None" = None


class Change(Record, frozen=True):
    amount: float = 0
    unit: str = "plus"
    stage: str = "original"
    per_level: bool = False
    per_pound: bool = False


class ItemModifier(Row, frozen=True):
    cost: Change = Change()
    weight: Change = Change()
    enabled: bool = True
    bonuses: tuple[Bonus, ...] = ()


class Item(Row, frozen=True):
    quantity: float = 1
    weight: float = 0
    cost: float = 0
    carried: bool = True
    equipped: bool = True
    levels: float | None = None
    lightens: float = 0
    lightens_by: float = 0
    rated_st: int = 0
    uses: int = 0
    max_uses: int = 0
    tags: tuple[str, ...] = ()
    modifiers: tuple[ItemModifier, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    needs: tuple[Need, ...] = ()
    foreign: str = ""
    children: "tuple[Item, ...] | None" = None


class Award(Row, frozen=True):
    points: float = 0
    date: str = ""


class Location(Row, frozen=True):
    kind: str = "torso"
    rolls: tuple[int, int] | None = None
    to_hit: int = 0
    dr: int = 0
    paired: bool = False
    tags: tuple[str, ...] = ()


class Body(Record, frozen=True):
    name: str
    locations: tuple[Location, ...]
    dice: int = 3


_HUMANOID = Body(
    "Humanoid",
    (
        Location("eyes", "Eyes", kind="eye", to_hit=-9, paired=True),
        Location("skull", "Skull", kind="skull", rolls=(3, 4), to_hit=-7, dr=2),
        Location("face", "Face", kind="face", rolls=(5, 5), to_hit=-5),
        Location("right leg", "Right Leg", kind="limb", rolls=(6, 7), to_hit=-2),
        Location("right arm", "Right Arm", kind="limb", rolls=(8, 8), to_hit=-2),
        Location("torso", "Torso", rolls=(9, 10)),
        Location("groin", "Groin", kind="groin", rolls=(11, 11), to_hit=-3),
        Location("left arm", "Left Arm", kind="limb", rolls=(12, 12), to_hit=-2),
        Location("left leg", "Left Leg", kind="limb", rolls=(13, 14), to_hit=-2),
        Location("hands", "Hands", kind="extremity", rolls=(15, 15), to_hit=-4, paired=True),
        Location("feet", "Feet", kind="extremity", rolls=(16, 16), to_hit=-4, paired=True),
        Location("neck", "Neck", kind="neck", rolls=(17, 18), to_hit=-5),
        Location("vitals", "Vitals", kind="vitals", to_hit=-3),
    ),
)


class Stat(Record, frozen=True):
    key: str
    name: str
    base: str = ""
    start: float = 0
    cost: float = 0
    size_discount: float = 0
    pool: bool = False


class Sheet(Record, frozen=True):
    id: str
    name: str = ""
    player: str = ""
    title: str = ""
    gender: str = ""
    male: bool = False
    left_handed: bool = False
    age: str = ""
    height: str = ""
    weight: str = ""
    appearance: str = ""
    tl: int = 3
    metric: bool = False
    progression: str = "basic"
    dice_for_adds: bool = False
    multiply_modifiers: bool = False
    has_fp: bool = True
    money: float = 0
    budget: float = 0
    bought: dict[str, float] = {}
    adjustments: dict[str, float] = {}
    stats: tuple[Stat, ...] = ()
    body: Body = _HUMANOID
    traits: tuple[Trait, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    equipment: tuple[Item, ...] = ()
    awards: tuple[Award, ...] = ()
    notes: str = ""
    gathered_as: str = ""
    warnings: tuple[str, ...] = ()
    portrait: bytes = b""
    source: bytes = b""  # packed with zlib
    exported: bytes = b""  # the same
    source_name: str = ""


class Dice(Record, frozen=True):
    count: int = 0
    adds: int = 0
    times: int = 1
    sides: int = 6


class Hit(Record, frozen=True):
    amount: Dice
    type: str = "injury"
    divisor: float = 1
    parts: tuple[str, ...] = ()
    random: bool = False
    ignores_dr: bool = False
    area: bool = False
    explosion: bool = False
    distance: int = 0
    source: str = ""
    facing: str = "front"
    internal: bool = False
    times: int = 1
    halved: bool = False
    dr_halved: int = 0
    falling: bool = False
    doubles_shock: bool = False
    knocks_down: bool = False
    follow_up: "Hit | None" = None


class Crippled(Record, frozen=True):
    part: str
    name: str
    duration: str = "unrolled"
    left: int = 0
    repaired: bool = False


class Timed(Record, frozen=True):
    name: str
    left: int | None = None
    penalty: int = 0
    changes: tuple[tuple[str, int], ...] = ()
    until: str = ""
    until_name: str = ""
    is_ending: bool = False


class Repeat(Record, frozen=True):
    name: str
    hit: Hit
    every: int
    left: int
    cycles: int
    resist: int | None = None


class Condition(Record, frozen=True):
    level: int = 0
    days_left: float = 0
    successes: float = 0
    bane_level: int = 0
    shock_treated: bool = False
    fp_lost: int = 0
    shock: int = 0
    fresh_shock: int = 0
    in_turn: bool = False
    stunned: bool = False
    mental_stun: bool = False
    posture: str = "standing"
    must_stay_conscious: bool = False
    knocked_out: bool = False
    collapsed: bool = False
    coma: bool = False
    mortal: bool = False
    failed_surgeries: int = 0
    dead: bool = False
    bleeding: bool = False
    bleeding_successes: int = 0
    bleeding_for: int = 0
    mortal_for: int = 0
    out_for: int = 0
    regenerating_for: int = 0
    catching_breath_for: int = 0
    cared_for: int = 0
    rested_for: int = 0
    crippled: tuple[Crippled, ...] = ()
    timed: tuple[Timed, ...] = ()
    repeats: tuple[Repeat, ...] = ()


class IncomingWound(Record, frozen=True):
    level: int = 0
    part: str = ""
    destroys: bool = False
    bleeds: str = "never"
    crushing: bool = False
    overwhelming: bool = False
    fatigue: int = 0
    reason: str = ""
    bane: bool = False
    doubles_shock: bool = False
    knocks_down: bool = False
    follow_up: Hit | None = None


class Aftermath(Record, frozen=True):
    wound: int = 0
    tender: str | None = None
    calls_knockdown: bool = False
    knockdown: int = 0
    doubles_shock: bool = False


class Blow(Record, frozen=True):
    attacker: str = ""
    attacker_name: str = ""
    target: str = ""
    target_name: str = ""
    weapon: str = ""
    hit: Hit | None = None
    facing: str = "front"
    to_hit: Terms = ()
    to_defend: Terms = ()
    missile: str = ""
    is_light: bool = False
    shots: int = 1
    recoil: int = 1
    strays: bool = False
    again: int = 0
    declared: Hit | None = None


class DefenseChoice(Record, frozen=True):
    kind: str | None = None
    weapon: str = ""
    retreat: bool = False
    drop: bool = False
    overruled: bool = False


class Contestant(Record, frozen=True):
    who: str
    name: str
    skill: str
    terms: Terms


class Price(Record, frozen=True):
    cost: int = 0
    pool: str = "fp"
    burnt: int = 0
    in_full: bool = False


class Step(Record, frozen=True):
    """Any step. Its kind, in `kinds.STEPS`, says which of the other keys it has."""

    step: str = ""
    hit: Hit | None = None
    incoming: IncomingWound | None = None
    aftermath: Aftermath | None = None
    place: str | None = None
    penalty: int = 0
    acts: bool = True
    name: str | None = None
    part: str = ""
    skill: int | None = None
    terms: Terms = ()
    physician: int | None = None
    points: int | None = None
    tl: int = 8
    dice: Dice | None = None
    size_adjusted: bool = False
    crippled: Crippled | None = None
    months_saved: int = 0
    first_aid: bool = False
    cpr: bool = False
    heart_attack: bool = False
    blow: Blow | None = None
    hits: int = 1
    critical: bool = False
    choice: DefenseChoice = DefenseChoice()
    tried: str | None = None
    own: Contestant | None = None
    other: Contestant | None = None
    to_beat: int | None = None
    is_feint: bool = False
    who: str = ""
    price: Price | None = None
    spell: str = ""
    sustain: bool = False
    modifier: int = 0


class Supplies(Record, frozen=True):
    spent: dict[str, int] = {}
    wear: dict[str, int] = {}
    fired: dict[str, int] = {}
    used: dict[str, int] = {}
    tries: dict[str, int] = {}


class Prepared(Record, frozen=True):
    kind: str
    foe: str
    amount: int
    weapon: str = ""


class Stance(Record, frozen=True):
    maneuver: str = ""
    favored: str | None = None
    prepared: Prepared | None = None
    parried: tuple[str, ...] = ()
    blocked: bool = False
    retreated: str = ""
    swung: tuple[str, ...] = ()
    held: str = ""
    dropped: tuple[tuple[str, int], ...] = ()
    reloading: int = 0
    reloaded: str = ""
    spells: tuple[str, ...] = ()
    sustained: str = ""
    last_weapon: str = ""
    last_foe: str = ""
    last_yards: float = 0


class Combatant(Record, frozen=True):
    id: str
    sheet: str
    number: int = 0
    side: str = "Party"
    encounter: str = ""
    auto_roll: bool = False
    gm_notes: str = ""
    condition: Condition = Condition()
    agenda: tuple[Step, ...] = ()
    before_hit: Condition | None = None
    supplies: Supplies = Supplies()
    wear_before_hit: dict[str, int] = {}
    stance: Stance = Stance()
    stance_before_hit: Stance = Stance()


class DamageBreakdown(Record, frozen=True):
    damage: int = 0
    armor: int = 0
    dr: int = 0
    through: int = 0
    blunt: int = 0
    vulnerability: int = 1
    wounding: tuple[int, int] = (1, 1)
    reduction: int = 1
    injury: int = 0
    hardened: bool = False


class Endangered(Record, frozen=True):
    who: str
    name: str
    condition: Condition


class Event(Record, frozen=True):
    """Any event. Its kind, in `kinds.EVENTS`, says which of the other keys it has."""

    event: str = ""
    what: str = ""
    name: str = ""
    level: int = 0
    amount: float = 0
    dice: Dice = Dice(3)
    total: int = 0
    modifier: int = 0
    terms: Terms = ()
    hit: Hit | None = None
    breakdown: DamageBreakdown | None = None
    yards: int = 0
    target: int = 0
    injury: int = 0
    left: int = 0
    full: int = 0
    on: bool = False
    seconds: int = 0
    timed: Timed | None = None
    repeat: Repeat | None = None
    endangered: tuple[Endangered, ...] = ()
    text: str = ""


class LogEntry(Record, frozen=True, kw_only=True):
    time: int
    who: str = ""
    name: str = ""
    events: tuple[Event, ...]


class HouseRules(Record, frozen=True):
    accumulation_penalty: str = "new"
    accumulation_effects: bool = True
    limb_ceiling: bool = True
    bleeding: bool = True
    gruesome_every_turn: bool = False
    fatigue_injury_below_zero: bool = False
    healing: str = "threshold"
    treatment_penalty: bool = False
    days_per_hp: float = 1
    days: tuple[float, ...] = (1, 2, 5, 7, 10, 14, 21, 35, 49, 70, 105)
    mook_level: int = 0


class Encounter(Record, frozen=True):
    id: str
    name: str


class Fight(Record, frozen=True):
    round: int
    turn: str


class Regime(Record, frozen=True):
    doing: str = "active"
    physician: int = 0
    tl: int = 8
    life_support: bool = False


class TimePassing(Record, frozen=True):
    span: int
    done: int
    regimes: dict[str, Regime]
    until_healed: tuple[str, ...] = ()


class Job(Record, frozen=True):
    healer: str
    patient: str
    ends: int
    treatment: str = ""
    skill: int = 0
    tl: int = 8


class PatchUp(Record, frozen=True):
    patients: tuple[str, ...]
    preferred: dict[str, tuple[str, int, int]]
    jobs: tuple[Job, ...] = ()
    treated: tuple[str, ...] = ()
    tended_by: dict[str, str] = {}


class Head(Record, frozen=True):
    """All of a file but its three long lists."""

    rules: HouseRules = HouseRules()
    clock: int = 0
    encounters: tuple[Encounter, ...] = (Encounter("first", "Encounter 1"),)
    encounter: str = "first"
    fight: Fight | None = None
    order: tuple[str, ...] = ()
    passing: TimePassing | None = None
    patching: PatchUp | None = None
    auto_sides: tuple[str, ...] = ()
    disclosure: str = "roughly"
    books: tuple[str, ...] = ()


class File(Head, frozen=True, kw_only=True):
    format: str
    version: int
    sheets: tuple[Sheet, ...]
    combatants: tuple[Combatant, ...]
    log: tuple[LogEntry, ...] = ()
