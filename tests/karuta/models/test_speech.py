import json

import huggingface_hub
import pytest

from karuta.errors import KarutaError
from karuta.models.speech import CONVERTED_FILES, SPEECH, speech_model
from reading.hearing.tokens import Vocabulary
from reading.likeness import verses
from reading.settings import Hearing


def test_only_the_converted_model_is_kept_and_it_can_spell_every_verse():
    assert {path.name for path in SPEECH.fetch().iterdir()} == set(CONVERTED_FILES)
    vocabulary = Vocabulary(json.loads((SPEECH.folder / "vocabulary.json").read_bytes()))
    for text in verses().values():
        assert "".join(letter for letter, _ in vocabulary.decode(vocabulary.encode(text))) == text


def test_a_folder_of_ones_own_is_used_in_place_of_a_download(tmp_path, monkeypatch):
    own = SPEECH.fetch()
    monkeypatch.setenv("KARUTA_MODELS", str(tmp_path))
    assert speech_model(Hearing(speech_folder=own)).model.n_mels == 80
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["notes.txt", "model.safetensors", "vocabulary.json"])
def test_a_folder_with_no_model_names_the_setting(tmp_path, name):
    (tmp_path / name).write_text("[]")
    with pytest.raises(KarutaError, match=r"hearing\.speech_folder"):
        speech_model(Hearing(speech_folder=tmp_path))


def test_no_network_leaves_nothing_behind_and_says_what_to_do(tmp_path, monkeypatch):
    def unreachable(*arguments, **options):
        raise huggingface_hub.errors.LocalEntryNotFoundError("no connection")

    monkeypatch.setenv("KARUTA_MODELS", str(tmp_path))
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", unreachable)
    with pytest.raises(KarutaError, match=r"karuta models --import.*--reads"):
        speech_model(Hearing())
    assert not any(tmp_path.iterdir())
