#pragma once

// Portable loops, compiled a second time for AVX2 and FMA. The kernel in use says which of the two runs.

#include <atomic>
#include <cstdint>

namespace nimbers::detail {

/// `widest` is `wide`, and AVX-512F for products of matrices: the one loop that is limited by its multipliers.
enum class VectorWidth : std::uint8_t { unknown, narrow, wide, widest };

/// That of the kernel in use, kept so that a short loop pays one load for it.
extern constinit std::atomic<VectorWidth> active_vector_width;

/// Sets active_vector_width. These loops need no kernel, so if NIMBERS_KERNEL is refused they are only narrow.
[[gnu::cold]] VectorWidth find_vector_width() noexcept;

inline VectorWidth vector_width() noexcept {
    const VectorWidth width = active_vector_width.load(std::memory_order_relaxed);
    return width != VectorWidth::unknown ? width : find_vector_width();
}

inline bool has_wide_vectors() noexcept {
    return vector_width() >= VectorWidth::wide;
}

#if defined(__x86_64__)

template <class Body>
[[gnu::target("avx2,fma"), gnu::flatten]] void run_with_wide_vectors(Body body) {
    body();
}

template <class Body>
[[gnu::target("avx512f,fma"), gnu::flatten]] void run_with_widest_vectors(Body body) {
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
