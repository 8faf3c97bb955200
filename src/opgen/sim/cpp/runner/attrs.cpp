// Attr values, and the check that an operator reads each as the type that it has.
#include <cstring>

#include "fault.h"
#include "node.h"
#include "registry.h"

namespace opgen::host {
namespace {
template <typename T>
Attr FromValues(Attr::Type type, const T* values, size_t count)
{
    return {type, std::string(reinterpret_cast<const char*>(values), count * sizeof(T))};
}

AttrReading ReadingFor(Attr::Type type)
{
    switch (type) {
        case Attr::Type::BOOL:
        case Attr::Type::LIST_BOOL:
            return {AttrReading::BOOL, 1, type == Attr::Type::LIST_BOOL};
        case Attr::Type::INT:
        case Attr::Type::LIST_INT:
            return {AttrReading::SIGNED, sizeof(int64_t), type == Attr::Type::LIST_INT};
        case Attr::Type::FLOAT:
        case Attr::Type::LIST_FLOAT:
            return {AttrReading::FLOAT, sizeof(float), type == Attr::Type::LIST_FLOAT};
        case Attr::Type::STRING:
            return {AttrReading::TEXT, 1, false};
        default:
            return {AttrReading::OTHER, 0, true};
    }
}

std::string NameOf(AttrReading reading)
{
    const std::string bits = std::to_string(reading.bytes * 8);
    const std::string names[] = {"another type", "bool",   "int" + bits, "uint" + bits,
                                 "float" + bits, "string", "values"};
    return (reading.list ? "a list of " : "") + names[reading.kind];
}

bool ReadsCorrectly(const Attr& attr, AttrReading asked)
{
    const AttrReading held = ReadingFor(attr.type);
    const bool askedInteger = asked.kind == AttrReading::SIGNED || asked.kind == AttrReading::UNSIGNED;
    if (asked.list != held.list) {
        return false;
    }
    if (asked.kind == AttrReading::ANY || (asked.kind == held.kind && asked.bytes == held.bytes)) {
        return true;
    }
    if (held.kind != AttrReading::SIGNED || !askedInteger || asked.bytes > held.bytes) {
        return false;
    }
    if (asked.bytes == held.bytes || held.list) {
        return asked.bytes == held.bytes;
    }
    // Hand-written operators often read an int attr as `int`. That gets its low bytes, which is right while it fits.
    int64_t value;
    std::memcpy(&value, attr.bytes.data(), sizeof(value));
    const int64_t span = int64_t{1} << (asked.bytes * 8);
    return asked.kind == AttrReading::SIGNED ? -span / 2 <= value && value < span / 2 :
                                               -span / 2 <= value && value < span;
}
} // namespace

Attr Attr::Bool(bool value) { return FromValues(Type::BOOL, &value, 1); }
Attr Attr::Int(int64_t value) { return FromValues(Type::INT, &value, 1); }
Attr Attr::Float(float value) { return FromValues(Type::FLOAT, &value, 1); }
Attr Attr::String(const std::string& value) { return {Type::STRING, value}; }
Attr Attr::ListBool(const std::vector<bool>& values) { return {Type::LIST_BOOL, {values.begin(), values.end()}}; }
Attr Attr::ListInt(const std::vector<int64_t>& values)
{
    return FromValues(Type::LIST_INT, values.data(), values.size());
}
Attr Attr::ListFloat(const std::vector<float>& values)
{
    return FromValues(Type::LIST_FLOAT, values.data(), values.size());
}
} // namespace opgen::host

namespace gert {
const void* RuntimeAttrs::Read(size_t index, opgen::host::AttrReading reading) const
{
    using namespace opgen::host;
    const Call& call = node_.call;
    if (index >= call.attrs.size() || call.attrs[index].type == Attr::Type::ABSENT) {
        return nullptr;
    }
    const Attr& attr = call.attrs[index];
    if (!ReadsCorrectly(attr, reading)) {
        const auto definition = Definitions().find(call.opType);
        const bool named = definition != Definitions().end() && index < definition->second.attrs.size();
        const std::string name = named ? "'" + definition->second.attrs[index].name + "'" : std::to_string(index);
        Fail("attr-type",
             "attr " + name + " is " + NameOf(ReadingFor(attr.type)) + ", but is read as " + NameOf(reading));
    }
    return reading.list ? static_cast<const void*>(&node_.lists[index]) : attr.bytes.c_str();
}

size_t RuntimeAttrs::GetAttrNum() const { return node_.call.attrs.size(); }
const bool* RuntimeAttrs::GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
const int64_t* RuntimeAttrs::GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
const float* RuntimeAttrs::GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
const char* RuntimeAttrs::GetStr(size_t index) const { return GetAttrPointer<char>(index); }

const TypedContinuousVector<int64_t>* RuntimeAttrs::GetListInt(size_t index) const
{
    return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
}

const TypedContinuousVector<float>* RuntimeAttrs::GetListFloat(size_t index) const
{
    return GetAttrPointer<TypedContinuousVector<float>>(index);
}
} // namespace gert
