#include <nimbers/verify/shard.hpp>

#include <nimbers/core/label.hpp>

#include "verify/report.hpp"
#include "verify/shards/point_space.hpp"

#include <algorithm>
#include <set>

namespace nimbers {
namespace {

using detail::PointSpace;

struct PointRange {
    std::uint64_t begin;
    std::uint64_t end;
};

void check_shard_number(const Integer& index, const Integer& count) {
    if (count > limits::exhaustive_points) throw LimitExceeded{"the limit is 2^60 shards"};
    if (index < 1 || index > count) {
        throw DomainError{"there is no shard " + detail::abbreviate(index) + "/" + detail::abbreviate(count) +
                          "\nthe N shards of a search are 1/N to N/N"};
    }
}

PointRange shard_range(const PointSpace& space, const Shard& shard) {
    const detail::DoubleWord points = space.size();
    return {static_cast<std::uint64_t>(points * (shard.index - 1) / shard.count),
            static_cast<std::uint64_t>(points * shard.index / shard.count)};
}

std::string shard_name(std::uint64_t index, std::uint64_t count) {
    return "shard " + std::to_string(index) + "/" + std::to_string(count);
}

std::string field_name_of(const Shard& shard) {
    return shard.field_name.empty() ? shard.field.name() : shard.field_name;
}

PointSpace space_of_shard(const Shard& shard) {
    const VerifyOptions options{shard.assumptions, shard.integers, true, 0, shard.parameters};
    return PointSpace{
        {shard.identity, shard.field_name.empty() ? detail::FieldChoice{shard.field} : shard.field_name, options, {}}};
}

Shard search_one_shard(std::string_view identity, detail::FieldChoice field, const Integer& index, const Integer& count,
                       VerifyOptions options, const Job& job) {
    check_shard_number(index, count);
    options.exhaustive = true;
    PointSpace space{{identity, std::move(field), options, job}};
    const Verification question = space.open();
    Shard shard{question.identity, space.first_field(),     question.assumptions,
                options.integers,  detail::low_word(index), detail::low_word(count)};
    shard.parameters = question.parameters;
    if (question.field != shard.field.name()) shard.field_name = question.field;
    const auto [begin, end] = shard_range(space, shard);
    const detail::Tally tally = space.try_range(begin, end, job);
    shard.failure = tally.failure;
    shard.held = tally.held;
    shard.left_out = tally.left_out;
    shard.beyond_limit = tally.beyond_limit;
    return shard;
}

/// Throws DomainError unless the shard accounts for exactly its own points.
detail::Tally checked_tally(PointSpace& space, const Shard& shard) {
    check_shard_number(shard.index, shard.count);
    const auto [begin, end] = shard_range(space, shard);
    const std::string name = shard_name(shard.index, shard.count);
    if (shard.failure) {
        if (*shard.failure < begin || *shard.failure >= end || !space.fails_at(*shard.failure)) {
            throw DomainError{name + " is damaged: its counterexample is false, or not one of its points"};
        }
        return {shard.failure};
    }
    if (Integer{shard.held} + shard.left_out + shard.beyond_limit != end - begin) {
        throw DomainError{name + " is damaged: it does not account for its " + detail::count_points(end - begin)};
    }
    return {std::nullopt, shard.held, shard.left_out, shard.beyond_limit};
}

void check_same_search(const Shard& a, const Shard& b) {
    const auto as_set = [](const std::vector<std::string>& list) { return std::set(list.begin(), list.end()); };
    std::string difference;
    if (a.count != b.count) difference = "the number of shards";
    if (a.integers != b.integers) difference = "how literals are read";
    if (as_set(a.assumptions) != as_set(b.assumptions)) difference = "the assumptions";
    if (a.parameters != b.parameters) difference = "the parameters";
    if (a.field_name != b.field_name || (a.field_name.empty() && a.field != b.field))
        difference = "the field, " + field_name_of(a) + " or " + field_name_of(b);
    if (a.identity != b.identity) {
        difference = "the identity, " + detail::excerpt(a.identity) + " or " + detail::excerpt(b.identity);
    }
    if (difference.empty()) return;
    throw DomainError{shard_name(a.index, a.count) + " and " + shard_name(b.index, b.count) +
                      " are of different questions\nthey differ in " + difference};
}

/// For shards of one search, sorted by index.
void check_each_once(const std::vector<const Shard*>& shards) {
    const std::uint64_t count = shards.front()->count;
    const auto repeated = std::adjacent_find(shards.begin(), shards.end(),
                                             [](const Shard* a, const Shard* b) { return a->index == b->index; });
    if (repeated != shards.end()) throw DomainError{shard_name((*repeated)->index, count) + " is repeated"};
    if (shards.size() == count) return;

    constexpr std::size_t most_listed = 20;
    std::string gaps;
    std::size_t listed = 0;
    std::uint64_t next = 1;
    for (std::size_t i = 0; i <= shards.size(); ++i) {
        const std::uint64_t present = i < shards.size() ? shards[i]->index : count + 1;
        if (present != next && ++listed <= most_listed) {
            gaps += (gaps.empty() ? "" : ",") + std::to_string(next);
            if (present > next + 1) gaps += "-" + std::to_string(present - 1);
        }
        next = present + 1;
    }
    const std::uint64_t missing = count - shards.size();
    if (missing == 1) throw DomainError{"shard " + gaps + "/" + std::to_string(count) + " is missing"};
    throw DomainError{std::to_string(missing) + " of " + std::to_string(count) + " shards are missing: " + gaps +
                      (listed > most_listed ? " and more" : "")};
}

} // namespace

Shard search_shard(std::string_view identity, const Field& field, const detail::IntegerArgument& index,
                   const detail::IntegerArgument& count, const VerifyOptions& options, const Job& job) {
    return search_one_shard(identity, field, *index, *count, options, job);
}

Shard search_shard(std::string_view identity, std::string_view field_name, const detail::IntegerArgument& index,
                   const detail::IntegerArgument& count, const VerifyOptions& options, const Job& job) {
    return search_one_shard(identity, std::string{field_name}, *index, *count, options, job);
}

Verification verify_shard(const Shard& shard) {
    PointSpace space = space_of_shard(shard);
    const detail::Tally tally = checked_tally(space, shard);
    if (shard.count == 1) return space.verdict(tally, {});

    const auto [begin, end] = shard_range(space, shard);
    const std::string name = shard_name(shard.index, shard.count);
    Verification verification = shard.failure ? space.verdict(tally, {}) : space.open();
    if (shard.failure) {
        verification.points = *shard.failure + 1 - begin;
        verification.reason = "no lesser point of " + name + " fails";
    } else {
        verification.points = end - begin;
        verification.reason = "no point of " + name + " fails; a proof needs every shard, merged";
        verification.tried = {detail::count_points(end - begin) + " of " + std::to_string(space.size())};
    }
    return verification;
}

Verification merge_shards(std::span<const Shard> shards) {
    if (shards.empty()) throw DomainError{"there are no shards to merge"};
    std::vector<const Shard*> sorted;
    for (const Shard& shard : shards) {
        check_shard_number(shard.index, shard.count);
        check_same_search(shards.front(), shard);
        sorted.push_back(&shard);
    }
    std::sort(sorted.begin(), sorted.end(), [](const Shard* a, const Shard* b) { return a->index < b->index; });
    check_each_once(sorted);

    PointSpace space = space_of_shard(*sorted.front());
    detail::Tally total;
    for (const Shard* shard : sorted) {
        const detail::Tally tally = checked_tally(space, *shard);
        total.add_counts(tally);
        if (!total.failure) total.failure = tally.failure;
    }
    return space.verdict(total, {});
}

} // namespace nimbers
