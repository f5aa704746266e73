"""Rebuilds every weight in core/models, with fixed seeds. Run it from the project's root."""

import argparse
import logging
from pathlib import Path

import torch

from . import antecedents, classes, probes, references
from .ages import build_ages
from .encoder import Encoder
from .event_links import build_event_links
from .lexicon import build_lexicon
from .nouns import build_nouns
from .papers import train_papers
from .people import build_people
from .rows import MORE_LABELS, read_jsonl, seen_clauses, seen_thens, with_text
from .tenses import build_tenses
from .tool import MODELS, TOOL, build_tool
from .train_encoder import train_encoder
from .weights import quantized, update_weights, write_weights

ENCODER_TOKENS = 45_000_000

log = logging.getLogger(__name__)


def build_encoder(data: Path, wordnet: Path, work: Path) -> None:
    lexicon = build_lexicon(data, wordnet) | build_nouns(data, wordnet)
    write_weights(MODELS / "lexicon.weights", lexicon)
    train_encoder(data, work, ENCODER_TOKENS)
    model = Encoder().eval()
    model.load_state_dict(torch.load(work / "encoder.pt"))
    write_weights(MODELS / "encoder.weights", quantized(model.state_dict()))
    probes.write_encoder_probes(model)


def build_rankers(data: Path) -> None:
    build_tool()
    log.info("training the ranker of reference times")
    passages = seen_clauses(TOOL, read_jsonl(data / "clauses/train.jsonl"))
    more = with_text(data, MORE_LABELS / "clauses.jsonl")
    further = references.stories(seen_clauses(TOOL, more))
    model = references.train_references(references.stories(passages), further)
    probes.write_ranker_probes(TOOL, model)
    arrays = quantized(model.state_dict(), "reference.")
    update_weights(MODELS / "rankers.weights", arrays)

    build_tool()
    thens = seen_thens(TOOL, read_jsonl(data / "then/train.jsonl"))
    write_weights(MODELS / "papers.weights", train_papers(thens, passages))

    log.info("training the second opinion on classes")
    taught = [*map(classes.example, seen_thens(TOOL, classes.teacher_rows(data)))]
    model = classes.train_classes([*map(classes.example, thens)], taught)
    dev = seen_thens(TOOL, read_jsonl(data / "then/dev.jsonl"))
    arrays["class.trust"] = classes.tune_trust(model, [*map(classes.example, dev)]).numpy()
    arrays |= quantized(model.state_dict(), "class.")

    update_weights(MODELS / "rankers.weights", arrays)
    build_tool()
    log.info("training the ranker of antecedents")
    antecedents.build_antecedents(TOOL, data)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m core.train", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"))
    parser.add_argument("--work", type=Path, default=Path("build/train"), help="for checkpoints")
    parser.add_argument(
        "--keep-encoder", action="store_true", help="retrain only what reads its output"
    )
    options = parser.parse_args()
    if not (options.data / "teacher").is_dir():
        parser.error(f"{options.data} does not hold the training data; name it with --data")
    if not options.keep_encoder and not (options.wordnet / "index.verb").exists():
        parser.error(f"{options.wordnet} does not hold WordNet; install wordnet-base")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    # With one thread, sums are added in a fixed order, so a machine gets the same weights each
    # time.
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    options.work.mkdir(parents=True, exist_ok=True)
    if not options.keep_encoder:
        build_encoder(options.data, options.wordnet, options.work)
    build_rankers(options.data)
    build_people(TOOL, build_tool, options.data, options.wordnet, MODELS / "people.weights")
    ages = build_ages(TOOL, options.data, MORE_LABELS / "ages.jsonl")
    write_weights(MODELS / "ages.weights", ages)
    tenses = build_tenses(TOOL, options.data, MORE_LABELS / "tenses.txt")
    write_weights(MODELS / "tenses.weights", tenses)
    build_event_links(TOOL, build_tool, options.data, MODELS / "events.weights")


main()
