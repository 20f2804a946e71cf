#pragma once

// Looking for a counterexample among chosen points, and for a witness: a point where the identity holds.

#include "verify/budget.hpp"
#include "verify/search/judge.hpp"

#include <map>
#include <optional>
#include <random>

namespace nimbers::detail {

class Search {
public:
    Search(const Question& question, const Job& job);

    const std::optional<Point>& counterexample() const noexcept { return counterexample_; }
    bool has_witness() const noexcept { return witnesses_ != 0; }
    std::uint64_t witnesses() const noexcept { return witnesses_; }
    Cost spent() const noexcept { return budget_.spent(); }
    /// From now on the identity is known to be true, and a witness ends the search.
    void settle_for_witness() noexcept { wants_witness_ = true; }
    bool is_done() const noexcept { return counterexample_.has_value() || (wants_witness_ && has_witness()); }

    std::uint64_t points() const noexcept { return points_; }
    std::uint64_t points_beyond_limit() const noexcept { return points_beyond_limit_; }
    /// The cause of the last limit that a point hit.
    const std::string& limit() const noexcept { return limit_; }

    /// Starts a stage. Points that its budget does not afford are passed over.
    void allow(Cost cost) noexcept { budget_.renew(cost); }

    /// Takes values from any level of the field's tower. False if the point was passed over.
    bool try_point(Point point);

    /// The point where every variable has this value.
    void try_everywhere(const Element& value);

    /// A few points that refute most false identities: the least labels, and one step up each level.
    void try_first_points();
    /// Combinations of the special values, with each other and with random ones.
    void try_special_points();
    /// Independent, uniform points of a finite field that lies in the question's. A variable that has an entry in
    /// `subfields` is drawn from the subfield of that degree instead.
    void try_random_points(const Field& field, std::uint64_t count,
                           const std::map<std::size_t, std::size_t>& subfields = {});
    /// Combinations of 1 with k-th roots of unity, for the integers k that the question has.
    void try_roots_of_unity();

    /// 0, 1, -1, the identity's constants and their neighbours, and generators of subfields, each in its least level.
    const std::vector<Element>& special_values();
    /// The question's field if that is finite; otherwise its least level with labels this long, or its top level.
    Field field_with(Cost bits) const;
    Cost cost_in(std::size_t degree);
    std::mt19937_64& generator() noexcept { return generator_; }

private:
    std::vector<Element> least_labels() const;
    std::vector<Element> subfield_generators();
    void try_tuples(const std::vector<Element>& values, std::size_t most);
    void try_mixed_points(std::size_t count);
    Element random_in_a_subfield();
    Element random_of_degree(std::size_t degree);

    const Question* question_;
    Job job_;
    PointJudge judge_;
    Budget budget_{0};
    std::mt19937_64 generator_;
    std::map<std::size_t, Cost> costs_;
    std::vector<Element> special_values_;
    std::optional<Point> counterexample_;
    std::uint64_t witnesses_ = 0;
    bool wants_witness_ = false;
    std::uint64_t points_ = 0;
    std::uint64_t points_beyond_limit_ = 0;
    std::string limit_;
};

} // namespace nimbers::detail
