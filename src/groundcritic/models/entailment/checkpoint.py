"""Finds a model's files in a folder or on the hub."""

import json
import sys
from pathlib import Path
from typing import Any

from groundcritic.models.entailment.weights import ARCHITECTURE
from groundcritic.types.errors import UnavailableError

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"
REVISIONS = {
    DEFAULT_MODEL: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    MULTILINGUAL_MODEL: "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
}
"""Pinned, so that a change on the hub cannot change a verdict."""
FILES = ("config.json", "tokenizer.json", "model.safetensors")
LABELS = ("entailment", "neutral", "contradiction")
OFFLINE = f"Check the name and the connection, or name a folder that holds {', '.join(FILES)}."
SUITABLE = f"Use {DEFAULT_MODEL}, {MULTILINGUAL_MODEL} or another three-label DeBERTa-v3-base classifier."


def locate(model: str, name: str) -> Path:
    """The file `name` of a folder or hub model. It is downloaded once, and then needs no connection."""
    folder = Path(model).expanduser()
    if folder.is_dir() or folder.is_absolute() or model.startswith("."):
        if not (folder / name).is_file():
            raise UnavailableError(f"There is no {name} in {folder}.", OFFLINE)
        return folder / name
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.utils.tqdm import tqdm

    class Progress(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "disable": not sys.stderr.isatty()})  # type: ignore[no-untyped-call]

    try:
        revision = REVISIONS.get(model)
        cached = try_to_load_from_cache(model, name, revision=revision)
        return Path(
            cached
            if isinstance(cached, str)
            else hf_hub_download(model, name, revision=revision, tqdm_class=Progress)
        )
    except Exception as error:  # The client raises its own errors, its transport's and the file system's.
        cause = next(iter(str(error).strip().splitlines()), type(error).__name__)
        raise UnavailableError(f"Could not download {name} of {model}: {cause}", OFFLINE) from error


def label_order(model: str) -> list[int]:
    """Where the model puts each of `LABELS`. Also refuses a model that the graphs would compute wrongly."""
    config = json.loads(locate(model, "config.json").read_bytes())
    for key, expected in ARCHITECTURE.items():
        if config.get(key) != expected:
            raise UnavailableError(f"{model} has {key} {config.get(key)!r}, not {expected!r}.", SUITABLE)
    positions = {str(label).lower(): int(index) for index, label in config.get("id2label", {}).items()}
    if positions.keys() != set(LABELS):
        raise UnavailableError(f"{model} has the labels {sorted(positions)}, not {list(LABELS)}.", SUITABLE)
    return [positions[label] for label in LABELS]
