#include "ordinals/box.hpp"

#include <nimbers/algebra.hpp>
#include <nimbers/field.hpp>
#include <nimbers/nimber/nimber.hpp>
#include <nimbers/ordinals.hpp>

#include "field/access.hpp"
#include "ordinals/kappa.hpp"
#include "support/errors.hpp"
#include "support/laws.hpp"
#include "support/random.hpp"

using namespace nimbers;
using test::says;

namespace {

Field box_field(std::size_t degree) {
    return detail::Access::field({detail::box_state(degree)});
}

/// w^(w^place * count).
Ordinal power_in_place(std::size_t place, std::size_t count) {
    return pow(Ordinal::omega(), pow(Ordinal::omega(), place) * count);
}

/// Flat ones, with and without a change of generator; over a wide level; and one and two steps above a flat one.
constexpr std::size_t boxes_of_each_kind[] = {6, 18, 20, 54, 60, 100, 220, 384, 1260, 6144, 13860, 16380 * 11};

} // namespace

BOOST_AUTO_TEST_SUITE(boxes)

BOOST_AUTO_TEST_CASE(the_laws_hold) {
    for (const std::size_t degree : {6, 18, 20, 60, 156}) test::check_field_laws(box_field(degree), 3);
}

// With the laws, these leave no other field: they are Conway's rule for the product.
BOOST_AUTO_TEST_CASE(the_generators_obey_conways_relations) {
    auto generator = test::seeded_generator();
    for (const std::size_t degree : boxes_of_each_kind) {
        BOOST_TEST_INFO_SCOPE("degree " << degree);
        const Field box = box_field(degree);
        const std::size_t bits = std::size_t{1} << std::countr_zero(degree);
        const Integer c = test::random_bits(generator, bits), d = test::random_bits(generator, bits);
        BOOST_TEST((box.element(c) * box.element(d)).label() == (Nimber{c} * Nimber{d}).label());

        Ordinal term = 1;
        Element product = box.element(c);
        for (const auto [p, q] : detail::prime_powers(degree / bits)) {
            const std::size_t place = detail::place_of_prime(p);
            Element below = detail::box_element(detail::alpha_of(p).value.ordinal(), degree);
            std::size_t count = 0;
            for (std::size_t unit = 1; unit < q; unit *= p) {
                const Element kappa = detail::box_element(power_in_place(place, unit), degree);
                BOOST_TEST((pow(kappa, p) == below));
                below = kappa;
                const std::size_t digit = generator() % p;
                count += digit * unit;
                product *= pow(kappa, digit);
            }
            term *= power_in_place(place, count);
        }
        BOOST_TEST(detail::box_ordinal(product.label(), degree) == term * c);
    }
}

BOOST_AUTO_TEST_CASE(dense_elements_meet_the_definitions) {
    auto generator = test::seeded_generator();
    for (const std::size_t degree : boxes_of_each_kind) {
        BOOST_TEST_INFO_SCOPE("degree " << degree);
        const Field box = box_field(degree);
        const Integer label = test::random_bits(generator, degree);
        const Element a = box.element(label), b = box.element(test::random_bits(generator, degree));
        BOOST_TEST((a.label() == label));
        BOOST_TEST((a * inverse(a) == box.one()));
        BOOST_TEST((square(a + b) == a * a + b * b));
        BOOST_TEST((square(sqrt(a)) == a));

        const std::size_t steps = generator() % degree;
        const Element image = frobenius(a, steps);
        BOOST_TEST((frobenius(a, steps + 1) == square(image)));
        BOOST_TEST((frobenius(image, degree - steps) == a));
        if (degree > 2000) continue;
        Element squared = a;
        for (std::size_t i = 0; i < steps; ++i) squared = square(squared);
        BOOST_TEST((image == squared));
    }
}

BOOST_AUTO_TEST_CASE(a_product_in_place_is_the_product) {
    const OrdinalField field{60};
    const TransfiniteNimber a = field.ordinal(field.element(field.size() - 2));
    for (const TransfiniteNimber& b : {a * a, TransfiniteNimber::omega(), TransfiniteNimber{}}) {
        TransfiniteNimber product = a;
        BOOST_TEST((product *= b) == a * b);
        BOOST_TEST((product *= product) == square(a * b));
    }
}

