#include "verify/symbolic/binomials.hpp"

#include "field/access.hpp"

namespace nimbers::detail {
namespace {

/// The number of k-th roots of unity in a finite field, or in all the levels of a whole tower, for positive k.
///
/// Level j has gcd(k, p^(2^j) - 1) of them, and each level's number divides the next. A divisor of k that divides any
/// p^(2^j) - 1 has p of order 2^i modulo it, and 2^i < k. So no level has more than level bit_length(k), whether or not
/// that level is within the limits.
Integer roots_of_unity(const Field& field, const Integer& k) {
    if (field.is_finite()) return gcd(k, field.size() - 1);
    Integer size;
    mpz_powm(mpz(size), mpz(Integer{field.characteristic()}), mpz(Integer{1} << bit_length(k)), mpz(k));
    return gcd(k, size + k - 1);
}

/// An element whose k-th power is a, if a power of a is one.
std::optional<Element> root_among_powers(const Element& a, const Integer& k, SparseRing& ring) {
    const Element small = in_smallest_level(a);
    const Integer group_order = state_of(small).size() - 1;
    ring.spend(2 * element_power_cost(state_of(small), bit_length(group_order)));
    Integer undo;
    if (mpz_invert(mpz(undo), mpz(k), mpz(group_order / gcd(k, group_order))) == 0) undo = 1;
    const Element root = pow(small, undo);
    return pow(root, k) == small ? std::optional{root} : std::nullopt;
}

/// Let a^k = (c b)^k, and let there be g k-th roots of unity. If b is 0 then so is a. Otherwise a / (c b) is one of
/// those roots, which form a group of order g. Either way a^g = (c b)^g.
Sparse lowered_binomial(const Sparse& f, SparseRing& ring) {
    constexpr std::size_t longest_tower_exponent_bits = 1 << 12;
    Integer k = 0;
    for (const auto& [monomial, coefficient] : f) {
        for (const auto& [v, exponent] : monomial) k = gcd(k, exponent);
    }
    // An algebraic closure lacks no root of unity.
    if (ring.is_over_closure()) return f;
    if (!ring.is_finite() && bit_length(k) > longest_tower_exponent_bits) return f;
    ring.spend(40 * static_cast<Cost>(bit_length(k)));
    const Integer g = roots_of_unity(ring.field(), k);
    const std::optional<Element> c =
        g == k ? std::nullopt : root_among_powers(-f.begin()->second / f.rbegin()->second, k, ring);
    if (!c) return f;
    const auto lowered = [&](const Monomial& monomial, const Element& coefficient) {
        Sparse root = ring.constant(coefficient);
        for (const auto& [v, exponent] : monomial) root = ring.multiply(root, ring.variable(v, exponent / k));
        return ring.power(root, g);
    };
    return ring.subtract(lowered(f.rbegin()->first, ring.field().one()), lowered(f.begin()->first, *c));
}

} // namespace

void lower_binomials(std::vector<Sparse>& equations, SparseRing& ring) {
    for (Sparse& equation : equations) {
        if (equation.empty() || equation.size() > 2) continue;
        const auto [common, rest] = ring.split_common_factor(equation);
        equation = rest.size() == 1 ? ring.one() : lowered_binomial(rest, ring);
        // A power is zero where its base is.
        for (const auto& factor : common.begin()->first)
            equation = ring.multiply(equation, ring.variable(factor.first));
    }
}

} // namespace nimbers::detail
