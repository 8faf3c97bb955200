// Tiling data declared field by field. The kernel's plain struct is generated from what is registered here.
#pragma once

#include "graph/ascend_string.h"
#include "opgen_sim/standard.h"
#include "securec.h"

namespace optiling {
class TilingDef {
public:
    struct Field {
        const char* type;
        const char* name;
        size_t count;     // of an array; 0 otherwise
        size_t bytes;     // of the whole field
        size_t offset;    // in the saved bytes
        ptrdiff_t member; // where the value is, relative to this object
        bool nested;
    };

    void SaveToBuffer(void* buffer, size_t capacity) const;
    size_t GetDataSize() const;
    const char* GetTilingClassName() const { return name_; }
    const std::vector<Field>& Fields() const { return fields_; }
    const TilingDef& Nested(const Field& field) const;

protected:
    explicit TilingDef(const char* name) : name_(name) {}
    bool AddField(const char* type, const char* name, size_t size, size_t count, const void* member);
    bool AddStruct(const char* name, const TilingDef& member);

private:
    void Place(Field field, size_t alignment);

    const char* name_;
    std::vector<Field> fields_;
};

// `owner` is the op type, with `_<tiling key>` appended for a class that serves one key.
bool RegisterTilingClass(const char* owner, const TilingDef* sample);
} // namespace optiling

#define BEGIN_TILING_DATA_DEF(name)             \
    class name : public ::optiling::TilingDef { \
    public:                                     \
        name() : ::optiling::TilingDef(#name) {}

#define TILING_DATA_FIELD_DEF(type, name)            \
public:                                              \
    void set_##name(type value) { name##_ = value; } \
    type get_##name() const { return name##_; }      \
                                                     \
private:                                             \
    type name##_ = 0;                                \
    bool name##_added_ = AddField(#type, #name, sizeof(type), 0, &name##_);

#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                        \
public:                                                                                     \
    void set_##name(const type* values) { std::memmove(name##_, values, sizeof(name##_)); } \
    type* get_##name() { return name##_; }                                                  \
                                                                                            \
private:                                                                                    \
    type name##_[count] = {};                                                               \
    bool name##_added_ = AddField(#type, #name, sizeof(type), count, name##_);

#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
public:                                          \
    type name;                                   \
                                                 \
private:                                         \
    bool name##_added_ = AddStruct(#name, name);

#define END_TILING_DATA_DEF \
    }                       \
    ;

#define REGISTER_TILING_DATA_CLASS(owner, name) \
    static const bool g_##owner##name##_registered = ::optiling::RegisterTilingClass(#owner, new name());
