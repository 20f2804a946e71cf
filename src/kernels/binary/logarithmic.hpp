#pragma once

// Products of labels of up to 64 bits by logarithms, for any CPU.

#include "kernels/binary/tables.hpp"
#include "kernels/isa/recursion.hpp"

namespace nimbers::detail {
namespace {

/// GF(2^16) as a Base of the recursion.
struct LogarithmBase {
    using Value = unsigned;
    using Wide = unsigned;
    const Logarithms& t;

    Wide multiply(Value a, Value b) const { return t.product(a, b); }
    Value times_h(Value a) const { return t.times_h[0][a & 0xff] ^ t.times_h[1][a >> 8]; }
};

/// A function object for the product of two labels of type T. Making it builds the tables.
template <class T>
struct LogarithmicProduct {
    LogarithmBase base{logarithms()};

    NIMBERS_INLINE T operator()(T a, T b) const {
        constexpr size_t size = sizeof(T) / 2;
        unsigned x[size], y[size], z[size];
        for (size_t i = 0; i < size; ++i) {
            x[i] = a >> 16 * i & 0xffff;
            y[i] = b >> 16 * i & 0xffff;
        }
        product<size>(base, z, x, y);
        T result = 0;
        for (size_t i = 0; i < size; ++i) result |= static_cast<T>(z[i]) << 16 * i;
        return result;
    }
};

template <>
struct LogarithmicProduct<std::uint8_t> {
    const Tables& t = tables();

    std::uint8_t operator()(std::uint8_t a, std::uint8_t b) const { return t.product(a, b); }
};

} // namespace
} // namespace nimbers::detail
