#include "verify/parameters/cases.hpp"

#include "core/text.hpp"
#include "verify/decide.hpp"
#include "verify/intervals.hpp"
#include "verify/parameters/periods.hpp"
#include "verify/report.hpp"
#include "verify/symbolic/proof.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace nimbers::detail {
namespace {

constexpr Cost first_cases_budget = 5e7;
constexpr Cost open_proof_budget = 2e9;
/// For cases that cannot all be decided, and so can only refute.
constexpr Cost endless_cases_budget = 3e9;
constexpr Cost all_cases_budget = 3e10;
/// Sums and counts run on all cores, so this much of their work counts as one unit.
constexpr Cost loop_work_per_unit = static_cast<Cost>(limits::loop_work) / all_cases_budget;
constexpr Cost step_cost = 3e3;

Cost cost_of_making(const Question& question) {
    Cost cost = 2e4;
    for (const Syntax* side : question.folded.sides()) cost += 1e3 * static_cast<Cost>(side->nodes.size());
    return cost;
}

/// For each parameter, a period if it has one and neither the field nor a later range depends on it.
std::vector<std::optional<Period>> periods_of(Family& family) {
    const std::vector<Parameter>& parameters = family.parameters();
    std::vector<std::optional<Period>> periods(parameters.size());
    for (std::size_t i = 0; i < parameters.size() && !family.field_varies() && !family.in_ordinals(); ++i) {
        const std::string& name = parameters[i].name;
        const auto has_it = [&](const std::optional<Syntax>& end) {
            return end && std::ranges::count(end->variables, name) != 0;
        };
        if (std::ranges::any_of(parameters,
                                [&](const Parameter& later) { return has_it(later.first) || has_it(later.last); }))
            continue;
        const Question& outline = family.outline({});
        periods[i] = period_of(outline, std::ranges::find(outline.variables, name) - outline.variables.begin());
    }
    return periods;
}

/// The part of a range that the rest repeats.
Family::Range first_period(Family::Range range, const std::optional<Period>& period) {
    if (!period) return range;
    const Integer end = std::max(range.first, period->start) + period->length - 1;
    return {range.first, std::min(range.last.value_or(end), end)};
}

/// Covers the instances by a few in which each long range is open from some value on, and proves each of those.
class OpenProver {
public:
    OpenProver(Family& family, Cost allowed, const Job& job)
        : family_{&family}, job_{&job}, periods_{periods_of(family)}, budget_{allowed},
          allowed_each_{std::min(allowed / 4, structure_budget)} {}

    std::optional<std::string> prove() {
        // The first values are taken one at a time, since at 0 a power such as x^(n-1) may behave otherwise.
        for (const int longest_closed : {0, 8, 1024}) {
            for (const int closed_values : {0, 1, 2, 4}) {
                longest_closed_ = longest_closed;
                closed_values_ = closed_values;
                if (covers({})) return reason_;
            }
        }
        return std::nullopt;
    }

private:
    bool covers(const Instance& earlier) {
        const std::size_t i = earlier.size();
        if (!budget_.affords(step_cost)) return false;
        budget_.charge(step_cost + family_->take_cost());
        if (i == family_->parameters().size()) return proves(earlier);
        // A range that depends on an open parameter lies within the one that starts at its lower bound.
        const std::optional<Family::Range> exact = family_->range_after(earlier);
        if (!exact && family_->least(i) <= unbounded_below) return false;
        Family::Range range = exact ? first_period(*exact, periods_[i]) : Family::Range{family_->least(i)};
        const bool is_closed = range.last && (*range.last - range.first < longest_closed_ || family_->names_field(i));
        if (!is_closed && family_->names_field(i)) return false;

        Instance instance = earlier;
        instance.push_back({family_->parameters()[i].name, range.first});
        for (const Integer end = is_closed ? *range.last + 1 : range.first + closed_values_; instance[i].value < end;
             ++instance[i].value) {
            if (!covers(instance)) return false;
        }
        instance[i].is_open = true;
        return is_closed || covers(instance);
    }

    bool proves(const Instance& instance) try {
        std::optional<Question> question = family_->question(instance, 0);
        if (!question) return true;
        if (question->in_ordinals) question = in_ordinal_subfield(*std::move(question), 1, *job_);
        SparseRing ring{*question, allowed_each_, *job_};
        const std::optional<std::string> reason = prove_from_structure(*question, ring);
        budget_.charge(ring.spent() + cost_of_making(*question));
        if (reason) reason_ = *reason;
        return reason.has_value();
    } catch (const LimitExceeded&) {
        return false;
    }

    Family* family_;
    const Job* job_;
    std::vector<std::optional<Period>> periods_;
    Budget budget_;
    Cost allowed_each_;
    int longest_closed_ = 0;
    int closed_values_ = 0;
    std::string reason_;
};

/// Decides instances in order. With endless ranges the order is first by the largest value that those take.
class Scan {
public:
    Scan(Family& family, const Job& job) : family_{&family}, job_{&job}, periods_{periods_of(family)} {}

