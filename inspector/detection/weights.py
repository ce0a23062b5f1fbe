"""Finding the backbone's weights: on this computer if they are there, and else on the hub."""

import hashlib
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import IO

import huggingface_hub as hub
import timm
from platformdirs import user_data_path

from inspector.domain.errors import InspectorError
from inspector.domain.preset import Preset
from inspector.files import appearing_whole

SHA256 = re.compile("[0-9a-f]{64}")
SHORT = 12  # Digits of a checksum in a message

_HUB_FILE = "model.safetensors"
# Published SHA-256 values, so that a preset's copy in the hub's cache can be verified offline.
_PUBLISHED_SHA256 = {
    "vit_small_patch14_reg4_dinov2.lvd142m": (
        "dca70548ecd7b03ffba6172c4db403014511b5ee6073f9fca72ba9e6e602a25d"
    ),
    "vit_base_patch14_reg4_dinov2.lvd142m": (
        "c24ecfb4a1d8ca79193f6b9efcffc461872a09ddac43a0931357e4802931a006"
    ),
}


@dataclass(frozen=True)
class Weights:
    backbone: str
    path: Path
    # From the file name in the bundle or the user's directory. None in the hub's cache.
    expected_sha256: str | None = None

    @cached_property
    def sha256(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    @property
    def is_damaged(self) -> bool:
        """Whether the content differs from `expected_sha256`, if that is known."""
        return self.expected_sha256 not in (None, self.sha256)

    @property
    def place(self) -> Path:
        """Within the bundle's folder, the user's, or an exported file."""
        return Path(self.backbone, f"{self.sha256}.safetensors")

    def matches(self, sha256: str) -> bool:
        """Whether the content is verified and its checksum starts with `sha256`."""
        expected = self.expected_sha256 or sha256 or _PUBLISHED_SHA256.get(self.backbone)
        return bool(
            expected and self.sha256.startswith(expected) and self.sha256.startswith(sha256)
        )


def user_folder() -> Path:
    """For fetched and imported weights. It is not a cache, so nothing cleans it."""
    return user_data_path("inspector") / "weights"


def locate_weights(preset: Preset, sha256: str = "") -> Weights:
    """The named file, else a copy whose checksum starts with `sha256`.

    The network is used only if this computer has neither a matching nor a stored copy.
    """
    if not timm.is_model(preset.backbone):
        raise InspectorError(f"timm has no model named '{preset.backbone}'.")
    if preset.weights:
        if not preset.weights.is_file():
            raise InspectorError(f"The weights file {preset.weights} does not exist.")
        return Weights(preset.backbone, preset.weights)
    copies = copies_of(preset.backbone)
    if needs_download(copies, sha256):
        return download(preset.backbone, sha256)
    if found := next((copy for copy in copies if copy.matches(sha256)), None):
        return found
    if damaged := [copy for copy in copies if copy.is_damaged]:
        raise InspectorError(
            f"The weights file {damaged[0].path} is damaged: "
            "`inspector weights fetch` or `inspector weights import` replaces it."
        )
    raise InspectorError(
        f"The weights of {preset.backbone} on this computer are not those that the workspace was "
        f"taught with ({sha256[:SHORT]}): get those with `inspector weights fetch -w WORKSPACE` "
        "or `inspector weights import`."
    )


def needs_download(copies: Sequence[Weights], sha256: str) -> bool:
    """Whether `copies` are at most files in the hub's cache that do not match `sha256`."""
    return not any(copy.expected_sha256 or copy.matches(sha256) for copy in copies)


def copies_of(backbone: str) -> list[Weights]:
    return _copies(_repository(backbone).rpartition("/")[2])


def all_copies() -> list[Weights]:
    return [copy for copy in _copies("*") if timm.is_model(copy.backbone)]


def _copies(name: str) -> list[Weights]:
    """The bundle's, the user's, then every revision in the hub's cache, each newest first."""
    bundled = Path(str(files("inspector.resources")), "weights")
    copies = [
        Weights(path.parent.name, path, path.stem)
        for folder in (bundled, user_folder())
        for path in _newest_first(folder, f"{name}/*.safetensors")
    ]
    snapshots = f"models--*--{name}/snapshots/*/{_HUB_FILE}"
    return copies + [
        Weights(path.parents[2].name.rpartition("--")[2], path)
        for path in _newest_first(Path(hub.constants.HF_HUB_CACHE), snapshots)
    ]


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    found = filter(Path.is_file, folder.glob(pattern))
    return sorted(found, key=lambda path: -path.stat().st_mtime)


def download(backbone: str, sha256: str = "") -> Weights:
    """Download the weights, verify them against the hub's checksum and store them for the user.

    With `sha256`, the revision with that checksum is taken, even if the hub has a newer one.
    """
    repository = _repository(backbone)
    try:
        published = _find_revision(repository, sha256)
        downloaded = published and _download_verified(repository, *published)
    except Exception as error:  # The hub client and its HTTP library share no base class.
        raise InspectorError(
            f"The weights of {backbone} are not on this computer and could not be downloaded: "
            "run `inspector weights fetch` with a network, or `inspector weights import` without."
        ) from error
    if not downloaded:
        raise InspectorError(
            f"huggingface.co has no weights of {backbone} with the checksum {sha256[:SHORT]}: "
            "run `inspector weights export` on a computer that has them."
        )
    if downloaded.is_damaged:
        raise InspectorError(f"The weights of {backbone} arrived damaged: fetch them again.")
    with downloaded.path.open("rb") as source:
        return store_weights(source, downloaded.backbone, downloaded.sha256, downloaded.path)


def _find_revision(repository: str, sha256: str) -> tuple[str, str] | None:
    """Return the newest commit whose weights' checksum starts with `sha256`, and that checksum."""

    def query_revision(revision: str) -> tuple[str, str] | None:
        try:
            metadata = hub.get_hf_file_metadata(
                hub.hf_hub_url(repository, _HUB_FILE, revision=revision)
            )
        except hub.errors.RemoteEntryNotFoundError:
            return None
        etag = metadata.etag or ""  # The SHA-256 of the content, for both LFS and Xet files
        return (metadata.commit_hash or revision, etag) if etag.startswith(sha256) else None

    if latest := query_revision("main"):
        return latest
    commits = (commit.commit_id for commit in hub.list_repo_commits(repository))
    return next(filter(None, map(query_revision, commits)), None)


def _download_verified(repository: str, revision: str, sha256: str) -> Weights:
    """Take the cached file, or transfer it again if its checksum is not `sha256`."""
    for force_download in (False, True):
        path = hub.hf_hub_download(
            repository, _HUB_FILE, revision=revision, force_download=force_download
        )
        weights = Weights(repository.rpartition("/")[2], Path(path), sha256)
        if not weights.is_damaged:
            break
    return weights


def store_weights(source: IO[bytes], backbone: str, sha256: str, origin: Path) -> Weights:
    """Copy `source` into the user's directory, unless its checksum is not `sha256`."""
    path = user_folder() / backbone / f"{sha256}.safetensors"
    path.parent.mkdir(parents=True, exist_ok=True)
    with appearing_whole(path) as partial:
        with partial.open("wb") as target:
            shutil.copyfileobj(source, target)
        if Weights(backbone, partial, sha256).is_damaged:
            raise InspectorError(f"The weights in {origin} do not match their checksum.")
    return Weights(backbone, path, sha256)


def _repository(backbone: str) -> str:
    try:
        repository = timm.get_pretrained_cfg_value(backbone, "hf_hub_id")
    except RuntimeError as error:
        raise InspectorError(f"timm has no model named '{backbone}'.") from error
    if not repository:
        raise InspectorError(f"{backbone} has no published weights: name a file with --weights.")
    return str(repository)
