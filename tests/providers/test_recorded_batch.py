"""The client against a batch that Anthropic's API really returned."""

import json

from copydesk.providers.anthropic_batches import BatchClient
from copydesk.providers.endpoint import Endpoint
from support.batch_server import BatchServer
from support.model_server import Body
from support.shared import SHARED, needs_shared

RECORDED = SHARED / "anthropic-replies"


def recorded(name):
    return json.loads((RECORDED / f"batch_{name}.json").read_text())


@needs_shared
def test_a_recorded_batch_is_sent_followed_and_read():
    with BatchServer(None) as server:
        ended = recorded("ended")
        ended["results_url"] = ended["results_url"].replace("https://api.anthropic.com", server.url)
        server.fault = {
            "create": Body(recorded("in_progress")),
            "retrieve": Body(ended),
            "results": Body("\n".join(map(json.dumps, recorded("results")))),
        }.get
        api = BatchClient(Endpoint.of(server.policy(), "anthropic"))
        status = api.status(api.create({"0": {}, "1": {}}))
        replies = {result.custom_id: result.reply for result in api.results(status)}
    assert (status.id, status.processing_status) == (ended["id"], "ended")
    assert {id: (r.text, r.usage.tokens) for id, r in replies.items()} == {
        "0": ("4", 25),
        "1": ("Jupiter", 23),
    }
