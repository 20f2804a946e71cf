#include "verify/decide.hpp"

#include "core/text.hpp"
#include "verify/conditions.hpp"
#include "verify/parameters/cases.hpp"
#include "verify/report.hpp"
#include "verify/search/exhaustive.hpp"
#include "verify/shards/point_space.hpp"
#include "verify/subfields.hpp"
#include "verify/symbolic/degree_bound.hpp"
#include "verify/symbolic/proof.hpp"
#include "verify/symbolic/solutions.hpp"

#include <algorithm>
#include <numeric>

namespace nimbers::detail {
namespace {

using Method = Verification::Method;

constexpr Cost first_points_budget = 1e8;
constexpr Cost short_expansion_budget = 1e7;
constexpr Cost expansion_budget = 8e8;
constexpr Cost solving_budget = 1e9;
constexpr Cost special_points_budget = 1e9;
constexpr Cost sampling_budget = 5e8;
/// The most that is spent on a single point where a stage affords none, and on a few that polynomials point to.
constexpr Cost dear_points_budget = 1e10;
constexpr std::uint64_t most_samples = 100'000;

Decision by_evaluation(const Question& question, const Job& job) {
    Verification verification = open_verification(question, Method::evaluation);
    verification.points = 1;
    PointJudge judge{question, question.written, job};
    const Outcome outcome = judge.judge({});
    const char* const same = "both sides have the same value";
    const char* const different = "the sides have different values";
    const bool is_equation = question.written.identity.relation == Relation::equal;
    switch (outcome) {
    case Outcome::holds:
        verification.verdict = Verdict::proved;
        verification.reason = is_equation ? same : different;
        break;
    case Outcome::fails:
        refute(verification, question, judge.counterexample({}));
        verification.reason = is_equation ? different : same;
        break;
    case Outcome::left_out:
        verification.reason = defined_nowhere(question);
        if (!judge.last_error().empty()) verification.reason += ": " + judge.last_error();
        break;
    case Outcome::beyond_limit: verification.reason = "its value is past a limit: " + judge.last_error(); break;
    }
    Cost cost = 0;
    for (const Syntax* side : question.written.sides())
        cost += loop_term_cost(*side, question.field, 1, Pricing::singly);
    return {std::move(verification), cost, outcome == Outcome::left_out, judge.loop_work_done()};
}

/// Every method but trying all points, from the cheapest to the dearest.
class Inquiry {
public:
    /// It takes this share of each budget.
    Inquiry(const Question& question, const Job& job, double share = 1)
        : question_{&question}, job_{&job}, share_{share}, search_{question, job},
          verification_{open_verification(question, Method::sampling)} {}

    Decision run() {
        stage(Method::search, "a special point", first_points_budget, [&] { search_.try_first_points(); });
        stage(Method::symbolic, "derived from the normal form", dear_points_budget, [&] { use_normal_forms(); });
        if (!is_defined_nowhere_) try_more_points();
        return {conclude(), search_.spent() + symbolic_cost_, is_defined_nowhere_};
    }

private:
    /// Returns how many points the stage evaluated.
    template <class Action>
    std::uint64_t stage(Method method, std::string_view origin, Cost allowed, Action action) {
        if (search_.is_done()) return 0;
        const std::uint64_t before = search_.points();
        search_.allow(share_ * allowed);
        action();
        if (search_.counterexample()) {
            verification_.method = method;
            verification_.reason = "the counterexample is " + std::string{origin};
        }
        return search_.points() - before;
    }

    void accept_proof(std::string reason) {
        has_proof_ = true;
        search_.settle_for_witness();
        verification_.reason = std::move(reason);
    }

