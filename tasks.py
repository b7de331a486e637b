from tflite_forge.cli import ns

__all__ = ["ns"]
