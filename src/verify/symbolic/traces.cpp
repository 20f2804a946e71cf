#include "verify/symbolic/traces.hpp"

#include "expression/evaluate/element_steps.hpp"

#include "field/access.hpp"

#include <algorithm>

namespace nimbers::detail {

bool Traces::lies_in(const Sparse& f, std::size_t degree) {
    return std::ranges::all_of(f, [&](const auto& term) { return ring_->frobenius({term}, degree) == Sparse{term}; });
}

Sparse Traces::trace(const Sparse& f, std::size_t n, std::size_t d) {
    constexpr std::size_t most_written = 16;
    const bool is_from_field = n == ring_->field().degree();
    Sparse total;
    for (const auto& [monomial, coefficient] : is_from_field ? in_terms_of_names(f) : f) {
        if (is_from_field && written_.size() < most_written) written_.push_back({coefficient, monomial, n, d});
        total = ring_->add(std::move(total), trace_of_term(monomial, coefficient, n, d));
    }
    return total;
}

/// Where a term has both x and a name u for x + c, it puts u - c for x. That splits x/(x + c) into partial fractions.
Sparse Traces::in_terms_of_names(const Sparse& f) {
    constexpr int highest_power = 16;
    Sparse result = ring_->copy(f);
    for (const auto& [u, degree] : degrees(f)) {
        const Sparse* const sum = names_->definition(u);
        if (sum == nullptr || sum->size() != 2 || !sum->begin()->first.empty()) continue;
        const Monomial& last = sum->rbegin()->first;
        if (last.size() != 1 || last.front().second != 1) continue;
        const Variable x = last.front().first;
        const Sparse value = ring_->subtract(ring_->variable(u), ring_->constant(sum->begin()->second));
        Powers by_name = ring_->collect(result, u);
        for (auto& [name_exponent, cofactor] : by_name) {
            if (name_exponent.is_zero()) continue;
            Sparse substituted;
            for (const auto& [exponent, rest] : ring_->collect(cofactor, x)) {
                const Sparse power =
                    exponent <= highest_power ? ring_->power(value, exponent) : ring_->variable(x, exponent);
                substituted = ring_->add(std::move(substituted), ring_->multiply(rest, power));
            }
            cofactor = std::move(substituted);
        }
        result = ring_->expand(by_name, u);
    }
    return result;
}

Sparse Traces::trace_of_term(const Monomial& monomial, Element coefficient, std::size_t n, std::size_t d) {
    const Field& field = ring_->field();
    const Integer subfield_size = integer_power(field.characteristic(), d);
    const auto conjugate = [&](std::pair<Variable, Integer> factor) {
        ring_->spend(200 + static_cast<Cost>(bit_length(factor.second) + d) / 16);
        factor.second = ring_->reduced(factor.first, factor.second * subfield_size);
        return factor;
    };
    // A factor that s fixes lies in K, and comes out.
    Monomial outside;
    Monomial inside;
    for (const auto& factor : monomial) {
        const bool is_one =
            factor.second == ring_->group_order(factor.first) && names_->is_nonzero(ring_->variable(factor.first));
        if (!is_one) (conjugate(factor) == factor ? outside : inside).push_back(factor);
    }
    // The term may be moved by s to the least of its conjugates. Those come round at the degree m of a subfield that
    // holds the monomial, so the trace down to there acts on the coefficient alone.
    Atom least{{}, inside, d, d};
    std::size_t steps = 0;
    for (Monomial moved = inside;; least.n += d) {
        std::ranges::transform(moved, moved.begin(), conjugate);
        if (moved == inside) break;
        if (moved >= least.monomial) continue;
        least.monomial = moved;
        steps = least.n;
    }
    ring_->spend(64 * element_product_cost(*Access::parent(field).state));
    coefficient = field.element(frobenius(coefficient, steps));
    least.coefficient = relative_trace_or_norm(Operation::trace, coefficient, least.n, n);

    const Sparse factor{{outside, in_smallest_level(field.one())}};
    if (inside.empty() || least.coefficient.is_zero())
        return ring_->multiply(factor, ring_->constant(least.coefficient));
    for (std::size_t position = 0; position < least.monomial.size(); ++position) {
        const auto& [v, exponent] = least.monomial[position];
        if (const auto inner = atoms_.find(v); inner != atoms_.end() && inner->second.d == least.n) {
            Sparse power = ring_->variable(v, exponent);
            ring_->take_pth_roots(power);
            if (power == ring_->variable(v)) return ring_->multiply(factor, through_inner_trace(least, position));
        }
    }
    return ring_->multiply(factor, in_basis(std::move(least)));
}

/// One factor is a Frobenius power of a trace down to degree outer.n. The others lie in that subfield, so they go
/// inside it, and the two traces make one.
Sparse Traces::through_inner_trace(const Atom& outer, std::size_t position) {
    Monomial others = outer.monomial;
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(position));
    const Atom inner = atoms_.at(outer.monomial[position].first);
    Sparse power = ring_->variable(outer.monomial[position].first, outer.monomial[position].second);
    const Sparse traced = ring_->frobenius({{inner.monomial, inner.coefficient}}, ring_->take_pth_roots(power));
    const Sparse term = ring_->multiply({{others, outer.coefficient}}, traced);
    return trace_of_term(term.begin()->first, term.begin()->second, inner.n, outer.d);
}

