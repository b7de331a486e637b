"""Build, verify and package the smallest TensorFlow Lite libraries that run your models."""

__version__ = "0.1.0"
