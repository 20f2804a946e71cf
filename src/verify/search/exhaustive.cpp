#include "verify/search/exhaustive.hpp"

#include <nimbers/core/threads.hpp>

#include "verify/report.hpp"
#include "verify/search/array_search.hpp"

#include <algorithm>
#include <atomic>
#include <bit>

namespace nimbers::detail {
namespace {

std::size_t field_variables(const Question& question) {
    return question.variables.size() - question.open.size();
}

std::optional<std::uint64_t> point_count_within_limit(const Question& question) {
    if (field_variables(question) == 0) return 1;
    if (!question.field.is_finite()) return std::nullopt;
    const Integer size = question.field.size();
    Integer count = 1;
    for (std::size_t i = 0; i < field_variables(question); ++i) {
        count *= size;
        if (count > limits::exhaustive_points) return std::nullopt;
    }
    return low_word(count);
}

Cost exhaustive_point_cost(const Question& question, bool on_arrays) {
    if (question.variables.empty()) return 1;
    return on_arrays ? array_point_cost(question) : point_cost(question, question.field.degree());
}

Tally try_one_at_a_time(const Question& question, std::uint64_t begin, std::uint64_t end, const Job& job) {
    PointJudge judge{question, question.folded, job};
    const Word size = question.variables.empty() ? 1 : low_word(question.field.size());
    Point point;
    Tally tally;
    for (std::uint64_t number = begin; number < end; ++number) {
        if (number == begin || number % size == 0) {
            point = point_numbered(question, number);
        } else {
            point.back() = question.field.element(number % size);
        }
        switch (judge.judge(point)) {
        case Outcome::holds: ++tally.held; break;
        case Outcome::left_out: ++tally.left_out; break;
        case Outcome::beyond_limit: ++tally.beyond_limit; break;
        case Outcome::fails: return {number};
        }
    }
    return tally;
}

/// Ends the search from inside a task. Of several, parallel_for passes on the one from the earliest task.
struct FailureFound {
    std::uint64_t number;
};

} // namespace

void refuse_to_exhaust_ordinals() {
    throw DomainError{"ordinals is infinite, so no search of it is exhaustive\nordinals(n) is the GF(2^n) inside it"};
}

std::uint64_t point_count(const Question& question) {
    if (const auto count = point_count_within_limit(question)) return *count;
    if (!question.field.is_finite()) {
        throw DomainError{question.field.name() + " is a whole tower, so no search of it is exhaustive\n"
                                                  "choose one level of it as the field"};
    }
    const std::size_t exponent = question.field.degree() * field_variables(question);
    throw LimitExceeded{"an exhaustive search of " + std::to_string(question.field.characteristic()) + "^" +
                        std::to_string(exponent) + " points is past the limit of 2^60\n" +
                        "a search that need not be exhaustive may still find a proof or a counterexample"};
}

std::optional<Cost> exhaustive_cost(const Question& question) {
    const auto count = point_count_within_limit(question);
    if (!count) return std::nullopt;
    return static_cast<Cost>(*count) * exhaustive_point_cost(question, ArraySearch::applies_to(question));
}

Point point_numbered(const Question& question, std::uint64_t number) {
    Point point(question.variables.size());
    for (auto value = point.rbegin(); value != point.rend(); ++value) {
        const Word size = low_word(question.field.size());
        *value = question.field.element(number % size);
        number /= size;
    }
    return point;
}

Tally try_points(const Question& question, std::uint64_t begin, std::uint64_t end, const Job& job,
                 OperandOrder operands) {
    constexpr Cost task_cost = 1 << 22;
    const std::optional<ArraySearch> arrays = ArraySearch::compile(question, operands);
    const auto task_points =
        std::bit_ceil(static_cast<std::uint64_t>(task_cost / exhaustive_point_cost(question, arrays.has_value())));
    const std::uint64_t tasks = (end - begin + task_points - 1) / task_points;
    const auto workers = static_cast<unsigned>(std::min<std::uint64_t>(question.function ? 1 : thread_count(), tasks));

    std::vector<std::optional<ArraySearch>> searches(workers);
    std::vector<Tally> tallies(workers);
    std::atomic<std::uint64_t> done{0};
    const Job silent{{}, job.stop};
    const auto run_task = [&](std::size_t task, unsigned worker) {
        checkpoint(worker == 0 ? job : silent, "trying every point", done, end - begin);
        const std::uint64_t from = begin + task * task_points;
        const std::uint64_t to = std::min(end, from + task_points);
        if (arrays && !searches[worker]) searches[worker] = arrays;
        const Tally tally = arrays ? searches[worker]->run(from, to) : try_one_at_a_time(question, from, to, silent);
        if (tally.failure) throw FailureFound{*tally.failure};
        tallies[worker].add_counts(tally);
        done += to - from;
    };
    try {
        parallel_for(tasks, run_task, workers);
    } catch (const FailureFound& found) {
        return {found.number};
    }
    Tally total;
    for (const Tally& tally : tallies) total.add_counts(tally);
    return total;
}

Verification exhaustive_verdict(const Question& question, const Tally& tally, const Job& job) {
    Verification verification = open_verification(question, Verification::Method::exhaustive);
    if (tally.failure) {
        refute(verification, question, point_numbered(question, *tally.failure), job);
        verification.points = *tally.failure + 1;
        verification.reason = "no lesser point fails";
        return verification;
    }
    conclude_exhaustion(verification, point_count(question), tally, defined_nowhere(question));
    return verification;
}

void conclude_exhaustion(Verification& verification, std::uint64_t points, const Tally& tally,
                         const std::string& nowhere) {
    verification.points = points;
    if (tally.held + tally.left_out + tally.beyond_limit != verification.points) {
        throw Error{"the search did not account for every point, so there is no verdict"};
    }
    const std::string all = "all " + count_points(verification.points);
    if (tally.beyond_limit != 0) {
        verification.reason = "no point fails, but evaluation is past a limit at " + count_points(tally.beyond_limit);
        verification.tried = {all};
    } else if (tally.held == 0) {
        verification.reason = nowhere;
        verification.tried = {all};
    } else {
        verification.verdict = Verdict::proved;
        verification.reason = tally.left_out == 0 ? "it holds at " + all
                                                  : "of " + all + ", it holds at " + std::to_string(tally.held) +
                                                        " and the rest are left out";
    }
}

} // namespace nimbers::detail
