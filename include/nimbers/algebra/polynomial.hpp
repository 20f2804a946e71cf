#pragma once

#include <nimbers/algebra/detail/array.hpp>
#include <nimbers/algebra/detail/values.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/core/label.hpp>

#include <compare>
#include <cstddef>
#include <initializer_list>
#include <iosfwd>
#include <span>
#include <string>
#include <vector>

namespace nimbers {

/// A polynomial in one variable over a finite field or a whole tower, with its coefficients packed side by side:
/// over GF(2), one bit each.
/// Operands meet in the larger field, as elements do, and throw FieldMismatch if their fields do not mix.
/// A result past limits::polynomial_degree, limits::array_bytes or limits::algebra_work throws LimitExceeded.
class Polynomial {
public:
    /// Zero.
    explicit Polynomial(const Field& field);
    /// From its coefficients, lowest first, as labels or as elements: Polynomial{field, {8, 1, 1}} is x^2 + x + 8.
    Polynomial(const Field& field, std::initializer_list<detail::Entry> coefficients)
        : Polynomial(FieldArray(field, coefficients)) {}
    template <detail::EntryList List>
    Polynomial(const Field& field, const List& coefficients) : Polynomial(FieldArray(field, coefficients)) {}
    Polynomial(const Field& field, const std::vector<Element>& coefficients)
        : Polynomial(FieldArray(field, coefficients)) {}
    template <std::same_as<FieldArray> Array> // So that a braced list is never taken for one.
    explicit Polynomial(Array coefficients) : coefficients_(std::move(coefficients)) {
        trim();
    }

    /// The variable.
    [[nodiscard]] static Polynomial x(const Field& field);
    /// coefficient * x^degree, over the field of the coefficient.
    [[nodiscard]] static Polynomial monomial(const Element& coefficient, const detail::IntegerArgument& degree = 0);
    template <detail::NimberValue T>
    [[nodiscard]] static Polynomial monomial(const T& coefficient, const detail::IntegerArgument& degree = 0) {
        return monomial(detail::as_element(coefficient), degree);
    }
    /// The product of x - root over all the roots.
    [[nodiscard]] static Polynomial from_roots(const Field& field, const std::vector<Element>& roots);
    template <detail::NimberValue T>
    [[nodiscard]] static Polynomial from_roots(const Field& field, const std::vector<T>& roots) {
        return from_roots(field, detail::elements_in(field, roots));
    }

    [[nodiscard]] Field field() const { return coefficients_.field(); }
    /// -1 for zero.
    [[nodiscard]] std::ptrdiff_t degree() const noexcept {
        return static_cast<std::ptrdiff_t>(coefficients_.size()) - 1;
    }
    [[nodiscard]] bool is_zero() const noexcept { return coefficients_.size() == 0; }
    /// The coefficient of x^power, which is zero above the degree.
    [[nodiscard]] Element coefficient(std::size_t power) const;
    /// The coefficient of the highest power; zero for zero.
    [[nodiscard]] Element leading_coefficient() const;
    /// Lowest first, up to the degree.
    [[nodiscard]] std::vector<Element> coefficients() const;

    /// The same polynomial over a field that mixes with its own. One over any field of p elements goes to any field of
    /// that characteristic. Throws as Field::element does.
    [[nodiscard]] Polynomial over(const Field& field) const;

    /// The value at a point.
    [[nodiscard]] Element operator()(const Element& point) const;
    template <detail::Operand T>
    [[nodiscard]] T operator()(const T& point) const {
        return T{(*this)(detail::as_element(point)).label()};
    }
    /// The values at many points, for the cost of a few products for each halving of their number.
    [[nodiscard]] std::vector<Element> operator()(const std::vector<Element>& points) const;
    [[nodiscard]] FieldArray operator()(const FieldArray& points) const;
    template <detail::NimberValue T>
    [[nodiscard]] std::vector<T> operator()(const std::vector<T>& points) const {
        return detail::as_values<T>((*this)(detail::as_elements(points)));
    }

    Polynomial& operator+=(const Polynomial& other) { return *this = *this + other; }
    Polynomial& operator-=(const Polynomial& other) { return *this = *this - other; }
    Polynomial& operator*=(const Polynomial& other) { return *this = *this * other; }
    Polynomial& operator/=(const Polynomial& other) { return *this = *this / other; }
    Polynomial& operator%=(const Polynomial& other) { return *this = *this % other; }

    friend Polynomial operator+(const Polynomial& f, const Polynomial& g);
    friend Polynomial operator-(const Polynomial& f, const Polynomial& g);
    friend Polynomial operator*(const Polynomial& f, const Polynomial& g);
    /// The quotient and the remainder of `divide`.
    friend Polynomial operator/(const Polynomial& f, const Polynomial& g);
    friend Polynomial operator%(const Polynomial& f, const Polynomial& g);
    friend Polynomial operator-(const Polynomial& f) { return Polynomial{-f.coefficients_}; }

