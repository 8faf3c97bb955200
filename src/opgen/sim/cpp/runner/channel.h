// Messages to and from the Python side (wire.py): a length, then 64-bit integers and counted strings.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace opgen::host {
class Message {
public:
    Message& Add(int64_t value);
    Message& Add(const std::string& text);
    int64_t Integer();
    std::string Text();

    void Send() const;
    // Ends the process quietly if the other side has gone.
    static Message Receive();

    std::vector<int> files; // descriptors that came with a received message

private:
    std::string bytes_;
    size_t position_ = 0;
};

// Safe to call from a signal handler.
void SendFrame(const void* bytes, uint64_t size);
} // namespace opgen::host
