#include "models/triangles.hpp"
#include "support/jobs.hpp"

#include <set>
#include <unordered_set>

using namespace nimbers;
using test::says;

namespace {

ExtensionField extension_named(const char* name) {
    return *parse_field(name).as<ExtensionField>();
}

ExtensionField random_extension(const Field& base, std::size_t degree, std::mt19937_64& generator) {
    for (;;) {
        if (const Polynomial f = test::random_monic(base, degree, generator); is_irreducible(f))
            return ExtensionField{f};
    }
}

/// The coefficients of an element, from the digits of its label.
std::vector<Element> coefficients_of(const ExtensionField& field, const Element& a) {
    std::vector<Element> digits;
    const Field base = field.base();
    for (Integer rest = a.label(); std::ssize(digits) < field.modulus().degree(); rest /= base.size()) {
        digits.push_back(base.element(rest % base.size()));
    }
    return digits;
}

/// Horner's rule on single elements of the base, which shares nothing with the library's products and divisions.
std::vector<Element> product_by_hand(const ExtensionField& field, const Element& a, const Element& b) {
    const std::vector<Element> left = coefficients_of(field, a);
    const std::vector<Element> right = coefficients_of(field, b);
    const std::vector<Element> modulus = field.modulus().coefficients();
    std::vector<Element> product(left.size(), field.base().zero());
    for (std::size_t i = left.size(); i-- > 0;) {
        const Element carry = product.back();
        product.insert(product.begin(), field.base().zero());
        product.pop_back();
        for (std::size_t j = 0; j < left.size(); ++j) product[j] += left[i] * right[j] - carry * modulus[j];
    }
    return product;
}

} // namespace

BOOST_AUTO_TEST_SUITE(extension_fields)

BOOST_AUTO_TEST_CASE(the_laws_hold) {
    for (const char* name : {"extension(GF(4), x^3+2)", "extension(GF(9), x^2-4)", "extension(aes, x^2+x+32)",
                             "extension(extension(GF(4), x^3+2), x^3+4)", "extension(GF(2^64), x^3+x+1)",
                             "extension(fanpaar(4), x^3+x+1)", "extension(GF(16), x+5)", "extension(GF(3^64), x^3-x+1)",
                             "extension(conway(3,1), x^2+1)", "GF(2^100)", "GF(65537^3)"}) {
        test::check_field_laws(parse_field(name), 3);
    }
}

