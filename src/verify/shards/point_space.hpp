#pragma once

#include "verify/parameters/family.hpp"
#include "verify/search/exhaustive.hpp"

namespace nimbers::detail {

/// The points of every instance of a family, numbered through one instance after another. An identity without
/// parameters is a family with one instance.
class PointSpace {
public:
    /// Throws as point_count does, DomainError for an endless or empty range, and LimitExceeded past
    /// limits::exhaustive_cases.
    explicit PointSpace(Family family);

    std::uint64_t size() const noexcept { return ends_.back(); }
    Field first_field() { return family_.outline(instances_.front()).field; }

    /// As try_points. Throws as check_memberships does.
    Tally try_range(std::uint64_t begin, std::uint64_t end, const Job& job);
    /// Evaluates one point afresh.
    bool fails_at(std::uint64_t number);

    /// An undecided verdict that states the question.
    Verification open() const;
    /// The verdict that a failure gives, or the tally of all the points.
    Verification verdict(const Tally& tally, const Job& job);

private:
    std::size_t instance_of(std::uint64_t number) const;
    std::uint64_t begin_of(std::size_t instance) const { return instance == 0 ? 0 : ends_[instance - 1]; }

    Family family_;
    std::vector<Instance> instances_;
    std::vector<std::uint64_t> ends_;
    std::string nowhere_;
};

} // namespace nimbers::detail
