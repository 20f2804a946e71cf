#pragma once

#include <nimbers/core/job.hpp>
#include <nimbers/verify/identity.hpp>

namespace nimbers {

/// What one part of an exhaustive search found. The points are numbered from 0 by their labels, with the first
/// variable by name most significant; of n points, shard i of N has those from n(i-1)/N up to ni/N, rounded down.
/// With parameters, the points of one case follow those of the case before.
struct Shard {
    std::string identity;
    Field field;
    std::vector<std::string> assumptions{};
    bool integers = false;

    std::uint64_t index = 1; ///< From 1 to count.
    std::uint64_t count = 1;

    /// The number of its least counterexample. If it has one, the counts below are 0.
    std::optional<std::uint64_t> failure{};
    std::uint64_t held = 0;         ///< Points where the sides are equal.
    std::uint64_t left_out = 0;     ///< Points that are undefined or do not meet the assumptions.
    std::uint64_t beyond_limit = 0; ///< Points whose evaluation is past a limit.

    std::vector<std::string> parameters{};
    /// Empty unless the field's name has a parameter; `field` is then that of the first case.
    std::string field_name{};
};

/// Tries every point of one shard. Throws as an exhaustive verify does, and DomainError unless 1 <= index <= count.
Shard search_shard(std::string_view identity, const Field& field, const detail::IntegerArgument& index,
                   const detail::IntegerArgument& count, const VerifyOptions& options = {}, const Job& job = {});
/// The same in a field that is given by its name, which may have parameters.
Shard search_shard(std::string_view identity, std::string_view field_name, const detail::IntegerArgument& index,
                   const detail::IntegerArgument& count, const VerifyOptions& options = {}, const Job& job = {});

/// What this shard shows alone: a counterexample, or else nothing unless it is the only one.
Verification verify_shard(const Shard& shard);

/// The verdict of the whole search, with any counterexample evaluated again. The order does not matter.
/// Throws DomainError if a shard is missing, repeated, inconsistent, or of another question.
Verification merge_shards(std::span<const Shard> shards);

} // namespace nimbers
