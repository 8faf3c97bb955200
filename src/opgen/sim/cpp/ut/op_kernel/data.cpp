// Files and scripts of a kernel test. The scripts run in the Python that runs opgen, which has NumPy.
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <cstdlib>

#include "data_utils.h"
#include "kernel_ut_data_executor.h"
#include "kernel_ut_data_helper.h"

bool ReadFile(const std::string& filePath, size_t& fileSize, void* buffer, size_t bufferSize)
{
    std::FILE* file = std::fopen(filePath.c_str(), "rb");
    if (file == nullptr) {
        return false;
    }
    fileSize = std::fread(buffer, 1, bufferSize, file);
    const bool isWhole = std::fgetc(file) == EOF;
    std::fclose(file);
    return isWhole && fileSize > 0;
}

bool WriteFile(const std::string& filePath, const void* buffer, size_t size)
{
    std::FILE* file = std::fopen(filePath.c_str(), "wb");
    if (file == nullptr) {
        return false;
    }
    const bool isWhole = std::fwrite(buffer, 1, size, file) == size;
    return std::fclose(file) == 0 && isWhole;
}

namespace kernel_ut {
namespace {
std::string Quoted(const std::string& word)
{
    std::string text = "'";
    for (const char character : word) {
        text += character == '\'' ? std::string("'\\''") : std::string(1, character);
    }
    return text + "'";
}

// What the command prints joins the test's own output, in order.
bool RunCommand(const std::string& command)
{
    std::fflush(stdout);
    return std::system(("(" + command + ") 2>&1").c_str()) == 0;
}
} // namespace

std::string GetTestWorkDir()
{
    char path[PATH_MAX];
    return getcwd(path, sizeof(path)) == nullptr ? "." : path;
}

std::string BuildLocalDataPath(const std::string& localDirName) { return GetTestWorkDir() + "/" + localDirName; }

bool PrepareTestDataDir(const std::string& dataDirRelPath, const std::string& localName)
{
    const std::string name = localName.empty() ? dataDirRelPath.substr(dataDirRelPath.rfind('/') + 1) : localName;
    const std::string source = "\"$OPS_NN_ROOT\"/" + Quoted(dataDirRelPath);
    return RunCommand("cp -RLT --no-preserve=mode " + source + " " + Quoted(BuildLocalDataPath(name)));
}

// Every run has a fresh working directory, so there are no old data files to remove.
bool SetupTestEnvironment(const std::string& dataDirRelPath, const std::string& localName)
{
    return PrepareTestDataDir(dataDirRelPath, localName);
}

bool RunScript(const std::string& dataDir, const std::string& scriptName, const std::vector<std::string>& args)
{
    std::string command = "cd " + Quoted(dataDir) + " && \"$OPGEN_SIM_PYTHON\" " + Quoted(scriptName);
    for (const std::string& argument : args) {
        command += " " + argument;
    }
    return RunCommand(command);
}

bool RunGenData(const std::string& dataDir, const std::vector<std::string>& args)
{
    return RunScript(dataDir, "gen_data.py", args);
}

bool RunCompareData(const std::string& dataDir, const std::vector<std::string>& args)
{
    return RunScript(dataDir, "compare_data.py", args);
}
} // namespace kernel_ut
