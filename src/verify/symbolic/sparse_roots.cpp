#include "verify/symbolic/sparse_roots.hpp"

#include <nimbers/algebra.hpp>

#include "core/digit_radix.hpp"
#include "field/access.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// The nonzero coefficient of each exponent, which may be negative.
using LaurentTerms = std::map<Integer, Element>;

/// Finds roots in one finite field. Nothing rests on them until they have been evaluated.
class RootFinder {
public:
    RootFinder(const Field& field, SparseRing& ring, std::mt19937_64& generator)
        : field_{field}, group_order_{field.size() - 1}, bits_{field_bits(field.characteristic(), field.degree())},
          product_cost_{element_product_cost(*Access::parent(field).state)}, ring_{&ring}, generator_{&generator} {}

    std::vector<Element> nonzero_roots(const LaurentTerms& terms) {
        const LaurentTerms shortest = shortest_twist(terms);
        if (shortest.empty()) return {field_.one(), field_.random(*generator_)};
        if (shortest.size() == 1) return {};
        if (span(shortest) <= most_dense_degree) return dense_roots(shortest, 1);
        if (auto root = affine_root(terms)) return {std::move(*root)};
        return roots_through_a_power(shortest);
    }

private:
    static constexpr std::size_t most_dense_degree = 256;
    static constexpr std::size_t most_matrix_rows = 256;

    static Integer span(const LaurentTerms& terms) {
        return terms.empty() ? 0 : terms.rbegin()->first - terms.begin()->first;
    }

    /// The polynomial raised to p^steps, as a function on nonzero elements, with exponents as near 0 as they can be.
    LaurentTerms twisted(const LaurentTerms& terms, std::size_t steps) {
        const Integer factor = integer_power(field_.characteristic(), steps);
        LaurentTerms result;
        for (const auto& [exponent, coefficient] : terms) {
            ring_->spend(500 + bits_ + element_power_cost(state_of(coefficient), 32));
            Integer moved = exponent * factor % group_order_;
            if (2 * moved > group_order_) moved -= group_order_;
            result.try_emplace(std::move(moved), field_.zero()).first->second += frobenius(coefficient, steps);
        }
        std::erase_if(result, [](const auto& term) { return term.second.is_zero(); });
        return result;
    }

    /// sqrt(x) + x has degree q/2, and its square has degree 2.
    LaurentTerms shortest_twist(const LaurentTerms& terms) {
        constexpr std::size_t most_twisted_terms = 16;
        constexpr std::size_t most_twists = 128;
        LaurentTerms shortest = twisted(terms, 0);
        const std::size_t twists = terms.size() > most_twisted_terms ? 0 : std::min(field_.degree(), most_twists);
        for (std::size_t steps = 1; steps < twists && span(shortest) > most_dense_degree; ++steps) {
            if (LaurentTerms other = twisted(terms, steps); span(other) < span(shortest)) shortest = std::move(other);
        }
        return shortest;
    }

    /// The roots of the polynomial in y = x^gap, after its lowest power is divided out.
    std::vector<Element> dense_roots(const LaurentTerms& terms, const Integer& gap) {
        const std::size_t degree = low_word(span(terms) / gap);
        const auto length = static_cast<Cost>(degree);
        ring_->spend(1000 + (degree == 1 ? 16 : bits_ * length * (4 + length / 8)) * product_cost_);
        std::vector<Element> coefficients(degree + 1, field_.zero());
        for (const auto& [exponent, coefficient] : terms) {
            coefficients[low_word((exponent - terms.begin()->first) / gap)] = field_.element(coefficient);
        }
        if (degree == 1) return {-coefficients[0] / coefficients[1]};
        return roots(Polynomial{field_, coefficients});
    }

    std::vector<Element> roots_through_a_power(const LaurentTerms& terms) {
        Integer gap = 0;
        for (const auto& [exponent, coefficient] : terms) gap = gcd(gap, Integer{exponent - terms.begin()->first});
        if (span(terms) / gap > most_dense_degree) return {};
        // The gap-th powers form a group of this order. Where the gap is a unit modulo it, a root is a power.
        const Integer order = group_order_ / gcd(gap, group_order_);
        Integer undo;
        if (mpz_invert(mpz(undo), mpz(gap), mpz(order)) == 0) undo = 1;
        std::vector<Element> found;
        for (const Element& y : dense_roots(terms, gap)) {
            ring_->spend(5 * bits_ * product_cost_);
            const Element x = pow(y, undo);
            if (pow(x, gap) == y) found.insert(found.end(), {x, x * pow(field_.random(*generator_), order)});
        }
        return found;
    }