BOOST_AUTO_TEST_CASE(products_are_those_of_polynomials_over_the_base) {
    auto generator = test::seeded_generator();
    for (const Field& base : test::fields_named({"GF(4)", "GF(2^16)", "GF(2^128)", "GF(8)", "GF(25)", "GF(65537^2)"})) {
        for (const std::size_t degree : {1, 2, 3, 5, 9}) {
            const ExtensionField field = random_extension(base, degree, generator);
            BOOST_TEST_INFO_SCOPE(field);
            const Element a = field.random(generator);
            for (const Element& b : {field.random(generator), field.element(field.size() - 1), a}) {
                BOOST_CHECK(coefficients_of(field, a * b) == product_by_hand(field, a, b));
            }
            BOOST_CHECK(field.modulus()(field.generator()).is_zero());
            BOOST_CHECK(a.is_zero() || a * inverse(a) == field.one());
            BOOST_CHECK_EQUAL(parse_field(field.name()), field);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_steps_of_a_tower_rebuild_it_label_for_label) {
    const std::pair<const char*, const char*> pairs[] = {
        {"extension(GF(9), x^2-4)", "GF(81)"},
        {"extension(extension(extension(GF(2), x^2+x+1), x^2+x+2), x^2+x+8)", "GF(256)"}};
    for (const auto& [built, level] : pairs) {
        const FieldArray ours = FieldArray::all(parse_field(built));
        const FieldArray theirs = FieldArray::all(parse_field(level));
        for (std::size_t i = 0; i < ours.size(); ++i) {
            BOOST_CHECK((ours * ours[i]).to_words() == (theirs * theirs[i]).to_words());
        }
    }
    const Field built = parse_field("extension(GF(9), x^2-4)");
    BOOST_CHECK_EQUAL(embed(built, Tower{3})(FieldArray::all(built)), FieldArray::all(DigitField{3, 2}));
}

BOOST_AUTO_TEST_CASE(the_base_keeps_its_labels_and_mixes) {
    const NimField four{1};
    const ExtensionField k{Polynomial{four, {2, 0, 0, 1}}};
    BOOST_CHECK(k.base() == four && k.generator().label() == 4 && k.size() == 64 && k.degree() == 6);
    BOOST_CHECK(k == ExtensionField(Polynomial{four, {3, 0, 0, 2}}) && k.name() == "extension(GF(4), x^3 + 2)");
    BOOST_CHECK(k.as<ExtensionField>() && !k.as<PolynomialField>() && PolynomialField::aes().base() == PrimeField{2});
    BOOST_CHECK_EQUAL(ExtensionField(Polynomial{PrimeField{2}, {1, 1, 1}}), test::conway(2, 2));

    BOOST_CHECK_EQUAL(k.element(4) * k.element(16), four.element(2));
    BOOST_CHECK_EQUAL((four.element(2) * k.element(4)).label(), 8);
    BOOST_CHECK_EQUAL(order(k.generator()), 9);
    BOOST_CHECK_EQUAL(four.element(norm(k.generator(), four)).label(), 2);
    BOOST_CHECK_EQUAL(embed(four, k)(four.element(3)).label(), 3);
    BOOST_CHECK_THROW((void)four.element(k.generator()), DomainError);
    BOOST_CHECK_THROW(k.one() * NimField{2}.one(), FieldMismatch);
    BOOST_CHECK_THROW(k.one() * Tower{2}.one(), FieldMismatch);
}

BOOST_AUTO_TEST_CASE(equality_is_an_equivalence_that_order_and_hashes_respect) {
    std::vector<Element> all;
    for (const Field& field : test::fields_named({"GF(2)", "GF(4)", "GF(16)", "nim", "aes", "fanpaar(4)", "conway(2,1)",
                                                  "GF(3)", "extension(GF(4), x^3+2)", "extension(GF(4), x^2+x+2)"})) {
        for (int label = 0; label < 5 && (!field.is_finite() || label < field.size()); ++label) {
            all.push_back(field.element(label));
        }
    }
    // 0 and 1 in two characteristics; 2 in GF(4), aes, Fan-Paar and GF(3); 3 in three of those; 4 in five fields.
    BOOST_CHECK_EQUAL(std::set(all.begin(), all.end()).size(), 2 + 2 + 4 + 3 + 5);
    BOOST_CHECK_EQUAL(std::unordered_set(all.begin(), all.end()).size(), 16);
    for (const Element& a : all) {
        for (const Element& b : all) {
            BOOST_CHECK((a == b) == std::is_eq(a <=> b) && (a < b) == (b > a));
            if (a.field().contains(b)) BOOST_CHECK_EQUAL(a == b, a.label() == b.label());
            BOOST_CHECK_EQUAL(a == b, std::is_eq(Polynomial::monomial(a) <=> Polynomial::monomial(b)));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_prime_field_lies_in_every_presentation) {
    const PrimeField three{3};
    for (const Field& field : test::fields_named({"GF(81)", "conway(3,4)", "extension(GF(9), x^2-4)"})) {
        BOOST_CHECK_EQUAL(std::ranges::count(trace(FieldArray::all(field)), three.one()), 27);
        const Element a = field.element(10);
        const Polynomial f = minimal_polynomial(a);
        BOOST_CHECK_EQUAL(f.coefficient(1) * a, times(f.coefficient(1).label(), a));
        BOOST_CHECK((f % (Polynomial::x(field) - a)).is_zero() && f == f.over(field) && f.over(field).over(three) == f);
        BOOST_CHECK_EQUAL(Matrix::identity(three, 1) * Matrix(field, {{10}}), Matrix(field, {{10}}));
    }
}

BOOST_AUTO_TEST_CASE(polynomials_over_the_prime_field_go_anywhere) {
    const Field aes = PolynomialField::aes();
    for (const Field& field : test::fields_named({"GF(2)", "nim", "conway(2,1)", "fanpaar(1)"})) {
        const Polynomial f{field, {1, 1, 1}};
        BOOST_CHECK(f.over(aes).field() == aes && f(aes.element(7)).label() == 19);
        BOOST_CHECK_THROW((void)f.over(PrimeField{3}), FieldMismatch);
    }
    // A braced list could also make an array.
    BOOST_CHECK_EQUAL(pow({aes, {1, 1}}, 2), Polynomial({aes, {1, 0, 1}}));
    BOOST_CHECK_EQUAL(inverse({aes, {{0x53}}}), Matrix(aes, {{0xca}}));
}

BOOST_AUTO_TEST_CASE(an_inclusion_needs_no_table) {
    const Field base = FanPaarField{14};
    const ExtensionField wide{Polynomial{base, {1, 1, 0, 1}}};
    BOOST_CHECK_EQUAL(embed(base, wide)(base.element(77)), wide.element(77));
    BOOST_CHECK(!embed(base, wide).preimage(wide.generator()));
}

BOOST_AUTO_TEST_CASE(the_algorithms_agree_with_a_search_of_the_field) {
    for (const Field& field : test::fields_named({"extension(GF(4), x^3+2)", "extension(GF(8), x^2+x+1)",
                                                  "extension(GF(4), x^2+x+2)", "extension(conway(3,2), x^2-3)"})) {
        BOOST_TEST_INFO_SCOPE(field);
        const FieldArray all = FieldArray::all(field);
        const auto where = [&](const FieldArray& values, const Element& value) {
            std::vector<Element> found;
            std::ranges::copy_if(all, std::back_inserter(found),
                                 [&](const Element& x) { return values[std::size_t{x.label()}] == value; });
            return found;
        };
        const Element g = primitive_element(field);
        for (const Element& a : all) {
            BOOST_CHECK(solve_quadratic(a) == where(all * all + all, a));
            BOOST_CHECK(roots(a, 3) == where(all * all * all, a));
            BOOST_CHECK(roots(Polynomial{field, {-a, 1, 0, 1}}) == where(all * all * all + all, a));
            BOOST_CHECK_EQUAL(std::ssize(where(minimal_polynomial(a)(all), field.zero())), degree(a));
            if (a.is_zero()) continue;
            int steps = 1;
            for (Element power = a; power != field.one(); power *= a) ++steps;
            BOOST_CHECK(order(a) == steps && pow(g, log(a, g).value()) == a);
            BOOST_CHECK(a > g || (steps == field.size() - 1) == (a == g));
        }
    }
}

BOOST_AUTO_TEST_CASE(long_polynomials_multiply_over_an_extension) {
    auto generator = test::seeded_generator();
    for (const Field& field :
         test::fields_named({"extension(GF(4), x^3+2)", "GF(17^3)", "extension(GF(2^16), x^3+x+1)"})) {
        const Polynomial f = test::random_monic(field, 300, generator);
        const Polynomial g = test::random_monic(field, 70, generator);
        std::vector<Element> product(371, field.zero());
        for (std::size_t i = 0; i <= 300; ++i) {
            for (std::size_t j = 0; j <= 70; ++j) product[i + j] += f.coefficient(i) * g.coefficient(j);
        }
        BOOST_CHECK(f * g == Polynomial(field, product));
    }
}

BOOST_AUTO_TEST_CASE(a_subfield_that_fills_the_least_labels_delays_no_search) {
    // x + c lies in a proper subfield until c reaches 2^32.
    const ExtensionField field = extension_named("extension(GF(2^64), x^3+x+1)");
    const Element g = primitive_element(field);
    BOOST_CHECK(is_primitive(g) && g.label() >= (Integer{1} << 64) + (Integer{1} << 32));
    BOOST_CHECK(g.label() < (Integer{1} << 64) + (Integer{1} << 32) + 100);
}

BOOST_AUTO_TEST_CASE(every_triangle_commutes) {
    auto generator = test::seeded_generator();
    std::vector<Field> binary = test::fields_named(
        {"nim", "GF(2)", "GF(4)", "GF(8)", "GF(16)", "fanpaar(4)", "conway(2,2)", "conway(2,6)", "conway(2,12)", "aes",
         "extension(GF(4), x^3+2)", "extension(GF(4), x+1)", "extension(conway(2,1), x^3+x+1)", "conway(2,36)"});
    for (const char* name : {"GF(4)", "GF(8)", "fanpaar(4)", "extension(GF(4), x^3+2)"}) {
        for (const std::size_t degree : {2, 3})
            binary.push_back(random_extension(parse_field(name), degree, generator));
    }
    test::check_all_triangles(binary);

    std::vector<Field> ternary =
        test::fields_named({"ter", "GF(9)", "GF(27)", "GF(81)", "conway(3,2)", "conway(3,12)"});
    for (const char* name : {"GF(9)", "GF(27)", "conway(3,2)"}) {
        for (const std::size_t degree : {2, 3})
            ternary.push_back(random_extension(parse_field(name), degree, generator));
    }
    test::check_all_triangles(ternary);
}

BOOST_AUTO_TEST_CASE(x_goes_to_the_least_root_in_the_field_of_that_size) {
    auto generator = test::seeded_generator();
    for (const Field& base : test::fields_named({"GF(4)", "conway(2,3)", "fanpaar(8)", "conway(5,2)", "GF(2^32)"})) {
        for (const std::size_t degree : {2, 3}) {
            const ExtensionField field = random_extension(base, degree, generator);
            const Field target = parse_field("GF(" + field.size().str() + ")");
            const Polynomial image{embed(base, target)(FieldArray(base, field.modulus().coefficients()))};
            BOOST_CHECK_EQUAL(embed(field, target)(field.generator()), roots(image).front());
            const Element a = base.random(generator);
            BOOST_CHECK_EQUAL(embed(base, field)(a), a);
            test::check_embedding(embeddings(field, target).back(), generator);
        }
    }
}

BOOST_AUTO_TEST_CASE(every_size_has_a_name) {
    const std::pair<const char*, const char*> moduli[] = {
        {"GF(8)", "x^3 + x + 1"}, {"GF(2^100)", "x^100 + x^6 + x^5 + x^2 + 1"}, {"GF(17^3)", "x^3 + x + 3"}};
    for (const auto& [name, modulus] : moduli) BOOST_CHECK_EQUAL(to_string(extension_named(name).modulus()), modulus);
    BOOST_CHECK_EQUAL(parse_field("GF(65537^12)").size(), pow(Integer{65537}, 12));
    BOOST_CHECK_EQUAL(parse_field("GF(256)"), NimField{3});
}

BOOST_AUTO_TEST_CASE(bad_extensions_are_refused) {
    BOOST_CHECK_EXCEPTION(parse_field("extension(GF(4), x^2+x+1)"), DomainError,
                          says("over GF(4): it has the factor x + 2"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(GF(4), (x^3+2)^2)"), DomainError, says("the factor x^3 + 2"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(nim, x^3+2)"), DomainError, says("whole tower"));
    BOOST_CHECK_EXCEPTION(ExtensionField(Polynomial{Tower{2}, {2, 0, 0, 1}}), DomainError, says("whole tower"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(GF(4), 3)"), DomainError, says("constant"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(GF(4), x^3+4)"), DomainError, says("4 is not in GF(4)"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(GF(4))"), ParseError, says("a field and a modulus"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(four, x)"), ParseError, says("unknown field 'four'"));
    BOOST_CHECK_EXCEPTION(parse_field("extension(GF(2^64), x^4097+x+1)"), LimitExceeded, says("262144 bits"));
    BOOST_CHECK_EXCEPTION(parse_field("GF(2^16385)"), LimitExceeded, says("up to degree 16384"));
    BOOST_CHECK_EXCEPTION(parse_field("GF(65537^1025)"), LimitExceeded, says("power of two"));
    BOOST_CHECK_THROW(ExtensionField(Polynomial{NimField{1}, {2, 1, 0, 0, 0, 1}}, test::stopped_job()), Cancelled);

    Field field = NimField{1};
    for (unsigned depth = 0; depth < limits::extension_depth; ++depth) field = ExtensionField{Polynomial::x(field)};
    BOOST_CHECK_EQUAL(parse_field(field.name()), field);
    BOOST_CHECK_EXCEPTION(ExtensionField{Polynomial::x(field)}, LimitExceeded, says("at most 8"));
    BOOST_CHECK_THROW(parse_field("extension(" + field.name() + ", x)"), LimitExceeded);
}

BOOST_AUTO_TEST_SUITE_END()
