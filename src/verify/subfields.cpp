#include "verify/subfields.hpp"

#include <nimbers/core/limits.hpp>
#include <nimbers/field/tower.hpp>

#include "expression/syntax/rewrite.hpp"

namespace nimbers::detail {
namespace {

/// d, if the two sides say that d Frobenius steps fix the variable that `call` starts with; otherwise 0.
Integer fixing_steps(const Syntax& call, const Syntax& other, Word p) {
    const std::vector<Node>& nodes = call.nodes;
    const Node& value = other.nodes.back();
    const Operation operation = nodes.back().operation;
    if (nodes.front().operation != Operation::variable || nodes.size() > 3) return 0;
    if (operation == Operation::degree)
        return nodes.size() == 2 && value.operation == Operation::literal ? other.literal(value) : 0;
    if (value.operation != Operation::variable || value.value != nodes.front().value || value.sort != Sort::element)
        return 0;
    if (operation == Operation::frobenius && nodes.size() == 2) return 1;
    if (nodes.size() != 3 || nodes[1].operation != Operation::literal) return 0;
    Integer number = call.literal(nodes[1]);
    if (operation == Operation::frobenius) return number;
    if (operation != Operation::power || number <= 0) return 0;
    const std::size_t steps = mpz_remove(mpz(number), mpz(number), mpz(Integer{p}));
    return number == 1 ? steps : 0;
}

} // namespace

// What both d and n steps fix, gcd(d, n) steps do; and each element of a tower is fixed by a power of two.
std::map<std::size_t, std::size_t> assumed_subfields(const Question& question) {
    const Field& field = question.field;
    const auto tower = field.as<Tower>();
    const Integer whole = tower ? Integer{2} << tower->top_level() : Integer{field.degree()};
    std::map<std::size_t, std::size_t> degrees;
    const auto read = [&](const Syntax& call, const Syntax& other) {
        const std::size_t v = call.nodes.front().value;
        const Integer steps = abs(fixing_steps(call, other, field.characteristic()));
        // The ordinals have a subfield of every degree. To leave one out only leaves more points.
        const Integer d = !question.in_ordinals ? gcd(steps, whole) : steps <= limits::label_bits ? steps : 0;
        if (d != (question.in_ordinals ? 0 : whole)) degrees[v] = low_word(gcd(d, Integer{degrees[v]}));
    };
    for (const Claim& claim : question.folded.assumptions) {
        if (claim.relation != Relation::equal) continue;
        read(claim.left, claim.right);
        read(claim.right, claim.left);
    }
    return degrees;
}

Question membership_question(const Question& question, const Syntax& side, std::uint32_t index) {
    Claim claim{{side.text, {}, side.long_literals, side.variables, side.loops}, {}, Relation::equal};
    const auto append_operand = [&](std::uint32_t position) {
        const std::uint32_t root = side.operand(index, position);
        for (std::uint32_t i = side.nodes[root].first; i <= root; ++i) append_node(claim.left, side.nodes[i]);
    };
    append_operand(0);
    claim.right = claim.left;
    append_operand(2);
    Node steps = side.nodes[index];
    steps.operation = Operation::frobenius;
    steps.arity = 2;
    append_node(claim.left, steps);

    Question membership = question;
    membership.written.identity = claim;
    membership.folded.identity = std::move(claim);
    return membership;
}

} // namespace nimbers::detail
