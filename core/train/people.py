"""Makes people.weights: the words for people, the classifier of personhood, the pronoun ranker."""

import logging
from collections.abc import Callable
from pathlib import Path

from .person_words import build_person_words
from .personhood import personhood_examples, train_personhood
from .pronouns import pronoun_examples, train_pronouns
from .rows import read_jsonl, with_text
from .weights import quantized, read_weights, write_weights

# The ranker's candidates depend on its own earlier choices, so it learns from those of each round.
ROUNDS = 3

log = logging.getLogger(__name__)


def build_people(
    tool: Path, build_tool: Callable[[], None], data: Path, wordnet: Path, out: Path
) -> None:
    """Trains in steps, rebuilding the tool with the weights so far. It starts from `out`."""
    labelled = [{**row, "format": "text"} for row in read_jsonl(data / "people/train.jsonl")]
    more = with_text(data, Path(__file__).parent / "more_labels/pronouns.jsonl")
    arrays = read_weights(out)

    def embed() -> None:
        write_weights(out, arrays)
        build_tool()

    if (wordnet / "index.noun").exists():
        arrays |= build_person_words(wordnet)
    embed()
    log.info("training the classifier of personhood")
    model = train_personhood(personhood_examples(tool, data, labelled))
    arrays |= quantized(model.state_dict(), "personhood.")
    examples = []
    for _ in range(ROUNDS):
        embed()
        log.info("training the ranker of pronouns")
        examples += pronoun_examples(tool, labelled + more)
        model = train_pronouns(examples)
        arrays |= quantized(model.state_dict(), "pronoun.")
    write_weights(out, arrays)
