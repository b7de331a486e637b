# An op list for tflite-forge. `inspect --write-ops` replaces this file while this line is here.
version: 1

# Each with the versions in use.
builtin:
  ADD: [1]
  MEAN: [1]
  MUL: [1]
  RSQRT: [1]
  SQUARE: [1]
  UNKNOWN_206: [1]

# The types of those ops' tensors. An op that is not here gets all of them.
builtin_types:
  ADD: [float32]
  MEAN: [float32, int32]
  MUL: [float32]
  RSQRT: [float32]
  SQUARE: [float32]
  UNKNOWN_206: [float32]

# Each with its choices of types. An op without types gets all of them.
flex: {}

custom: []
