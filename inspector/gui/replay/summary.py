"""How many units each version gives each verdict, and where two versions differ."""

from PySide6.QtWidgets import QWidget

from inspector.gui.widgets.controls import card, column, row
from inspector.gui.widgets.labels import caption, plain_label
from inspector.gui.wording import verdict_text
from inspector.station.replay_listing import ReplayListing

_APART = "    "


class Summary(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.versions, self.counts = caption("", "heading"), caption("")
        self.differing, self.changes = plain_label(role="heading"), plain_label()
        changes = column(self.differing, self.changes, spacing=0)
        self.setLayout(column(card("", row(self.versions, self.counts, (changes, 1), spacing=28))))

    def show_listing(self, listing: ReplayListing, versions: tuple[int, ...]) -> None:
        self.versions.setText("\n".join(map(self.tr("Version {0}").format, versions)))
        tallies = (listing.counts(second=bool(place)) for place in range(len(versions)))
        self.counts.setText(
            "\n".join(
                _APART.join(_counted(verdict_text(one), n) for one, n in tally.items() if n)
                for tally in tallies
            )
        )
        changes = listing.changes()
        differing = self.tr("Verdicts that differ: {0}") if len(versions) > 1 else ""
        self.differing.setText(differing.format(sum(changes.values())))
        self.changes.setText(
            _APART.join(
                _counted(f"{verdict_text(before)} → {verdict_text(after)}", count)
                for (before, after), count in changes.items()
            )
        )
        self.changes.setVisible(bool(changes))


def _counted(text: str, count: int) -> str:
    """Kept on one line."""
    return f"{text} {count}".replace(" ", "\N{NO-BREAK SPACE}")
