#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

// CANN's header has these, and hand-written operators rely on them.
using std::map;
using std::string;
using std::vector;

namespace opgen {
namespace host {
struct Platform;
}
} // namespace opgen

namespace fe {
enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
public:
    explicit PlatFormInfos(const opgen::host::Platform& platform) : platform(platform) {}

    uint32_t GetCoreNum() const;
    uint32_t GetCoreNumByType(const std::string& coreType) const;
    void GetLocalMemSize(const LocalMemType& memory, uint64_t& bytes) const;
    bool GetPlatformRes(const std::string& section, const std::string& key, std::string& value) const;
    bool GetPlatformResWithLock(const std::string& section, const std::string& key, std::string& value) const
    {
        return GetPlatformRes(section, key, value);
    }

    const opgen::host::Platform& platform;
};
} // namespace fe
