version: 1
models: [model.tflite]
platforms: [host]

custom_ops:
  Sinh: {sources: [sinh.cc], function: "example::RegisterSinh"}
  Double: {kind: tensorflow, sources: [double.cc]}
