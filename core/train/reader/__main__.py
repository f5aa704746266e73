"""Trains the reader's adapter, and writes it to core/models. Run it from the project's root."""

import argparse
import logging
import os
import subprocess
from pathlib import Path

import torch

from ..antecedents import build_antecedents
from ..tool import MODELS, TOOL, build_tool
from ..weights import update_weights, write_weights
from .base import base_folder
from .datasets import build_datasets
from .distil import distil
from .export import adapter_arrays
from .model import Reader
from .probes import write_reader_probes
from .training import train
from .trust import FIRST_TRUST, trust_arrays, tuned_trust

ADAPTER = MODELS / "adapter.weights"

log = logging.getLogger(__name__)


def train_adapter(data: Path, work: Path) -> None:
    model = Reader()
    kept = work / "reader-lessons.pt"
    if not kept.exists():
        torch.save(build_datasets(TOOL, data, model), kept)
    train(model, torch.load(kept, weights_only=False), work / "reader.pt")
    write_weights(ADAPTER, adapter_arrays(model) | trust_arrays(FIRST_TRUST))
    exact = Reader()
    exact.load_state_dict(model.state_dict())
    write_reader_probes(TOOL, exact)


def install() -> None:
    """Builds the program and installs the new reader, which answers all later questions."""
    program = TOOL.with_name("thence")
    os.environ["THENCE_READER"] = f"{program}.reader"
    build_tool(program.name)
    build_tool()
    subprocess.run([program, "install-reader", base_folder()], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m core.train.reader", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, default=Path("build/train"), help="for checkpoints")
    options = parser.parse_args()
    if not (options.data / "teacher").is_dir():
        parser.error(f"{options.data} does not hold the training data; name it with --data")
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(1)
    options.work.mkdir(parents=True, exist_ok=True)
    build_tool()
    train_adapter(options.data, options.work)
    install()
    log.info("teaching the embedded ranker")
    distil(TOOL, options.data)
    build_antecedents(TOOL, options.data)
    build_tool()
    log.info("weighing the two against each other")
    update_weights(ADAPTER, tuned_trust(TOOL, options.data))


main()
