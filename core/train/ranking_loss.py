"""The loss of a ranker that chooses one option, where several may be correct."""

from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from .encoder import MASKED
from .ranker import Choices, Ranker


class Example(NamedTuple):
    choices: Choices
    right: Tensor  # Whether each option is correct.


def padded_scores(model: Ranker, examples: Sequence[Example]) -> Tensor:
    choices = Choices.join([e.choices for e in examples])
    scores = model(choices)[:, 0].split(choices.counts.tolist())
    return pad_sequence(list(scores), batch_first=True, padding_value=MASKED)


def padded_right(examples: Sequence[Example]) -> Tensor:
    return pad_sequence([e.right for e in examples], batch_first=True)


def marginal_log_loss(scores: Tensor, right: Tensor) -> Tensor:
    """The mean negative log of the total probability of the correct options."""
    return -(scores.softmax(1) * right).sum(1).log().mean()


def ranking_loss(model: Ranker, examples: Sequence[Example]) -> Tensor:
    return marginal_log_loss(padded_scores(model, examples), padded_right(examples))
