"""Works out what data/sources.yaml and data/source_blocks.json say about an archive."""
