# An op list for tflite-forge. `inspect --write-ops` replaces this file while this line is here.
version: 1

# Each with the versions in use.
builtin:
  FULLY_CONNECTED: [1]

# The types of those ops' tensors. An op that is not here gets all of them.
builtin_types:
  FULLY_CONNECTED: [float32, unknown_19]

# Each with its choices of types. An op without types gets all of them.
flex: {}

custom: []
