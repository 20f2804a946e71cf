#pragma once

#include <nimbers/core/errors.hpp>
#include <nimbers/core/integer.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/kernels/detail/words.hpp>

#include <compare>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>
#include <vector>

namespace nimbers {
namespace detail {

template <std::size_t Bits>
using WordOfWidth =
    std::conditional_t<Bits == 8, std::uint8_t,
                       std::conditional_t<Bits == 16, std::uint16_t,
                                          std::conditional_t<Bits == 32, std::uint32_t,
                                                             std::conditional_t<Bits == 64, Word, DoubleWord>>>>;

/// Throws the DomainError for a label that is negative or has more than `bits` bits.
[[noreturn]] void reject_label(const Integer& label, std::size_t bits);

/// The value of a label that has at most `bits` bits; throws for any other.
DoubleWord checked_label(const Integer& label, std::size_t bits);

/// The exponent from 1 to 2^bits - 1 that gives every nonzero label of that width the same power; 0 only for 0.
DoubleWord reduce_exponent(const Integer& exponent, std::size_t bits);

/// The least index at which `seen` is false. Throws DomainError if that has more than `bits` bits.
std::size_t least_unseen(const std::vector<bool>& seen, std::size_t bits);

/// n modulo a power of two, whatever the sign of n.
template <AnyInteger T>
unsigned low_bits(const T& n, unsigned modulus) {
    if constexpr (BuiltinInteger<T>) {
        return static_cast<unsigned>(n) % modulus;
    } else {
        return static_cast<unsigned>(residue(to_integer(n), modulus));
    }
}

} // namespace detail

/// A nimber below 2^Bits, that is, an element of GF(2^Bits). It is trivially copyable and the size of its word.
/// A narrower one converts implicitly, so that mixed operands meet in the wider type; `narrow` goes the other way.
template <std::size_t Bits>
class FixedNimber {
    static_assert(Bits == 8 || Bits == 16 || Bits == 32 || Bits == 64 || Bits == 128,
                  "a FixedNimber has 8, 16, 32, 64 or 128 bits; Nimber has any number");

public:
    using word_type = detail::WordOfWidth<Bits>;
    static constexpr std::size_t bits = Bits;

    constexpr FixedNimber() noexcept = default;

    /// Throws DomainError if the label is negative or too wide.
    template <detail::AnyInteger T>
    constexpr explicit FixedNimber(const T& label) {
        if constexpr (detail::BuiltinInteger<T>) {
            const auto wide = static_cast<detail::DoubleWord>(+label);
            word_ = static_cast<word_type>(wide);
            if (detail::is_negative(label) || word_ != wide) reject(label);
        } else {
            word_ = static_cast<word_type>(detail::checked_label(detail::to_integer(label), Bits));
        }
    }

    template <std::size_t Narrower>
        requires(Narrower < Bits)
    constexpr FixedNimber(FixedNimber<Narrower> a) noexcept : word_{a.value()} {}

    /// Reads a label as parse_label does. Throws ParseError, or DomainError if it is too wide.
    static FixedNimber parse(std::string_view text) { return FixedNimber{parse_label(text)}; }

    [[nodiscard]] constexpr word_type value() const noexcept { return word_; }
    /// The value as an Integer, as every kind of value gives it.
    [[nodiscard]] Integer label() const { return detail::to_integer(word_); }
    [[nodiscard]] constexpr bool is_zero() const noexcept { return word_ == 0; }

    constexpr FixedNimber& operator+=(FixedNimber other) noexcept {
        word_ ^= other.word_;
        return *this;
    }
    constexpr FixedNimber& operator-=(FixedNimber other) noexcept { return *this += other; }
    FixedNimber& operator*=(FixedNimber other) {
        word_ = detail::word_product(word_, other.word_);
        return *this;
    }
    /// Throws DivisionByZero.
    FixedNimber& operator/=(FixedNimber other) { return *this *= inverse(other); }

    friend constexpr FixedNimber operator+(FixedNimber a, FixedNimber b) noexcept { return a += b; }
    friend constexpr FixedNimber operator-(FixedNimber a, FixedNimber b) noexcept { return a += b; }
    friend constexpr FixedNimber operator-(FixedNimber a) noexcept { return a; }
    friend FixedNimber operator*(FixedNimber a, FixedNimber b) { return a *= b; }
    friend FixedNimber operator/(FixedNimber a, FixedNimber b) { return a /= b; }

    friend constexpr bool operator==(FixedNimber, FixedNimber) noexcept = default;
    /// By label, for sorted containers.
    friend constexpr std::strong_ordering operator<=>(FixedNimber, FixedNimber) noexcept = default;

    /// Writes the label.
    friend std::ostream& operator<<(std::ostream& stream, FixedNimber a) {
        return detail::write_label(stream, detail::to_integer(a.word_));
    }

private:
    template <class T>
    [[noreturn, gnu::cold, gnu::noinline]] static void reject(T label) {
        detail::reject_label(detail::to_integer(label), Bits);
    }

