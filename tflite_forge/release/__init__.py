"""From the matrix to a checked release in dist/release/."""
