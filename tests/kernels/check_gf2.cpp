#include "kernels/check.hpp"

#include "kernels/binary/additive_fft.hpp"
#include "kernels/binary/bit_matrix.hpp"
#include "kernels/binary/bit_polynomial.hpp"
#include "kernels/kernel.hpp"
#include "kernels/reference.hpp"

#include <algorithm>
#include <random>

namespace nimbers::test {
namespace {

namespace gf2 = detail::gf2;
using detail::Word;
using std::size_t;

// The references work a bit at a time.

bool has_bit(const Limbs& a, size_t i) {
    return i / 64 < a.size() && (a[i / 64] >> i % 64 & 1) != 0;
}

size_t terms(const Limbs& a) {
    size_t count = 64 * a.size();
    while (count != 0 && !has_bit(a, count - 1)) --count;
    return count;
}

Limbs tidy(Limbs a) {
    a.resize((terms(a) + 63) / 64);
    return a;
}

void add_shifted(Limbs& out, const Limbs& a, size_t shift) {
    out.resize(std::max(out.size(), a.size() + shift / 64 + 1));
    for (size_t j = 0; j < a.size(); ++j) {
        out[shift / 64 + j] ^= a[j] << shift % 64;
        out[shift / 64 + j + 1] ^= a[j] >> 1 >> (63 - shift % 64);
    }
}

Limbs shift_and_add(const Limbs& a, const Limbs& b, Limbs start = {}) {
    for (size_t i = 0; i < 64 * a.size(); ++i) {
        if (has_bit(a, i)) add_shifted(start, b, i);
    }
    return tidy(start);
}

gf2::Division long_division(Limbs a, const Limbs& b) {
    Limbs quotient(a.size());
    for (size_t end = terms(a), divisor = terms(b); end >= divisor; --end) {
        if (!has_bit(a, end - 1)) continue;
        add_shifted(a, b, end - divisor);
        quotient[(end - divisor) / 64] |= Word{1} << (end - divisor) % 64;
    }
    return {tidy(quotient), tidy(a)};
}

std::vector<size_t> gauss_jordan(gf2::Matrix& a, size_t columns) {
    std::vector<size_t> pivots;
    for (size_t j = 0; j < columns; ++j) {
        const size_t top = pivots.size();
        size_t found = top;
        while (found < a.rows() && !a.bit(found, j)) ++found;
        if (found == a.rows()) continue;
        for (size_t k = 0; k < a.width(); ++k) std::swap(a[top][k], a[found][k]);
        for (size_t i = 0; i < a.rows(); ++i) {
            if (i == top || !a.bit(i, j)) continue;
            for (size_t k = 0; k < a.width(); ++k) a[i][k] ^= a[top][k];
        }
        pivots.push_back(j);
    }
    return pivots;
}

class Gf2Check {
public:
    Gf2Check(std::uint64_t seed, std::vector<std::string>& faults) : generator_{seed}, faults_{faults} {}

    void run() {
        for (size_t size = 0; size <= 24; ++size) product(size, size);
        for (const size_t size : {39, 46, 85, 127, 128, 129}) product(size, size);
        for (const size_t a_size : {0, 1, 2, 3, 4, 11, 41, 101}) {
            for (const size_t b_size : {0, 1, 3, 4, 5, 42, 101}) product(a_size, b_size);
        }
        for (const size_t size : {4, 8, 12, 16, 20, 44, 88}) low_product(size);
        for (const size_t a_size : {4, 255, 507}) transformed(a_size, 5);
        transformed(130, 129);
        for (const size_t degree : {1, 2, 63, 64, 65, 127, 128, 129, 192, 571, 1100}) {
            residues(polynomial(degree + 1));
            for (const size_t middle : {size_t{0}, degree / 2, degree - 1}) {
                Limbs sparse{1};
                add_shifted(sparse, {1}, middle);
                add_shifted(sparse, {1}, degree);
                residues(tidy(sparse));
            }
        }
        for (const size_t a_terms : {0, 1, 2, 64, 65, 128, 129, 700}) {
            for (const size_t b_terms : {0, 1, 63, 65, 66, 129, 636, 637}) euclid(a_terms, b_terms);
        }
        for (const size_t rows : {0, 1, 65, 130}) {
            for (const size_t columns : {0, 1, 64, 100, 190}) matrices(rows, rows % 7 * 23, columns);
        }
        matrices(515, 33, 70);
        matrices(70, 66, 1790);
    }

private:
    void expect(bool holds, const char* what, size_t first, size_t second) {
        if (holds) return;
        faults_.push_back(std::string{what} + ", sizes " + std::to_string(first) + " and " + std::to_string(second));
    }

    Limbs words(size_t count) {
        Limbs result(count);
        for (Word& word : result) word = generator_() % 16 == 0 ? -(generator_() % 2) : generator_();
        return result;
    }

    Limbs polynomial(size_t count) {
        Limbs result = words((count + 63) / 64);
        if (count != 0) result.back() = (result.back() | Word{1} << 63) >> -count % 64;
        return result;
    }

    void product(size_t a_size, size_t b_size) {
        const Limbs a = words(a_size), b = words(b_size);
        const auto gives = [&](const char* what, Limbs expected, size_t size, auto operation) {
            Limbs out = words(size + 2);
            expected.resize(size);
            expected.insert(expected.end(), {out[size], out[size + 1]});
            operation(out);
            expect(out == expected, what, a_size, b_size);
        };
        gives("gf2::multiply", shift_and_add(a, b), a_size + b_size, [&](Limbs& out) { gf2::multiply(out, a, b); });
        gives("gf2::square", shift_and_add(a, a), 2 * a_size, [&](Limbs& out) { gf2::square(out, a); });
    }

