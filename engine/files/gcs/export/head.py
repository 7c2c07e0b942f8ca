"""All of a GCS sheet but its tables: the profile, the settings, the attributes, the notes and the points."""

import re
from base64 import b64encode
from datetime import date

from engine.files.gcs import schema
from engine.files.gcs.character import PROGRESSIONS, note_text
from engine.files.gcs.data import Json, exact, filled, listed_under, patched, set_list, their_word, tid
from engine.files.gcs.export.features import location_id, stat_id
from engine.files.gcs.features import own_stat_key
from engine.sheet.body import Body
from engine.sheet.model import Sheet, Stat
from engine.sheet.points import points_earned, points_spent
from engine.sheet.rows import Award
from engine.sheet.stats import definitions
from engine.text import number
from engine.translation import _

# GCS refuses a whole file for a height or a weight that it cannot read.
_NUMBER = r"\d{1,6}(?:\.\d+)?"
_MEASURES = {
    "height": re.compile(rf"{_NUMBER} ?(?:in|ft|yd|cm|m)?|{_NUMBER}' ?(?:{_NUMBER}\"?)?|{_NUMBER}\""),
    "weight": re.compile(rf"{_NUMBER} ?(?:lb|oz|kg|g|tn)?"),
}
_LOOKS = re.compile(r"(?:^|(?<=; ))(Hair|Eyes|Skin|Handedness): ([^;]*)(?:; |$)")
_BACKGROUND = re.compile(r"(Birthday|Organization|Religion): (.*)(?:\n|\Z)")
_FORMULAS = {"speed": "($dx + $ht) / 4", "move": "Math.floor($basic_speed)"}
_HALVED = ["halve_move", "halve_dodge"]


def _measure(sheet: Sheet, key: str) -> str:
    text = getattr(sheet, key).lower().replace("’", "'").replace("”", '"').replace("lbs", "lb").strip(" .")
    return text if _MEASURES[key].fullmatch(text) else ""


def _background(notes: str) -> tuple[dict[str, str], str]:
    """The labelled lines that the notes start with, each label once; and the rest of the notes."""
    found: dict[str, str] = {}
    while (line := _BACKGROUND.match(notes)) and line[1] not in found:
        found[line[1]], notes = line[2], notes[line.end() :]
    return found, notes.lstrip("\n")


def _handedness(sheet: Sheet, written: str) -> dict[str, str]:
    """The tick outranks what the appearance says."""
    is_agreed = sheet.left_handed == written.lower().startswith("l")
    return {} if is_agreed else {"handedness": "Left" if sheet.left_handed else "Right"}


def profile(sheet: Sheet) -> Json:
    background = _background(sheet.notes)[0]
    labelled = {label.lower(): text for label, text in (*_LOOKS.findall(sheet.appearance), *background.items())}
    return filled(
        name=sheet.name,
        player_name=sheet.player,
        title=sheet.title,
        gender=sheet.gender or (sheet.male and "Male"),
        age=sheet.age,
        height=_measure(sheet, "height"),
        weight=_measure(sheet, "weight"),
        **labelled | _handedness(sheet, labelled.get("handedness", "")),
        tech_level=str(sheet.tl),
        SM=int(sheet.bought.get("sm", 0)),
        portrait=b64encode(sheet.portrait).decode(),
    )


def note_body(sheet: Sheet) -> str:
    """The notes, and what the profile has no place for."""
    spare = {
        _("Appearance"): _LOOKS.sub("", sheet.appearance).strip("; "),
        _("Height"): "" if _measure(sheet, "height") else sheet.height,
        _("Weight"): "" if _measure(sheet, "weight") else sheet.weight,
        _("Money"): f"${number(sheet.money)}" if sheet.money else "",
    }
    lines = [f"{label}: {text}" for label, text in spare.items() if text]
    return "\n\n".join(filter(None, [_background(sheet.notes)[1], *lines]))


def write_notes(file: Json, text: str) -> None:
    """A note whose words are still there stays. What stands between two such notes replaces the one that did."""
    rest, emptied, added = text, list[Json](), list[Json]()

    def place(words: str) -> None:
        if words := words.strip("\n"):
            if emptied:
                emptied[0]["markdown"] = words
            else:
                added.append({"id": tid("n", f"{file.get('id')} {len(added)} {words}"), "markdown": words})
        emptied.clear()

    def visit(notes: list[Json]) -> list[Json]:
        nonlocal rest
        for note in notes:
            own = note_text(schema.convert(note | {"children": None}, schema.Row))
            if own and (found := re.search(rf"(?:\A|\n\n){re.escape(own)}(?=\n\n|\Z)", rest)):
                place(rest[: found.start()])
                rest = rest[found.end() :]
            elif own:
                for key in ("markdown", "text", "reference", "calc"):
                    note.pop(key, None)
                emptied.append(note)
            visit(listed_under(note, "children"))
        return notes

    def pruned(notes: list[Json]) -> list[Json]:
        for note in notes:
            set_list(note, "children", pruned(listed_under(note, "children")))
        return [note for note in notes if note.keys() - {"id", "tags", "source"}]

    notes = visit(listed_under(file, "notes"))
    place(rest)
    file["notes"] = pruned(notes) + added


