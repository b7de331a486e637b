"""Runs models on built libraries, in a child process."""
