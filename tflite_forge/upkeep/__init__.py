"""Reports on the cache, and removes what we wrote."""
