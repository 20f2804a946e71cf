#pragma once

#if __cplusplus < 202002L
#error "nimbers needs C++20: compile with -std=c++20"
#endif

#include <boost/multiprecision/gmp.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <utility>

namespace nimbers {

/// An ordinary integer of any size: a label, an exponent, a count or an order.
using Integer = boost::multiprecision::number<boost::multiprecision::gmp_int, boost::multiprecision::et_off>;

namespace detail {

using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;
__extension__ using SignedDoubleWord = __int128;

static_assert(std::is_same_v<mp_limb_t, Word>, "nimbers needs GMP with 64-bit limbs");

template <class T>
concept BuiltinInteger =
    (std::integral<T> && !std::same_as<T, bool>) || std::same_as<T, DoubleWord> || std::same_as<T, SignedDoubleWord>;

template <class T>
concept BoostInteger = boost::multiprecision::is_number<T>::value &&
                       boost::multiprecision::number_category<T>::value == boost::multiprecision::number_kind_integer;

/// Any integer type, but neither bool nor floating point.
template <class T>
concept AnyInteger = BuiltinInteger<T> || BoostInteger<T>;

inline mpz_srcptr mpz(const Integer& n) noexcept {
    return n.backend().data();
}
inline mpz_ptr mpz(Integer& n) noexcept {
    return n.backend().data();
}

/// The limbs of |n|, lowest first, with no leading zero.
inline std::span<const Word> limbs(const Integer& n) noexcept {
    return {mpz(n)->_mp_d, mpz_size(mpz(n))};
}

/// The natural number with these limbs, lowest first.
Integer from_limbs(std::span<const Word> words);

/// The number of binary digits of |n|; 0 for 0.
inline std::size_t bit_length(const Integer& n) noexcept {
    return n.is_zero() ? 0 : mpz_sizeinbase(mpz(n), 2);
}

inline bool fits_word(const Integer& n) noexcept {
    return n.sign() >= 0 && mpz_size(mpz(n)) <= 1;
}

/// The lowest limb of |n|.
inline Word low_word(const Integer& n) noexcept {
    return mpz_getlimbn(mpz(n), 0);
}

/// n modulo m, from 0 to m - 1 whatever the sign of n.
inline Word residue(const Integer& n, Word m) noexcept {
    return mpz_fdiv_ui(mpz(n), m);
}

Integer integer_power(Word base, std::size_t exponent);

/// The logarithm of |n| to base 2, for a nonzero n of any length.
double binary_logarithm(const Integer& n) noexcept;

template <AnyInteger T>
constexpr bool is_negative(const T& n) {
    if constexpr (BuiltinInteger<T>) {
        if constexpr (static_cast<T>(-1) > T{0}) return false;
    }
    return n < T{0};
}

/// Converts exactly, from the 128-bit types too.
template <AnyInteger T>
Integer to_integer(const T& n) {
    if constexpr (BuiltinInteger<T> && sizeof(T) > sizeof(Word)) {
        const DoubleWord magnitude = is_negative(n) ? -static_cast<DoubleWord>(n) : static_cast<DoubleWord>(n);
        const Word words[] = {static_cast<Word>(magnitude), static_cast<Word>(magnitude >> 64)};
        return is_negative(n) ? -from_limbs(words) : from_limbs(words);
    } else if constexpr (BuiltinInteger<T>) {
        return is_negative(n) ? Integer{static_cast<std::int64_t>(n)} : Integer{static_cast<Word>(n)};
    } else {
        return Integer(n);
    }
}

/// A parameter that takes any integer type with its exact value, so that the callee can check its range.
class IntegerArgument {
public:
    template <AnyInteger T>
    IntegerArgument(const T& n) : value_{to_integer(n)} {}
    IntegerArgument(Integer&& n) noexcept : value_{std::move(n)} {}

    const Integer& operator*() const noexcept { return value_; }

private:
    Integer value_;
};

/// Whether n is prime. Exact.
bool is_prime(Word n);

std::size_t hash_limbs(std::span<const Word> words) noexcept;

} // namespace detail
} // namespace nimbers
