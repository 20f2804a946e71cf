#pragma once

// Portable loops, compiled a second time for wider vectors and chosen at run time.

namespace nimbers::detail {

#if defined(__x86_64__)

/// Whether the CPU has AVX2 and FMA, and NIMBERS_KERNEL does not ask for portable code.
bool detect_wide_vectors() noexcept;

inline bool has_wide_vectors() noexcept {
    static const bool has = detect_wide_vectors();
    return has;
}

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
