#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/nimber/detail/label_limbs.hpp>
#include <nimbers/nimber/fixed_nimber.hpp>

#include <compare>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

namespace nimbers {

namespace detail {
struct NimberAccess;
}

/// One of Conway's nimbers, of any size up to limits::label_bits. One of up to 256 bits never allocates.
class Nimber {
public:
    constexpr Nimber() noexcept = default;

    /// Throws DomainError if the label is negative, and LimitExceeded if it is too long.
    template <detail::AnyInteger T>
    explicit Nimber(const T& label) {
        if constexpr (detail::BuiltinInteger<T>) {
            limbs_ = detail::LabelLimbs{static_cast<detail::DoubleWord>(label)};
            if (!detail::is_negative(label)) return;
        }
        if constexpr (std::same_as<T, Integer>) {
            assign(label);
        } else {
            assign(detail::to_integer(label));
        }
    }

    template <std::size_t Bits>
    Nimber(FixedNimber<Bits> a) : Nimber{a.value()} {}

    /// Reads a label as parse_label does. Throws ParseError or LimitExceeded.
    static Nimber parse(std::string_view text);

    /// The label.
    [[nodiscard]] Integer value() const { return is_word() ? Integer{word()} : detail::from_limbs(limbs_.span()); }
    [[nodiscard]] Integer label() const { return value(); }
    [[nodiscard]] bool is_zero() const noexcept { return is_word() && word() == 0; }

    Nimber& operator+=(const Nimber& other) {
        if (!is_word() || !other.is_word()) return add_long(other);
        *limbs_.data() ^= other.word();
        return *this;
    }
    Nimber& operator-=(const Nimber& other) { return *this += other; }
    Nimber& operator*=(const Nimber& other) {
        if (!is_word() || !other.is_word()) return *this = multiply_long(*this, other);
        detail::Word& label = *limbs_.data();
        label = detail::word_product(label, other.word());
        return *this;
    }
    /// Throws DivisionByZero.
    Nimber& operator/=(const Nimber& other) { return *this = *this / other; }

    friend Nimber operator+(Nimber a, const Nimber& b) { return std::move(a += b); }
    friend Nimber operator-(Nimber a, const Nimber& b) { return std::move(a += b); }
    friend Nimber operator-(Nimber a) noexcept { return a; }
    /// Operands of n and m bits, with m <= n, cost n / m products of m bits.
    friend Nimber operator*(const Nimber& a, const Nimber& b) {
        return a.is_word() && b.is_word() ? Nimber{detail::word_product(a.word(), b.word())} : multiply_long(a, b);
    }
    friend Nimber operator/(const Nimber& a, const Nimber& b);

    friend bool operator==(const Nimber& a, const Nimber& b) noexcept { return std::is_eq(a <=> b); }
    /// By label, for sorted containers.
    friend std::strong_ordering operator<=>(const Nimber& a, const Nimber& b) noexcept {
        const auto x = a.limbs_.span(), y = b.limbs_.span();
        if (x.size() != y.size()) return x.size() <=> y.size();
        return mpn_cmp(x.data(), y.data(), static_cast<mp_size_t>(x.size())) <=> 0;
    }

    /// Writes the label.
    friend std::ostream& operator<<(std::ostream& stream, const Nimber& a);

private:
    friend struct detail::NimberAccess;

    template <class Write>
    Nimber(std::size_t size, Write write) : limbs_{size, write} {}

    bool is_word() const noexcept { return limbs_.size() == 1; }
    detail::Word word() const noexcept { return *limbs_.data(); }

    void assign(const Integer& label);
    Nimber& add_long(const Nimber& other);
    static Nimber multiply_long(const Nimber& a, const Nimber& b);

    detail::LabelLimbs limbs_;
};

namespace detail {

struct NimberAccess {
    /// The limbs of the label, lowest first: at least one, and otherwise no leading zero.
    static std::span<const Word> limbs(const Nimber& a) noexcept { return a.limbs_.span(); }

    /// The nimber whose `size` limbs `write(limbs)` supplies.
    template <class Write>
    static Nimber from_limbs(std::size_t size, Write write) {
        return Nimber{size, write};
    }
};

} // namespace detail

/// The same nimber in a fixed width. Throws DomainError if it does not fit.
template <detail::AnyFixedNimber Target>
Target narrow(const Nimber& a) {
    const auto limbs = detail::NimberAccess::limbs(a);
    if (limbs.size() == 1) return Target{limbs[0]};
    return limbs.size() == 2 ? Target{limbs[0] | detail::DoubleWord{limbs[1]} << 64} : Target{a.value()};
}

/// 1 / a, at the cost of about two products. Throws DivisionByZero.
Nimber inverse(const Nimber& a);

/// For long nimbers, much cheaper than a product.
Nimber square(const Nimber& a);

/// Every nimber has exactly one square root, in its own level. Costs about as much as a square.
Nimber sqrt(const Nimber& a);

/// Never empty: for code that also serves fields of odd characteristic.
std::optional<Nimber> try_sqrt(const Nimber& a);

/// a^exponent for any integer; pow(0, 0) is 1. Throws DivisionByZero, and LimitExceeded past limits::power_work.
Nimber pow(const Nimber& a, const detail::IntegerArgument& exponent);

/// a^(2^steps) for any integer, at the cost of under 20 products.
Nimber frobenius(const Nimber& a, const detail::IntegerArgument& steps = 1);

/// a + a + ... + a, `count` times, for any integer.
Nimber times(const detail::IntegerArgument& count, const Nimber& a);

/// The least nimber that is not among `values`.
Nimber mex(std::span<const Nimber> values);
inline Nimber mex(std::initializer_list<Nimber> values) {
    return mex(std::span{values.begin(), values.size()});
}

} // namespace nimbers

template <>
struct std::hash<nimbers::Nimber> {
    std::size_t operator()(const nimbers::Nimber& a) const noexcept {
        const auto limbs = nimbers::detail::NimberAccess::limbs(a);
        return limbs.size() == 1 ? std::hash<nimbers::detail::Word>{}(limbs[0]) : nimbers::detail::hash_limbs(limbs);
    }
};
