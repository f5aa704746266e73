"""The encoder and its heads in floating point. core/learn and core/syntax run them in int8."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import labels
from .batches import Batch
from .words import FORM_FEATURES, TABLE_ROWS

WIDTH = 96
LAYERS = 3
HEADS = 3
REACH = 24  # Distances past this share one bias.
ARC_WIDTH = 64
PAIR_SUM, PAIR_PRODUCT = 96, 32
PAIR_PLACES = 16
TAGS = {"upos": labels.UPOS, "xpos": labels.XPOS, "timex": labels.TIMEX, "event": labels.EVENTS}
MASKED = -1e4


def norm(x: Tensor) -> Tensor:
    return x * torch.rsqrt(x.square().mean(-1, keepdim=True) + 1e-5)


def distances(width: int) -> Tensor:
    place = torch.arange(width)
    return (place[None, :] - place[:, None]).clamp(-REACH, REACH) + REACH


def sentence_mask(sentence: Tensor) -> Tensor:
    return torch.where(sentence[:, :, None] == sentence[:, None, :], 0.0, MASKED)


def embed(table: Tensor, rows: Tensor, word_dropout: float) -> Tensor:
    """Word dropout hides a word's form, so the model learns unknown words from their affixes."""
    weights = torch.ones(rows.shape)
    if word_dropout:
        weights[:, :FORM_FEATURES] = (torch.rand(len(rows), 1) >= word_dropout).float()
    return functional.embedding_bag(rows, table, mode="sum", per_sample_weights=weights)


class Layer(nn.Module):
    """A depthwise convolution, attention with a bias by distance, and a feed-forward block."""

    def __init__(self) -> None:
        super().__init__()
        self.conv = nn.Parameter(torch.randn(2, WIDTH) * 0.2)
        self.qkv = nn.Linear(WIDTH, 3 * WIDTH)
        self.out = nn.Linear(WIDTH, WIDTH)
        self.up = nn.Linear(WIDTH, 2 * WIDTH)
        self.down = nn.Linear(2 * WIDTH, WIDTH)
        slopes = torch.tensor([0.6, 0.2, 0.05])[:, None]
        self.distance = nn.Parameter(-slopes * torch.arange(-REACH, REACH + 1).abs())

    def forward(self, x: Tensor, joined: Tensor, mask: Tensor) -> Tensor:
        count, width, _ = mask.shape
        left = functional.pad(x[:-1] * joined, (0, 0, 1, 0))
        right = functional.pad(x[1:] * joined, (0, 0, 0, 1))
        x = x + left * self.conv[0] + right * self.conv[1]
        q, k, v = self.qkv(norm(x)).view(count, width, 3, HEADS, -1).permute(2, 0, 3, 1, 4)
        scores = (q * (WIDTH // HEADS) ** -0.5) @ k.transpose(2, 3)
        scores = scores + self.distance[:, distances(width)] + mask[:, None]
        x = x + self.out((scores.softmax(-1) @ v).transpose(1, 2).reshape(-1, WIDTH))
        result: Tensor = x + self.down(self.up(norm(x)).relu())
        return result


class Stack(nn.Module):
    """From embedded words to a vector for each."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.ModuleList(Layer() for _ in range(LAYERS))

    def forward(self, x: Tensor, sentence: Tensor) -> Tensor:
        flat = sentence.flatten()
        joined = (flat[1:] == flat[:-1]).float()[:, None]
        mask = sentence_mask(sentence)
        for layer in self.layers:
            x = layer(x, joined, mask)
        return norm(x)


class Perceptron(nn.Module):
    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.hidden = nn.Linear(inputs, hidden)
        self.output = nn.Linear(hidden, outputs)

    def forward(self, x: Tensor) -> Tensor:
        result: Tensor = self.output(self.hidden(x).relu())
        return result


class Encoder(nn.Module):
    table: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.register_buffer("table", torch.randn(TABLE_ROWS, WIDTH) * 0.1)
        self.stack = Stack()
        self.tags = nn.Linear(WIDTH, sum(map(len, TAGS.values())))
        # A token as dependent and as head, for the arc and then for its relation.
        self.arcs = nn.Linear(WIDTH, 4 * ARC_WIDTH)
        self.arc_distance = nn.Parameter(torch.zeros(2 * REACH + 1))
        self.relation = nn.Linear(ARC_WIDTH, len(labels.RELATIONS))
        self.pair_ends = nn.Linear(WIDTH, 2 * (PAIR_SUM + PAIR_PRODUCT))
        self.pair_place = nn.Parameter(torch.zeros(PAIR_PLACES, PAIR_SUM))
        self.order = Perceptron(PAIR_SUM + PAIR_PRODUCT, 64, len(labels.ORDER))
        self.then = Perceptron(WIDTH, WIDTH, len(labels.THEN))
        self.choice = Perceptron(WIDTH, 64, len(labels.CHOICE))

    def forward(self, embedded: Tensor, batch: Batch) -> dict[str, Tensor]:
        """Every head's scores. In training, relations are scored on the true arcs."""
        x = self.stack(embedded, batch.sentence)
        count, width = batch.sentence.shape
        scores = dict(zip(TAGS, self.tags(x).split([*map(len, TAGS.values())], 1), strict=True))

        dependent, head, as_dependent, as_head = self.arcs(x).split(ARC_WIDTH, 1)
        arcs = dependent.reshape(count, width, -1) @ head.reshape(count, width, -1).transpose(1, 2)
        arcs = arcs * ARC_WIDTH**-0.5 + self.arc_distance[distances(width)]
        scores["head"] = (arcs + sentence_mask(batch.sentence)).view(-1, width)
        place = torch.arange(len(x))
        heads = place - place % width + scores["head"].argmax(1)
        known = batch.labels["head"].abs() < width
        used = torch.where(known, place + batch.labels["head"], heads) if self.training else heads
        scores["relation"] = self.relation((as_dependent + as_head.index_select(0, used)).relu())

        scores["order"] = self._order(x, heads, batch)
        scores["then"] = self.then(x[batch.thens])
        scores["choice"] = self.choice(x[batch.labels["choice"] >= 0])
        return scores

    def _order(self, x: Tensor, heads: Tensor, batch: Batch) -> Tensor:
        i, j = batch.pairs.unbind(1)
        sentence = batch.sentence.flatten()
        gap = torch.bucketize(j - i, torch.tensor([3, 7, 15]))
        tie = (heads[j] == i) + 2 * ((heads[i] == j) & (heads[j] != i))
        roots = (heads[i] == i) + 2 * (heads[j] == j)
        place = torch.where(sentence[i] == sentence[j], 4 + 4 * tie + gap, roots)
        first = self.pair_ends(x.index_select(0, i))[:, : PAIR_SUM + PAIR_PRODUCT]
        second = self.pair_ends(x.index_select(0, j))[:, PAIR_SUM + PAIR_PRODUCT :]
        summed = first[:, :PAIR_SUM] + second[:, :PAIR_SUM] + self.pair_place[place]
        product = first[:, PAIR_SUM:] * second[:, PAIR_SUM:]
        result: Tensor = self.order(torch.cat([summed.relu(), product], 1))
        return result
