"""Untrained models in the published formats, whose tokenizers need SentencePiece."""

import json

import pytest
import sentencepiece
import transformers
from transformers.models.m2m_100.tokenization_m2m_100 import FAIRSEQ_LANGUAGE_CODES

from mvso_kg.base.progress import silent
from mvso_kg.models.text.translator import Translator


@pytest.mark.filterwarnings("ignore:Recommended")
@pytest.mark.parametrize("kind", ["Marian", "M2M100"])
@pytest.mark.slow
def test_it_loads_and_translates_only_what_it_can_spell(kind, tmp_path):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(["alter hund", "altes haus"]),
        model_prefix=str(tmp_path / "letters"),
        model_type="char",
        minloglevel=2,
    )
    letters, vocabulary = str(tmp_path / "letters.model"), tmp_path / "letters.json"
    tokens = ["<s>", "<pad>", "</s>", "<unk>", *"▁alterhunds"]
    vocabulary.write_text(json.dumps({token: n for n, token in enumerate(tokens)}))
    if kind == "Marian":
        tokenizer = transformers.MarianTokenizer(letters, letters, str(vocabulary))
    else:
        codes = [f"__{code}__" for code in FAIRSEQ_LANGUAGE_CODES["m2m100"]]
        tokenizer = transformers.M2M100Tokenizer(
            str(vocabulary), letters, additional_special_tokens=codes
        )
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=128,
        d_model=16,
        encoder_layers=1,
        decoder_layers=1,
        pad_token_id=1,
        eos_token_id=2,
        decoder_start_token_id=1,
    )
    model = transformers.AutoModelForSeq2SeqLM.from_config(config)
    model.generation_config.sequence_bias = [[[tokens.index("a")], 100.0]]
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path / "model")

    spelled, unspelled = Translator(str(tmp_path / "model")).translate(
        ["alter hund", "老狗"], "de", silent
    )
    assert set(spelled) == {"a"}
    assert unspelled is None
