// Runs one snippet of kernel code on four UB tensors of 1 KiB: `a`, `b` and `y` are read from standard input, and
// `fresh` is never written. Prints the fault's kind and message, the counters, and `y` in hexadecimal, a line each.
#include <stdio.h>
#include <stdlib.h>

#include "core/launch.h"
#include "kernel_operator.h"

using namespace AscendC;
using Tensor = LocalTensor<float>;
using Snippet = void (*)(Tensor a, Tensor b, Tensor y, Tensor fresh);
extern const Snippet SNIPPETS[];

constexpr uint32_t LENGTH = 256;
alignas(512) static struct {
    float inputs[3 * LENGTH], gap[LENGTH], output[LENGTH];
} memory;

static void Kernel(void* index)
{
    TPipe pipe;
    TBuf<TPosition::VECCALC> buffers[4];
    GlobalTensor<float> inputs, output;
    inputs.SetGlobalBuffer(memory.inputs);
    output.SetGlobalBuffer(memory.output);
    for (auto& buffer : buffers) {
        pipe.InitBuffer(buffer, LENGTH * sizeof(float));
    }
    for (int port = 0; port < 3; ++port) {
        DataCopy(buffers[port].Get<float>(), inputs[port * LENGTH], LENGTH);
    }
    PipeBarrier<PIPE_ALL>();
    SNIPPETS[*static_cast<int*>(index)](buffers[0].Get<float>(), buffers[1].Get<float>(), buffers[2].Get<float>(),
                                        buffers[3].Get<float>());
    PipeBarrier<PIPE_ALL>();
    DataCopy(output, buffers[2].Get<float>(), LENGTH);
}

int main(int, char** arguments)
{
    using opgen_sim::Role;
    int index = atoi(arguments[1]);
    if (fread(memory.inputs, sizeof memory.inputs, 1, stdin) != 1) {
        return 1;
    }
    const opgen_sim::GlobalRange ranges[] = {{"inputs", Role::INPUT, memory.inputs, sizeof memory.inputs},
                                             {"output", Role::OUTPUT, memory.output, sizeof memory.output}};
    opgen_sim::Launch launch;
    launch.arch = __NPU_ARCH__;
    launch.ubBytes = 184 * 1024;
    launch.cores = 1;
    launch.ranges = ranges;
    launch.rangeCount = 2;
    launch.kernel = Kernel;
    launch.argument = &index;
    const opgen_sim::Fault* fault = opgen_sim::Run(launch);
    fprintf(stdout, "%s\n%s\n%s\n", fault ? fault->kind : "", fault ? fault->message : "", opgen_sim::CountersJson());
    for (size_t at = 0; at < sizeof memory.output; ++at) {
        fprintf(stdout, "%02x", reinterpret_cast<const uint8_t*>(memory.output)[at]);
    }
}
