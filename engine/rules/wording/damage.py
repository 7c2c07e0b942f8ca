"""The working of a hit, from basic damage to injury."""

from fractions import Fraction

from engine.rules.state.events import Damaged
from engine.sheet.damage_types import DamageType
from engine.text import number
from engine.translation import _

TYPE_NAMES: dict[DamageType, str] = {
    "cr": _("crushing"),
    "cut": _("cutting"),
    "imp": _("impaling"),
    "pi-": _("small piercing"),
    "pi": _("piercing"),
    "pi+": _("large piercing"),
    "pi++": _("huge piercing"),
    "burn": _("burning"),
    "tbb": _("tight-beam burning"),
    "cor": _("corrosion"),
    "tox": _("toxic"),
    "fat": _("fatigue"),
    "injury": _("injury"),
    "drain": _("drain"),
    "fp": _("FP spent"),
}
_FACINGS = {"side": _("{hit} from the side"), "back": _("{hit} from behind"), "below": _("{hit} from below")}


def modifier_text(modifier: Fraction) -> str:
    return str(modifier) if modifier.denominator > 2 else number(float(modifier))


def _division(event: Damaged) -> str:
    hit, stages = event.hit, event.breakdown
    if stages.hardened:
        return " " + _("({dr}, Hardened)").format(dr=stages.armor)
    divisor = hit.divisor * 2**hit.dr_halved
    return f" ({stages.armor} ÷ {number(divisor)})" if divisor != 1 else ""


def _up_to_armor(event: Damaged) -> str:
    hit, stages = event.hit, event.breakdown
    text = _("{damage} {type} over a large area") if hit.area else _("{damage} {type} to the {part}")
    text = text.format(damage=stages.damage, type=hit.type, part=event.name)
    steps = [
        f"× {hit.times}" if hit.times > 1 else "",
        "÷ 2" if hit.halved else "",
        _("÷ {divisor} for distance").format(divisor=3 * hit.distance) if hit.distance else "",
    ]
    if any(steps):
        text = " ".join(filter(None, [str(max(event.total, hit.least_damage)), *steps, "=", text]))
    if hit.falling:
        text = _("{hit} from a fall").format(hit=text)
    if hit.facing != "front":
        text = _FACINGS[hit.facing].format(hit=text)
    if stages.dr:
        divided = _division(event)
        return _("{hit} − DR {dr}").format(hit=text, dr=stages.dr) + divided
    return _("{hit}, ignoring DR").format(hit=text) if hit.ignores_dr else text


def damage_text(event: Damaged) -> str:
    """`8 cut to the right arm − DR 2 = 6 × 1.5 = 9 injury.`"""
    hit, stages = event.hit, event.breakdown
    if hit.type == "fp":
        return _("Spends {fp} FP.").format(fp=stages.damage)
    if hit.type == "drain":
        return _("{injury} injury that is not trauma.").format(injury=stages.damage)
    if hit.type == "injury":
        text = _("{injury} injury over a large area.") if hit.area else _("{injury} injury to the {part}.")
        return text.format(injury=stages.damage, part=event.name)
    text, factors = _up_to_armor(event), []
    if stages.vulnerability != 1 and stages.through:
        factors.append(_("× {times} (Vulnerability)").format(times=stages.vulnerability))
    if (wounding := Fraction(*stages.wounding)) != 1 and stages.through:
        factors.append(f"× {modifier_text(wounding)}")
    if stages.reduction != 1 and stages.injury:
        factors.append(_("÷ {divisor} (Damage Reduction)").format(divisor=stages.reduction))
    if stages.blunt:
        text = _("{hit}: stopped, but for {blunt} blunt trauma").format(hit=text, blunt=stages.blunt)
    elif stages.dr and factors:
        text += f" = {stages.through}"
    if not stages.injury:
        result = _("= no injury.")
    else:
        result = (_("= {amount} FP.") if hit.type == "fat" else _("= {amount} injury.")).format(amount=stages.injury)
    return " ".join([text, *factors, result])
