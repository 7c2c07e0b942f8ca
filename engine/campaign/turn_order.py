"""Who acts before whom."""

from engine.campaign.model import Campaign
from engine.sheet.model import Sheet
from engine.sheet.stats import stat
from engine.values import changed_keys

_Slowness = tuple[float, float]


class _Speeds:
    """Of each sheet. The order is asked for at every action, so only sheets that have changed are looked at again."""

    def __init__(self) -> None:
        self._sheets: dict[str, Sheet] = {}
        self._found: dict[str, _Slowness] = {}

    def slowness(self, campaign: Campaign) -> dict[str, _Slowness]:
        """Of everyone present."""
        found, here = self._found, ("", campaign.encounter)
        for key in changed_keys(campaign.sheets, self._sheets):
            found.pop(key, None)
        self._sheets = sheets = campaign.sheets
        return {
            who: found.get(each.sheet) or found.setdefault(each.sheet, _slowness(sheets[each.sheet]))
            for who, each in campaign.combatants.items()
            if each.encounter in here
        }


def _slowness(sheet: Sheet) -> _Slowness:
    return -stat(sheet, "speed").value, -stat(sheet, "dx").value


_SPEEDS = _Speeds()


def turn_order(campaign: Campaign) -> list[str]:
    """By Basic Speed, then DX. Once the order is set by hand, a newcomer goes before the first who is slower."""
    slowness = _SPEEDS.slowness(campaign)
    unplaced = sorted(slowness, key=slowness.__getitem__)
    if not campaign.order:
        return unplaced
    placed = set(campaign.order)
    waiting = [who for who in reversed(unplaced) if who not in placed]
    order = []
    for who in campaign.order:
        if who in slowness:
            while waiting and slowness[waiting[-1]] < slowness[who]:
                order.append(waiting.pop())
            order.append(who)
    return order + waiting[::-1]


def move_in_order(campaign: Campaign, who: str, step: int) -> Campaign:
    order = turn_order(campaign)
    at = order.index(who)
    order.insert(max(0, at + step), order.pop(at))
    return campaign.but(order=tuple(order))
