"""The reader of core/reader in floating point: RoBERTa, a low-rank adapter, and heads on pairs."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from .base import Pieces, base_weights
from .integers import Matrix, Product

# With the number of their scores, in the order of Head in core/reader/question.h.
HEADS = {"class": 7, "antecedent": 1, "reference": 4, "order": 4, "swap": 2}
WIDTH, LAYERS, ATTENTION_HEADS = 768, 12, 12
# The lowest layers keep their weights, which spares them the backward pass.
FROZEN = 3
RANK, GAIN = 24, 2.0
SUMMED, MULTIPLIED, FEATURE_VALUES = 128, 64, 16


class Dense(nn.Module):
    """Published weights, to which `up @ down` is added."""

    def __init__(self, base: dict[str, Tensor], names: Sequence[str], adapted: bool) -> None:
        super().__init__()
        for part in ("weight", "bias"):
            joined = torch.cat([base[f"{name}.{part}"] for name in names])
            self.register_buffer(part, joined, persistent=False)
        self.register_buffer("input_scales", torch.ones(self.weight.shape[1]))
        self.rounded: tuple[Matrix, Matrix] | None = None
        self.adapted = adapted
        if adapted:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.empty(RANK, inputs).uniform_(-1, 1) * inputs**-0.5)
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def use_integers(self) -> None:
        self.rounded = Matrix(self.weight, self.input_scales), Matrix(self.weight.T)

    def forward(self, x: Tensor) -> Tensor:
        out = Product.apply(x, *self.rounded) if self.rounded else x @ self.weight.T
        out.add_(self.bias)
        return out.addmm_(x @ self.down.T, self.up.T, alpha=GAIN) if self.adapted else out


class Norm(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        for part in ("weight", "bias"):
            self.register_buffer(part, base[f"{name}.{part}"], persistent=False)

    def forward(self, x: Tensor) -> Tensor:
        return functional.layer_norm(x, (WIDTH,), self.weight, self.bias)


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], number: int) -> None:
        super().__init__()
        stem, adapted = f"roberta.encoder.layer.{number}.", number >= FROZEN
        three = [f"{stem}attention.self.{part}" for part in ("query", "key", "value")]
        self.attend = Dense(base, three, adapted)
        self.gather = Dense(base, [stem + "attention.output.dense"], adapted)
        self.first_norm = Norm(base, stem + "attention.output.LayerNorm")
        self.widen = Dense(base, [stem + "intermediate.dense"], adapted)
        self.narrow = Dense(base, [stem + "output.dense"], adapted)
        self.second_norm = Norm(base, stem + "output.LayerNorm")

    def forward(self, x: Tensor, lengths: list[int], wanted: Tensor | None) -> Tensor:
        mixed = []
        for own in self.attend(x).split(lengths):
            # On a processor, PyTorch's fused attention is the slower one to differentiate.
            query, key, value = own.view(len(own), 3, ATTENTION_HEADS, -1).permute(1, 2, 0, 3)
            shares = (query * key.shape[2] ** -0.5 @ key.mT).softmax(2)
            mixed.append((shares @ value).transpose(0, 1).flatten(1))
        attended = torch.cat(mixed)
        if wanted is not None:
            x, attended = x[wanted], attended[wanted]
        x = self.first_norm(x + self.gather(attended))
        return self.second_norm(x + self.narrow(functional.gelu(self.widen(x))))


class PairHead(nn.Module):
    def __init__(self, outputs: int) -> None:
        super().__init__()
        self.first = nn.Linear(WIDTH, SUMMED + MULTIPLIED)
        self.second = nn.Linear(WIDTH, SUMMED + MULTIPLIED)
        self.features = nn.Parameter(torch.zeros(3 * FEATURE_VALUES, SUMMED))
        self.output = nn.Linear(SUMMED + MULTIPLIED, outputs)

    def forward(self, words: Tensor, queries: Tensor) -> Tensor:
        first = self.first(words)[queries[:, 3]]
        second = self.second(words)[queries[:, 4]]
        features = self.features[queries[:, :3] + FEATURE_VALUES * torch.arange(3)].sum(1)
        summed = (first[:, :SUMMED] + second[:, :SUMMED] + features).relu()
        return self.output(torch.cat([summed, first[:, SUMMED:] * second[:, SUMMED:]], 1))


class SwapHead(nn.Module):
    """RoBERTa's own head for a masked word, cut down to four words."""

    def __init__(self, base: dict[str, Tensor]) -> None:
        super().__init__()
        self.hidden = Dense(base, ["lm_head.dense"], adapted=False)
        self.norm = Norm(base, "lm_head.layer_norm")
        thans, thens = (Pieces.of(text).ids[1:-1] for text in (" than Than", " then Then"))
        words, bias = base["roberta.embeddings.word_embeddings.weight"], base["lm_head.bias"]
        self.register_buffer("weight", words[thans] - words[thens], persistent=False)
        self.register_buffer("bias", bias[thans] - bias[thens], persistent=False)

    def forward(self, words: Tensor) -> Tensor:
        return functional.linear(
            self.norm(functional.gelu(self.hidden(words))), self.weight, self.bias
        )


class Reader(nn.Module):
    """Its state is only what training changes."""

    def __init__(self) -> None:
        super().__init__()
        base = base_weights()
        stem = "roberta.embeddings."
        self.words = base[stem + "word_embeddings.weight"]
        self.places = base[stem + "position_embeddings.weight"][2:]
        self.places = self.places + base[stem + "token_type_embeddings.weight"]
        self.norm = Norm(base, stem + "LayerNorm")
        self.layers = nn.ModuleList(Layer(base, n) for n in range(LAYERS))
        self.heads = nn.ModuleDict({h: PairHead(n) for h, n in HEADS.items() if h != "swap"})
        self.swap = SwapHead(base)
        # A few of the last layer's outputs are huge and nearly constant, and would swamp a head.
        self.register_buffer("mean", torch.zeros(WIDTH))
        self.register_buffer("spread", torch.ones(WIDTH))

    def forward(self, passages: Sequence[Tensor], wanted: Sequence[Tensor]) -> Sequence[Tensor]:
        """For each passage's pieces, the last layer's vectors of those that are wanted."""
        lengths = [*map(len, passages)]
        x = torch.cat([self.words[ids] + self.places[: len(ids)] for ids in passages])
        x = self.norm(x)
        rows = torch.cat([own + sum(lengths[:n]) for n, own in enumerate(wanted)])
        for layer in self.layers:
            x = layer(x, lengths, rows if layer is self.layers[-1] else None)
        return x.split([*map(len, wanted)])

    def dense_layers(self) -> dict[str, Dense]:
        named = self.layers.named_modules(prefix="layers")
        return {name: part for name, part in named if isinstance(part, Dense)}

    def score(self, head: str, words: Tensor, queries: Tensor) -> Tensor:
        """A query is three features, and two rows of `words`."""
        if head == "swap":
            return self.swap(words[queries[:, 3]])
        return self.heads[head]((words - self.mean) / self.spread, queries)
