"""Split DSADS: nine tasks of two activities, tested on persons 7 and 8.

FILE holds `x` (statistics of each segment), `activity` and `person`.
"""

from pathlib import Path

import numpy as np
import torch
from sklearn.preprocessing import QuantileTransformer

from benchmarks.kinds_split import Split, report, split_parser
from inspector.naming.networks import Architecture
from inspector.naming.surprisenet import EqPrune, Plan
from inspector.naming.training import Examples, Schedule

TASKS, WIDTH, LATENT = 9, 256, 64
SCHEDULE = Schedule(epochs=20, retraining_epochs=10, batch=128, rate=8e-4)


def dsads(file: Path, last_taught: int) -> Split:
    """Persons up to `last_taught` are taught, and the next two are tested."""
    arrays = np.load(file)
    rows, person = arrays["x"].astype(np.float32), torch.tensor(arrays["person"])
    taught = person <= last_taught
    # The statistics come in many units. Scaling them takes no labels and no tested person.
    ranks = QuantileTransformer(n_quantiles=200).fit(rows[taught.numpy()]).transform(rows)
    inputs = (torch.tensor(ranks).float() - 0.5) * 12**0.5
    examples = Examples(inputs, torch.tensor(arrays["activity"]).long())
    classes = len(examples.labels.unique())
    architecture = Architecture(inputs=rows.shape[1], classes=classes, width=WIDTH, latent=LATENT)
    plan = Plan(architecture=architecture, pruning=EqPrune(tasks=TASKS))
    test = examples.where(~taught & (person <= last_taught + 2))
    return Split("DSADS", examples.where(taught), test, plan, SCHEDULE, baseline_epochs=10)


def main() -> None:
    parser = split_parser(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--tuning", action="store_true", help="teach persons 1-4, test 5 and 6")
    arguments = parser.parse_args()
    report(dsads(arguments.file, 4 if arguments.tuning else 6), arguments)


if __name__ == "__main__":
    main()
