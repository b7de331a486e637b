"""Checks exports, imports and layout without running anything."""
