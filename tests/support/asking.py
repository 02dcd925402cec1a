"""One small question, for tests of the way to a model rather than of a gate."""

from pydantic import BaseModel

from copydesk.providers.base import Prompt, Text


class Capital(BaseModel):
    city: str
    millions: float = 0


PROMPT = Prompt("Name capitals.", (Text("Of Peru?"),), max_tokens=1000)
LIMA = {"city": "Lima"}


def ask(gateway, prompt=PROMPT, key="judge/run-1", role="judge", **options):
    return gateway.ask(role, prompt, Capital, key=key, **options)


class ListJournal:
    paid = ()

    def __init__(self):
        self.calls = []

    def recall(self, key, digest):
        same = (call for call in self.calls if (call.key, call.digest) == (key, digest))
        return next((call.reply for call in same if call.error is None), None)

    def record(self, call):
        self.calls.append(call)
