"""Says where a built library's bytes come from."""
