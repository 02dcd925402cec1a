"""Make an entailment model quicker on a processor that has no bfloat16, or has little to spare."""

from functools import partial
from typing import Any

import torch

_LARGEST = 127


def speed_up(network: Any, *, in_bytes: bool) -> None:
    """Change a loaded network in place. Only `in_bytes` changes its scores, and only slightly."""
    for module in network.modules():
        if _has_relative_attention(module):
            module.disentangled_attention_bias = _PositionBias(module)
    for name, module in network.named_modules() if in_bytes else ():
        # A layer's last product takes a few huge values, beside which a byte loses the rest.
        is_tolerant = ".attention." in name or ".intermediate." in name
        if is_tolerant and isinstance(module, torch.nn.Linear):
            weights, scales = _in_bytes(module.weight.detach())
            module.forward = partial(_product, weights.T, scales.T, module.bias)


def _in_bytes(rows: Any) -> tuple[Any, Any]:
    """Each row as 8-bit integers, with a scale of its own so that no other row affects it."""
    scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-12) / _LARGEST
    return (rows / scales).round_().to(torch.int8), scales


def _product(weights: Any, weight_scales: Any, bias: Any, tokens: Any) -> Any:
    rows, scales = _in_bytes(tokens.flatten(0, -2))
    result = torch._int_mm(rows, weights).float().mul_(scales).mul_(weight_scales)
    return (result if bias is None else result.add_(bias)).unflatten(0, tokens.shape[:-1])


def _has_relative_attention(module: Any) -> bool:
    return (
        hasattr(module, "disentangled_attention_bias")
        and getattr(module, "share_att_key", False)
        and module.relative_attention
        and set(module.pos_att_type) == {"c2p", "p2c"}
    )


class _PositionBias:
    """DeBERTa's attention to distance, with the distances projected once and not for each pair."""

    def __init__(self, attention: Any) -> None:
        self._middle, self._heads = attention.pos_ebd_size, attention.num_attention_heads
        self._projections = attention.key_proj, attention.query_proj
        self._tables: list[Any] = []

    def __call__(self, queries: Any, keys: Any, distances: Any, table: Any, factor: int) -> Any:
        if not self._tables:
            projected = (
                torch.nn.functional.linear(table[: 2 * self._middle], layer.weight, layer.bias)
                for layer in self._projections
            )
            self._tables = [
                rows.unflatten(1, (self._heads, -1)).permute(1, 2, 0)
                / (queries.size(-1) * factor) ** 0.5
                for rows in projected
            ]
        distances = distances.reshape(distances.shape[-2:])
        to_keys = self._scores(queries, self._tables[0], distances)
        return to_keys.add_(self._scores(keys, self._tables[1], -distances).transpose(-1, -2))

    def _scores(self, tokens: Any, table: Any, distances: Any) -> Any:
        places = (distances + self._middle).clamp_(0, 2 * self._middle - 1)
        first, last = map(int, places.aminmax())
        scores = tokens.unflatten(0, (-1, self._heads)) @ table[..., first : last + 1]
        return scores.flatten(0, 1).gather(-1, (places - first).expand(len(tokens), -1, -1))
