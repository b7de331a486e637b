"""Gets the pinned tools and sources into the per-user cache."""
