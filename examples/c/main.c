// run_model MODEL INPUT...
// Each INPUT is a file with one input tensor's bytes. Prints each float32 or int32 output.
#include <stdio.h>
#include <stdlib.h>

#include "tensorflow/lite/c/c_api.h"

static void require(int condition, const char* failure) {
  if (condition) return;
  fprintf(stderr, "%s\n", failure);
  exit(1);
}

int main(int count, char** arguments) {
  require(count >= 2, "Usage: run_model MODEL INPUT...");
  TfLiteModel* model = TfLiteModelCreateFromFile(arguments[1]);
  require(model != NULL, "Cannot load the model.");
  TfLiteInterpreter* interpreter = TfLiteInterpreterCreate(model, NULL);
  require(interpreter && TfLiteInterpreterAllocateTensors(interpreter) == kTfLiteOk,
          "Cannot prepare the model.");

  require(count - 2 == TfLiteInterpreterGetInputTensorCount(interpreter), "Give every input.");
  for (int i = 0; i < count - 2; ++i) {
    TfLiteTensor* input = TfLiteInterpreterGetInputTensor(interpreter, i);
    FILE* file = fopen(arguments[2 + i], "rb");
    require(file && fread(TfLiteTensorData(input), TfLiteTensorByteSize(input), 1, file),
            "Cannot read an input.");
    fclose(file);
  }
  require(TfLiteInterpreterInvoke(interpreter) == kTfLiteOk, "Cannot run the model.");

  for (int i = 0; i < TfLiteInterpreterGetOutputTensorCount(interpreter); ++i) {
    const TfLiteTensor* output = TfLiteInterpreterGetOutputTensor(interpreter, i);
    const void* data = TfLiteTensorData(output);
    for (size_t at = 0; at < TfLiteTensorByteSize(output) / 4; ++at) {
      if (TfLiteTensorType(output) == kTfLiteFloat32) printf("%.9g ", ((const float*)data)[at]);
      if (TfLiteTensorType(output) == kTfLiteInt32) printf("%d ", ((const int32_t*)data)[at]);
    }
    printf("\n");
  }
  TfLiteInterpreterDelete(interpreter);
  TfLiteModelDelete(model);
}
