#include "verify/symbolic/solutions.hpp"

#include "field/access.hpp"
#include "verify/symbolic/sparse_roots.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// One attempt to give every variable of a case a value. A polynomial that must not vanish stays a nonzero polynomial
/// in the variables that remain, so that it ends as a nonzero constant.
class CaseSolver {
public:
    /// The first attempt prefers small labels, and later ones random values.
    CaseSolver(Case open, std::size_t attempt, SparseRing& ring, Search& search)
        : case_{std::move(open)}, attempt_{attempt}, ring_{&ring}, search_{&search} {}

    std::optional<Point> solve(std::size_t variables, std::size_t root_steps) {
        while (!case_.pivots.empty()) {
            if (!solve_last_pivot()) return std::nullopt;
            case_.pivots.pop_back();
        }
        Point point;
        for (Variable v = 0; v < variables; ++v) {
            if (!values_.contains(v) && !assign_freely(v)) return std::nullopt;
            point.push_back(frobenius(values_.at(v), root_steps));
        }
        return point;
    }

private:
    bool solve_last_pivot() {
        const Pivot& pivot = case_.pivots.back();
        for (;;) {
            const auto unknowns = degrees(pivot.equation);
            if (unknowns.empty()) return pivot.equation.empty();
            const Variable first = unknowns.begin()->first;
            if (unknowns.size() == 1)
                return assign_a_root(first, some_roots(pivot.equation, *ring_, search_->generator()));
            if (!assign_freely(first != pivot.variable ? first : unknowns.rbegin()->first)) return false;
        }
    }

    bool assign_a_root(Variable v, const std::vector<Element>& roots) {
        for (std::size_t i = 0; i < roots.size(); ++i) {
            if (assign(v, roots[(i + attempt_) % roots.size()])) return true;
        }
        return false;
    }

    bool assign_freely(Variable v) {
        constexpr int random_tries = 8;
        const auto assign_special = [&] {
            return std::ranges::any_of(search_->special_values(),
                                       [&](const Element& value) { return assign(v, value); });
        };
        if (attempt_ == 0 && assign_special()) return true;
        // In a whole tower, a level with more elements than the degree has a value that is no root.
        std::size_t bits = 0;
        for (const Sparse& f : case_.nonzero) bits = std::max(bits, bit_length(degrees(f)[v]));
        const Field field = search_->field_with(static_cast<Cost>(bits + 4));
        for (int i = 0; i < random_tries; ++i) {
            if (assign(v, field.random(search_->generator()))) return true;
        }
        return attempt_ != 0 && assign_special();
    }

    /// False, with nothing changed, if the value makes a polynomial vanish that must not.
    bool assign(Variable v, const Element& value) {
        // A value is kept even if no polynomial has its variable.
        ring_->spend(8 * static_cast<Cost>(state_of(value).stride()));
        std::vector<Sparse> nonzero;
        for (const Sparse& f : case_.nonzero) {
            nonzero.push_back(ring_->substitute(f, v, value));
            if (nonzero.back().empty()) return false;
        }
        case_.nonzero = std::move(nonzero);
        for (Pivot& pivot : case_.pivots) pivot.equation = ring_->substitute(pivot.equation, v, value);
        values_.emplace(v, value);
        return true;
    }

    Case case_;
    std::size_t attempt_;
    SparseRing* ring_;
    Search* search_;
    std::map<Variable, Element> values_;
};

/// The sums and traces that vary and are not themselves terms of a sum. A product is zero only where one of these is,
/// or a variable.
std::vector<std::uint32_t> inner_sums(const Syntax& side) {
    const auto is_sum = [](const Node& node) {
        return node.sort == Sort::element &&
               (node.operation == Operation::add || node.operation == Operation::subtract);
    };
    std::vector<bool> is_term(side.nodes.size());
    std::vector<std::uint32_t> sums;
    for (auto index = static_cast<std::uint32_t>(side.nodes.size()); index-- > 0;) {
        const Node& node = side.nodes[index];
        if (is_sum(node)) is_term[side.operand(index, 0)] = is_term[index - 1] = true;
        if (node.varies && (node.operation == Operation::trace || (is_sum(node) && !is_term[index]))) {
            sums.push_back(index);
        }
    }
    return sums;
}

} // namespace

void try_solutions(const Question& question, const NormalForm& form, const Elimination& elimination, SparseRing& ring,
                   Search& search) {
    constexpr std::size_t attempts = 16;
    try {
        for (std::size_t attempt = 0; attempt < attempts; ++attempt) {
            for (const Case& open : elimination.open_cases) {
                if (search.is_done()) return;
                CaseSolver solver{open, attempt, ring, search};
                if (auto point = solver.solve(question.variables.size(), form.root_steps)) {
                    search.try_point(std::move(*point));
                }
            }
        }
    } catch (const OverBudget&) {
        // These points were only likely places to look, and the search goes on elsewhere.
    } catch (const LimitExceeded&) {
    }
}

Cost try_roots_of_subexpressions(const Question& question, Cost allowed, Search& search, const Job& job) {
    constexpr std::size_t most_sums = 32;
    std::vector<std::pair<const Syntax*, std::uint32_t>> sums;
    for (const Syntax* side : question.folded.sides()) {
        for (const std::uint32_t root : inner_sums(*side)) sums.emplace_back(side, root);
    }
    sums.resize(std::min(sums.size(), most_sums));
    SparseRing ring{question, 0, job};
    for (const auto& [side, root] : sums) {
        if (search.is_done()) break;
        const Cost share = allowed / static_cast<Cost>(sums.size());
        ring.renew_budget(share / 4);
        NormalForm form = normal_form(question, ring, *side, root);
        if (!form.numerator) continue;
        form.domain.zero.push_back(std::move(*form.numerator));
        const Elimination elimination = eliminate(form.domain, ring, static_cast<Variable>(question.variables.size()));
        ring.renew_budget(share);
        try_solutions(question, form, elimination, ring, search);
    }
    return ring.spent();
}

} // namespace nimbers::detail
