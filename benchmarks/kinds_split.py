"""Class-incremental learning, two classes a task: SurpriseNet and the two bounds beside it."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch import Generator, Tensor
from torch.nn import functional

from inspector.naming.networks import Network
from inspector.naming.surprisenet import Plan, SurpriseNet
from inspector.naming.training import Examples, Schedule, fit

METHODS = ("surprisenet", "naive", "joint")
Scaling = Callable[[Tensor], Tensor]


@dataclass(frozen=True)
class Split:
    name: str
    train: Examples
    test: Examples
    plan: Plan
    schedule: Schedule
    baseline_epochs: int
    scaling: Callable[[Tensor], Scaling] | None = None  # Fitted to the first task's inputs alone

    def accuracy(self, method: str, order: int) -> float:
        """After the last task. Of an odd number of classes, the order's last is dropped."""
        shuffled = np.random.default_rng(order).permutation(self.plan.architecture.classes)
        pairs = torch.tensor(shuffled[: len(shuffled) // 2 * 2], device=self.test.labels.device)
        groups = [pairs] if method == "joint" else pairs.split(2)
        tasks = [self.train.where(torch.isin(self.train.labels, group)) for group in groups]
        test = self.test.where(torch.isin(self.test.labels, pairs))
        if self.scaling:
            scale = self.scaling(tasks[0].inputs)
            test, *tasks = (_scaled(examples, scale) for examples in (test, *tasks))
        learner = self._surprisenet if method == "surprisenet" else self._classifier
        return float((learner(tasks, test.inputs, order) == test.labels).float().mean())

    def _surprisenet(self, tasks: Sequence[Examples], inputs: Tensor, seed: int) -> Tensor:
        network = SurpriseNet.untrained(self.plan.changed(seed=seed), inputs.device)
        for task in tasks:
            network = network.learned(task, self.schedule)
        return network.predict(inputs)

    def _classifier(self, tasks: Sequence[Examples], inputs: Tensor, seed: int) -> Tensor:
        """The same encoder and classifier, trained on one task after another."""
        plain = self.plan.architecture.changed(variational=False)
        network = Network.untrained(plain, seed).to(inputs.device)
        trainable = dict.fromkeys([*network.encoder.parameters(), *network.classifier.parameters()])
        random = Generator(inputs.device).manual_seed(seed)

        def loss(batch: Tensor, labels: Tensor, random: Generator) -> Tensor:
            latent, _ = network.encode(batch, random)
            return functional.cross_entropy(network.classifier(latent), labels)

        for task in tasks:
            fit(loss, trainable, task, range(self.baseline_epochs), self.schedule, random)
        network.eval()
        with torch.no_grad():
            latents = [network.encode(batch)[0] for batch in inputs.split(1000)]
            return network.classifier(torch.cat(latents)).argmax(1)


def _scaled(examples: Examples, scale: Scaling) -> Examples:
    mirrored = None if examples.mirrored is None else scale(examples.mirrored)
    return Examples(scale(examples.inputs), examples.labels, mirrored)


def spread(shares: Sequence[float]) -> str:
    deviation = f" ± {100 * statistics.stdev(shares):.1f}" if len(shares) > 1 else ""
    return f"{100 * statistics.mean(shares):.1f}{deviation}%"


def split_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--orders", type=int, nargs="+", default=range(5), help="their seeds")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    for name in Schedule.model_fields:
        parser.add_argument(f"--{name.replace('_', '-')}", help="replaces the schedule's")
    return parser


def report(split: Split, arguments: argparse.Namespace) -> None:
    given = {n: value for n in Schedule.model_fields if (value := getattr(arguments, n))}
    split = replace(split, schedule=split.schedule.changed(**given))
    print(f"{split.name} on {split.test.inputs.device}: {split.schedule}", flush=True)
    for method in arguments.methods:
        shares = []
        for order in arguments.orders:
            start = time.perf_counter()
            shares.append(split.accuracy(method, order))
            took = f"{time.perf_counter() - start:.0f} s"
            print(f"{split.name}, {method}, order {order}: {shares[-1]:.2%} in {took}", flush=True)
        print(f"{split.name}, {method}: {spread(shares)} over {len(shares)} orders", flush=True)
