#include "models/triangles.hpp"

#include <nimbers/verify.hpp>

#include <atomic>

using namespace nimbers;
using test::says;

namespace {

/// The product of binary polynomials modulo one of this degree, bit by bit.
template <class Label>
auto product_modulo(Label modulus, unsigned degree) {
    return [=](Label a, const Label& b) {
        Label product = 0;
        for (unsigned i = 0; i < degree; ++i) {
            if ((b >> i & 1) != 0) product ^= a;
            a <<= 1;
            if ((a >> degree & 1) != 0) a ^= modulus;
        }
        return product;
    };
}

const auto aes_product = product_modulo<std::uint64_t>(0x11b, 8);

/// Gaussian integers modulo p: a field just when p is 3 modulo 4.
auto gaussian_product(std::uint64_t p) {
    return [p](std::uint64_t a, std::uint64_t b) {
        return (a % p * (b % p) + (p - 1) * (a / p) * (b / p)) % p + (a % p * (b / p) + a / p * (b % p)) % p * p;
    };
}

/// A field's own products, on labels.
CustomField copy_of(const Field& field) {
    return {field.characteristic(), field.degree(),
            [field](const Integer& a, const Integer& b) { return (field.element(a) * field.element(b)).label(); }};
}

CustomField::Batches aes_batches(const std::shared_ptr<std::atomic<int>>& calls) {
    const Field aes = PolynomialField::aes();
    return {.multiply =
                [=](auto out, auto a, auto b) {
                    ++*calls;
                    (FieldArray(aes, a) * FieldArray(aes, b)).to_words(out);
                },
            .scale =
                [=](auto out, auto factor, auto a) {
                    ++*calls;
                    (FieldArray(aes, a) * aes.element(factor[0])).to_words(out);
                },
            .invert =
                [=](auto out, auto a) {
                    ++*calls;
                    inverse(FieldArray(aes, a)).to_words(out);
                }};
}

} // namespace

BOOST_AUTO_TEST_SUITE(custom_fields)

BOOST_AUTO_TEST_CASE(the_laws_hold) {
    test::check_field_laws(CustomField{2, 4, product_modulo(0b11001U, 4)}, 3);
    test::check_field_laws(CustomField{7, 2, gaussian_product(7)}, 3);
    test::check_field_laws(CustomField{5, 1, [](int a, int b) { return a * b % 5; }}, 3);
    test::check_field_laws(CustomField{2, 1, [](int a, int b) { return Integer{a & b}; }}, 3);
    test::check_field_laws(copy_of(parse_field("GF(4294967291^9)")), 1);
}

BOOST_AUTO_TEST_CASE(a_product_brings_the_whole_library) {
    const CustomField field{2, 8, aes_product};
    const Field aes = PolynomialField::aes();
    BOOST_CHECK_EQUAL(inverse(field.element(0x53)).label(), 0xca);
    BOOST_CHECK(order(field.element(2)) == 51 && primitive_element(field).label() == 3);
    BOOST_CHECK_EQUAL(to_string(minimal_polynomial(field.element(2))), "x^8 + x^4 + x^3 + x + 1");
    BOOST_CHECK_EQUAL(factor(Polynomial{field, {2, 0, 0, 0, 0, 0, 1}}).size(),
                      factor(Polynomial{aes, {2, 0, 0, 0, 0, 0, 1}}).size());
    BOOST_CHECK_EQUAL(determinant(Matrix{field, {{0x57, 1}, {1, 0x83}}}).label(), 0xc0);
    BOOST_CHECK_EQUAL(embed(field, Tower{2})(FieldArray::all(field)), embed(aes, Tower{2})(FieldArray::all(aes)));
    BOOST_CHECK(verify_axioms(CustomField{3, 2, gaussian_product(3)}).verdict == Verdict::proved);

    BOOST_CHECK(field.as<CustomField>() && !aes.as<CustomField>() && field.name() == "custom(2,8)");
    const CustomField twin{2, 8, aes_product};
    BOOST_CHECK(field != twin && field.one() == twin.one() && std::is_neq(field.element(2) <=> twin.element(2)));
}

