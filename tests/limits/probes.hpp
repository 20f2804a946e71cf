#pragma once

#include <nimbers/core/job.hpp>

#include <cstdint>
#include <string_view>
#include <vector>

namespace nimbers::test {

/// A job of any size, and the sizes at which it is tried. A size of 0 is not tried.
struct Probe {
    std::string_view what;
    std::uint64_t usual;   ///< Ten times this is tried too.
    std::uint64_t largest; ///< At its limit, or just below.
    std::uint64_t far;     ///< Far above its limit.
    void (*run)(std::uint64_t size, const Job& job);
};

/// The limits of the library, and the pairs of inputs that pass one only together.
std::vector<Probe> all_probes();

} // namespace nimbers::test
