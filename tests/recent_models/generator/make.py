"""Runs the recipes, and writes each one's model and case."""

import argparse
import importlib
import multiprocessing
import os
import zlib

import numpy as np

from . import MODELS
from .case_file import case_text
from .recipe import RECIPES

RECIPE_MODULES = [
    "composites",
    "converted_quantization",
    "edge_shapes",
    "flex_fft",
    "flex_inputs",
    "flex_state",
    "genai",
    "mediapipe_text",
    "mediapipe_vision",
    "microfrontend",
    "outside_weights",
    "packed_weights",
    "unusual_signatures",
]


def load_recipes():
    # TensorFlow reads these when it is imported. oneDNN's results vary more between processors.
    os.environ["TF_ENABLE_ONEDNN_OPTS"] = "0"
    os.environ["TF_NUM_INTRAOP_THREADS"] = os.environ["TF_NUM_INTEROP_THREADS"] = "1"
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    for module in RECIPE_MODULES:
        importlib.import_module(f".{module}", __package__)


def write(name):
    made = RECIPES[name](np.random.default_rng(zlib.crc32(name.encode())))
    folder = MODELS / name
    folder.mkdir(exist_ok=True)
    (folder / "model.tflite").write_bytes(made.model)
    (folder / "case.json").write_text(case_text(RECIPES[name].__doc__, made))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    names = parser.parse_args().names
    load_recipes()
    if unknown := sorted(set(names) - set(RECIPES)):
        parser.error(f"no recipe for {', '.join(unknown)}")
    # TensorFlow numbers what it traces, and the numbers end up in the model. So each recipe gets a
    # fresh process.
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for name in names or sorted(RECIPES):
            pool.apply(write, [name])
            print(f"wrote {name}", flush=True)


if __name__ == "__main__":
    main()
