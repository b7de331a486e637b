// Enough for declarations to parse with no JDK. Nothing is compiled against it.
#include <stdbool.h>

typedef const struct JNINativeInterface* JNIEnv;
