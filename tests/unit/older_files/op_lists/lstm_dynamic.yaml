# An op list for tflite-forge. `inspect --write-ops` replaces this file while this line is here.
version: 1

# Each with the versions in use.
builtin:
  ADD: [1]
  CONCATENATION: [1]
  FILL: [1]
  FULLY_CONNECTED: [1]
  GATHER: [1]
  LESS: [1]
  LOGISTIC: [1]
  MUL: [1]
  PACK: [1]
  REDUCE_PROD: [1]
  RESHAPE: [1]
  SHAPE: [1]
  SPLIT: [1]
  STRIDED_SLICE: [1]
  TANH: [1]
  TRANSPOSE: [1]
  WHILE: [1]

# The types of those ops' tensors. An op that is not here gets all of them.
builtin_types:
  ADD: [float32, int32]
  CONCATENATION: [int32]
  FILL: [float32, int32]
  FULLY_CONNECTED: [float32]
  GATHER: [float32, int32]
  LESS: [bool, int32]
  LOGISTIC: [float32]
  MUL: [float32]
  PACK: [int32]
  REDUCE_PROD: [int32]
  RESHAPE: [float32, int32]
  SHAPE: [float32, int32]
  SPLIT: [float32, int32]
  STRIDED_SLICE: [int32]
  TANH: [float32]
  TRANSPOSE: [float32, int32]
  WHILE: [float32, int32, variant]

# Each with its choices of types. An op without types gets all of them.
flex:
  TensorListReserve:
    - {element_dtype: float32, shape_type: int32}
  TensorListSetItem:
    - {element_dtype: float32}
  TensorListStack:
    - {element_dtype: float32}

custom: []
