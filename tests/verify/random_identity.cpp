#include "verify/random_identity.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

namespace nimbers::test {
namespace {

int small_power(int base, int exponent) {
    return exponent == 0 ? 1 : base * small_power(base, exponent - 1);
}

Count number(long value) {
    return {std::to_string(value), value};
}

Count operator+(const Count& a, const Count& b) {
    return {"(" + a.text + "+" + b.text + ")", a.value + b.value};
}

Count operator*(const Count& a, const Count& b) {
    return {"(" + a.text + "*" + b.text + ")", a.value * b.value};
}

int modulo(long n, int m) {
    return static_cast<int>((n % m + m) % m);
}

Tabulated renamed(Tabulated a, std::string text) {
    a.text = std::move(text);
    return a;
}

} // namespace

std::string RandomIdentity::description() const {
    std::string all = text;
    for (const std::string& assumption : options.assumptions) all += " assuming " + assumption;
    return all;
}

IdentityMaker::IdentityMaker(const Field& field, std::mt19937_64& generator, bool for_tower)
    : generator_{&generator}, for_tower_{for_tower}, p_{static_cast<int>(field.characteristic())},
      degree_{static_cast<int>(field.degree())}, size_{small_power(p_, degree_)}, variables_{size_ <= 5 ? 3 : 2},
      negatives_(size_, -1), inverses_(size_, -1) {
    for (int a = 0; a < size_; ++a) {
        for (int b = 0; b < size_; ++b) {
            sums_.push_back((field.element(a) + field.element(b)).label().convert_to<int>());
            products_.push_back((field.element(a) * field.element(b)).label().convert_to<int>());
            if (sums_.back() == 0) negatives_[a] = b;
            if (products_.back() == 1) inverses_[a] = b;
        }
    }
}

Tabulated IdentityMaker::constant(int label) const {
    return {std::to_string(label), std::vector<int>(small_power(size_, variables_), label)};
}

Tabulated IdentityMaker::variable(int index) const {
    Tabulated result = renamed(constant(0), std::string(1, "xyz"[index]));
    const int run = small_power(size_, variables_ - 1 - index);
    for (std::size_t point = 0; point < result.values.size(); ++point) result.values[point] = point / run % size_;
    return result;
}

Tabulated IdentityMaker::combine(const Tabulated& a, char operation, const Tabulated& b) const {
    Tabulated result{"(" + a.text + operation + b.text + ")", a.values};
    for (std::size_t point = 0; point < a.values.size(); ++point) {
        int right = b.values[point];
        if (right >= 0 && operation == '-') right = negatives_[right];
        if (right >= 0 && operation == '/') right = inverses_[right];
        const std::vector<int>& table = operation == '+' || operation == '-' ? sums_ : products_;
        int& value = result.values[point];
        value = value < 0 || right < 0 ? -1 : table[value * size_ + right];
    }
    return result;
}

Tabulated IdentityMaker::power(const Tabulated& a, int exponent) const {
    std::vector<int> powers(size_, 1);
    for (int base = 0; base < size_; ++base) {
        for (int i = 0; i < std::abs(exponent); ++i) powers[base] = products_[powers[base] * size_ + base];
        if (exponent < 0) powers[base] = inverses_[powers[base]];
    }
    Tabulated result{"(" + a.text + "^" + std::to_string(exponent) + ")", a.values};
    for (int& value : result.values) value = value < 0 ? -1 : powers[value];
    return result;
}

int IdentityMaker::exponent() {
    const int near = pick(2) == 0 ? 0 : (pick(4) - 1) * (size_ - 1);
    return near + pick(6) - 2;
}

Tabulated IdentityMaker::function_of(const Tabulated& a) {
    if (is_rich_ && pick(2) == 0) return rich_function_of(a);
    switch (pick(for_tower_ ? 5 : 7)) {
    case 0: return renamed(power(a, -1), "inv(" + a.text + ")");
    case 1: return renamed(combine(constant(0), '-', a), "(-" + a.text + ")");
    case 2: return p_ == 2 ? renamed(power(a, size_ / 2), "sqrt(" + a.text + ")") : a;
    case 3: return frobenius(a, number(pick(5) - 2));
    case 4: return times(number(pick(7) - 2), a);
    default: {
        const char operation = "+*"[pick(2)];
        return conjugates(operation, a, divisor_of(degree_), degree_);
    }
    }
}

int IdentityMaker::divisor_of(int n) {
    const int choice = 1 + pick(n);
    return n % choice == 0 ? choice : 1;
}

Tabulated IdentityMaker::power(const Tabulated& a, const Count& exponent) const {
    // The nonzero elements form a group of order size_ - 1, and a power of 0 depends on the sign.
    const int magnitude = exponent.value == 0 ? 0 : modulo(std::abs(exponent.value) - 1, size_ - 1) + 1;
    return renamed(power(a, exponent.value < 0 ? -magnitude : magnitude), "(" + a.text + "^" + exponent.text + ")");
}

Tabulated IdentityMaker::frobenius(const Tabulated& a, const Count& steps) const {
    return renamed(power(a, small_power(p_, modulo(steps.value, degree_))), "frob(" + a.text + "," + steps.text + ")");
}

Tabulated IdentityMaker::times(const Count& count, const Tabulated& a) const {
    return renamed(combine(constant(modulo(count.value, p_)), '*', a), "times(" + count.text + "," + a.text + ")");
}

Tabulated IdentityMaker::conjugates(char operation, const Tabulated& a, int to, int from) const {
    Tabulated all = a;
    for (int steps = to; steps < from; steps += to) all = combine(all, operation, power(a, small_power(p_, steps)));
    const Tabulated moved = power(a, small_power(p_, from));
    for (std::size_t point = 0; point < a.values.size(); ++point) {
        if (moved.values[point] != a.values[point]) all.values[point] = -1;
    }
    const std::string last = from == degree_ && !for_tower_ ? "" : "," + std::to_string(from);
    return renamed(all, (operation == '+' ? "trace(" : "norm(") + a.text + "," + std::to_string(to) + last + ")");
}

Count IdentityMaker::count() {
    if (!parameters_ || pick(5) == 0) return number(pick(6) - 2);
    Count m{"m", parameters_->first};
    Count n{"n", parameters_->second};
    const long power_of_p = small_power(p_, parameters_->first);
    switch (pick(14)) {
    case 0: return m;
    case 1: return n + number(pick(4) - 2);
    case 2: return number(pick(5) - 2) * n + m;
    case 3: return m * n;
    case 4: return Count{"(" + std::to_string(p_) + "^m)", power_of_p} + number(pick(3) - 1);
    case 5: return {"(n*(n-1)/2)", n.value * (n.value - 1) / 2};
    case 6: return {"(2^n)", 1L << n.value};
    case 7: return {"(n%3)", n.value % 3};
    case 8: return {"binomial(n,3)", n.value * (n.value - 1) * (n.value - 2) / 6};
    case 9: return {"gcd(n,4)", std::gcd(n.value, 4)};
    case 10: return n * number(size_ - 1);
    default: return n;
    }
}

Tabulated IdentityMaker::rich_function_of(const Tabulated& a) {
    switch (parameters_ ? pick(7) - 3 : pick(4)) {
    case -3: return power(a, count());
    case -2: return frobenius(a, count());
    case -1: return times(count(), a);
    case 0: {
        const int from = divisor_of(degree_);
        const int to = divisor_of(from);
        const char outer = "++*"[pick(3)];
        return conjugates(outer, pick(4) == 0 ? a : conjugates("++*"[pick(3)], a, from, degree_), to, from);
    }
    case 1: {
        // Where a level has no root the tower has one, so a proof for the tower holds at the points that are left.
        Tabulated root = renamed(a, "sqrt(" + a.text + ")");
        for (int& value : root.values) {
            int least = 0;
            while (least < size_ && products_[least * size_ + least] != value) ++least;
            value = least == size_ ? -1 : least;
        }
        return root;
    }
    case 2: return power(a, size_ - 1 - pick(3));
    default: {
        if (for_tower_) return a;
        const int exponent = size_ - pick(3);
        const Tabulated b = expression(0);
        Tabulated total = constant(0);
        for (int t = 0; t < size_; ++t)
            total = combine(total, '+', combine(a, '*', power(combine(b, '+', constant(t)), exponent)));
        return renamed(total, "sum(" + a.text + "*(" + b.text + "+t)^" + std::to_string(exponent) + ",t)");
    }
    }
}

std::pair<Tabulated, Tabulated> IdentityMaker::rich_twins(const Tabulated& a, const Tabulated& b) {
    const Tabulated u = expression(1);
    const Tabulated c = constant(pick(size_));
    const Tabulated other = constant(pick(size_));
    const int middle = divisor_of(degree_);
    const int d = divisor_of(middle);
    // Half the time the degree is the one that the law needs.
    const int near = pick(2) == 0 ? d : divisor_of(degree_);
    const auto trace = [&](const Tabulated& e, int to) { return conjugates('+', e, to, degree_); };
    const auto norm = [&](const Tabulated& e, int to) { return conjugates('*', e, to, degree_); };
    switch (pick(10)) {
    case 0: return {trace(combine(a, '+', u), d), combine(trace(b, d), '+', trace(u, near))};
    case 1: return {trace(frobenius(a, number(near)), d), trace(b, d)};
    case 2: return {trace(combine(a, '*', trace(u, near)), d), combine(trace(b, d), '*', trace(u, near))};
    case 3: return {trace(combine(c, '*', a), d), combine(c, '*', trace(b, d))};
    case 4:
        return {combine(trace(combine(c, '*', a), d), '+', trace(combine(other, '*', a), d)),
                trace(combine(combine(c, '+', other), '*', b), near)};
    case 5:
        return {conjugates('+', combine(c, '*', power(trace(a, middle), p_)), d, middle),
                trace(combine(c, '*', power(b, p_)), near)};
    case 6: return {norm(combine(a, '*', u), d), combine(norm(b, d), '*', norm(u, near))};
    case 7:
        return {trace(combine(a, '/', combine(a, '+', c)), d),
                trace(combine(constant(1), '-', combine(pick(2) == 0 ? c : other, '/', combine(b, '+', c))), d)};
    case 8: return {power(power(a, size_ - 2), size_ - 2), b};
    default: return {trace(trace(a, middle), d), times(number(pick(2) == 0 ? degree_ / middle : 1), trace(b, d))};
    }
}

std::pair<Tabulated, Tabulated> IdentityMaker::twins_with_parameters(const Tabulated& a, const Tabulated& b) {
    const Tabulated u = expression(1);
    const Count i = count();
    const Count j = count();
    switch (pick(9)) {
    case 0: return {combine(power(a, i), '*', power(a, j)), power(b, i + j)};
    case 1: return {power(power(a, i), j), power(b, i * j)};
    case 2: return {power(combine(a, '*', u), i), combine(power(u, i), '*', power(b, i))};
    case 3: return {power(combine(a, '+', u), i), combine(power(u, i), '+', power(b, i))};
    case 4: return {frobenius(combine(a, '+', u), i), combine(frobenius(u, i), '+', frobenius(b, i))};
    case 5: return {frobenius(frobenius(a, i), j), frobenius(b, i + j)};
    case 6: return {times(i, times(j, a)), times(i * j, b)};
    case 7: return {power(a, i), power(b, i + number(size_ - 1))};
    default: return {frobenius(power(a, i), j), power(frobenius(b, j), i)};
    }
}

Tabulated IdentityMaker::rich_assumption(Tabulated& left, Tabulated& right) {
    const Tabulated a = expression(pick(2));
    const Tabulated b = expression(pick(2));
    const int k = 1 + pick(2 * size_);
    const int lower = pick(2) == 0 ? std::gcd(k, size_ - 1) : 1 + pick(3);
    const auto equation = [&](const Tabulated& x, const Tabulated& y) {
        Tabulated met = renamed(combine(x, '-', y), x.text + " == " + y.text);
        for (int& value : met.values) value = value == 0 ? 1 : 0;
        return met;
    };
    // Where `least` is the first positive number that makes step(least) an equation.
    const auto first_to_hold = [&](const std::string& function, int least, auto step) {
        Tabulated met = renamed(step(least), function + "(" + a.text + ") == " + std::to_string(least));
        for (int earlier = 1; earlier < least; ++earlier) {
            std::ranges::transform(met.values, step(earlier).values, met.values.begin(),
                                   [](int now, int before) { return before == 1 ? 0 : now; });
        }
        return met;
    };
    const auto add_to_sides = [&](const Tabulated& x, const Tabulated& y) {
        left = combine(left, '+', x);
        right = combine(right, '+', y);
    };
    switch (pick(5)) {
    case 0:
        add_to_sides(frobenius(a, number(lower)), a);
        return first_to_hold("degree", divisor_of(degree_),
                             [&](int d) { return equation(frobenius(a, number(d)), a); });
    case 1:
        add_to_sides(power(a, lower), constant(1));
        return first_to_hold("order", std::gcd(k, size_ - 1),
                             [&](int n) { return equation(power(a, n), constant(1)); });
    case 2: {
        const Count i = count();
        add_to_sides(power(a, i), power(b, i));
        return equation(a, b);
    }
    default: {
        const Tabulated c = constant(pick(2) == 0 ? 1 : pick(size_));
        add_to_sides(power(a, lower), power(combine(c, '*', b), lower));
        return equation(power(a, k), power(combine(c, '*', b), k));
    }
    }
}

Tabulated IdentityMaker::expression(int depth) {
    if (depth == 0) return pick(4) == 0 ? constant(pick(size_)) : variable(pick(variables_));
    const Tabulated a = expression(pick(depth));
    const int kind = pick(8);
    if (kind < 6) return combine(a, "++-**/"[kind], expression(depth - 1));
    return kind == 6 ? power(a, exponent()) : function_of(a);
}

std::pair<Tabulated, Tabulated> IdentityMaker::twins(int depth) {
    if (depth == 0) {
        const Tabulated same = expression(pick(3));
        return {same, same};
    }
    const auto [a, b] = twins(depth - 1);
    if (is_rich_ && pick(3) != 0) return parameters_ ? twins_with_parameters(a, b) : rich_twins(a, b);
    const Tabulated u = expression(1);
    const Tabulated v = expression(pick(2));
    const int m = exponent();
    const int n = exponent();
    switch (pick(12)) {
    case 0: return {combine(a, '*', combine(u, '+', v)), combine(combine(u, '*', b), '+', combine(b, '*', v))};
    case 1: return {a, combine(combine(b, '*', u), '/', u)};
    case 2: return {a, combine(b, '*', power(u, size_ - 1))};
    case 3: return {power(a, m), power(b, m + size_ - 1)};
    case 4: return {combine(power(a, m), '*', power(a, n)), power(b, m + n)};
    case 5: return {power(power(a, m), n), power(b, m * n)};
    case 6: return {combine(a, '/', u), combine(b, '*', power(u, size_ - 2))};
    case 7: return {power(combine(a, '+', u), p_), combine(power(b, p_), '+', power(u, p_))};
    case 8: return {combine(a, '+', combine(u, '/', v)), combine(combine(combine(b, '*', v), '+', u), '/', v)};
    case 9: return {power(combine(a, '*', u), m), combine(power(u, m), '*', power(b, m))};
    case 10: return {function_of(a), function_of(b)};
    default: return {a, combine(combine(b, '+', u), '-', pick(3) == 0 ? v : u)};
    }
}

RandomIdentity IdentityMaker::identity() {
    auto [left, right] = pick(5) == 0 ? std::pair{expression(2), expression(1)} : twins(1 + pick(2));
    RandomIdentity result;
    std::vector<bool> left_out(left.values.size());
    for (int assumptions = pick(2) * (1 + pick(3)); assumptions > 0; --assumptions) {
        const Tabulated a = expression(pick(3));
        const Tabulated b = expression(pick(2));
        const bool equal = pick(2) == 0;
        result.has_equation = result.has_equation || equal;
        result.options.assumptions.push_back(a.text + (equal ? " == " : " != ") + b.text);
        for (std::size_t point = 0; point < left_out.size(); ++point) {
            const bool is_met =
                a.values[point] >= 0 && b.values[point] >= 0 && (a.values[point] == b.values[point]) == equal;
            if (!is_met) left_out[point] = true;
        }
        // Often the identity is true only thanks to the assumption.
        const Tabulated difference = combine(a, '-', b);
        if (pick(2) == 0) continue;
        right = equal ? combine(right, '+', combine(difference, '*', expression(1)))
                      : combine(right, '*', power(difference, size_ - 1));
    }
    if (is_rich_ && pick(3) == 0) {
        const Tabulated met = rich_assumption(left, right);
        result.has_equation = true;
        result.options.assumptions.push_back(met.text);
        for (std::size_t point = 0; point < left_out.size(); ++point)
            left_out[point] = left_out[point] || met.values[point] != 1;
    }
    const bool is_equation = !is_rich_ || pick(4) != 0;
    if (!is_equation) {
        const Tabulated u = expression(1);
        right = combine(right, '+', combine(combine(power(u, p_), '-', u), '+', constant(pick(size_))));
    }
    result.text = left.text + (is_equation ? " == " : " != ") + right.text;
    for (std::size_t point = 0; point < left_out.size(); ++point) {
        const bool counts = !left_out[point] && left.values[point] >= 0 && right.values[point] >= 0;
        result.outcomes.push_back(counts ? static_cast<int>((left.values[point] == right.values[point]) == is_equation)
                                         : -1);
        result.holds_somewhere = result.holds_somewhere || result.outcomes.back() == 1;
        if (result.outcomes.back() != 0 || result.counterexample) continue;
        result.counterexample.emplace();
        for (int i = 0; i < variables_; ++i) (*result.counterexample)[i] = variable(i).values[point];
    }
    return result;
}

} // namespace nimbers::test
