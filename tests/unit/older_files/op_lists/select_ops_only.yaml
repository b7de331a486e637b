# An op list for tflite-forge. `inspect --write-ops` replaces this file while this line is here.
version: 1

# Each with the versions in use.
builtin: {}

# The types of those ops' tensors. An op that is not here gets all of them.
builtin_types:

# Each with its choices of types. An op without types gets all of them.
flex:
  AddV2:
    - {T: float32}
  BiasAdd:
    - {T: float32}
  Conv2D:
    - {T: float32}
  DepthwiseConv2dNative:
    - {T: float32}
  Identity:
    - {T: float32}
  MatMul:
    - {T: float32}
  MaxPool:
    - {T: float32}
  Mean:
    - {T: float32, Tidx: int32}
  Relu:
    - {T: float32}
  Relu6:
    - {T: float32}
  Softmax:
    - {T: float32}

custom: []
