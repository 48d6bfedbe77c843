"""Where the reranker is kept, and how it gets there. Only `fetch` touches the network."""

import hashlib
from pathlib import Path

from slda.core.atomic import write_atomically
from slda.core.errors import ModelError

REPOSITORY = "cross-encoder/ms-marco-MiniLM-L6-v2"
REVISION = "233902d25c440f23af6f7d6e94d2946bac0bee0a"
# The verdict is calibrated on these very weights.
SHA_256 = {
    "tokenizer.json": "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
}


def find_reranker() -> Path | None:
    """Its folder, if it is on this machine."""
    return _folder() if all((_folder() / name).is_file() for name in SHA_256) else None


def fetch(source: Path | None = None) -> Path:
    """Download the reranker or copy it from the folder `source`, unless it is here and whole."""
    for name, digest in SHA_256.items():
        target = _folder() / name
        if target.is_file() and _digest(target) == digest:
            continue
        found = source / name if source else _download(name, is_damaged=target.exists())
        if not found.is_file() or _digest(found) != digest:
            raise ModelError(
                f"{found} is not the {name} of {REPOSITORY} at revision {REVISION[:7]}: fetch it again"
            )
        if source:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, found.read_bytes())
    return _folder()


def _folder() -> Path:
    """In Hugging Face's own cache. Its function for this takes a fifth of a second to import."""
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}", "snapshots", REVISION)


def _download(name: str, is_damaged: bool) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(REPOSITORY, name, revision=REVISION, force_download=is_damaged))
    except Exception as error:  # Its transports raise errors of their own.
        raise ModelError(
            f"{REPOSITORY} could not be downloaded: go online, or give `slda fetch` a folder that holds it"
        ) from error


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
