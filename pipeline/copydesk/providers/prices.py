"""What a call cost, and the most that one can cost before it is made."""

import json
from math import ceil
from typing import Any

from copydesk.policy.models import Price
from copydesk.providers.base import Image, Prompt, Text
from copydesk.result import Usage

CACHE_READ = 0.1
CACHE_WRITE = 1.25
BYTES_PER_TOKEN = 4
"""Usual for English prose."""
FEWEST_BYTES_PER_TOKEN = 2
"""Low enough to cover code, figures and other scripts."""
IMAGE_TOKENS = 4784
"""The largest image that current models read."""
TOOL_RESULT_TOKENS = 12_000
TOOL_USES = 10
"""Assumed of a server tool that sets no `max_uses`."""


def priced(usage: Usage, price: Price | None) -> Usage:
    """The usage with its cost, which is None when the price is not known."""
    if price is None:
        return usage.model_copy(update={"cost_usd": None})
    read = price.input * CACHE_READ if price.cache_read is None else price.cache_read
    write = price.input * CACHE_WRITE if price.cache_write is None else price.cache_write
    millionths = (
        usage.input_tokens * price.input
        + usage.output_tokens * price.output
        + usage.cache_read_tokens * read
        + usage.cache_write_tokens * write
    )
    cost = millionths / 1e6 + usage.searches * price.search
    return usage.model_copy(update={"cost_usd": round(cost, 8)})


def text_tokens(text: str, bytes_per_token: int = BYTES_PER_TOKEN) -> int:
    """About how many tokens the text is."""
    return ceil(len(text.encode(errors="replace")) / bytes_per_token)


def prompt_tokens(prompt: Prompt, bytes_per_token: int = BYTES_PER_TOKEN) -> int:
    """About how many tokens the model reads before it writes or searches."""
    texts = [prompt.system, *(part.text for part in prompt.parts if isinstance(part, Text))]
    texts += map(json.dumps, (*prompt.tools, *prompt.paused))
    images = sum(isinstance(part, Image) for part in prompt.parts)
    return text_tokens("".join(texts), bytes_per_token) + images * IMAGE_TOKENS


def ceiling(prompt: Prompt, price: Price | None) -> Usage:
    """The most that the call is expected to use: nothing cached, and every token written."""
    own = prompt_tokens(prompt, FEWEST_BYTES_PER_TOKEN)
    uses = sum(map(_uses, prompt.tools))
    # The model rereads everything so far after each tool result.
    reread = uses * own + TOOL_RESULT_TOKENS * uses * (uses + 1) // 2
    most = Usage(
        calls=1,
        cache_write_tokens=own,
        input_tokens=reread,
        output_tokens=prompt.max_tokens,
        searches=sum(_uses(tool) for tool in prompt.tools if tool.get("name") == "web_search"),
    )
    return priced(most, price)


def _uses(tool: dict[str, Any]) -> int:
    return int(tool.get("max_uses") or TOOL_USES)
