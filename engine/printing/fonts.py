"""The embedded fonts, and finding one on the system for letters that ours lacks."""

import os
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

import resources

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "$WINDIR/Fonts",
    "$LOCALAPPDATA/Microsoft/Windows/Fonts",
)
# How the file names of wide-ranging TrueType fonts start, in the order to try them.
_WIDE = (
    "droidsansfallback", "notosanssc", "notosansjp", "notosanstc", "notosanskr", "wqy", "msyh", "yugoth", "meiryo",
    "msgothic", "simsun", "malgun", "arial unicode", "arialuni", "stheiti", "songti", "ipag", "ipaexg", "takao",
    "vl-gothic", "nanumgothic", "uming", "dejavusans.", "seguisym", "notosanssymbols", "symbola", "unifont",
)  # fmt: skip


@cache
def _loaded(path: Path) -> TTFont | None:
    try:
        font = TTFont(path.stem, str(path))
    except (TTFError, OSError):  # PostScript outlines, or a licence that forbids embedding
        return None
    pdfmetrics.registerFont(font)
    return font


def own_font(bold: bool) -> TTFont:
    font = _loaded(resources.FOLDER / "fonts" / f"NotoSans-{'Bold' if bold else 'Regular'}.ttf")
    assert font
    return font


@cache
def system_fonts() -> list[Path]:
    folders = (Path(os.path.expandvars(folder)).expanduser() for folder in _FOLDERS)
    found = sorted(path for folder in folders for path in folder.rglob("*.[tT][tT][fFcC]"))
    return [path for start in _WIDE for path in found if path.name.lower().startswith(start)]


class Typeface:
    """Regular or bold, with a system font standing in for any letter that it lacks."""

    def __init__(self, bold: bool, missing: set[str]) -> None:
        self._own = own_font(bold)
        self._missing = missing
        self.glyphs: dict[str, tuple[str, str]] = {}  # letter: font name, and what is printed for it
        self._widths: dict[str, float] = {}
        self._plain: set[str] = set()

    def _learn(self, letter: str) -> None:
        def candidates() -> Iterator[TTFont | None]:
            yield self._own
            yield from map(_loaded, system_fonts())

        printed = letter if letter.isprintable() else " " if letter.isspace() else ""
        usable = printed and ord(printed) <= 0xFFFF  # reportlab cannot map other letters back to text
        font = (
            next((each for each in candidates() if each and each.face.charToGlyph.get(ord(printed))), None)
            if usable
            else None
        )
        if printed and not font:
            self._missing.add(letter)
            printed = f"[U+{ord(letter):04X}]"
        font = font or self._own
        self.glyphs[letter] = font.fontName, printed
        self._widths[letter] = font.stringWidth(printed, 1)
        if font is self._own and printed == letter:
            self._plain.add(letter)

    def width(self, text: str, size: float) -> float:
        try:
            return size * sum(map(self._widths.__getitem__, text))
        except KeyError:
            for letter in set(text) - self._widths.keys():
                self._learn(letter)
            return self.width(text, size)

    def runs(self, text: str) -> list[tuple[str, str]]:
        """Pieces of text, each with the name of its font."""
        if self._plain.issuperset(text):
            return [(self._own.fontName, text)]
        self.width(text, 1)
        glyphs = groupby(map(self.glyphs.__getitem__, text), key=lambda glyph: glyph[0])
        return [(font, "".join(printed for _, printed in run)) for font, run in glyphs]

    def wrap(self, text: str, size: float, room: float) -> list[str]:
        """Break at spaces, and within a word only where it is wider than the room."""
        if "\n" not in text and self.width(text, size) <= room:
            return [text]
        lines, space = [], self.width(" ", size)
        for paragraph in text.splitlines():
            line, used = "", 0.0
            for word in paragraph.split():
                width = self.width(word, size)
                if line and used + space + width > room:
                    lines.append(line)
                    line, used = "", 0.0
                if width > room:
                    *full, word = self._broken(word, size, room)
                    lines += full
                    width = self.width(word, size)
                line, used = (f"{line} {word}", used + space + width) if line else (word, width)
            lines.append(line)
        return lines or [""]

    def _broken(self, word: str, size: float, room: float) -> list[str]:
        pieces, used = [""], 0.0
        for letter in word:
            width = self._widths[letter] * size
            if pieces[-1] and used + width > room:
                pieces.append("")
                used = 0.0
            pieces[-1] += letter
            used += width
        return pieces
