"""How images become embeddings and scores. A workspace keeps the preset it was created with."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from inspector.domain.errors import InspectorError
from inspector.domain.recipe import Kind
from inspector.domain.value import Value

LARGEST_CORESET = 200_000


class Sampler(StrEnum):
    """How the coreset's entries are chosen. The last two are the paper's baselines."""

    INCREMENTAL = "incremental"
    K_CENTRE = "k-centre"
    RANDOM = "random"


class Preset(Value):
    backbone: str = "vit_small_patch14_reg4_dinov2.lvd142m"
    weights: Path | None = None
    # None takes the backbone's own: a 28×28 grid, and the mean of a ViT's last blocks.
    input_size: int | None = Field(default=None, ge=32, le=1024)
    block: int | None = Field(default=None, ge=1)
    averaged_blocks: int | None = Field(default=None, ge=1)  # Up to and including `block`
    coreset_size: int = Field(default=10_000, ge=2, le=LARGEST_CORESET)
    reserve_size: Literal[0] | Annotated[int, Field(ge=8)] = 1024
    image_score: Literal["worst_patches", "equation_9"] = "worst_patches"
    sampler: Sampler = Sampler.INCREMENTAL

    @model_validator(mode="before")
    @classmethod
    def _a_named_block_stands_alone(cls, fields: dict[str, Any]) -> dict[str, Any]:
        alone = fields.get("block") and not fields.get("averaged_blocks")
        return fields | {"averaged_blocks": 1} if alone else fields

    @classmethod
    def named(cls, name: str = "default", **overrides: Any) -> Preset:
        """A preset with some fields replaced; an override of None is ignored."""
        if name not in PRESETS:
            raise InspectorError(f"There is no preset '{name}', only {', '.join(PRESETS)}.")
        given = {field: value for field, value in overrides.items() if value is not None}
        return PRESETS[name].changed(**given)

    def reserve_for(self, kind: Kind) -> int:
        """Entries for each task. A panel has several tasks, and each is nearly flat."""
        return self.reserve_size // 4 if kind is Kind.PANEL else self.reserve_size

    def require_match(self, stored: Preset) -> None:
        """Refuse to pretend that an existing workspace follows this preset."""
        for field, wanted in self:
            found = getattr(stored, field)
            # The weights were copied in under another name, and the coreset may have grown.
            kept = field == "weights" or (field == "coreset_size" and found > wanted)
            if wanted not in (None, found) and not kept:
                raise InspectorError(
                    f"The workspace was created with {field.replace('_', ' ')} {found}, "
                    f"not {wanted}: leave the model options out, or use a new workspace."
                )


PRESETS = {
    "default": Preset(),
    "fast": Preset(input_size=280),
    "large": Preset(backbone="vit_base_patch14_reg4_dinov2.lvd142m"),
    "paper": Preset(
        backbone="vit_base_patch8_224.augreg_in21k",
        averaged_blocks=1,
        reserve_size=0,
        image_score="equation_9",
    ),
}
