#include "models/triangles.hpp"

#include <algorithm>
#include <bit>
#include <set>

using namespace nimbers;
using test::check_all_triangles;
using test::check_embedding;
using test::conway;
using test::fields_named;
using test::generating_element;
using test::says;

namespace {

/// The rule for a degree that is a power of two, by a search through all the roots.
Element root_with_least_norms(const PolynomialField& field) {
    const TowerField level = Tower{field.characteristic()}.level(std::countr_zero(field.degree()));
    const auto norms = [&](const Element& root) {
        std::vector<Integer> labels;
        for (std::size_t degree = 1; degree <= field.degree(); degree *= 2)
            labels.push_back(norm(root, degree).label());
        return labels;
    };
    return std::ranges::min(roots(field.modulus().over(level)), {}, norms);
}

/// The reference field of an odd degree.
PolynomialField first_irreducible_field(std::uint64_t p, unsigned degree) {
    for (Integer label = pow(Integer{p}, degree) + p;; ++label) {
        const Polynomial f{PrimeField{p}, DigitGroup{p}.digits(label)};
        if (is_irreducible(f)) return PolynomialField{f};
    }
}

Element generator_of_subfield(const PolynomialField& field, std::size_t subfield_degree) {
    Element chosen = norm(field.generator(), subfield_degree);
    for (int k = 1; degree(chosen) != subfield_degree; ++k) chosen = trace(pow(field.generator(), k), subfield_degree);
    return chosen;
}

Integer image_label(const char* from, const char* to, const Integer& label) {
    return embed(parse_field(from), parse_field(to))(parse_field(from).element(label)).label();
}

} // namespace

BOOST_AUTO_TEST_SUITE(embedding)

BOOST_AUTO_TEST_CASE(the_standard_maps_are_fixed) {
    BOOST_CHECK_EQUAL(image_label("aes", "nim", 2), 96);
    BOOST_CHECK_EQUAL(image_label("aes", "nim", 0x53), 105);
    BOOST_CHECK_EQUAL(image_label("aes", "GF(2^64)", 0xCA), 252);
    BOOST_CHECK_EQUAL(image_label("ghash", "nim", 2), parse_label("0x6ba2ea84baa8b51597c6b0e4ec77f253"));
    BOOST_CHECK_EQUAL(image_label("conway(2,8)", "nim", 2), 97);
}

BOOST_AUTO_TEST_CASE(x_goes_to_the_root_with_the_least_norms) {
    auto generator = test::seeded_generator();
    std::vector<Field> fields =
        fields_named({"poly(2, x^4+x^3+x^2+x+1)", "poly(2, x^8+x^5+x^4+x^3+1)", "poly(3, x^2+1)", "poly(5, x^16-2)",
                      "poly(5, x+3)", "poly(2, x)", "conway(2,64)"});
    for (const std::uint64_t p : {2U, 3U, 5U, 7U, 65537U, 4294967291U}) {
        for (std::size_t degree = 2; degree <= (p == 2 ? 32 : 8); degree *= 2) {
            fields.push_back(test::random_polynomial_field(p, degree, generator));
        }
    }
    for (const Field& field : fields) {
        const PolynomialField polynomials = *field.as<PolynomialField>();
        BOOST_TEST_INFO(field);
        BOOST_CHECK_EQUAL(embed(field, Tower{field.characteristic()})(polynomials.generator()),
                          root_with_least_norms(polynomials));
    }
}

BOOST_AUTO_TEST_CASE(in_other_degrees_each_generator_in_turn_gets_the_least_label) {
    auto generator = test::seeded_generator();
    for (const std::uint64_t p : {2U, 3U, 101U}) {
        const std::vector<Field> chains[] = {{Tower{p}.level(1), Tower{p}.level(2)},
                                             {first_irreducible_field(p, 3), first_irreducible_field(p, 9)}};
        // Modulo 2, the norms of a 37th root of unity to these subfields are all 1.
        const PolynomialField field = p == 2 ? *parse_field("poly(2, (x^37+1)/(x+1))").as<PolynomialField>()
                                             : test::random_polynomial_field(p, 36, generator);
        for (const std::vector<Field>& chain : chains) {
            const auto generator_labels = [&](const Embedding& f) {
                std::vector<Integer> labels;
                for (const Field& reference : chain) {
                    const Element chosen = *f.preimage(generator_of_subfield(field, reference.degree()));
                    labels.push_back(embed(reference, chain.back()).preimage(chosen)->label());
                }
                return labels;
            };
            BOOST_CHECK(std::ranges::min(embeddings(chain.back(), field), {}, generator_labels) ==
                        embed(chain.back(), field));
        }
    }
}