    friend Polynomial operator+(const Polynomial& f, const Element& a) { return f + monomial(a); }
    friend Polynomial operator+(const Element& a, const Polynomial& f) { return monomial(a) + f; }
    friend Polynomial operator-(const Polynomial& f, const Element& a) { return f - monomial(a); }
    friend Polynomial operator-(const Element& a, const Polynomial& f) { return monomial(a) - f; }
    friend Polynomial operator*(const Polynomial& f, const Element& a) { return f * monomial(a); }
    friend Polynomial operator*(const Element& a, const Polynomial& f) { return monomial(a) * f; }
    friend Polynomial operator/(const Polynomial& f, const Element& a) { return f * inverse(a); }

    /// Coefficient by coefficient, as elements compare.
    friend bool operator==(const Polynomial& f, const Polynomial& g) { return f.coefficients_ == g.coefficients_; }
    /// By degree, then by the labels of the coefficients from the highest down.
    friend std::strong_ordering operator<=>(const Polynomial& f, const Polynomial& g);

    /// Writes to_string(f).
    friend std::ostream& operator<<(std::ostream& stream, const Polynomial& f);

private:
    friend struct detail::ArrayAccess;
    template <std::same_as<detail::CompactArray> Array>
    explicit Polynomial(Array coefficients) : coefficients_(std::move(coefficients)) {
        trim();
    }

    /// Drops leading zeros. Throws LimitExceeded past limits::polynomial_degree.
    void trim();

    detail::CompactArray coefficients_; ///< The last is never zero.
};

/// Text such as "x^2 + 3*x + 8", which parse_polynomial reads back.
std::string to_string(const Polynomial& f, Notation notation = Notation::decimal);

struct Division {
    Polynomial quotient;
    Polynomial remainder;
};

/// f = quotient * g + remainder, with the remainder of lower degree than g. Throws DivisionByZero.
Division divide(const Polynomial& f, const Polynomial& g);

/// f divided by its leading coefficient; zero stays zero.
Polynomial monic(const Polynomial& f);

Polynomial derivative(const Polynomial& f);

/// The monic greatest common divisor; gcd(0, 0) is 0. Costs about log n products at degree n.
Polynomial gcd(const Polynomial& f, const Polynomial& g, const Job& job = {});

struct Bezout {
    Polynomial gcd;
    Polynomial s;
    Polynomial t;
};

/// gcd(f, g) = s * f + t * g, with the s and t of least degree that Euclid's algorithm gives.
Bezout extended_gcd(const Polynomial& f, const Polynomial& g, const Job& job = {});

/// f^exponent; pow(0, 0) is 1. Throws DomainError for a negative exponent unless f is a nonzero constant.
Polynomial pow(const Polynomial& f, const detail::IntegerArgument& exponent);

/// f^exponent modulo `modulus`, for any integer. Throws DivisionByZero if the modulus is zero, or if the exponent is
/// negative and f has no inverse.
Polynomial pow_mod(const Polynomial& f, const detail::IntegerArgument& exponent, const Polynomial& modulus,
                   const Job& job = {});

/// The polynomial of least degree that takes these values at these points, over the field where they all meet.
/// Throws DomainError if there are none, if their numbers differ, or if a point is repeated.
Polynomial interpolate(const std::vector<Element>& points, const std::vector<Element>& values);

/// f(g(x)), for the cost of a product of that degree for each halving of f.
Polynomial compose(const Polynomial& f, const Polynomial& g, const Job& job = {});

/// The determinant of Sylvester's matrix: 0 if f and g have a common factor or one is zero, and 1 for two other
/// constants. Costs about as much as gcd.
Element resultant(const Polynomial& f, const Polynomial& g, const Job& job = {});

/// For degree n and leading coefficient c, the product of c^(2n - 2) and the squares of the differences of the roots.
/// It is 0 if f has a repeated root or is a constant.
Element discriminant(const Polynomial& f, const Job& job = {});

/// A monic f of least degree n with f_0 s_i + f_1 s_(i+1) + ... + f_n s_(i+n) = 0 all along the sequence; the only one
/// if that has 2n terms or more. Quadratic in its length.
Polynomial berlekamp_massey(const FieldArray& sequence, const Job& job = {});
/// The same over the field where the terms meet; for no terms, GF(2).
Polynomial berlekamp_massey(const std::vector<Element>& sequence, const Job& job = {});

} // namespace nimbers

template <>
struct std::hash<nimbers::Polynomial> {
    std::size_t operator()(const nimbers::Polynomial& f) const;
};
