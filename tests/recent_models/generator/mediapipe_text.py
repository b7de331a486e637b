"""The custom ops of MediaPipe's language detector."""

import numpy as np

from .builder import Model, flex_map
from .recipe import DEFAULT, Made, Step, noise, recipe


def murmur_64a(data, seed):
    def times(value):
        return value * 0xC6A4A7935BD1E995 % 2**64

    def mix(value):
        return value ^ value >> 47

    state = seed ^ times(len(data))
    for start in range(0, len(data), 8):
        chunk = data[start : start + 8]
        word = int.from_bytes(chunk, "little")
        state = times(state ^ (times(mix(times(word))) if len(chunk) == 8 else word))
    return mix(times(mix(state)))


def ngram_ids(text, seed, ngram_lengths, vocab_sizes, max_splits=128, lowercase_input=True):
    letters = [c if c.isalpha() else " " for c in (text.lower() if lowercase_input else text)]
    tokens = "^" + "".join(letters[: max_splits - 2]) + "$"
    ids = [
        [murmur_64a(tokens[i : i + length].encode(), seed) % size + 1 for i in range(len(tokens))]
        for length, size in zip(ngram_lengths, vocab_sizes, strict=True)
    ]
    return np.array([ids], np.int32)


@recipe
def mediapipe_ngram_hash(rng):
    """NGramHash with its defaults, and with case kept and few splits, on three scripts. Golden
    from MurmurHash64A in Python."""
    common = {"seed": 123456789012, "ngram_lengths": [1, 2, 4], "vocab_sizes": [97, 500, 70001]}
    forms = {"folded": common, "short": {**common, "max_splits": 8, "lowercase_input": False}}
    model = Model()
    graph = model.signature()
    source = graph.input("text", (1,), "string")
    for name, options in forms.items():
        ids = graph.output(name, (1, 3, -1), "int32")
        graph.custom("NGramHash", [source], [ids], flex_map(**options))

    steps = []
    for text in ("Hello, World 42!", "ÉTÉ à Zürich", "Привет 日本語です", "I"):
        outputs = {name: ngram_ids(text, **options) for name, options in forms.items()}
        steps.append(Step(DEFAULT, {"text": np.array([text])}, outputs))
    return Made(model.pack(), steps)


@recipe
def mediapipe_kmeans_embedding(rng):
    """KmeansEmbeddingLookup, which averages the tokens before the first zero. Golden from NumPy."""
    codes, codebook = rng.integers(0, 6, (10, 3)).astype(np.uint8), noise(rng, 6, 4)
    model = Model()
    graph = model.signature()
    inputs = [graph.input("ids", (1, 5), "int32"), graph.constant(codes), graph.constant(codebook)]
    graph.custom("KmeansEmbeddingLookup", inputs, [graph.output("y", (1, 12))])

    steps = []
    for ids in ([3, 9, 1, 3, 6], [8, 2, 0, 5, 7], [0, 4, 4, 4, 4]):
        used = ids[: [*ids, 0].index(0)]
        mean = codebook[codes[used]].sum(axis=0).reshape(1, 12) / max(len(used), 1)
        steps.append(Step(DEFAULT, {"ids": np.int32([ids])}, {"y": mean}))
    return Made(model.pack(), steps)
