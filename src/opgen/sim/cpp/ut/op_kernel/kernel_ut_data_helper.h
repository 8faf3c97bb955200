// ops-nn's helpers that copy a test's data scripts from the repository, $OPS_NN_ROOT, to the working directory.
#pragma once

#include <string>

namespace kernel_ut {
std::string GetTestWorkDir();
std::string BuildLocalDataPath(const std::string& localDirName);
// `localName` defaults to the last part of the path.
bool PrepareTestDataDir(const std::string& dataDirRelPath, const std::string& localName = "");
bool SetupTestEnvironment(const std::string& dataDirRelPath, const std::string& localName = "");
} // namespace kernel_ut
