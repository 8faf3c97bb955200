// Graph nodes. The simulator builds no graphs, and only has the name for headers that mention it.
#pragma once

#include "graph/ascend_string.h"
#include "graph/error_codes.h"
#include "graph/types.h"

namespace ge {
class Operator;
}
