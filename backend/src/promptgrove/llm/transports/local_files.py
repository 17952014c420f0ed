"""Where a local model's files are, and how they get there."""

import json
from pathlib import Path

from promptgrove.core.errors import InputError

# Repositories often hold the same weights in several formats, and we read only this one.
WANTED = ["*.json", "*.jinja", "*.safetensors"]
NEEDED = ["config.json", "tokenizer.json", "tokenizer_config.json"]


def find(source: str) -> Path | None:
    """The folder of a model that is wholly on this machine. `source` is a folder or repository."""
    folder = Path(source).expanduser()
    if not folder.is_dir():
        from huggingface_hub import try_to_load_from_cache

        try:
            config = try_to_load_from_cache(source, "config.json")
        except ValueError:  # not a repository's name
            return None
        if not isinstance(config, str):
            return None
        folder = Path(config).parent
    return None if _missing(folder) else folder


def fetch(source: str) -> Path:
    """The model's folder, after a download (with progress on standard error) if one is needed."""
    if found := find(source):
        return found
    folder = Path(source).expanduser()
    if not folder.is_dir():
        folder = _download(source)
    if missing := _missing(folder):
        raise InputError(
            f"{source} lacks {', '.join(missing)}. A local model must be in Hugging Face's "
            "safetensors format. Serve a GGUF file with Ollama or llama.cpp, and give its base_url."
        )
    return folder


def _download(repository: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(repository, allow_patterns=WANTED, ignore_patterns="*/*"))
    except Exception as error:  # the client raises its own, its HTTP library's and the system's
        raise InputError(
            f'"{repository}" is not a folder, and could not be downloaded from Hugging Face. '
            "Check the name and the connection; a gated model also needs HF_TOKEN. "
            f"The cause: {str(error).strip().partition(chr(10))[0]}"
        ) from error


def _missing(folder: Path) -> list[str]:
    index = folder / "model.safetensors.index.json"
    weights = ["model.safetensors"]
    if index.is_file():
        weights = sorted(set(json.loads(index.read_bytes())["weight_map"].values()))
    return [name for name in NEEDED + weights if not (folder / name).is_file()]
