"""Uploads a release."""
