// Division with remainder, and what Euclid's algorithm makes of it.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/bits.hpp"
#include "algebra/euclid/gcd.hpp"
#include "algebra/polynomial/frobenius_map.hpp"

#include <algorithm>
#include <utility>

namespace nimbers {
namespace {

/// If there is a `cofactor`, it becomes the s of extended_gcd.
Polynomial find_gcd(const Polynomial& f, const Polynomial& g, Polynomial* cofactor, const Job& job) {
    const detail::CompactArray& a = detail::entries_of(f);
    const detail::CompactArray& b = detail::entries_of(g);
    const detail::StatePointer state = common_parent(a, b).state;
    detail::WorkMeter meter{job, "a greatest common divisor", gcd_work(*state, a.size(), b.size())};
    if (detail::hold_bits(f, g)) {
        meter.add(0);
        if (cofactor == nullptr) return detail::polynomial_of_bits(f, g, detail::gf2::gcd(a.bits(), b.bits()));
        detail::gf2::Bezout bezout = detail::gf2::gcd_with_cofactor(a.bits(), b.bits());
        if (bezout.gcd.empty()) bezout.s.clear();
        *cofactor = detail::polynomial_of_bits(f, g, std::move(bezout.s));
        return detail::polynomial_of_bits(f, g, std::move(bezout.gcd));
    }
    const detail::ExpandedOperands operands{a, b};
    detail::Packed s{state};
    detail::Packed divisor = packed_gcd(operands.left(), operands.right(), cofactor != nullptr ? &s : nullptr, meter);
    if (cofactor != nullptr) *cofactor = polynomial_over(operands, std::move(s));
    return polynomial_over(operands, std::move(divisor));
}

} // namespace

Division divide(const Polynomial& f, const Polynomial& g) {
    if (detail::hold_bits(f, g) && !g.is_zero()) {
        detail::gf2::Division division = detail::gf2::divide(detail::bits_of(f), detail::bits_of(g));
        return {detail::polynomial_of_bits(f, g, std::move(division.quotient)),
                detail::polynomial_of_bits(f, g, std::move(division.remainder))};
    }
    const detail::ExpandedOperands operands = detail::operands_of(f, g);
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
    return find_gcd(f, g, nullptr, job);
}

Bezout extended_gcd(const Polynomial& f, const Polynomial& g, const Job& job) {
    Polynomial s{f.field()};
    const Polynomial divisor = find_gcd(f, g, &s, job);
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
    const detail::ExpandedOperands operands = detail::operands_of(base, modulus);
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
