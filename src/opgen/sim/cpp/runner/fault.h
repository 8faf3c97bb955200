// Turns whatever goes wrong in an operator into one report to the Python side, and then ends the process.
#pragma once

#include <string>

#include "core/launch.h"

namespace opgen::host {
// The report carries the call stack, in which the Python side finds the operator's file and line.
[[noreturn]] void Fail(const char* kind, const std::string& message);
[[noreturn]] void Fail(const opgen_sim::Fault& fault);

// The errors that the operator has logged since the last call of this function.
std::string TakeLog();

// While one exists, faults name the stage, and code that runs for the time limit without a call of the device hangs.
class Stage {
public:
    explicit Stage(const char* name, bool onDevice = false);
    Stage(const Stage&) = delete;
    ~Stage();
};

// Runs a kernel as a stage, and reports its fault.
void RunOnDevice(opgen_sim::Launch launch);
} // namespace opgen::host
