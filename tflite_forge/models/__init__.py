"""The one reader of .tflite files."""
