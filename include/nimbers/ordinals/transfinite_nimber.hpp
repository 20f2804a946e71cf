#pragma once

#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/nimber/nimber.hpp>
#include <nimbers/ordinals/ordinal.hpp>

#include <compare>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace nimbers {

namespace detail {
struct TransfiniteAccess;
}

/// One of the nimbers below w^w^w, which form the algebraic closure of GF(2). A value of few terms is kept as those
/// terms. Any other is kept in a finite field, and throws LimitExceeded if that would be past the limit.
class TransfiniteNimber {
public:
    /// Zero.
    TransfiniteNimber() = default;
    explicit TransfiniteNimber(Ordinal label);
    template <detail::AnyInteger T>
    explicit TransfiniteNimber(const T& label) : TransfiniteNimber{Ordinal{label}} {}
    TransfiniteNimber(const Nimber& a) : TransfiniteNimber{a.label()} {}
    /// A FixedNimber mixes in arithmetic too.
    template <std::size_t Bits>
    TransfiniteNimber(FixedNimber<Bits> a) : TransfiniteNimber{a.label()} {}

    /// The least infinite nimber, a cube root of 2.
    static TransfiniteNimber omega();
    /// Reads a label as Ordinal::parse does.
    static TransfiniteNimber parse(std::string_view text);

    [[nodiscard]] Ordinal label() const;
    [[nodiscard]] bool is_zero() const noexcept;
    [[nodiscard]] bool is_finite() const;

    TransfiniteNimber& operator+=(const TransfiniteNimber& other) { return *this = *this + other; }
    TransfiniteNimber& operator-=(const TransfiniteNimber& other) { return *this += other; }
    TransfiniteNimber& operator*=(const TransfiniteNimber& other) { return *this = *this * other; }
    /// Throws DivisionByZero.
    TransfiniteNimber& operator/=(const TransfiniteNimber& other) { return *this = *this / other; }

    friend TransfiniteNimber operator+(const TransfiniteNimber& a, const TransfiniteNimber& b);
    friend TransfiniteNimber operator-(const TransfiniteNimber& a, const TransfiniteNimber& b) { return a + b; }
    friend TransfiniteNimber operator-(const TransfiniteNimber& a) { return a; }
    friend TransfiniteNimber operator*(const TransfiniteNimber& a, const TransfiniteNimber& b);
    friend TransfiniteNimber operator/(const TransfiniteNimber& a, const TransfiniteNimber& b);

    friend bool operator==(const TransfiniteNimber& a, const TransfiniteNimber& b);
    /// By label, for sorted containers.
    friend std::strong_ordering operator<=>(const TransfiniteNimber& a, const TransfiniteNimber& b);

    /// Writes the label, in square brackets if it is infinite.
    friend std::ostream& operator<<(std::ostream& stream, const TransfiniteNimber& a);

private:
    friend struct detail::TransfiniteAccess;

    std::variant<Ordinal, Element> value_;
};

// Each of these means what it does for a Nimber.

TransfiniteNimber inverse(const TransfiniteNimber& a);
TransfiniteNimber square(const TransfiniteNimber& a);
TransfiniteNimber sqrt(const TransfiniteNimber& a);
std::optional<TransfiniteNimber> try_sqrt(const TransfiniteNimber& a);
TransfiniteNimber pow(const TransfiniteNimber& a, const detail::IntegerArgument& exponent, const Job& job = {});
TransfiniteNimber frobenius(const TransfiniteNimber& a, const detail::IntegerArgument& steps = 1);
TransfiniteNimber times(const detail::IntegerArgument& count, const TransfiniteNimber& a);
TransfiniteNimber mex(std::span<const TransfiniteNimber> values);
template <std::same_as<TransfiniteNimber> T>
T mex(std::initializer_list<T> values) {
    return mex(std::span{values.begin(), values.size()});
}

std::size_t degree(const TransfiniteNimber& a);
std::vector<TransfiniteNimber> conjugates(const TransfiniteNimber& a, const Job& job = {});
Polynomial minimal_polynomial(const TransfiniteNimber& a, const Job& job = {});
Integer order(const TransfiniteNimber& a, const Job& job = {});
std::optional<Integer> log(const TransfiniteNimber& x, const TransfiniteNimber& base, const Job& job = {});

/// Every x with x^k = a, ascending.
std::vector<TransfiniteNimber> roots(const TransfiniteNimber& a, const detail::IntegerArgument& k, const Job& job = {});
/// Both x with x^2 + x = a, ascending.
std::vector<TransfiniteNimber> solve_quadratic(const TransfiniteNimber& a);

/// Every root, once each and ascending, of a nonzero polynomial over a binary field. The coefficients are taken to the
/// ordinals by the standard embedding, which leaves nimbers as they are.
std::vector<TransfiniteNimber> transfinite_roots(const Polynomial& f, const Job& job = {});

} // namespace nimbers

template <>
struct std::hash<nimbers::TransfiniteNimber> {
    std::size_t operator()(const nimbers::TransfiniteNimber& a) const;
};
