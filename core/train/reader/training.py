"""Trains the adapter and the heads on all tasks at once. A stopped run can be resumed."""

import logging
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import torch
from torch import Tensor

from .examples import Example, answers, loss
from .model import Dense, Reader

# How often each kind of example is seen.
EPOCHS = {
    "thens": 3.0,
    "cousins": 1.5,
    "classes": 1.0,
    "taught classes": 0.5,
    "clauses": 2.0,
    "further clauses": 0.3,
    "orders": 2.0,
    "swaps": 1.5,
}
PIECES_A_STEP = 900
RATES = {"down": 2e-4, "up": 4e-4, "heads": 7e-4}
WARMING_STEPS, STEPS_A_CHECKPOINT = 80, 100

log = logging.getLogger(__name__)


def _steps(datasets: Mapping[str, Sequence[Example]]) -> Iterator[list[Example]]:
    """Each kind is spread evenly through the run, one epoch after another."""
    rng = random.Random(1)
    placed = []
    for kind, examples in datasets.items():
        count = int(EPOCHS[kind] * len(examples))
        order = [
            e for _ in range(int(EPOCHS[kind]) + 1) for e in rng.sample(examples, len(examples))
        ]
        placed += [((n + rng.random()) / count, e) for n, e in enumerate(order[:count])]
    step: list[Example] = []
    for _, example in sorted(placed, key=lambda entry: entry[0]):
        step.append(example)
        if sum(len(e.pieces) for e in step) >= PIECES_A_STEP:
            yield step
            step = []


@torch.no_grad()
def _standardize(model: Reader, steps: Sequence[Sequence[Example]]) -> None:
    """Sets each layer's input scales, as SmoothQuant does, and standardizes the heads' inputs."""
    most = {dense: torch.zeros_like(dense.input_scales) for dense in model.dense_layers().values()}

    def note(dense: Dense, inputs: tuple[Tensor]) -> None:
        # Each piece is rounded on a scale of its own.
        shape = inputs[0].abs() / inputs[0].norm(dim=1, keepdim=True)
        most[dense] += shape.pow(4).mean(0)

    hooks = [dense.register_forward_pre_hook(note) for dense in most]
    vectors = [model([e.pieces for e in step], [e.wanted for e in step]) for step in steps]
    for hook, (dense, powers) in zip(hooks, most.items(), strict=True):
        hook.remove()
        sizes = powers.pow(0.25)
        input_scales = (dense.weight.norm(dim=0) / sizes.clamp(min=sizes.median().item())).sqrt()
        dense.input_scales = input_scales / input_scales.median()
    words = torch.cat([own for step in vectors for own in step])
    model.mean, model.spread = words.mean(0), 1.5 * words.std(0)


def train(model: Reader, datasets: Mapping[str, Sequence[Example]], checkpoint: Path) -> None:
    steps = [*_steps(datasets)]
    groups = [
        {"params": [p for name, p in model.named_parameters() if part in name.split(".")]}
        for part in RATES
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.02, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimizer.load_state_dict(saved["optimizer"])
        done = saved["done"]
    else:
        _standardize(model, steps[:5])
    for dense in model.dense_layers().values():
        dense.use_integers()
    losses, began = defaultdict(list), time.monotonic()
    for number, step in enumerate(steps[done:], done + 1):
        pace = min(number / WARMING_STEPS, 1, 1.4 * (1 - (number - 1) / len(steps)))
        for group, rate in zip(optimizer.param_groups, RATES.values(), strict=True):
            group["lr"] = rate * pace
        total = torch.zeros(())
        for example, scores in zip(step, answers(model, step), strict=True):
            for task, own in zip(example.tasks, scores, strict=True):
                value = loss(task, own)
                total = total + value
                losses[task.head].append(value.item() / task.weight / len(task.right) ** 0.5)
        total.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 20)
        optimizer.step()
        optimizer.zero_grad()
        if number % STEPS_A_CHECKPOINT == 0 or number == len(steps):
            state = {"model": model.state_dict(), "optimizer": optimizer.state_dict()}
            torch.save({**state, "done": number}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            means = ", ".join(f"{h} {sum(v) / len(v):.2f}" for h, v in sorted(losses.items()))
            log.info(
                "step %d of %d, %.0f s: %s", number, len(steps), time.monotonic() - began, means
            )
            losses, began = defaultdict(list), time.monotonic()
