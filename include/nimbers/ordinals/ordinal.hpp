#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/core/label.hpp>

#include <compare>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers {

class Ordinal;

namespace detail {
/// The memory that its terms take, without counting them.
std::size_t bytes_of(const Ordinal& a) noexcept;
} // namespace detail

/// An ordinal below w^w^w, with its ordinary arithmetic: the label of a TransfiniteNimber, as an Integer is of a
/// Nimber. Whatever would reach w^w^w throws DomainError. Whatever would be past limits::ordinal_terms or
/// limits::array_bytes, or have a coefficient past limits::label_bits, throws LimitExceeded.
class Ordinal {
public:
    struct Term;

    /// Zero.
    Ordinal() noexcept;
    /// Throws DomainError if it is negative.
    template <detail::AnyInteger T>
    Ordinal(const T& natural);
    /// The ordinary sum of the terms, in the order given.
    explicit Ordinal(std::vector<Term> terms);

    static Ordinal omega();
    /// Reads ordinary arithmetic such as "w^2*3+w", in square brackets or not. Throws ParseError too.
    static Ordinal parse(std::string_view text);

    /// Cantor's normal form: the exponents descend, and the coefficients are positive.
    [[nodiscard]] const std::vector<Term>& terms() const noexcept { return terms_; }
    [[nodiscard]] bool is_zero() const noexcept;
    [[nodiscard]] bool is_finite() const noexcept;
    /// The natural number that it is. Throws DomainError if it is infinite.
    [[nodiscard]] Integer value() const;

    /// Neither the sum nor the product commutes: 1 + w and 2 * w are both w.
    friend Ordinal operator+(Ordinal a, const Ordinal& b);
    friend Ordinal operator*(const Ordinal& a, const Ordinal& b);
    /// Costs only the terms of `other` and those that they absorb.
    Ordinal& operator+=(const Ordinal& other);
    Ordinal& operator*=(const Ordinal& other);

    friend bool operator==(const Ordinal& a, const Ordinal& b) noexcept { return std::is_eq(a <=> b); }
    friend std::strong_ordering operator<=>(const Ordinal& a, const Ordinal& b) noexcept;

    /// Writes the normal form, such as w^2*3+w+1, with no brackets around it. The stream's base applies to the
    /// coefficients; exponents are decimal.
    friend std::ostream& operator<<(std::ostream& stream, const Ordinal& a);

private:
    friend std::size_t detail::bytes_of(const Ordinal& a) noexcept;

    static Ordinal finite(Integer natural);
    void append(Term term);

    std::vector<Term> terms_;
    std::size_t bytes_ = 0; ///< Meaningful only while there are terms.
};

/// w^exponent * coefficient.
struct Ordinal::Term {
    Ordinal exponent;
    Integer coefficient;
};

// These handle a vector of terms, which Clang allows only once Term is complete.

template <detail::AnyInteger T>
Ordinal::Ordinal(const T& natural) : Ordinal{finite(detail::to_integer(natural))} {}
inline Ordinal& Ordinal::operator*=(const Ordinal& other) {
    return *this = *this * other;
}

namespace detail {

Ordinal ordinal_power(const Ordinal& base, const Ordinal& exponent);

/// The normal form, in square brackets if it is infinite, so that it reads back as a nimber.
std::string bracketed(const Ordinal& a, Notation notation = Notation::decimal);

/// The same for a message: whole when it is short, otherwise described by its length.
std::string abbreviate_ordinal(const Ordinal& a);

} // namespace detail

/// The ordinary power. One operand may be a natural number, as in pow(2, Ordinal::omega()), which is w.
template <std::convertible_to<Ordinal> Base, std::convertible_to<Ordinal> Exponent>
    requires std::same_as<Base, Ordinal> || std::same_as<Exponent, Ordinal>
Ordinal pow(const Base& base, const Exponent& exponent) {
    return detail::ordinal_power(base, exponent);
}

} // namespace nimbers

template <>
struct std::hash<nimbers::Ordinal> {
    std::size_t operator()(const nimbers::Ordinal& a) const noexcept;
};