    word_type word_ = 0;
};

using Nimber8 = FixedNimber<8>;
using Nimber16 = FixedNimber<16>;
using Nimber32 = FixedNimber<32>;
using Nimber64 = FixedNimber<64>;
using Nimber128 = FixedNimber<128>;

namespace detail {

template <class T>
concept AnyFixedNimber = std::same_as<T, FixedNimber<T::bits>>;

/// A vector, array or span of FixedNimbers.
template <class Array>
using ElementOf = std::remove_cvref_t<decltype(*std::data(std::declval<Array&>()))>;
template <class Array>
concept FixedNimberArray = AnyFixedNimber<ElementOf<Array>> && requires(Array& a) { std::size(a); };

} // namespace detail

/// The same nimber in another width. Throws DomainError if it does not fit.
template <detail::AnyFixedNimber Target, std::size_t Bits>
constexpr Target narrow(FixedNimber<Bits> a) {
    return Target{a.value()};
}

/// 1 / a. Throws DivisionByZero.
template <std::size_t Bits>
FixedNimber<Bits> inverse(FixedNimber<Bits> a) {
    if (a.is_zero()) throw DivisionByZero{};
    return FixedNimber<Bits>{detail::word_inverse(a.value())};
}

template <std::size_t Bits>
FixedNimber<Bits> square(FixedNimber<Bits> a) {
    return FixedNimber<Bits>{detail::word_square(a.value())};
}

/// Every nimber has exactly one square root, in its own level.
template <std::size_t Bits>
FixedNimber<Bits> sqrt(FixedNimber<Bits> a) {
    return FixedNimber<Bits>{detail::word_sqrt(a.value())};
}

/// Never empty: for code that also serves fields of odd characteristic.
template <std::size_t Bits>
std::optional<FixedNimber<Bits>> try_sqrt(FixedNimber<Bits> a) {
    return sqrt(a);
}

/// a^exponent for any integer; pow(0, 0) is 1. Throws DivisionByZero.
template <std::size_t Bits, detail::AnyInteger T>
FixedNimber<Bits> pow(FixedNimber<Bits> a, const T& exponent) {
    using Word = typename FixedNimber<Bits>::word_type;
    const bool negative = detail::is_negative(exponent);
    if (negative) a = inverse(a);
    detail::DoubleWord magnitude = 0;
    if constexpr (detail::BuiltinInteger<T>) {
        constexpr auto order = static_cast<Word>(-1);
        magnitude = negative ? -static_cast<detail::DoubleWord>(exponent) : static_cast<detail::DoubleWord>(exponent);
        if (magnitude > order) magnitude = (magnitude - 1) % order + 1;
    } else {
        magnitude = detail::reduce_exponent(abs(detail::to_integer(exponent)), Bits);
    }
    return FixedNimber<Bits>{detail::word_power(a.value(), static_cast<Word>(magnitude))};
}

/// a^(2^steps) for any integer.
template <std::size_t Bits, detail::AnyInteger T = int>
FixedNimber<Bits> frobenius(FixedNimber<Bits> a, const T& steps = 1) {
    return FixedNimber<Bits>{detail::word_frobenius(a.value(), detail::low_bits(steps, Bits))};
}

/// a + a + ... + a, `count` times, for any integer.
template <std::size_t Bits, detail::AnyInteger T>
FixedNimber<Bits> times(const T& count, FixedNimber<Bits> a) {
    return detail::low_bits(count, 2) == 0 ? FixedNimber<Bits>{} : a;
}

/// The least nimber that is not among `values`. Throws DomainError if they fill their level.
template <detail::FixedNimberArray Array>
detail::ElementOf<const Array> mex(const Array& values) {
    using Value = detail::ElementOf<const Array>;
    std::vector<bool> seen(std::size(values));
    for (const Value a : values) {
        if (a.value() < seen.size()) seen[static_cast<std::size_t>(a.value())] = true;
    }
    return Value{detail::least_unseen(seen, Value::bits)};
}
template <std::size_t Bits>
FixedNimber<Bits> mex(std::initializer_list<FixedNimber<Bits>> values) {
    return mex(std::span{values.begin(), values.size()});
}

} // namespace nimbers

/// One label has one hash, in every width and as a Nimber.
template <std::size_t Bits>
struct std::hash<nimbers::FixedNimber<Bits>> {
    std::size_t operator()(nimbers::FixedNimber<Bits> a) const noexcept {
        using nimbers::detail::Word;
        const nimbers::detail::DoubleWord label = a.value();
        const Word limbs[] = {static_cast<Word>(label), static_cast<Word>(label >> 64)};
        return limbs[1] == 0 ? std::hash<Word>{}(limbs[0]) : nimbers::detail::hash_limbs(limbs);
    }
};
