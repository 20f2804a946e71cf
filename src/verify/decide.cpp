#include "verify/decide.hpp"

#include "verify/report.hpp"
#include "verify/search/exhaustive.hpp"
#include "verify/symbolic/degree_bound.hpp"
#include "verify/symbolic/solutions.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

using Method = Verification::Method;

constexpr Cost quick_exhaustive_budget = 2.5e8;
constexpr Cost first_points_budget = 1e8;
constexpr Cost expansion_budget = 8e8;
constexpr Cost solving_budget = 1e9;
constexpr Cost special_points_budget = 1e9;
constexpr Cost sampling_budget = 5e8;
/// The most that is spent on a single point where a stage affords none, and on a few that polynomials point to.
constexpr Cost dear_points_budget = 1e10;
constexpr std::uint64_t most_samples = 100'000;

Verification by_evaluation(const Question& question, const Job& job) {
    Verification verification = open_verification(question, Method::evaluation);
    verification.points = 1;
    PointJudge judge{question, question.written, job};
    switch (judge.judge({})) {
    case Outcome::holds:
        verification.verdict = Verdict::proved;
        verification.reason = "both sides have the same value";
        break;
    case Outcome::fails:
        refute(verification, question, {}, job);
        verification.reason = "the sides have different values";
        break;
    case Outcome::left_out:
        verification.reason = defined_nowhere(question);
        if (!judge.last_error().empty()) verification.reason += ": " + judge.last_error();
        break;
    case Outcome::beyond_limit: verification.reason = "its value is past a limit: " + judge.last_error(); break;
    }
    return verification;
}

/// Every method but trying all points, from the cheapest to the dearest.
class Inquiry {
public:
    Inquiry(const Question& question, const Job& job)
        : question_{&question}, job_{&job}, search_{question, job},
          verification_{open_verification(question, Method::sampling)} {}

    Verification run() {
        stage(Method::search, "a special point", first_points_budget, [&] { search_.try_first_points(); });
        stage(Method::symbolic, "derived from the normal form", dear_points_budget, [&] { use_normal_forms(); });
        if (!is_defined_nowhere_) try_more_points();
        return conclude();
    }

    /// Whether trying every point could still change the verdict.
    bool is_open() const { return verification_.verdict == Verdict::undecided && !is_defined_nowhere_; }

private:
    /// Returns how many points the stage evaluated.
    template <class Action>
    std::uint64_t stage(Method method, std::string_view origin, Cost allowed, Action action) {
        if (search_.is_done()) return 0;
        const std::uint64_t before = search_.points();
        search_.allow(allowed);
        action();
        if (search_.counterexample()) {
            verification_.method = method;
            verification_.reason = "the counterexample is " + std::string{origin};
        }
        return search_.points() - before;
    }

    void use_normal_forms() {
        std::size_t nodes = 0;
        for (const Syntax* side : question_->folded.sides()) nodes += side->nodes.size();
        // However long the text, there is enough to read it.
        const Cost allowed = expansion_budget + std::min(4000 * static_cast<Cost>(nodes), 10 * expansion_budget);
        for (const Expansion expansion : {Expansion::named, Expansion::full}) {
            checkpoint(*job_, "expanding", 0);
            SparseRing ring{question_->field, allowed, *job_};
            const NormalForm form = normal_form(*question_, ring, expansion);
            obstacle_ = form.obstacle;
            if (form.numerator) compare_sides(form, ring);
            if (!search_.is_done() && !(form.numerator && search_.has_witness())) explore_domain(form, ring);
            const bool is_settled = search_.is_done() || has_proof_ || is_false_ || is_defined_nowhere_;
            if (is_settled || !form.numerator || !form.has_names) return;
        }
    }

    void compare_sides(const NormalForm& form, SparseRing& ring) {
        System counterexamples = form.domain;
        counterexamples.nonzero.insert(counterexamples.nonzero.begin(), *form.numerator);
        const Elimination elimination = eliminate(std::move(counterexamples), ring, first_name());
        if (elimination.open_cases.empty()) {
            has_proof_ = true;
            search_.settle_for_witness();
            verification_.reason = form.numerator->empty()
                                       ? "both sides have the same normal form"
                                       : "the difference of the sides reduces to 0 under the conditions";
            return;
        }
        is_false_ = elimination.is_solvable && form.has_every_assumption;
        obstacle_ = is_false_ ? "the sides differ, but at no point within reach"
                              : "the difference of the sides was not reduced to 0";
        ring.renew_budget(solving_budget);
        try_solutions(*question_, form, elimination, ring, search_);
    }

    /// Tries points that are defined and meet the assumptions, which random ones may never do.
    void explore_domain(const NormalForm& form, SparseRing& ring) {
        if (search_.has_witness() && form.domain.zero.empty()) return;
        ring.renew_budget(solving_budget / 2);
        const Elimination elimination = eliminate(form.domain, ring, first_name());
        is_defined_nowhere_ = elimination.open_cases.empty();
        ring.renew_budget(solving_budget);
        try_solutions(*question_, form, elimination, ring, search_);
    }

