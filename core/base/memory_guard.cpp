#include "core/base/memory_guard.h"

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

namespace contactscope {
namespace {

/// Left for the window, and for what other threads take between two looks.
constexpr std::size_t spareBytes = std::size_t{256} << 20U;
constexpr std::size_t bytesBetweenLooks = std::size_t{32} << 20U;

thread_local bool exempt = false;
thread_local std::size_t bytesSinceLook = 0;

/// Memory and swap. It is called from operator new, and so uses only C's library.
std::size_t bytesLeft()
{
    std::FILE* const file = std::fopen("/proc/meminfo", "re");
    if (file == nullptr) {
        return SIZE_MAX;
    }
    std::size_t kilobytes = 0;
    for (std::array<char, 128> line{}; std::fgets(line.data(), line.size(), file) != nullptr;) {
        const std::string_view text(line.data());
        if (text.starts_with("MemAvailable:") || text.starts_with("SwapFree:")) {
            kilobytes += std::strtoull(line.data() + text.find(':') + 1, nullptr, 10);
        }
    }
    std::fclose(file);
    return kilobytes * 1024;
}

[[maybe_unused]] bool mayAllocate(std::size_t bytes)
{
    bytesSinceLook += bytes;
    if (bytesSinceLook < bytesBetweenLooks || exempt) {
        return true;
    }
    bytesSinceLook = 0;
    return bytes + spareBytes <= bytesLeft();
}

} // namespace

void exemptThisThreadFromMemoryGuard()
{
    exempt = true;
}

} // namespace contactscope

// The sanitizers have an operator new of their own.
#ifndef CONTACTSCOPE_SANITIZED
void* operator new(std::size_t bytes)
{
    void* const memory = contactscope::mayAllocate(bytes) ? std::malloc(bytes) : nullptr;
    return memory != nullptr ? memory : throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*bytes*/) noexcept
{
    std::free(memory);
}
#endif
