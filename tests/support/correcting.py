"""A workspace whose models correct one wrong figure, since no fact is edited without a model."""

import re
from contextlib import contextmanager
from pathlib import Path

from support.desk import checks_for, fenced_in
from support.model_server import ModelServer


@contextmanager
def models_that_correct(wrong, mend, evidence):
    def verdict(number, sentence):
        fault = {"verdict": "refuted", "quotes": [evidence], "wrong": wrong, "mend": mend}
        return {"id": number, **(fault if wrong in sentence else {"verdict": "not_a_claim"})}

    def script(request):
        if "verdicts" in request.wants:
            pieces = re.split(r"\[(\d+)\] ", fenced_in(request.text, "article"))
            return {"verdicts": list(map(verdict, pieces[1::2], pieces[2::2]))}
        if "replacements" in request.wants:
            return {"replacements": [{"id": 1, "text": mend}]}
        return checks_for(request.text) if "checks" in request.wants else {"deductions": []}

    with ModelServer(script) as server:
        Path("policy.yaml").write_text(server.policy_yaml(facts={"search": "none"}))
        yield
