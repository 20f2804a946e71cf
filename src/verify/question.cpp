#include "verify/question.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <set>

namespace nimbers::detail {
namespace {

void set_literal(Syntax& syntax, Node& node, Integer value) {
    node.operation = Operation::literal;
    node.arity = 0;
    node.is_long = !fits_word(value);
    node.value = node.is_long ? syntax.long_literals.size() : low_word(value);
    if (node.is_long) syntax.long_literals.push_back(std::move(value));
}

/// Opposite order, degree or log, a side must be an integer too: `order(x) == 3*5` could mean 15 or a nim-product.
void read_side_as_integer(Syntax& side) {
    Node& root = side.nodes.back();
    if (root.operation == Operation::from_label) {
        side.nodes.pop_back();
    } else if (root.arity == 0) {
        root.sort = Sort::integer;
    } else {
        throw ParseError{"this side is an element of the field, and the other is an integer\n"
                         "put ordinary integer arithmetic in square brackets",
                         root.begin, root.end - root.begin};
    }
}

void read_literals_as_counts(Syntax& side, Word p) {
    for (Node& node : side.nodes) {
        if (node.is_plain_label()) set_literal(side, node, residue(side.literal(node), p));
    }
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

Claim checked_claim(Statement statement, const Field& field, bool integers, const Job& job) {
    Claim claim{std::move(statement.left), std::move(statement.right), statement.relation != Relation::not_equal};
    if (const Sort left = claim.left.nodes.back().sort; left != claim.right.nodes.back().sort) {
        read_side_as_integer(left == Sort::element ? claim.left : claim.right);
    }
    Evaluator evaluator{field, job};
    for (Syntax* side : {&claim.left, &claim.right}) {
        if (integers) read_literals_as_counts(*side, field.characteristic());
        check_side(*side, field, evaluator);
    }
    return claim;
}

Claim parse_identity(std::string_view text, const Field& field, bool integers, const Job& job) {
    Statement statement;
    parse_statement(text, statement);
    if (statement.relation == Relation::none) {
        throw ParseError{"the identity has no ==\nwrite both sides, as in x*y == y*x", text.size(), 0};
    }
    if (statement.relation == Relation::not_equal) {
        throw ParseError{"an identity has ==, and only an assumption may have !=", statement.relation_place.offset,
                         statement.relation_place.length};
    }
    return checked_claim(std::move(statement), field, integers, job);
}

void renumber_variables(Syntax& side, const std::vector<std::string>& names) {
    for (Node& node : side.nodes) {
        if (node.operation != Operation::variable) continue;
        node.value = std::lower_bound(names.begin(), names.end(), side.variables[node.value]) - names.begin();
    }
    side.variables = names;
}

/// For the first node of each largest constant subtree, that subtree's root.
std::vector<std::optional<std::uint32_t>> constant_subtrees(const Syntax& side) {
    std::vector<std::optional<std::uint32_t>> roots(side.nodes.size());
    for (auto end = static_cast<std::uint32_t>(side.nodes.size()); end > 0;) {
        const std::uint32_t index = end - 1;
        const Node& node = side.nodes[index];
        end = node.varies ? index : node.first;
        if (!node.varies) roots[end] = index;
    }
    return roots;
}

std::optional<Integer> constant_value(const Syntax& side, std::uint32_t root, Evaluator& evaluator) {
    try {
        return label_of(evaluator.evaluate(side, root, {}));
    } catch (const DomainError&) {
        return std::nullopt;
    } catch (const LimitExceeded&) {
        return std::nullopt;
    }
}

Syntax fold_constants(const Syntax& side, Evaluator& evaluator) {
    constexpr std::size_t max_folded_bits = std::size_t{1} << 30;
    Syntax folded{side.text, {}, side.long_literals, side.variables};
    const auto constants = constant_subtrees(side);
    std::vector<std::uint32_t> moved_to(side.nodes.size());
    std::size_t folded_bits = 0;
    for (std::uint32_t index = 0; index < side.nodes.size(); ++index) {
        moved_to[index] = static_cast<std::uint32_t>(folded.nodes.size());
        std::optional<Integer> value;
        if (constants[index] && folded_bits < max_folded_bits)
            value = constant_value(side, *constants[index], evaluator);
        if (value) index = *constants[index];
        Node node = side.nodes[index];
        node.first = moved_to[node.first];
        if (value) {
            folded_bits += bit_length(*value);
            set_literal(folded, node, std::move(*value));
        }
        folded.nodes.push_back(node);
    }
    return folded;
}

} // namespace

std::vector<const Syntax*> Claims::sides() const {
    std::vector<const Syntax*> all;
    if (!identity.left.nodes.empty()) all = {&identity.left, &identity.right};
    for (const Claim& assumption : assumptions) all.insert(all.end(), {&assumption.left, &assumption.right});
    return all;
}

Question::Question(std::string_view identity, const Field& where, VerifyOptions settings, const Job& job)
    : field{where}, options{std::move(settings)}, text{trim(identity)} {
    written.identity = parse_identity(identity, field, options.integers, job);
    read_assumptions(job);
    std::set<std::string> names;
    for (const Syntax* side : written.sides()) names.insert(side->variables.begin(), side->variables.end());
    if (names.size() > limits::identity_variables) {
        throw LimitExceeded{"the identity has " + std::to_string(names.size()) + " variables, and the limit is " +
                            std::to_string(limits::identity_variables)};
    }
    variables.assign(names.begin(), names.end());
    number_and_fold(job);
}

Question::Question(SidesFunction identity, std::size_t arity, const Field& where, VerifyOptions settings,
                   const Job& job)
    : field{where}, options{std::move(settings)}, text{"f("}, function{std::move(identity)} {
    for (std::size_t i = 0; i < arity; ++i) {
        variables.push_back(arity <= 3 ? std::string(1, "xyz"[i]) : "x" + std::to_string(i + 1));
        text += variables.back() + (i + 1 < arity ? ", " : ")");
    }
    read_assumptions(job);
    for (const Syntax* side : written.sides()) {
        for (const std::string& name : side->variables) {
            if (std::find(variables.begin(), variables.end(), name) != variables.end()) continue;
            throw DomainError{"an assumption has the variable " + quote(name) + ", and the function is " + text};
        }
    }
    number_and_fold(job);
}

void Question::read_assumptions(const Job& job) {
    for (std::string& assumption : options.assumptions) {
        written.assumptions.push_back(parse_assumption(assumption, field, options.integers, job));
        assumption = std::string{trim(assumption)};
    }
}

void Question::number_and_fold(const Job& job) {
    Evaluator evaluator{field, job};
    const auto prepare = [&](Claim& claim) {
        // A single point gains nothing from folding.
        if (variables.empty()) return claim;
        renumber_variables(claim.left, variables);
        renumber_variables(claim.right, variables);
        return Claim{fold_constants(claim.left, evaluator), fold_constants(claim.right, evaluator), claim.equal};
    };
    folded.identity = prepare(written.identity);
    for (Claim& assumption : written.assumptions) folded.assumptions.push_back(prepare(assumption));
}

Claim parse_assumption(std::string_view text, const Field& field, bool integers, const Job& job) {
    Statement statement;
    parse_statement(text, statement);
    if (statement.relation == Relation::none) {
        throw ParseError{"the assumption has no == or !=\nwrite both sides, as in x != 0", text.size(), 0};
    }
    return checked_claim(std::move(statement), field, integers, job);
}

} // namespace nimbers::detail
