"""Choosing the window's language."""

from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from inspector.gui.phrasebook import Phrasebook
from inspector.gui.wording import use_phrasebook

SAID = "said"  # The context of the text that comes from below the window


def use_language(language: str | None) -> None:
    """For widgets made from now on. None follows the desktop, where it has a translation."""
    application = QCoreApplication.instance()
    assert application
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.setParent(None)
    use_phrasebook(None)
    # Only the desktop's first choice: English has no file, so Qt would go on to its second.
    locale = QLocale(language or QLocale.system().uiLanguages()[0])
    ours, qts = QTranslator(application), QTranslator(application)
    folder = str(files("inspector.resources").joinpath("translations"))
    if not ours.load(locale, "inspector", "_", folder):
        return
    application.installTranslator(ours)
    # A compiled file can be asked for a text, but cannot list its templates.
    translations = read_translations(Path(ours.filePath()).with_suffix(".ts"))
    use_phrasebook(phrasebook_of(translations))
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if qts.load(locale, "qtbase", "_", folder):
        application.installTranslator(qts)


def phrasebook_of(translations: dict[tuple[str, str], str]) -> Phrasebook:
    return Phrasebook({key[1]: new for key, new in translations.items() if key[0] == SAID and new})


def read_translations(file: Path) -> dict[tuple[str, str], str]:
    """By context and source text. One that is yet to be written is empty."""
    return {
        (context.findtext("name", ""), one.findtext("source", "")): one.findtext("translation", "")
        for context in ElementTree.parse(file).iter("context")
        for one in context.iter("message")
    }
