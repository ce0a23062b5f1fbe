"""Teaching a product from the images that another station took."""

from itertools import count

from inspector.grading.model import Model
from inspector.station.kind_teaching import KindTeacher
from inspector.station.product_file import ProductFile
from inspector.station.settings import check_new_product
from inspector.station.teaching import Teacher
from inspector.station.teaching_report import TeachingReport


class Importer(Teacher):
    def adopt(
        self, base: Model | None, file: ProductFile, name: str | None, *, accept: bool
    ) -> TeachingReport:
        product, manifest = file.product(), self._manifest
        name = product.recipe.name if name is None else name
        check_new_product(name, manifest.products)
        file.store_images(product, self._workspace, self._progress)
        tasks = zip(product.recipe.tasks, count(manifest.next_task_id))
        kind_teacher = KindTeacher(self._workspace, self._backbone, self._progress)
        recipe = product.recipe.changed(
            name=name,
            is_imported=True,
            tasks=[task.changed(id=task_id) for task, task_id in tasks],
            kinds=kind_teacher.relearned(product.recipe.kinds),
        )
        entries = enumerate(product.log, self._next_id)
        # Marked, since the other station's `record 1` is not this one's.
        log = self._log + [
            entry.changed(id=number, product=name, file=f"imported/{entry.file}")
            for number, entry in entries
        ]
        update = self._update(manifest.with_recipe(self._survey(recipe, log).recipe), log)
        candidate = update.grown_if_harmful(update.build(base))
        note = f"imported {name} from {file.path}"
        candidate, harms = update.release(candidate, note, accept=accept)
        model = candidate.model
        size = model.manifest.preset.coreset_size
        return TeachingReport(
            model.version,
            model.manifest.products[name],
            len(product.log),
            duplicates=0,
            skipped=[],
            accepted_harm=harms,
            grown_to=size if size != manifest.preset.coreset_size else None,
        )
