#pragma once

#include "expression/syntax/syntax.hpp"

#include <map>

namespace nimbers::detail {

/// Bounds on an integer. Each is infinite or a small whole number, so their arithmetic is exact.
struct Interval {
    double low;
    double high;
};

/// A lower bound that stands for none.
inline constexpr int unbounded_below = -(1 << 25);

/// For each integer node of a tree, bounds on its value wherever it has one. A variable is at least its entry in
/// `least`, or else 0.
std::vector<Interval> intervals_of(const Syntax& syntax, const std::map<std::size_t, Integer>& least);

} // namespace nimbers::detail
