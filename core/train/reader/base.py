"""RoBERTa-base as it is published: its weights, and the pieces that it cuts a text into."""

from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import NamedTuple

from huggingface_hub import snapshot_download
from safetensors.torch import load_file
from tokenizers import ByteLevelBPETokenizer
from torch import Tensor

START, END, MASK = 0, 2, 50264
MOST_PIECES = 512
HIDDEN_WORDS = "\x01"


@cache
def base_folder() -> Path:
    files = ["model.safetensors", "vocab.json", "merges.txt"]
    return Path(snapshot_download("FacebookAI/roberta-base", allow_patterns=files))


def base_weights() -> dict[str, Tensor]:
    return load_file(base_folder() / "model.safetensors")


@cache
def _tokenizer() -> ByteLevelBPETokenizer:
    return ByteLevelBPETokenizer(
        str(base_folder() / "vocab.json"), str(base_folder() / "merges.txt")
    )


class Pieces(NamedTuple):
    """As core/reader/tokenizer.cpp cuts them."""

    ids: list[int]
    starts: list[int]  # In bytes.

    @staticmethod
    def of(text: str) -> "Pieces":
        ids, starts, at = [START], [-1], 0
        parts = text.split(HIDDEN_WORDS)
        for n, part in enumerate(parts, 1):
            # The mask stands for the space before it too.
            encoded = _tokenizer().encode(part if n == len(parts) else part.removesuffix(" "))
            start = at
            for number, piece in zip(encoded.ids, encoded.tokens, strict=True):
                ids.append(number)
                starts.append(start)
                start += len(piece)
            ids.append(END if n == len(parts) else MASK)
            starts.append(start)
            at += len(part.encode()) + 1
        return Pieces(ids, starts)

    def holding(self, offset: int) -> int:
        """The first piece stands for the whole passage, whose offset is -1."""
        return bisect_right(self.starts, offset) - 1
