#include "ordinals/terms.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/nimber/nimber.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "core/digit_radix.hpp"
#include "ordinals/kappa.hpp"

#include <algorithm>
#include <map>

namespace nimbers::detail {
namespace {

using Terms = std::vector<Ordinal::Term>;

/// The exponent of a product of two powers of w. In each place, digits add from the most significant down, and a carry
/// out of the last is a factor alpha(p), whose p is appended to `carries`.
Ordinal add_exponents(const Terms& a, const Terms& b, std::vector<Word>& carries) {
    Terms sum;
    sum.reserve(a.size() + b.size());
    auto x = a.begin(), y = b.begin();
    while (x != a.end() && y != b.end()) {
        if (const auto order = x->exponent <=> y->exponent; std::is_neq(order)) {
            sum.push_back(std::is_gt(order) ? *x++ : *y++);
            continue;
        }
        const Radix radix{odd_prime(x->exponent.value())};
        std::vector<std::uint32_t> digits = radix.digits(x->coefficient), others = radix.digits(y->coefficient);
        if (digits.size() < others.size()) digits.swap(others);
        Word carry = 0;
        for (std::size_t i = others.size(); i-- > 0;) {
            const Word total = carry + digits[i] + others[i];
            carry = total >= radix.base() ? 1 : 0;
            digits[i] = static_cast<std::uint32_t>(total - carry * radix.base());
        }
        if (carry != 0) carries.push_back(radix.base());
        sum.push_back({x->exponent, radix.from_digits(digits)});
        ++x, ++y;
    }
    sum.insert(sum.end(), x, a.end());
    sum.insert(sum.end(), y, b.end());
    return Ordinal{std::move(sum)};
}

void check_pairs(const Ordinal& a, const Ordinal& b) {
    const std::size_t m = a.terms().size(), n = b.terms().size();
    if (m * n <= limits::ordinal_terms && bytes_of(a) * n + bytes_of(b) * m <= limits::array_bytes) return;
    throw LimitExceeded{"a product of " + std::to_string(m) + " terms by " + std::to_string(n) +
                        " is past the limit of 2^20 pairs of terms, or " + std::to_string(limits::array_bytes >> 20) +
                        " MiB\nthere is no such limit in a field of degree up to " +
                        std::to_string(limits::ordinal_degree)};
}

bool begin_alike(const Ordinal& a, const Ordinal& b) {
    if (a.is_zero() || b.is_zero()) return false;
    const Ordinal::Term &x = a.terms().front(), &y = b.terms().front();
    return x.exponent == y.exponent && x.coefficient == y.coefficient;
}

} // namespace

Ordinal nim_sum(Terms terms) {
    // Sorting addresses spares the copies of Integers.
    std::vector<Ordinal::Term*> sorted;
    sorted.reserve(terms.size());
    for (Ordinal::Term& term : terms) sorted.push_back(&term);
    const auto before = [](const auto* a, const auto* b) { return a->exponent > b->exponent; };
    // The terms of one or two normal forms need only a merge.
    const auto rest = std::is_sorted_until(sorted.begin(), sorted.end(), before);
    if (!std::is_sorted(rest, sorted.end(), before)) std::sort(rest, sorted.end(), before);
    std::inplace_merge(sorted.begin(), rest, sorted.end(), before);
    Terms sum;
    sum.reserve(terms.size());
    for (Ordinal::Term* term : sorted) {
        if (!sum.empty() && sum.back().exponent == term->exponent) {
            sum.back().coefficient ^= term->coefficient;
        } else {
            sum.push_back(std::move(*term));
        }
    }
    return Ordinal{std::move(sum)};
}

Ordinal nim_product(const Ordinal& a, const Ordinal& b) {
    check_pairs(a, b);
    std::map<std::vector<Word>, Terms> by_carries;
    for (const Ordinal::Term& x : a.terms()) {
        const Nimber scale{x.coefficient};
        for (const Ordinal::Term& y : b.terms()) {
            std::vector<Word> carries;
            Ordinal exponent = add_exponents(x.exponent.terms(), y.exponent.terms(), carries);
            by_carries[carries].push_back({std::move(exponent), (scale * Nimber{y.coefficient}).label()});
        }
    }
    Terms product = std::move(by_carries[{}]);
    by_carries.erase(by_carries.begin());
    for (auto& [carries, terms] : by_carries) {
        // This ends, because alpha(p) has only the places before that of p.
        Ordinal carried = nim_sum(std::move(terms));
        for (const Word p : carries) carried = nim_product(carried, alpha_of(Integer{p}).value.ordinal());
        product.insert(product.end(), carried.terms().begin(), carried.terms().end());
    }
    return nim_sum(std::move(product));
}

KappaPower::KappaPower(const Ordinal::Term& place) : p{odd_prime(place.exponent.value())}, place_{place.exponent} {
    std::vector<std::uint32_t> digits = Radix{p}.digits(place.coefficient);
    std::reverse(digits.begin(), digits.end());
    digits_ = digits.size();
    q = integer_power(p, digits_);
    r = Radix{p}.from_digits(digits);
}

void KappaPower::append(Terms& terms, const Integer& power, const Ordinal& lower) const {
    std::vector<std::uint32_t> digits = Radix{p}.digits(power);
    digits.resize(digits_);
    std::reverse(digits.begin(), digits.end());
    const Ordinal start{Terms{{place_, Radix{p}.from_digits(digits)}}};
    for (const auto& [exponent, coefficient] : lower.terms()) terms.push_back({start + exponent, coefficient});
}

std::vector<Part> parts_of(const Ordinal& a) {
    std::vector<Part> parts;
    for (auto term = a.terms().begin(); term != a.terms().end() && !term->exponent.is_zero();) {
        const Ordinal& first = term->exponent;
        Terms lower;
        for (; term != a.terms().end() && begin_alike(first, term->exponent); ++term) {
            const Terms& places = term->exponent.terms();
            if (places.size() > limits::nesting) {
                throw LimitExceeded{"an exponent of " + std::to_string(places.size()) + " terms is past the limit of " +
                                    std::to_string(limits::nesting) + " for powers and degrees"};
            }
            lower.push_back({Ordinal{Terms(places.begin() + 1, places.end())}, term->coefficient});
        }
        parts.push_back({KappaPower{first.terms().front()}, Ordinal{std::move(lower)}});
    }
    return parts;
}

bool is_one_part(const Ordinal& a) {
    return !a.is_zero() && begin_alike(a.terms().front().exponent, a.terms().back().exponent);
}

} // namespace nimbers::detail
