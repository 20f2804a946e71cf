#include "verify/shards/point_space.hpp"

#include "verify/decide.hpp"
#include "verify/report.hpp"

#include <algorithm>
#include <cmath>

namespace nimbers::detail {
namespace {

[[noreturn]] void throw_too_many_cases() {
    throw LimitExceeded{"the parameters have more cases than the limit of 2^20 for an exhaustive search"};
}

} // namespace

PointSpace::PointSpace(Family family) : family_{std::move(family)} {
    if (family_.in_ordinals()) refuse_to_exhaust_ordinals();
    const auto range_after = [&](const Instance& earlier) {
        Family::Range range = *family_.range_after(earlier);
        if (range.last && *range.last - range.first >= limits::exhaustive_cases) throw_too_many_cases();
        if (range.last) return range;
        const std::string& name = family_.parameters()[earlier.size()].name;
        throw DomainError{name +
                          " runs through every natural number, so no search is exhaustive\ngive it a range, as in " +
                          name + "=0..100"};
    };
    std::size_t visited = 0;
    Family::walk(family_.parameters(), range_after, [&](const Instance& instance) {
        if (++visited > limits::exhaustive_cases) throw_too_many_cases();
        if (instance.size() != family_.parameters().size() || !family_.admits(instance)) return true;
        const Question& outline = family_.outline(instance);
        if (instances_.empty()) nowhere_ = defined_nowhere(outline);
        ends_.push_back(begin_of(instances_.size()) + point_count(outline));
        instances_.push_back(instance);
        if (size() <= limits::exhaustive_points) return true;
        throw LimitExceeded{"the cases have more points than the limit of 2^60 for an exhaustive search"};
    });
    if (instances_.empty())
        throw DomainError{"the ranges of the parameters are empty, or the assumptions leave none of their values"};
}

std::size_t PointSpace::instance_of(std::uint64_t number) const {
    return std::ranges::upper_bound(ends_, number) - ends_.begin();
}

Tally PointSpace::try_range(std::uint64_t begin, std::uint64_t end, const Job& job) {
    Tally total;
    for (std::size_t i = instance_of(begin); i < instances_.size() && begin_of(i) < end; ++i) {
        const std::uint64_t from = std::max(begin, begin_of(i)) - begin_of(i);
        const std::uint64_t to = std::min(end, ends_[i]) - begin_of(i);
        std::optional<Question> question;
        try {
            question = family_.question(instances_[i], HUGE_VAL);
        } catch (const LimitExceeded&) {
            total.beyond_limit += to - from;
            continue;
        }
        if (question) check_memberships(*question, job);
        const Tally tally = question ? try_points(*question, from, to, job) : Tally{std::nullopt, 0, to - from};
        if (tally.failure) return {begin_of(i) + *tally.failure};
        total.add_counts(tally);
    }
    return total;
}

bool PointSpace::fails_at(std::uint64_t number) {
    const std::size_t i = instance_of(number);
    const std::optional<Question> question = family_.question(instances_[i], HUGE_VAL);
    return question && counterexample_at(*question, point_numbered(*question, number - begin_of(i)), {});
}

Verification PointSpace::open() const {
    Verification verification;
    verification.method = Verification::Method::exhaustive;
    family_.restate(verification);
    return verification;
}

Verification PointSpace::verdict(const Tally& tally, const Job& job) {
    if (!tally.failure) {
        Verification verification = open();
        conclude_exhaustion(verification, size(), tally, nowhere_);
        return verification;
    }
    const std::size_t i = instance_of(*tally.failure);
    Verification verification =
        exhaustive_verdict(*family_.question(instances_[i], HUGE_VAL), {*tally.failure - begin_of(i)}, job);
    verification.points += begin_of(i);
    family_.restate(verification, instances_[i]);
    return verification;
}

} // namespace nimbers::detail
