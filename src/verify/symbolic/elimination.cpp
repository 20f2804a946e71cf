#include "verify/symbolic/elimination.hpp"

#include <algorithm>
#include <tuple>

namespace nimbers::detail {
namespace {

/// Remainders modulo an equation `initial * x^degree + rest = 0`. Where that holds and the initial is not zero, a
/// polynomial and its remainder are zero together, since they differ by a power of the initial.
class PseudoDivisor {
public:
    PseudoDivisor(SparseRing& ring, const Pivot& pivot)
        : ring_{&ring}, x_{pivot.variable}, minus_rest_{ring.collect(ring.negate(pivot.equation), x_)} {
        auto top = minus_rest_.extract(std::prev(minus_rest_.end()));
        degree_ = std::move(top.key());
        initial_ = ring.negate(std::move(top.mapped()));
        if (!is_constant(initial_)) return;
        const Sparse scale = ring.constant(inverse(initial_.begin()->second));
        for (auto& [exponent, coefficient] : minus_rest_) coefficient = ring.multiply(coefficient, scale);
        initial_ = ring.one();
    }

    const Integer& degree() const noexcept { return degree_; }
    const Sparse& initial() const noexcept { return initial_; }
    Sparse minus_rest() const { return ring_->expand(minus_rest_, x_); }

    Sparse remainder(const Sparse& f) const {
        Powers powers = ring_->collect(f, x_);
        if (powers.empty() || powers.rbegin()->first < degree_) return f;
        if (degree_ == 1) return substituted(powers);
        const Integer& top = powers.rbegin()->first;
        if (!is_constant(initial_) || top < 2 * degree_ + powers.size()) return by_long_division(std::move(powers));
        Sparse result;
        for (const auto& [exponent, coefficient] : powers) {
            result = ring_->add(std::move(result), ring_->multiply(coefficient, power_of_x(exponent)));
        }
        return result;
    }

    /// Equal to x^exponent where the equation holds. Only for a constant initial.
    Sparse power_of_x(const Integer& exponent) const {
        Sparse result = ring_->one();
        for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
            result = ring_->power(result, 2);
            if (mpz_tstbit(mpz(exponent), bit) != 0) result = ring_->multiply(result, ring_->variable(x_));
            result = by_long_division(ring_->collect(result, x_));
        }
        return result;
    }

private:
    /// Puts -rest / initial for x, and clears the denominator.
    Sparse substituted(const Powers& powers) const {
        const Sparse value = minus_rest();
        Sparse result;
        for (const auto& [exponent, coefficient] : powers) {
            const Sparse term = ring_->multiply(coefficient, ring_->power(value, exponent));
            const Sparse scale = ring_->power(initial_, powers.rbegin()->first - exponent);
            result = ring_->add(std::move(result), ring_->multiply(term, scale));
        }
        return result;
    }

    Sparse by_long_division(Powers powers) const {
        while (!powers.empty() && powers.rbegin()->first >= degree_) {
            const auto top = powers.extract(std::prev(powers.end()));
            if (!is_constant(initial_)) {
                for (auto& [exponent, coefficient] : powers) coefficient = ring_->multiply(coefficient, initial_);
            }
            for (const auto& [exponent, coefficient] : minus_rest_) {
                ring_->spend(200 + static_cast<Cost>(bit_length(top.key())));
                const auto lower = powers.try_emplace(top.key() - degree_ + exponent).first;
                lower->second = ring_->add(std::move(lower->second), ring_->multiply(top.mapped(), coefficient));
                if (lower->second.empty()) powers.erase(lower);
            }
        }
        return ring_->expand(powers, x_);
    }

    SparseRing* ring_;
    Variable x_;
    Powers minus_rest_;
    Integer degree_;
    Sparse initial_;
};

/// The points that solve `system` and the equations of `pivots`, whose initials are all among system.nonzero.
struct Branch {
    System system;
    std::vector<Pivot> pivots{};
    /// The variable that is being eliminated, while more than one equation has it.
    std::optional<Variable> focus{};
};

class Eliminator {
public:
    Eliminator(SparseRing& ring, Variable first_name) : ring_{&ring}, first_name_{first_name} {}

    Elimination run(System system) {
        constexpr std::size_t most_open_cases = 8;
        const bool has_equations = !system.zero.empty();
        Elimination result;
        pending_.push_back({std::move(system)});
        while (!pending_.empty() && result.open_cases.size() < most_open_cases) {
            Branch branch = std::move(pending_.back());
            pending_.pop_back();
            try {
                if (dismisses(branch)) continue;
                result.is_solvable = !has_equations;
            } catch (const OverBudget&) {
            } catch (const LimitExceeded&) {
            }
            for (Sparse& equation : branch.system.zero) {
                if (is_constant(equation)) continue;
                const Variable x = degrees(equation).begin()->first;
                branch.pivots.push_back({std::move(equation), x});
            }
            result.open_cases.push_back({std::move(branch.pivots), std::move(branch.system.nonzero)});
        }
        return result;
    }

private:
    /// Whether the branch has no points, apart from those that it hands to new branches.
    bool dismisses(Branch& branch) {
        auto& [zero, nonzero] = branch.system;
        for (;;) {
            if (std::ranges::any_of(nonzero, [](const Sparse& f) { return f.empty(); })) return true;
            std::erase_if(zero, [](const Sparse& f) { return f.empty(); });
            if (std::ranges::any_of(zero, is_constant)) return true;
            std::erase_if(nonzero, is_constant);
            if (zero.empty()) return nonzero_part_vanishes(branch);
            // f^p is zero where f is.
            for (Sparse& equation : zero) ring_->take_pth_roots(equation);
            eliminate_once(branch);
        }
    }

