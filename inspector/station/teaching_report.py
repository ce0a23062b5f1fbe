"""What a teaching run did."""

from dataclasses import dataclass, field

from inspector.domain.manifest import LogEntry
from inspector.domain.recipe import Recipe
from inspector.grading.limit_changes import LimitChange


@dataclass(frozen=True)
class TeachingReport:
    version: int
    recipe: Recipe
    added: int
    duplicates: int
    skipped: list[str]  # Why each unusable file was left out
    suspects: dict[LogEntry, str] = field(default_factory=dict)  # Not learned, and why
    learned_outliers: list[LogEntry] = field(default_factory=list)
    accepted_harm: list[str] = field(default_factory=list)
    grown_to: int | None = None
    limits: list[LimitChange] = field(default_factory=list)  # Of this product
    proposed_pattern: str | None = None  # That the paths fit, but that was not applied

    @property
    def set_aside(self) -> list[str]:
        return [entry.file for entry in self.suspects]

    @property
    def why_set_aside(self) -> dict[str, str]:
        return {entry.file: cause for entry, cause in self.suspects.items()}

    @property
    def outliers(self) -> list[str]:
        return [entry.file for entry in self.learned_outliers]

    def notes(self) -> list[str]:
        """What a person should know, a sentence each."""
        recipe = self.recipe
        known = f", {self.duplicates} already known" if self.duplicates else ""
        notes = [
            f"{recipe.name}: {self.added} images added{known}; version {self.version} is active."
        ]
        notes += [f"ERROR, left out: {fault}" for fault in self.skipped]
        notes += [
            f"Set aside with its unit, as it {self.why_set_aside[f]}: {f}" for f in self.set_aside
        ]
        notes += [f"Learned, but check that it is good: {file}" for file in self.outliers]
        notes += [f"Accepted: {harm}." for harm in self.accepted_harm]
        missed = [unit for unit, caught in recipe.known_bad.items() if not caught]
        notes += [f"This known-bad example is not caught: {unit}" for unit in missed]
        if self.grown_to:
            notes.append(f"The coreset grew to {self.grown_to:,} entries, to avoid harm.")
        if self.proposed_pattern:
            notes.append(
                f"The paths fit the file naming rule {self.proposed_pattern}. If they are views "
                "of one unit, teach a new product with that rule, so that all are required."
            )
        notes += [*recipe.describe(), recipe.describe_confidence()]
        if recipe.unaccepted_marks:
            notes.append(
                "If good panels have those marks, mask them or run `inspector configure "
                "--accept-marks`. If not, teach panels without them."
            )
        if recipe.confusable_levels:
            notes.append(
                "If those levels are one gray, run `inspector configure --merge` with their names. "
                "If not, steady the light or bring the border into view."
            )
        return notes
