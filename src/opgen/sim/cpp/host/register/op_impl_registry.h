#pragma once

#include "graph/ascend_string.h"
#include "opgen_sim/implementation.h"
#include "opgen_sim/standard.h"
