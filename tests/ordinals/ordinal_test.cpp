#include <nimbers/core/errors.hpp>
#include <nimbers/ordinals/ordinal.hpp>

#include "support/errors.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

#include <iomanip>
#include <sstream>
#include <unordered_set>

using namespace nimbers;

namespace {

std::string normal_form_of(std::string_view text) {
    std::ostringstream stream;
    stream << Ordinal::parse(text);
    return stream.str();
}

/// Its exponents are nested `depth` deep.
Ordinal nested_ordinal(std::mt19937_64& generator, int depth) {
    if (depth == 0) return generator() % 4;
    std::vector<Ordinal::Term> terms;
    for (auto n = generator() % 5; n != 0; --n)
        terms.push_back({nested_ordinal(generator, depth - 1), generator() % 4});
    return Ordinal{std::move(terms)};
}

/// A well-order below w^w, as the exponents of the powers of w that are laid end to end, in any order.
using Blocks = std::vector<unsigned>;

/// Its order type, from the definition: a block counts unless a longer one follows.
Ordinal order_type(const Blocks& blocks) {
    std::vector<Ordinal::Term> terms;
    for (auto block = blocks.begin(); block != blocks.end(); ++block) {
        if (*std::max_element(block, blocks.end()) != *block) continue;
        if (terms.empty() || terms.back().exponent != *block) terms.push_back({*block, 0});
        ++terms.back().coefficient;
    }
    return Ordinal{std::move(terms)};
}

/// A copy of `a` for each point of `b`. The copies along a block w^e of b, for e > 0, make one block.
Blocks copies_along(const Blocks& a, const Blocks& b) {
    Blocks product;
    for (const unsigned e : b) {
        if (e == 0) product.insert(product.end(), a.begin(), a.end());
        if (e != 0 && !a.empty()) product.push_back(*std::ranges::max_element(a) + e);
    }
    return product;
}

} // namespace

BOOST_AUTO_TEST_SUITE(ordinal_arithmetic)

BOOST_AUTO_TEST_CASE(textbook_values) {
    const std::pair<const char*, const char*> cases[] = {
        {"0", "0"},
        {"1 + w", "w"},
        {"2 * w", "w"},
        {"w + w", "w*2"},
        {"2^w", "w"},
        {"0^w + 1^w + w^0 + 0^0", "3"},
        {"(w+1)*2", "w*2+1"},
        {"(w+1)*w", "w^2"},
        {"(w+1)^2", "w^2+w+1"},
        {"(w*2+3)^3", "w^3*2+w^2*6+w*6+3"},
        {"(w^2+w)^3", "w^6+w^5"},
        {"(w+1)^w", "w^w"},
        {"(w*2)^(w+1)", "w^(w+1)*2"},
        {"2^(w^2+w*3+4)", "w^(w+3)*16"},
        {"(w^w)^w", "w^(w^2)"},
        {"w^(10^30)", "w^1000000000000000000000000000000"},
        {" [ ω**2 · 3 + ω ] ", "w^2*3+w"},
        {"[w^(w*4+2)*0xa+w^w]", "w^(w*4+2)*10+w^w"},
    };
    for (const auto& [text, expected] : cases) BOOST_CHECK_EQUAL(normal_form_of(text), expected);
}

BOOST_AUTO_TEST_CASE(sums_and_products_are_order_types) {
    auto generator = test::seeded_generator();
    for (int trial = 0; trial < 300; ++trial) {
        Blocks a(generator() % 6);
        Blocks b(generator() % 6);
        for (Blocks* blocks : {&a, &b}) std::ranges::generate(*blocks, [&] { return unsigned(generator() % 3); });
        Blocks joined = a;
        joined.insert(joined.end(), b.begin(), b.end());
        BOOST_REQUIRE_EQUAL(order_type(a) + order_type(b), order_type(joined));
        BOOST_REQUIRE_EQUAL(order_type(a) * order_type(b), order_type(copies_along(a, b)));
        BOOST_REQUIRE_EQUAL(pow(order_type(a), 3), order_type(copies_along(copies_along(a, a), a)));
    }
}

BOOST_AUTO_TEST_CASE(the_laws_of_ordinal_arithmetic_hold) {
    auto generator = test::seeded_generator();
    std::unordered_set<Ordinal> values;
    std::unordered_set<std::string> texts;
    for (int trial = 0; trial < 300; ++trial) {
        const Ordinal a = nested_ordinal(generator, 2);
        const Ordinal b = nested_ordinal(generator, 2);
        const Ordinal c = nested_ordinal(generator, 2);
        const Ordinal m = nested_ordinal(generator, 1);
        const Ordinal n = nested_ordinal(generator, 1);
        BOOST_TEST_INFO_SCOPE(a << ", " << b << ", " << c << ", " << m << ", " << n);
        BOOST_REQUIRE((a + b) + c == a + (b + c) && (a * b) * c == a * (b * c) && a * (b + c) == a * b + a * c);
        BOOST_REQUIRE(pow(a, m + n) == pow(a, m) * pow(a, n) && pow(pow(a, m), n) == pow(a, m * n));
        BOOST_REQUIRE((a + b <=> a + c) == (b <=> c) && ((a + 1) * b <=> (a + 1) * c) == (b <=> c));
        Ordinal twice = a;
        twice += std::as_const(twice);
        BOOST_REQUIRE(twice == a + a && Ordinal::parse(detail::bracketed(a, Notation::hexadecimal)) == a);
        values.insert(a);
        texts.insert(detail::bracketed(a));
    }
    BOOST_CHECK_EQUAL(values.size(), texts.size());
}

BOOST_AUTO_TEST_CASE(a_stream_sets_the_base_of_coefficients_and_the_width_of_the_whole) {
    std::ostringstream stream;
    stream << std::hex << std::showbase << std::setw(15) << Ordinal::parse("w^10*255+16");
    BOOST_CHECK_EQUAL(stream.str(), " w^10*0xff+0x10");
}

BOOST_AUTO_TEST_CASE(what_is_out_of_range_is_refused) {
    for (const char* text : {"w^w^w", "2^w^w", "(w+1)^(w^w+1)"}) {
        BOOST_CHECK_EXCEPTION(Ordinal::parse(text), DomainError, test::says("w^w^w or more"));
    }
    for (const char* text :
         {"(w+1)^(10^9)", "(w+1)^(10^30)", "9^9^9", "2^(w+9^9)", "(w*2^2^23+1)^100000", "w^(w*2^2^23)*(w+1)^2000"}) {
        BOOST_CHECK_THROW(Ordinal::parse(text), LimitExceeded);
    }
    BOOST_CHECK_THROW(Ordinal::parse(std::string(5000, '(') + 'w'), LimitExceeded);
    for (const char* text : {"", "w-1", "w/2", "x", "w+", "[w"}) BOOST_CHECK_THROW(Ordinal::parse(text), Error);
    for (const char* text : {"[w]+[w]", "[w]^3", "w+[w]"}) {
        BOOST_CHECK_EXCEPTION(Ordinal::parse(text), ParseError, test::says("one pair of square brackets"));
    }
    BOOST_CHECK_EQUAL(Ordinal::parse(" [ w ] "), Ordinal::omega());
    BOOST_CHECK_THROW(Ordinal{-1}, DomainError);
    BOOST_CHECK_THROW(static_cast<void>(Ordinal::omega().value()), DomainError);
}

BOOST_AUTO_TEST_SUITE_END()
