#include "verify/search/judge.hpp"

#include <nimbers/ordinals/ordinal_field.hpp>

#include "core/text.hpp"

namespace nimbers::detail {

PointJudge::PointJudge(const Question& question, const Claims& claims, const Job& job)
    : question_{&question}, claims_{question.in_ordinals ? &question.written : &claims},
      evaluator_{question.arithmetic(), job, question.loop_work} {}

TransfiniteNimber PointJudge::as_ordinal(const Element& a) const {
    return question_->field.as<OrdinalField>().value().ordinal(a);
}

Outcome PointJudge::judge(const Point& point) {
    values_.assign(point.begin(), point.end());
    for (std::size_t i = 0; question_->in_ordinals && i < point.size(); ++i) values_[i] = as_ordinal(point[i]);
    try {
        for (const Claim& assumption : claims_->assumptions) {
            const Value left = evaluator_.evaluate(assumption.left, values_);
            if (!stand_in_relation(left, assumption.relation, evaluator_.evaluate(assumption.right, values_)))
                return Outcome::left_out;
        }
        if (identity_holds(point)) return Outcome::holds;
        values_.clear(); // A counterexample is about to be copied, and may be huge.
        return Outcome::fails;
    } catch (const DomainError& error) {
        last_error_ = cause_of(error);
        return Outcome::left_out;
    } catch (const LimitExceeded& error) {
        last_error_ = cause_of(error);
        return Outcome::beyond_limit;
    }
}

bool PointJudge::identity_holds(const Point& point) {
    if (!question_->function) {
        const Value left = evaluator_.evaluate(claims_->identity.left, values_);
        const Value right = evaluator_.evaluate(claims_->identity.right, values_);
        if (stand_in_relation(left, claims_->identity.relation, right)) return true;
        sides_ = {ordinary_value(left), ordinary_value(right)};
        return false;
    }
    const Sides result = question_->function(point);
    if (const bool* const equal = std::get_if<bool>(&result)) return *equal;
    // Sides from unrelated fields are a mistake, which their difference reports and == would not.
    const auto& [left, right] = std::get<1>(result);
    if ((left - right).is_zero()) return true;
    sides_ = {left.label(), right.label()};
    return false;
}

Counterexample PointJudge::counterexample(const Point& point) const {
    Counterexample found;
    for (std::size_t i = 0; i < point.size(); ++i) {
        if (question_->in_ordinals) {
            found.transfinite_point.emplace(question_->variables[i], as_ordinal(point[i]));
        } else {
            found.point.emplace(question_->variables[i], point[i]);
        }
    }
    const auto put = [](const Value& side, std::optional<Integer>& finite, std::optional<Ordinal>& infinite) {
        if (const auto* const label = std::get_if<Integer>(&side)) finite = *label;
        if (const auto* const label = std::get_if<Ordinal>(&side)) infinite = *label;
    };
    if (sides_) {
        put(sides_->first, found.left, found.infinite_left);
        put(sides_->second, found.right, found.infinite_right);
    }
    return found;
}

std::optional<Counterexample> counterexample_at(const Question& question, const Point& point, const Job& job) {
    PointJudge judge{question, question.written, job};
    if (judge.judge(point) != Outcome::fails) return std::nullopt;
    return judge.counterexample(point);
}

} // namespace nimbers::detail
