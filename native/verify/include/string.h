// Enough for declarations to parse with no sysroot. Nothing is compiled against it.
#include <stddef.h>
