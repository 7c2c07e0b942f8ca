"""A character made and played with the mouse and plain words, and no notation."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QScrollArea

from engine.campaign import play
from engine.files.reading import read_file
from engine.rules.state.condition import HEALTHY
from engine.sheet.armor import protection
from engine.sheet.points import points_spent, spending
from engine.sheet.rows import Default, Spell, Weapon
from engine.sheet.stats import score
from gui.models.board import NAMES
from gui.views.rows import RowsEditor
from gui.views.sheet import TABS
from tests.conftest import SAMPLES
from tests.gui.user import field, shown
from tests.making import campaign_of, example, levels, logged, named, sheet_with, struck


def add(user, name):
    user.click(user.page.add_button)
    user.type(f"{name}\n")
    view = user.page.view
    key = next(key for key, row in user.page.model.rows.items() if row.name == name)
    user.click(view.viewport(), view.visualRect(user.page.shown.index_of(key)).center())
    return user.page.form


def enter(user, form, **texts):
    for title, text in texts.items():
        user.fill(field(form, title).edit, f"{text}\n")


def buy(user, column, row, value):
    tiles = user.workspace.sheet.tiles
    user.click(tiles.viewport(), tiles.visualRect(tiles.model().index(row, column)).center())
    user.type(f"{value}\n")


def learn(user, name, based_on, difficulty, level):
    form = add(user, name)
    user.select(field(form, "Based on").box, based_on)
    user.select(field(form, "Difficulty").box, difficulty)
    enter(user, form, Level=level)
    return form


def add_bonus(user, form, amount, aim, which=""):
    user.click(field(form, "Bonuses").add_button)
    user.fill(user.dialog.amount, str(amount))
    user.select(user.dialog.aim, aim)
    if which:
        user.fill(user.dialog.which.lineEdit(), which)
    user.click(user.dialog.main_button)


def make_cleric(user):
    for column, value in enumerate((12, 12, 13, 11)):  # 20 + 40 + 60 + 10
        buy(user, column, 0, value)
    user.open_tab("Traits")
    form = add(user, "Power Investiture")
    enter(user, form, Points=20)
    add_bonus(user, form, 2, "All spells")
    form = add(user, "Clerical Investment")
    enter(user, form, Points=5)
    add_bonus(user, form, 1, "Reactions", "from the faithful")
    form = add(user, "Honesty")
    enter(user, form, Points=-10)
    user.select(field(form, "Self-control").box, "12")
    enter(user, add(user, "Vow of Poverty"), Points=-15)
    user.open_tab("Skills")
    learn(user, "Axe/Mace", "DX", "Average", 14)  # 8
    learn(user, "Shield", "DX", "Easy", 14)  # 4
    learn(user, "Diplomacy", "IQ", "Hard", 13)  # 4
    user.open_tab("Spells")
    enter(user, learn(user, "Minor Healing", "IQ", "Hard", 15), **{"Cost to cast": 3})  # 4
    user.open_tab("Gear")
    form = add(user, "Mail shirt")
    enter(user, form, Weight=16)
    user.click(field(form, "Armor").add_button)
    user.fill(user.dialog.amount, "4")
    user.click(user.dialog.flexible)
    for arm in ("left arm", "right arm"):
        user.click(user.dialog.places[arm])
    user.click(user.dialog.main_button)
    user.select(field(add(user, "Medium shield"), "Shield’s DB").box, "2")
    user.click(field(add(user, "Mace"), "Attacks").add_button)
    attack = user.dialog.form
    user.select(field(attack, "Skill").box, "Axe/Mace")
    user.select(field(attack, "Damage").base, "Swing")
    user.fill(field(attack, "Damage").adds, "3\t")
    user.select(field(attack, "Damage").type, "crushing")
    user.select(field(attack, "Parry").box, "Unbalanced")
    user.dialog.reject()


def lines(user):
    return [pane.lines.index(at).data() for pane in user.page.panes for at in range(pane.lines.rowCount())]


def test_an_armored_cleric_is_made_played_and_improved(player):
    make_cleric(player)
    assert list(spending(player.sheet).values()) == [130, 0, 25, -25, 0, 16, 4]
    assert points_spent(player.sheet).value == 150
    assert [protection(player.sheet)[key].text for key in ("torso", "vitals", "right arm")] == ["4*"] * 3

    player.open_tab("Play")
    for line in ("Mace 14 1d+5 cr", "Dodge 10", "Block, Medium shield 12", "Minor Healing 15 Cost 2", "Punch 12"):
        assert any(each.startswith(line) for each in lines(player)), (line, lines(player))
    player.click_pill("Mace")
    player.type("\n12\n9\n")
    assert all(each in logged(player.campaign) for each in ("Mace: 12 against 14, success by 2", "9 cr"))

    player.click_pill("Minor Healing")
    player.select(player.wounds.hits.order_controls.foe, "nobody")
    player.click(player.wounds.hits.hit_button)
    player.type("10\n")
    fp = player.wounds.pools.controls[0]
    assert fp.value.text() == "9 of 11"
    player.click(fp.more)
    assert (fp.value.text(), points_spent(player.sheet).value) == ("10 of 11", 150)

    player.click_pill("Diplomacy")
    assert list(player.dialog.offers) == [("Reaction from the faithful", 1)]
    player.dialog.reject()
    player.click_pill("Honesty")
    player.type("13\n\n")
    assert "Honesty: 13 against 12, failure by 1" in logged(player.campaign)

    player.hit("5 cr left leg")
    chips = player.wounds.effects
    assert player.now.shock
    at = next(at for at, each in enumerate(chips.effects) if "shock" in each.text.lower())
    player.click(chips, chips.rects(chips.width())[at].center())
    assert not player.now.shock

    player.open_tab("Skills")
    view = player.page.view
    player.click(view.viewport(), view.visualRect(player.page.shown.index(0, 0)).center())
    player.click(field(player.page.form, "Level").more)
    assert (levels(player.sheet)["Axe/Mace"], points_spent(player.sheet).value) == (15, 154)


@pytest.mark.parametrize(("reply", "full", "now"), [("&Current FP", 10, "7 of 10"), ("&Full FP", 7, "7 of 7")])
def test_a_lower_figure_in_the_fp_tile_is_asked_about(player, reply, full, now):
    player.answers.give(reply)
    upper = shown(player.workspace.sheet.tiles.model())[0]
    buy(player, upper.index("Full FP 10"), 0, 7)
    assert (score(player.sheet, "fp"), player.wounds.pools.controls[0].value.text()) == (full, now)


@pytest.mark.parametrize(("total", "left"), [(3, 10), (9, 7), (14, 9), (18, 7)])
def test_a_spell_is_paid_for_by_how_its_roll_went(launch, total, left):
    spell = Spell("heal", "Heal", stat="iq", difficulty="H", points=4, cost="1 to 3")
    user = launch(campaign_of(sheet_with().but(spells=(spell,))))
    user.click_pill("Heal")
    user.fill(user.wounds.hits.order_controls.count, "3\t")
    user.click(user.wounds.hits.hit_button)
    user.type(f"{total}\n")
    assert user.wounds.pools.controls[0].value.text() == f"{left} of 10"


def test_a_shot_empties_the_weapon_and_it_is_loaded_from_the_quiver(launch):
    user = launch(example())
    user.click_pill("Crossbow")
    user.type("raider 1\n17\n")
    assert "Crossbow, loaded 0 of 1" in lines(user)
    user.click_pill("Crossbow")
    assert ("is not loaded" in user.wounds.hits.working.text(), user.wounds.hits.hit_button.isEnabled()) == (
        True,
        False,
    )
    user.click_pill("Crossbow, loaded")
    assert {"Crossbow, loaded 1 of 1", "Bolts 9"} <= set(lines(user))


def test_a_burst_says_how_many_shots_hit(launch):
    pistol = Weapon("gun", "Pistol", defaults=(Default("stat", "dx"),), damage="2d pi", ranged=True)
    user = launch(campaign_of(sheet_with(dx=14).but(weapons=(pistol.but(shots="9(3)", recoil="2", rate_of_fire="3"),))))
    user.click_pill("Pistol")
    user.fill(user.wounds.hits.order_controls.count, "3\t")
    user.click(user.wounds.hits.hit_button)
    user.type("11\n")
    assert ("2 shots hit" in logged(user.campaign), "Pistol, loaded 6 of 9" in lines(user)) == (True, True)


def test_a_missed_click_in_the_form_renames_nothing_and_a_refusal_names_its_row(launch):
    user = launch(example())
    user.open_tab("Skills")
    user.page.view.choose(list(user.page.model.rows)[:1], 0)
    user.page.view.setFocus()
    before, form = user.sheet, user.page.form
    QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=form.mapTo(user.window, QPoint(2, 2)))
    user.type("note\n")
    enter(user, form, Points="abc")
    assert (user.sheet, user.message.startswith("Broadsword: Points")) == (before, True)
    user.fill(field(form, "Points").edit, "4\n")


def test_a_chosen_column_of_text_leaves_room_for_names(launch):
    user = launch(example())
    user.open_tab("Skills")
    menu = QMenu(user.window)
    user.page.view.list_columns(menu)
    user.pick(menu, "Notes")
    assert (too_wide(user), len(user.page.view.visible_columns())) == ([], 5)


def test_lying_down_shows_in_melee_attacks_defenses_and_move(launch):
    campaign = campaign_of(sheet_with(dx=12, weapons="Club||sw cr|DX|0"))
    (who,) = campaign.combatants
    campaign = play.override(campaign, [who], lambda each: setattr(each, "now", HEALTHY.but(posture="lying")), None)
    user = launch(campaign)
    assert {"Club 12→8 1d cr", "Dodge 8→5", "Parry, Club 9→6"} <= set(lines(user))
    assert "Move 5 → 1" in shown(user.workspace.sheet.tiles.model())[1]


def test_shorthand_in_a_name(player):
    player.press("Ctrl+1")
    player.type("Bad Temper (12) [-10]\nHums hymns [-1]\n")
    assert [(each.name, each.self_control, each.points) for each in player.sheet.traits] == [
        ("Bad Temper", 12, -10),
        ("Hums hymns", 0, -1),
    ]
    player.press("Ctrl+2")
    player.type("Broadsword-14\t")
    assert player.sheet.skills[0].difficulty == ""
    player.type("DX/A\n")
    assert (levels(player.sheet), player.sheet.skills[0].points) == ({"Broadsword": 14}, 16)
    player.press("Up")
    player.type("--+")
    assert (levels(player.sheet), player.sheet.skills[0].points) == ({"Broadsword": 13}, 12)


def test_a_heading_sorts_without_changing_the_sheet(launch):
    user = launch(campaign_of(sheet_with(skills="Riding|DX/A|2\nActing|IQ/A|1")))
    user.press("Ctrl+2")
    before = user.sheet
    user.click(user.page.view.header().viewport(), QPoint(30, 5))
    assert ([user.page.shown.index(at, 0).data() for at in range(2)], user.sheet) == (["Acting", "Riding"], before)


def too_wide(user):
    """Names of the views that scroll sideways, or cut off what they hold."""
    return [
        (type(area).__name__, area.accessibleName())
        for area in user.window.findChildren(QAbstractScrollArea)
        if area.isVisible()
        and (
            area.horizontalScrollBar().maximum() > 0
            or (isinstance(area, QScrollArea) and area.widget().width() > area.viewport().width())
        )
    ]


@pytest.mark.parametrize("rank", [None, 0, 1, 2])
def test_nothing_scrolls_sideways_on_a_laptop(launch, rank):
    campaign = example()
    if rank is not None:
        if not SAMPLES.is_dir():
            pytest.skip("no samples")
        largest = sorted(SAMPLES.rglob("*.gcs"), key=lambda path: -len(path.read_text("utf-8").splitlines()))[rank]
        campaign = campaign_of(*(each.sheet for each in read_file(largest)), *campaign.sheets.values())
    user = launch(campaign)
    for title in TABS.values():
        user.open_tab(title)
        if isinstance(user.page, RowsEditor) and user.page.model.rows:
            user.page.view.choose(list(user.page.model.rows)[-1:])
            user.settle()
        assert (title, too_wide(user), user.window.width() <= 1366) == (title, [], True)
    assert user.board.isVisible()


def test_states_on_the_board_take_the_room_of_empty_columns(launch):
    user = launch(struck(example(), "raider 1: 9 cut", 15))
    user.press("F6")
    view, at = user.board.view, NAMES.index("states")
    states = max((row[at] for row in shown(user.board.model)), key=len)
    assert states == "stunned, prone, bleeding"
    assert view.fontMetrics().horizontalAdvance(states) + 8 < view.columnWidth(at)


def test_in_the_example_only_the_shield_gives_db():
    campaign = example()
    sheet = campaign.sheet_of(named(campaign, "Brannoch Vale"))
    assert (score(sheet, "db"), score(sheet, "defenses")) == (1, 1)


def test_the_first_steps_of_the_manual(player):
    buy(player, 0, 0, 12)
    player.press("Ctrl+2")
    player.type("Broadsword-14\tDX/A\n")
    player.hit("5 cut right arm")
    player.type("9\n")
    assert (levels(player.sheet), player.now.level, len(player.now.crippled)) == ({"Broadsword": 14}, 4, 1)
    player.press("F3")
    player.type("8\n")
    assert not player.now.bleeding
