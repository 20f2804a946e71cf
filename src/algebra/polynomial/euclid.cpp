// Division with remainder, and what Euclid's algorithm makes of it.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/polynomial/frobenius_map.hpp"
#include "algebra/polynomial/gcd.hpp"

#include <algorithm>
#include <utility>

namespace nimbers {

Division divide(const Polynomial& f, const Polynomial& g) {
    const detail::Operands operands = detail::operands_of(f, g);
    detail::Packed remainder = operands.left();
    detail::Packed quotient = detail::divide_packed(remainder, operands.right());
    return {polynomial_over(operands, std::move(quotient)), polynomial_over(operands, std::move(remainder))};
}

Polynomial operator/(const Polynomial& f, const Polynomial& g) {
    return divide(f, g).quotient;
}

Polynomial operator%(const Polynomial& f, const Polynomial& g) {
    return divide(f, g).remainder;
}

Polynomial gcd(const Polynomial& f, const Polynomial& g, const Job& job) {
    const detail::Operands operands = detail::operands_of(f, g);
    return polynomial_over(operands, packed_gcd(operands.left(), operands.right(), nullptr, job));
}

Bezout extended_gcd(const Polynomial& f, const Polynomial& g, const Job& job) {
    const detail::Operands operands = detail::operands_of(f, g);
    detail::Packed cofactor{operands.parent().state};
    const Polynomial divisor = polynomial_over(operands, packed_gcd(operands.left(), operands.right(), &cofactor, job));
    const Polynomial s = polynomial_over(operands, std::move(cofactor));
    return {divisor, s, g.is_zero() ? Polynomial{divisor.field()} : (divisor - s * f) / g};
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
    if ((*exponent).is_zero()) return Polynomial::monomial(base.field().one());
    const detail::Operands operands = detail::operands_of(base, modulus);
    const std::size_t length = operands.right().size();
    const auto work_for = [&](detail::DoubleWord product) {
        return static_cast<detail::Word>(std::min<detail::DoubleWord>(product * detail::bit_length(*exponent), -1ULL));
    };
    const char* const task = "a modular power";
    detail::check_work(work_for(3 * detail::DoubleWord{detail::product_work(operands.field(), length, length)}), task);

    const detail::RingPointer ring = detail::make_residue_ring(detail::ArrayAccess::polynomial(operands.right()));
    detail::WorkMeter meter{job, task, std::min(work_for(ring->product_cost()), limits::algebra_work)};
    const detail::Storage residue = ring->residue(detail::ArrayAccess::polynomial(operands.left()));
    const Polynomial power = ring->lift(power_of_residue(*ring, residue, detail::limbs(*exponent), meter));
    return polynomial_over(operands, detail::packed_of(power));
}

} // namespace nimbers
