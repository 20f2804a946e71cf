#include "verify/symbolic/translator.hpp"

#include <nimbers/core/limits.hpp>

#include "core/text.hpp"
#include "expression/evaluate/folding.hpp"
#include "expression/syntax/rewrite.hpp"
#include "verify/subfields.hpp"
#include "verify/symbolic/binomials.hpp"

#include <bit>

namespace nimbers::detail {
namespace {

template <class T>
T pop_last(std::vector<T>& stack) {
    T top = std::move(stack.back());
    stack.pop_back();
    return top;
}

bool is_multiplicative(Operation operation) {
    return operation == Operation::multiply || operation == Operation::divide || operation == Operation::inverse ||
           operation == Operation::negate || operation == Operation::power || operation == Operation::frobenius;
}

} // namespace

Translator::Translator(const Question& question, SparseRing& ring, Expansion expansion, NormalForm& form,
                       Choices& choices)
    : question_{&question}, field_{question.field}, ring_{&ring}, expansion_{expansion}, form_{&form},
      names_{static_cast<Variable>(question.variables.size()), ring, form, choices}, traces_{names_}, powers_{names_} {
    if (!is_structured()) return;
    for (const auto& [v, degree] : assumed_subfields(question)) ring.confine(static_cast<Variable>(v), degree);
}

void Translator::assume(const Claim& claim) {
    try {
        const bool is_equation = claim.relation == Relation::equal;
        if (is_equation &&
            (assume_order_or_degree(claim.left, claim.right) || assume_order_or_degree(claim.right, claim.left)))
            return;
        Sparse numerator = difference(claim);
        (is_equation ? form_->domain.zero : form_->domain.nonzero).push_back(std::move(numerator));
    } catch (const NoNormalForm&) {
        form_->has_every_assumption = false;
    }
}

/// An element of order k has a^k = 1, and one of degree k is fixed by k Frobenius steps.
bool Translator::assume_order_or_degree(const Syntax& call, const Syntax& number) {
    const Operation operation = call.nodes.back().operation;
    if (!is_structured() || (operation != Operation::order && operation != Operation::degree)) return false;
    if (number.nodes.back().operation != Operation::literal) return false;
    const Integer k = abs(number.literal(number.nodes.back()));
    const Fraction a = translate(call, call.root() - 1);
    role_ = {};
    Fraction zero = operation == Operation::order ? sum(power(a, k), negative(whole(ring_->one())))
                                                  : sum(frobenius(a, k), negative(a));
    form_->domain.zero.push_back(std::move(zero.above));
    return true;
}

Sparse Translator::difference(const Claim& claim) {
    // Where two powers are to be equal, their bases are named, which makes the equation a binomial.
    const auto is_power = [](const Syntax& side) {
        return side.nodes.back().operation == Operation::power || side.nodes.back().operation == Operation::literal;
    };
    const bool is_equation = (claim.relation == Relation::equal) != (&claim == &question_->folded.identity);
    const bool as_terms = is_equation && is_power(claim.left) && is_power(claim.right);
    Fraction left = translate(claim.left, claim.left.root(), as_terms);
    return sum(std::move(left), negative(translate(claim.right, claim.right.root(), as_terms))).above;
}

void Translator::draw_consequences() {
    lower_binomials(form_->domain.zero, *ring_);
    powers_.raise_domain();
    if (ring_->is_finite()) traces_.trace_equations();
}

/// One for each node up to the root.
std::vector<Translator::Role> Translator::roles(const Syntax& syntax, std::uint32_t root, bool as_term) const {
    std::vector<Role> roles(root + 1);
    roles[root].is_factor = as_term;
    for (std::uint32_t end = root + 1; end > syntax.nodes[root].first; --end) {
        const Node& node = syntax.nodes[end - 1];
        const Role own = roles[end - 1];
        bool wants_factors = node.operation == Operation::norm || (own.is_factor && is_multiplicative(node.operation));
        if (node.operation == Operation::power) {
            const Node& exponent = syntax.nodes[end - 2];
            const bool is_negative = exponent.operation == Operation::literal && syntax.literal(exponent).sign() < 0;
            wants_factors = wants_factors || exponent.varies || (own.is_traced && is_negative);
        }
        const bool inverts_last = node.operation == Operation::divide || node.operation == Operation::inverse;
        std::uint32_t operand = end - 2;
        for (std::uint32_t i = 0; i < node.arity; ++i, operand = syntax.nodes[operand].first - 1) {
            roles[operand] = {own.is_traced || (node.operation == Operation::trace && ring_->is_finite()),
                              wants_factors || (own.is_traced && inverts_last && i == 0)};
        }
    }
    return roles;
}

Fraction Translator::translate(const Syntax& syntax, std::uint32_t root, bool as_term) {
    const std::vector<Role> all = is_structured() ? roles(syntax, root, as_term) : std::vector<Role>{};
    for (std::uint32_t index = syntax.nodes[root].first; index <= root; ++index) {
        const Node& node = syntax.nodes[index];
        ring_->spend(200);
        if (node.sort == Sort::integer) {
            if (index == root) throw NoNormalForm{"the integer " + quote(syntax.text_of(node)) + " has no normal form"};
            integers_.push_back(integer_step(syntax, node));
            continue;
        }
        role_ = is_structured() ? all[index] : Role{};
        Fraction value = step(syntax, node);
        if (is_structured() && all[index].is_factor && !is_multiplicative(node.operation)) {
            value = {names_.as_term(value.above), names_.as_term(value.below)};
        }
        fractions_.push_back(std::move(value));
    }
    return pop_last(fractions_);
}

Exponent Translator::integer_step(const Syntax& syntax, const Node& node) {
    if (node.operation == Operation::literal) return syntax.literal(node);
    std::optional<Exponent> result;
    if (is_structured() && node.operation == Operation::variable && question_->open.contains(node.value)) {
        result = Exponent::parameter(static_cast<Variable>(node.value), question_->open.at(node.value));
    } else if (is_structured() && node.arity != 0 && node.operation <= Operation::power) {
        const Exponent last = pop_last(integers_);
        const bool negates = node.operation == Operation::negate;
        const Exponent first = negates ? Exponent{} : pop_last(integers_);
        ring_->spend(2000 * static_cast<Cost>((1 + first.terms().size()) * (1 + last.terms().size())));
        result = Exponent::apply(negates ? Operation::subtract : node.operation, first, last, field_.characteristic());
    }
    if (!result) throw NoNormalForm{"the integer " + quote(syntax.text_of(node)) + " has no normal form"};
    return *std::move(result);
}

Fraction Translator::step(const Syntax& syntax, const Node& node) {
    switch (node.operation) {
    case Operation::literal: return whole(ring_->constant(field_.element(syntax.literal(node))));
    case Operation::variable: return whole(names_.value(static_cast<Variable>(node.value)));
    case Operation::opaque: return whole(names_.opaque(node.value));
    case Operation::negate: return negative(pop_last(fractions_));
    case Operation::inverse: return reciprocal(pop_last(fractions_));
    case Operation::add:
    case Operation::subtract: {
        Fraction last = node.operation == Operation::add ? pop_last(fractions_) : negative(pop_last(fractions_));
        return sum(pop_last(fractions_), std::move(last));
    }
    case Operation::multiply:
    case Operation::divide: {
        const Fraction last =
            node.operation == Operation::multiply ? pop_last(fractions_) : reciprocal(pop_last(fractions_));
        return product(pop_last(fractions_), last);
    }
    case Operation::times:
        if (auto count = powers_.as_element(pop_last(integers_)))
            return product(pop_last(fractions_), whole(*std::move(count)));
        break;
    case Operation::power: return open_power(pop_last(fractions_), pop_last(integers_));
    case Operation::frobenius:
        if (const auto steps = (node.arity == 2 ? pop_last(integers_) : Exponent{1}).as_frobenius_steps()) {
            Fraction a = frobenius(pop_last(fractions_), steps->second);
            if (steps->first.empty()) return a;
            return {powers_.raise(a.above, steps->first), powers_.raise(a.below, steps->first)};
        }
        break;
    case Operation::trace:
    case Operation::norm:
        if (auto value = trace_or_norm(node)) return *std::move(value);
        break;
    case Operation::sqrt:
        if (field_.characteristic() == 2) return frobenius(pop_last(fractions_), -1);
        if (is_structured()) return square_root(pop_last(fractions_));
        break;
    case Operation::sum:
        if (auto value = sum_over_field(syntax, node)) return *std::move(value);
        break;
    default: break;
    }
    throw NoNormalForm{quote(syntax.text_of(node)) + " has no normal form"};
}

/// Under a trace, where a polynomial is needed, 1/f is f^(q-2).
Fraction Translator::reciprocal(Fraction a) {
    if (role_.is_traced) a.above = names_.as_term(a.above);
    form_->domain.nonzero.push_back(ring_->copy(a.above));
    if (role_.is_traced) return whole(ring_->multiply(a.below, ring_->power(a.above, field_.size() - 2)));
    return {std::move(a.below), std::move(a.above)};
}

Fraction Translator::sum(Fraction a, Fraction b) {
    if (a.below == b.below) return {ring_->add(std::move(a.above), std::move(b.above)), std::move(a.below)};
    return {ring_->add(ring_->multiply(a.above, b.below), ring_->multiply(b.above, a.below)),
            ring_->multiply(a.below, b.below)};
}

Fraction Translator::product(const Fraction& a, const Fraction& b) {
    return {ring_->multiply(a.above, b.above), ring_->multiply(a.below, b.below)};
}

Fraction Translator::frobenius(const Fraction& a, const Integer& steps) {
    return {ring_->frobenius(a.above, steps), ring_->frobenius(a.below, steps)};
}

Fraction Translator::power(Fraction a, const Integer& exponent) {
    if (exponent.sign() < 0) a = reciprocal(std::move(a));
    const Integer magnitude = ring_->reduced(abs(exponent));
    const auto raise = [&](const Sparse& f) {
        if (!swells(f, magnitude)) return ring_->power(f, magnitude);
        return ring_->power(is_structured() ? names_.as_term(f) : names_.named(f), magnitude);
    };
    return {raise(a.above), raise(a.below)};
}

/// A positive exponent just below q - 1 gives 0 at 0, and elsewhere what a short negative one does.
Fraction Translator::power_by_cases(Fraction a, const Integer& exponent) {
    constexpr int shortest_negative = -64;
    if (!is_structured() || role_.is_traced || !ring_->is_finite() || exponent.sign() <= 0)
        return power(std::move(a), exponent);
    const Integer positive = ring_->reduced(exponent);
    const Integer other = positive - (field_.size() - 1);
    if (other < shortest_negative || -other >= positive) return power(std::move(a), exponent);
    return names_.vanishes(a.above) ? whole({}) : power(std::move(a), other);
}

/// a^(m + k) = a^m a^k if m and k are natural numbers, or if a is not zero.
Fraction Translator::open_power(Fraction a, const Exponent& exponent) {
    if (const std::optional<Integer> constant = exponent.constant()) return power_by_cases(std::move(a), *constant);
    const auto natural_power = [&](const Fraction& base, const Exponent& natural) {
        Fraction total = whole(ring_->one());
        for (const auto& [m, count] : natural.terms()) {
            total = product(total, power({powers_.raise(base.above, m), powers_.raise(base.below, m)}, count));
        }
        return total;
    };
    const Exponent added = exponent.part(1);
    const Exponent taken = exponent.part(-1);
    if (taken.terms().empty()) return natural_power(a, added);
    const bool is_negative = added.terms().empty() && taken.terms().contains({});
    if (!is_negative && names_.vanishes(a.above)) return whole(powers_.power_of_zero(exponent));
    const Fraction first = natural_power(a, added);
    return product(first, natural_power(reciprocal(std::move(a)), taken));
}

/// A variable s with s^2 = a, which holds of the root that sqrt gives wherever it gives one.
Fraction Translator::square_root(const Fraction& a) {
    for (const auto& [known, root] : roots_) {
        if (ring_->multiply(known.above, a.below) == ring_->multiply(a.above, known.below))
            return whole(names_.value(root));
    }
    const Sparse root = names_.value(roots_.emplace_back(a, names_.fresh()).second);
    form_->domain.zero.push_back(ring_->subtract(ring_->multiply(ring_->power(root, 2), a.below), a.above));
    return whole(root);
}

std::optional<Fraction> Translator::trace_or_norm(const Node& node) {
    const std::optional<Integer> from = node.arity == 3 ? pop_last(integers_).constant() : Integer{field_.degree()};
    const std::optional<Integer> to = node.arity >= 2 ? pop_last(integers_).constant() : Integer{1};
    if (!from || !to || *to <= 0 || *from <= 0 || *from > limits::label_bits || *from % *to != 0) return std::nullopt;
    const std::size_t n = low_word(*from);
    const std::size_t d = low_word(*to);
    if (ring_->is_finite() ? field_.degree() % n != 0 : !ring_->is_over_closure() && !std::has_single_bit(n))
        return std::nullopt;

    Fraction a = pop_last(fractions_);
    if (node.arity == 3) {
        Sparse moved = sum(frobenius(a, n), negative(a)).above;
        if (!moved.empty()) form_->domain.zero.push_back(std::move(moved));
    }
    const Word p = field_.characteristic();
    if (node.operation == Operation::norm)
        return power(std::move(a), (integer_power(p, n) - 1) / (integer_power(p, d) - 1));
    if (is_structured() && ring_->is_finite() && a.below == ring_->one() && traces_.lies_in(a.above, n)) {
        return whole(traces_.trace(a.above, n, d));
    }
    return sum_of_conjugates(std::move(a), n, d);
}

Fraction Translator::sum_of_conjugates(Fraction a, std::size_t n, std::size_t d) {
    if (swells(a.below, integer_power(field_.characteristic(), n) - 1)) a.below = names_.named(a.below);
    Fraction total = whole({});
    for (std::size_t steps = 0; steps < n; steps += d) total = sum(std::move(total), frobenius(a, steps));
    return total;
}

/// Over GF(q), t^k sums to -1 if k is q - 1, and to 0 for every natural k below. The body is expanded in full, since a
/// new variable or a case could hide a t.
std::optional<Fraction> Translator::sum_over_field(const Syntax& syntax, const Node& node) {
    const Loop& loop = syntax.loops[node.value];
    if (!is_structured() || !loop.over_field) return std::nullopt;
    const Variable t = names_.fresh();
    const Syntax free = replace_subtrees(loop.body, [&](std::uint32_t index) -> std::optional<Leaf> {
        const Node& use = loop.body.nodes[index];
        if (use.operation != Operation::variable) return std::nullopt;
        if (use.value == 0) return VariableIndex{t};
        const Node& leaf = syntax.nodes[node.first + use.value - 1];
        return leaf.operation == Operation::literal ? Leaf{syntax.literal(leaf)} : VariableIndex{leaf.value};
    });
    for (std::uint32_t i = 0; i < node.arity; ++i) {
        syntax.nodes[node.first + i].sort == Sort::element ? fractions_.pop_back() : integers_.pop_back();
    }
    Evaluator evaluator{field_, {}, 0};
    const Syntax body = fold_constants(free, evaluator);
    NormalForm conditions;
    Choices none;
    Fraction a = Translator{*question_, *ring_, Expansion::full, conditions, none}.translate(body, body.root());
    if (degrees(a.below).contains(t) || role_.is_traced) return std::nullopt;
    return negative({ring_->collect(a.above, t)[field_.size() - 1], std::move(a.below)});
}

/// Whether to name f before it is raised: each unit of the exponent's digits can multiply the number of terms.
bool Translator::swells(const Sparse& f, Integer exponent) {
    constexpr Cost few_terms = 256;
    if (expansion_ == Expansion::full || f.size() < 2) return false;
    const Integer p{field_.characteristic()};
    Cost terms = 1;
    for (int units = 0; !exponent.is_zero(); --exponent) {
        ring_->spend(static_cast<Cost>(bit_length(exponent)));
        mpz_remove(mpz(exponent), mpz(exponent), mpz(p));
        terms *= static_cast<Cost>(f.size());
        if (++units > 1 && terms > few_terms) return true;
    }
    return false;
}

} // namespace nimbers::detail
