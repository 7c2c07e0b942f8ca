"""Who is meant by the names before the colon of a hit line."""

import re
from typing import NamedTuple

from engine.campaign.model import Campaign
from engine.campaign.numbering import Numbered, numbered
from engine.errors import Refusal
from engine.text import folded
from engine.translation import _

_PIECE = re.compile(r"(?P<stem>.*?) ?#?(?P<numbers>(?<!\d)\d{1,9}(?:(?:-| )\d{1,9})*)?")


class _Present(NamedTuple):
    names: dict[str, Numbered]
    sides: dict[str, str]
    campaign: Campaign

    def only(self, typed: str, found: list[str]) -> list[str]:
        if not found:
            raise Refusal(_("Nobody here is called “{typed}”.").format(typed=typed))
        if len(found) > 1:
            some = ", ".join(map(self.campaign.name_of, found[:3]))
            text = _("“{typed}” could be {names} or others.") if len(found) > 3 else _("“{typed}” could be {names}.")
            raise Refusal(text.format(typed=typed, names=some))
        return found

    def called(self, stem: str) -> list[str]:
        """Those of this very name, or else those with a word that starts so."""
        exact = [who for who, name in self.names.items() if name.stem.replace(" ", "") == stem.replace(" ", "")]
        starts = re.compile(rf"(?<!\w){re.escape(stem)}").search
        return exact or [who for who, name in self.names.items() if starts(name.stem)]

    def by_numbers(self, stem: str, numbers: str) -> list[str]:
        """A single number must find one character. A range may have gaps, but keeps to one name."""
        named, found = self.called(stem), []
        for span in numbers.split():
            typed, ends = f"{stem} {span}".strip(), sorted(map(int, span.split("-")))
            among = [who for who in named if max(1, ends[0]) <= self.names[who].number <= ends[-1]]
            is_series = len({self.names[who].stem for who in among}) == 1 and len(ends) == 2
            is_unique = len({self.names[who].number for who in among}) == len(among)
            found += among if is_series and is_unique else self.only(typed, among)
        return found

    def by_name(self, typed: str) -> list[str]:
        whole = numbered(typed)
        exact = [who for who, name in self.names.items() if name == whole]
        side = [who for who, each in self.sides.items() if each == typed]
        several = [who for who, name in self.names.items() if typed in (f"{name.stem}s", f"{name.stem}es")]
        return self.only(typed, exact) if exact else side or several


def find_targets(campaign: Campaign, typed: str) -> list[str]:
    """The characters meant by `orc 3`, `orc 1-4, inigo`, `orc 1 2`, `orcs`, a side, or the start of a name.

    A number with no name of its own goes with the name before it.
    """
    here = campaign.present()
    present = _Present(
        {who: numbered(campaign.name_of(who)) for who in here},
        {who: folded(campaign.combatants[who].side) for who in here},
        campaign,
    )
    typed = " ".join(typed.split())
    found, stem = present.by_name(typed), ""
    for piece in () if found else map(str.strip, re.split(r",|&|\band\b", typed)):
        match = _PIECE.fullmatch(re.sub(r"(?<=\d) ?(?:-|to) ?(?=\d)", "-", piece))
        assert match
        stem = match["stem"] or stem
        if match["stem"] and (exact := present.by_name(piece)):
            found += exact
        elif match["numbers"]:
            found += present.by_numbers(stem, match["numbers"])
        elif piece:
            found += present.only(piece, present.called(stem))
    return list(dict.fromkeys(found)) or present.only(typed, [])
