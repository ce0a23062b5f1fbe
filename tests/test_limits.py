import numpy as np
import pytest

from inspector.domain.recipe import Recipe
from inspector.domain.task import Measure, Task
from inspector.grading.limits import false_rejects, fit_limits, prediction_limit
from inspector.grading.verdicts import over_limits


def test_the_limit_lies_above_a_small_sample():
    assert prediction_limit([1, 2, 3, 4], 0.004).scale(4) < 1


@pytest.mark.parametrize("two_sided", [False, True])
def test_unseen_values_pass_the_limit_at_the_stated_rate(two_sided):
    draws = np.random.default_rng(0).lognormal(-1, 0.2, (6000, 11))
    over = [prediction_limit(d[:10], 0.05, two_sided=two_sided).scale(d[10]) > 1 for d in draws]
    assert np.mean(over) == pytest.approx(0.05, abs=0.008)


def test_it_takes_299_clean_units_to_show_one_percent():
    assert false_rejects(0, 299).at_most < 0.01 < false_rejects(0, 298).at_most
    assert false_rejects(3, 3).at_most == 1


def fitted(*brightness):
    tasks = [Task(id=n, level=str(n), brightness=value) for n, value in enumerate(brightness)]
    noise = np.random.default_rng(0).lognormal(0, 0.1, 30)
    good = [dict.fromkeys(Measure, brightness[0] * factor) for factor in noise]
    return tasks[0].changed(limits=fit_limits(Recipe(name="p", tasks=tasks), tasks[0], good))


def test_the_budget_is_split_over_the_levels():
    alone, of_three = (fitted(*levels).limits[Measure.ANOMALY] for levels in ([0.5], [0.5, 0.1, 1]))
    assert of_three.width > alone.width


def test_noisy_teaching_cannot_stretch_a_level_over_its_neighbour():
    shot = dict.fromkeys(Measure, 0.5) | {Measure.BRIGHTNESS: 0.6}
    assert over_limits(shot, fitted(0.5)) == set()
    assert over_limits(shot, fitted(0.5, 0.6)) == {Measure.BRIGHTNESS}


@pytest.mark.parametrize("measure", Measure)
def test_nan_is_over_the_limit(measure):
    assert over_limits(dict.fromkeys(Measure, 0.5) | {measure: np.nan}, fitted(0.5)) == {measure}