    void try_more_points() {
        stage(Method::search, "a special point", special_points_budget, [&] { search_.try_special_points(); });
        stage(Method::search, "a root of a subexpression", dear_points_budget / 2,
              [&] { try_roots_of_subexpressions(*question_, 2 * solving_budget, search_, *job_); });
        if (search_.points() == 0) {
            for (const Word label : {1, 0}) {
                stage(Method::search, "a special point", dear_points_budget,
                      [&] { search_.try_everywhere(question_->field.element(label)); });
            }
        }
        chosen_points_ = search_.points();
        sample();
    }

    void sample() {
        constexpr std::size_t spare_bits = 32;
        const std::optional<Integer> degree = degree_bound(*question_);
        const Field field = search_.field_with(static_cast<Cost>(spare_bits + (degree ? bit_length(*degree) : 1)));
        const std::uint64_t beyond_limit = search_.points_beyond_limit();
        samples_ = stage(Method::sampling, "a random point", sampling_budget,
                         [&] { search_.try_random_points(field, most_samples); });
        sampled_field_ = field.name();
        if (degree && samples_ != 0 && search_.points_beyond_limit() == beyond_limit && field.size() >= 2 * *degree) {
            error_exponent_ = samples_ * (bit_length(field.size() / *degree) - 1);
        }
    }

    Verification conclude() {
        verification_.points = search_.points();
        if (search_.counterexample()) {
            refute(verification_, *question_, *search_.counterexample(), *job_);
        } else if (has_proof_ && search_.has_witness()) {
            verification_.verdict = Verdict::proved;
            verification_.method = Method::symbolic;
        } else if (is_defined_nowhere_) {
            verification_.method = Method::symbolic;
            verification_.reason = defined_nowhere(*question_);
            verification_.tried = {"a normal form, whose conditions have no solution"};
        } else {
            explain_doubt();
        }
        return std::move(verification_);
    }

    void explain_doubt() {
        verification_.reason = search_.has_witness()   ? "no counterexample was found, and no proof"
                               : search_.points() == 0 ? "evaluating even one point is past the budget"
                                                       : "no point was found that is defined and meets the assumptions";
        std::vector<std::string>& tried = verification_.tried;
        tried.push_back("a normal form: " + (has_proof_ ? "the sides agree wherever they are defined" : obstacle_));
        if (chosen_points_ != 0) tried.push_back(count_points(chosen_points_, "special"));
        if (samples_ != 0) {
            tried.push_back(count_points(samples_, "random") + " of " + sampled_field_ + ", from seed " +
                            std::to_string(question_->options.seed));
        }
        if (search_.points_beyond_limit() != 0) {
            tried.push_back("of these, " + count_points(search_.points_beyond_limit()) +
                            " hit a limit: " + search_.limit());
        }
        if (search_.has_witness() && !is_false_) verification_.error_exponent = error_exponent_;
    }

    Variable first_name() const { return static_cast<Variable>(question_->variables.size()); }

    const Question* question_;
    const Job* job_;
    Search search_;
    Verification verification_;
    bool has_proof_ = false; ///< That there is no counterexample; it may be that there is no point at all.
    bool is_false_ = false;
    bool is_defined_nowhere_ = false;
    std::string obstacle_;
    std::uint64_t chosen_points_ = 0;
    std::uint64_t samples_ = 0;
    std::string sampled_field_;
    std::optional<std::uint64_t> error_exponent_;
};

} // namespace

Verification decide(const Question& question, const Job& job) {
    if (question.variables.empty()) return by_evaluation(question, job);
    const auto by_exhaustion = [&] {
        return exhaustive_verdict(question, try_points(question, 0, point_count(question), job), job);
    };
    if (question.options.exhaustive) return by_exhaustion();
    const std::optional<Cost> cost = exhaustive_cost(question);
    if (cost && *cost <= quick_exhaustive_budget) return by_exhaustion();

    Inquiry inquiry{question, job};
    Verification verification = inquiry.run();
    if (!inquiry.is_open() || !cost) return verification;
    if (*cost <= exhaustive_budget) return by_exhaustion();
    verification.reason += "; --exhaustive tries all " + count_points(point_count(question));
    return verification;
}

Verification decide_without_exhaustion(const Question& question, const Job& job) {
    return question.variables.empty() ? by_evaluation(question, job) : Inquiry{question, job}.run();
}

Verification verify_function(const SidesFunction& function, std::size_t arity, const Field& field,
                             const VerifyOptions& options, const Job& job) {
    return decide(Question{function, arity, field, options, job}, job);
}

} // namespace nimbers::detail

nimbers::Verification nimbers::verify(std::string_view identity, const Field& field, const VerifyOptions& options,
                                      const Job& job) {
    return detail::decide(detail::Question{identity, field, options, job}, job);
}
