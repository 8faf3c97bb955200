#include "fault.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <utility>

#include "channel.h"
#include "op_common/log/log.h"

namespace opgen::host {
namespace {
constexpr int MAX_FRAMES = 48;
constexpr size_t MAX_LOG = 2000;

const char* g_stage = "";
bool g_onDevice = false;

// Counts a timer's ticks since the last call of the device. Ticks that fall due while the process waits for a
// processor, or is stopped, arrive as one, so a busy machine adds next to nothing.
struct Watch {
    bool RunsOut()
    {
        const uint64_t now = opgen_sim::Progress();
        idleTicks = std::exchange(progress, now) == now ? idleTicks + 1 : 0;
        return idleTicks >= mostTicks;
    }

    int mostTicks;
    int idleTicks = 0;
    uint64_t progress = 0;
};
constexpr int CPU_TICKS = 4;    // in one time limit
constexpr int CLOCK_TICKS = 30; // each of one time limit, for code that sleeps and so uses no CPU time
Watch g_cpuWatch{CPU_TICKS};
Watch g_clockWatch{CLOCK_TICKS};

double TimeLimit()
{
    const char* text = std::getenv("OPGEN_SIM_TIME_LIMIT");
    return text == nullptr ? 0.0 : std::atof(text);
}

std::string& Log()
{
    static std::string log;
    return log;
}

// A message like Message's, built without the heap, which a faulty operator may have damaged.
class Report {
public:
    void Add(int64_t value) { Append(&value, sizeof(value)); }
    void Add(const char* text)
    {
        const size_t size = text == nullptr ? 0 : strnlen(text, MAX_TEXT);
        Add(size);
        Append(text, size);
    }
    void Send() const { SendFrame(bytes_, size_); }

private:
    static constexpr size_t MAX_TEXT = 4096;

    void Append(const void* source, size_t size)
    {
        std::copy_n(static_cast<const char*>(source), size, bytes_ + size_);
        size_ += size;
    }

    char bytes_[(MAX_FRAMES + 8) * (MAX_TEXT + 16)];
    size_t size_;
};

// `interrupted` says that the stack holds a signal's frame, whose address is an instruction and not a return address.
[[noreturn]] void Send(const opgen_sim::Fault& fault, bool withStack, bool interrupted = false)
{
    static Report report;
    static void* frames[MAX_FRAMES];
    static bool started = false;
    // Walking a damaged stack can crash and come back here; then the frames found so far have to do.
    if (!std::exchange(started, true)) {
        report.Add("fault");
        for (const char* text : {fault.kind, fault.message, g_stage, fault.buffer, fault.file}) {
            report.Add(text);
        }
        report.Add(fault.line);
        report.Add(fault.core);
        if (withStack) {
            backtrace(frames, MAX_FRAMES);
        }
    }
    constexpr int INTERRUPTED_FRAME = 4; // after Send, FailHere, OnSignal and the system's trampoline
    for (int index = 0; index < MAX_FRAMES && frames[index] != nullptr; ++index) {
        Dl_info info;
        if (dladdr(frames[index], &info) != 0) {
            const bool exact = interrupted && index == INTERRUPTED_FRAME;
            report.Add(info.dli_fname);
            report.Add(static_cast<char*>(frames[index]) - static_cast<char*>(info.dli_fbase) - (exact ? 0 : 1));
        }
    }
    report.Send();
    _exit(EXIT_FAILURE);
}

[[noreturn]] void FailHere(const char* kind, const char* message, bool interrupted = false)
{
    // The latest device call is the place to name if the stack tells nothing.
    const opgen_sim::Fault last = g_onDevice ? opgen_sim::LastPlace() : opgen_sim::Fault{"", "", 0, -1, "", ""};
    Send({kind, last.file, last.line, last.core, "", message}, true, interrupted);
}

void OnSignal(int number, siginfo_t* info, void*)
{
    constexpr uintptr_t NULL_PAGE = 4096;
    switch (number) {
        case SIGPROF:
        case SIGALRM:
            if (!(number == SIGPROF ? g_cpuWatch : g_clockWatch).RunsOut()) {
                return;
            }
            [[fallthrough]];
        case SIGUSR1:
            FailHere("hang", "still running here at the time limit, so this is probably an endless loop", true);
        case SIGFPE:
            FailHere("division-by-zero", "an integer is divided by zero", true);
        case SIGSEGV:
        case SIGBUS:
            FailHere("crash",
                     reinterpret_cast<uintptr_t>(info->si_addr) < NULL_PAGE ?
                         "a null pointer is dereferenced" :
                         "an invalid address is accessed, an input is written, or the stack overflows",
                     true);
        case SIGABRT:
            FailHere("crash", "the code aborted", true);
        default:
            FailHere("crash", "an illegal instruction or a trap is executed", true);
    }
}

void OnTerminate()
{
    try {
        if (const std::exception_ptr thrown = std::current_exception()) {
            std::rethrow_exception(thrown);
        }
    } catch (const std::exception& error) {
        Fail("crash", std::string("an exception is not caught: ") + error.what());
    } catch (...) {
    }
    Fail("crash", "an exception is not caught");
}

// Runs when the runtime is loaded, and so before any of the operator's code.
__attribute__((constructor)) void InstallHandlers()
{
    static char stack[1 << 18];
    stack_t alternate{};
    alternate.ss_sp = stack;
    alternate.ss_size = sizeof(stack);
    sigaltstack(&alternate, nullptr);
    struct sigaction action {};
    action.sa_sigaction = OnSignal;
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
    for (int number : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGPROF, SIGALRM, SIGUSR1}) {
        sigaction(number, &action, nullptr);
    }
    std::set_terminate(OnTerminate);
    void* frame;
    backtrace(&frame, 1); // the first call loads the unwinder, which a signal handler could not do
}

void SetTimer(int which, double seconds)
{
    itimerval timer{};
    timer.it_value.tv_sec = static_cast<time_t>(seconds);
    timer.it_value.tv_usec = static_cast<suseconds_t>((seconds - timer.it_value.tv_sec) * 1e6);
    timer.it_interval = timer.it_value;
    setitimer(static_cast<decltype(ITIMER_PROF)>(which), &timer, nullptr);
}
} // namespace

