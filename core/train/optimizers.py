"""Updates the dense weights and the embedding table, each in the way that suits it."""

import torch
from torch import Tensor, nn


class Muon:
    """Momentum made orthogonal (Jordan et al., 2024).

    torch.optim.Muon works in bfloat16, which most processors only emulate.
    """

    def __init__(self, matrices: list[nn.Parameter], decay: float) -> None:
        self.decay = decay
        self.groups: dict[torch.Size, list[nn.Parameter]] = {}
        for matrix in matrices:
            self.groups.setdefault(matrix.shape, []).append(matrix)
        self.momenta = {shape: torch.zeros(len(g), *shape) for shape, g in self.groups.items()}

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for shape, group in self.groups.items():
            gradient = torch.stack([m.grad for m in group if m.grad is not None])
            x = gradient.lerp(self.momenta[shape].lerp_(gradient, 0.05), 0.95)
            tall = shape[0] > shape[1]
            x = x.mT if tall else x
            x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
            for _ in range(4):
                gram = x @ x.mT
                polynomial = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
                x = torch.baddbmm(x, polynomial, x, beta=3.4445)
            for matrix, update in zip(group, x.mT if tall else x, strict=True):
                matrix.mul_(1 - rate * self.decay).add_(update, alpha=-rate * max(shape) ** 0.5 / 4)


class DenseOptimizer:
    """Muon for the layers' matrices, AdamW for the rest."""

    def __init__(self, model: nn.Module) -> None:
        named = dict(model.named_parameters())
        inner = [n for n in named if "layers" in n and n.endswith("weight")]
        self.model = model
        self.muon = Muon([named[n] for n in inner], decay=0.05)
        rest = [p for n, p in named.items() if n not in inner]
        self.adam = torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True)

    def step(self, rate: float) -> None:
        nn.utils.clip_grad_norm_(self.model.parameters(), 2.0, foreach=True)
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.muon.step(rate)
        self.model.zero_grad()


class RowOptimizer:
    """RMSProp with one scale a row, touching only the rows that a batch used."""

    def __init__(self, table: Tensor) -> None:
        self.table = table
        self.squares = torch.zeros(len(table))
        self.steps = torch.zeros(len(table))

    @torch.no_grad()
    def step(self, used: Tensor, gradient: Tensor, rate: float) -> None:
        self.steps[used] += 1
        self.squares[used] = self.squares[used].lerp(gradient.square().mean(1), 0.02)
        scale = (self.squares[used] / (1 - 0.98 ** self.steps[used])).sqrt() + 1e-6
        self.table.index_add_(0, used, gradient / scale[:, None], alpha=-rate)


def schedule(progress: float) -> float:
    """A short warm-up, a plateau, then a straight line to zero."""
    return max(0.0, min(progress / 0.01 + 0.01, 1.0, (1 - progress) / 0.8))
