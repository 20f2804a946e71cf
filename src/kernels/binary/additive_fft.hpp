#pragma once

#include "kernels/binary/carryless.hpp"

namespace nimbers::detail::gf2 {

/// As gf2::multiply, for operands of four words or more. With n the least power of two that holds the product, it
/// takes time n log n and 3n words of memory.
void multiply_by_fft(Words out, ConstWords a, ConstWords b);

} // namespace nimbers::detail::gf2
