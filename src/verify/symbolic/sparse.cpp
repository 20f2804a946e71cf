#include "verify/symbolic/sparse.hpp"

#include <nimbers/core/limits.hpp>

#include "core/power.hpp"
#include "field/access.hpp"

namespace nimbers::detail {
namespace {

/// Making one term and finding its place.
Cost term_cost(const Monomial& monomial) {
    Cost cost = 300;
    for (const auto& [v, exponent] : monomial) cost += 120 + static_cast<Cost>(bit_length(exponent)) / 4;
    return cost;
}

Cost terms_cost(const Sparse& f) {
    Cost cost = 0;
    for (const auto& [monomial, coefficient] : f) {
        cost += term_cost(monomial) + 2 * static_cast<Cost>(state_of(coefficient).stride());
    }
    return cost;
}

/// One product with each coefficient.
Cost coefficients_cost(const Sparse& f) {
    Cost cost = 0;
    for (const auto& [monomial, coefficient] : f) cost += element_product_cost(state_of(coefficient));
    return cost;
}

Integer reduced_in_group(Integer exponent, const Integer& order) {
    if (order.is_zero() || exponent <= order) return exponent;
    return (exponent - 1) % order + 1;
}

/// The exponent of v, and the monomial without it.
std::pair<Integer, Monomial> split_off(const Monomial& monomial, Variable v) {
    std::pair<Integer, Monomial> parts;
    for (const auto& factor : monomial) {
        if (factor.first == v) {
            parts.first = factor.second;
        } else {
            parts.second.push_back(factor);
        }
    }
    return parts;
}

} // namespace

bool is_constant(const Sparse& f) noexcept {
    return f.empty() || (f.size() == 1 && f.begin()->first.empty());
}

std::map<Variable, Integer> degrees(const Sparse& f) {
    std::map<Variable, Integer> result;
    for (const auto& [monomial, coefficient] : f) {
        for (const auto& [v, exponent] : monomial) {
            if (Integer& degree = result[v]; exponent > degree) degree = exponent;
        }
    }
    return result;
}

SparseRing::SparseRing(const Field& field, Cost allowed, const Job& job, bool over_closure)
    : field_{field}, over_closure_{over_closure},
      group_order_{field.is_finite() && !over_closure ? field.size() - 1 : 0}, one_{in_smallest_level(field.one())},
      budget_{allowed}, job_{job} {}

void SparseRing::spend(Cost cost) {
    if (job_.stop.stop_requested()) throw Cancelled{};
    budget_.spend(cost);
}

// A coefficient lives in its least level, so that 1 costs no more in a huge field than in a small one.
Sparse SparseRing::constant(const Element& value) const {
    if (value.is_zero()) return {};
    return {{Monomial{}, in_smallest_level(value)}};
}

Sparse SparseRing::variable(Variable v, const Integer& exponent) const {
    if (exponent.is_zero()) return one();
    return {{Monomial{{v, reduced(v, exponent)}}, one_}};
}

Integer SparseRing::reduced(Integer exponent) const {
    return reduced_in_group(std::move(exponent), group_order_);
}

Integer SparseRing::reduced(Variable v, Integer exponent) const {
    return reduced_in_group(std::move(exponent), group_order(v));
}

void SparseRing::confine(Variable v, std::size_t degree) {
    subfields_[v] = {degree, frobenius_factor(degree) - 1};
}

std::size_t SparseRing::subfield_degree(Variable v) const {
    if (const auto entry = subfields_.find(v); entry != subfields_.end()) return entry->second.first;
    return is_finite() ? field_.degree() : 0;
}

const Integer& SparseRing::group_order(Variable v) const {
    const auto entry = subfields_.find(v);
    return entry == subfields_.end() ? group_order_ : entry->second.second;
}

std::size_t SparseRing::take_pth_roots(Sparse& f) {
    if (is_constant(f)) return 0;
    const Integer p{field_.characteristic()};
    std::size_t steps = SIZE_MAX;
    for (const auto& [monomial, coefficient] : f) {
        for (const auto& [v, exponent] : monomial) {
            spend(100 + static_cast<Cost>(bit_length(exponent)));
            Integer rest;
            steps = std::min<std::size_t>(steps, mpz_remove(mpz(rest), mpz(exponent), mpz(p)));
            if (steps == 0) return 0;
        }
    }
    f = frobenius(f, -Integer{steps});
    return steps;
}

std::pair<Sparse, Sparse> SparseRing::split_common_factor(const Sparse& f) {
    std::pair parts{one(), copy(f)};
    for (const auto& factor : f.begin()->first) {
        Powers powers = collect(parts.second, factor.first);
        const Integer least = powers.begin()->first;
        Powers lowered;
        for (auto& [exponent, coefficient] : powers) lowered.emplace(exponent - least, std::move(coefficient));
        parts = {multiply(parts.first, variable(factor.first, least)), expand(lowered, factor.first)};
    }
    return parts;
}

void SparseRing::add_term(Sparse& sum, Monomial monomial, const Element& coefficient) const {
    if (coefficient.is_zero()) return;
    const auto [term, is_new] = sum.try_emplace(std::move(monomial), coefficient);
    if (is_new) return;
    term->second += coefficient;
    if (term->second.is_zero()) sum.erase(term);
}

Sparse SparseRing::copy(const Sparse& f) {
    spend(terms_cost(f));
    return f;
}

Sparse SparseRing::add(Sparse f, Sparse g) {
    if (f.size() < g.size()) std::swap(f, g);
    spend(terms_cost(g));
    while (!g.empty()) {
        auto term = g.extract(g.begin());
        add_term(f, std::move(term.key()), term.mapped());
    }
    return f;
}

Sparse SparseRing::negate(Sparse f) {
    if (field_.characteristic() == 2) return f;
    spend(terms_cost(f) / 4);
    for (auto& [monomial, coefficient] : f) coefficient = -coefficient;
    return f;
}

Monomial SparseRing::multiply(const Monomial& a, const Monomial& b) const {
    Monomial product;
    product.reserve(a.size() + b.size());
    auto next = b.begin();
    for (const auto& [v, exponent] : a) {
        for (; next != b.end() && next->first < v; ++next) product.push_back(*next);
        const bool in_both = next != b.end() && next->first == v;
        product.emplace_back(v, in_both ? reduced(v, exponent + (next++)->second) : exponent);
    }
    product.insert(product.end(), next, b.end());
    return product;
}

Sparse SparseRing::multiply(const Sparse& f, const Sparse& g) {
    spend((terms_cost(f) + coefficients_cost(f)) * static_cast<Cost>(g.size()) +
          (terms_cost(g) + coefficients_cost(g)) * static_cast<Cost>(f.size()));
    Sparse product;
    for (const auto& [a, a_coefficient] : f) {
        for (const auto& [b, b_coefficient] : g) add_term(product, multiply(a, b), a_coefficient * b_coefficient);
    }
    return product;
}

Sparse SparseRing::monic(const Sparse& f) {
    const Element& last = f.rbegin()->second;
    spend(8 * element_product_cost(state_of(last)));
    return multiply(f, constant(inverse(last)));
}

Sparse SparseRing::small_power(const Sparse& f, Word exponent) {
    return positive_power(
        copy(f), std::span{&exponent, 1}, [&](Sparse& a, const Sparse& b) { a = multiply(a, b); },
        [&](Sparse& a) { a = multiply(a, a); });
}

Sparse SparseRing::power(const Sparse& f, const Integer& exponent) {
    if (exponent.is_zero()) return one();
    if (f.empty()) return {};
    spend(static_cast<Cost>(bit_length(exponent)));
    Integer rest = reduced(exponent);
    if (f.size() == 1) {
        auto [monomial, coefficient] = *f.begin();
        spend(element_power_cost(state_of(coefficient), bit_length(rest)));
        Monomial raised;
        for (const auto& [v, inner] : monomial) {
            spend(200 + static_cast<Cost>(bit_length(inner) + bit_length(rest)));
            raised.emplace_back(v, reduced(v, inner * rest));
        }
        return {{std::move(raised), pow(coefficient, rest)}};
    }
    // A p-th power is taken term by term, so the cost lies in the exponent's digits in base p, not in its size.
    const Integer p{field_.characteristic()};
    Sparse result = one();
    for (Integer steps = 0; !rest.is_zero();) {
        spend(static_cast<Cost>(bit_length(rest)));
        steps += mpz_remove(mpz(rest), mpz(rest), mpz(p));
        const Word digit = residue(rest, field_.characteristic());
        rest -= digit;
        result = multiply(result, frobenius(small_power(f, digit), steps));
    }
    return result;
}

Integer SparseRing::frobenius_factor(std::size_t steps) {
    spend(field_bits(field_.characteristic(), steps));
    return integer_power(field_.characteristic(), steps);
}

Sparse SparseRing::frobenius(const Sparse& f, const Integer& steps) {
    if (!is_finite() && abs(steps) > limits::integer_bits) throw OverBudget{};
    const bool divides = !is_finite() && steps.sign() < 0;
    const std::size_t count = is_finite() ? residue(steps, field_.degree()) : low_word(steps);
    if (count == 0) return copy(f);
    const Integer factor = frobenius_factor(count);
    const auto factor_bits = static_cast<Cost>(bit_length(factor));

    Sparse image;
    for (const auto& [monomial, coefficient] : f) {
        spend(term_cost(monomial) + factor_bits * static_cast<Cost>(monomial.size()) +
              element_power_cost(state_of(coefficient), 32));
        Monomial moved;
        for (const auto& [v, exponent] : monomial) {
            if (const std::size_t degree = subfield_degree(v); divides && degree != 0) {
                moved.emplace_back(v, reduced(v, exponent * frobenius_factor(residue(steps, degree))));
                continue;
            }
            if (divides && !(exponent % factor).is_zero()) throw MissingRoots{count};
            moved.emplace_back(v, divides ? exponent / factor : reduced(v, exponent * factor));
        }
        add_term(image, std::move(moved), nimbers::frobenius(coefficient, steps));
    }
    return image;
}

Powers SparseRing::collect(const Sparse& f, Variable v) {
    spend(2 * terms_cost(f));
    Powers powers;
    for (const auto& [monomial, coefficient] : f) {
        auto [exponent, rest] = split_off(monomial, v);
        powers[std::move(exponent)].emplace(std::move(rest), coefficient);
    }
    return powers;
}

Sparse SparseRing::expand(const Powers& powers, Variable v) {
    Sparse f;
    for (const auto& [exponent, coefficient] : powers)
        f = add(std::move(f), multiply(coefficient, variable(v, exponent)));
    return f;
}

Sparse SparseRing::substitute(const Sparse& f, Variable v, const Element& value) {
    const Element small = in_smallest_level(value);
    Sparse result;
    for (const auto& [exponent, coefficient] : collect(f, v)) {
        spend(element_power_cost(state_of(small), bit_length(exponent)));
        result = add(std::move(result), multiply(coefficient, constant(pow(small, exponent))));
    }
    return result;
}

} // namespace nimbers::detail
