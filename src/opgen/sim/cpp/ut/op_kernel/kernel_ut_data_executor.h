// ops-nn's helpers that run a kernel test's data scripts. As there, a shell reads the arguments.
#pragma once

#include <string>
#include <vector>

namespace kernel_ut {
bool RunScript(const std::string& dataDir, const std::string& scriptName, const std::vector<std::string>& args);
bool RunGenData(const std::string& dataDir, const std::vector<std::string>& args);
bool RunCompareData(const std::string& dataDir, const std::vector<std::string>& args);
} // namespace kernel_ut
