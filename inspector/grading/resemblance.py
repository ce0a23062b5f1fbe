"""Which other product a shot shows, when it is not the one that was chosen."""

from collections import Counter

from inspector.detection.entries import task_of
from inspector.detection.observation import Observation
from inspector.detection.search import SHARED, Matches
from inspector.domain.results import THRESHOLD
from inspector.domain.task import Measure, Task
from inspector.grading.model import Model


def resembled_product(model: Model, seen: Observation, matches: Matches) -> str | None:
    """Each patch votes with its nearest entry's task. The winner's own limits must then agree."""
    products = model.manifest.products
    product_of = {task.id: name for name, recipe in products.items() for task in recipe.tasks}
    votes = Counter(product_of[task] for task in task_of(matches.keys[SHARED]).tolist())
    ((winner, _),) = votes.most_common(1)
    mean = seen.embeddings.mean(dim=0)

    def accepts(task: Task) -> bool:
        identity = float((mean - model.centres[task.id]).norm())
        values = {Measure.IDENTITY: identity, Measure.CONTRAST: seen.contrast}
        return all(task.limits[name].scale(value) <= THRESHOLD for name, value in values.items())

    return winner if any(accepts(task) for task in products[winner].tasks if task.limits) else None


def with_resemblance(fault: str, resembled: str | None) -> str:
    """Another product often has another frame size or no panel, which stops it first."""
    return f"{fault.removesuffix('.')}, and it looks like {resembled}" if resembled else fault
