#include "verify/symbolic/exponents.hpp"

#include <nimbers/algebra/elements.hpp>

#include <algorithm>

namespace nimbers::detail {
namespace {

constexpr std::size_t most_exponent_terms = 64;
constexpr std::size_t longest_coefficient_bits = 1 << 17;

bool is_power_of_p(const std::pair<Variable, Integer>& factor) {
    return factor.first % 2 == 1;
}

Monomial product_of_exponents(const Monomial& a, const Monomial& b) {
    std::map<Variable, Integer> powers{a.begin(), a.end()};
    for (const auto& [v, power] : b) powers[v] += power;
    std::erase_if(powers, [](const auto& factor) { return factor.second.is_zero(); });
    return {powers.begin(), powers.end()};
}

} // namespace

Exponent::Exponent(const Integer& constant) {
    add_term({}, constant);
}

Exponent Exponent::parameter(Variable v, const Integer& start) {
    Exponent sum{start};
    sum.add_term({{2 * v, 1}}, 1);
    return sum;
}

void Exponent::add_term(const Monomial& monomial, const Integer& coefficient) {
    if ((terms_[monomial] += coefficient).is_zero()) terms_.erase(monomial);
}

std::optional<Integer> Exponent::constant() const {
    if (terms_.empty()) return 0;
    return terms_.rbegin()->first.empty() ? std::optional{terms_.begin()->second} : std::nullopt;
}

Exponent Exponent::part(int sign) const {
    Exponent result;
    for (const auto& [monomial, coefficient] : terms_) {
        if (coefficient.sign() == sign) result.add_term(monomial, abs(coefficient));
    }
    return result;
}

std::optional<Exponent> Exponent::apply(Operation operation, const Exponent& a, const Exponent& b, Word p) {
    Exponent result;
    switch (operation) {
    case Operation::add:
    case Operation::subtract:
        result = a;
        for (const auto& [monomial, c] : b.terms_) result.add_term(monomial, operation == Operation::add ? c : -c);
        break;
    case Operation::multiply:
        for (const auto& [m, c] : a.terms_) {
            for (const auto& [k, d] : b.terms_) result.add_term(product_of_exponents(m, k), c * d);
        }
        break;
    case Operation::divide: {
        const Integer divisor = b.constant().value_or(0);
        if (divisor.is_zero()) return std::nullopt;
        for (const auto& [monomial, c] : a.terms_) {
            if (!(c % divisor).is_zero()) return std::nullopt;
            result.add_term(monomial, c / divisor);
        }
        break;
    }
    case Operation::power: return power(a, b, p);
    default: return std::nullopt;
    }
    const auto is_long = [](const auto& term) { return bit_length(term.second) > longest_coefficient_bits; };
    if (result.terms_.size() > most_exponent_terms || std::ranges::any_of(result.terms_, is_long)) return std::nullopt;
    return result;
}

std::optional<Exponent> Exponent::power(const Exponent& base, const Exponent& exponent, Word p) {
    if (!exponent.part(-1).terms_.empty()) return std::nullopt;
    if (const std::optional<Integer> count = exponent.constant()) {
        if (*count > most_exponent_terms) return std::nullopt;
        std::optional<Exponent> result{Integer{1}};
        for (Word i = 0; result && i < *count; ++i) result = apply(Operation::multiply, *result, base, p);
        return result;
    }
    Integer rest = base.constant().value_or(0);
    if (rest <= 1) return std::nullopt;
    const Integer digits{mpz_remove(mpz(rest), mpz(rest), mpz(Integer{p}))};
    const std::optional<Exponent> scaled = apply(Operation::multiply, exponent, digits, p);
    const auto steps = scaled && rest == 1 ? scaled->as_frobenius_steps() : std::nullopt;
    if (!steps || steps->second > longest_coefficient_bits / 32) return std::nullopt;
    Exponent result;
    result.add_term(steps->first, integer_power(p, low_word(steps->second)));
    return result;
}

std::optional<std::pair<Monomial, Integer>> Exponent::as_frobenius_steps() const {
    std::pair<Monomial, Integer> steps;
    for (const auto& [monomial, coefficient] : terms_) {
        if (monomial.empty()) {
            steps.second = coefficient;
        } else if (monomial.size() == 1 && monomial.front().second == 1 && !is_power_of_p(monomial.front())) {
            steps.first.emplace_back(monomial.front().first + 1, coefficient);
        } else {
            return std::nullopt;
        }
    }
    return steps;
}

Sparse OpenPowers::raise(const Sparse& f, const Monomial& m) {
    if (m.empty()) return ring_->copy(f);
    const bool is_frobenius = std::ranges::all_of(m, is_power_of_p);
    if (f.empty() && !is_frobenius) return variable_for({f, m});
    Sparse total;
    for (const auto& [monomial, coefficient] : is_frobenius ? f : names_->as_term(f)) {
        Sparse term = ring_->constant(coefficient);
        if (term != (is_frobenius ? ring_->frobenius(term, 1) : ring_->one())) {
            const Integer steps{names_->root_steps()};
            term = ring_->frobenius(variable_for({ring_->frobenius(term, -steps), m}), steps);
        }
        for (const auto& [v, exponent] : monomial)
            term = ring_->multiply(term, ring_->power(raise_variable(v, m), exponent));
        total = ring_->add(std::move(total), std::move(term));
    }
    return total;
}

Sparse OpenPowers::raise_variable(Variable v, const Monomial& m) {
    if (const auto known = powers_.find(v); known != powers_.end()) {
        return variable_for({known->second.first, product_of_exponents(known->second.second, m)});
    }
    const Sparse* const sum = names_->definition(v);
    if (sum != nullptr && names_->root_steps() == 0 && std::ranges::all_of(m, is_power_of_p)) return raise(*sum, m);
    return variable_for({ring_->variable(v), m});
}

Sparse OpenPowers::variable_for(Power power) {
    auto& [base, m] = power;
    ring_->spend(2000);
    // In a field of degree d, to raise to p^d changes nothing; and a power stays in the field of its base.
    const std::size_t d = base.empty()        ? 1
                          : is_constant(base) ? degree(base.begin()->second)
                                              : ring_->subfield_degree(base.begin()->first.front().first);
    for (auto& factor : m) {
        if (d != 0 && is_power_of_p(factor)) factor.second = residue(factor.second, d);
    }
    m = product_of_exponents(m, {});
    if (m.empty()) return base;
    const auto [entry, is_new] = variables_.try_emplace(power);
    if (is_new) {
        entry->second = names_->fresh();
        if (d != 0) ring_->confine(entry->second, d);
        powers_.emplace(entry->second, std::move(power));
    }
    return ring_->variable(entry->second);
}

Sparse OpenPowers::power_of_zero(const Exponent& exponent) {
    const auto [entry, is_new] = powers_of_zero_.try_emplace(exponent.terms());
    if (is_new) entry->second = names_->fresh();
    return names_->value(entry->second);
}

std::optional<Sparse> OpenPowers::as_element(const Exponent& exponent) {
    Sparse total;
    for (const auto& [monomial, coefficient] : exponent.terms()) {
        if (std::ranges::any_of(monomial, is_power_of_p)) return std::nullopt;
        Sparse term = ring_->constant(ring_->field().from_integer(coefficient));
        for (const auto& [v, power] : monomial) {
            ring_->confine(v / 2, 1);
            term = ring_->multiply(term, ring_->variable(v / 2, power));
        }
        total = ring_->add(std::move(total), std::move(term));
    }
    return total;
}

void OpenPowers::raise_domain() {
    std::set<Monomial> exponents;
    for (const auto& [v, power] : powers_) exponents.insert(power.second);
    System& domain = names_->domain();
    for (const Sparse& equation : std::vector{domain.zero}) {
        for (const Monomial& m : exponents) {
            if (std::ranges::all_of(m, is_power_of_p)) {
                domain.zero.push_back(raise(equation, m));
            } else if (equation.size() == 2) {
                const Sparse monic = ring_->monic(equation);
                domain.zero.push_back(
                    ring_->subtract(raise({*monic.rbegin()}, m), raise(ring_->negate({*monic.begin()}), m)));
            }
        }
    }
    for (const auto& [v, power] : powers_) {
        if (names_->is_nonzero(power.first)) domain.nonzero.push_back(ring_->variable(v));
    }
}

} // namespace nimbers::detail
