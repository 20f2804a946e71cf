#pragma once

#include <nimbers/algebra/nimber_operands.hpp>
#include <nimbers/algebra/polynomial.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/values.hpp>
#include <nimbers/nimber/nimber.hpp>
#include <nimbers/ordinals/ordinal.hpp>

#include <compare>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace nimbers {

class TransfiniteNimber;

namespace detail {

class SparseNimber;
struct TransfiniteAccess;

/// Beside a polynomial, a matrix or an array, it joins their OrdinalField if that holds it, as a Nimber does.
template <>
inline constexpr bool is_operand<TransfiniteNimber> = true;
template <>
Element operand_in(const Field& field, const TransfiniteNimber& a);

} // namespace detail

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

    // These are compiled once, in the library: inlined into a swap, they draw false warnings from g++ 12.
    TransfiniteNimber(const TransfiniteNimber& other);
    TransfiniteNimber(TransfiniteNimber&& other) noexcept;
    TransfiniteNimber& operator=(const TransfiniteNimber& other);
    TransfiniteNimber& operator=(TransfiniteNimber&& other) noexcept;
    ~TransfiniteNimber();

    /// The least infinite nimber, a cube root of 2.
    static TransfiniteNimber omega();
    /// Reads a label as Ordinal::parse does.
    static TransfiniteNimber parse(std::string_view text);

    [[nodiscard]] Ordinal label() const;
    [[nodiscard]] Ordinal value() const { return label(); }
    [[nodiscard]] bool is_zero() const noexcept;
    [[nodiscard]] bool is_finite() const;

    TransfiniteNimber& operator+=(const TransfiniteNimber& other) { return *this = *this + other; }
    TransfiniteNimber& operator-=(const TransfiniteNimber& other) { return *this += other; }
    TransfiniteNimber& operator*=(const TransfiniteNimber& other);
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
    /// Reads a finite label, or any in square brackets. For other text it sets failbit and leaves `a` as it was.
    friend std::istream& operator>>(std::istream& stream, TransfiniteNimber& a);

private:
    friend struct detail::TransfiniteAccess;

    std::variant<std::shared_ptr<const detail::SparseNimber>, Element> value_;
};

// Each of these means what it does for a Nimber. They are templates only so that they lose a tie: a call that could
// convert its argument to a Nimber or an Element, as in inverse({Nimber8{2}}), does so.

template <class = void>
TransfiniteNimber inverse(const TransfiniteNimber& a);
template <class = void>
TransfiniteNimber square(const TransfiniteNimber& a);
template <class = void>
TransfiniteNimber pow(const TransfiniteNimber& a, const detail::IntegerArgument& exponent, const Job& job = {});
template <class = void>
TransfiniteNimber frobenius(const TransfiniteNimber& a, const detail::IntegerArgument& steps = 1);
template <class = void>
TransfiniteNimber sqrt(const TransfiniteNimber& a) {
    return frobenius(a, -1);
}
template <class = void>
std::optional<TransfiniteNimber> try_sqrt(const TransfiniteNimber& a) {
    return sqrt(a);
}
template <class = void>
TransfiniteNimber times(const detail::IntegerArgument& count, const TransfiniteNimber& a);
template <class = void>
TransfiniteNimber mex(std::span<const TransfiniteNimber> values);
template <std::same_as<TransfiniteNimber> T>
T mex(std::initializer_list<T> values) {
    return mex(std::span{values.begin(), values.size()});
}

template <class = void>
std::size_t degree(const TransfiniteNimber& a);
template <class = void>
std::vector<TransfiniteNimber> conjugates(const TransfiniteNimber& a, const Job& job = {});
template <class = void>
Polynomial minimal_polynomial(const TransfiniteNimber& a, const Job& job = {});
template <class = void>
Integer order(const TransfiniteNimber& a, const Job& job = {});
template <class = void>
std::optional<Integer> log(const TransfiniteNimber& x, const TransfiniteNimber& base, const Job& job = {});

/// Every x with x^k = a, ascending.
template <class = void>
std::vector<TransfiniteNimber> roots(const TransfiniteNimber& a, const detail::IntegerArgument& k, const Job& job = {});
/// Both x with x^2 + x = a, ascending.
template <class = void>
std::vector<TransfiniteNimber> solve_quadratic(const TransfiniteNimber& a);

/// The same nimber as a Nimber or a FixedNimber. Throws DomainError if it does not fit.
template <detail::NimberValue Target, std::same_as<TransfiniteNimber> T>
Target narrow(const T& a) {
    return Target{a.label().value()};
}

/// The label, in square brackets if it is infinite. One Notation may follow, for the coefficients.
template <std::same_as<TransfiniteNimber> T, std::same_as<Notation>... Choice>
std::string to_string(const T& a, Choice... notation) {
    return detail::bracketed(a.label(), notation...);
}

/// The value of a polynomial over a binary field. Its coefficients are taken to the ordinals by the standard embedding,
/// which leaves nimbers as they are.
template <>
TransfiniteNimber Polynomial::operator()(const TransfiniteNimber& point) const;

/// Every point where that value is zero, once each and ascending, for a nonzero polynomial.
std::vector<TransfiniteNimber> transfinite_roots(const Polynomial& f, const Job& job = {});

} // namespace nimbers

template <>
struct std::hash<nimbers::TransfiniteNimber> {
    std::size_t operator()(const nimbers::TransfiniteNimber& a) const;
};

#if defined(__cpp_lib_format) || (defined(_LIBCPP_VERSION) && _LIBCPP_VERSION >= 170000)
template <>
struct std::formatter<nimbers::TransfiniteNimber, char> : std::formatter<std::string> {
    template <class Context>
    auto format(const nimbers::TransfiniteNimber& a, Context& context) const {
        return std::formatter<std::string>::format(nimbers::to_string(a), context);
    }
};
#endif
