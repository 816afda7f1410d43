"""OpenAI's Whisper, converted for CTranslate2 without PyTorch, and cut down to the tokens that spell kana."""

import json
import os
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from karuta.errors import KarutaError, missing_runtime
from karuta.languages import say
from karuta.models.cache import CARRY_IT_OVER, Model
from reading.hearing.tokens import is_control, is_kana
from reading.settings import Hearing
from referee.messages import Message

if TYPE_CHECKING:
    from reading.hearing.whisper import Whisper

PUBLISHED_FILES = ("config.json", "generation_config.json", "tokenizer.json", "model.safetensors")
CONVERTED_FILES = ("config.json", "vocabulary.json", "model.bin")
REFRAIN = (103, 107) * 6  # any two of its 584 tokens
BETTER_THAN_CHANCE = 0.05
DOWNLOAD_MB = {"base": 290, "small": 970}


def _check_runtime() -> None:
    try:
        import ctranslate2  # noqa: F401
    except (OSError, ImportError) as error:  # it loads its own DLLs, and one that is missing is a FileNotFoundError
        raise KarutaError(missing_runtime(error)) from None


def _works(folder: Path) -> bool:
    """Junk of the right shape loads too, so it is made to listen: a model soon expects a refrain to go on."""
    import numpy as np

    from reading.hearing.whisper import RATE, SpeechModelError, Whisper

    _check_runtime()
    with suppress(SpeechModelError, RuntimeError, ValueError):
        excerpt = Whisper(folder).hear(np.zeros(RATE, np.float32))
        return max(excerpt.follow(REFRAIN)[1]) > BETTER_THAN_CHANCE
    return False


def _download(size: str, folder: Path) -> None:
    _check_runtime()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")  # or the hub and its downloader report on their use
    from huggingface_hub import hf_hub_download

    say("Fetching the speech model ({size} MB, once).", size=DOWNLOAD_MB[size], err=True)
    # Beside the models, since the system's temporary folder may be too small.
    with TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            for name in PUBLISHED_FILES:
                hf_hub_download(f"openai/whisper-{size}", name, local_dir=scratch)
        except Exception as error:  # the hub's errors, and its HTTP library's, share no narrower base
            if isinstance(error, OSError) and error.errno:
                raise
            remedy = (
                CARRY_IT_OVER if size == "base" else Message("Connect to the network, or set speech_model to base.")
            )
            raise KarutaError(
                "The speech model could not be downloaded. {remedy} Or list the poems with --reads.", remedy=remedy
            ) from None
        convert(Path(scratch), folder)


def convert(published: Path, folder: Path) -> None:
    """`published` holds a multilingual Whisper as Hugging Face stores it."""
    import numpy as np
    from ctranslate2.specs import WhisperSpec
    from safetensors import safe_open

    config, generation, tokenizer = (json.loads((published / name).read_bytes()) for name in PUBLISHED_FILES[:3])
    ids = tokenizer["model"]["vocab"] | {added["content"]: added["id"] for added in tokenizer["added_tokens"]}
    tokens = sorted((token for token in ids if is_kana(token) or is_control(token)), key=ids.get)
    spec = WhisperSpec(
        *(config[f"{half}_{n}"] for half in ("encoder", "decoder") for n in ("layers", "attention_heads"))
    )
    with safe_open(published / "model.safetensors", "np") as weights:

        def tensor(name: str) -> Any:
            if name.endswith("k_proj.bias"):  # keys have none
                return np.zeros(config["d_model"], np.float32)
            return weights.get_tensor(f"model.{name}").astype(np.float32, copy=False)

        def linear(layer: Any, *names: str) -> None:
            layer.weight, layer.bias = (np.concatenate([tensor(f"{n}.{p}") for n in names]) for p in ("weight", "bias"))

        def norm(owner: Any, name: str) -> None:
            owner.layer_norm.gamma, owner.layer_norm.beta = tensor(f"{name}.weight"), tensor(f"{name}.bias")

        def attention(block: Any, name: str, *fused: str) -> None:
            for layer, parts in zip(block.linear, fused, strict=True):
                linear(layer, *(f"{name}.{part}_proj" for part in parts.split()))
            norm(block, f"{name}_layer_norm")

        for half, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = tensor(f"{half}.embed_positions.weight")
            norm(stack, f"{half}.layer_norm")
            for number, layer in enumerate(stack.layer):
                name = f"{half}.layers.{number}"
                attention(layer.self_attention, f"{name}.self_attn", "q k v", "out")
                if half == "decoder":
                    attention(layer.attention, f"{name}.encoder_attn", "q", "k v", "out")
                linear(layer.ffn.linear_0, f"{name}.fc1")
                linear(layer.ffn.linear_1, f"{name}.fc2")
                norm(layer.ffn, f"{name}.final_layer_norm")
        linear(spec.encoder.conv1, "encoder.conv1")
        linear(spec.encoder.conv2, "encoder.conv2")
        embeddings = tensor("decoder.embed_tokens.weight")[[ids[token] for token in tokens]]
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = embeddings
    spec.register_vocabulary(tokens)
    spec.config.suppress_ids = spec.config.suppress_ids_begin = spec.config.lang_ids = []
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))


SPEECH = Model("speech-base", Message("hears the reader"), CONVERTED_FILES, partial(_download, "base"), _works)
LARGER_SPEECH = Model(
    "speech-small", Message("hears the reader in a noisy hall"), CONVERTED_FILES, partial(_download, "small"), _works
)


def _chosen(hearing: Hearing) -> Model:
    return SPEECH if hearing.speech_model == "base" else LARGER_SPEECH


def at_hand(hearing: Hearing) -> bool:
    """Whether the model is ready to load, with nothing to fetch or convert."""
    return not hearing.speech_folder and _chosen(hearing).present


def speech_model(hearing: Hearing) -> "Whisper":
    from reading.hearing.whisper import SpeechModelError, Whisper

    _check_runtime()
    own = hearing.speech_folder
    try:
        if own and (own / "model.safetensors").is_file():
            with TemporaryDirectory() as scratch:
                convert(own, Path(scratch))
                return Whisper(Path(scratch))
        if own:
            return Whisper(own)
    except Exception:  # a stranger's folder can upset the converter in any way at all
        raise KarutaError(
            "{folder} holds no multilingual Whisper. For hearing.speech_folder, name a folder with {files}, or one "
            "converted for CTranslate2.",
            folder=own,
            files=", ".join(PUBLISHED_FILES),
        ) from None
    model = _chosen(hearing)
    try:
        return Whisper(model.fetch())
    except SpeechModelError:
        raise KarutaError(
            "The speech model cannot be loaded. Delete {folder} to fetch it again.", folder=model.folder
        ) from None
