#pragma once

#include "verify/question.hpp"

#include <span>
#include <vector>

namespace nimbers::detail {

/// A value for each of a question's variables.
using Point = std::vector<Element>;

enum class Outcome : std::uint8_t {
    holds,
    fails,
    left_out,     ///< An assumption is false, or something is undefined.
    beyond_limit, ///< Nothing is known of the point.
};

/// Evaluates a question at one point at a time. One thread uses one judge.
class PointJudge {
public:
    /// In the ordinals it reads the written claims, whichever are given.
    PointJudge(const Question& question, const Claims& claims, const Job& job);

    Outcome judge(const Point& point);

    /// For the last point that failed.
    Counterexample counterexample(const Point& point) const;
    Cost loop_work_done() const noexcept { return evaluator_.loop_work_done(); }
    /// The cause of the last error that left a point out or undecided.
    const std::string& last_error() const noexcept { return last_error_; }

private:
    bool identity_holds(const Point& point);
    TransfiniteNimber as_ordinal(const Element& a) const;

    const Question* question_;
    const Claims* claims_;
    Evaluator evaluator_;
    std::vector<Value> values_;
    std::optional<std::pair<Value, Value>> sides_;
    std::string last_error_;
};

/// Evaluates the question afresh, as it was written. Nothing unless it fails at this point.
std::optional<Counterexample> counterexample_at(const Question& question, const Point& point, const Job& job);

} // namespace nimbers::detail