    /// Starts from the first instance, and stops soon after `allowed` is spent; or after `allowed_to_finish`, as long
    /// as that looks like enough for them all.
    void run(Cost allowed, Cost allowed_to_finish) {
        allowed_ = allowed;
        allowed_to_finish_ = allowed_to_finish;
        progress_ = {};
        const std::vector<Parameter>& parameters = family_->parameters();
        lengths_.assign(parameters.size(), 1);
        std::optional<Integer> last_shell = 0;
        for (std::size_t i = 0; i < parameters.size() && last_shell; ++i) {
            if (parameters[i].first) continue;
            const std::optional<Integer> last = first_period({0}, periods_[i]).last;
            last_shell = last ? std::optional{std::max(*last, *last_shell)} : std::nullopt;
        }
        for (shell_ = 0; !last_shell || shell_ <= *last_shell; ++shell_) {
            if (!Family::walk(
                    parameters, [&](const Instance& earlier) { return range_after(earlier); },
                    [&](const Instance& instance) { return visit(instance); }))
                return;
        }
        progress_.is_complete = true;
    }

    /// From now on the identity is known to be true, and an instance with a point where it holds ends the scan.
    void settle_for_witness(std::string reason) { proof_ = std::move(reason); }
    bool has_verdict() const {
        return refutation_ || (proof_ && progress_.proved != 0) || (progress_.is_complete && progress_.undecided == 0);
    }

    Verification conclude() {
        if (refutation_) return *std::move(refutation_);
        if (progress_.is_complete || progress_.cases != 0) family_->check_not_empty();
        Verification verification;
        verification.points = progress_.points;
        verification.method =
            proof_ ? Verification::Method::symbolic : progress_.method.value_or(Verification::Method::evaluation);
        if (has_verdict() && progress_.proved != 0) {
            verification.verdict = Verdict::proved;
            verification.reason = proof_ ? *proof_ + ", whatever the parameters" : cases_proved() + repeats();
        } else if (has_verdict()) {
            verification.reason =
                "the identity is defined nowhere: no case has a point that is defined and meets the assumptions";
        } else {
            explain_doubt(verification);
        }
        family_->restate(verification);
        return verification;
    }

private:
    struct Progress {
        Cost spent = 0;
        std::uint64_t cases = 0;
        std::uint64_t proved = 0;
        std::uint64_t undecided = 0;
        std::uint64_t points = 0;
        std::optional<Verification::Method> method;
        Instance last;
        std::string first_doubt;
        std::set<std::size_t> clipped; ///< The parameters whose period cut a range short.
        bool is_complete = false;
    };

    Family::Range range_after(const Instance& earlier) {
        const std::vector<Parameter>& parameters = family_->parameters();
        const std::size_t i = earlier.size();
        const Family::Range whole = *family_->range_after(earlier);
        Family::Range range = first_period(whole, periods_[i]);
        if (range.last != whole.last) progress_.clipped.insert(i);
        lengths_[i] = range.last && bit_length(*range.last - range.first) < 64
                          ? std::max((*range.last - range.first + 1).convert_to<Cost>(), 1.0)
                          : HUGE_VAL;
        if (parameters[i].first) return range;
        range.last = std::min(range.last.value_or(shell_), shell_);
        bool must_reach_shell = true;
        for (std::size_t j = 0; j < parameters.size(); ++j) {
            if (!parameters[j].first && (j > i || (j < i && earlier[j].value == shell_))) must_reach_shell = false;
        }
        if (must_reach_shell) range.first = shell_;
        return range;
    }

    Cost all_cases() const { return std::accumulate(lengths_.begin(), lengths_.end(), 1.0, std::multiplies{}); }

    bool visit(const Instance& instance) {
        // Ranges that depend on each other make the number of cases a guess, and the first may be the dearest.
        constexpr Cost margin = 4;
        const Cost pace = progress_.spent / static_cast<Cost>(progress_.cases + 1);
        const bool may_finish = pace * all_cases() <= margin * allowed_to_finish_;
        if (progress_.spent > (may_finish ? allowed_to_finish_ : allowed_)) return false;
        progress_.spent += step_cost + family_->take_cost();
        if (instance.size() != lengths_.size()) return true;
        checkpoint(*job_, "deciding cases", progress_.cases++,
                   all_cases() < 1e18 ? static_cast<std::uint64_t>(all_cases()) : 0);
        progress_.last = instance;
        Decision decision = decision_on(instance);
        Verification& verification = decision.verification;
        progress_.spent += decision.cost;
        progress_.points += verification.points;
        if (verification.verdict == Verdict::refuted) {
            family_->restate(verification, instance);
            verification.points = progress_.points;
            verification.reason +=
                progress_.undecided == 0 ? "; no earlier case fails" : "; an earlier case is undecided";
            refutation_ = std::move(verification);
        } else if (verification.verdict == Verdict::proved) {
            ++progress_.proved;
            progress_.method = std::max(progress_.method.value_or(verification.method), verification.method);
        } else if (!decision.is_vacuous && progress_.undecided++ == 0) {
            progress_.first_doubt = describe(instance) + ": " + verification.reason;
        }
        return !has_verdict();
    }

