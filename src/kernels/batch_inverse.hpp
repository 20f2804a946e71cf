#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace nimbers::detail {

/// Montgomery's trick, by halves so that all its products are of whole arrays: 1/u = v/(uv) and 1/v = u/(uv).
/// Inverts nonzero elements of `size` Ts in place, given as much scratch. Fewer than `fewest_pairs` are inverted one by
/// one.
template <class T, class Multiply, class InvertOne>
void invert_by_halves(T* a, std::size_t size, std::size_t count, T* scratch, Multiply multiply, InvertOne invert_one,
                      std::size_t fewest_pairs) {
    const std::size_t pairs = count / 2 < fewest_pairs ? 0 : count / 2;
    for (std::size_t i = 2 * pairs; i < count; ++i) invert_one(a + i * size);
    if (pairs == 0) return;
    T* const v = a + pairs * size;
    multiply(scratch, a, v, pairs);
    invert_by_halves(scratch, size, pairs, scratch + pairs * size, multiply, invert_one, fewest_pairs);
    multiply(a, a, scratch, pairs);
    multiply(scratch, v, scratch, pairs);
    std::copy_n(a, pairs * size, v);
    std::copy_n(scratch, pairs * size, a);
}

/// The same for any elements. Each zero, whose Ts are all 0, stays zero: `set_one(element)` gives it a stand-in.
template <class T, class Multiply, class InvertOne, class SetOne>
void invert_batch(T* a, std::size_t size, std::size_t count, T* scratch, Multiply multiply, InvertOne invert_one,
                  SetOne set_one, std::size_t fewest_pairs) {
    std::vector<T*> zeros;
    for (T* value = a; value != a + size * count; value += size) {
        if (*value != T{} || std::any_of(value, value + size, [](T part) { return part != T{}; })) continue;
        zeros.push_back(value);
        set_one(value);
    }
    invert_by_halves(a, size, count, scratch, multiply, invert_one, fewest_pairs);
    for (T* const value : zeros) std::fill_n(value, size, T{});
}

} // namespace nimbers::detail