    void low_product(size_t size) {
        const Limbs a = words(size), b = words(size);
        Limbs out = words(size + 1), expected = shift_and_add(a, b, out);
        expected.resize(size);
        expected.push_back(out[size]);
        detail::kernel().add_low_product(out.data(), a.data(), b.data(), size);
        expect(out == expected, "add_low_product", size, size);
    }

    void transformed(size_t a_size, size_t b_size) {
        const Limbs a = words(a_size), b = words(b_size);
        Limbs out = words(a_size + b_size);
        gf2::multiply_by_fft(out, a, b);
        expect(tidy(out) == shift_and_add(b, a), "gf2::multiply_by_fft", a_size, b_size);
    }

    void residues(const Limbs& f) {
        const gf2::Modulus modulus{f};
        const size_t degree = terms(f) - 1, width = modulus.width();
        const auto append = [&](Limbs& to, const Limbs& a) {
            Limbs rest = long_division(a, f).remainder;
            rest.resize(width);
            to.insert(to.end(), rest.begin(), rest.end());
        };
        Limbs a, b, products, squares;
        for (int i = 0; i < 3; ++i) {
            const Limbs x = polynomial(degree), y = words(i * (width + 1));
            append(a, x), append(b, y), append(products, shift_and_add(x, y)), append(squares, shift_and_add(x, x));
            Limbs rest = words(width);
            modulus.reduce(rest, y);
            expect(std::equal(rest.rbegin(), rest.rend(), b.rbegin()), "Modulus::reduce", degree, y.size());
        }
        modulus.multiply(b, a, b);
        expect(b == products, "Modulus::multiply", degree, 3);
        modulus.square(a, a);
        expect(a == squares, "Modulus::square", degree, 3);
    }

    void euclid(size_t a_terms, size_t b_terms) {
        const Limbs common = polynomial(generator_() % 2 == 0 ? 1 : 1 + generator_() % 150);
        const Limbs a = shift_and_add(polynomial(a_terms), common), b = shift_and_add(polynomial(b_terms), common);
        if (b_terms != 0) {
            const gf2::Division found = gf2::divide(a, b), expected = long_division(a, b);
            expect(found.quotient == expected.quotient && found.remainder == expected.remainder, "gf2::divide", a_terms,
                   b_terms);
        }
        gf2::Bezout last{a, {1}, {}}, next{b, {}, {1}};
        for (; !next.gcd.empty(); std::swap(last, next)) {
            const gf2::Division step = long_division(last.gcd, next.gcd);
            last = {step.remainder, shift_and_add(step.quotient, next.s, last.s),
                    shift_and_add(step.quotient, next.t, last.t)};
        }
        const gf2::Bezout found = gf2::extended_gcd(a, b);
        expect(found.gcd == last.gcd && found.s == last.s && found.t == last.t, "gf2::extended_gcd", a_terms, b_terms);
        expect(gf2::gcd(a, b) == last.gcd && gf2::gcd_with_cofactor(a, b).s == last.s, "gf2::gcd", a_terms, b_terms);
    }

    /// Often a third of the columns are zero, so that pivots skip some.
    gf2::Matrix matrix(size_t rows, size_t columns) {
        gf2::Matrix result{rows, columns};
        const bool gaps = generator_() % 2 == 0;
        for (size_t j = 0; j < columns; ++j) {
            if (gaps && generator_() % 3 == 0) continue;
            for (size_t i = 0; i < rows; ++i) {
                if (generator_() % 2 == 0) result.flip(i, j);
            }
        }
        return result;
    }

    void matrices(size_t rows, size_t depth, size_t columns) {
        const gf2::Matrix a = matrix(rows, depth), b = matrix(depth, columns);
        gf2::Matrix c{rows, columns}, turned{depth, rows};
        for (size_t i = 0; i < rows; ++i) {
            for (size_t j = 0; j < depth; ++j) {
                if (!a.bit(i, j)) continue;
                turned.flip(j, i);
                for (size_t k = 0; k < c.width(); ++k) c[i][k] ^= b[j][k];
            }
        }
        expect(gf2::product(a, b) == c, "product of bit matrices", rows, columns);
        expect(gf2::transposed(a) == turned, "gf2::transposed", rows, depth);
        elimination(c, columns);
        elimination(matrix(rows, columns), columns);
        elimination(matrix(rows, columns), columns / 2);
    }

    void elimination(const gf2::Matrix& a, size_t columns) {
        gf2::Matrix partly = a, wholly = a;
        const std::vector<size_t> pivots = gauss_jordan(partly, columns);
        gauss_jordan(wholly, a.columns());
        for (const gf2::Form form : {gf2::Form::echelon, gf2::Form::reduced_echelon}) {
            gf2::Matrix found = a;
            bool right = gf2::eliminate(found, columns, form) == pivots;
            for (size_t i = 0; i < a.rows(); ++i) {
                const bool is_fixed = form == gf2::Form::reduced_echelon || i >= pivots.size();
                for (size_t j = 0; j < (is_fixed ? columns : pivots[i] + 1); ++j) {
                    right = right && found.bit(i, j) == partly.bit(i, j);
                }
            }
            gauss_jordan(found, a.columns());
            expect(right && found == wholly, "gf2::eliminate", a.rows(), columns);
        }
    }

    std::mt19937_64 generator_;
    std::vector<std::string>& faults_;
};

} // namespace

void check_gf2(std::uint64_t seed, std::vector<std::string>& faults) {
    Gf2Check{seed, faults}.run();
}

} // namespace nimbers::test
