"""Builds thence-examples, which shows training what the program sees."""

import subprocess
from pathlib import Path

MODELS = Path(__file__).parent.parent / "models"
TOOL = Path("build/release/thence-examples")


def build_tool(target: str = TOOL.name) -> None:
    """Rebuilds a target with the weights so far, since later models train on its features."""
    subprocess.run(["cmake", "--preset", "release", "--log-level=WARNING"], check=True)
    subprocess.run(["cmake", "--build", "build/release", "--target", target], check=True)
