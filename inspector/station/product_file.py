"""A product as its images and its settings, in one file for another station."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import ValidationError

from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Example
from inspector.domain.manifest import LogEntry
from inspector.domain.progress import Progress, track
from inspector.domain.recipe import Recipe
from inspector.domain.task import Task
from inspector.domain.value import Value
from inspector.imaging.decoding import IMAGE_SUFFIXES
from inspector.station.settings import check_name, with_settings
from inspector.workspace.archive import Content, Unpacker, packing, unpacking
from inspector.workspace.workspace import Workspace, checked_file

_DESCRIPTION = "product.json"


class Product(Value):
    recipe: Recipe
    log: tuple[LogEntry, ...]

    @property
    def images(self) -> dict[str, LogEntry | Example]:
        """By their names in the file."""
        images: list[LogEntry | Example] = [*self.log, *self.recipe.kinds.examples]
        return {f"images/{image.digest}{image.suffix}": image for image in images}


def unmeasured(recipe: Recipe) -> Recipe:
    """What the engineer set, without the limits that hold only where they were measured."""
    tasks = [
        Task(
            id=task.id,
            level=task.level,
            renamed=task.renamed,
            brightness=task.brightness,
            threshold=task.threshold,
        )
        for task in recipe.tasks
    ]
    return recipe.changed(
        tasks=tasks,
        false_rejects=None,
        sensitivity=None,
        known_bad={},
        prior_escapes=(),
        baseline_version=None,
    )


def write_product(workspace: Workspace, product: Product, file: Path, progress: Progress) -> None:
    images = product.images
    described = product.changed(recipe=unmeasured(product.recipe)).model_dump_json(indent=1)
    with packing(file, Content.PRODUCT) as packer:
        packer.add(_DESCRIPTION, BytesIO(described.encode()))
        for name, image in track(images.items(), len(images), "Exporting images", progress):
            packer.add(name, BytesIO(workspace.checked_image_file(image)))


@dataclass(frozen=True)
class ProductFile:
    path: Path
    archive: Unpacker

    def product(self) -> Product:
        unfit = InspectorError(f"{self.path} does not describe a product that can be taught.")
        try:
            product = Product.model_validate_json(self.archive.read(_DESCRIPTION))
        except ValidationError as error:
            raise unfit from error
        levels = sorted(task.level for task in product.recipe.tasks)
        taught = {entry.level for entry in product.log if entry.good}
        if not (
            levels
            and levels == sorted(taught) == sorted({entry.level for entry in product.log})
            and IMAGE_SUFFIXES.issuperset(image.suffix for image in product.images.values())
        ):
            raise unfit
        for task in product.recipe.tasks:
            check_name(task.name, "level")
        return product.changed(recipe=with_settings(unmeasured(product.recipe), {}, {}))

    def store_images(self, product: Product, workspace: Workspace, progress: Progress) -> None:
        images = product.images
        with TemporaryDirectory() as scratch:
            path = Path(scratch, "image")
            for name, image in track(images.items(), len(images), "Reading images", progress):
                path.write_bytes(self.archive.read(name))
                data = checked_file(path, image.digest, f"{image.file} in {self.path}")
                workspace.store_image(image.digest, image.suffix, data)


@contextmanager
def opened_product(path: Path) -> Iterator[ProductFile]:
    with unpacking(path, Content.PRODUCT) as archive:
        yield ProductFile(path, archive)
