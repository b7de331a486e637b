// The native methods of org.tensorflow.lite.flex.FlexDelegate.
#include <jni.h>

#include "tflite_forge/flex_delegate.h"

extern "C" {

JNIEXPORT jlong JNICALL Java_org_tensorflow_lite_flex_FlexDelegate_nativeInitTensorFlow(JNIEnv*,
                                                                                        jclass) {
  return 0;
}

JNIEXPORT jlong JNICALL Java_org_tensorflow_lite_flex_FlexDelegate_nativeCreateDelegate(JNIEnv*,
                                                                                        jclass) {
  return reinterpret_cast<jlong>(TfLiteFlexDelegateCreate());
}

JNIEXPORT void JNICALL
Java_org_tensorflow_lite_flex_FlexDelegate_nativeDeleteDelegate(JNIEnv*, jclass, jlong delegate) {
  TfLiteFlexDelegateDelete(reinterpret_cast<TfLiteDelegate*>(delegate));
}

}  // extern "C"
