"""Checks built libraries."""
