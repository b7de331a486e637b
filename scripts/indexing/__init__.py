"""The parts of regenerate_index.py."""
