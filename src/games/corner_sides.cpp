// Let F = [2^half] be the greatest Fermat power in [2^i] or [2^j], so that F^2 = F + h with h = [F/2], and write the
// value as v1 F + v0. If both factors hold F, they are u (F + a) and w (F + b) for smaller u and w, and with d = u w,
//
//     a + b = 1 + v1 / d,      a b = h + v0 / d.
//
// If v1 is not zero, recursion gives d = v1, and then a = b is a square root. Otherwise a^2 + a = h + v0 / d, which has
// a root just when v0 / d has the bit h, its trace. The mex rule says that some u and w do; about half of them do.

#include "games/corner_sides.hpp"

#include <bit>
#include <random>

namespace nimbers::detail {
namespace {

Nimber power_of_two(std::size_t i) {
    return Nimber{Integer{1} << i};
}

std::pair<Nimber, Nimber> halves(const Nimber& a, std::size_t half) {
    const Integer high = a.value() >> half;
    return {Nimber{high}, Nimber{a.value() - (high << half)}};
}

Nimber joined(const Nimber& high, const Nimber& low, std::size_t half) {
    return Nimber{(high.value() << half) + low.value()};
}

/// The even x with x^2 + x = c, for c of fewer than `bits` bits, a power of two.
Nimber quadratic_root(const Nimber& c, std::size_t bits) {
    if (c.is_zero()) return c;
    const std::size_t half = bits / 2;
    const auto [c1, c0] = halves(c, half);
    const Nimber h = power_of_two(half - 1);
    Nimber high = quadratic_root(c1, half);
    Nimber rest = c0 + square(high) * h;
    if (rest >= h) {
        high += Nimber{1};
        rest += h;
    }
    return joined(high, quadratic_root(rest, half), half);
}

/// A nimber with the top bit i, the same on every machine.
Nimber random_side(std::size_t i, std::mt19937_64& generator) {
    std::vector<Word> words(i / 64 + 1);
    for (Word& word : words) word = generator();
    words.back() = (words.back() | Word{1} << 63) >> (63 - i % 64);
    return Nimber{from_limbs(words)};
}

} // namespace

std::pair<Nimber, Nimber> corner_sides(std::size_t i, std::size_t j, const Nimber& value, const Job& job) {
    if (i < j) {
        const auto [second, first] = corner_sides(j, i, value, job);
        return {first, second};
    }
    if (j == 0) return {value, Nimber{1}};
    const std::size_t half = std::bit_floor(i);
    const auto [v1, v0] = halves(value, half);
    if (j < half) {
        const auto [u, w] = corner_sides(i - half, j, v1, job);
        return {joined(u, v0 / w, half), w};
    }

    const Nimber h = power_of_two(half - 1);
    if (!v1.is_zero()) {
        const auto [u, w] = corner_sides(i - half, j - half, v1, job);
        const Nimber a = sqrt(h + v0 / v1);
        return {joined(u, u * a, half), joined(w, w * a, half)};
    }
    std::mt19937_64 generator;
    for (std::uint64_t tried = 0;; ++tried) {
        checkpoint(job, "building a move", tried);
        const Nimber u = random_side(i - half, generator), w = random_side(j - half, generator);
        const Nimber quotient = v0 / (u * w);
        if (quotient < h) continue;
        const Nimber a = quadratic_root(h + quotient, half);
        return {joined(u, u * a, half), joined(w, w * a + w, half)};
    }
}

} // namespace nimbers::detail
