"""Loads the catalogues. Each is a `.po` file in this folder, named by its language's code."""

import io
from dataclasses import dataclass, field
from functools import cache
from gettext import GNUTranslations, NullTranslations, c2py
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from referee.core.messages import ENGLISH

FOLDER = Path(__file__).parent
SOURCE_CODE = "en"
TRANSLATED_CODES = tuple(sorted(path.stem for path in FOLDER.glob("*.po")))
CODES = (SOURCE_CODE, *TRANSLATED_CODES)
FOR_SCRIPTS = "Scripts use this."
"""The comment on each entry that goes out with every page."""
_COUNTS = range(200)  # enough to meet each plural form of any language


@dataclass(frozen=True)
class Language:
    """One language's texts, for Python and for the pages' scripts."""

    code: str
    translations: NullTranslations = ENGLISH
    script_texts: dict[str, str | dict[str, str]] = field(default_factory=dict)
    """By key, after any context and a `|`. A plural's forms go by the categories of `Intl.PluralRules`."""


@cache
def own_name(code: str) -> str:
    """Return what a language calls itself."""
    return str(Locale.parse(code).display_name).capitalize()


def read_catalogue(code: str) -> Catalog:
    with (FOLDER / f"{code}.po").open("rb") as file:
        return read_po(file, code, abort_invalid=True)


@cache
def load(code: str) -> Language:
    """Return one of the `CODES`, compiled. An entry that is missing or fuzzy stays English."""
    if code == SOURCE_CODE:
        return Language(code)
    catalogue = read_catalogue(code)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return Language(code, GNUTranslations(compiled), _script_texts(catalogue))


def _script_texts(catalogue: Catalog) -> dict[str, str | dict[str, str]]:
    category_of = Locale.parse(catalogue.locale).plural_form
    form_of = c2py(catalogue.plural_expr)
    forms = {category_of(count): form_of(count) for count in _COUNTS}
    texts: dict[str, str | dict[str, str]] = {}
    for entry in catalogue:
        if FOR_SCRIPTS not in entry.auto_comments or entry.fuzzy or not (entry.string and all(entry.string)):
            continue
        if isinstance(entry.string, str):
            texts[f"{entry.context}|{entry.id}" if entry.context else str(entry.id)] = entry.string
        else:
            texts[entry.id[0]] = {category: entry.string[form] for category, form in forms.items()}
    return texts
