"""Public anomaly sets, in MVTec's layout or with VisA's split file."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from inspector.devices.image_files import list_images, require_folder
from inspector.domain.errors import InspectorError

_VISA_SPLIT = Path("split_csv", "1cls.csv")


@dataclass(frozen=True)
class LabelledImage:
    path: Path
    bad: bool
    mask: Path | None


@dataclass(frozen=True)
class Dataset:
    name: str
    train: list[Path] = field(default_factory=list)
    test: list[LabelledImage] = field(default_factory=list)

    @property
    def has_masks(self) -> bool:
        bad = [image for image in self.test if image.bad]
        return bool(bad) and all(image.mask for image in bad)


def find_datasets(folders: Sequence[Path]) -> list[Dataset]:
    datasets = [dataset for folder in folders for dataset in _datasets_in(folder.resolve())]
    names = [dataset.name for dataset in datasets]
    if doubled := [name for name in names if names.count(name) > 1]:
        raise InspectorError(f"Two sets are named {doubled[0]}.")
    return datasets


def _datasets_in(folder: Path) -> list[Dataset]:
    require_folder(folder)
    if _is_mvtec(folder):
        found = [_read_mvtec(folder)]
    elif (folder / _VISA_SPLIT).is_file():
        found = _read_visa(folder)
    elif (folder.parent / _VISA_SPLIT).is_file():
        found = [one for one in _read_visa(folder.parent) if one.name == folder.name]
    else:
        found = [_read_mvtec(child) for child in sorted(folder.iterdir()) if _is_mvtec(child)]
    if not found:
        raise InspectorError(f"{folder} holds no set with train/good, and no {_VISA_SPLIT}.")
    return found


def _is_mvtec(folder: Path) -> bool:
    return (folder / "train" / "good").is_dir()


def _read_mvtec(folder: Path) -> Dataset:
    test = []
    for path in list_images(folder / "test"):
        inside = path.relative_to(folder / "test")
        truth = folder / "ground_truth" / inside.parent
        masks = (truth / f"{path.stem}{ending}.png" for ending in ("_mask", ""))
        mask = next((mask for mask in masks if mask.is_file()), None)
        test.append(LabelledImage(path, inside.parts[0] != "good", mask))
    return Dataset(folder.name, list_images(folder / "train" / "good"), test)


def _read_visa(root: Path) -> list[Dataset]:
    datasets: dict[str, Dataset] = {}
    with (root / _VISA_SPLIT).open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, restval="")
        if missing := {"object", "split", "label", "image", "mask"} - set(rows.fieldnames or ()):
            raise InspectorError(f"{root / _VISA_SPLIT} has no column '{min(missing)}'.")
        for row in filter(lambda row: row["image"], rows):
            dataset = datasets.setdefault(row["object"], Dataset(row["object"]))
            path, bad = root / row["image"], row["label"] != "normal"
            if row["split"] == "test":
                dataset.test.append(
                    LabelledImage(path, bad, root / row["mask"] if row["mask"] else None)
                )
            elif not bad:
                dataset.train.append(path)
    return [datasets[name] for name in sorted(datasets)]