    /// A short expansion is the plainer proof, so it goes first.
    void use_structure() {
        SparseRing ring{*question_, share_ * short_expansion_budget, *job_};
        const NormalForm form = normal_form(*question_, ring, Expansion::named);
        if (form.numerator && eliminate(counterexamples_of(*question_, form), ring, first_name()).open_cases.empty()) {
            accept_proof(reason_for_proof(*question_, form.numerator->empty()));
        } else {
            ring.renew_budget(share_ * structure_budget);
            if (std::optional<std::string> reason = prove_from_structure(*question_, ring))
                accept_proof(*std::move(reason));
        }
        symbolic_cost_ += ring.spent();
    }

    void use_normal_forms() {
        if (has_structure(*question_)) use_structure();
        if (search_.is_done()) return;
        std::size_t nodes = 0;
        for (const Syntax* side : question_->folded.sides()) nodes += side->nodes.size();
        // However long the text, there is enough to read it.
        const Cost allowed = expansion_budget + std::min(4000 * static_cast<Cost>(nodes), 10 * expansion_budget);
        for (const Expansion expansion : {Expansion::named, Expansion::full}) {
            checkpoint(*job_, "expanding", 0);
            SparseRing ring{*question_, share_ * allowed, *job_};
            const NormalForm form = normal_form(*question_, ring, expansion);
            obstacle_ = form.obstacle;
            if (form.numerator && !has_proof_) compare_sides(form, ring);
            if (!search_.is_done() && !(form.numerator && search_.has_witness())) explore_domain(form, ring);
            symbolic_cost_ += ring.spent();
            const bool is_settled = search_.is_done() || has_proof_ || is_false_ || is_defined_nowhere_;
            if (is_settled || !form.numerator || !form.has_names) return;
        }
    }

    void compare_sides(const NormalForm& form, SparseRing& ring) {
        const Elimination elimination = eliminate(counterexamples_of(*question_, form), ring, first_name());
        if (elimination.open_cases.empty()) return accept_proof(reason_for_proof(*question_, form.numerator->empty()));
        is_false_ = elimination.is_solvable && form.has_every_assumption;
        obstacle_ = is_false_ ? "the sides differ, but at no point within reach"
                    : question_->folded.identity.relation == Relation::equal
                        ? "the difference of the sides was not reduced to 0"
                        : "the equation of the sides may have a solution";
        ring.renew_budget(share_ * solving_budget);
        try_solutions(*question_, form, elimination, ring, search_);
    }

    /// Tries points that are defined and meet the assumptions, which random ones may never do.
    void explore_domain(const NormalForm& form, SparseRing& ring) {
        if (search_.has_witness() && form.domain.zero.empty()) return;
        ring.renew_budget(share_ * solving_budget / 2);
        const Elimination elimination = eliminate(form.domain, ring, first_name());
        is_defined_nowhere_ = elimination.open_cases.empty();
        ring.renew_budget(share_ * solving_budget);
        try_solutions(*question_, form, elimination, ring, search_);
    }

    void try_more_points() {
        stage(Method::search, "a special point", special_points_budget, [&] { search_.try_special_points(); });
        stage(Method::search, "a root of a subexpression", dear_points_budget / 2, [&] {
            symbolic_cost_ += try_roots_of_subexpressions(*question_, 2 * share_ * solving_budget, search_, *job_);
        });
        if (search_.points() == 0) {
            for (const Word label : {1, 0}) {
                stage(Method::search, "a special point", dear_points_budget,
                      [&] { search_.try_everywhere(question_->field.element(label)); });
            }
        }
        chosen_points_ = search_.points();
        sample();
        chosen_points_ +=
            stage(Method::search, "made of roots of unity", sampling_budget, [&] { search_.try_roots_of_unity(); });
    }

