import subprocess
import sys

import numpy as np
import pytest

from mvso_kg.base.errors import ModelError
from mvso_kg.models.text.encoder import Encoder, model_name

TEXTS = ["happy dog", "perro feliz", "快乐小狗", "Alte Mauer", "سگ خوشحال", "?!", "", "old " * 300]


@pytest.fixture(scope="module")
def encoder():
    return Encoder("fast")


@pytest.fixture(scope="module")
def stock(encoder):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(encoder.name, revision=encoder.revision, device="cpu")


def test_short_names_expand_and_others_stay():
    assert model_name("best") == "sentence-transformers/LaBSE"
    assert model_name("intfloat/e5-small-v2") == "intfloat/e5-small-v2"


def test_int8_agrees_with_sentence_transformers(encoder, stock):
    vectors = encoder.encode(TEXTS)
    cosines = (vectors * stock.encode(TEXTS, normalize_embeddings=True)).sum(axis=1)
    assert vectors.dtype == np.float32
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert cosines.min() > 0.98


def test_a_vector_does_not_depend_on_its_batch(encoder):
    texts = ["happy dog", "sad cat", "old house", "dark sky"]
    alone = np.vstack([encoder.encode([text]) for text in texts])
    np.testing.assert_allclose(encoder.encode(texts), alone, atol=1e-6)


def test_progress_ends_at_the_total(encoder):
    reports = []
    encoder.encode(TEXTS, lambda *report: reports.append(report))
    assert reports[-1] == ("Encoding", len(TEXTS), len(TEXTS))


def test_any_other_model_runs_unchanged_and_quietly(stock, tmp_path, capfd):
    stock.save(str(tmp_path))
    capfd.readouterr()
    vectors = Encoder(str(tmp_path)).encode(TEXTS)
    assert capfd.readouterr() == ("", "")
    np.testing.assert_allclose(vectors, stock.encode(TEXTS, normalize_embeddings=True), atol=1e-4)


def test_a_changed_folder_is_refused(tmp_path):
    (tmp_path / "config.json").write_text("{}")
    revision = Encoder(str(tmp_path)).revision
    (tmp_path / "config.json").write_text("[]")
    with pytest.raises(ModelError, match="files have changed"):
        Encoder(str(tmp_path), revision).encode(["dog"])


@pytest.mark.parametrize("name", ["{folder}", "{folder}/absent", "not a model name"])
def test_what_is_no_model_fails_in_one_line(name, tmp_path):
    with pytest.raises(ModelError, match=r"^cannot load the model [^\n]+$"):
        Encoder(name.format(folder=tmp_path)).encode(["dog"])


def test_the_default_path_never_imports_torch():
    code = (
        "import sys; from mvso_kg.models.text.encoder import Encoder;"
        "Encoder('fast').encode(['dog']); sys.exit('torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
