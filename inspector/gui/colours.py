"""The theme's colours, for what is painted and not styled. theme.qss names them as $name."""

from inspector.domain.results import Verdict

CANVAS, PAGE, CARD, CONTROL, BORDER = "#0e1116", "#14181f", "#1b2029", "#262d38", "#363e4b"
TEXT, MUTED, ACCENT = "#e6eaef", "#9aa5b1", "#6aa5ff"
# For text and plots on the dark ground.
VERDICTS = {
    Verdict.PASS: "#4cc27f",
    Verdict.REVIEW: "#e6b040",
    Verdict.FAIL: "#ff6b78",
    Verdict.ERROR: "#b49bf5",
}
# Okabe and Ito's palette, which colour-blind people can tell apart.
SERIES = ("#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#f0e442", "#0072b2", "#d55e00", "#bbbbbb")

NAMED = {
    **{"canvas": CANVAS, "page": PAGE, "card": CARD, "control": CONTROL, "border": BORDER},
    **{"text": TEXT, "muted": MUTED, "accent": ACCENT},
    **{verdict.lower(): colour for verdict, colour in VERDICTS.items()},
}
