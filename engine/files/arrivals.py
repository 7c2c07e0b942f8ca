"""Sorting the files that are dropped on a campaign: who has come back, who joins the party, and who is an NPC."""

import re
from collections import Counter
from collections.abc import Sequence

from engine.campaign.model import Campaign
from engine.files.reading import Contents


def _has_player(player: str) -> bool:
    return bool(player.strip()) and not re.search(
        r"(?i)\b(?:gm|dm|npc|monster|creature|game ?master|n/a|none)\b", player
    )


def sorted_for(
    campaign: Campaign, files: Sequence[tuple[str, Contents]]
) -> tuple[list[tuple[str, Campaign]], list[Contents]]:
    """Our own files, if any brings back someone who is in the campaign or in another of them; and the rest.

    Among the rest, a foreign character with no player joins as an NPC.
    """
    ids = Counter(who for _name, each in files if isinstance(each, Campaign) for who in each.combatants)
    any_known = any(count > 1 or who in campaign.combatants for who, count in ids.items())
    returned, others = [], list[Contents]()
    for name, contents in files:
        if not isinstance(contents, Campaign):
            others.append(
                [each._replace(npc=each.npc or not (_has_player(each.sheet.player) or each.side)) for each in contents]
            )
        elif any_known:
            returned.append((name, contents))
        else:
            others.append(contents)
    return returned, others
