"""From basic damage to injury (B378-381, B398-400)."""

from fractions import Fraction
from math import ceil, floor
from typing import Literal

from engine.limits import Count
from engine.rules.state.condition import FRESH, Supplies
from engine.rules.state.events import DamageBreakdown, Damaged, Event, Happened, KnockedBack, WoundReason
from engine.rules.state.hit import Hit
from engine.rules.state.levels import MINOR, SCRATCH, LevelNumber, destroyed_at, level_of
from engine.sheet.armor import IGNORES_DR, Layer, protection
from engine.sheet.body import Location, LocationKind, Part
from engine.sheet.damage_types import PIERCING, WORKED_OUT, DamageType
from engine.sheet.hit_filter import FIRE, parse_filter
from engine.sheet.injury_traits import UNNAMED_SOURCE, InjuryTraits, injury_traits
from engine.sheet.model import Sheet
from engine.sheet.parts import locations, parts, torso
from engine.sheet.stats import score, wound_hp
from engine.values import Value

WOUNDING_TYPES: tuple[DamageType, ...] = ("cr", "cut", "imp", *PIERCING, "burn", "tbb", "cor")


def _row(figures: str, types: tuple[DamageType, ...] = WOUNDING_TYPES) -> dict[DamageType, Fraction]:
    return dict(zip(types, map(Fraction, figures.split()), strict=True))


# Wounding modifiers.
WOUNDING: dict[LocationKind, dict[DamageType, Fraction]] = {
    #                  cr  cut  imp  pi-  pi   pi+  pi++ burn tbb  cor
    "torso":     _row("1   1.5  2    .5   1    1.5  2    1    1    1"),
    "groin":     _row("1   1.5  2    .5   1    1.5  2    1    1    1"),
    "skull":     _row("4   4    4    4    4    4    4    4    4    4"),
    "eye":       _row("4   4    4    4    4    4    4    4    4    4"),
    "face":      _row("1   1.5  2    .5   1    1.5  2    1    1    1.5"),
    "neck":      _row("1.5 2    2    .5   1    1.5  2    1    1    1.5"),
    "vitals":    _row("1   1.5  3    3    3    3    3    1    2    1"),
    "limb":      _row("1   1.5  1    .5   1    1    1    1    1    1"),
    "extremity": _row("1   1.5  1    .5   1    1    1    1    1    1"),
}  # fmt: skip
UNLIVING = _row("1 1/5 1/3 1/2 1", ("imp", *PIERCING))
HOMOGENOUS = _row("1/2 1/10 1/5 1/3 1/2", ("imp", *PIERCING))
_BLUNT_TRAUMA_PER = {"cr": 5, **dict.fromkeys(("cut", "imp", *PIERCING), 10)}
_NOT_TRAUMA = ("tox", "drain")
Bleeds = Literal["never", "always", "if major"]


class IncomingWound(Value, frozen=True):
    """All that the rules still need to know of a hit once its injury has a level."""

    level: LevelNumber = 0
    part: str = ""
    destroys: bool = False
    bleeds: Bleeds = "never"
    crushing: bool = False
    overwhelming: bool = False  # 10 x HP, which kills even the supernaturally durable
    fatigue: Count = 0
    reason: WoundReason = ""
    bane: bool = False  # Regeneration does not heal it
    doubles_shock: bool = False
    knocks_down: bool = False
    follow_up: Hit | None = None


def wounding_modifier(trait: InjuryTraits, kind: LocationKind, damage_type: DamageType) -> Fraction:
    if trait("Homogenous") or trait("Diffuse") or (kind in ("vitals", "groin") and trait("No Vitals")):
        kind = "torso"
    elif kind in ("skull", "eye") and trait("No Brain"):
        kind = "face"
    row = WOUNDING[kind]
    if trait("Homogenous"):
        row = row | HOMOGENOUS
    elif trait("Unliving") and kind not in ("skull", "eye", "vitals"):
        row = row | UNLIVING
    return row.get(damage_type, Fraction(1))


