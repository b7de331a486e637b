from tflite_forge.cli import program

program.run()
