"""Going through the products page's steps as an engineer does."""

from PySide6.QtCore import QPointF, Qt

from tests.desks import click, dialog, settle, visit

LEFT = Qt.MouseButton.LeftButton


def type_in(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)


def enter(qtbot, field, text):
    type_in(qtbot, field, text)
    qtbot.keyClick(field, Qt.Key.Key_Return)


def tick(qtbot, option):
    qtbot.keyClick(option, Qt.Key.Key_Space)


def pick(qtbot, view, row):
    place = view.visualRect(view.model().index(row, 0)).center()
    qtbot.mouseClick(view.viewport(), LEFT, pos=place)


def drag(qtbot, canvas, start, end):
    """Between two points of the frame."""
    start, end = (canvas.on_screen(QPointF(*point)).toPoint() for point in (start, end))
    qtbot.mousePress(canvas, LEFT, pos=start)
    qtbot.mouseMove(canvas, end)
    qtbot.mouseRelease(canvas, LEFT, pos=end)


def agree(qtbot, desk):
    click(qtbot, dialog(qtbot, desk).ok)
    settle(qtbot, desk)


def go_on(qtbot, desk):
    """Returns the step that follows."""
    flow = desk.page("products").flow
    click(qtbot, flow.next)
    settle(qtbot, desk)
    return flow.step


def begin_product(qtbot, desk, name, *, part=False, camera=False):
    page = visit(qtbot, desk, "products")
    click(qtbot, page.overview.new)
    step = page.flow.step
    type_in(qtbot, step.name, name)
    tick(qtbot, step.part if part else step.panel)
    tick(qtbot, step.camera if camera else step.folder)
    go_on(qtbot, desk)
    return page.flow


def read_folder(qtbot, desk, folder, pattern=""):
    step = desk.page("products").flow.step
    step.folder.text.setText(str(folder))
    step.pattern.setEditText(pattern)
    click(qtbot, step.read)
    settle(qtbot, desk)
    return step
