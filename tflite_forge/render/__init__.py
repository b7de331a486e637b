"""Writes the Bazel workspace for a set of plans."""
