"""Plots in the theme's colours."""

import pyqtgraph as pg

from inspector.gui import colours


def themed_plot(bottom: str = "") -> pg.PlotWidget:
    """pyqtgraph reads titles, legends and text items as HTML: escape users' text there."""
    plot = pg.PlotWidget(background=colours.CARD, enableMenu=False)
    plot.hideButtons()
    plot.setMouseEnabled(x=False, y=False)
    for side in ("bottom", "left"):
        axis = plot.getAxis(side)
        axis.setPen(colours.BORDER)
        axis.setTextPen(colours.MUTED)
        axis.enableAutoSIPrefix(False)
    if bottom:
        plot.getAxis("bottom").setLabel(bottom, color=colours.MUTED)
    return plot
