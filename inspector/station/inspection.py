"""One product of one model version, and how it observes and grades a shot."""

from dataclasses import dataclass, replace

from inspector.detection.backbone import Backbone
from inspector.detection.observation import Observation, observe
from inspector.detection.search import Matches
from inspector.domain.errors import InspectorError
from inspector.domain.geometry import Pose
from inspector.domain.recipe import UNITS_TO_CALIBRATE, Kind, Recipe
from inspector.domain.results import ShotResult
from inspector.domain.shots import Pixels, Shot
from inspector.domain.task import Measure, Task
from inspector.grading.examiner import Examiner, Findings
from inspector.grading.measures import Measures
from inspector.grading.model import Model
from inspector.grading.resemblance import resembled_product, with_resemblance
from inspector.grading.verdicts import grade_shot, over_limits
from inspector.imaging.canvas import hide_masks
from inspector.imaging.pixels import bit_depth, frame_size, thumbnail, widened_depth
from inspector.naming.namer import Namer
from inspector.workspace.workspace import Workspace


@dataclass(frozen=True)
class Inspection:
    """Read-only, so threads can share it."""

    model: Model
    backbone: Backbone
    recipe: Recipe
    examiner: Examiner | None  # For a panel that is inspected at full resolution
    namer: Namer | None = None  # The checks of an update do without

    @classmethod
    def of(cls, workspace: Workspace, model: Model, backbone: Backbone, product: str) -> Inspection:
        recipe = model.manifest.recipe(product)
        references = {
            task.id: workspace.load_reference(task.surface.sha256)
            for task in recipe.tasks
            if task.surface
        }
        examiner = Examiner(recipe, recipe.geometry, references) if recipe.geometry else None
        return cls(model, backbone, recipe, examiner)

    def naming(self, workspace: Workspace) -> Inspection:
        sha256 = self.recipe.kinds.sha256
        return replace(self, namer=workspace.load_namer(sha256)) if sha256 else self

    def resembled(
        self, seen: Observation, task: Task, measures: Measures, matches: Matches
    ) -> str | None:
        """The other product that a shot looks like, if the identity check stops it."""
        is_stopped = task.limits and Measure.IDENTITY in over_limits(measures, task)
        product = resembled_product(self.model, seen, matches) if is_stopped else None
        return None if product == self.recipe.name else product

    def depth(self, pixels: Pixels, stated: int | None = None) -> int:
        recipe = self.recipe
        depth = bit_depth(pixels, recipe.bit_depth, stated)
        # A guess would take a 12-bit frame in a quarter of the light for a sound 10-bit one.
        if 16 > depth > recipe.bit_depth == 8 and not stated and not widened_depth(pixels):
            raise InspectorError(
                f"{recipe.name} was taught in 8 bits, and this file does not say how many it has: "
                "teach it some good units in this form."
            )
        return depth

    def observe(
        self, pixels: Pixels, pose: Pose | None = None, depth: int | None = None
    ) -> Observation:
        image = thumbnail(pixels, self.backbone.input_size, depth or self.depth(pixels))
        geometry, masks = self.recipe.geometry, self.recipe.layout.masks
        if pose and geometry and masks:
            image = hide_masks(image, frame_size(pixels), geometry, masks, pose)
        return observe(self.backbone, image, self.recipe.kind)

    def task(self, shot: Shot, seen: Observation) -> Task:
        if self.recipe.kind is Kind.PART and not (self.recipe.has_levels and shot.level):
            mean, centres = seen.embeddings.mean(dim=0), self.model.centres
            return min(self.recipe.tasks, key=lambda task: float((mean - centres[task.id]).norm()))
        if shot.level is None:
            return self.recipe.task_nearest(seen.brightness)
        task = self.recipe.task(shot.level)
        if task is None:
            levels = ", ".join(task.name for task in self.recipe.tasks)
            raise InspectorError(f"{shot.file} is of none of the taught levels ({levels}).")
        return task

    def grade(
        self,
        file: str,
        size: tuple[int, int],
        task: Task,
        measures: Measures,
        matches: Matches,
        findings: Findings | None = None,
        resembled: str | None = None,
    ) -> ShotResult:
        taught = self.recipe.frame_size
        if taught and size != taught:
            fault = (
                f"{file} is {size[0]}×{size[1]}, but {self.recipe.name} was taught on "
                f"{taught[0]}×{taught[1]} frames."
            )
        elif (sizes := self.recipe.size_range) and not sizes.accepts(size):
            fault = (
                f"{file} is {size[0]}×{size[1]}, outside the taught frame sizes of "
                f"{self.recipe.name} ({sizes.describe()})."
            )
        elif not task.limits:
            fault = f"There are no limits until {UNITS_TO_CALIBRATE} good units are taught."
        else:
            return grade_shot(file, size, measures, matches, self.recipe, task, findings, resembled)
        return ShotResult.error(file, task.name, with_resemblance(fault, resembled))
