"""Naming defects in the review queue, and teaching those names to the candidate as one batch."""

from inspector.domain.defects import Defect
from inspector.domain.errors import InspectorError
from inspector.domain.kinds import Method
from inspector.domain.progress import Progress, silent
from inspector.station.kind_folders import Gathered, check_kind, example_of
from inspector.station.kind_teaching import KindsReport
from inspector.station.past_units import kept_unit, logged_files
from inspector.station.station import Station
from inspector.workspace.defect_names import DefectNames, GivenName
from inspector.workspace.history_search import Record


class ReviewNames:
    def __init__(self, station: Station) -> None:
        self._station = station
        self._names = DefectNames(station.workspace.database.connection)

    def give(self, record: Record, shot: int, defect: Defect, kind: str) -> None:
        """An empty name takes the earlier one back, unless that has been taught."""
        station, kind = self._station, kind.strip()
        if kind:
            check_kind(kind)
        depth = station.past_inspection(record.version, record.product).recipe.bit_depth
        file = logged_files(station, record.id).files[shot]
        example = example_of(kind, kept_unit(station, record.id), shot, defect, file, depth)
        if kind:
            self._names.give(
                record.product, GivenName(record=record.id, shot=shot, example=example)
            )
        else:
            self._names.withdraw(record.product, [example])

    def of(self, record: Record) -> dict[int, str]:
        """By the defect's number."""
        given = (
            name.example for name in self._names.of(record.product) if name.record == record.id
        )
        return {example.defect.number: example.kind for example in given}

    def in_use(self, product: str) -> list[str]:
        """Taught, or given and yet to be taught."""
        recipe = self._station.draft.products.get(product)
        given = (name.example.kind for name in self._names.of(product))
        return sorted({*given, *(recipe.kinds.counts if recipe else ())})

    def waiting(self, product: str) -> list[GivenName]:
        recipe = self._station.draft.products.get(product)
        taught = {(one.key, one.kind) for one in recipe.kinds.examples} if recipe else set()
        return [n for n in self._names.of(product) if (n.example.key, n.example.kind) not in taught]

    def teach(
        self, product: str, method: Method | None = None, progress: Progress = silent
    ) -> KindsReport:
        gathered = Gathered()
        for name in self.waiting(product):
            try:
                file = logged_files(self._station, name.record).files[name.shot]
                file.read()
            except InspectorError as error:
                gathered.left_out.append(f"{name.example.file}: {error}")
            else:
                gathered.examples.append((name.example, file))
        return self._station.draft.teach_kinds(product, gathered, method=method, progress=progress)
