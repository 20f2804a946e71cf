#pragma once

// The square roots of Tonelli and Shanks, for any representation of the elements of a field of odd characteristic.

#include <cstddef>

namespace nimbers::detail {

/// The least k with a^(2^k) = 1, for `a` whose order divides 2^most. `multiply(a, b)` replaces a by a * b.
template <class Value, class Multiply>
std::size_t squarings_to_one(Value a, const Value& one, std::size_t most, Multiply multiply) {
    std::size_t count = 0;
    for (; count < most && a != one; ++count) multiply(a, a);
    return count;
}

/// Given root^2 = a * error, makes `root` a square root of a, or returns false if there is none. `unit` generates the
/// Sylow 2-subgroup, which has order 2^height and holds the error. Each round shrinks the order of the error.
template <class Value, class Multiply>
bool correct_square_root(Value& root, Value error, Value unit, std::size_t height, const Value& one,
                         Multiply multiply) {
    while (const std::size_t error_height = squarings_to_one(error, one, height, multiply)) {
        if (error_height == height) return false;
        for (; height > error_height + 1; --height) multiply(unit, unit);
        multiply(root, unit);
        multiply(unit, unit);
        --height;
        multiply(error, unit);
    }
    return true;
}

} // namespace nimbers::detail
