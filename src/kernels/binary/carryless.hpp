#pragma once

// Products in GF(2)[x]. Bit i of an array of words is the coefficient of x^i. Any array may be empty, or end in zeros.

#include <nimbers/kernels/detail/words.hpp>

#include <cstddef>
#include <span>

namespace nimbers::detail::gf2 {

using Words = std::span<Word>;
using ConstWords = std::span<const Word>;

constexpr std::size_t words_for(std::size_t bits) noexcept {
    return (bits + 63) / 64;
}

/// Writes the first a.size() + b.size() words of `out`, which overlaps neither operand.
void multiply(Words out, ConstWords a, ConstWords b);

/// Writes the first 2 a.size() words of `out`, which does not overlap `a`. Takes linear time.
void square(Words out, ConstWords a);

/// Adds `a` to the first words of `out`.
void add(Words out, ConstWords a);

} // namespace nimbers::detail::gf2
