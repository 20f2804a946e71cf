#include "kernels/digits/digit_arrays.hpp"

#include "kernels/digits/wide_vectors.hpp"

namespace nimbers::detail {
namespace {

template <class Digit, class DigitAt>
void fill_digits(Digit* out, std::size_t count, DigitAt digit_at) {
    if (count == 1) {
        *out = static_cast<Digit>(digit_at(0));
        return;
    }
    vectorised([=] { fill_by_blocks(out, count, digit_at); });
}

/// out[i] = sum_at(i, Sum{}) modulo p, where that is at most one product and one digit.
template <class Digit, class SumAt>
void fill_reduced_digits(const DigitModulus& modulus, Digit* out, std::size_t count, SumAt sum_at) {
    with_sum_type<NarrowSum<Digit>, Wider<Digit>>(modulus.largest_sum(1) + modulus.p(), [&]<class Sum>(Sum) {
        fill_digits(out, count, [=](std::size_t i) { return modulus.reduce(static_cast<Sum>(sum_at(i, Sum{}))); });
    });
}

} // namespace

template <class Digit>
void DigitArrays<Digit>::add(const DigitModulus& modulus, Digit* out, const Digit* a, const Digit* b,
                             std::size_t count) {
    fill_digits(out, count, [=](std::size_t i) { return modulus.add(a[i], b[i]); });
}

template <class Digit>
void DigitArrays<Digit>::subtract(const DigitModulus& modulus, Digit* out, const Digit* a, const Digit* b,
                                  std::size_t count) {
    fill_digits(out, count, [=](std::size_t i) { return modulus.subtract(a[i], b[i]); });
}

template <class Digit>
void DigitArrays<Digit>::negate(const DigitModulus& modulus, Digit* out, const Digit* a, std::size_t count) {
    fill_digits(out, count, [=](std::size_t i) { return modulus.subtract(Digit{0}, a[i]); });
}

template <class Digit>
void DigitArrays<Digit>::multiply(const DigitModulus& modulus, Digit* out, const Digit* a, const Digit* b,
                                  std::size_t count) {
    fill_reduced_digits(modulus, out, count, [=]<class Sum>(std::size_t i, Sum) { return Sum{a[i]} * b[i]; });
}

template <class Digit>
void DigitArrays<Digit>::scale(const DigitModulus& modulus, Digit* out, Digit factor, const Digit* a,
                               std::size_t count) {
    fill_reduced_digits(modulus, out, count, [=]<class Sum>(std::size_t i, Sum) { return Sum{factor} * a[i]; });
}

template <class Digit>
void DigitArrays<Digit>::add_scaled(const DigitModulus& modulus, Digit* out, Digit factor, const Digit* a,
                                    std::size_t count) {
    fill_reduced_digits(modulus, out, count,
                        [=]<class Sum>(std::size_t i, Sum) { return Sum{factor} * a[i] + out[i]; });
}

template <class Digit>
Digit DigitArrays<Digit>::dot(const DigitModulus& modulus, const Digit* a, const Digit* b, std::size_t count) {
    constexpr std::size_t lanes = 32;
    DoubleWord total = 0;
    std::size_t i = 0;
    with_sum_type<Wider<NarrowSum<Digit>>, Wider<Wider<Digit>>>(modulus.largest_sum(lanes), [&]<class Sum>(Sum) {
        vectorised([&] {
            for (; count - i >= lanes; i += lanes) {
                Sum sum = 0;
                for (std::size_t lane = 0; lane < lanes; ++lane)
                    sum += Wider<Digit>(Wider<Digit>{a[i + lane]} * b[i + lane]);
                total += sum;
            }
        });
    });
    for (; i < count; ++i) total += Word{a[i]} * b[i];
    return static_cast<Digit>(modulus.reduce(total));
}

template struct DigitArrays<std::uint8_t>;
template struct DigitArrays<std::uint32_t>;

} // namespace nimbers::detail
