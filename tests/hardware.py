"""Marks for tests that not every computer can run."""

import pytest
import torch

from inspector.detection.hardware import multiplies_integers

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
needs_integers = pytest.mark.skipif(
    not multiplies_integers(torch.device("cpu")), reason="needs a CPU with AVX2"
)