BOOST_AUTO_TEST_CASE(every_triangle_commutes) {
    // The least labels of the first two are subfields, so their least generators come late.
    const CustomField sixteen = copy_of(NimField{2});
    std::vector<Field> fields = test::fields_named({"nim", "GF(4)", "GF(8)", "fanpaar(8)", "conway(2,12)"});
    fields.insert(fields.end(), {sixteen, copy_of(parse_field("extension(GF(4), x^3+2)")),
                                 CustomField{2, 3, product_modulo(0b1101U, 3)}, copy_of(PrimeField{2}),
                                 ExtensionField{Polynomial{sixteen, {1, 1, 0, 1}}}});
    test::check_all_triangles(fields);

    auto generator = test::seeded_generator();
    const CustomField wide{2, 64, [](auto a, auto b) { return (Nimber64{a} * Nimber64{b}).value(); }};
    test::check_embedding(embed(wide, PolynomialField::ghash()), generator);
    BOOST_CHECK_EQUAL(primitive_element(wide).label(), primitive_element(NimField{6}).label());
}

BOOST_AUTO_TEST_CASE(a_proof_says_when_it_assumes_the_laws) {
    const CustomField sampled{2, 11, product_modulo(0x805U, 11)};
    const std::vector<std::string> laws{"the product of custom(2,11) obeys the field laws"};
    BOOST_CHECK(verify("x*y == y*x", sampled).where == laws);
    BOOST_CHECK(verify("x*y == y*x", ExtensionField{Polynomial{sampled, {1, 1, 1}}}).where == laws);
    BOOST_CHECK(verify("x*y == y*x", CustomField{3, 2, gaussian_product(3)}).where.empty());
}

BOOST_AUTO_TEST_CASE(batches_are_used_and_checked) {
    const auto calls = std::make_shared<std::atomic<int>>();
    const CustomField field{2, 8, aes_product, aes_batches(calls)};
    test::check_field_laws(field, 3);
    const FieldArray units = FieldArray::all(field).slice(1, 255);
    *calls = 0;
    BOOST_CHECK_EQUAL(sum(units * inverse(units) * field.element(7)).label(), 7);
    BOOST_CHECK_EQUAL(*calls, 3);

    CustomField::Batches wrong;
    wrong.multiply = [](auto out, auto a, auto) { std::ranges::copy(a, out.begin()); };
    BOOST_CHECK_EXCEPTION(CustomField(2, 4, product_modulo(0b10011U, 4), wrong), DomainError, says("batch multiply"));
    wrong = {.invert = [](auto out, auto) { std::ranges::fill(out, 16); }};
    BOOST_CHECK_EXCEPTION(CustomField(2, 4, product_modulo(0b10011U, 4), wrong), DomainError, says("a batch gave 16"));
}

BOOST_AUTO_TEST_CASE(a_product_that_is_no_fields_is_refused) {
    using Label = std::uint64_t;
    const auto refused = [](int p, int degree, const std::function<Label(Label, Label)>& product, const char* words) {
        BOOST_CHECK_EXCEPTION(CustomField(p, degree, product), DomainError, says(words));
    };
    refused(
        2, 8, [](Label a, Label b) { return a * b % 256; }, "a * (b + c) is not");
    refused(
        2, 8, [](Label a, Label b) { return a * b; }, "are 0 to 255");
    refused(
        2, 8, [](Label a, Label b) { return a & b; }, "1 is no unit");
    refused(2, 8, product_modulo<Label>(0x101, 8), "zero divisors");
    refused(2, 6, product_modulo<Label>(0b1111111, 6), "zero divisors");
    refused(2, 40, product_modulo<Label>((Label{1} << 40) + 3, 40), "no field's");
    refused(5, 2, gaussian_product(5), "zero divisors");
    refused(
        7, 1, [](Label a, Label b) { return a == 3 && b == 3 ? 1 : a * b % 7; }, "no field's");
    // One wrong entry, wherever it is.
    auto generator = test::seeded_generator();
    const auto right = product_modulo<Label>(0b100101, 5);
    for (int i = 0; i < 40; ++i) {
        const Label x = generator() % 32, y = generator() % 32, error = 1 + generator() % 31;
        refused(
            2, 5, [=](Label a, Label b) { return right(a, b) ^ (a == x && b == y ? error : 0); }, "no field's");
    }
    // One wrong row, in a field too large for every pair.
    const auto large = product_modulo<Label>(0x805, 11);
    refused(
        2, 11, [=](Label a, Label b) { return large(a == 1500 ? 1501 : a, b == 1500 ? 1501 : b); }, "1500");

    refused(4, 2, aes_product, "not prime");
    refused(2, 0, aes_product, "start at 1");
    refused(2, 65, aes_product, "Integers");
    refused(2, 8, nullptr, "null");
    BOOST_CHECK_THROW(CustomField(2, 4097, aes_product), LimitExceeded);
}

BOOST_AUTO_TEST_SUITE_END()
