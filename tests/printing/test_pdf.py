from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from engine.errors import Refusal
from engine.printing import fonts
from engine.printing.choices import Choices, local_paper
from engine.printing.document import render
from engine.printing.pen import Pen
from engine.printing.subject import subjects_of
from engine.rules.state.condition import Condition, Timed
from engine.rules.state.house_rules import HouseRules
from engine.sheet.portrait import portrait_from
from engine.sheet.rows import Bonus, Item, Modifier, Skill, Spell, Trait
from tests.conftest import SAMPLES
from tests.fighting import Arena, fighter, weapon
from tests.making import campaign_of, example, pdf_pages, sheet_with, struck
from tests.printing.layout_check import faults, subjects_in


def printed(campaign, **choices):
    return render(subjects_of(campaign, campaign.combatants), Choices(**choices))


def ticked(pdf):
    return sorted(field["/TU"] for field in PdfReader(BytesIO(pdf)).get_fields().values() if field["/V"] == "/Yes")


def test_page_one_has_every_threshold_with_its_penalty_and_target():
    page = pdf_pages(printed(campaign_of(sheet_with(hp=13, ht=11, traits="Fit"))).pdf)[0]
    for line in (
        "Scratch 2–3 -1 1",
        "Minor 4 HT (12) -2 2",
        "Serious 5–6 HT-1 (11) -3 5",
        "Major 7–8 HT-2 (10) -4 12 7",
        "Reeling 9–12 HT-3 (9)",
        "Gruesome 13–25 HT-4 (8) -4 12 12 once 14",
        "Deadly 1 26–38 HT-5 (7) -4 12 11 each turn 12 21",
        "Deadly 2 39–51 HT-5 (7)",
        "Deadly 3 52–64 HT-6 (6)",
        "Deadly 4 65–77 HT-6 (6) -4 12 8 each turn 12 70",
        "Fatal 78–142 dead",
        "Total Destruction 143+",
        "eye 2, extremity 5 (destroyed at 10), limb 7 (destroyed at 14)",
    ):
        assert line in page


@pytest.mark.parametrize(
    ("traits", "rules", "line"),
    [
        ("High Pain Threshold\nHard to Kill 2\nHard to Subdue 1", {}, "Deadly 1 20–29 HT-5 (5) 13 10 each turn 12 21"),
        ("Low Pain Threshold", {"gruesome_every_turn": True}, "Gruesome 10–19 HT-4 (6) -8 6 10 each turn 14"),
        ("Fragile (Unnatural)", {}, "Deadly 1 20–29 HT-5 (5) dead"),
        ("Unkillable 1", {}, "Fatal 60–109 -4 10 as Deadly 4 70"),
    ],
)
def test_the_wound_table_is_true_for_the_character_and_the_house_rules(traits, rules, line):
    campaign = campaign_of(sheet_with(traits=traits)).but(rules=HouseRules(**rules))
    assert line in pdf_pages(printed(campaign).pdf)[0]


def test_spent_fp_and_shots_are_ticked():
    arena = Arena(fighter("Ann", weapon("gun", shots="6(3)"))).hit("ann: 2 fp").order("> 3 shots", 16)
    assert ticked(printed(arena.campaign).pdf) == ["FP", "FP", "Gun", "Gun", "Gun"]


def test_words_are_printed_and_not_notation():
    language = Trait("tongue", "Elvish", modifiers=(Modifier("spoken", "Spoken", cost=3, unit="points"),))
    cloak = Item("cloak", "Cloak", bonuses=(Bonus("note", "to hide", 1), Bonus("dr", "torso", -2, against="cr")))
    spell = Spell("mist", "Mist", points=24, cost="3", time="1sec=radiusinyards")
    text = " ".join(
        pdf_pages(printed(campaign_of(fighter("Ann", traits=[language], gear=[cloak], spells=(spell,)))).pdf)
    )
    for words in (
        "Spoken (cost 3 points)",
        "+1 to hide; 2 less DR on torso",
        "Mist 15 24 2 *",
        "Time: 1sec=radiusinyards",
    ):
        assert words in text


def test_thirty_skills_and_ten_attacks_are_on_page_one_whatever_their_notes():
    notes = "A note that goes on. " * 12
    sheet = fighter(
        "Ann", *(weapon(kind, name=f"{kind}{at}", notes=notes) for at in range(5) for kind in ("sword", "gun"))
    )
    sheet = sheet.but(skills=tuple(Skill(f"s{at}", f"Skill{at}x", notes=notes, points=1) for at in range(30)))
    (subject,) = subjects_of(campaign := campaign_of(sheet), campaign.combatants)
    assert list(faults(subject)) == []
    assert "Skill29x" in pdf_pages(printed(campaign, paper="letter").pdf)[0]


def test_the_layout_check_sees_text_that_runs_over(monkeypatch):
    monkeypatch.setattr(Pen, "wrap", lambda _pen, text, _style, _room: [text])
    (subject,) = subjects_of(campaign := campaign_of(sheet_with(traits="Very " * 90)), campaign.combatants)
    assert {kind for kind, _text in faults(subject)} >= {"overlap", "off the page"}


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="no samples")
def test_real_sheets_print_without_a_fault():
    assert [fault for subject in subjects_in(SAMPLES) for fault in faults(subject)] == []


def test_a_card_grows_to_hold_every_attack_and_prints_no_parry_as_one():
    many = [weapon("sword", name=f"tentacle{at}x") for at in range(30)]
    campaign = campaign_of(fighter("Kraken", *many, weapon("sword", name="guard", damage="")))
    (page,) = pdf_pages(printed(struck(campaign, "6 cut ra", 15), layout="cards").pdf)
    assert ("Tentacle29X (12)" in page, "right arm crippled" in page, "Guard" in page) == (True, True, False)


