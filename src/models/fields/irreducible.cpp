// Deciding whether a modulus is irreducible, in the packed arithmetic of its own ring. That holds 64 binary
// coefficients in a word, and so reaches degrees that are past the limits of is_irreducible and factor.

#include "models/fields/residues.hpp"

#include "core/digit_radix.hpp"

#include <algorithm>
#include <random>

namespace nimbers::detail {
namespace {

Storage packed_residue(const ResidueState& ring, const Integer& label) {
    Storage packed{ring.stride()};
    ring.encode(packed.data(), label);
    return packed;
}

/// Walks through the powers x^(p^d), for d = 0, 1, ... Each x^(p^d) - x is the product of all the irreducible
/// polynomials whose degree divides d.
class FactorDegreeWalk {
public:
    explicit FactorDegreeWalk(const ResidueState& ring)
        : ring_{&ring}, power_{packed_residue(ring, Integer{ring.generator()})} {}

    std::size_t degree() const noexcept { return degree_; }

    /// Takes `count` steps, and returns the common factor of the modulus and the product of their x^(p^d) - x.
    Integer advance(std::size_t count, const Job& job) {
        const Storage x = packed_residue(*ring_, Integer{ring_->generator()});
        Storage product = packed_residue(*ring_, Integer{1});
        Storage difference{ring_->stride()};
        for (; count != 0; --count, ++degree_) {
            checkpoint(job, "testing the modulus", degree_, ring_->degree() / 2);
            ring_->frobenius(power_.data(), power_.data(), 1, 1);
            ring_->subtract(difference.data(), power_.data(), x.data(), 1);
            ring_->multiply_one(product.data(), product.data(), difference.data());
        }
        return ring_->common_factor(product.data());
    }

private:
    const ResidueState* ring_;
    Storage power_;
    std::size_t degree_ = 0;
};

/// One factor of a product of distinct irreducible polynomials of one degree, by Cantor and Zassenhaus: modulo each,
/// the trace of a random residue is a random constant.
Integer one_factor_of_degree(Word p, const Integer& product, std::size_t degree, const Job& job) {
    std::mt19937_64 generator;
    ResiduePointer ring = make_residues(p, product);
    while (ring->degree() > degree) {
        std::vector<std::uint32_t> digits(ring->degree());
        for (std::uint32_t& digit : digits) digit = static_cast<std::uint32_t>(generator() % p);
        Storage conjugate = packed_residue(*ring, Radix{p}.from_digits(digits));
        Storage trace = conjugate;
        for (std::size_t i = 1; i < degree; ++i) {
            checkpoint(job, "splitting the modulus", i, degree);
            ring->frobenius(conjugate.data(), conjugate.data(), 1, 1);
            ring->add(trace.data(), trace.data(), conjugate.data(), 1);
        }
        ring->power(trace.data(), trace.data(), Integer{p / 2}, 1);
        ring->subtract(trace.data(), trace.data(), packed_residue(*ring, Integer{1}).data(), 1);
        const Integer factor = ring->common_factor(trace.data());
        if (factor != 1 && factor != ring->modulus()) ring = make_residues(p, factor);
    }
    return ring->modulus();
}

} // namespace

std::optional<Integer> find_modulus_factor(const ResidueState& ring, const Job& job) {
    // Ben-Or's test, with one gcd for a stride of degrees. The stride doubles until it meets a factor, then halves.
    FactorDegreeWalk walk{ring};
    bool is_reducible = false;
    for (std::size_t stride = 1; walk.degree() < ring.degree() / 2;) {
        stride = std::min(stride, ring.degree() / 2 - walk.degree());
        FactorDegreeWalk ahead = walk;
        const Integer common = ahead.advance(stride, job);
        if (common == 1) {
            walk = std::move(ahead);
        } else if (stride == 1) {
            return one_factor_of_degree(ring.characteristic(), common, ahead.degree(), job);
        } else {
            is_reducible = true;
        }
        stride = is_reducible ? (stride + 1) / 2 : 2 * stride;
    }
    return std::nullopt;
}

Integer first_irreducible(Word p, std::size_t degree, const Job& job) {
    // The binomials are passed over because, for some large p, none of them is irreducible.
    Integer modulus = integer_power(p, degree) + p;
    while (find_modulus_factor(*make_residues(p, modulus), job)) ++modulus;
    return modulus;
}

} // namespace nimbers::detail
