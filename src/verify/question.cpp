#include "verify/question.hpp"

#include <nimbers/field/tower.hpp>

#include "core/text.hpp"
#include "expression/evaluate/folding.hpp"
#include "expression/evaluate/subfield_constants.hpp"
#include "expression/syntax/rewrite.hpp"

#include <algorithm>
#include <set>

namespace nimbers::detail {
namespace {

/// In the ordinals, the finite nimbers, whose labels are the same there.
Field field_for_labels(const Arithmetic& where) {
    return std::holds_alternative<Field>(where) ? std::get<Field>(where) : Tower{2};
}

void read_literals_as_counts(Syntax& side, Word p) {
    for (Node& node : side.nodes) {
        if (node.is_plain_label()) set_literal(side, node, residue(side.literal(node), p));
    }
    for (Loop& loop : side.loops) read_literals_as_counts(loop.body, p);
}

/// Evaluator::check, with one more way out for a literal outside the field: 2*x in GF(2) most likely means x + x.
void check_side(const Syntax& side, const Field& field, Evaluator& evaluator) {
    try {
        evaluator.check(side);
    } catch (const DomainError& error) {
        if (!field.is_finite() || !error.place()) throw;
        for (const Node& node : side.nodes) {
            if (!node.is_plain_label() || node.begin != error.place()->offset || side.literal(node) < field.size())
                continue;
            DomainError explained{std::string{error.what()} + "\n--integers reads literals as 1 + 1 + ... + 1"};
            explained.set_place(node.place());
            throw DomainError{explained};
        }
        throw;
    }
}

Claim parse_identity(std::string_view text, IntegerNames parameters) {
    Claim claim = parse_claim(text, ClaimKind::conclusion, parameters);
    if (claim.relation == Relation::none) {
        throw ParseError{"the identity has no ==\nwrite both sides, as in x*y == y*x", text.size(), 0};
    }
    if (claim.relation >= Relation::less) {
        throw ParseError{"an identity has == or !=, and only an assumption may order integers",
                         claim.relation_place.offset, claim.relation_place.length};
    }
    return claim;
}

/// Puts in the value of each parameter that has one. Throws DomainError if the side is then undefined at every point.
void settle_parameters(Syntax& side, std::span<const Setting> parameters, Evaluator& evaluator) {
    std::vector<std::optional<Integer>> values(side.variables.size());
    for (const Setting& parameter : parameters) {
        const auto name = std::ranges::find(side.variables, parameter.name);
        if (name != side.variables.end() && !parameter.is_open) values[name - side.variables.begin()] = parameter.value;
    }
    side = with_literals(side, values);
    evaluator.check(side);
}

void renumber_variables(Syntax& side, const std::vector<std::string>& names) {
    for (Node& node : side.nodes) {
        if (node.operation != Operation::variable) continue;
        node.value = std::lower_bound(names.begin(), names.end(), side.variables[node.value]) - names.begin();
    }
    side.variables = names;
}

} // namespace

std::vector<const Syntax*> Claims::sides() const {
    std::vector<const Syntax*> all;
    if (!identity.left.nodes.empty()) all = {&identity.left, &identity.right};
    for (const Claim& assumption : assumptions) all.insert(all.end(), {&assumption.left, &assumption.right});
    return all;
}

Question::Question(std::string_view identity, const Arithmetic& where, VerifyOptions settings, const Job& job,
                   std::span<const Setting> parameters, Cost allowed_loop_work)
    : field{field_for_labels(where)}, in_ordinals{std::holds_alternative<Ordinals>(where)},
      options{std::move(settings)}, text{trim(identity)} {
    std::vector<std::string> integer_names(parameters.size());
    std::ranges::transform(parameters, integer_names.begin(), &Setting::name);
    if (in_ordinals) std::ranges::for_each(integer_names, check_not_omega);
    written.identity = checked_claim(parse_identity(identity, integer_names), where, options.integers, job);
    read_assumptions(integer_names, job);
    std::set<std::string> names;
    Cost sides_with_loops = 0;
    for (const Syntax* side : written.sides()) {
        names.insert(side->variables.begin(), side->variables.end());
        if (!side->loops.empty()) ++sides_with_loops;
    }
    loop_work = allowed_loop_work / std::max<Cost>(sides_with_loops, 1);
    for (const Setting& parameter : parameters) {
        parameter.is_open ? static_cast<void>(names.insert(parameter.name))
                          : static_cast<void>(names.erase(parameter.name));
    }
    if (names.size() > limits::identity_variables) {
        throw LimitExceeded{"the identity has " + std::to_string(names.size()) + " variables, and the limit is " +
                            std::to_string(limits::identity_variables)};
    }
    variables.assign(names.begin(), names.end());
    for (const Setting& parameter : parameters) {
        if (parameter.is_open)
            open.emplace(std::ranges::find(variables, parameter.name) - variables.begin(), parameter.value);
    }
    if (open.size() != parameters.size()) {
        Evaluator evaluator{where, job};
        const auto settle = [&](Claim& claim) {
            settle_parameters(claim.left, parameters, evaluator);
            settle_parameters(claim.right, parameters, evaluator);
        };
        settle(written.identity);
        std::ranges::for_each(written.assumptions, settle);
    }
    number_and_fold(job);
}

Question::Question(SidesFunction identity, std::size_t arity, const Field& where, VerifyOptions settings,
                   const Job& job)
    : field{where}, options{std::move(settings)}, text{"f("}, function{std::move(identity)} {
    for (std::size_t i = 0; i < arity; ++i) {
        variables.push_back(arity <= 3 ? std::string(1, "xyz"[i]) : "x" + std::to_string(i + 1));
        text += variables.back() + (i + 1 < arity ? ", " : ")");
    }
    if (!options.parameters.empty()) throw DomainError{"a function takes no parameters"};
    written.identity.relation = Relation::equal;
    read_assumptions({}, job);
    for (const Syntax* side : written.sides()) {
        for (const std::string& name : side->variables) {
            if (std::find(variables.begin(), variables.end(), name) != variables.end()) continue;
            throw DomainError{"an assumption has the variable " + quote(name) + ", and the function is " + text};
        }
    }
    number_and_fold(job);
}

void Question::read_assumptions(IntegerNames parameters, const Job& job) {
    for (std::string& assumption : options.assumptions) {
        written.assumptions.push_back(
            checked_claim(parse_assumption(assumption, parameters), arithmetic(), options.integers, job));
        assumption = std::string{trim(assumption)};
    }
}

void Question::number_and_fold(const Job& job) {
    Evaluator evaluator{arithmetic(), job, loop_work};
    const auto fold = [&](const Syntax& side) {
        Syntax result = fold_constants(side, evaluator);
        if (!side.loops.empty()) result = fold_constants(unroll_ranges(result, evaluator), evaluator);
        return result;
    };
    const auto prepare = [&](Claim& claim) {
        // A single point gains nothing from folding.
        if (variables.empty()) return claim;
        renumber_variables(claim.left, variables);
        renumber_variables(claim.right, variables);
        return Claim{fold(claim.left), fold(claim.right), claim.relation};
    };
    folded.identity = prepare(written.identity);
    for (Claim& assumption : written.assumptions) folded.assumptions.push_back(prepare(assumption));
    folding_work = evaluator.loop_work_done();
}

Question in_ordinal_subfield(Question question, std::size_t degree, const Job& job) {
    // A subfield up to this degree is made in a moment.
    constexpr std::size_t largest_degree = 4096;
    Claims& claims = question.folded;
    std::vector<Syntax*> sides{&claims.identity.left, &claims.identity.right};
    for (Claim& assumption : claims.assumptions) sides.insert(sides.end(), {&assumption.left, &assumption.right});
    question.field = rank_constants(sides, degree, largest_degree, Misfit::opaque, job);
    return question;
}

Claim parse_assumption(std::string_view text, IntegerNames parameters) {
    Claim claim = parse_claim(text, ClaimKind::condition, parameters);
    if (claim.relation == Relation::none) {
        throw ParseError{"the assumption has no == or !=\nwrite both sides, as in x != 0", text.size(), 0};
    }
    return claim;
}

Claim checked_claim(Claim claim, const Arithmetic& where, bool integers, const Job& job) {
    const Field field = field_for_labels(where);
    Evaluator evaluator{where, job};
    for (Syntax* side : {&claim.left, &claim.right}) {
        if (std::holds_alternative<Ordinals>(where)) read_omega(*side);
        if (integers) read_literals_as_counts(*side, field.characteristic());
        check_side(*side, field, evaluator);
    }
    return claim;
}

bool stand_in_relation(const Value& left, Relation relation, const Value& right) {
    if (relation < Relation::less) return (left == right) != (relation == Relation::not_equal);
    // An Ordinal is infinite, and so above every Integer.
    const std::strong_ordering order = left.index() != right.index() ? left.index() <=> right.index()
                                       : std::holds_alternative<Ordinal>(left)
                                           ? std::get<Ordinal>(left) <=> std::get<Ordinal>(right)
                                           : std::get<Integer>(left).compare(std::get<Integer>(right)) <=> 0;
    if (std::is_eq(order)) return relation == Relation::at_most || relation == Relation::at_least;
    return std::is_lt(order) == (relation == Relation::less || relation == Relation::at_most);
}

} // namespace nimbers::detail
