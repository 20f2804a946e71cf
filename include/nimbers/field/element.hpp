#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/detail/storage.hpp>

#include <compare>
#include <functional>
#include <initializer_list>
#include <iosfwd>
#include <optional>
#include <span>

namespace nimbers {

class Field;

/// An element of a field chosen at run time; Field::element makes one. It stays valid after every handle is gone.
/// Two fields mix if one is built on the other, as a level is on those below it, an extension on its base, and every
/// field on GF(p); their elements then meet in the larger. Any other arithmetic between fields throws FieldMismatch.
class Element {
public:
    /// The zero of GF(2), which lies in every binary field.
    Element();

    /// The field that made this element.
    [[nodiscard]] Field field() const;
    [[nodiscard]] Integer label() const;
    [[nodiscard]] bool is_zero() const noexcept;

    Element& operator+=(const Element& other);
    Element& operator-=(const Element& other);
    Element& operator*=(const Element& other);
    /// Throws DivisionByZero.
    Element& operator/=(const Element& other);

    friend Element operator+(const Element& a, const Element& b);
    friend Element operator-(const Element& a, const Element& b);
    friend Element operator*(const Element& a, const Element& b);
    friend Element operator/(const Element& a, const Element& b);
    friend Element operator-(const Element& a);

    /// Equal labels are equal if they lie in a field that both fields are built on, as 0 to p - 1 always do.
    friend bool operator==(const Element& a, const Element& b);
    /// By label, for sorted containers; unequal elements with one label go by the names of their fields.
    friend std::strong_ordering operator<=>(const Element& a, const Element& b);

    /// Writes the label.
    friend std::ostream& operator<<(std::ostream& stream, const Element& a);

private:
    friend struct detail::Access;
    Element(detail::Parent parent, std::size_t bytes) : parent_{std::move(parent)}, value_{bytes} {}

    detail::Parent parent_;
    detail::Storage value_;
};

/// 1 / a. Throws DivisionByZero.
Element inverse(const Element& a);

Element square(const Element& a);

/// The square root with the least label, or nothing if the field of `a` has none. A whole tower always has one,
/// at most one level up.
std::optional<Element> try_sqrt(const Element& a);
std::optional<Element> try_sqrt(const Element& a, const Job& job);

/// As try_sqrt, but throws DomainError where there is no root.
Element sqrt(const Element& a);
Element sqrt(const Element& a, const Job& job);

/// a^exponent for any integer; pow(0, 0) is 1. Throws DivisionByZero, and LimitExceeded past limits::power_work.
Element pow(const Element& a, const detail::IntegerArgument& exponent, const Job& job = {});

/// a^(p^steps) for any integer.
Element frobenius(const Element& a, const detail::IntegerArgument& steps = 1);

/// a + a + ... + a, `count` times, for any integer.
Element times(const detail::IntegerArgument& count, const Element& a);

/// The sum of the conjugates of `a` over a subfield, as an element of the field of `a`. The subfield is the prime
/// field, or is given by a handle or by its degree. Throws DomainError in a whole tower or if there is no such
/// subfield.
Element trace(const Element& a, const detail::IntegerArgument& subfield_degree = 1);
Element trace(const Element& a, const Field& subfield);

/// The product of the conjugates; otherwise as trace.
Element norm(const Element& a, const detail::IntegerArgument& subfield_degree = 1);
Element norm(const Element& a, const Field& subfield);

/// The element with the least label that is not among `values`, in the field where they meet; for no values, the
/// default Element. Throws DomainError if they fill that field.
Element mex(std::span<const Element> values);
inline Element mex(std::initializer_list<Element> values) {
    return mex(std::span{values.begin(), values.size()});
}

} // namespace nimbers

template <>
struct std::hash<nimbers::Element> {
    std::size_t operator()(const nimbers::Element& a) const;
};
