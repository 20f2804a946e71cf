#pragma once

// Complex numbers side by side in vector lanes. Everything is inlined, to take on its caller's instruction set.

#include "kernels/digits/wide_vectors.hpp"

#include <cstddef>
#include <type_traits>

namespace nimbers::detail::fourier {

using TwoReals = double __attribute__((vector_size(2 * sizeof(double))));
using FourReals = double __attribute__((vector_size(4 * sizeof(double))));

template <class Reals>
inline constexpr std::size_t lanes_of = sizeof(Reals) / sizeof(double);

/// Calls body(std::type_identity<Reals>{}), which must be inlined, with the widest vectors in use.
template <class Body>
void with_real_lanes(Body body) {
#if defined(__x86_64__)
    if (has_wide_vectors()) return run_with_wide_vectors([&] { body(std::type_identity<FourReals>{}); });
#endif
    body(std::type_identity<TwoReals>{});
}

/// One number, or one in each lane.
template <class Reals>
struct Complex {
    Reals real;
    Reals imaginary;

    [[gnu::always_inline]] Complex operator+(const Complex& b) const {
        return {real + b.real, imaginary + b.imaginary};
    }
    [[gnu::always_inline]] Complex operator-(const Complex& b) const {
        return {real - b.real, imaginary - b.imaginary};
    }
    template <class Factor>
    [[gnu::always_inline]] Complex operator*(const Complex<Factor>& b) const {
        return {real * b.real - imaginary * b.imaginary, real * b.imaginary + imaginary * b.real};
    }
    /// The quotient by a number of absolute value 1.
    template <class Unit>
    [[gnu::always_inline]] Complex operator/(const Complex<Unit>& b) const {
        return {real * b.real + imaginary * b.imaginary, imaginary * b.real - real * b.imaginary};
    }
    [[gnu::always_inline]] Complex scaled(double factor) const { return {real * factor, imaginary * factor}; }
    [[gnu::always_inline]] Complex times_i() const { return {-imaginary, real}; }
};

/// Complex numbers stored as all the real parts and then all the imaginary parts.
template <class Reals>
struct ComplexArray {
    struct [[gnu::packed, gnu::may_alias]] Unaligned {
        Reals value;
    };

    double* data;
    std::size_t size;

    Complex<double> operator[](std::size_t at) const { return {data[at], data[size + at]}; }

    [[gnu::always_inline]] Complex<Reals> load(std::size_t at) const {
        return {reinterpret_cast<const Unaligned*>(data + at)->value,
                reinterpret_cast<const Unaligned*>(data + size + at)->value};
    }
    [[gnu::always_inline]] void store(std::size_t at, const Complex<Reals>& z) const {
        reinterpret_cast<Unaligned*>(data + at)->value = z.real;
        reinterpret_cast<Unaligned*>(data + size + at)->value = z.imaginary;
    }
};

/// Replaces a by the `Chosen` lanes of a and b together, and b by the lanes `Gap` further on.
template <int Gap, int... Chosen, class Reals>
[[gnu::always_inline]] inline void exchange_real_lanes(Reals& a, Reals& b) {
#if defined(__clang__)
    const Reals first = __builtin_shufflevector(a, b, Chosen...);
    b = __builtin_shufflevector(a, b, (Chosen + Gap)...);
#else
    using Indices = decltype(a < b);
    const Reals first = __builtin_shuffle(a, b, Indices{Chosen...});
    b = __builtin_shuffle(a, b, Indices{(Chosen + Gap)...});
#endif
    a = first;
}

template <int Gap, int... Chosen, class Reals>
[[gnu::always_inline]] inline void exchange_lanes(Complex<Reals>& a, Complex<Reals>& b) {
    exchange_real_lanes<Gap, Chosen...>(a.real, b.real);
    exchange_real_lanes<Gap, Chosen...>(a.imaginary, b.imaginary);
}

} // namespace nimbers::detail::fourier
