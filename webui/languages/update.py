"""Brings the catalogues up to date with the marked texts. `dev.py languages` runs it."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry
from babel.messages.extract import extract_javascript, extract_python
from babel.messages.pofile import write_po
from jinja2.ext import babel_extract

from referee.core.messages import DEFAULT_NAME_CONTEXT
from referee.games.registry import RULEBOOKS
from webui.languages.catalogues import FOLDER, FOR_SCRIPTS, TRANSLATED_CODES, read_catalogue
from webui.languages.rules_text import rules_html

_ROOT = FOLDER.parents[1]
_PACKAGES = ("referee", "samples", "tabletop", "vision", "webui")
_EXTRACTORS: dict[str, tuple[Any, tuple[str, ...]]] = {
    ".py": (extract_python, ("Message", "Plural", "default_name")),
    ".js": (extract_javascript, ("_", "ngettext", "pgettext")),
    ".html": (babel_extract, ("_", "pgettext")),
}
# A placeholder with its number of decimals, or the id of a rule's clause.
_FIXED_PART = re.compile(r"\{(\w+)(?::(?:capital|clause|,)|(:\.\df))?\}|\*\*([A-Z]\d+)\*\*|([{}])")


def marked_texts() -> Catalog:
    """Return every text that is marked in the code or stands in the rules, untranslated."""
    texts = Catalog()
    for path in sorted(path for package in _PACKAGES for path in (_ROOT / package).rglob("*.*")):
        for context, key in _marked_in(path):
            is_for_scripts = path.suffix == ".js" or context == DEFAULT_NAME_CONTEXT
            texts.add(key, context=context, auto_comments=[FOR_SCRIPTS] * is_for_scripts)
    for game in RULEBOOKS:
        rules_html(game, lambda piece: str(texts.add(piece).id))
    return texts


def _marked_in(path: Path) -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    """Yield the context and key of each text. A plural's key is both its forms."""
    extract, functions = _EXTRACTORS.get(path.suffix, (None, ()))
    if not (extract and any(f"{function}(".encode() in path.read_bytes() for function in functions)):
        return
    for _, function, strings, _ in extract(io.BytesIO(path.read_bytes()), functions, (), {"silent": "false"}):
        match function, [strings] if isinstance(strings, str) else strings:
            case "Plural" | "ngettext", [str(one), str(many), *_]:
                yield None, (one, many)
            case "pgettext", [str(context), str(key), *_]:
                yield context, key
            case "default_name", [str(key), *_]:
                yield DEFAULT_NAME_CONTEXT, key
            case "Message" | "_", [str(key), *_]:
                yield None, key


def updated(old: Catalog, texts: Catalog) -> Catalog:
    """Return a catalogue of just those texts, with the translations and translators' comments that `old` has."""
    new = Catalog(old.locale, header_comment=old.header_comment)
    new.mime_headers = old.mime_headers  # with its plural forms
    for text in filter(lambda text: text.id, texts):
        blank = ("",) * new.num_plurals if text.pluralizable else ""
        known = old.get(text.id, text.context) or Entry(text.id, blank)
        entry = new.add(text.id, context=text.context, auto_comments=text.auto_comments)
        entry.string = known.string if known.pluralizable == text.pluralizable else blank
        entry.user_comments = known.user_comments
        entry.flags = {"fuzzy"} if known.fuzzy or known.id != text.id else set()
    return new


def po_text(catalogue: Catalog) -> str:
    """Return its file, in the keys' order and without places or dates, so that it changes only with a text."""
    entries = io.BytesIO()
    write_po(entries, catalogue, width=0, omit_header=True, sort_output=True)
    fields = [
        f"Language: {catalogue.locale}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {catalogue.plural_forms}",
    ]
    header = [catalogue.header_comment, 'msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields)]
    return "\n".join([*header, "", entries.getvalue().decode().strip(), ""])


def faults(catalogue: Catalog) -> Iterator[str]:
    """Yield a line for each entry that needs a translator."""
    for entry in filter(lambda entry: entry.id, catalogue):
        key = entry.id if isinstance(entry.id, str) else entry.id[-1]
        forms = [entry.string or ""] if isinstance(entry.id, str) else list(entry.string or [""])
        optional = {("count", "", "", "")} if entry.pluralizable else set()
        if not all(forms):
            yield f"missing: {key}"
        elif entry.fuzzy:
            yield f"fuzzy: {key}"
        elif any(_fixed_parts(str(form)) - optional != _fixed_parts(key) - optional for form in forms):
            yield f"other placeholders: {key}"


def _fixed_parts(text: str) -> set[tuple[str, ...]]:
    return set(_FIXED_PART.findall(text))


def main(new_codes: list[str]) -> None:
    texts = marked_texts()
    left = []
    for code in sorted({*TRANSLATED_CODES, *new_codes}):
        old = read_catalogue(code) if code in TRANSLATED_CODES else Catalog(code, header_comment="# Glossary:")
        catalogue = updated(old, texts)
        (FOLDER / f"{code}.po").write_text(po_text(catalogue), encoding="utf-8", newline="\n")
        left += [f"{code}.po: {fault}" for fault in faults(catalogue)]
    sys.exit("\n".join(left) or None)


if __name__ == "__main__":
    main(sys.argv[1:])