void Fail(const char* kind, const std::string& message) { FailHere(kind, message.c_str()); }

void Fail(const opgen_sim::Fault& fault) { Send(fault, false); }

void LogError(const char* format, ...)
{
    char line[MAX_LOG];
    va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(line, sizeof(line), format, arguments);
    va_end(arguments);
    if (Log().size() < MAX_LOG) {
        Log().append(Log().empty() ? "" : "; ").append(line);
    }
}

std::string TakeLog() { return std::exchange(Log(), ""); }

Stage::Stage(const char* name, bool onDevice)
{
    g_stage = name;
    g_onDevice = onDevice;
    g_cpuWatch = {CPU_TICKS, 0, opgen_sim::Progress()};
    g_clockWatch = {CLOCK_TICKS, 0, opgen_sim::Progress()};
    SetTimer(ITIMER_PROF, TimeLimit() / CPU_TICKS);
    SetTimer(ITIMER_REAL, TimeLimit());
}

Stage::~Stage()
{
    SetTimer(ITIMER_PROF, 0.0);
    SetTimer(ITIMER_REAL, 0.0);
    g_stage = "";
    g_onDevice = false;
}

void RunOnDevice(opgen_sim::Launch launch)
{
    constexpr double NO_LIMIT = 1e18;
    launch.idleWorkLimit = TimeLimit() > 0 ? std::min(TimeLimit() * opgen_sim::WORK_PER_SECOND, NO_LIMIT) : NO_LIMIT;
    const Stage running("kernel", true);
    if (const opgen_sim::Fault* fault = opgen_sim::Run(launch)) {
        Fail(*fault);
    }
}
} // namespace opgen::host

// Operator code is compiled with some of -fsanitize=undefined, which calls these. Having our own needs no libubsan.
extern "C" {
using opgen::host::Fail;

void __ubsan_handle_add_overflow(void*, void*, void*) { Fail("signed-overflow", "a signed addition overflows"); }
void __ubsan_handle_sub_overflow(void*, void*, void*) { Fail("signed-overflow", "a signed subtraction overflows"); }
void __ubsan_handle_mul_overflow(void*, void*, void*) { Fail("signed-overflow", "a signed multiplication overflows"); }
void __ubsan_handle_negate_overflow(void*, void*) { Fail("signed-overflow", "a negation overflows"); }
void __ubsan_handle_out_of_bounds(void*, void*) { Fail("array-bounds", "an array is indexed past its bounds"); }
void __ubsan_handle_missing_return(void*) { Fail("crash", "a function ends without returning its value"); }

void __ubsan_handle_divrem_overflow(void*, void*, void* divisor)
{
    if (divisor == nullptr) {
        Fail("division-by-zero", "an integer is divided by zero");
    }
    Fail("signed-overflow", "a signed division overflows");
}
}
