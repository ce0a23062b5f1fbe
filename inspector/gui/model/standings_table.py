"""Every product and level, as the active version has it and as the candidate would."""

from PySide6.QtCore import QCoreApplication

from inspector.gui import colours
from inspector.gui.widgets.rows_table import Column, RowsTable
from inspector.station.comparison import Figures, Standing


class StandingsTable(RowsTable):
    def __init__(self) -> None:
        translate = QCoreApplication.translate
        super().__init__(
            Column(translate("StandingsTable", "Active → candidate"), _name),
            _figure(translate("StandingsTable", "Good units"), "units", "{0}", 104),
            _figure(translate("StandingsTable", "Share of coreset"), "share", "{0:.1%}", 142),
            _figure(translate("StandingsTable", "Threshold"), "factor", "{0:.2f}", 110),
            _figure(translate("StandingsTable", "Anomaly limit"), "anomaly_limit", "{0:.3f}", 126),
            _figure(translate("StandingsTable", "Foreign limit"), "foreign_limit", "{0:.3f}", 126),
            _figure(translate("StandingsTable", "Spot contrast"), "spot_limit", "{0:.1%}", 136),
            _figure(translate("StandingsTable", "Synthetic caught"), "synthetic", "{0:.0%}", 134),
        )
        self.setSelectionMode(self.SelectionMode.NoSelection)


def _name(standing: Standing) -> str:
    name = standing.product if standing.level is None else f"     {standing.level}"
    if standing.before is None:
        return QCoreApplication.translate("StandingsTable", "{0} (new)").format(name)
    if standing.after is None:
        return QCoreApplication.translate("StandingsTable", "{0} (removed)").format(name)
    return name


def _figure(title: str, field: str, form: str, width: int) -> Column:
    def written(figures: Figures) -> str:
        return "" if (value := getattr(figures, field)) is None else form.format(value)

    def values(standing: Standing) -> list[str]:
        both = dict.fromkeys(written(one) for one in (standing.before, standing.after) if one)
        return [text or "–" for text in both] if any(both) else [""]

    def colour(standing: Standing) -> str:
        is_same = standing.after is None or (standing.before and len(values(standing)) == 1)
        return colours.MUTED if is_same else colours.ACCENT

    return Column(title, lambda standing: " → ".join(values(standing)), width, True, colour)
