// Euclid's algorithm in GF(2)[x]. The first quotients depend only on the leading terms: those that take n terms off a
// pair are found from its first 2n. So Lehmer's method finds a word's worth at a time from two words, and the half-gcd
// finds many words' worth by recursion.

#include "kernels/binary/bit_polynomial.hpp"

#include "kernels/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace nimbers::detail::gf2 {
namespace {

using std::size_t;

/// Two consecutive remainders, or their cofactors.
using Column = std::array<Bits, 2>;

/// Fewer terms than this are taken off more quickly by Lehmer's method than by recursion.
constexpr size_t least_half_gcd = 64 * 512;

/// The 128 bits of `a` below bit `end`, with zeros below bit 0.
DoubleWord leading_bits(const Bits& a, size_t end) {
    const auto word = [&](size_t below) { return end / 64 - below < a.size() ? a[end / 64 - below] : 0; };
    return (DoubleWord{word(1)} << 64 | word(2)) >> end % 64 | DoubleWord{word(0)} << 1 << (127 - end % 64);
}

/// The matrix of Euclid's steps on a and b, for as long as the high word of the divisor is `least` or more.
void find_steps(Word (&matrix)[2][2], DoubleWord a, DoubleWord b, Word least) {
    Word p = 1, q = 0, r = 0, s = 1;
    Word a_high = static_cast<Word>(a >> 64), a_low = static_cast<Word>(a);
    Word b_high = static_cast<Word>(b >> 64), b_low = static_cast<Word>(b);
    while (b_high >= least) {
        const int shift = std::countl_zero(b_high) - std::countl_zero(a_high);
        a_high ^= b_high << shift | b_low >> 1 >> (63 - shift);
        a_low ^= b_low << shift;
        p ^= r << shift;
        q ^= s << shift;
        // Whether the degree of a has fallen below that of b is a coin toss, and so no matter for a branch.
        const Word fallen = -Word{a_high < (b_high & ~a_high)};
        const auto exchange = [fallen](Word& x, Word& y) {
            const Word difference = (x ^ y) & fallen;
            x ^= difference;
            y ^= difference;
        };
        exchange(a_high, b_high), exchange(a_low, b_low), exchange(p, r), exchange(q, s);
    }
    matrix[0][0] = p, matrix[0][1] = q, matrix[1][0] = r, matrix[1][1] = s;
}

void apply_steps(const Word (&matrix)[2][2], Column& column) {
    const size_t size = (std::max(column[0].size(), column[1].size()) + 2) / 2 * 2;
    for (Bits& entry : column) entry.resize(size);
    kernel().carryless.transform(column[0].data(), column[1].data(), size, matrix);
    for (Bits& entry : column) entry.resize(trimmed(entry).size());
}

/// Runs Euclid's algorithm on columns[0], whose first entry is no shorter than its second, until the second has at
/// most `goal` terms. The other columns undergo the same steps.
void run_euclid(std::span<Column> columns, size_t goal) {
    Column& pair = columns[0];
    const size_t quarter = length(pair[0]) / 4;
    while (length(pair[1]) > goal) {
        const size_t end = length(pair[0]), gap = end - length(pair[1]);
        const size_t drop = std::min({end - goal, end / 2, quarter});
        if (drop >= least_half_gcd && gap < drop) {
            std::array<Column, 3> top{
                Column{shifted_down(pair[0], end - 2 * drop), shifted_down(pair[1], end - 2 * drop)},
                Column{Bits{1}, Bits{}}, Column{Bits{}, Bits{1}}};
            run_euclid(top, drop);
            for (Column& column : columns) {
                const auto row = [&](size_t i) {
                    return sum(product(top[1][i], column[0]), product(top[2][i], column[1]));
                };
                column = {row(0), row(1)};
            }
        } else if (gap < 64) {
            Word matrix[2][2];
            find_steps(matrix, leading_bits(pair[0], end), leading_bits(pair[1], end),
                       Word{1} << (64 - std::min<size_t>(end - goal, 64)));
            for (Column& column : columns) apply_steps(matrix, column);
        } else {
            Division division = divide(pair[0], pair[1]);
            pair[0] = std::move(division.remainder);
            for (Column& column : columns.subspan(1)) column[0] = sum(column[0], product(division.quotient, column[1]));
            for (Column& column : columns) std::swap(column[0], column[1]);
        }
    }
}

/// The gcd, and the first `cofactors` of s and t.
Bezout solve_bezout(ConstWords a, ConstWords b, size_t cofactors) {
    std::array<Column, 3> columns{Column{sum(a, {}), sum(b, {})}};
    for (size_t i = 0; i < cofactors; ++i) columns[1 + i][i] = {1};
    if (length(a) < length(b)) {
        for (Column& column : columns) std::swap(column[0], column[1]);
    }
    run_euclid(std::span{columns}.first(1 + cofactors), 0);
    return {std::move(columns[0][0]), std::move(columns[1][0]), std::move(columns[2][0])};
}

} // namespace

Bits gcd(ConstWords a, ConstWords b) {
    return solve_bezout(a, b, 0).gcd;
}

Bezout gcd_with_cofactor(ConstWords a, ConstWords b) {
    return solve_bezout(a, b, 1);
}

Bezout extended_gcd(ConstWords a, ConstWords b) {
    return solve_bezout(a, b, 2);
}

} // namespace nimbers::detail::gf2