    void sample() {
        constexpr std::size_t spare_bits = 32;
        // What one subfield shows of the ordinals has no bound.
        const std::optional<Integer> degree = question_->in_ordinals ? std::nullopt : degree_bound(*question_);
        const Field field = search_.field_with(static_cast<Cost>(spare_bits + (degree ? bit_length(*degree) : 1)));
        const std::uint64_t beyond_limit = search_.points_beyond_limit();
        const std::uint64_t witnesses = search_.witnesses();
        std::map<std::size_t, std::size_t> subfields = assumed_subfields(*question_);
        if (question_->in_ordinals) {
            for (auto& [v, d] : subfields) d = std::gcd(d, field.degree());
        }
        samples_ = stage(Method::sampling, "a random point", sampling_budget,
                         [&] { search_.try_random_points(field, most_samples, subfields); });
        sample_line_ = count_points(samples_, "random") + " of " + field.name();
        for (const auto& [v, d] : subfields)
            sample_line_ += ", with " + question_->variables[v] + " in the subfield of degree " + std::to_string(d);
        sample_line_ += ", from seed " + std::to_string(question_->options.seed);
        if (!question_->folded.assumptions.empty()) {
            sample_line_ +=
                "; " + std::to_string(search_.witnesses() - witnesses) + " met the assumptions and were defined";
        }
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
        tried.push_back("a normal form: " + (has_proof_ ? (question_->folded.identity.relation == Relation::equal
                                                               ? "the sides agree wherever they are defined"
                                                               : "the sides differ wherever they are defined")
                                                        : obstacle_));
        if (chosen_points_ != 0) tried.push_back(count_points(chosen_points_, "special"));
        if (samples_ != 0) tried.push_back(sample_line_);
        if (search_.points_beyond_limit() != 0) {
            tried.push_back("of these, " + count_points(search_.points_beyond_limit()) +
                            " hit a limit: " + search_.limit());
        }
        if (search_.has_witness() && !is_false_) verification_.error_exponent = error_exponent_;
    }

    Variable first_name() const { return static_cast<Variable>(question_->variables.size()); }

