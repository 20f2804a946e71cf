#pragma once

namespace nimbers::test {

/// How many of `count` random cases to run: all, or a sixth under a sanitizer, where each takes ten times as long.
constexpr int rounds(int count) noexcept {
#ifdef NIMBERS_SANITIZED
    return count / 6;
#else
    return count;
#endif
}

} // namespace nimbers::test
