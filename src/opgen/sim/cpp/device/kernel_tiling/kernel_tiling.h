// Most kernels include this for the tiling structs of the library calls. The simulator needs none of its own here.
#pragma once

#include <stdint.h>
