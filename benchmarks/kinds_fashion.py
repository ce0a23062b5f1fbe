"""Split Fashion-MNIST, five tasks of two classes, on pixels or on ResNet18's features.

FILE holds `x_train`, `y_train`, `x_test` and `y_test`.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from benchmarks.kinds_split import Scaling, Split, report, split_parser
from inspector.naming.networks import IMAGE_SIDE, Architecture
from inspector.naming.surprisenet import EqPrune, FixedShare, Plan
from inspector.naming.training import Examples, Schedule

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
CLASSES, BASELINE_EPOCHS = 10, 5
VARIANCE_FLOOR = 0.1  # Of the mean, so that a direction the first task hardly uses stays small


def images(file: Path, every: int) -> list[tuple[Tensor, Tensor]]:
    arrays = np.load(file)

    def read(name: str) -> Tensor:
        return torch.tensor(arrays[name][::every], device=DEVICE)

    return [(read(f"x_{p}")[:, None] / 255, read(f"y_{p}").long()) for p in ("train", "test")]


def resized(batch: Tensor, side: int) -> Tensor:
    return functional.interpolate(batch, side, mode="bilinear")


def with_texture(batch: Tensor) -> Tensor:
    """A low gamma brings out the outline of dark clothes, and second differences their weave."""
    wide = functional.pad(batch, (1, 1, 1, 1))
    across = (wide[..., 1:-1, 2:] + wide[..., 1:-1, :-2]) / 2
    down = (wide[..., 2:, 1:-1] + wide[..., :-2, 1:-1]) / 2
    return torch.cat([batch**0.25, *((mean - batch).abs().sqrt() for mean in (across, down))], 1)


def on_pixels(file: Path, every: int, as_in_paper: bool) -> Split:
    """The convolutional AE: the paper's, or one that is narrow enough for a CPU."""
    (train, labels), (test, answers) = images(file, every)
    if as_in_paper:
        width, latent, share = 128, 64, 0.8
        schedule = Schedule(epochs=15, retraining_epochs=5, batch=64, rate=1e-4)
    else:
        width, latent, share = 28, 192, 0.6
        schedule = Schedule(epochs=3, retraining_epochs=2, batch=64, rate=5e-4)
        train, test = with_texture(train), with_texture(test)
    train, test = (resized(part, IMAGE_SIDE).clamp(0, 1) for part in (train, test))
    architecture = Architecture(
        inputs=train.shape[1], classes=CLASSES, body="cnn", width=width, latent=latent
    )
    plan = Plan(architecture=architecture, pruning=FixedShare(share=share))
    taught = Examples(train, labels, train.flip(3) if as_in_paper else None)
    return Split("pixels", taught, Examples(test, answers), plan, schedule, BASELINE_EPOCHS)


def half_whitening(features: Tensor) -> Scaling:
    """Or a few strong directions, which every subset learns to rebuild, make up most of the error.

    Square roots come first, since pooled features have long tails.
    """
    roots = features.sqrt()
    mean = roots.mean(0)
    variances, axes = torch.linalg.eigh(roots.T.cov())
    matrix = axes * (variances + VARIANCE_FLOOR * variances.mean()) ** -0.25 @ axes.T
    matrix /= ((roots - mean) @ matrix).std()
    return lambda rows: (rows.sqrt() - mean) @ matrix


def on_features(
    file: Path, every: int, weights: Path | None, side: int, variational: bool
) -> Split:
    """SurpriseNetE, with EqPrune."""
    import timm  # Seconds that the run on pixels can spare

    source = {"file": str(weights)} if weights else None
    resnet = timm.create_model(  # torchvision's weights, as in the paper
        "resnet18.tv_in1k", pretrained=True, pretrained_cfg_overlay=source, num_classes=0
    )
    mean, deviation = (
        torch.tensor(resnet.pretrained_cfg[key], device=DEVICE).view(3, 1, 1)
        for key in ("mean", "std")
    )
    dtype = torch.float16 if DEVICE.type == "cuda" else torch.float32
    resnet = resnet.eval().to(DEVICE, dtype, memory_format=torch.channels_last)

    @torch.no_grad()
    def features(part: Tensor) -> Tensor:
        batches = (
            (resized(batch, side) - mean) / deviation
            for batch in part.split(250 if DEVICE.type == "cuda" else 16)
        )
        pooled = [resnet(one.to(dtype, memory_format=torch.channels_last)) for one in batches]
        return torch.cat(pooled).float()

    (train, labels), (test, answers) = images(file, every)
    taught = Examples(features(train), labels, features(train.flip(3)))
    architecture = Architecture(
        inputs=resnet.num_features, classes=CLASSES, variational=variational
    )
    plan = Plan(architecture=architecture, pruning=EqPrune(tasks=CLASSES // 2))
    schedule = Schedule(epochs=15, retraining_epochs=5, batch=128, rate=8e-4)
    tested = Examples(features(test), answers)
    return Split("features", taught, tested, plan, schedule, BASELINE_EPOCHS, half_whitening)


def main() -> None:
    parser = split_parser(__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("inputs", choices=("pixels", "features"))
    parser.add_argument("--weights", type=Path, help="ResNet18's, instead of downloading them")
    parser.add_argument("--every", type=int, default=1, help="use only every nth image")
    parser.add_argument("--side", type=int, default=224, help="of ResNet18's input")
    parser.add_argument("--variational", action="store_true", help="a VAE, on features")
    parser.add_argument("--as-in-paper", action="store_true", help="on pixels, this needs a GPU")
    arguments = parser.parse_args()
    if arguments.inputs == "pixels":
        report(on_pixels(arguments.file, arguments.every, arguments.as_in_paper), arguments)
    else:
        split = on_features(
            arguments.file,
            arguments.every,
            arguments.weights,
            arguments.side,
            arguments.variational,
        )
        report(replace(split, scaling=None) if arguments.as_in_paper else split, arguments)


if __name__ == "__main__":
    main()
