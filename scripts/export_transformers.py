"""Exports all-MiniLM-L6-v2 and whisper-tiny from Hugging Face, in float and with int8 weights.

    python -m scripts.export_transformers FOLDER                    with litert-torch 0.10
    python -m tests.recent_models.generator.record FOLDER/*         with ai-edge-litert 2.5.1

Each model gets a folder with model.tflite, and tensors.npz with its inputs and PyTorch's outputs.
The second command writes the cases from those. It needs a virtual environment of its own, because
litert-torch pins an older LiteRT than the one we compare with.
"""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any

import litert_torch
import numpy as np
import torch
import transformers
from ai_edge_quantizer import quantizer, recipe

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
WHISPER = "openai/whisper-tiny"
SENTENCE = "The smallest library that runs a model must still give the right answer on a phone."
SAMPLE_RATE = 16000

# A module, and its inputs by name.
Export = tuple[Any, dict[str, Any]]


class Wrapped(torch.nn.Module):  # type: ignore[misc]
    """Gives the exporter a module that takes tensors by name and returns them by name."""

    def __init__(self, model: Any, function: Callable[..., Any]) -> None:
        super().__init__()
        self.model, self.function = model, function

    def forward(self, **inputs: Any) -> Any:
        return self.function(self.model, **inputs)


def minilm() -> Export:
    """The sentence's embedding, as sentence-transformers pools it but not yet normalised."""

    def embed(model: Any, ids: Any, mask: Any) -> Any:
        states = model(input_ids=ids, attention_mask=mask).last_hidden_state
        weights = mask.unsqueeze(-1).to(states.dtype)
        return {"embedding": (states * weights).sum(1) / weights.sum(1)}

    tokenizer = transformers.AutoTokenizer.from_pretrained(MINILM)
    tokens = tokenizer(SENTENCE, padding="max_length", max_length=32, return_tensors="pt")
    inputs = {"ids": tokens["input_ids"].int(), "mask": tokens["attention_mask"].int()}
    return Wrapped(transformers.AutoModel.from_pretrained(MINILM), embed), inputs


def voice_features() -> Any:
    """Whisper's log-mel features of four seconds of a made-up voice that sings two vowels."""
    time = np.arange(4 * SAMPLE_RATE) / SAMPLE_RATE
    pitch = 130 + 25 * np.sin(2 * np.pi * 0.7 * time)
    phase = 2 * np.pi * np.cumsum(pitch) / SAMPLE_RATE
    formants = np.where(time % 1 < 0.5, [[730], [1090], [2440]], [[270], [2290], [3010]])
    audio = np.random.default_rng(0).normal(0, 0.002, time.size)
    for harmonic in range(1, 30):
        gain = (1 / (1 + ((harmonic * pitch - formants) / 90) ** 2)).sum(axis=0)
        audio += 0.1 * gain * np.sin(harmonic * phase) * np.sin(2 * np.pi * time) ** 2
    extractor = transformers.WhisperFeatureExtractor.from_pretrained(WHISPER)
    return extractor(audio, sampling_rate=SAMPLE_RATE, return_tensors="pt").input_features


def whisper() -> Export:
    """The encoder and one step of the decoder: the scores of the token that follows the prompt.

    The encoder's states are no output. With int8 weights, rounding alone moves a few of them so
    far that no tolerance would both pass a right runtime and fail a wrong one.
    """

    def next_scores(model: Any, features: Any, ids: Any) -> Any:
        states = model(features, decoder_input_ids=ids, use_cache=False).last_hidden_state
        weights = model.decoder.embed_tokens.weight
        return {"scores": torch.nn.functional.linear(states[:, -1], weights)}

    prompt = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
    ids = transformers.AutoTokenizer.from_pretrained(WHISPER).convert_tokens_to_ids(prompt)
    inputs = {"features": voice_features(), "ids": torch.tensor([ids]).int()}
    return Wrapped(transformers.WhisperModel.from_pretrained(WHISPER), next_scores), inputs


EXPORTS = {export.__name__: export for export in (minilm, whisper)}


def export(name: str, root: Path) -> None:
    module, inputs = EXPORTS[name]()
    with torch.no_grad():
        tensors = inputs | module.eval()(**inputs)
    in_float, in_int8 = root / f"{name}_float", root / f"{name}_dynamic_wi8_afp32"
    for folder in (in_float, in_int8):
        folder.mkdir(parents=True, exist_ok=True)
        np.savez(folder / "tensors.npz", **{key: value.numpy() for key, value in tensors.items()})

    float_model = str(in_float / "model.tflite")
    litert_torch.convert(module, sample_kwargs=inputs).export(float_model)
    result = quantizer.Quantizer(float_model, recipe.dynamic_wi8_afp32()).quantize()
    (in_int8 / "model.tflite").write_bytes(result.quantized_model)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", action="append", choices=EXPORTS)
    arguments = parser.parse_args()
    for name in arguments.only or EXPORTS:
        export(name, arguments.folder)


if __name__ == "__main__":
    main()
