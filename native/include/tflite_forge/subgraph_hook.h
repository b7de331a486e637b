// How the Flex delegate calls a subgraph, which TFLite's C ABI cannot do. tf.data needs this,
// because the converter stores a dataset's functions as subgraphs. Apps have no use for it.
#ifndef TFLITE_FORGE_SUBGRAPH_HOOK_H_
#define TFLITE_FORGE_SUBGRAPH_HOOK_H_

#include "tensorflow/lite/core/c/common.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TfLiteForgeSubgraph TfLiteForgeSubgraph;

typedef struct TfLiteForgeSubgraphHookV1 {
  // Looks in the interpreter that owns `context`. Null if no subgraph has this name.
  TfLiteForgeSubgraph* (*find)(TfLiteContext* context, const char* name);
  TfLiteContext* (*context)(TfLiteForgeSubgraph* subgraph);
  // Null past the last one.
  TfLiteTensor* (*input)(TfLiteForgeSubgraph* subgraph, size_t position);
  TfLiteTensor* (*output)(TfLiteForgeSubgraph* subgraph, size_t position);
  TfLiteStatus (*resize_input)(TfLiteForgeSubgraph* subgraph, size_t position, const int* dims,
                               size_t rank);
  TfLiteStatus (*allocate)(TfLiteForgeSubgraph* subgraph);
  TfLiteStatus (*invoke)(TfLiteForgeSubgraph* subgraph);
} TfLiteForgeSubgraphHookV1;

TFL_CAPI_EXPORT const TfLiteForgeSubgraphHookV1* TfLiteForgeGetSubgraphHookV1(void);

#ifdef __cplusplus
}
#endif

#endif  // TFLITE_FORGE_SUBGRAPH_HOOK_H_