def _definition(stat: Stat) -> Json:
    key, is_pool = stat_id(stat.key), stat.pool or stat.key in ("hp", "fp")
    base = " + ".join(filter(None, [stat.base and f"${stat_id(stat.base)}", number(stat.start) if stat.start else ""]))
    low = filled(state=_("Low"), value=f"Math.ceil(${key} / 3) - 1", ops=_HALVED + ["halve_st"] * (key == "fp"))
    return filled(
        id=key,
        type="pool" if is_pool else "decimal" if stat.key == "speed" else "integer",
        name=stat.name,
        base=(not stat.start and _FORMULAS.get(stat.key)) or base or "0",
        cost_per_point=stat.cost,
        cost_adj_percent_per_sm=stat.size_discount,
        thresholds=is_pool and [low] * (key in ("hp", "fp")) + [{"state": _("Ready"), "value": f"${key}"}],
    )


def _stats(sheet: Sheet) -> list[Stat]:
    return [each for key, each in definitions(sheet).items() if key != "sm" and (key != "fp" or sheet.has_fp)]


def _body(body: Body) -> Json:
    locations = sorted(body.locations, key=lambda each: each.rolls or (0, 0))
    locations.sort(key=lambda each: not each.rolls and each.kind != "eye")
    lines = [
        filled(
            id=location_id(each),
            choice_name=each.name,
            table_name=each.name,
            slots=each.rolls and each.rolls[1] - each.rolls[0] + 1,
            hit_penalty=each.to_hit,
            dr_bonus=each.dr,
        )
        for each in locations
    ]
    return {"name": body.name, "roll": f"{body.dice}d", "locations": lines}


def settings(sheet: Sheet) -> Json:
    """Where the attributes are the usual ones, GCS supplies them."""
    return filled(
        attributes=(sheet.stats or not sheet.has_fp) and list(map(_definition, _stats(sheet))),
        body_type=_body(sheet.body),
        damage_progression=their_word(PROGRESSIONS, sheet.progression),
        default_weight_units="kg" if sheet.metric else "lb",
        use_multiplicative_modifiers=sheet.multiply_modifiers,
        use_modifying_dice_plus_adds=sheet.dice_for_adds,
    )


def write_attributes(file: Json, sheet: Sheet, lost: dict[str, int]) -> None:
    """`lost` has the pools whose state has changed."""
    sources = {own_stat_key(str(each.get("attr_id"))): each for each in listed_under(file, "attributes")}
    for stat in _stats(sheet):
        if stat.key in sources or stat.key in sheet.bought or not file.get("attributes") or stat.key == "fp":
            data = sources.setdefault(stat.key, {"attr_id": stat_id(stat.key), "adj": 0})
            if data.get("adj", 0) != sheet.bought.get(stat.key, 0):
                data["adj"] = exact(sheet.bought.get(stat.key, 0))
            if stat.key in lost:
                sources[stat.key] = patched(data, {"damage": None}, filled(damage=lost[stat.key]))
    file["attributes"] = [data for key, data in sources.items() if key != "fp" or sheet.has_fp]


def _record(award: Award, now: str) -> Json:
    try:
        when, reason = f"{date.fromisoformat(award.date)}T12:00:00Z", award.name
    except ValueError:
        when, reason = now, f"{award.name} {award.date}".strip()
    return {"when": when, "points": exact(award.points)} | filled(reason=reason)


def write_points(file: Json, first: Sheet | None, sheet: Sheet, now: str) -> None:
    """GCS wants the record to add up to the total."""
    if first and (first.budget, first.awards) == (sheet.budget, sheet.awards):
        return
    sources, before = listed_under(file, "points_record"), {each.id: each for each in first.awards} if first else {}
    origins = {f"a{at}": source for at, source in enumerate(reversed(sources))}
    records = [
        patched(origins[each.id], _record(before[each.id], now), _record(each, now))
        if each.id in before
        else _record(each, now)
        for each in reversed(sheet.awards)
    ]
    total = points_earned(sheet).value or points_spent(sheet).value
    if start := total - sum(each.points for each in sheet.awards):
        initial = (
            sources[0] if len(sources) == 1 else {"when": file.get("created_date", now), "reason": _("Starting points")}
        )
        records.append(initial | {"points": exact(start)})
    file |= {"total_points": exact(total), "points_record": records}