/// Gaussian elimination over K with no coordinates: c -> s(c/u) - c/u is K-linear, and its kernel is K u. So after one
/// such step for each pivot, exactly the span of the atoms' coefficients has become 0; and one step earlier, what is
/// left of an element of the span is the last pivot times its last coordinate.
Sparse Traces::in_basis(Atom term) {
    Basis& basis = bases_[{term.monomial, term.d}];
    const auto reduced = [&](Element c, std::size_t pivots) {
        ring_->spend(static_cast<Cost>(64 * pivots) * element_product_cost(state_of(c)));
        for (std::size_t i = 0; i < pivots; ++i) {
            c /= basis.pivots[i];
            c = frobenius(c, term.d) - c;
        }
        return c;
    };
    if (Element pivot = reduced(term.coefficient, basis.pivots.size()); !pivot.is_zero()) {
        const Variable v = names_->fresh();
        ring_->confine(v, term.d);
        basis.pivots.push_back(std::move(pivot));
        basis.atoms.push_back(v);
        atoms_.emplace(v, std::move(term));
        return ring_->variable(v);
    }
    Sparse total;
    for (std::size_t i = basis.atoms.size(); i-- > 0;) {
        const Element coordinate = reduced(term.coefficient, i) / basis.pivots[i];
        term.coefficient -= coordinate * atoms_.at(basis.atoms[i]).coefficient;
        total =
            ring_->add(std::move(total), ring_->multiply(ring_->constant(coordinate), ring_->variable(basis.atoms[i])));
    }
    return total;
}

// Any multiple will do. Those tried turn a term of the equation into one whose trace the question has, and a result is
// kept if it brings in no other trace.
void Traces::trace_equations() {
    constexpr std::size_t most_terms = 8;
    const std::size_t n = ring_->field().degree();
    const Variable first_unknown = names_->fresh();
    const std::vector<Atom> targets = written_;
    const Cost most_spent = ring_->spent() + 1e8;
    const auto add_trace = [&](const Sparse& f, std::size_t d) {
        if (ring_->spent() > most_spent) return;
        Sparse image = trace(f, n, d);
        if (!image.empty() &&
            !std::ranges::any_of(degrees(image), [&](const auto& v) { return v.first >= first_unknown; })) {
            names_->domain().zero.push_back(std::move(image));
        }
    };
    for (const Sparse& equation : std::vector{names_->domain().zero}) {
        if (equation.size() > most_terms) continue;
        add_trace(equation, 1);
        for (const Atom& target : targets) {
            for (const auto& [monomial, coefficient] : equation) {
                std::map<Variable, Integer> exponents{target.monomial.begin(), target.monomial.end()};
                for (const auto& [v, exponent] : monomial) exponents[v] -= exponent;
                Sparse factor = ring_->constant(target.coefficient / coefficient);
                for (const auto& [v, exponent] : exponents) {
                    factor = ring_->multiply(
                        factor, ring_->variable(v, exponent.sign() < 0 ? exponent + ring_->group_order(v) : exponent));
                }
                add_trace(ring_->multiply(factor, equation), target.d);
            }
        }
    }
}

} // namespace nimbers::detail
