// Making, reading, comparing and writing polynomials, and their ring operations.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/bits.hpp"
#include "algebra/polynomial/product.hpp"
#include "core/power.hpp"

#include <algorithm>
#include <ostream>

namespace nimbers {

using detail::Access;
using detail::CompactArray;
using detail::FieldState;
using detail::Packed;

namespace {

/// A square takes linear time, and zero words at the low ends only shift a product.
detail::gf2::Bits multiply_bits(detail::gf2::ConstWords a, detail::gf2::ConstWords b) {
    detail::gf2::Bits product(a.size() + b.size());
    if (a.data() == b.data()) {
        detail::gf2::square(product, a);
        return product;
    }
    for (detail::gf2::ConstWords* const factor : {&a, &b}) {
        while (!factor->empty() && factor->front() == 0) *factor = factor->subspan(1);
    }
    detail::gf2::multiply(std::span{product}.last(a.size() + b.size()), a, b);
    return product;
}

} // namespace

Polynomial::Polynomial(const Field& field) : coefficients_(FieldArray{field}) {}

void Polynomial::trim() {
    coefficients_.resize(coefficients_.significant_size());
    if (coefficients_.size() > limits::polynomial_degree) detail::check_polynomial_degree(degree());
}

Polynomial Polynomial::x(const Field& field) {
    return monomial(field.one(), 1);
}

Polynomial Polynomial::monomial(const Element& coefficient, const detail::IntegerArgument& degree) {
    if ((*degree).sign() < 0) throw DomainError{"a polynomial has no term of degree " + detail::abbreviate(*degree)};
    detail::check_polynomial_degree(*degree);
    CompactArray coefficients = CompactArray::zeros(Access::parent(coefficient), detail::low_word(*degree) + 1);
    coefficients.set(coefficients.size() - 1, coefficient);
    return Polynomial{std::move(coefficients)};
}

Element Polynomial::coefficient(std::size_t power) const {
    if (power >= coefficients_.size()) return Access::zero(parent_of(coefficients_));
    return coefficients_[power];
}

Element Polynomial::leading_coefficient() const {
    return coefficient(is_zero() ? 0 : coefficients_.size() - 1);
}

std::vector<Element> Polynomial::coefficients() const {
    return detail::unpack_all(detail::Expanded{coefficients_}.array());
}

Polynomial Polynomial::over(const Field& field) const {
    const FieldState& own = detail::state_of(*this);
    if (own.degree() == 1 && own.characteristic() == field.characteristic() &&
        !detail::do_mix(parent_of(coefficients_), Access::parent(field))) {
        return over(PrimeField{own.characteristic()}).over(field);
    }
    if (field == this->field()) return *this;
    return {field, detail::Expanded{coefficients_}.array()};
}

Polynomial operator+(const Polynomial& f, const Polynomial& g) {
    return Polynomial{f.coefficients_ + g.coefficients_};
}

Polynomial operator-(const Polynomial& f, const Polynomial& g) {
    return Polynomial{f.coefficients_ - g.coefficients_};
}

Polynomial operator*(const Polynomial& f, const Polynomial& g) {
    if (const std::ptrdiff_t degree = f.degree() + g.degree(); std::cmp_greater(degree, limits::polynomial_degree)) {
        detail::check_polynomial_degree(degree);
    }
    if (detail::hold_bits(f, g)) {
        return detail::polynomial_of_bits(f, g, multiply_bits(detail::bits_of(f), detail::bits_of(g)));
    }
    const detail::ExpandedOperands operands = detail::operands_of(f, g);
    return detail::polynomial_over(operands, detail::convolve(operands.left(), operands.right()));
}

Polynomial pow(const Polynomial& f, const detail::IntegerArgument& exponent) {
    if (f.degree() <= 0) return Polynomial::monomial(pow(f.coefficient(0), exponent));
    if ((*exponent).sign() < 0) throw DomainError{"a negative power of a polynomial is not a polynomial"};
    if ((*exponent).is_zero()) return Polynomial::monomial(f.field().one());
    const Integer degree = *exponent * f.degree();
    detail::check_polynomial_degree(degree);
    detail::check_array_size(detail::state_of(f), degree + 1);
    if (const FieldState& field = detail::state_of(f); field.characteristic() != 2) {
        const std::size_t half = detail::low_word((degree - *exponent * detail::low_zeros(detail::packed_of(f))) / 2);
        detail::check_work(detail::product_work(field, half, half), "a power of a polynomial");
    }
    return detail::positive_power(
        f, detail::limbs(*exponent), [](Polynomial& a, const Polynomial& b) { a *= b; }, [](Polynomial& a) { a *= a; });
}

Polynomial monic(const Polynomial& f) {
    return f.is_zero() || detail::is_one(f.leading_coefficient()) ? f : f / f.leading_coefficient();
}

Polynomial derivative(const Polynomial& f) {
    if (f.is_zero()) return f;
    const CompactArray& entries = detail::entries_of(f);
    if (entries.holds_bits()) {
        detail::gf2::Bits bits(entries.bits().begin(), entries.bits().end());
        for (detail::Word& word : bits) word = word >> 1 & 0x5555'5555'5555'5555; // Only odd powers leave a term.
        return detail::polynomial_of_bits(f, f, std::move(bits));
    }
    const Packed& coefficients = detail::packed_of(entries.elements());
    const FieldState& field = detail::state_of(f);
    std::vector<detail::Word> powers(coefficients.size() - 1);
    for (std::size_t i = 0; i < powers.size(); ++i) powers[i] = (i + 1) % field.characteristic();
    Packed result{coefficients.state(), powers.size()};
    field.encode_words(result.at(0), powers.data(), powers.size());
    field.multiply(result.at(0), result.at(0), coefficients.at(1), powers.size());
    return Polynomial{Access::array(parent_of(entries), std::move(result))};
}

std::strong_ordering operator<=>(const Polynomial& f, const Polynomial& g) {
    if (f.degree() != g.degree()) return f.degree() <=> g.degree();
    for (std::size_t power = f.coefficients_.size(); power-- > 0;) {
        const int order = f.coefficient(power).label().compare(g.coefficient(power).label());
        if (order != 0) return order <=> 0;
    }
    // Equal labels may be unequal elements, in fields that do not mix.
    for (std::size_t power = 0; power <= f.coefficients_.size(); ++power) {
        if (const auto order = f.coefficient(power) <=> g.coefficient(power); order != 0) return order;
    }
    return std::strong_ordering::equal;
}

std::string to_string(const Polynomial& f, Notation notation) {
    if (f.is_zero()) return format_label(0, notation);
    const detail::Expanded expanded{detail::entries_of(f)};
    const Packed& coefficients = expanded.packed();
    std::string text;
    for (std::size_t power = coefficients.size(); power-- > 0;) {
        if (coefficients.state()->is_zero(coefficients.at(power))) continue;
        if (!text.empty()) text += " + ";
        const Integer label = coefficients.state()->decode(coefficients.at(power));
        if (label != 1 || power == 0) {
            detail::append_label(text, label, notation);
            if (power > 0) text += '*';
        }
        if (power > 0) text += 'x';
        if (power > 1) text += '^' + std::to_string(power);
    }
    return text;
}

std::ostream& operator<<(std::ostream& stream, const Polynomial& f) {
    const bool hexadecimal = (stream.flags() & std::ios::basefield) == std::ios::hex;
    return stream << to_string(f, hexadecimal ? Notation::hexadecimal : Notation::decimal);
}

} // namespace nimbers

std::size_t std::hash<nimbers::Polynomial>::operator()(const nimbers::Polynomial& f) const {
    std::vector<nimbers::detail::Word> hashes(static_cast<std::size_t>(f.degree() + 1));
    for (std::size_t i = 0; i < hashes.size(); ++i) hashes[i] = std::hash<nimbers::Element>{}(f.coefficient(i));
    return nimbers::detail::hash_limbs(hashes);
}
