#include <nimbers/verify/laws.hpp>

#include "verify/decide.hpp"
#include "verify/report.hpp"
#include "verify/search/exhaustive.hpp"
#include "verify/search/search.hpp"

namespace nimbers {
namespace {

using detail::Cost;

struct FieldLaw {
    std::string_view name;
    std::string_view identity;
    std::string_view assumption{};
};

/// Those with the most variables come last, since they take the longest.
constexpr FieldLaw field_laws[] = {
    {"zero", "x + 0 == x"},
    {"negatives", "x + -x == 0"},
    {"one", "x * 1 == x"},
    {"inverses", "x * inv(x) == 1", "x != 0"},
    {"commutative sums", "x + y == y + x"},
    {"commutative products", "x * y == y * x"},
    {"differences", "(x - y) + y == x"},
    {"associative sums", "(x + y) + z == x + (y + z)"},
    {"associative products", "(x * y) * z == x * (y * z)"},
    {"distributivity", "x * (y + z) == x * y + x * z"},
};

detail::Question question_of_law(const FieldLaw& law, const Field& field, VerifyOptions options, const Job& job) {
    if (!law.assumption.empty()) options.assumptions = {std::string{law.assumption}};
    return {law.identity, field, std::move(options), job};
}

Verification sample_law(const detail::Question& question, const Job& job) {
    constexpr Cost stage_budget = 4e7;
    constexpr Cost one_point_budget = 4e9;
    constexpr std::uint64_t samples = 100'000;
    detail::Search search{question, job};
    const Field field = search.field_with(256);
    search.allow(std::min(std::max(stage_budget, search.cost_in(field.degree())), one_point_budget));
    search.try_random_points(field, samples);
    search.allow(stage_budget);
    search.try_special_points();

    Verification verification = detail::open_verification(question, Verification::Method::sampling);
    verification.points = search.points();
    verification.reason = "no failure at " + detail::count_points(search.points(), "random or special");
    if (search.counterexample()) detail::refute(verification, question, *search.counterexample(), job);
    return verification;
}

} // namespace

Verification verify_axioms(const Field& field, const VerifyOptions& options, const Job& job) {
    if (!options.assumptions.empty()) throw DomainError{"the field laws take no assumptions"};
    if (!options.parameters.empty()) throw DomainError{"the field laws take no parameters"};
    // Where the longest search cannot be finished there is no proof, and the others need not be long either.
    const detail::Question longest = question_of_law(*std::rbegin(field_laws), field, options, job);
    if (options.exhaustive) detail::point_count(longest);
    const std::optional<Cost> longest_cost = detail::exhaustive_cost(longest);
    const bool tries_all = options.exhaustive || (longest_cost && *longest_cost <= detail::exhaustive_budget / 2);

    Verification all;
    all.identity = "the field laws";
    all.field = field.name();
    bool all_proved = true;
    for (const FieldLaw& law : field_laws) {
        const detail::Question question = question_of_law(law, field, options, job);
        const std::optional<Cost> cost = detail::exhaustive_cost(question);
        Verification one;
        if (tries_all || (cost && *cost <= detail::exhaustive_budget / 100)) {
            const auto tally = try_points(question, 0, point_count(question), job, detail::OperandOrder::as_written);
            one = detail::exhaustive_verdict(question, tally, job);
        } else {
            one = sample_law(question, job);
        }
        if (one.verdict == Verdict::refuted) {
            one.reason = "the law of " + std::string{law.name} + " fails";
            return one;
        }
        all_proved = all_proved && one.verdict == Verdict::proved;
        all.points += one.points;
        all.tried.push_back(std::string{law.identity} + ": " + one.reason);
    }
    all.verdict = all_proved ? Verdict::proved : Verdict::undecided;
    all.method = all_proved ? Verification::Method::exhaustive : Verification::Method::sampling;
    all.reason = all_proved ? "every law holds at every point" : "no law failed, but not every point was tried";
    return all;
}

} // namespace nimbers
