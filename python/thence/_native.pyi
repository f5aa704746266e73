from pathlib import Path

version: str

def run(
    command: str,
    rows: list[bytes],
    is_batch: bool,
    settings: bytes,
    config: Path | None,
    jobs: int | None,
    /,
) -> tuple[list[bytes], list[str]]: ...
def run_program(arguments: list[bytes], /) -> int: ...
def make_reader(folder: Path, /) -> Path: ...
def reader_place() -> Path: ...
def reader_path() -> Path | None: ...
