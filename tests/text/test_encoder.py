"""Sentence encoders, made here: a few words, with random weights."""

import json
import shutil

import numpy as np
import pytest

from conceptree import FeatureHierarchy, InputError, IsA, load, open_vectors
from conceptree.text.encoder import ENGLISH, MULTILINGUAL, Encoder
from conceptree.text.torch_encoder import TorchEncoder

pytestmark = pytest.mark.encoder
pytest.importorskip("sentence_transformers", reason="install the encoders extra")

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
        np.testing.assert_allclose(found[name], expected, atol=2e-3)
    assert not np.allclose(found["mean"], found["prompted"], atol=1e-2)


@pytest.mark.parametrize("name", [ENGLISH, MULTILINGUAL])
def test_the_defaults_give_the_reference_vectors_whatever_the_batch(name):
    from sentence_transformers import SentenceTransformer

    texts = ["The soup was cold.", "The bus was late.", "Die Suppe war kalt.", "汤是凉的。", "ok"]
    encoder = Encoder(name)
    found = encoder.encode(texts)
    reference = SentenceTransformer(str(encoder._model.folder), device="cpu")
    cosines = (found * reference.encode(texts, normalize_embeddings=True)).sum(axis=1)
    # Rounding to 8 bits costs a single word more than a sentence.
    assert (cosines > [0.99, 0.99, 0.99, 0.99, 0.98]).all()
    assert (found == [encoder.encode([text])[0] for text in texts]).all()


def test_a_text_is_encoded_once_and_a_damaged_cache_is_rebuilt(made, tmp_path, monkeypatch):
    encoder, asked = Encoder(str(made / "mean"), cache=tmp_path), []
    encode = encoder._model.encode
    monkeypatch.setattr(
        encoder._model, "encode", lambda texts: asked.extend(texts) or encode(texts)
    )
    first = encoder.encode(["dog", "cat", "dog"])
    encoder.encode(["cat", "rice"])
    assert asked == ["dog", "cat", "rice"]
    next(tmp_path.glob("*.sqlite")).write_bytes(b"damaged" * 1000)
    for _ in range(3):
        assert (encoder.encode(["dog"]) == first[:1]).all()
    assert asked[3:] == ["dog", "dog"]


def test_the_end_of_a_long_text_counts(made):
    long, encoder = "dog " * 600, Encoder(str(made / "mean"))
    dogs, drums = encoder.encode([long + "dog " * 600, long + "drum " * 600])
    assert dogs @ drums < 0.99


def test_a_model_of_format_1_knows_the_weights_alone_and_uses_no_prompt(made):
    plain, prompted = Encoder(str(made / "mean")), Encoder(str(made / "prompted"))
    of_format_2 = TorchEncoder(plain.name, "cpu").fingerprint
    old = of_format_2.partition("-")[0]
    assert not prompted.match([of_format_2])
    assert prompted.match([old]) and plain.match([of_format_2])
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
