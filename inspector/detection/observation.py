"""All that grading needs to know of a frame. It does not depend on what has been learned."""

from dataclasses import dataclass

from torch import Tensor

from inspector.detection.backbone import Backbone
from inspector.domain.recipe import Kind
from inspector.imaging.pixels import Thumbnail, exposure


@dataclass(frozen=True)
class Observation:
    embeddings: Tensor
    brightness: float
    contrast: float


def observe(backbone: Backbone, image: Thumbnail, kind: Kind) -> Observation:
    return Observation(backbone.embed(image), *exposure(image, kind))
