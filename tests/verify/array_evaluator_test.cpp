#include <nimbers/expression.hpp>

#include "expression/evaluate/array_evaluator.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "support/laws.hpp"
#include "support/random.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;
using detail::ArrayEvaluator;

namespace {

/// Runs the expression in x and y on arrays, with each input once uniform, and compares every point with Evaluator.
void compare_arrays_with_points(const char* text, const Field& field, std::mt19937_64& generator) {
    const detail::Syntax syntax = detail::parse_expression(text);
    auto arrays = ArrayEvaluator::compile(syntax, field, 255);
    BOOST_REQUIRE_MESSAGE(arrays, text);
    const std::vector<Element> samples = test::sample_elements(arrays->field(), generator, 40);
    for (unsigned uniform = 0; uniform < 4; ++uniform) {
        const std::size_t count = 1 + generator() % 100;
        std::vector<detail::Packed> values(2, detail::Packed{arrays->state(), count});
        std::vector<ArrayEvaluator::Input> inputs;
        for (std::size_t v = 0; v < 2; ++v) {
            for (std::size_t i = 0; i < count; ++i) {
                if (generator() % 8 != 0) values[v].set(i, samples[generator() % samples.size()]);
            }
            inputs.push_back({values[v].at(0), (uniform >> v & 1) != 0});
        }
        const ArrayEvaluator::Output output = arrays->run(inputs, count);
        detail::Packed results{arrays->state(), count};
        arrays->state()->copy(results.at(0), output.values, count);
        for (std::size_t i = 0; i < count; ++i) {
            std::vector<detail::Value> point;
            for (std::size_t v = 0; v < 2; ++v)
                point.emplace_back(field.element(values[v].get(inputs[v].uniform ? 0 : i)));
            bool is_right = output.undefined != nullptr && output.undefined[i] == 1;
            try {
                const auto expected = std::get<Element>(detail::Evaluator{field}.evaluate(syntax, point));
                is_right = !is_right && results.get(i) == expected;
            } catch (const DomainError&) {
            }
            if (!is_right) BOOST_ERROR(text << " in " << field << " with uniform inputs " << uniform);
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(array_evaluator)

BOOST_AUTO_TEST_CASE(arrays_agree_with_single_points) {
    auto generator = test::seeded_generator();
    for (const char* name : {"GF(16)", "GF(256)", "GF(2^16)", "GF(2^32)", "GF(2^64)", "GF(2^256)", "GF(81)", "GF(3^16)",
                             "GF(65537^2)", "conway(2,6)", "conway(3,10)", "fanpaar(128)", "nim", "ter"}) {
        const Field field = parse_field(name);
        for (const char* text : {"x", "7", "x - y", "5 - x*y", "(x + 3*4) / (y - x)", "inv(x)^0 + y^-3", "-x^[2^70]",
                                 "frob(x) * frob(y, -1)", "times(-4, x) + x*(y*(x*(y + 1)))",
                                 "sum(prod(x + [j], j, 1, i)/y^i, i, 0, 3)"}) {
            compare_arrays_with_points(text, field, generator);
        }
        if (field.characteristic() == 2) compare_arrays_with_points("sqrt(x*y)", field, generator);
        if (!field.is_finite()) continue;
        compare_arrays_with_points("trace(x) + norm(y) * trace(x*y, 2) - norm(x + 1, 2)", field, generator);
        compare_arrays_with_points("trace(x, 1, 2) + norm(trace(y, 2), 1, 2)", field, generator);
    }
}

BOOST_AUTO_TEST_CASE(a_tower_computes_in_the_least_level_that_will_do) {
    const auto level_for = [](const char* text, int largest_label) {
        return ArrayEvaluator::compile(detail::parse_expression(text), Tower{2}, largest_label)->field();
    };
    BOOST_CHECK_EQUAL(level_for("x*x", 15), NimField{2});
    BOOST_CHECK_EQUAL(level_for("x*x", 16), NimField{3});
    BOOST_CHECK_EQUAL(level_for("x*[2^32]", 15), NimField{6});
}

BOOST_AUTO_TEST_CASE(what_is_beyond_arrays_is_declined) {
    for (const char* text :
         {"x^y", "[x + 1]", "mex(x, 1)", "order(x)", "degree(2)", "sqrt(x)", "times(x, 1)", "x + 1/0"}) {
        BOOST_CHECK_MESSAGE(!ArrayEvaluator::compile(detail::parse_expression(text), parse_field("GF(9)")), text);
    }
}

BOOST_AUTO_TEST_SUITE_END()