def not_trauma(injury: int, hp: int) -> IncomingWound:
    """Death by a thousand cuts: any injury at all is a Minor wound."""
    level = level_of(injury, hp)
    if injury > 0 and level < MINOR:
        return IncomingWound(MINOR, reason="not trauma")
    return IncomingWound(level, overwhelming=injury >= 10 * hp)


class InjuryCalculator:
    """A hit at a known place on one character: all that can be settled before its damage is."""

    def __init__(self, sheet: Sheet, hit: Hit, supplies: Supplies = FRESH) -> None:
        self._sheet, self._hit, self._hp = sheet, hit, wound_hp(sheet)
        trait = injury_traits(sheet)
        aimed = parts(sheet).get(hit.parts[0]) if hit.parts else None
        spread = hit.area or hit.type in _NOT_TRAUMA
        self.part = torso(sheet) if spread or aimed is None else aimed
        kind = self.part.location.kind
        worked_out = hit.type in WORKED_OUT
        self._wear = supplies.wear
        self._divisor = IGNORES_DR if hit.ignores_dr else Fraction(str(hit.divisor))
        self._layers = [] if worked_out or hit.internal else self._layers_at(self.part.location)
        self._armor, self._dr, self._rigid = (0, 0, 0) if worked_out or hit.internal else self._armor_against(aimed)
        self._hardened = any(each.divisor_met(self._divisor) != self._divisor for each in self._layers)
        self.immune = hit.type == "tox" and bool(trait("Immunity to Poison"))
        self._bane = bool(trait.regeneration and trait.bane) and parse_filter(trait.bane).passes(hit.exposure)
        self._vulnerability = max(
            (
                times
                for source, times in trait.vulnerabilities
                if not worked_out and (hit.source == UNNAMED_SOURCE or parse_filter(source).passes(hit.exposure))
            ),
            default=1,
        )
        self._wounding = wounding_modifier(trait, kind, hit.type).as_integer_ratio()
        self._reduction = 1 if worked_out else trait("Damage Reduction") or 1
        self._destroys_at = destroyed_at(kind, self._hp)
        self._ceiling = None
        if trait("Diffuse") and not (hit.area or hit.explosion):
            self._ceiling = SCRATCH if hit.type in ("imp", *PIERCING) else MINOR
        self._bleeds: Bleeds = "never"
        if hit.type in ("cut", "imp", *PIERCING):
            self._bleeds = "always"
        elif hit.type in ("burn", "tbb", "cor"):
            self._bleeds = "if major"

    def _layers_at(self, location: Location) -> list[Layer]:
        return protection(self._sheet)[location.id].worn(self._wear).meeting(self._hit.exposure)

    def _after_divisor(self, layers: list[Layer]) -> Fraction:
        shares = ((each.amount, each.divisor_met(self._divisor)) for each in layers)
        return max(
            Fraction(0), sum((amount / divisor for amount, divisor in shares if divisor != IGNORES_DR), Fraction(0))
        )

    def _armor_against(self, aimed: Part | None) -> tuple[int, int, int]:
        """All of the DR; the same after the armor divisor; and the part of that which is rigid."""

        def total(layers: list[Layer]) -> int:
            return max(0, sum(each.amount for each in layers))

        def rigid(layers: list[Layer]) -> list[Layer]:
            return [each for each in layers if not (each.flexible or self._hit.falling)]

        def divided(places: list[list[Layer]]) -> int:
            whole = sum(map(total, places))
            kept = sum(map(self._after_divisor, places), Fraction(0)) / whole if whole else 0
            return floor(ceil(whole / len(places)) * kept / (1 << self._hit.dr_halved))

        places = [self._layers]
        if self._hit.area:
            unnamed = [each for each in locations(self._sheet) if each.kind not in ("eye", "vitals")]
            exposed = [self._layers, *map(self._layers_at, [aimed.location] if aimed else unnamed)]
            places.append(min(exposed, key=lambda layers: (total(layers), total(rigid(layers)))))
        armor, dr = ceil(sum(map(total, places)) / len(places)), divided(places)
        if self._divisor < 1 and not dr:
            return armor, 1, 1
        return armor, dr, divided(list(map(rigid, places)))

    def wear(self, total: int) -> list[tuple[Layer, int]]:
        """What each ablative layer loses (B47). Armor that is worn lies outermost, and stops damage first."""
        damage = left = self.breakdown(total).damage
        losses = []
        for layer in reversed(self._layers):
            stopped = min(left, floor(self._after_divisor([layer])))
            left -= stopped
            lost = stopped if layer.ablation == "ablative" else min(layer.amount, damage // 10)
            if layer.wear_key and lost and layer.divisor_met(self._divisor) != IGNORES_DR:
                losses.append((layer, lost))
        return losses

    def uncounted(self) -> list[Layer]:
        """Layers that would have counted if the hit had named their source."""
        if self._hit.type in WORKED_OUT or self._hit.internal:
            return []
        layers = protection(self._sheet)[self.part.location.id].worn(self._wear).layers
        left_out = (each for each in layers if each.amount > 0 and each not in self._layers)
        return [each for each in left_out if not each.condition.exception and set(each.condition.sources) - {FIRE}]

    def breakdown(self, total: int) -> DamageBreakdown:
        hit = self._hit
        damage = hit.basic_damage(total)
        if hit.distance:
            damage //= 3 * hit.distance
        through, blunt = damage - self._dr, 0
        if self.immune:
            through = injury = 0
        elif through > 0:
            numerator, denominator = self._wounding
            injury = max(1, through * self._vulnerability * numerator // denominator)
        else:
            per = _BLUNT_TRAUMA_PER.get(hit.type)
            injury = blunt = max(0, damage - self._rigid) // per if per else 0
        return DamageBreakdown(
            damage=damage,
            armor=self._armor,
            dr=self._dr,
            through=max(0, through),
            blunt=blunt,
            vulnerability=self._vulnerability,
            wounding=self._wounding,
            reduction=self._reduction,
            injury=ceil(injury / self._reduction),
            hardened=self._hardened,
        )

    def wound(self, total: int) -> IncomingWound:
        hit, stages = self._hit, self.breakdown(total)
        wound = self._wound(stages)
        if after := hit.follow_up:
            after = after.but(
                parts=(self.part.id,), facing=hit.facing, ignores_dr=after.ignores_dr or stages.through > 0
            )
            wound = wound.but(follow_up=after)
        if wound.level and (hit.doubles_shock or hit.knocks_down):
            return wound.but(doubles_shock=hit.doubles_shock, knocks_down=hit.knocks_down)
        return wound

    def _wound(self, stages: DamageBreakdown) -> IncomingWound:
        injury = stages.injury
        if self._hit.type in ("fat", "fp"):
            return IncomingWound(fatigue=injury)
        if self._hit.type in _NOT_TRAUMA:
            return not_trauma(injury, self._hp).but(bane=self._bane)
        level = level_of(injury, self._hp)
        if not level:
            return IncomingWound()
        limited = min(level, self._ceiling or level)
        return IncomingWound(
            limited,
            self.part.id,
            destroys=self._destroys_at is not None and injury >= self._destroys_at,
            bleeds=self._bleeds if stages.through else "never",
            crushing=self._hit.type == "cr",
            overwhelming=injury >= 10 * self._hp,
            reason="diffuse" if limited < level else "",
            bane=self._bane,
        )

    def events(self, total: int) -> list[Event]:
        """The damage, and any knockback (B378)."""
        hit, stages = self._hit, self.breakdown(total)
        found: list[Event] = [Damaged(hit, self.part.name, total=total, breakdown=stages)]
        if self.immune:
            found.append(Happened("immune"))
        pushes = not hit.falling and (hit.type == "cr" or (hit.type == "cut" and not stages.through))
        if pushes and (yards := stages.damage // max(1, score(self._sheet, "st") - 2)):
            found.append(KnockedBack(yards, modifier=1 - yards, target=score(self._sheet, "dx") + 1 - yards))
        return found
