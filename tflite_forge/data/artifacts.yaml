# What each AAR holds. The names of artifacts, classes and libraries are upstream's, so that an
# app changes only its Maven group.
#
#   component     the build component that it comes from
#   namespace     the manifest's package; Android's Gradle plugin needs a different one for each
#   native        whether it holds the component's library and headers
#   prefab        whether NDK code links to it; Flex is only ever loaded
#   litert_name   the LiteRT artifact with the same classes
#   depends       its API, or APIs
#   classes       Java sources, by their folder in TensorFlow
#   keep          classes that are found by reflection, which a shrinker must leave alone
#   optional_libraries   system libraries that its code may load

tensorflow-lite-api:
  description: The Java API of TensorFlow Lite, without an implementation.
  component: core
  namespace: org.tensorflow.lite.api
  litert_name: litert-api
  keep:
    - org.tensorflow.lite.InterpreterFactoryImpl
    - org.tensorflow.lite.nnapi.NnApiDelegateImpl
  classes:
    tensorflow/lite/java/src/main/java:
      - org/tensorflow/lite/DataType
      - org/tensorflow/lite/Delegate
      - org/tensorflow/lite/DelegateFactory
      - org/tensorflow/lite/InterpreterApi
      - org/tensorflow/lite/InterpreterFactory
      - org/tensorflow/lite/InterpreterFactoryApi
      - org/tensorflow/lite/RuntimeFlavor
      - org/tensorflow/lite/Tensor
      - org/tensorflow/lite/TensorFlowLite
      - org/tensorflow/lite/acceleration/ValidatedAccelerationConfig
      - org/tensorflow/lite/annotations/UsedByReflection
    tensorflow/lite/delegates/nnapi/java/src/main/java:
      - org/tensorflow/lite/nnapi/NnApiDelegate

tensorflow-lite:
  description: The TensorFlow Lite runtime, with the builtin ops of chosen models.
  component: core
  namespace: org.tensorflow.lite
  litert_name: litert
  prefab: true
  native: true
  depends: [tensorflow-lite-api]
  classes:
    tensorflow/lite/java/src/main/java:
      - org/tensorflow/lite/DataTypeUtils
      - org/tensorflow/lite/Interpreter
      - org/tensorflow/lite/InterpreterFactoryImpl
      - org/tensorflow/lite/InterpreterImpl
      - org/tensorflow/lite/NativeInterpreterWrapper
      - org/tensorflow/lite/NativeInterpreterWrapperExperimental
      - org/tensorflow/lite/NativeSignatureRunnerWrapper
      - org/tensorflow/lite/TensorImpl
    tensorflow/lite/delegates/nnapi/java/src/main/java:
      - org/tensorflow/lite/nnapi/NnApiDelegateImpl

tensorflow-lite-select-tf-ops:
  description: A Flex delegate with the TensorFlow ops of chosen models.
  component: flex
  namespace: org.tensorflow.lite.flex
  native: true
  depends: [tensorflow-lite-api]
  keep: [org.tensorflow.lite.flex.FlexDelegate]
  classes:
    tensorflow/lite/delegates/flex/java/src/main/java:
      - org/tensorflow/lite/flex/FlexDelegate

tensorflow-lite-gpu-api:
  description: The Java API of the GPU delegate, without an implementation.
  component: gpu
  namespace: org.tensorflow.lite.gpu.api
  litert_name: litert-gpu-api
  depends: [tensorflow-lite-api]
  optional_libraries: [libOpenCL.so, libOpenCL-car.so, libOpenCL-pixel.so]
  keep:
    - org.tensorflow.lite.gpu.GpuDelegate
    - org.tensorflow.lite.gpu.GpuDelegateFactory$Options
  classes:
    tensorflow/lite/delegates/gpu/java/src/main/java:
      - org/tensorflow/lite/gpu/GpuDelegateFactory

tensorflow-lite-gpu:
  description: TensorFlow Lite's GPU delegate, for OpenCL and OpenGL ES.
  component: gpu
  namespace: org.tensorflow.lite.gpu
  litert_name: litert-gpu
  prefab: true
  native: true
  depends: [tensorflow-lite-gpu-api]
  classes:
    tensorflow/lite/delegates/gpu/java/src/main/java:
      - org/tensorflow/lite/gpu/CompatibilityList
      - org/tensorflow/lite/gpu/GpuDelegate
      - org/tensorflow/lite/gpu/GpuDelegateNative
