"""What a call cost, and the most that one can cost before it is made."""

import json
from io import BytesIO
from math import ceil
from typing import Any

from copydesk.core.result import Usage
from copydesk.policy.models import Price
from copydesk.providers.base import Image, Prompt, Text

CACHE_READ = 0.1
CACHE_WRITE = 1.25
IN_BATCH = 0.5
"""What a token costs in a message batch, as a share of its price. Searches cost the same."""
BYTES_PER_TOKEN = 4
"""Usual for English prose, in most models."""
CLAUDE_BYTES_PER_TOKEN = 2.5
"""The average in current Claude models, whose tokens are shorter."""
FEWEST_BYTES_PER_TOKEN = 2
"""Low enough to cover code, figures and other scripts."""
PATCH_PIXELS = 28
"""An image costs a token for each square with this side."""
IMAGE_TOKENS = 4784
"""The largest image that current models read."""
TOOL_RESULT_TOKENS = 12_000
FETCHED_TOKENS = 125_000
"""A PDF of 500 kB. Web fetch's `max_content_tokens` does not cut a PDF short."""
TOOL_USES = 10
"""Assumed of a server tool that sets no `max_uses`."""


def priced(usage: Usage, price: Price | None) -> Usage:
    """The usage with its cost, which is None when the price is not known."""
    if price is None:
        return usage.model_copy(update={"cost_usd": None})
    read, write = cache_prices(price)
    millionths = (
        usage.input_tokens * price.input
        + usage.output_tokens * price.output
        + usage.cache_read_tokens * read
        + usage.cache_write_tokens * write
    )
    cost = millionths / 1e6 + usage.searches * price.search
    return usage.model_copy(update={"cost_usd": round(cost, 8)})


def cache_prices(price: Price) -> tuple[float, float]:
    """The prices of reading from the cache, and of writing to it."""
    read = price.input * CACHE_READ if price.cache_read is None else price.cache_read
    write = price.input * CACHE_WRITE if price.cache_write is None else price.cache_write
    return read, write


def in_batch(price: Price | None) -> Price | None:
    """The model's price in a message batch."""
    if price is None:
        return None
    tokens = price.model_dump(exclude={"search"}, exclude_none=True)
    return price.model_copy(update={name: dollars * IN_BATCH for name, dollars in tokens.items()})


def text_tokens(text: str, bytes_per_token: float = BYTES_PER_TOKEN) -> int:
    """About how many tokens the text is."""
    return ceil(len(text.encode(errors="replace")) / bytes_per_token)


def prompt_tokens(prompt: Prompt, model: str = "") -> int:
    """About how many tokens the model reads before it writes or searches.

    With no model named, it is the lower count that most models give.
    """
    size = CLAUDE_BYTES_PER_TOKEN if "claude" in model else BYTES_PER_TOKEN
    return text_tokens(_words(prompt), size) + sum(map(_image_tokens, _images(prompt)))


def tool_usage(prompt: Prompt) -> Usage:
    """What the prompt's server tools add if the model uses each as often as it may."""
    uses = sum(map(_uses, prompt.tools))
    fetches = sum(_uses(tool) for tool in prompt.tools if tool.get("name") == "web_fetch")
    # The model rereads everything so far after each tool result.
    results = TOOL_RESULT_TOKENS * uses * (uses + 1) // 2 + FETCHED_TOKENS * fetches
    return Usage(
        input_tokens=uses * prompt_tokens(prompt, "claude") + results,
        searches=sum(_uses(tool) for tool in prompt.tools if tool.get("name") == "web_search"),
    )


def ceiling(prompt: Prompt, price: Price | None) -> Usage:
    """The most that the call should use: no cache hit, and a reply as long as its limit."""
    read = text_tokens(_words(prompt), FEWEST_BYTES_PER_TOKEN) + len(_images(prompt)) * IMAGE_TOKENS
    own = Usage(calls=1, cache_write_tokens=read, output_tokens=prompt.max_tokens)
    return priced(own + tool_usage(prompt) if prompt.tools else own, price)


def _words(prompt: Prompt) -> str:
    texts = (part.text for part in prompt.parts if isinstance(part, Text))
    return "".join([prompt.system, *texts, *map(json.dumps, (*prompt.tools, *prompt.paused))])


def _images(prompt: Prompt) -> list[Image]:
    return [part for part in prompt.parts if isinstance(part, Image)]


def _image_tokens(image: Image) -> int:
    import PIL.Image

    try:
        width, height = PIL.Image.open(BytesIO(image.data)).size
    except OSError:
        return IMAGE_TOKENS
    return min(ceil(width / PATCH_PIXELS) * ceil(height / PATCH_PIXELS), IMAGE_TOKENS)


def _uses(tool: dict[str, Any]) -> int:
    return int(tool.get("max_uses") or TOOL_USES)