def test_boxes_are_ticked_for_the_current_state_unless_the_sheet_is_clean():
    campaign = struck(campaign_of(sheet_with()), "4 cut ra", 10)
    assert ticked(printed(campaign).pdf) == ["Bleeding", "Major"]
    assert "right arm crippled" in pdf_pages(printed(campaign).pdf)[0]
    assert ticked(printed(campaign, wounds=False).pdf) == []


def test_long_lists_and_notes_lose_no_word_and_repeat_their_headers():
    words = [f"word{number}" for number in range(4000)]
    skills = "\n".join(f"Skill{number}" for number in range(300))
    sheet = sheet_with(skills=skills, traits=f"Name|Notes\nChatty|{' '.join(words[:1500])}").but(
        notes=" ".join(words[1500:])
    )
    pages = pdf_pages(printed(campaign_of(sheet), paper="letter").pdf)
    assert set(words + skills.split()) <= set(" ".join(pages).split())
    for number, page in enumerate(pages, 1):
        assert f"page {number}" in page
        assert "Skills Level" in page or "DX-1" not in page


def test_a_typical_character_fits_two_pages_with_embedded_fonts_and_no_small_type():
    campaign = example()
    reader, sizes = PdfReader(BytesIO(render(subjects_of(campaign, campaign.party()[:1]), Choices()).pdf)), set()
    assert len(reader.pages) <= 2
    for page in reader.pages:
        page.extract_text(visitor_text=lambda text, _cm, _tm, _font, size: text.strip() and sizes.add(size))
        assert all("/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values())
    assert min(sizes) >= 7


@pytest.mark.parametrize("layout", ["sheet", "cards", "roster"])
@pytest.mark.parametrize("name", ["Иван Łęcki", "João Müller", "Αχιλλεύς", "<b>R&D (x\\"])
def test_names_print_and_extract_as_typed(name, layout):
    document = printed(campaign_of(sheet_with(name)), layout=layout)
    assert (name in pdf_pages(document.pdf)[0], document.warnings) == (True, [])


def test_chinese_prints_with_a_system_font_or_says_that_it_cannot(monkeypatch):
    campaign = campaign_of(sheet_with("王老五"))
    found = printed(campaign)
    assert ("王老五" in pdf_pages(found.pdf)[0]) != bool(found.warnings)
    monkeypatch.setattr(fonts, "system_fonts", list)
    document = printed(campaign)
    assert "[U+738B]" in pdf_pages(document.pdf)[0]
    assert "No font was found for" in document.warnings[0]


def test_the_roster_and_cards_carry_each_npcs_thresholds():
    campaign = campaign_of(npcs=["Orc x30 HP 12 HT 11"])
    roster, cards = (pdf_pages(printed(campaign, layout=layout).pdf) for layout in ("roster", "cards"))
    assert all("Gruesome HT-4" in page for page in roster)
    assert " ".join(roster).count("2 4 roll 11 5 roll 10 7 roll 9 8 roll 8 12 roll 7 24 roll 6") == 30
    assert (len(cards), " ".join(cards).count("Major 7 HT-2 (9)")) == (4, 30)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_blank_sheet_with_the_reference_page(paper):
    pages = pdf_pages(render([], Choices(paper, blank=True, reference=True)).pdf)
    assert len(pages) == 3
    assert ("over HP/1.6" in pages[0], "Wounding modifiers" in pages[2]) == (True, True)


@pytest.mark.parametrize(("locale", "paper", "width"), [("en_US.UTF-8", "letter", 612), ("de_DE.UTF-8", "a4", 595)])
def test_paper_follows_the_locale(locale, paper, width, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    assert local_paper() == paper
    assert (
        round(PdfReader(BytesIO(printed(campaign_of(sheet_with()), paper=paper).pdf)).pages[0].mediabox.width) == width
    )


def test_portraits_print_and_a_vast_one_is_refused():
    def picture(*size):
        Image.new("1", size).save(data := BytesIO(), "PNG")
        return data.getvalue()

    sheet = sheet_with().but(portrait=portrait_from(picture(900, 1200)))
    assert len(PdfReader(BytesIO(printed(campaign_of(sheet)).pdf)).pages[0].images) == 1
    assert "left out" in printed(campaign_of(sheet.but(portrait=b"junk"))).warnings[0]
    with pytest.raises(Refusal, match="50 megapixels"):
        portrait_from(picture(7100, 7100))


def test_a_roster_keeps_every_defense_and_a_sheet_the_conditions_of_the_unwounded():
    campaign = example()
    everyone = subjects_of(campaign, campaign.combatants)
    assert "Block 11+1" in pdf_pages(render(everyone, Choices(layout="roster")).pdf)[0]
    queasy = everyone[0]._replace(now=Condition(timed=(Timed("Nausea", penalty=-2),)))
    assert "Nausea -2" in pdf_pages(render([queasy], Choices()).pdf)[0]


def test_a_casters_first_page_has_the_spells_and_a_card_the_figures_of_a_gun():
    spells = tuple(Spell(f"s{at}", f"Charm{at}X", points=1, cost="2", notes="It has notes.") for at in range(30))
    skills = tuple(Skill(f"k{at}", f"Lore{at}X", points=1) for at in range(25))
    campaign = campaign_of(fighter("Ann", weapon("gun", accuracy="3"), spells=spells).but(skills=skills))
    subjects = subjects_of(campaign, campaign.combatants)
    first = pdf_pages(render(subjects, Choices()).pdf)[0]
    assert ("Charm29X" in first, "Lore24X" in first) == (True, True)
    assert "Acc 3, RoF 400, Shots 400(3)" in pdf_pages(render(subjects, Choices(layout="cards")).pdf)[0]
