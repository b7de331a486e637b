"""Runs Bazel, and puts what it made into the output folder."""
