#include "verify/symbolic/proof.hpp"

#include "verify/symbolic/elimination.hpp"
#include "verify/symbolic/names.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// To leave out equations leaves more points. Those between new variables alone are quick to use, and often enough.
bool has_no_solution(System system, SparseRing& ring, Variable first_name) {
    const auto is_among_names = [&](const Sparse& f) {
        return is_constant(f) || degrees(f).begin()->first >= first_name;
    };
    System part{{}, system.nonzero};
    std::ranges::copy_if(system.zero, std::back_inserter(part.zero), is_among_names);
    if (part.zero.size() != system.zero.size() && eliminate(std::move(part), ring, first_name).open_cases.empty())
        return true;
    return eliminate(std::move(system), ring, first_name).open_cases.empty();
}

} // namespace

bool has_structure(const Question& question) {
    if (question.function) return false;
    const Claims& claims = question.folded;
    const auto is_equation = [](const Claim& claim) { return claim.relation == Relation::equal; };
    if (!is_equation(claims.identity) || std::ranges::any_of(claims.assumptions, is_equation)) return true;
    return std::ranges::any_of(claims.sides(), [&](const Syntax* side) {
        return std::ranges::any_of(side->nodes, [&](const Node& node) {
            const bool is_high = node.operation == Operation::literal && node.sort == Sort::integer &&
                                 question.field.is_finite() && !question.in_ordinals &&
                                 2 * abs(side->literal(node)) >= question.field.size() - 1;
            return is_high || node.operation == Operation::trace || node.operation == Operation::norm ||
                   node.operation == Operation::sqrt || node.operation == Operation::sum;
        });
    });
}

System counterexamples_of(const Question& question, const NormalForm& form) {
    System system = form.domain;
    std::vector<Sparse>& list = question.folded.identity.relation == Relation::equal ? system.nonzero : system.zero;
    list.insert(list.begin(), *form.numerator);
    return system;
}

std::string reason_for_proof(const Question& question, bool sides_are_the_same) {
    if (question.folded.identity.relation != Relation::equal) return "the equation of the sides has no solution";
    return sides_are_the_same ? "both sides have the same normal form"
                              : "the difference of the sides reduces to 0 under the conditions";
}

std::optional<std::string> prove_from_structure(const Question& question, SparseRing& ring) {
    const auto first_name = static_cast<Variable>(question.variables.size());
    for (std::size_t root_steps = 0;;) {
        try {
            bool sides_are_the_same = true;
            Choices choices;
            do {
                const NormalForm form = structured_form(question, ring, choices, root_steps);
                if (!form.numerator) return std::nullopt;
                System system = form.domain;
                if (question.folded.identity.relation == Relation::equal) system = counterexamples_of(question, form);
                if (!has_no_solution(std::move(system), ring, first_name)) return std::nullopt;
                sides_are_the_same = sides_are_the_same && form.numerator->empty() && !choices.has_split();
            } while (choices.advance());
            return reason_for_proof(question, sides_are_the_same);
        } catch (const MissingRoots& missing) {
            // Other polynomials may split in other ways, so every case starts again.
            root_steps += std::max(root_steps, missing.steps);
        }
    }
}

} // namespace nimbers::detail
