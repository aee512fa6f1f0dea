"""A model's files, in a folder or on the hub."""

import json
import sys
from contextlib import suppress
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
_EXPORTS = ("model.onnx", "onnx/model.onnx")
OFFLINE = (
    "Check the name and the connection, or name a folder that holds config.json, tokenizer.json and"
    " model.onnx, or model.safetensors for a DeBERTa-v3-base."
)
_SUITABLE = f"Use {DEFAULT_MODEL}, {MULTILINGUAL_MODEL} or an ONNX export of another entailment model."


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


class Checkpoint:
    def __init__(self, name: str) -> None:
        self.name = name
        self.config = json.loads(self.file("config.json").read_bytes())
        labels = self.config.get("id2label", {})
        self.labels = [str(labels[at]).lower() for at in sorted(labels, key=int)]
        if "entailment" not in self.labels or len(self.labels) < 2:
            raise UnavailableError(
                f"{name} has the labels {self.labels}, and none is 'entailment'.", _SUITABLE
            )
        has_export = not Path(name, FILES[-1]).exists() and any(Path(name, one).exists() for one in _EXPORTS)
        self.is_deberta_base = not has_export and all(
            self.config.get(key) == one for key, one in ARCHITECTURE.items()
        )

    def file(self, name: str) -> Path:
        return locate(self.name, name)

    def export(self) -> Path:
        for name in _EXPORTS:
            with suppress(UnavailableError):
                return self.file(name)
        raise UnavailableError(
            f"{self.name} is no DeBERTa-v3-base, and has no {' or '.join(_EXPORTS)}.", _SUITABLE
        )

    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer: Any = Tokenizer.from_file(str(self.file("tokenizer.json")))
        if hasattr(tokenizer, "compile"):  # From tokenizers 1.0.
            tokenizer.truncation = tokenizer.padding = None
            return tokenizer.compile()
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer


def session_settings() -> tuple[Any, list[str]]:
    """onnxruntime's options, and its providers: CUDA if it has that, and the processor."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.enable_mem_pattern = False  # It would keep a plan for every length of input.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    gpu = {"CUDAExecutionProvider"}.intersection(onnxruntime.get_available_providers())
    return options, [*gpu, "CPUExecutionProvider"]