    const Question* question_;
    const Job* job_;
    double share_;
    Search search_;
    Verification verification_;
    bool has_proof_ = false; ///< That there is no counterexample; it may be that there is no point at all.
    bool is_false_ = false;
    bool is_defined_nowhere_ = false;
    std::string obstacle_;
    std::uint64_t chosen_points_ = 0;
    std::uint64_t samples_ = 0;
    std::string sample_line_;
    Cost symbolic_cost_ = 0;
    std::optional<std::uint64_t> error_exponent_;
};

/// A proof holds in all the ordinals, whichever subfield has its coefficients. But a point must be taken from one, so
/// several are tried in turn.
Decision by_ordinal_subfields(const Question& question, const Job& job) {
    // Each is spanned by single terms, so its points are short. Together they have every degree up to 18.
    constexpr std::size_t degrees[] = {6, 16, 60, 18, 42, 220, 156, 136};
    if (question.options.exhaustive) refuse_to_exhaust_ordinals();
    Decision total;
    std::string fields;
    for (const std::size_t degree : degrees) {
        const bool is_first = fields.empty();
        const Question part = in_ordinal_subfield(question, degree, job);
        Decision decision = Inquiry{part, job, is_first ? 1 : 1.0 / std::size(degrees)}.run();
        decision.cost += total.cost;
        decision.verification.points += total.verification.points;
        if (decision.verification.verdict != Verdict::undecided || decision.is_vacuous) return decision;
        if (is_first) total = decision;
        total.cost = decision.cost;
        total.verification.points = decision.verification.points;
        fields += (is_first ? "" : ", ") + std::to_string(part.field.degree());
    }
    total.verification.tried = {total.verification.tried.front(),
                                count_points(total.verification.points) + " of the subfields of degrees " + fields};
    return total;
}

Decision by_any_method(const Question& question, ExhaustionBudgets budgets, const Job& job) {
    if (question.variables.empty()) return by_evaluation(question, job);
    if (question.in_ordinals) return by_ordinal_subfields(question, job);
    const std::optional<Cost> cost = exhaustive_cost(question);
    const auto by_exhaustion = [&](Cost spent) {
        const Tally tally = try_points(question, 0, point_count(question), job);
        const bool is_vacuous = !tally.failure && tally.held + tally.beyond_limit == 0;
        return Decision{exhaustive_verdict(question, tally, job), spent + cost.value_or(0), is_vacuous};
    };
    if (question.options.exhaustive || (cost && *cost <= budgets.first)) return by_exhaustion(0);

    Decision decision = Inquiry{question, job}.run();
    if (decision.verification.verdict != Verdict::undecided || decision.is_vacuous || !cost) return decision;
    if (*cost <= budgets.last) return by_exhaustion(decision.cost);
    decision.verification.reason += "; --exhaustive tries all " + count_points(point_count(question));
    return decision;
}

Verification verify_text(std::string_view identity, FieldChoice field, const VerifyOptions& options, const Job& job) {
    Family family{identity, std::move(field), options, job};
    if (options.parameters.empty()) return decide_within(family.outline({}), {}, job).verification;
    if (!options.exhaustive) return decide_cases(family, job);
    PointSpace space{std::move(family)};
    return space.verdict(space.try_range(0, space.size(), job), job);
}

} // namespace

Memberships check_memberships(const Question& question, const Job& job) {
    constexpr std::size_t most_checked = 16;
    Memberships result;
    for (const Syntax* side : {&question.folded.identity.left, &question.folded.identity.right}) {
        for (std::uint32_t index = 0; index < side->nodes.size() && result.certain.size() < most_checked; ++index) {
            const Node& node = side->nodes[index];
            const bool is_relative =
                node.arity == 3 && (node.operation == Operation::trace || node.operation == Operation::norm);
            if (!is_relative || side->nodes[index - 1].varies || side->nodes[side->operand(index, 1)].varies) continue;
            Question membership = membership_question(question, *side, index);
            membership.options.exhaustive = false;
            const Decision decision = by_any_method(membership, {1e6, ExhaustionBudgets{}.first}, job);
            if (const std::optional<Counterexample>& found = decision.verification.counterexample) {
                const Node& argument = side->nodes[side->operand(index, 0)];
                DomainError error{quote(side->text_of(argument)) + " does not lie in the subfield of degree " +
                                  excerpt(side->text_of(side->nodes[index - 1])) +
                                  (question.variables.empty() ? "" : " at " + point_text(*found)) +
                                  "\nthe subfield that a trace or a norm starts from must hold its argument; an "
                                  "assumption such as frob(x, n) == x puts x there"};
                error.set_place(argument.place());
                throw DomainError{error};
            }
            result.cost += decision.cost + decision.loop_work;
            if (decision.verification.verdict != Verdict::proved) return result;
            result.certain.push_back(membership_condition(*side, index));
        }
    }
    return result;
}

Decision decide_within(const Question& question, ExhaustionBudgets budgets, const Job& job) {
    const Memberships memberships = check_memberships(question, job);
    Decision decision = by_any_method(question, budgets, job);
    for (const std::string& condition : memberships.certain) std::erase(decision.verification.where, condition);
    decision.cost += memberships.cost;
    return decision;
}

Verification decide_without_exhaustion(const Question& question, const Job& job) {
    return (question.variables.empty() ? by_evaluation(question, job) : Inquiry{question, job}.run()).verification;
}

Verification verify_function(const SidesFunction& function, std::size_t arity, const Field& field,
                             const VerifyOptions& options, const Job& job) {
    return with_assumed_laws(decide_within(Question{function, arity, field, options, job}, {}, job).verification,
                             field);
}

} // namespace nimbers::detail

nimbers::Verification nimbers::verify(std::string_view identity, const Field& field, const VerifyOptions& options,
                                      const Job& job) {
    return detail::with_assumed_laws(detail::verify_text(identity, field, options, job), field);
}

nimbers::Verification nimbers::verify(std::string_view identity, std::string_view field_name,
                                      const VerifyOptions& options, const Job& job) {
    return detail::verify_text(identity, std::string{field_name}, options, job);
}
