"""Sentence encoders, made here: a few words, with random weights."""

import json
import shutil

import numpy as np
import pytest

from conceptree import FeatureHierarchy, InputError, IsA, load, open_vectors
from conceptree.text.encoder import Encoder

pytestmark = pytest.mark.encoder

TOPICS = ["dog cat horse rabbit", "piano violin flute drum", "bread cheese soup rice"]
WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "passage", *" ".join(TOPICS).split()]
TEXTS = [", ".join(np.random.default_rng(i).choice(TOPICS[i % 3].split(), 5)) for i in range(90)]


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder of encoders. `mean`, `cls` and `prompted` have the same weights."""
    import torch
    from sentence_transformers import SentenceTransformer
    from sentence_transformers.sentence_transformer import modules
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("encoders")
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(WORDS), num_hidden_layers=1, **sizes)).save_pretrained(
        folder / "bert"
    )
    tokenizer = BertTokenizer({word: i for i, word in enumerate(WORDS)})
    tokenizer.save_pretrained(folder / "bert")
    bert = modules.Transformer(str(folder / "bert"))
    for name, layers, prompts in [
        ("mean", [bert, modules.Pooling(16, "mean")], None),
        ("cls", [bert, modules.Pooling(16, "cls")], None),
        ("prompted", [bert, modules.Pooling(16, "mean")], {"document": "passage "}),
        ("static", [modules.StaticEmbedding(tokenizer, embedding_dim=16)], None),
    ]:
        encoder = SentenceTransformer(modules=layers, prompts=prompts, device="cpu")
        encoder.save(str(folder / name), create_model_card=False)
    return folder


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONCEPTREE_CACHE", str(tmp_path / "cache"))


def test_each_gives_its_own_vectors_through_one_cache(made, tmp_path):
    from sentence_transformers import SentenceTransformer

    found = {}
    for name in ("mean", "cls", "prompted", "static"):
        found[name] = Encoder(str(made / name), cache=tmp_path).encode(TEXTS[:3])
        reference = SentenceTransformer(str(made / name), device="cpu")
        expected = reference.encode_document(TEXTS[:3], normalize_embeddings=True)
        np.testing.assert_allclose(found[name], expected, atol=1e-5)
    assert not np.allclose(found["mean"], found["prompted"], atol=1e-3)


def test_a_model_of_format_1_knows_the_weights_alone_and_uses_no_prompt(made):
    plain, prompted = Encoder(str(made / "mean")), Encoder(str(made / "prompted"))
    old = plain.fingerprint.partition("-")[0]
    assert not prompted.match([plain.fingerprint])
    assert prompted.match([old])
    np.testing.assert_allclose(prompted.encode(TEXTS[:3]), plain.encode(TEXTS[:3]), atol=1e-6)
    assert open_vectors(made / "mean").match([old])


def test_a_relative_folder_is_found_from_anywhere_and_other_pooling_is_noticed(
    made, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(made / "mean", "mine")
    model = FeatureHierarchy(embedder="./mine").fit(TEXTS)
    model.save("m.ctree")
    monkeypatch.chdir(made)
    np.testing.assert_allclose(
        load(tmp_path / "m.ctree").transform(TEXTS), model.scores_, atol=1e-4
    )
    shutil.copytree(made / "cls", tmp_path / "mine", dirs_exist_ok=True)
    with pytest.raises(InputError, match="other weights, pooling or prompts"):
        load(tmp_path / "m.ctree").transform(TEXTS)


def test_is_a_gives_its_device_to_the_encoder(made):
    model = IsA(method="paper", vectors=made / "static", device="cuda:99")
    with pytest.raises(InputError, match="Cannot load the encoder"):
        model.fit([("dog", "cat")])


def test_code_in_an_encoders_folder_is_not_run(made, tmp_path):
    folder = shutil.copytree(made / "mean", tmp_path / "mine")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nclass Layer: ...")
    layers = json.loads((folder / "modules.json").read_text())
    (folder / "modules.json").write_text(json.dumps([layers[0] | {"type": "own.Layer"}]))
    with pytest.raises(InputError, match="Cannot load the encoder"):
        Encoder(str(folder)).encode(["dog"])
    assert not (tmp_path / "ran").exists()


def test_a_transformer_with_pickled_weights_is_refused(made, tmp_path):
    import torch
    from safetensors.torch import load_file

    folder = shutil.copytree(made / "mean", tmp_path / "mine")
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(InputError, match=r"Cannot load the encoder.*safetensors"):
        Encoder(str(folder)).encode(["dog"])


def test_an_empty_name_is_refused():
    with pytest.raises(InputError, match="name is empty"):
        FeatureHierarchy(embedder="").fit(TEXTS)
