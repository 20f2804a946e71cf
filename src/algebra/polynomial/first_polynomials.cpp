// Primitive polynomials, and the first irreducible or primitive polynomial of a degree.

#include <nimbers/algebra/elements.hpp>
#include <nimbers/algebra/factoring.hpp>

#include "algebra/group/integer_factors.hpp"
#include "algebra/group/sylow.hpp"
#include "algebra/polynomial/candidates.hpp"
#include "algebra/polynomial/irreducible.hpp"
#include "algebra/polynomial/splitting.hpp"

namespace nimbers {
namespace {

/// Tells primitive polynomials from other irreducible ones, for one field and degree.
class PrimitivityTest {
public:
    /// For any polynomial of that field and degree.
    explicit PrimitivityTest(const Polynomial& f) : ring_{detail::make_residue_ring(f)} {
        detail::check_order_size(*ring_, what);
        factors_ = detail::factor_quickly(detail::cyclotomic_parts(ring_->characteristic(), ring_->degree()));
    }

    /// Finds the other prime factors of the group order, or throws LimitExceeded.
    void complete(const Job& job) {
        if (factors_.composites.empty()) return;
        const detail::PartialFactors more = detail::factor_thoroughly(std::exchange(factors_.composites, {}), job);
        if (!more.composites.empty()) detail::Decomposition{{}, &more.composites.front()}.check_complete(*ring_, what);
        factors_.primes.insert(factors_.primes.end(), more.primes.begin(), more.primes.end());
    }

    /// Whether x has the full order modulo f, as far as the known primes can tell.
    bool passes(const Polynomial& f, const Job& job) const {
        const Polynomial x = Polynomial::x(f.field());
        return !f.coefficient(0).is_zero() && std::ranges::none_of(factors_.primes, [&](const Integer& prime) {
            return (pow_mod(x, (ring_->size() - 1) / prime, f, job) - f.field().one()).is_zero();
        });
    }

    bool is_complete() const noexcept { return factors_.composites.empty(); }

private:
    static constexpr std::string_view what = "a primitive polynomial";

    detail::RingPointer ring_;
    detail::PartialFactors factors_;
};

Polynomial first_polynomial(const Field& field, const Integer& degree, detail::Wanted wanted, const Job& job) {
    const bool primitive = wanted == detail::Wanted::primitive;
    const std::string what = primitive ? "a primitive polynomial" : "an irreducible polynomial";
    const detail::StatePointer& state = detail::finite_state(field, what);
    if (degree < 1) throw DomainError{what + " has degree at least 1, not " + detail::abbreviate(degree)};
    detail::check_factoring_size(degree, state.get());

    std::optional<PrimitivityTest> test;
    if (primitive) test.emplace(Polynomial::monomial(field.one(), degree)).complete(job);
    const std::string task = "looking for " + what;
    const Job quiet{{}, job.stop};
    const std::size_t most = limits::polynomial_search + 32 * detail::low_word(degree);
    detail::Candidates candidates{field, detail::low_word(degree), wanted};
    for (std::size_t tried = 0; tried < most; ++tried, candidates.advance()) {
        detail::checkpoint(job, task, tried);
        if (candidates.skip(quiet)) continue;
        Polynomial f = candidates.current();
        if (detail::test_irreducible(f, quiet) && (!test || test->passes(f, quiet))) return f;
    }
    throw LimitExceeded{task + " of degree " + degree.str() + " over " + field.name() + " is past the limit of " +
                        std::to_string(most) +
                        " candidates\nthe first lies far out, but random polynomials soon give one"};
}

} // namespace

bool is_primitive(const Polynomial& f, const Job& job) {
    detail::finite_state(f.field(), "being primitive");
    if (!is_irreducible(f, job)) return false;
    PrimitivityTest test{f};
    if (!test.passes(f, job)) return false;
    if (test.is_complete()) return true;
    test.complete(job);
    return test.passes(f, job);
}

Polynomial irreducible_polynomial(const Field& field, const detail::IntegerArgument& degree, const Job& job) {
    return first_polynomial(field, *degree, detail::Wanted::irreducible, job);
}

Polynomial primitive_polynomial(const Field& field, const detail::IntegerArgument& degree, const Job& job) {
    return first_polynomial(field, *degree, detail::Wanted::primitive, job);
}

} // namespace nimbers
