// Division with remainder, and what Euclid's algorithm makes of it.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/polynomial/divisor.hpp"
#include "algebra/polynomial/product.hpp"
#include "algebra/polynomial/residues.hpp"

#include <algorithm>
#include <utility>

namespace nimbers {
namespace {

/// Replaces `dividend` by the remainder and returns the quotient.
detail::Packed divide_packed(detail::Packed& dividend, const detail::Packed& divisor) {
    const std::size_t quotient_length = std::max(dividend.size() + 1, divisor.size()) - divisor.size();
    detail::check_work(detail::product_work(*divisor.state(), quotient_length, divisor.size()),
                       "a division of polynomials");
    return detail::Divisor{divisor, quotient_length}.divide(dividend);
}

/// The last nonzero remainder. `step` is given each quotient in turn.
template <class Step>
Polynomial last_remainder(const detail::Operands& operands, const Job& job, Step step) {
    detail::Packed a = operands.left();
    detail::Packed b = operands.right();
    const std::size_t shorter = std::min(a.size(), b.size());
    detail::WorkMeter meter{job, "a greatest common divisor", detail::work_of(operands.field(), shorter * shorter)};
    for (; !b.empty(); std::swap(a, b)) {
        meter.add(detail::work_of(operands.field(), 2 * b.size()));
        step(divide_packed(a, b));
    }
    return operands.polynomial(std::move(a));
}

} // namespace

Division divide(const Polynomial& f, const Polynomial& g) {
    const detail::Operands operands{f, g};
    detail::Packed remainder = operands.left();
    detail::Packed quotient = divide_packed(remainder, operands.right());
    return {operands.polynomial(std::move(quotient)), operands.polynomial(std::move(remainder))};
}

Polynomial operator/(const Polynomial& f, const Polynomial& g) {
    return divide(f, g).quotient;
}

Polynomial operator%(const Polynomial& f, const Polynomial& g) {
    return divide(f, g).remainder;
}

Polynomial gcd(const Polynomial& f, const Polynomial& g, const Job& job) {
    return monic(last_remainder({f, g}, job, [](const detail::Packed&) {}));
}

Bezout extended_gcd(const Polynomial& f, const Polynomial& g, const Job& job) {
    const detail::Operands operands{f, g};
    const Field field = detail::Access::field(operands.parent());
    const Polynomial zero{field};
    Polynomial s = Polynomial::monomial(field.one());
    Polynomial next_s = zero;
    const Polynomial divisor = last_remainder(operands, job, [&](detail::Packed quotient) {
        s -= operands.polynomial(std::move(quotient)) * next_s;
        std::swap(s, next_s);
    });
    if (divisor.is_zero()) return {zero, zero, zero};
    const Polynomial t = g.is_zero() ? zero : (divisor - s * f) / g;
    const Element scale = inverse(divisor.leading_coefficient());
    return {divisor * scale, s * scale, t * scale};
}

Polynomial pow_mod(const Polynomial& f, const detail::IntegerArgument& exponent, const Polynomial& modulus,
                   const Job& job) {
    Polynomial base = f % modulus;
    if (modulus.degree() == 0) return base;
    if ((*exponent).sign() < 0) {
        Bezout bezout = extended_gcd(base, modulus, job);
        if (bezout.gcd.degree() != 0) {
            throw DivisionByZero{"the polynomial has no inverse: it shares a factor of degree " +
                                 std::to_string(bezout.gcd.degree()) + " with the modulus"};
        }
        base = std::move(bezout.s);
    }
    const detail::Operands operands{base, modulus};
    const std::size_t length = operands.right().size();
    const detail::DoubleWord work =
        detail::DoubleWord{detail::product_work(operands.field(), length, length)} * 3 * detail::bit_length(*exponent);
    detail::WorkMeter meter{job, "a modular power",
                            static_cast<detail::Word>(std::min<detail::DoubleWord>(work, -1ULL))};
    const detail::Residues ring{detail::ArrayAccess::polynomial(operands.right()), meter};
    const Polynomial power = ring.power(detail::ArrayAccess::polynomial(operands.left()), abs(*exponent));
    return operands.polynomial(detail::packed_of(power));
}

} // namespace nimbers
