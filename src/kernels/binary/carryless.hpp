#pragma once

#include <nimbers/kernels/detail/words.hpp>

#include <cstddef>

namespace nimbers::detail {

/// The product in GF(2)[x], where bit i of an array is the coefficient of x^i. Writes a_size + b_size words, which
/// must overlap neither operand. A size may be 0. Karatsuba's method on long operands.
void carryless_multiply(Word* out, const Word* a, std::size_t a_size, const Word* b, std::size_t b_size);

} // namespace nimbers::detail
