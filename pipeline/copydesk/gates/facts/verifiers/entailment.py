"""A local entailment model: loaded once, and run on many pairs at a time."""

import hashlib
import threading
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from copydesk.core.errors import CopydeskError
from copydesk.policy.facts import NLI_INSTALL

_BATCH = 4
_LONGEST = 512
"""The most tokens in a pair."""
_SAMPLED = 1024
"""How many values of each tensor go into the fingerprint."""
_LOCK = threading.Lock()  # neither loading nor the tokenizer is safe across threads


class Scores(NamedTuple):
    """How likely a premise makes a hypothesis true, and how likely false."""

    entailment: float
    contradiction: float


def load_entailer(model: str) -> "Entailer":
    """Return a three-way entailment model, from a folder or downloaded from Hugging Face."""
    with _LOCK:
        return _load(model)


class Entailer:
    """Scores premises against hypotheses. Its `fingerprint` changes when the weights do."""

    def __init__(self, model: str) -> None:
        try:
            import torch
            import transformers
        except ImportError:
            message = f"facts.verifier is `nli`, which needs the nli extra: {NLI_INSTALL}"
            raise CopydeskError(message) from None
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        # bfloat16 is several times faster where the processor has it, and slower elsewhere.
        is_native = torch.cpu.get_capabilities().get("avx512_bf16", False)
        try:
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(model)
            self._network = transformers.AutoModelForSequenceClassification.from_pretrained(
                model, dtype=torch.bfloat16 if is_native else torch.float32, use_safetensors=True
            )
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise CopydeskError(f"facts.nli_model: {model} cannot be loaded: {cause}") from None
        labels = {name.lower(): int(n) for n, name in self._network.config.id2label.items()}
        if not set(Scores._fields) <= set(labels):
            cause = "has no entailment and contradiction labels"
            raise CopydeskError(f"facts.nli_model: {model} {cause}")
        self._columns = [labels[name] for name in Scores._fields]
        sample = hashlib.sha256(ascii(labels).encode())
        for tensor in self._network.state_dict().values():
            values = tensor.flatten()[:: max(1, tensor.numel() // _SAMPLED)]
            sample.update(values.float().contiguous().numpy().tobytes())
        self.fingerprint = sample.hexdigest()[:32]

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[Scores]:
        """Return the scores of each premise and hypothesis, showing progress on stderr."""
        from tqdm import trange

        # Pairs of like length go together, since padding costs as much as words do.
        ordered = sorted(set(pairs), key=lambda pair: (sum(map(len, pair)), pair))
        scores: dict[tuple[str, str], Scores] = {}
        for at in trange(0, len(ordered), _BATCH, desc="checking facts", delay=2, leave=False):
            batch = ordered[at : at + _BATCH]
            scores.update(zip(batch, self._score(batch), strict=True))
        return [scores[pair] for pair in pairs]

    def _score(self, batch: list[tuple[str, str]]) -> list[Scores]:
        import torch

        texts = map(list, zip(*batch, strict=True))
        with _LOCK, torch.inference_mode():
            tokens = self._tokenizer(
                *texts, padding=True, truncation=True, max_length=_LONGEST, return_tensors="pt"
            )
            shares = self._network(**tokens).logits.float().softmax(-1)
        return [Scores(*row) for row in shares[:, self._columns].tolist()]


_load = cache(Entailer)
