// TensorFlow is inside our DLL, so none of it is imported or exported.
#include_next "xla/tsl/platform/macros.h"
#undef TF_EXPORT
#define TF_EXPORT
