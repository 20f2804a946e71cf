#pragma once

// Portable loops, compiled a second time for AVX2 and FMA. The kernel in use says which of the two runs.

#include <atomic>
#include <cstdint>

namespace nimbers::detail {

enum class VectorWidth : std::uint8_t { unknown, narrow, wide };

/// That of the kernel in use, kept so that a short loop pays one load for it.
extern constinit std::atomic<VectorWidth> active_vector_width;

/// Sets active_vector_width. These loops need no kernel, so if NIMBERS_KERNEL is refused they are only narrow.
[[gnu::cold]] VectorWidth find_vector_width() noexcept;

inline bool has_wide_vectors() noexcept {
    const VectorWidth width = active_vector_width.load(std::memory_order_relaxed);
    return width == VectorWidth::wide || (width == VectorWidth::unknown && find_vector_width() == VectorWidth::wide);
}

#if defined(__x86_64__)

template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void run_with_wide_vectors(Body body) {
    body();
}

#endif

/// Calls body(), compiled for the widest vectors in use. What it calls is widened only where it is inlined.
template <class Body>
void vectorised(Body body) {
#if defined(__x86_64__)
    if (has_wide_vectors()) return run_with_wide_vectors(body);
#endif
    body();
}

} // namespace nimbers::detail
