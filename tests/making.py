"""Short ways to make sheets and campaigns."""

from io import BytesIO
from pathlib import Path
from random import Random

from pypdf import PdfReader

import resources
from engine.campaign import play, roster
from engine.campaign.model import Campaign
from engine.editing import clipboard, scores, tables
from engine.files import reading
from engine.files.stat_block.reader import marked_stat_block
from engine.sheet.hit_filter import Exposure
from engine.sheet.model import Sheet
from engine.sheet.skills import ratings
from engine.sheet.tree import leaves

DATA = Path(__file__).parent / "data"
EXAMPLE = resources.FOLDER / "examples" / "Ambush at the Ford.woundtrack"
_TABLES = {table.key: table for table in tables.TABLES}


def sheet_with(name="Inigo", **given):
    """Scores by key, and tables as lines of cells apart by `|`, read as if pasted."""
    sheet = Sheet(name.lower(), name)
    for key in sorted(given, key=lambda key: key in _TABLES):
        if key in _TABLES:
            text = "\n".join(line.strip() for line in given[key].splitlines()).replace("|", "\t")
            sheet = _TABLES[key].with_rows(sheet, clipboard.from_cells(sheet, _TABLES[key], text))
        else:
            sheet = scores.with_typed_score(sheet, key, str(given[key]))
    return sheet


def levels(sheet):
    rated = ((row, ratings(sheet).of(row)) for row in leaves(sheet.skills) + leaves(sheet.spells))
    return {row.title: rating and rating.level.whole for row, rating in rated}


def read_stat_block(text):
    return marked_stat_block(text, "NPC").recruit


def campaign_of(*party, npcs=()):
    return roster.add(Campaign(), [*map(roster.Recruit, party), *map(read_stat_block, npcs)])


def example():
    return reading.read_file(EXAMPLE)


def named(campaign, name):
    (who,) = [who for who in campaign.combatants if campaign.name_of(who) == name]
    return who


def condition(campaign, name):
    return campaign.combatants[named(campaign, name)].condition


def totals(*rolled):
    """A roller that gives these totals, and fails the test if asked for more."""
    waiting = list(rolled)

    def roller(dice):
        assert waiting, f"an unexpected roll of {dice}"
        return waiting.pop(0)

    return roller


def seeded(seed=1):
    rng = Random(seed)
    return lambda dice: dice.roll(rng)


def struck(campaign, line, *rolled):
    """After a hit line that names its target, with these totals entered for it."""
    lines = play.aim(campaign, list(campaign.combatants)[:1], line)
    campaign = play.hit(campaign, lines, totals())
    for total in rolled:
        campaign = play.answer(campaign, next(iter(lines)), total, totals())
    return campaign


def logged(campaign):
    return " ".join(entry.text for entry in campaign.log.entries())


def pdf_pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(BytesIO(data)).pages]


def rigid_dr(guard, damage_type, source=""):
    return max(0, sum(each.amount for each in guard.meeting(Exposure(damage_type, source)) if not each.flexible))
