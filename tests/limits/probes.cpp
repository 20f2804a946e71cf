#include "limits/probes.hpp"

#include <nimbers/nimbers.hpp>

#include <bit>
#include <random>
#include <sstream>

namespace nimbers::test {
namespace {

using Size = std::uint64_t;

constexpr Size two_to(unsigned exponent) {
    return Size{1} << exponent;
}

template <class Result>
void discard(const Result& /*result*/) {}

/// A number of exactly this many bits, with no pattern.
Integer number_of(Size bits) {
    static std::mt19937_64 generator;
    std::vector<detail::Word> words((bits + 63) / 64);
    for (detail::Word& word : words) word = generator();
    words.back() |= two_to(63);
    return detail::from_limbs(words) >> (64 * words.size() - bits);
}

NimField level_of(Size bits) {
    return NimField{std::bit_width(bits - 1)};
}

std::vector<Element> elements_of(const Field& field, Size count) {
    static std::mt19937_64 generator;
    std::vector<Element> elements(count);
    for (Element& a : elements) a = field.random(generator);
    return elements;
}

Element element_of(const Field& field) {
    return elements_of(field, 1).front();
}

Polynomial polynomial_of(const Field& field, Size degree) {
    return Polynomial{field, elements_of(field, degree)} + Polynomial::monomial(field.one(), degree);
}

Matrix matrix_of(const Field& field, Size side) {
    Matrix a{field, side, side};
    const std::vector<Element> entries = elements_of(field, std::min<Size>(side * side, 1'000'003));
    for (Size i = 0; i < side * side; ++i) a.set(i / side, i % side, entries[i % entries.size()]);
    return a;
}

/// 1 + x + ... + x^(n-1), for the largest prime n up to degree + 1 that makes it irreducible over GF(p).
Polynomial cyclotomic_modulus(int p, Size degree) {
    Size n = degree + 1;
    while (!detail::is_prime(n) || !is_primitive(PrimeField{n}.from_integer(p))) --n;
    return {PrimeField{p}, std::vector<int>(n, 1)};
}

std::string copies(std::string_view text, Size count) {
    std::string all;
    all.reserve(text.size() * count + 64);
    while (count-- > 0) all += text;
    return all;
}

std::string sum_of_variables(Size count) {
    std::string sum = "0";
    while (count-- > 0) sum += " + x" + std::to_string(count);
    return sum;
}

void write_nowhere(const char* kind, const TableWindow& window, TableFormat format, const Job& job) {
    struct Discarding : std::streambuf {
        std::streamsize xsputn(const char*, std::streamsize count) override { return count; }
    } buffer;
    std::ostream nowhere{&buffer};
    write_table(nowhere, Table{kind}, window, {format}, job);
}

TableWindow square_of(Size side) {
    return {{0, side - 1}, {0, side - 1}};
}

std::vector<Probe> arithmetic_probes() {
    return {
        {"reading and writing a label, digits", 200'000, 5'050'445, 60'000'000,
         [](Size n, const Job&) { format_label(parse_label(std::string(n, '1'))); }},
        {"nim-product and inverse, bits", 800'000, two_to(24), two_to(30),
         [](Size n, const Job&) { inverse(Nimber{number_of(n)} * Nimber{number_of(n)}); }},
        {"nim square root and Frobenius power, bits", 800'000, two_to(24), two_to(30),
         [](Size n, const Job&) { frobenius(sqrt(Nimber{number_of(n)}), n / 3); }},
        {"carry-free sum in base 10, bits", 1'000'000, two_to(24) - 8, two_to(30),
         [](Size n, const Job&) { discard(DigitGroup{10}.add(number_of(n), number_of(n))); }},
        {"ter-product and inverse, bits", 600'000, 13'295'629, two_to(24),
         [](Size n, const Job&) { discard(inverse(square(Tower{3}.element(number_of(n)))).label()); }},
        {"ternary square root, bits", 80'000, 13'295'629, two_to(24),
         [](Size n, const Job& job) {
             discard(Expression{"sqrt(x*x)"}.evaluate_label(Tower{3}, {{"x", number_of(n)}}, job));
         }},
        {"product and inverse for the largest prime, bits", 800'000, two_to(24) - 1, two_to(24) + 64,
         [](Size n, const Job&) { discard(inverse(square(Tower{4294967291U}.element(number_of(n)))).label()); }},
        {"a label to a power as long as itself, bits", 3'200, two_to(17), two_to(24),
         [](Size n, const Job& job) { pow(Tower{2}.element(number_of(n)), number_of(n - 1), job); }},
        {"the longest label to a power, bits of the exponent", 0, 88, two_to(24),
         [](Size n, const Job& job) { pow(Tower{2}.element(number_of(two_to(24))), number_of(n), job); }},
        {"`2^(3^n)`, n", 2'000'000, 21'170'000, two_to(40),
         [](Size n, const Job&) { discard(Expression{"2^(3^" + std::to_string(n) + ")"}.evaluate(Tower{2})); }},
        {"a flat sum, terms", 300'000, two_to(25) - 1, two_to(27),
         [](Size n, const Job&) { discard(Expression{copies("3+", n) += '3'}.evaluate(Tower{2})); }},
        {"nested parentheses, depth", 0, 1000, 10'000'000,
         [](Size n, const Job&) { discard(Expression{copies("(", n) + '3' + copies(")", n)}.evaluate(Tower{2})); }},
        {"`mex` in the top level, arguments", 20, 500, 100'000,
         [](Size n, const Job&) { discard(Expression{"mex(" + copies("3,", n) + "3)"}.evaluate(NimField{24})); }},
    };
}

std::vector<Probe> algebra_probes() {
    return {
        {"order, bits", 400, 4096, two_to(24), [](Size n, const Job& job) { order(Nimber{number_of(n)}, job); }},
        {"logarithm, bits", 0, 128, 4096,
         [](Size n, const Job& job) {
             const Element a = element_of(level_of(n));
             log(pow(a, number_of(n)), a, job);
         }},
        {"minimal polynomial, degree", 6'500, 65'536, two_to(24),
         [](Size n, const Job& job) { minimal_polynomial(Nimber{number_of(n)}, job); }},
        {"conjugates, degree", 1'600, 65'536, two_to(24),
         [](Size n, const Job& job) { conjugates(Nimber{number_of(n)}, job); }},
        {"k-th roots of 1 in `nim`, k", 0, 5 * 257 * 641, two_to(32) - 1,
         [](Size n, const Job& job) { roots(Nimber{1}, n, job); }},
        {"factoring over GF(2), degree", 2'000, two_to(18), 1'000'000,
         [](Size n, const Job& job) { factor(polynomial_of(PrimeField{2}, n), job); }},
        {"roots over GF(2^64), degree", 400, 16'384, 1'000'000,
         [](Size n, const Job& job) { roots(polynomial_of(NimField{6}, n), job); }},
        {"roots over GF(2^4096), degree", 10, 4096, 16'384,
         [](Size n, const Job& job) { roots(polynomial_of(NimField{12}, n), job); }},
        {"polynomial product over GF(2^64), degree", 100'000, two_to(23), two_to(23) + two_to(20),
         [](Size n, const Job&) {
             const Polynomial f = polynomial_of(NimField{6}, n);
             discard(f * (f + f.field().one()));
         }},
        {"`(x + 1)^n` over GF(2^32 - 5), n", 100'000, two_to(24), two_to(40),
         [](Size n, const Job&) {
             pow(Polynomial{PrimeField{4294967291U}, {1, 1}}, n);
         }},
        {"`(x + 5)^n` over GF(3^32), n", 3'000, 0, two_to(24),
         [](Size n, const Job&) {
             pow(Polynomial{DigitField{3, 5}, {5, 1}}, n);
         }},
        {"a polynomial typed over the top level, terms", 20, 200, 16'384,
         [](Size n, const Job& job) {
             std::string text = "1";
             while (--n > 0) text += " + x^" + std::to_string(n);
             parse_polynomial(text, NimField{24}, job);
         }},
        {"greatest common divisor over GF(2^64), degree", 10'000, 0, 0,
         [](Size n, const Job& job) { gcd(polynomial_of(NimField{6}, n), polynomial_of(NimField{6}, n), job); }},
        {"greatest common divisor over GF(2^4096), degree", 0, 100'000, 300'000,
         [](Size n, const Job& job) { gcd(polynomial_of(NimField{12}, n), polynomial_of(NimField{12}, n), job); }},
        {"power modulo degree 4,096, bits of the exponent", 100, 100'000, two_to(24),
         [](Size n, const Job& job) {
             pow_mod(Polynomial::x(NimField{6}), number_of(n), polynomial_of(NimField{6}, 4096), job);
         }},
        {"interpolation over GF(2^64), points", 10'000, two_to(20), two_to(22),
         [](Size n, const Job&) { interpolate(elements_of(NimField{6}, n), elements_of(NimField{6}, n)); }},
        {"determinant over GF(2^64), side", 200, 6'900, 1'000'000,
         [](Size n, const Job& job) { determinant(matrix_of(NimField{6}, n), job); }},
        {"characteristic polynomial over GF(2^64), side", 200, 5'100, 1'000'000,
         [](Size n, const Job& job) { characteristic_polynomial(matrix_of(NimField{6}, n), job); }},
        {"an additive equation, bits", 256, 4096, two_to(20),
         [](Size n, const Job& job) { solve_additive(elements_of(level_of(n), 3), element_of(level_of(n)), job); }},
        {"product of matrices over GF(2^4096), side", 20, 720, 2'048,
         [](Size n, const Job& job) {
             const Matrix a = Matrix::identity(NimField{12}, n);
             multiply(a, a, job);
         }},
        {"kernel of a zero row, columns", 300, 3'800, 1'000'000,
         [](Size n, const Job& job) {
             kernel(Matrix{NimField{6}, 1, n}, job);
         }},
    };
}

std::vector<Probe> model_probes() {
    return {
        {"a dense binary modulus, degree", 2'000, two_to(18), 1'000'000,
         [](Size n, const Job& job) {
             discard(PolynomialField{cyclotomic_modulus(2, n), job});
         }},
        {"a dense ternary modulus, degree", 300, 10'337, 1'000'000,
         [](Size n, const Job& job) {
             discard(PolynomialField{cyclotomic_modulus(3, n), job});
         }},
        {"a Fan-Paar inverse, bits", 100'000, two_to(24), two_to(30),
         [](Size n, const Job&) {
             discard(inverse(FanPaarField{std::bit_width(n - 1)}.element(number_of(n))).label());
         }},
        {"a binary field into `nim`, degree", 400, 16'384, 32'768,
         [](Size n, const Job& job) {
             // Past the limit the modulus is quadratic, so that no proof of irreducibility comes before the refusal.
             const NimField level = level_of(n);
             const Size base = n > limits::binary_embedding_degree ? n / 2 : 1;
             embed(ExtensionField{minimal_polynomial(level.step(), base), job}, Tower{2}, job);
         }},
        {"a field into `on5`, degree", 100, 2048, 4096,
         [](Size n, const Job& job) {
             embed(parse_field("poly(5, x^" + std::to_string(std::bit_ceil(n)) + " - 2)"), Tower{5}, job);
         }},
        {"a list of embeddings, length", 0, two_to(20), two_to(24),
         [](Size n, const Job& job) { embeddings(level_of(n), Tower{2}, job); }},
    };
}

/// The sum of this many infinite nimbers, each in a place of its own.
TransfiniteNimber nimber_of_places(Size count) {
    Ordinal label;
    for (Size place = count; place > 0; --place) label += pow(Ordinal::omega(), pow(Ordinal::omega(), place));
    return TransfiniteNimber{label};
}

std::vector<Probe> transfinite_probes() {
    return {
        {"a sparse transfinite product, terms", 20, 800, 10'000,
         [](Size n, const Job&) { discard(nimber_of_places(n) * nimber_of_places(n)); }},
        {"the inverse of [w^(3^n)+1], n", 0, 12, 40,
         [](Size n, const Job&) {
             inverse(TransfiniteNimber{pow(Ordinal::omega(), detail::integer_power(3, n)) + 1});
         }},
        {"`alpha(p)`, p", 0, 1319, 2879, [](Size n, const Job& job) { alpha(n, job); }},
        {"`ordinals(n)`, n", 15, 19'683, 59'049,
         [](Size n, const Job& job) {
             discard(OrdinalField{n, job});
         }},
        {"transfinite roots of an irreducible over GF(2), degree", 9, 107, 359,
         [](Size n, const Job& job) { transfinite_roots(irreducible_polynomial(PrimeField{2}, n), job); }},
    };
}

std::vector<Probe> verify_and_table_probes() {
    return {
        {"an identity in the top level, variables", 0, 1000, 100'000,
         [](Size n, const Job& job) { verify(sum_of_variables(n) + " == mex(x0)", NimField{24}, {}, job); }},
        {"exhaustive search of GF(2), variables", 0, 60, 1000,
         [](Size n, const Job& job) {
             verify("0*(" + sum_of_variables(n) + ") == 0", PrimeField{2}, {.exhaustive = true}, job);
         }},
        {"`mul` as CSV, rows of 4,096", 1'000, two_to(20), two_to(40),
         [](Size n, const Job& job) {
             write_nowhere("mul", {{0, n - 1}, {0, 4095}}, TableFormat::csv, job);
         }},
        {"`pow2` as CSV, side", 200, 8'192, 60'000,
         [](Size n, const Job& job) { write_nowhere("pow2", square_of(n), TableFormat::csv, job); }},
        {"`pow2` at the greatest exponents, side", 0, 256, 4'096,
         [](Size n, const Job& job) {
             const TableRange last{two_to(24) - n, two_to(24) - 1};
             write_nowhere("pow2", {last, last}, TableFormat::csv, job);
         }},
        {"LaTeX, rows of 64", 1'600, 16'384, 1'000'000,
         [](Size n, const Job& job) {
             write_nowhere("mul", {{0, n - 1}, {0, 63}}, TableFormat::latex, job);
         }},
        {"a picture, side", 800, 8'192, 65'536,
         [](Size n, const Job& job) { draw_table(Table{"mul"}, square_of(n), {}, job); }},
        {"checking one row, entries", 100'000, two_to(20), two_to(24),
         [](Size n, const Job& job) {
             std::istringstream row{copies("0,", n - 1) + '0'};
             check_table(row, Table{"mul"}, {.labels = false}, job);
         }},
    };
}

std::vector<games::Edge> stalk(Size height) {
    std::vector<games::Edge> edges(height);
    for (Size i = 0; i < height; ++i) edges[i] = {i, i + 1};
    return edges;
}

std::vector<Probe> game_probes() {
    using namespace games;
    constexpr Size budget = limits::game_positions;
    return {
        {"Hackenbush, edges", 300'000, 10'000'000, 50'000'000,
         [](Size n, const Job& job) { hackenbush(stalk(n), budget, job); }},
        {"a line of Cram, cells", 300'000, 10'000'000, two_to(60),
         [](Size n, const Job& job) {
             cram({Board{1, n}}, budget, job);
         }},
        {"Cram on three rows, columns", 0, 41, 1'000'000,
         [](Size n, const Job& job) {
             cram({Board{3, n}}, budget, job);
         }},
        {"Domineering, boards of 2x2", 0, 256, 1'000'000,
         [](Size n, const Job& job) {
             domineering(std::vector(n, Board{2, 2}), budget, job);
         }},
        {"Turning Corners, bits of a coordinate", 0, two_to(24), two_to(30),
         [](Size n, const Job& job) {
             corners({{number_of(n), number_of(n)}}, budget, job);
         }},
        {"ternim, bits of a heap", 300'000, two_to(24) - 8, two_to(30),
         [](Size n, const Job& job) {
             ternim({number_of(n), number_of(n), 5}, 3, budget, job);
         }},
    };
}

} // namespace

std::vector<Probe> all_probes() {
    std::vector<Probe> all;
    for (const auto group :
         {arithmetic_probes, algebra_probes, model_probes, transfinite_probes, verify_and_table_probes, game_probes}) {
        for (const Probe& probe : group()) all.push_back(probe);
    }
    return all;
}

} // namespace nimbers::test
