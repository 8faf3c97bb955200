// Tiling keys from template arguments, and tiling data declared field by field.
#include "ascendc/host_api/tiling/template_argument.h"
#include "fault.h"
#include "op_common/log/log.h"
#include "registry.h"

namespace opgen::host {
KeyField::KeyField(Kind kind, const char* name, uint32_t bits, std::initializer_list<uint64_t> listed)
    : kind(kind), name(name), bits(bits)
{
    const uint64_t* next = listed.begin();
    if (kind == UINT && next != listed.end() && *next++ != ASCENDC_TPL_UI_LIST && next != listed.end()) {
        // A count of ranges, then each one's first and last value.
        for (uint64_t ranges = *next++; ranges > 0 && listed.end() - next >= 2; --ranges, next += 2) {
            for (uint64_t value = next[0]; value <= next[1]; ++value) {
                values.push_back(value);
            }
        }
    }
    values.insert(values.end(), next, listed.end());
}

KeyField::KeyField(const KeyField&) = default;
KeyField::~KeyField() = default;

uint64_t EncodeTilingKey(std::initializer_list<KeyField> fields, std::initializer_list<uint64_t> arguments)
{
    uint64_t key = 0;
    uint32_t shift = 0;
    for (size_t index = 0; index < std::min(fields.size(), arguments.size()); ++index) {
        const KeyField& field = fields.begin()[index];
        uint64_t code = arguments.begin()[index];
        if (field.kind == KeyField::UINT) {
            const auto found = std::find(field.values.begin(), field.values.end(), code);
            if (found == field.values.end()) {
                LogError("%s = %" PRIu64 " is not among its declared values", field.name, code);
                return INVALID_TILING_KEY;
            }
            code = found - field.values.begin();
        }
        if (shift + field.bits > 64) {
            LogError("the key's fields take more than 64 bits");
            return INVALID_TILING_KEY;
        }
        key |= code << shift;
        shift += field.bits;
    }
    return key;
}

std::map<std::string, const optiling::TilingDef*>& TilingClasses()
{
    static std::map<std::string, const optiling::TilingDef*> classes;
    return classes;
}
} // namespace opgen::host

namespace optiling {
namespace {
constexpr size_t STRUCT_ALIGNMENT = 8;

size_t RoundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }
size_t EndOf(const std::vector<TilingDef::Field>& fields)
{
    return fields.empty() ? 0 : fields.back().offset + fields.back().bytes;
}
ptrdiff_t Distance(const void* from, const void* to)
{
    return static_cast<const char*>(to) - static_cast<const char*>(from);
}
} // namespace

void TilingDef::Place(Field field, size_t alignment)
{
    field.offset = RoundUp(EndOf(fields_), alignment);
    fields_.push_back(field);
}

bool TilingDef::AddField(const char* type, const char* name, size_t size, size_t count, const void* member)
{
    Place({type, name, count, size * std::max<size_t>(count, 1), 0, Distance(this, member), false}, size);
    return true;
}

bool TilingDef::AddStruct(const char* name, const TilingDef& member)
{
    Place({member.name_, name, 0, member.GetDataSize(), 0, Distance(this, &member), true}, STRUCT_ALIGNMENT);
    return true;
}

size_t TilingDef::GetDataSize() const { return RoundUp(EndOf(fields_), STRUCT_ALIGNMENT); }

const TilingDef& TilingDef::Nested(const Field& field) const
{
    return *reinterpret_cast<const TilingDef*>(reinterpret_cast<const char*>(this) + field.member);
}

void TilingDef::SaveToBuffer(void* buffer, size_t capacity) const
{
    if (GetDataSize() > capacity) {
        opgen::host::Fail("tiling-data", std::string(name_) + " takes " + std::to_string(GetDataSize()) +
                                             " bytes, and the buffer holds " + std::to_string(capacity));
    }
    std::memset(buffer, 0, GetDataSize());
    for (const Field& field : fields_) {
        char* target = static_cast<char*>(buffer) + field.offset;
        if (field.nested) {
            Nested(field).SaveToBuffer(target, field.bytes);
        } else {
            std::memcpy(target, reinterpret_cast<const char*>(this) + field.member, field.bytes);
        }
    }
}

bool RegisterTilingClass(const char* owner, const TilingDef* sample)
{
    return opgen::host::TilingClasses().emplace(owner, sample).second;
}
} // namespace optiling
