#include "kernels/digits/digit_arrays.hpp"

#include "kernels/digits/wide_vectors.hpp"

#include <algorithm>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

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

/// Shoup's product by a fixed factor, with no wide remainder: its quotient by p, found once, gives that of each
/// product.
class FixedFactor {
public:
    /// A result before its last subtraction is below 2p, which must fit.
    static bool suits(const DigitModulus& modulus) noexcept { return modulus.p() >> 31 == 0; }

    FixedFactor(const DigitModulus& modulus, std::uint32_t factor) noexcept
        : p_{static_cast<std::uint32_t>(modulus.p())}, factor_{factor},
          ratio_{static_cast<std::uint32_t>(modulus.divisor().divide(Word{factor} << 32).quotient)} {}

    /// out[i] becomes the factor times a[i], plus its own value if `Adds`.
    template <bool Adds>
    void apply(std::uint32_t* out, const std::uint32_t* a, std::size_t count) const {
#if defined(__x86_64__)
        if (count >= 8 && has_wide_vectors()) {
            const std::size_t done = count / 8 * 8;
            apply_to_vectors<Adds>(out, a, done);
            out += done, a += done, count -= done;
        }
#endif
        fill_by_blocks<8>(out, count, [=, f = *this](std::size_t i) {
            return Adds ? f.below_p(f.times(a[i]) + out[i]) : f.times(a[i]);
        });
    }

private:
    std::uint32_t times(std::uint32_t a) const noexcept {
        return below_p(a * factor_ - static_cast<std::uint32_t>(Word{a} * ratio_ >> 32) * p_);
    }
    std::uint32_t below_p(std::uint32_t n) const noexcept { return std::min(n, n - p_); }

#if defined(__x86_64__)
    /// Left to itself, GCC spends ten shuffles on the high halves of the products.
    template <bool Adds>
    [[gnu::target("avx2")]] void apply_to_vectors(std::uint32_t* out, const std::uint32_t* a, std::size_t count) const {
        const __m256i p = _mm256_set1_epi32(static_cast<int>(p_));
        const __m256i factor = _mm256_set1_epi32(static_cast<int>(factor_));
        const __m256i ratio = _mm256_set1_epi32(static_cast<int>(ratio_));
        for (std::size_t i = 0; i < count; i += 8) {
            auto* const result = reinterpret_cast<__m256i*>(out + i);
            const __m256i x = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + i));
            const __m256i even = _mm256_srli_epi64(_mm256_mul_epu32(x, ratio), 32);
            const __m256i odd = _mm256_mul_epu32(_mm256_srli_epi64(x, 32), ratio);
            const __m256i quotient = _mm256_blend_epi32(even, odd, 0xaa);
            __m256i y = _mm256_sub_epi32(_mm256_mullo_epi32(x, factor), _mm256_mullo_epi32(quotient, p));
            if constexpr (Adds) {
                y = _mm256_add_epi32(_mm256_min_epu32(y, _mm256_sub_epi32(y, p)), _mm256_loadu_si256(result));
            }
            _mm256_storeu_si256(result, _mm256_min_epu32(y, _mm256_sub_epi32(y, p)));
        }
    }
#endif

    std::uint32_t p_;
    std::uint32_t factor_;
    std::uint32_t ratio_;
};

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
    if constexpr (sizeof(Digit) > 1) {
        if (FixedFactor::suits(modulus)) return FixedFactor{modulus, factor}.apply<false>(out, a, count);
    }
    fill_reduced_digits(modulus, out, count, [=]<class Sum>(std::size_t i, Sum) { return Sum{factor} * a[i]; });
}

template <class Digit>
void DigitArrays<Digit>::add_scaled(const DigitModulus& modulus, Digit* out, Digit factor, const Digit* a,
                                    std::size_t count) {
    if constexpr (sizeof(Digit) > 1) {
        if (FixedFactor::suits(modulus)) return FixedFactor{modulus, factor}.apply<true>(out, a, count);
    }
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
