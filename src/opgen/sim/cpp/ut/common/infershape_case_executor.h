// ops-nn's way to run the registered shape inference from a unit test.
#pragma once

#include "infer_shape_context_faker.h"

void ExecuteTestCase(gert::InfershapeContextPara& parameters, ge::graphStatus expectResult = ge::GRAPH_FAILED,
                     const std::vector<std::vector<int64_t>>& expectOutputShape = {});
