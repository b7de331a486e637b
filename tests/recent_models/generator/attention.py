"""Attention in NumPy, for goldens. Tensors are [batch, position, head, channel]."""

import numpy as np

from .recipe import noise


def attention_inputs(rng, heads, key_heads):
    """Three queries, and a causal mask over five keys."""
    return {
        "query": noise(rng, 1, 3, heads, 4),
        "key": noise(rng, 1, 5, key_heads, 4),
        "value": noise(rng, 1, 5, key_heads, 4),
        "mask": np.triu(np.full((1, 1, 3, 5), -1e4, np.float32), 3),
    }


def attention(query, key, value, mask, scale):
    """Neighbouring query heads share a key head when there are fewer of those."""
    key, value = (t.repeat(query.shape[2] // t.shape[2], axis=2) for t in (key, value))
    scores = np.einsum("bqhc,bkhc->bhqk", query, key) * scale + mask
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.einsum("bhqk,bkhc->bqhc", weights / weights.sum(axis=-1, keepdims=True), value)
