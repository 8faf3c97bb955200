// ops-nn's ways to run the registered tiling function from a unit test.
#pragma once

#include <memory>

#include "tiling_context_faker.h"

// ops-nn's header does this too, so a name that clashes there has to clash here.
using namespace std;

const string EMPTY_EXPECT_TILING_DATA = "EMPTY_EXPECT_TILING_DATA";

struct TilingInfo {
    int64_t tilingKey = -1;
    vector<int64_t> workspaceSizes;
    unique_ptr<uint8_t[]> tilingData;
    size_t tilingDataSize = 0;
    size_t blockNum = 0;
};

bool ExecuteTiling(const gert::TilingContextPara& parameters, TilingInfo& tilingInfo);

// `expectTilingData` is the data as int64 values, each followed by a space.
void ExecuteTestCase(const gert::TilingContextPara& parameters, ge::graphStatus expectResult = ge::GRAPH_FAILED,
                     uint64_t expectTilingKey = 0, const string& expectTilingData = "",
                     const vector<size_t>& expectWorkspaces = {});
void ExecuteTestCase(const gert::TilingContextPara& parameters, ge::graphStatus expectResult, uint64_t expectTilingKey,
                     const vector<size_t>& expectWorkspaces);
