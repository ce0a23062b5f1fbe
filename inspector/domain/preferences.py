"""What is set once for a workspace, and has no bearing on a verdict."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from inspector.domain.value import Value


class KeepImages(StrEnum):
    ALL = "all"
    REJECTS = "rejects"  # Everything but PASS
    NONE = "none"


class Preferences(Value):
    language: Literal["en", "zh_CN"] | None = None  # None follows the desktop
    password_hash: str | None = None
    keep_images: KeepImages = KeepImages.ALL
    image_budget_gb: float = Field(default=20, gt=0, le=1_000_000)
    image_days: int | None = Field(default=None, ge=1, le=36_500)  # None keeps them at any age
    rejects_to_alarm: int = Field(default=3, ge=2, le=100)
    shift_hours: float = Field(default=8, ge=1, le=168)  # How long a shift's check holds
