"""What can be chosen about a PDF. Kept apart so that offering the choices does not load reportlab."""

import locale
import os
from typing import NamedTuple

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
LAYOUTS = ("sheet", "cards", "roster")
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "SV", "NI", "DO", "BZ"}
_LETTER_ON_WINDOWS = ("United States", "Canada", "Mexico")


class Choices(NamedTuple):
    paper: str = "a4"
    layout: str = "sheet"
    wounds: bool = True
    reference: bool = False
    blank: bool = False  # a sheet for pencil


def local_paper() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_PAPER", "LANG"))), None) or locale.setlocale(
        locale.LC_CTYPE
    )
    country = name.partition("_")[2].partition(".")[0]
    return "letter" if country in _LETTER_COUNTRIES or country in _LETTER_ON_WINDOWS else "a4"
