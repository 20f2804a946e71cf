#include <nimbers/algebra/polynomial.hpp>

#include "algebra/bits.hpp"
#include "algebra/euclid/gcd.hpp"

namespace nimbers {

Element resultant(const Polynomial& f, const Polynomial& g, const Job& job) {
    if (detail::hold_bits(f, g) && !f.is_zero() && !g.is_zero()) {
        const Polynomial divisor = gcd(f, g, job);
        return divisor.field().element(divisor.degree() == 0 ? 1 : 0);
    }
    const detail::ExpandedOperands operands = detail::operands_of(f, g);
    return detail::unpack(operands.parent(), packed_resultant(operands.left(), operands.right(), job).data());
}

Element discriminant(const Polynomial& f, const Job& job) {
    const Polynomial slope = derivative(f);
    if (slope.is_zero()) return f.field().zero();
    // Where p divides the degree, the derivative falls short of the degree that the usual formula takes it to have.
    const Element value = resultant(f, slope, job) * pow(f.leading_coefficient(), f.degree() - 2 - slope.degree());
    return f.degree() % 4 < 2 ? value : -value;
}

} // namespace nimbers
