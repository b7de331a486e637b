// Runs a model on built libraries, as an app would: through dlopen and the C API.
//
//   runner CORE MODEL STEPS RESULTS THREADS REPEATS [DELEGATE_LIBRARY...]
//
// STEPS and RESULTS are described in tflite_forge/verify/models/wire.py. Each delegate library is
// attached through tflite_plugin_create_delegate; with none, the core must find Flex by itself.
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tensorflow/lite/core/c/c_api_experimental.h"
#include "tensorflow/lite/core/c/common.h"

enum { kMaxDelegates = 4, kMaxRank = 64 };

static void* core;
static FILE *steps, *results;

static void require(int condition, const char* what, const char* detail) {
  if (condition) return;
  fprintf(stderr, "%s %s\n", what, detail ? detail : "");
  exit(1);
}

static void* find(void* library, const char* name) {
  void* symbol = dlsym(library, name);
  require(symbol != NULL, "The library does not export", name);
  return symbol;
}

static void* open_library(const char* path) {
  void* library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
  require(library != NULL, "Cannot load a library:", dlerror());
  return library;
}

#define API(name)                                \
  ({                                             \
    static __typeof__(name)* function;           \
    if (!function) function = find(core, #name); \
    function;                                    \
  })

static int64_t read_number(void) {
  int64_t number;
  require(fread(&number, sizeof number, 1, steps) == 1, "The steps end early.", NULL);
  return number;
}

// The result ends in a zero byte, so that it can be used as text.
static char* read_bytes(size_t* size) {
  *size = read_number();
  char* bytes = calloc(*size + 1, 1);
  require(bytes && fread(bytes, 1, *size, steps) == *size, "The steps end early.", NULL);
  return bytes;
}

static void write_number(int64_t number) { fwrite(&number, sizeof number, 1, results); }

static void write_bytes(const void* bytes, size_t size) {
  write_number(size);
  if (size) fwrite(bytes, 1, size, results);
}

// Only the benchmarks and the tests of memory read these two, and only on Linux.
static int64_t nanoseconds(void) {
  struct timespec now = {0};
#ifndef _WIN32
  clock_gettime(CLOCK_MONOTONIC, &now);
#endif
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

// getrusage would report the peak of the process that started this one, if that is higher.
static int64_t peak_memory(void) {
  char text[4096] = "";
  FILE* status = fopen("/proc/self/status", "r");
  if (!status) return 0;
  fread(text, 1, sizeof text - 1, status);
  fclose(status);
  const char* line = strstr(text, "VmHWM:");
  return line ? atoi(line + strlen("VmHWM:")) : 0;
}

typedef struct {
  char *name, *data;
  size_t size;
  int rank, dims[kMaxRank];
} Input;

// A signature, or the main subgraph if `signature` is null.
typedef struct {
  TfLiteInterpreter* interpreter;
  TfLiteSignatureRunner* signature;
} Entry;

static int input_position(Entry entry, const char* name) {
  for (int i = 0; i < API(TfLiteInterpreterGetInputTensorCount)(entry.interpreter); ++i) {
    const char* found = API(TfLiteInterpreterGetInputTensor)(entry.interpreter, i)->name;
    if (strcmp(found ? found : "", name) == 0) return i;
  }
  require(0, "There is no input named", name);
  return -1;
}

static TfLiteTensor* input_tensor(Entry entry, const char* name) {
  return entry.signature
             ? API(TfLiteSignatureRunnerGetInputTensor)(entry.signature, name)
             : API(TfLiteInterpreterGetInputTensor)(entry.interpreter, input_position(entry, name));
}

static void resize(Entry entry, const Input* input) {
  const TfLiteStatus status =
      entry.signature
          ? API(TfLiteSignatureRunnerResizeInputTensor)(entry.signature, input->name, input->dims,
                                                        input->rank)
          : API(TfLiteInterpreterResizeInputTensor)(
                entry.interpreter, input_position(entry, input->name), input->dims, input->rank);
  require(status == kTfLiteOk, "Cannot resize the input", input->name);
}

static void fill(Entry entry, const Input* input) {
  TfLiteTensor* tensor = input_tensor(entry, input->name);
  if (tensor->type == kTfLiteString) {
    // Other people's DLLs do not export TfLiteTensorRealloc.
    tensor->data.raw = realloc(tensor->data.raw, input->size);
    tensor->bytes = input->size;
  }
  require(tensor->bytes == input->size, "The wrong number of bytes was given for", input->name);
  if (tensor->data.raw) memcpy(tensor->data.raw, input->data, input->size);
}

static void write_outputs(Entry entry) {
  const int count = entry.signature ? API(TfLiteSignatureRunnerGetOutputCount)(entry.signature)
                                    : API(TfLiteInterpreterGetOutputTensorCount)(entry.interpreter);
  write_number(count);
  for (int i = 0; i < count; ++i) {
    const char* name =
        entry.signature ? API(TfLiteSignatureRunnerGetOutputName)(entry.signature, i) : NULL;
    const TfLiteTensor* tensor =
        name ? API(TfLiteSignatureRunnerGetOutputTensor)(entry.signature, name)
             : API(TfLiteInterpreterGetOutputTensor)(entry.interpreter, i);
    if (!name) name = tensor->name ? tensor->name : "";
    require(tensor->data.raw || !tensor->bytes || tensor->type == kTfLiteResource ||
                tensor->type == kTfLiteVariant,
            "Nothing was written to the output", name);
    write_bytes(name, strlen(name));
    write_number(tensor->type);
    write_bytes(tensor->dims->data, tensor->dims->size * sizeof(int));
    write_bytes(tensor->data.raw, tensor->data.raw ? tensor->bytes : 0);
  }
}

static void run_step(TfLiteInterpreter* interpreter, int repeats) {
  size_t size;
  const int has_signature = read_number();
  char* key = read_bytes(&size);
  Entry entry = {interpreter};
  if (has_signature) {
    entry.signature = API(TfLiteInterpreterGetSignatureRunner)(interpreter, key);
    require(entry.signature != NULL, "Cannot get the signature", key);
  }
  const int count = read_number();
  Input* inputs = calloc(count + 1, sizeof(Input));
  for (Input* input = inputs; input < inputs + count; ++input) {
    input->name = read_bytes(&size);
    input->rank = read_number();
    require(input->rank <= kMaxRank, "Too many dimensions for", input->name);
    for (int axis = 0; axis < input->rank; ++axis) input->dims[axis] = read_number();
    input->data = read_bytes(&input->size);
    resize(entry, input);
  }
  TfLiteStatus status = entry.signature ? API(TfLiteSignatureRunnerAllocateTensors)(entry.signature)
                                        : API(TfLiteInterpreterAllocateTensors)(interpreter);
  require(status == kTfLiteOk, "Cannot allocate tensors.", key);

  int64_t fastest = INT64_MAX;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    for (int i = 0; i < count; ++i) fill(entry, &inputs[i]);
    const int64_t start = nanoseconds();
    status = entry.signature ? API(TfLiteSignatureRunnerInvoke)(entry.signature)
                             : API(TfLiteInterpreterInvoke)(interpreter);
    const int64_t elapsed = nanoseconds() - start;
    if (elapsed < fastest) fastest = elapsed;
    require(status == kTfLiteOk, "Invoke failed.", key);
  }
  write_number(fastest);
  write_outputs(entry);

  for (int i = 0; i < count; ++i) {
    free(inputs[i].name);
    free(inputs[i].data);
  }
  free(inputs);
  free(key);
  if (entry.signature) API(TfLiteSignatureRunnerDelete)(entry.signature);
}

// A delegate is the only thing that the C API shows the execution plan to.
static TfLiteStatus write_node_owners(TfLiteContext* subgraph, TfLiteDelegate* unused) {
  TfLiteIntArray* plan;
  subgraph->GetExecutionPlan(subgraph, &plan);
  for (int i = 0; i < plan->size; ++i) {
    TfLiteNode* node;
    TfLiteRegistration* registration;
    subgraph->GetNodeAndRegistration(subgraph, plan->data[i], &node, &registration);
    const char* owner = node->delegate ? registration->custom_name : "builtin";
    write_bytes(owner, strlen(owner));
  }
  return kTfLiteOk;
}

int main(int count, char** arguments) {
  require(count >= 7 && count <= 7 + kMaxDelegates, "Wrong arguments; see runner.c.", NULL);
  core = open_library(arguments[1]);
  steps = fopen(arguments[3], "rb");
  results = fopen(arguments[4], "wb");
  require(steps && results, "Cannot open the steps or the results.", NULL);

  TfLiteInterpreterOptions* options = API(TfLiteInterpreterOptionsCreate)();
  API(TfLiteInterpreterOptionsSetNumThreads)(options, atoi(arguments[5]));
  void* libraries[kMaxDelegates];
  TfLiteDelegate* delegates[kMaxDelegates];
  for (int i = 0; i < count - 7; ++i) {
    libraries[i] = open_library(arguments[7 + i]);
    TfLiteDelegate* (*create)(void*, void*, size_t, void*) =
        find(libraries[i], "tflite_plugin_create_delegate");
    delegates[i] = create(NULL, NULL, 0, NULL);
    require(delegates[i] != NULL, "Cannot create a delegate from", arguments[7 + i]);
    API(TfLiteInterpreterOptionsAddDelegate)(options, delegates[i]);
  }
  TfLiteModel* model = API(TfLiteModelCreateFromFile)(arguments[2]);
  require(model != NULL, "Cannot load the model.", NULL);
  TfLiteInterpreter* interpreter = API(TfLiteInterpreterCreate)(model, options);
  require(interpreter != NULL, "Cannot create an interpreter.", NULL);

  for (int64_t left = read_number(); left > 0; --left) run_step(interpreter, atoi(arguments[6]));
  write_number(peak_memory());
  TfLiteDelegate observer = {.Prepare = write_node_owners,
                             .flags = kTfLiteDelegateFlagsAllowDynamicTensors};
  API(TfLiteInterpreterModifyGraphWithDelegate)(interpreter, &observer);

  API(TfLiteInterpreterDelete)(interpreter);
  for (int i = 0; i < count - 7; ++i) {
    void (*destroy)(TfLiteDelegate*) = find(libraries[i], "tflite_plugin_destroy_delegate");
    destroy(delegates[i]);
  }
  API(TfLiteModelDelete)(model);
  API(TfLiteInterpreterOptionsDelete)(options);
  fclose(steps);
  return fclose(results) != 0;
}
