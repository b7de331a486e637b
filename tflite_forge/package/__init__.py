"""Turns built targets into what apps depend on."""