    /// A dear decision is kept for the next run.
    Decision decision_on(const Instance& instance) {
        constexpr Cost dear = 1e7;
        std::vector<Integer> key(instance.size());
        std::ranges::transform(instance, key.begin(), &Setting::value);
        if (const auto known = kept_.find(key); known != kept_.end()) return known->second;
        const Cost left = std::max(all_cases_budget - progress_.spent, 0.0);
        const Cost share = all_cases() <= 1e3 ? left : std::min(left, endless_cases_budget);
        try {
            if (family_->admits(instance)) family_->outline(instance);
        } catch (const LimitExceeded& error) {
            // A field that grows with a parameter ends the scan where it passes the limits.
            if (progress_.proved == 0) throw;
            Decision beyond{{}, all_cases_budget};
            beyond.verification.reason = cause_of(error);
            return beyond;
        }
        Decision decision;
        try {
            const std::optional<Question> question = family_->question(instance, share * loop_work_per_unit);
            if (!question) return {{}, 2e4, true};
            decision = decide_within(
                *question, {first_cases_budget / std::min(all_cases(), 1e3), std::min(share, exhaustive_budget)},
                *job_);
            decision.cost +=
                cost_of_making(*question) + (question->folding_work + decision.loop_work) / loop_work_per_unit;
        } catch (const LimitExceeded& error) {
            decision.verification.reason = cause_of(error);
            decision.cost = first_cases_budget;
        } catch (const DomainError& error) {
            DomainError placed{"at " + describe(instance) + ": " + error.what()};
            if (error.place()) placed.set_place(*error.place());
            throw DomainError{placed};
        }
        if (decision.cost >= dear) kept_.emplace(key, decision);
        return decision;
    }

    std::string cases_proved() const {
        const std::string all = progress_.cases == 1 ? "the one case" : "all " + counted(progress_.cases, "case");
        if (progress_.proved == progress_.cases) return "it holds in " + all;
        return "of " + all + ", it holds in " + std::to_string(progress_.proved) + " and the rest are left out";
    }

    std::string repeats() const {
        std::string text;
        for (const std::size_t i : progress_.clipped) {
            text += (text.empty() ? ", and the others repeat them: " : ", ") + family_->parameters()[i].name +
                    " has period " + abbreviate(periods_[i]->length) + " from " + abbreviate(periods_[i]->start) +
                    " on";
        }
        return text;
    }

    void explain_doubt(Verification& verification) const {
        verification.reason = proof_ ? "no point was found that is defined and meets the assumptions"
                                     : "no counterexample was found, and no proof";
        if (!progress_.is_complete && all_cases() < 1e18)
            verification.reason += "; the other cases are past the budget";
        verification.tried.push_back(
            (progress_.is_complete ? "all " : "the first ") + counted(progress_.cases, "case") +
            (progress_.cases == 0 ? "" : ", up to " + describe(progress_.last)) + ": " +
            std::to_string(progress_.proved) + " proved, " + std::to_string(progress_.undecided) + " undecided, " +
            std::to_string(progress_.cases - progress_.proved - progress_.undecided) + " left out");
        if (progress_.undecided != 0) verification.tried.push_back(progress_.first_doubt);
    }

    Family* family_;
    const Job* job_;
    std::vector<std::optional<Period>> periods_;
    Cost allowed_ = 0;
    Cost allowed_to_finish_ = 0;
    Integer shell_;
    std::vector<Cost> lengths_; ///< Of the ranges that are being run through.
    Progress progress_;
    std::map<std::vector<Integer>, Decision> kept_;
    std::optional<std::string> proof_;
    std::optional<Verification> refutation_;
};

} // namespace

std::optional<std::string> prove_with_open_parameters(Family& family, Cost allowed, const Job& job) {
    return OpenProver{family, allowed, job}.prove();
}

Verification decide_cases(Family& family, const Job& job) {
    Scan scan{family, job};
    scan.run(first_cases_budget, first_cases_budget);
    if (scan.has_verdict()) return scan.conclude();
    if (std::optional<std::string> proof = prove_with_open_parameters(family, open_proof_budget, job))
        scan.settle_for_witness(*std::move(proof));
    if (!scan.has_verdict()) scan.run(endless_cases_budget, all_cases_budget);
    return scan.conclude();
}

} // namespace nimbers::detail