BOOST_AUTO_TEST_CASE(conway_fields_get_the_maps_of_gap_and_sage) {
    for (const auto& [p, most] : test::conway_range) {
        for (std::size_t n = 1; n <= most; ++n) {
            const PolynomialField large = conway(p, n);
            for (std::size_t m = 1; m <= n; ++m) {
                if (n % m != 0) continue;
                const PolynomialField small = conway(p, m);
                BOOST_TEST_INFO(small << " in " << large);
                BOOST_CHECK_EQUAL(embed(small, large)(small.generator()),
                                  pow(large.generator(), (large.size() - 1) / (small.size() - 1)));
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(levels_keep_their_labels) {
    BOOST_CHECK_EQUAL(image_label("fanpaar(8)", "fanpaar(256)", 200), 200);
    BOOST_CHECK_EQUAL(image_label("GF(256)", "GF(2^(2^20))", 200), 200);
    BOOST_CHECK_EQUAL(image_label("GF(81)", "ter", 80), 80);
    BOOST_CHECK_EQUAL(image_label("nim", "nim", Integer{1} << 300), Integer{1} << 300);
}

BOOST_AUTO_TEST_CASE(triangles_of_named_binary_fields_commute) {
    std::vector<Field> fields = fields_named({"nim", "aes", "ghash", "poly(2, x^256+x^10+x^5+x^2+1)"});
    for (unsigned level = 0; level <= 8; ++level) fields.insert(fields.end(), {NimField{level}, FanPaarField{level}});
    for (const std::size_t n : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64}) fields.push_back(conway(2, n));
    check_all_triangles(fields);
}

BOOST_AUTO_TEST_CASE(triangles_of_any_moduli_commute) {
    auto generator = test::seeded_generator();
    // In the cyclotomic fields, the norms of x lie in subfields too small to decide a map.
    std::vector<Field> binary = fields_named({"GF(4)", "GF(16)", "fanpaar(4)", "poly(2, x^6+x^3+1)",
                                              "poly(2, x^18+x^9+1)", "poly(2, x^54+x^27+1)", "poly(2, (x^13+1)/(x+1))",
                                              "poly(2, (x^37+1)/(x+1))", "conway(2,9)", "conway(2,27)"});
    for (const std::size_t n : {2, 3, 3, 4, 5, 6, 9, 9, 12, 15, 18, 27, 36, 60, 108}) {
        binary.push_back(test::random_polynomial_field(2, n, generator));
    }
    check_all_triangles(binary);

    for (const std::uint64_t p : {3U, 7U, 4294967291U}) {
        const Tower tower{p};
        std::vector<Field> fields{tower, tower.level(0), tower.level(1), tower.level(2)};
        for (const std::size_t n : {1, 2, 3, 3, 4, 6, 8, 9, 12, 18}) {
            fields.push_back(test::random_polynomial_field(p, n, generator));
        }
        check_all_triangles(fields);
    }
}

BOOST_AUTO_TEST_CASE(large_fields) {
    auto generator = test::seeded_generator();
    const std::pair<const char*, const char*> pairs[] = {
        {"poly(2, x^1024+x^19+x^6+x+1)", "nim"},
        {"poly(2, x^4096+x^27+x^15+x+1)", "fanpaar(8192)"},
        {"ghash", "poly(2, x^1024+x^19+x^6+x+1)"},
        {"poly(2, x^163+x^7+x^6+x^3+1)", "poly(2, x^163+x^160+x^157+x^156+1)"},
        {"conway(2,6)", "poly(2, x^486+x^243+1)"},
        {"poly(5, x^128-2)", "on5"},
    };
    for (const auto& [from, to] : pairs) check_embedding(embed(parse_field(from), parse_field(to)), generator);
}

BOOST_AUTO_TEST_CASE(a_field_goes_into_itself_unchanged) {
    auto generator = test::seeded_generator();
    for (const Field& field : fields_named({"GF(7)", "aes", "conway(3,5)", "fanpaar(16)", "poly(2, x^1279+x^216+1)"})) {
        const Element a = field.random(generator);
        BOOST_CHECK_EQUAL(embed(field, field)(a), a);
    }
}

BOOST_AUTO_TEST_CASE(the_list_holds_every_embedding) {
    auto generator = test::seeded_generator();
    const std::pair<const char*, const char*> pairs[] = {{"aes", "aes"},
                                                         {"aes", "nim"},
                                                         {"GF(16)", "conway(2,12)"},
                                                         {"fanpaar(8)", "GF(2^16)"},
                                                         {"conway(2,3)", "conway(2,6)"},
                                                         {"conway(3,4)", "GF(81)"},
                                                         {"GF(5)", "conway(5,3)"}};
    for (const auto& [from, to] : pairs) {
        const Field source = parse_field(from);
        const Field target = parse_field(to);
        const Element a = generating_element(source);
        const std::vector<Embedding> all = embeddings(source, target);
        BOOST_REQUIRE_EQUAL(all.size(), source.degree());
        std::set<Element> images;
        for (std::size_t k = 0; k < all.size(); ++k) {
            check_embedding(all[k], generator);
            BOOST_CHECK_EQUAL(all[k](a), frobenius(embed(source, target)(a), k));
            BOOST_CHECK_EQUAL(all[k] == embed(source, target), k == 0);
            images.insert(all[k](a));
        }
        BOOST_CHECK(std::ranges::equal(images, roots(minimal_polynomial(a).over(target))));
    }
    BOOST_CHECK(embeddings(conway(2, 3), conway(2, 4)).empty());
    BOOST_CHECK(embeddings(conway(2, 2), conway(3, 2)).empty());
    BOOST_CHECK_THROW(embeddings(Tower{2}, Tower{2}), DomainError);
    BOOST_CHECK_THROW(embeddings(NimField{21}, Tower{2}), LimitExceeded);
}

BOOST_AUTO_TEST_CASE(composites_and_inverses) {
    const Field small = parse_field("poly(2, x^3+x^2+1)");
    const Element x = small.element(2);
    for (const Embedding& inner : embeddings(small, conway(2, 6))) {
        for (const Embedding& outer : embeddings(conway(2, 6), conway(2, 12))) {
            BOOST_CHECK_EQUAL(compose(outer, inner)(x), outer(inner(x)));
        }
    }
    const Field aes = PolynomialField::aes();
    for (const Embedding& f : embeddings(aes, FanPaarField{3})) {
        for (const Element& a : aes) BOOST_CHECK_EQUAL(inverse(f)(f(a)), a);
        BOOST_CHECK(compose(inverse(f), f) == embed(aes, aes));
    }
    const Embedding wide = embeddings(NimField{7}, PolynomialField::ghash())[13];
    const Embedding narrow = embed(aes, NimField{3});
    BOOST_CHECK_EQUAL(compose(wide, narrow)(aes.element(2)), wide(narrow(aes.element(2))));
    BOOST_CHECK_THROW(compose(narrow, narrow), FieldMismatch);
    BOOST_CHECK_THROW(compose(inverse(narrow), embed(aes, Tower{2})), FieldMismatch);
    BOOST_CHECK_EXCEPTION(inverse(embed(aes, NimField{4})), DomainError, says("not onto"));
    BOOST_CHECK_EXCEPTION(inverse(embed(aes, Tower{2})), DomainError, says("not onto"));
}

BOOST_AUTO_TEST_CASE(preimages_exist_exactly_on_the_subfield) {
    const std::pair<const char*, const char*> pairs[] = {{"conway(2,3)", "conway(2,9)"}, {"GF(16)", "aes"},
                                                         {"conway(2,4)", "fanpaar(8)"},  {"conway(3,2)", "conway(3,6)"},
                                                         {"GF(3)", "conway(3,3)"},       {"fanpaar(4)", "GF(256)"}};
    for (const auto& [from, to] : pairs) {
        const Embedding f = embed(parse_field(from), parse_field(to));
        for (const Element& b : f.target()) {
            const std::optional<Element> a = f.preimage(b);
            BOOST_CHECK_EQUAL(a.has_value(), pow(b, f.source().size()) == b);
            if (a) BOOST_CHECK_EQUAL(f(*a), b);
        }
    }
    const Embedding f = embed(PolynomialField::aes(), NimField{3});
    BOOST_CHECK(f.preimage(Tower{2}.element(105)) == f.source().element(0x53));
    BOOST_CHECK(!f.preimage(Tower{2}.element(256)));
    BOOST_CHECK_THROW((void)f.preimage(FanPaarField{3}.one()), FieldMismatch);
    BOOST_CHECK_THROW((void)f(NimField{3}.one()), FieldMismatch);
    BOOST_CHECK_EQUAL(f(PrimeField{2}.one()), f.target().one());
}

BOOST_AUTO_TEST_CASE(spans_and_matrices_agree_with_single_elements) {
    const std::pair<const char*, const char*> pairs[] = {
        {"aes", "nim"}, {"fanpaar(4)", "conway(2,12)"}, {"conway(5,2)", "conway(5,6)"}, {"GF(9)", "GF(81)"}};
    for (const auto& [from, to] : pairs) {
        const Embedding f = embeddings(parse_field(from), parse_field(to)).back();
        const Field source = f.source();
        const DigitGroup group{source.characteristic()};
        const Matrix matrix = f.matrix();
        BOOST_CHECK_EQUAL(matrix.rows(), (f.target().is_finite() ? f.target() : source).degree());
        const std::vector<Element> all(source.begin(), source.end());
        const std::vector<Element> images = f(all);
        for (std::size_t i = 0; i < all.size(); ++i) {
            BOOST_CHECK_EQUAL(images.at(i), f(all[i]));
            std::vector<Element> column(source.degree(), matrix.field().zero());
            std::ranges::transform(group.digits(i), column.begin(), [&](auto d) { return matrix.field().element(d); });
            std::vector<Integer> digits;
            for (const Element& digit : matrix* column) digits.push_back(digit.label());
            BOOST_CHECK_EQUAL(group.from_digits(digits), images[i].label());
        }
    }
}

BOOST_AUTO_TEST_CASE(a_missing_embedding_says_why) {
    BOOST_CHECK_EXCEPTION(embed(conway(2, 3), conway(2, 8)), DomainError, says("3, does not divide 8"));
    BOOST_CHECK_EXCEPTION(embed(NimField{4}, NimField{3}), DomainError, says("the other way"));
    BOOST_CHECK_EXCEPTION(embed(conway(2, 6), Tower{2}), DomainError, says("not a power of two"));
    BOOST_CHECK_EXCEPTION(embed(conway(3, 2), Tower{2}), DomainError, says("characteristics differ"));
    BOOST_CHECK_EXCEPTION(embed(Tower{2}, conway(2, 8)), DomainError, says("infinite"));
    BOOST_CHECK_THROW((void)embed(Tower{2}, Tower{2}).matrix(), DomainError);
}

BOOST_AUTO_TEST_CASE(limits_and_stops) {
    const Field wide = parse_field("poly(2, x^4423+x^271+1)");
    BOOST_CHECK_EXCEPTION(embed(wide, parse_field("poly(2, x^4423+x^369+1)")), LimitExceeded, says("2^35"));
    BOOST_CHECK_EXCEPTION(embed(conway(7, 3), parse_field("poly(7, x^2187-2)")), LimitExceeded, says("at most 2048"));

    const Field field = parse_field("poly(2, x^512+x^8+x^5+x^2+1)");
    std::stop_source source;
    const Job job{[&](const Progress&) { source.request_stop(); }, source.get_token()};
    BOOST_CHECK_THROW(embed(field, Tower{2}, job), Cancelled);
    auto generator = test::seeded_generator();
    check_embedding(embed(field, Tower{2}), generator);
    BOOST_CHECK_NO_THROW(embed(field, NimField{10}, job)); // The table is shared, so nothing is left to stop.
}

BOOST_AUTO_TEST_SUITE_END()
