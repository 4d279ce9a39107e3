"""Machine translation into English, with a sequence-to-sequence model that the user names."""

from collections.abc import Sequence
from typing import Any

from mvso_kg.base.errors import ModelError, needs_extra
from mvso_kg.base.languages import language_name
from mvso_kg.base.progress import Progress
from mvso_kg.models.text.hub import loading, located, revision_of

_BATCH = 64


class Translator:
    """T5 is told the task in words, M2M100 and NLLB by codes, and Marian needs no telling."""

    def __init__(self, name: str) -> None:
        self.name = located(name)
        with loading(self.name), needs_extra("models"):
            import sentencepiece  # noqa: F401 (without it transformers fails late and obscurely)
            import torch
            import transformers

        self.revision = revision_of(self.name)
        with loading(self.name):
            transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
            self._tokenizer: Any = transformers.AutoTokenizer.from_pretrained(self.name)
            model: Any = transformers.AutoModelForSeq2SeqLM.from_pretrained(self.name)
            self._model = model.to("cuda" if torch.cuda.is_available() else "cpu").eval()

    def translate(
        self, texts: Sequence[str], language: str, progress: Progress
    ) -> list[str | None]:
        """None where the model's vocabulary cannot spell the text, since it would only guess."""
        prompt, options = "", {}
        if self._model.config.model_type in ("t5", "mt5"):
            prompt = f"translate {language_name(language)} to English: "
        elif hasattr(self._tokenizer, "src_lang"):
            self._tokenizer.src_lang = self._code(language)[0]
            options = {"forced_bos_token_id": self._code("en")[1]}
        english: list[str | None] = []
        for start in range(0, len(texts), _BATCH):
            progress(f"Translating {language_name(language)}", start, len(texts))
            batch = [prompt + text for text in texts[start : start + _BATCH]]
            tokens = self._tokenizer(batch, return_tensors="pt", padding=True).to(
                self._model.device
            )
            output = self._model.generate(**tokens, max_new_tokens=16, do_sample=False, **options)
            answers = self._tokenizer.batch_decode(output, skip_special_tokens=True)
            english += [
                None if self._tokenizer.unk_token_id in ids else answer.strip(" .!") or None
                for answer, ids in zip(answers, tokens["input_ids"].tolist(), strict=True)
            ]
        return english

    def _code(self, language: str) -> tuple[str, int]:
        """The tokenizer's name for a language, and that name's token."""
        from babel.core import get_global

        short = language.partition("-")[0]
        longer = [code for code, same in get_global("language_aliases").items() if same == short]
        for token in sorted(self._tokenizer.all_special_tokens):
            code = token.strip("_")
            if code.partition("_")[0] in (short, *longer):
                return code, self._tokenizer.convert_tokens_to_ids(token)
        raise ModelError(f"{self.name} does not know {language_name(language)}. Choose with -l")
