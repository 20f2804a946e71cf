// Nim-sums and nim-products as one works them by hand. Nothing here uses the library's own arithmetic.

#include "expression/explain/worksheet.hpp"

#include <bit>
#include <map>

namespace nimbers::detail {
namespace {

Integer two_to(std::size_t exponent) {
    return Integer{1} << exponent;
}

/// The exponents of the powers of two that sum to n, largest first.
std::vector<std::size_t> binary_exponents(const Integer& n) {
    std::vector<std::size_t> exponents;
    for (std::size_t bit = bit_length(n); bit-- > 0;) {
        if (mpz_tstbit(mpz(n), bit) != 0) exponents.push_back(bit);
    }
    return exponents;
}

std::string powers_text(const Worksheet& sheet, const Integer& n) {
    std::vector<std::string> terms;
    for (const std::size_t exponent : binary_exponents(n)) terms.push_back(sheet.label(two_to(exponent)));
    return sum_text(terms);
}

std::string grouped_powers_text(const Worksheet& sheet, const Integer& n) {
    const std::string text = powers_text(sheet, n);
    return mpz_popcount(mpz(n)) > 1 ? "(" + text + ")" : text;
}

/// Shows that `left`, which is known to be the nim-sum of `terms`, equals their total.
Integer cancel_pairs(Worksheet& sheet, const std::string& left, const std::vector<Integer>& terms) {
    Integer total;
    std::size_t powers = 0;
    std::vector<std::string> groups;
    for (const Integer& term : terms) {
        total ^= term;
        powers += mpz_popcount(mpz(term));
        groups.push_back(grouped_powers_text(sheet, term));
    }
    if (powers > mpz_popcount(mpz(total))) {
        sheet.write(left, sum_text(groups), "split into powers of two");
        sheet.write(left, powers_text(sheet, total), "equal powers of two cancel in pairs");
    } else if (powers > 1) {
        sheet.write(left, sum_text(groups), "split into powers of two");
    }
    sheet.write(left, sheet.label(total));
    return total;
}

class NimProductWorking {
public:
    explicit NimProductWorking(Worksheet& sheet) : sheet_{sheet} {}

    Integer product(const Integer& a, const Integer& b) {
        if (a <= 1 || b <= 1) return a * b;
        const auto key = std::minmax(a, b);
        if (const auto known = known_.find(key); known != known_.end()) return known->second;
        const bool are_powers = mpz_popcount(mpz(a)) == 1 && mpz_popcount(mpz(b)) == 1;
        return known_[key] = are_powers ? product_of_powers(bit_length(a) - 1, bit_length(b) - 1) : distribute(a, b);
    }

    std::string text(const Integer& a, const Integer& b) const { return sheet_.label(a) + " * " + sheet_.label(b); }

private:
    Integer distribute(const Integer& a, const Integer& b) {
        std::vector<std::pair<Integer, Integer>> pairs;
        std::vector<std::string> texts;
        std::size_t bytes = 0;
        for (const std::size_t i : binary_exponents(a)) {
            for (const std::size_t j : binary_exponents(b)) {
                pairs.emplace_back(two_to(i), two_to(j));
                texts.push_back(text(two_to(i), two_to(j)));
                Worksheet::check_length(bytes += texts.back().size());
            }
        }
        const std::string left = text(a, b);
        sheet_.write(left, grouped_powers_text(sheet_, a) + " * " + grouped_powers_text(sheet_, b),
                     "split into powers of two");
        sheet_.write(left, sum_text(texts), "multiply out");

        std::vector<Integer> terms;
        texts.clear();
        for (const auto& [x, y] : pairs) {
            terms.push_back(product(x, y));
            texts.push_back(sheet_.label(terms.back()));
        }
        sheet_.write(left, sum_text(texts), "put in the products");
        return cancel_pairs(sheet_, left, terms);
    }

    /// 2^i is the product of the Fermat 2-powers 2^(2^k) for the bits k of i.
    void split_into_fermat_powers(std::size_t i) {
        std::string factors;
        for (const std::size_t k : binary_exponents(Integer{i})) {
            (factors += factors.empty() ? "" : " * ") += sheet_.label(two_to(std::size_t{1} << k));
        }
        sheet_.write(sheet_.label(two_to(i)), factors, "split into Fermat 2-powers");
    }

    Integer product_of_powers(std::size_t i, std::size_t j) {
        const std::string left = text(two_to(i), two_to(j));
        split_into_fermat_powers(i);
        split_into_fermat_powers(j);
        if ((i & j) == 0) {
            sheet_.write(left, sheet_.label(two_to(i + j)), "distinct Fermat 2-powers multiply as ordinary numbers");
            return two_to(i + j);
        }

        const std::size_t shared = std::bit_floor(i & j);
        const Integer fermat = two_to(shared);
        Integer squared = fermat + fermat / 2;
        sheet_.write(text(fermat, fermat), sheet_.label(squared), "a Fermat 2-power squared is 3/2 of it");
        if (i == shared && j == shared) return squared;

        const Integer rest_a = two_to(i - shared);
        const Integer rest_b = two_to(j - shared);
        const std::string rest_text =
            rest_a == 1 || rest_b == 1 ? sheet_.label(rest_a * rest_b) : "(" + text(rest_a, rest_b) + ")";
        sheet_.write(left, "(" + text(fermat, fermat) + ") * " + rest_text, "bring equal Fermat 2-powers together");
        const Integer rest = product(rest_a, rest_b);
        sheet_.write(left, text(squared, rest));
        Integer result = product(squared, rest);
        sheet_.write(left, sheet_.label(result));
        return result;
    }

    Worksheet& sheet_;
    std::map<std::pair<Integer, Integer>, Integer> known_;
};

} // namespace

void work_nim_sum(Worksheet& sheet, const Integer& a, const Integer& b) {
    cancel_pairs(sheet, sheet.label(a) + " + " + sheet.label(b), {a, b});
}

void work_nim_product(Worksheet& sheet, const Integer& a, const Integer& b) {
    NimProductWorking working{sheet};
    sheet.write(working.text(a, b), sheet.label(working.product(a, b)));
}

} // namespace nimbers::detail
