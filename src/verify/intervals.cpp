#include "verify/intervals.hpp"

#include <algorithm>
#include <cmath>

namespace nimbers::detail {
namespace {

constexpr double largest_bound = 1 << 24;
constexpr Interval any_integer{-HUGE_VAL, HUGE_VAL};
constexpr Interval any_natural{0, HUGE_VAL};

Interval widened(double low, double high) {
    return {low < -largest_bound ? -HUGE_VAL : std::min(low, largest_bound),
            high > largest_bound ? HUGE_VAL : std::max(high, -largest_bound)};
}

Interval interval_around(const Integer& n) {
    const double value = bit_length(n) > 32 ? 2 * largest_bound * n.sign() : n.convert_to<double>();
    return widened(value, value);
}

Interval interval_after(Operation operation, Interval a, Interval b) {
    const auto times = [](double x, double y) { return x == 0 || y == 0 ? 0 : x * y; };
    switch (operation) {
    case Operation::add: return widened(a.low + b.low, a.high + b.high);
    case Operation::subtract: return widened(a.low - b.high, a.high - b.low);
    case Operation::multiply: {
        const auto [low, high] =
            std::minmax({times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high)});
        return widened(low, high);
    }
    case Operation::divide:
        if (a.low < 0 || b.low < 0) return any_integer;
        return {b.high == 0 ? 0 : std::ceil(a.low / b.high), a.high};
    case Operation::power: {
        if (a.low < 1) return a.low == 0 ? any_natural : any_integer;
        double low = 1;
        for (int i = 0; i < std::min(b.low, 24.0) && low < largest_bound; ++i) low *= a.low;
        return widened(low, HUGE_VAL);
    }
    case Operation::binomial: return a.low < 0 ? any_integer : any_natural;
    default: return any_natural;
    }
}

} // namespace

std::vector<Interval> intervals_of(const Syntax& syntax, const std::map<std::size_t, Integer>& least) {
    std::vector<Interval> all(syntax.nodes.size(), any_natural);
    for (std::uint32_t index = 0; index < syntax.nodes.size(); ++index) {
        const Node& node = syntax.nodes[index];
        if (node.sort == Sort::element) continue;
        if (node.operation == Operation::literal) {
            all[index] = interval_around(syntax.literal(node));
        } else if (node.operation == Operation::variable) {
            if (const auto known = least.find(node.value); known != least.end())
                all[index].low = interval_around(known->second).low;
        } else if (node.operation == Operation::negate) {
            all[index] = {-all[index - 1].high, -all[index - 1].low};
        } else if (node.operation <= Operation::binomial) {
            all[index] = interval_after(node.operation, all[syntax.operand(index, 0)], all[index - 1]);
        } else if (node.operation == Operation::sum || node.operation == Operation::product) {
            all[index] = any_integer;
        }
    }
    return all;
}

} // namespace nimbers::detail