    /// Solves L(x) + c = 0, for L linear over the prime field. The digits of a label are its coordinates.
    std::optional<Element> affine_root(const LaurentTerms& terms) {
        const Word p = field_.characteristic();
        const std::size_t n = field_.degree();
        if (n > most_matrix_rows) return std::nullopt;
        std::vector<std::pair<std::size_t, Element>> linear_part;
        for (const auto& [exponent, coefficient] : terms) {
            if (exponent.is_zero()) continue;
            Integer rest;
            linear_part.emplace_back(mpz_remove(mpz(rest), mpz(exponent), mpz(Integer{p})), coefficient);
            if (rest != 1) return std::nullopt;
        }
        ring_->spend(static_cast<Cost>(n) * (8 * static_cast<Cost>(terms.size()) * product_cost_ + 300 * bits_));
        const auto apply = [&](const Element& x) {
            Element sum = field_.zero();
            for (const auto& [steps, coefficient] : linear_part) sum += coefficient * frobenius(x, steps);
            return sum;
        };
        const PrimeField prime_field{p};
        const auto coordinates = [&](const Element& a) {
            std::vector<Element> digits = elements_in(prime_field, Radix{p}.digits(a.label()));
            digits.resize(n, prime_field.zero());
            return digits;
        };
        std::vector<std::vector<Element>> images;
        for (std::size_t i = 0; i < n; ++i) images.push_back(coordinates(apply(field_.element(integer_power(p, i)))));

        const Element start = field_.random(*generator_);
        const Element constant = terms.contains(0) ? terms.at(0) : field_.zero();
        const auto offset = solve(transpose(Matrix{prime_field, images}), coordinates(-constant - apply(start)));
        if (!offset) return std::nullopt;
        Integer label = 0;
        for (auto digit = offset->rbegin(); digit != offset->rend(); ++digit) label = label * p + digit->label();
        return start + field_.element(label);
    }

    Field field_;
    Integer group_order_;
    Cost bits_;
    Cost product_cost_;
    SparseRing* ring_;
    std::mt19937_64* generator_;
};

/// The field itself if it is finite; before that, in a whole tower or a long level, a few levels from the coefficients
/// up.
std::vector<Field> fields_to_search(const LaurentTerms& terms, const Field& field) {
    constexpr unsigned levels_above = 4;
    if (!is_priced_by_level(field)) return {field};
    const StatePointer& state = Access::parent(field).state;
    const Levels& tower = state->as_level()->tower();
    const unsigned end = field.is_finite() ? state->as_level()->level() : tower.top_level() + 1;
    unsigned lowest = 0;
    for (const auto& [exponent, coefficient] : terms) {
        lowest = std::max(lowest, state_of(in_smallest_level(coefficient)).as_level()->level());
    }
    std::vector<Field> fields;
    for (unsigned level = lowest; level < end && level <= lowest + levels_above; ++level) {
        fields.push_back(Access::field({share_level(state, tower.level(level)), false}));
    }
    if (field.is_finite()) fields.push_back(field);
    return fields;
}

} // namespace

std::vector<Element> some_roots(const Sparse& f, SparseRing& ring, std::mt19937_64& generator) {
    LaurentTerms terms;
    for (const auto& [monomial, coefficient] : f) terms.emplace(monomial.empty() ? 0 : monomial[0].second, coefficient);
    std::vector<Element> found;
    if (!terms.contains(0)) found.push_back(ring.field().zero());
    const auto look_in = [&](const Field& field) {
        for (Element& root : RootFinder{field, ring, generator}.nonzero_roots(terms)) {
            if (std::ranges::find(found, root) == found.end()) found.push_back(std::move(root));
        }
    };
    try {
        for (const Field& field : fields_to_search(terms, ring.field())) {
            look_in(field);
            if (found.size() >= terms.rbegin()->first) break;
        }
    } catch (const OverBudget&) {
        if (found.empty()) throw;
    }
    return found;
}

} // namespace nimbers::detail