    /// The index of an equation and a variable of it: not a name, which would only be expanded again; then of low
    /// degree there; then of low degree in what must not vanish.
    std::pair<std::size_t, Variable> choose_pivot(const Branch& branch) {
        std::map<Variable, Integer> elsewhere;
        for (const Sparse& f : branch.system.nonzero) {
            for (const auto& [v, degree] : degrees(ring_->copy(f))) elsewhere[v] = std::max(elsewhere[v], degree);
        }
        std::optional<std::tuple<bool, Integer, Integer, std::size_t, Variable>> best;
        for (std::size_t index = 0; index < branch.system.zero.size(); ++index) {
            for (const auto& [v, degree] : degrees(ring_->copy(branch.system.zero[index]))) {
                const std::tuple rank{v >= first_name_, degree, elsewhere[v], index, v};
                if ((!branch.focus || v == *branch.focus) && (!best || rank < *best)) best = rank;
            }
        }
        return {std::get<3>(*best), std::get<4>(*best)};
    }

    /// One step of Euclid's algorithm on the equations. The branch changes only once nothing more can throw.
    void eliminate_once(Branch& branch) {
        const auto [index, x] = choose_pivot(branch);
        Pivot pivot{branch.system.zero[index], x};
        const PseudoDivisor divisor{*ring_, pivot};

        System next;
        bool others_have_x = false;
        for (std::size_t other = 0; other < branch.system.zero.size(); ++other) {
            if (other == index) continue;
            next.zero.push_back(divisor.remainder(branch.system.zero[other]));
            others_have_x = others_have_x || degrees(next.zero.back()).contains(x);
        }
        if (!others_have_x) {
            if (Sparse equation = field_equation(pivot, divisor); !equation.empty()) {
                others_have_x = !is_constant(equation);
                next.zero.push_back(std::move(equation));
            }
        }
        for (const Sparse& f : branch.system.nonzero) next.nonzero.push_back(divisor.remainder(f));
        if (!is_constant(divisor.initial())) {
            next.nonzero.push_back(divisor.initial());
            split_off_zero_initial(branch, index, divisor);
        }

        branch.system = std::move(next);
        branch.focus = others_have_x ? std::optional{x} : std::nullopt;
        if (others_have_x) {
            branch.system.zero.push_back(std::move(pivot.equation));
        } else {
            branch.pivots.push_back(std::move(pivot));
        }
    }

    void split_off_zero_initial(const Branch& branch, std::size_t index, const PseudoDivisor& divisor) {
        const std::vector<Sparse>& nonzero = branch.system.nonzero;
        if (std::ranges::find(nonzero, divisor.initial()) != nonzero.end()) return;
        Branch other;
        for (const Sparse& f : branch.system.zero) other.system.zero.push_back(ring_->copy(f));
        for (const Sparse& f : nonzero) other.system.nonzero.push_back(ring_->copy(f));
        for (const Pivot& pivot : branch.pivots) other.pivots.push_back({ring_->copy(pivot.equation), pivot.variable});
        other.system.zero[index] = divisor.minus_rest();
        other.system.zero.push_back(divisor.initial());
        pending_.push_back(std::move(other));
    }

    /// x^q - x modulo a short equation in x alone, which sets aside its roots outside the field. Otherwise zero.
    Sparse field_equation(const Pivot& pivot, const PseudoDivisor& divisor) {
        constexpr std::size_t most_work = 1 << 14;
        const Field& field = ring_->field();
        if (!ring_->is_finite() || divisor.degree() == 1 || degrees(pivot.equation).size() != 1) return {};
        if (divisor.degree() * divisor.degree() * bit_length(field.size()) > most_work) return {};
        return ring_->subtract(divisor.power_of_x(field.size()), ring_->variable(pivot.variable));
    }

    /// Whether the product of what must not vanish is zero wherever the pivots are. Its powers count as well.
    bool nonzero_part_vanishes(Branch& branch) {
        std::vector<PseudoDivisor> divisors;
        divisors.reserve(branch.pivots.size());
        for (const Pivot& pivot : branch.pivots) divisors.emplace_back(*ring_, pivot);
        const auto reduce = [&](Sparse f) {
            for (const PseudoDivisor& divisor : divisors) f = divisor.remainder(f);
            return f;
        };
        Sparse product = ring_->one();
        for (const Sparse& f : branch.system.nonzero) {
            // Over an infinite field no product of nonzero polynomials vanishes, and without pivots there is no need to
            // find that out.
            if (divisors.empty() && !ring_->is_finite()) return false;
            product = reduce(ring_->multiply(product, f));
        }
        if (product.empty()) return true;
        branch.system.nonzero = {product};

        constexpr std::size_t most_squared_terms = 64;
        const bool is_linear = std::ranges::all_of(divisors, [](const PseudoDivisor& d) { return d.degree() == 1; });
        for (int squarings = 0; !is_linear && squarings < 3 && product.size() <= most_squared_terms; ++squarings) {
            product = reduce(ring_->power(product, 2));
        }
        return product.empty();
    }

    SparseRing* ring_;
    Variable first_name_;
    std::vector<Branch> pending_;
};

} // namespace

Elimination eliminate(System system, SparseRing& ring, Variable first_name) {
    return Eliminator{ring, first_name}.run(std::move(system));
}

} // namespace nimbers::detail
