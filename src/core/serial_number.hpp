#pragma once

#include <atomic>
#include <cstdint>

namespace nimbers::detail {

/// A number that no earlier call has given. Unlike an address, it can key a cache that outlives the object.
inline std::uint64_t next_serial_number() noexcept {
    static std::atomic<std::uint64_t> next = 0;
    return next++;
}

} // namespace nimbers::detail
