#pragma once

#include "kernels/kernel.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace nimbers::test {

/// Puts every entry of a kernel, and the arithmetic built on it, beside the reference, at every length around its
/// vectors' sizes and at every alignment. Returns what went wrong. Needs neither Boost nor GMP, so that it also runs
/// where only a cross compiler is at hand.
std::vector<std::string> check_kernel(const detail::Kernel& kernel, std::uint64_t seed);

/// The part of that on polynomials and matrices over GF(2), for the kernel in use.
void check_gf2(std::uint64_t seed, std::vector<std::string>& faults);

} // namespace nimbers::test
