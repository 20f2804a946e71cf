// The packed batch operations of the nimber levels, against Nimber.

#include <nimbers/nimber.hpp>

#include "field/towers/levels.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;

namespace {

class PackedNimbers {
public:
    PackedNimbers(const detail::LevelState& level, const std::vector<Nimber>& values)
        : level_{level}, words_(values.size() * level.stride() / 8 + 1) {
        for (std::size_t i = 0; i < values.size(); ++i) level.encode(at(i), values[i].value());
    }
    std::byte* at(std::size_t i = 0) { return reinterpret_cast<std::byte*>(words_.data()) + i * level_.stride(); }
    Nimber operator[](std::size_t i) { return Nimber{level_.decode(at(i))}; }

private:
    const detail::LevelState& level_;
    std::vector<detail::Word> words_;
};

void check_batches(const detail::LevelState& level, std::size_t count, std::mt19937_64& generator) {
    std::vector<Nimber> a, b;
    for (std::size_t i = 0; i <= count; ++i) {
        a.emplace_back(test::random_bits(generator, i % 5 == 3 ? 1 : level.degree()));
        b.emplace_back(test::random_bits(generator, level.degree()));
    }
    PackedNimbers y{level, b};
    const auto check_in_place = [&](const char* what, auto operation, auto expected) {
        PackedNimbers x{level, a};
        operation(x.at());
        bool right = x[count] == a[count];
        for (std::size_t i = 0; i < count; ++i) right = right && x[i] == expected(a[i], b[i]);
        BOOST_CHECK_MESSAGE(right, what << " of " << count << " elements at level " << level.level());
    };
    using Out = std::byte*;
    using N = const Nimber&;
    const std::size_t steps = generator() % level.degree();
    check_in_place(
        "multiply", [&](Out x) { level.multiply(x, x, y.at(), count); }, [](N u, N v) { return u * v; });
    check_in_place(
        "square", [&](Out x) { level.square(x, x, count); }, [](N u, N) { return u * u; });
    check_in_place(
        "scale", [&](Out x) { level.scale(x, y.at(), x, count); }, [&](N u, N) { return u * b[0]; });
    check_in_place(
        "add_scaled", [&](Out x) { level.add_scaled(x, y.at(), y.at(), count); },
        [&](N u, N v) { return u + b[0] * v; });
    check_in_place(
        "invert", [&](Out x) { level.invert(x, x, count); }, [](N u, N) { return u.is_zero() ? u : inverse(u); });
    check_in_place(
        "frobenius", [&](Out x) { level.frobenius(x, x, steps, count); }, [&](N u, N) { return frobenius(u, steps); });

    PackedNimbers x{level, a};
    Nimber dot;
    for (std::size_t i = 0; i < count; ++i) dot += a[i] * b[i];
    level.dot(x.at(count), x.at(), y.at(), count);
    BOOST_CHECK_EQUAL(x[count], dot);
}

} // namespace

BOOST_AUTO_TEST_SUITE(packed_levels)

BOOST_AUTO_TEST_CASE(batches_match_single_nimbers) {
    auto generator = test::seeded_generator();
    for (unsigned level = 0; level <= 11; ++level) {
        for (const std::size_t count : {0, 1, 11, level <= 8 ? 600 : 40}) {
            check_batches(detail::nim_levels().level(level), count, generator);
        }
    }
}

BOOST_AUTO_TEST_CASE(levels_keep_the_labels_of_those_below) {
    auto generator = test::seeded_generator();
    for (unsigned k = 1; k <= 9; ++k) {
        const detail::LevelState& level = detail::nim_levels().level(k);
        const std::size_t half = level.degree() / 2;
        const Integer low = test::random_bits(generator, half), high = test::random_bits(generator, half) | 1;
        const Nimber a{high << half | low};
        PackedNimbers whole{level, {a, Nimber{}}}, halves{level.below(), {Nimber{}, Nimber{}}};
        level.split(halves.at(0), halves.at(1), whole.at());
        BOOST_CHECK(halves[0] == Nimber{low} && halves[1] == Nimber{high});
        level.join(whole.at(1), halves.at(0), halves.at(1));
        BOOST_CHECK_EQUAL(whole[1], a);
        level.conjugate(whole.at(1), whole.at(1));
        BOOST_CHECK_EQUAL(whole[1], frobenius(a, half));
        level.include(whole.at(1), level.below(), halves.at(1), 1);
        BOOST_CHECK_EQUAL(whole[1], Nimber{high});
    }
}

BOOST_AUTO_TEST_SUITE_END()
