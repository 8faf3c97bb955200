// What every unit test parses and no operator changes. The build precompiles this file.
#ifndef OPGEN_SIM_GTEST_H
#define OPGEN_SIM_GTEST_H

#include <gtest/gtest.h>

#include "opgen_sim/standard.h"

#endif
