# An op list for tflite-forge. `inspect --write-ops` replaces this file while this line is here.
version: 1

# Each with the versions in use.
builtin:
  ADD: [2]
  CONV_2D: [3]
  DEPTHWISE_CONV_2D: [3]
  FULLY_CONNECTED: [4]
  MAX_POOL_2D: [2]
  MEAN: [2]
  SOFTMAX: [2]

# The types of those ops' tensors. An op that is not here gets all of them.
builtin_types:
  ADD: [int8]
  CONV_2D: [int32, int8]
  DEPTHWISE_CONV_2D: [int32, int8]
  FULLY_CONNECTED: [int8]
  MAX_POOL_2D: [int8]
  MEAN: [int32, int8]
  SOFTMAX: [int8]

# Each with its choices of types. An op without types gets all of them.
flex: {}

custom: []
