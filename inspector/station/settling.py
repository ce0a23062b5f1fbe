"""An imported product's first teaching, which puts this station's units in place of the other's."""

from collections.abc import Sequence

from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Box, Geometry
from inspector.domain.layout import Layout
from inspector.domain.recipe import UNITS_TO_PASS, Recipe
from inspector.station.intake import Arrival, extend_recipe, log_entries
from inspector.station.product_file import unmeasured
from inspector.station.settings import with_settings
from inspector.station.survey import first_geometry
from inspector.station.taught_shots import latest_good_shots
from inspector.workspace.workspace import Workspace

_SAME_SIZE = 0.02


def settled(workspace: Workspace, imported: Recipe, arrivals: Sequence[Arrival]) -> Recipe:
    """The recipe to be measured from `arrivals` alone, whose images are stored."""
    log = log_entries(extend_recipe(imported, arrivals, 0), arrivals, 0, good=True)
    levels = {t.name: latest_good_shots(log, imported.name, t.level) for t in imported.tasks}
    if (units := min(map(len, levels.values()))) < UNITS_TO_PASS:
        raise InspectorError(
            f"{imported.name} was imported, so it first needs {UNITS_TO_PASS} of this station's "
            f"own good units at once, and these images give {units} for one of its levels."
        )
    sizes = {one.size for one in arrivals}
    recipe = unmeasured(imported).changed(
        is_imported=False,
        bit_depth=max(one.depth for one in arrivals),
        frame_size=sizes.pop() if len(sizes) == 1 else None,
        size_range=None,
        blank_share=0,
        accepted_marks=(),
        geometry=None,
    )
    layout = recipe.layout
    if imported.geometry and recipe.frame_size and (layout.is_drawn_on or layout.mm_per_pixel):
        geometry = first_geometry(
            list(levels.values()),
            lambda entry: (workspace.read_image(entry), entry.bit_depth),
            recipe.frame_size,
        )
        layout = _moved(imported.name, layout, imported.geometry, geometry)
        recipe = recipe.changed(geometry=geometry, layout=layout)
    return with_settings(recipe, {}, {})


def _moved(name: str, layout: Layout, there: Geometry, here: Geometry) -> Layout:
    """A wrong scale would excuse defects, and a mask in the wrong place would hide them."""
    old, new = there.active, here.active
    if max(abs(new.width / old.width - 1), abs(new.height / old.height - 1)) > _SAME_SIZE:
        raise InspectorError(
            f"{name} is {new.width}×{new.height} px here and was {old.width}×{old.height}: clear "
            "its scale, table, region, masks and zones, teach it, and then set them again."
        )
    dx, dy = (round(now - then) for now, then in zip(new.centre, old.centre, strict=True))

    def moved(box: Box) -> Box:
        return box.changed(x=box.x + dx, y=box.y + dy)

    return layout.changed(
        region=layout.region and moved(layout.region),
        masks=[*map(moved, layout.masks)],
        zones={zone: moved(box) for zone, box in layout.zones.items()},
    )
