"""Products with fixed weights in integers, twice as fast as floating point, and their gradient."""

from typing import Any

import torch
from torch import Tensor

# Two products of a byte and such a weight fit in 16 bits, which AVX2 needs.
MOST_WEIGHT = 63


class Matrix:
    """An int8 matrix. Inputs are scaled first, so a few huge ones do not round the rest to zero."""

    def __init__(self, weight: Tensor, input_scales: Tensor | None = None) -> None:
        self.input_scales = input_scales
        weight = weight if input_scales is None else weight / input_scales
        self.scales = weight.abs().amax(1) / MOST_WEIGHT
        rounded = (weight / self.scales[:, None]).round().to(torch.int8).contiguous()
        self.packed = torch.ops.onednn.qlinear_prepack(rounded, None)
        self.zeros = torch.zeros(len(weight), dtype=torch.long)

    def __call__(self, x: Tensor) -> Tensor:
        x = x.clone() if self.input_scales is None else x * self.input_scales
        steps = torch.maximum(x.amax(1, True), -x.amin(1, True)).clamp_(min=1e-20) / 127
        rounded = x.div_(steps).add_(128.5).to(torch.uint8)
        weights = self.packed, self.scales, self.zeros, None
        plain = 1.0, 0, torch.float32, "none", [], ""
        return torch.ops.onednn.qlinear_pointwise(rounded, 1.0, 128, *weights, *plain).mul_(steps)


class Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, x: Tensor, matrix: Matrix, transposed: Matrix) -> Tensor:
        context.transposed = transposed
        return matrix(x)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return context.transposed(gradients[0]), None, None
