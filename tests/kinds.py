"""Washers with marks of several kinds."""

import cv2

from inspector.domain.shots import Shot, Unit
from inspector.imaging.decoding import write_image
from inspector.station.unit_inspection import inspect_unit
from tests.pictures import part

STAR, HOLE, BAR = "=1+1", "气孔", "<b>x"
PLACES = ((62, 96), (194, 96), (128, 32), (128, 160))


def marked(kind, seed):
    x, y = PLACES[seed % len(PLACES)]
    image = part("washer", 500 + seed, (x, y) if kind == STAR else None)
    if kind == HOLE:
        cv2.circle(image, (x, y), 7, (10, 150, 30), -1)
    if kind == BAR:
        cv2.line(image, (x - 16, y - 16), (x + 16, y + 16), (20, 60, 240), 5)
    return image


def write_kinds(folder, kinds, seeds=range(4)):
    for kind in kinds:
        for seed in seeds:
            write_image(folder / kind / f"{seed}.png", marked(kind, seed))
    return folder


def kind_of(inspection, kind):
    result = inspect_unit(inspection, Unit("", (Shot("", marked(kind, 9)),), grouped=False))
    return result.defects[0].defect.kind
