"""Comparing serials and level names as a person reads them."""

import unicodedata


def normalize_name(name: str) -> str:
    """Return the comparison key of `name`.

    Case, Unicode composition, character width, invisible characters and surplus white space do not
    affect it. Keys are stored in `inspections.serial_key`, so a change needs a migration.
    """
    spaced = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    return unicodedata.normalize("NFKC", "".join(filter(str.isprintable, spaced))).strip()
