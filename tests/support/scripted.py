"""A stand-in for the `Gateway` whose answers come from a function."""

import threading
from typing import NamedTuple

from pydantic import ValidationError

from copydesk.core.errors import BadReply
from copydesk.core.result import Usage
from copydesk.providers.base import Prompt, Text


class Asked(NamedTuple):
    role: str
    prompt: Prompt
    key: str

    @property
    def text(self):
        return "\n".join(part.text for part in self.prompt.parts if isinstance(part, Text))


class ScriptedModels:
    """`answer(asked)` returns the reply's data (a `Reply` for `send`), or raises."""

    def __init__(self, answer):
        self.answer = answer
        self.asked = []
        self._lock = threading.Lock()

    @property
    def usage(self):
        return Usage(calls=len(self.asked))

    def send(self, role, prompt, *, key):
        asked = Asked(role, prompt, key)
        with self._lock:
            self.asked.append(asked)
            return self.answer(asked)

    def ask(self, role, prompt, shape, *, key, run_index=0, started=None):
        try:
            return shape.model_validate(self.send(role, prompt, key=key))
        except ValidationError as error:
            raise BadReply(str(error)) from None
