#pragma once

#define __errno_location __errno
#include_next <errno.h>
