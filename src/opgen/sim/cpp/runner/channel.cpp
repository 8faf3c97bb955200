#include "channel.h"

#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace opgen::host {
namespace {
constexpr size_t MAX_FILES = 253; // the kernel's limit for one message

int Socket()
{
    static const char* const number = std::getenv("OPGEN_SIM_CHANNEL");
    return number == nullptr ? -1 : std::atoi(number);
}

void ReceiveBytes(void* target, size_t size, std::vector<int>& files)
{
    for (size_t done = 0; done < size;) {
        alignas(cmsghdr) char control[CMSG_SPACE(MAX_FILES * sizeof(int))];
        iovec part{static_cast<char*>(target) + done, size - done};
        msghdr header{};
        header.msg_iov = &part;
        header.msg_iovlen = 1;
        header.msg_control = control;
        header.msg_controllen = sizeof(control);
        const ssize_t count = recvmsg(Socket(), &header, 0);
        if (count < 0 && errno == EINTR) {
            continue;
        }
        if (count <= 0) {
            _exit(EXIT_FAILURE);
        }
        done += count;
        if (const cmsghdr* attached = CMSG_FIRSTHDR(&header)) {
            const int* first = reinterpret_cast<const int*>(CMSG_DATA(attached));
            files.insert(files.end(), first, first + (attached->cmsg_len - CMSG_LEN(0)) / sizeof(int));
        }
    }
}

void SendBytes(const void* source, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = send(Socket(), static_cast<const char*>(source) + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            _exit(EXIT_FAILURE);
        }
        done += count < 0 ? 0 : count;
    }
}
} // namespace

void SendFrame(const void* bytes, uint64_t size)
{
    SendBytes(&size, sizeof(size));
    SendBytes(bytes, size);
}

Message& Message::Add(int64_t value)
{
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(value));
    return *this;
}

Message& Message::Add(const std::string& text)
{
    Add(text.size());
    bytes_ += text;
    return *this;
}

int64_t Message::Integer()
{
    int64_t value = 0;
    position_ += bytes_.copy(reinterpret_cast<char*>(&value), sizeof(value), position_);
    return value;
}

std::string Message::Text()
{
    const size_t size = Integer();
    position_ += size;
    return bytes_.substr(position_ - size, size);
}

void Message::Send() const { SendFrame(bytes_.data(), bytes_.size()); }

Message Message::Receive()
{
    Message message;
    uint64_t size = 0;
    ReceiveBytes(&size, sizeof(size), message.files);
    message.bytes_.resize(size);
    ReceiveBytes(message.bytes_.data(), size, message.files);
    return message;
}
} // namespace opgen::host