BOOST_AUTO_TEST_CASE(polynomials_multiply_over_a_step) {
    auto generator = test::seeded_generator();
    const Field box = box_field(13860);
    const auto random = [&] { return box.element(test::random_bits(generator, box.degree())); };
    std::vector<Element> a(9), b(8);
    std::ranges::generate(a, random);
    std::ranges::generate(b, random);
    const Polynomial f{box, a}, g{box, b};
    const Element x = random();
    BOOST_TEST(((f * g)(x) == f(x) * g(x)));
}

BOOST_AUTO_TEST_CASE(a_box_is_built_on_those_without_its_top_prime) {
    BOOST_TEST(box_field(16) == NimField{4});
    BOOST_TEST(box_field(180).name() == "ordinals(180)");
    std::vector<std::size_t> degrees;
    for (const detail::FieldState* box = detail::box_state(900).get(); box != nullptr; box = box->base()) {
        BOOST_TEST(detail::is_box(*box));
        degrees.push_back(box->degree());
    }
    BOOST_TEST((degrees == std::vector<std::size_t>{900, 180, 36, 12, 4, 2, 1}));
    BOOST_TEST(!detail::is_box(*detail::prime_state(3)));
    BOOST_TEST(degree(detail::box_element(Ordinal::parse("w^w+w"), 13860)) == 60);
}

BOOST_AUTO_TEST_CASE(elements_move_between_boxes) {
    auto generator = test::seeded_generator();
    for (const auto& [small, large] :
         {std::pair<std::size_t, std::size_t>{6, 12}, {20, 60}, {42, 1260}, {220, 13860}}) {
        const Field from = box_field(small), to = box_field(large);
        const auto moved = [](const Element& a, const Field& box) {
            Element image = box.zero();
            const bool lies_there = detail::move_between_boxes(detail::state_of(image), detail::Access::data(image),
                                                               detail::state_of(a), detail::Access::data(a));
            return lies_there ? std::optional{image} : std::nullopt;
        };
        const Element a = from.element(test::random_bits(generator, small));
        const Element b = from.element(from.size() - 1);
        const Element image = moved(b, to).value();
        BOOST_TEST((moved(a * b, to) == moved(a, to).value() * image));
        BOOST_TEST((moved(image, from) == b));
        BOOST_TEST(!moved(to.element(to.size() - 1), from));
        BOOST_TEST(detail::box_ordinal(image.label(), large) == detail::box_ordinal(b.label(), small));
        BOOST_TEST(detail::least_box(image.label(), large) == small);
    }
}

BOOST_AUTO_TEST_CASE(closures_and_least_boxes) {
    const std::pair<int, std::size_t> closures[] = {
        {1, 1},    {3, 6},     {5, 20},      {7, 42},       {9, 18},
        {19, 684}, {23, 5060}, {47, 237820}, {107, 884676}, {1 << 24, 1 << 24}};
    for (const auto& [n, closed] : closures) BOOST_TEST(detail::closure(n) == closed);
    const std::pair<const char*, std::size_t> least[] = {{"0", 1},    {"16", 8},         {"w^2*3", 6},
                                                         {"w^3", 18}, {"w^w*16+w", 120}, {"w^(w^2)", 42}};
    for (const auto& [text, box] : least) BOOST_TEST(detail::least_box(Ordinal::parse(text)) == box);
    for (const char* text : {"4", "w^3", "w^w", "w^(w^(2^70))", "w^(2^70)"}) {
        BOOST_TEST(!detail::box_label(Ordinal::parse(text), 6));
    }

    BOOST_CHECK_THROW(detail::closure(0), DomainError);
    BOOST_CHECK_EXCEPTION(detail::closure(719), LimitExceeded, says("at least 904667643220"));
    BOOST_CHECK_THROW(detail::closure(Integer{1} << 100), LimitExceeded);
    BOOST_CHECK_THROW(detail::box_state(limits::ordinal_degree / 2 * 3), LimitExceeded);
    for (const char* text : {"w^(w^(2^70))", "w^(2^70)", "w^(w^70)"}) {
        BOOST_CHECK_THROW(detail::least_box(Ordinal::parse(text)), LimitExceeded);
    }
}

BOOST_AUTO_TEST_SUITE_END()
