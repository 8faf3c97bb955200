// Tiling data headers include this on both sides.
#pragma once

#include "../../device/kernel_tiling/kernel_tiling.h"
