"""Measurements for docs/performance.md. They need Linux and an otherwise idle machine."""
