// Each method on its own against brute force, so that no method can hide a fault in another.

#include <nimbers/expression.hpp>

#include "support/random.hpp"
#include "verify/decide.hpp"
#include "verify/random_identity.hpp"
#include "verify/symbolic/degree_bound.hpp"
#include "verify/symbolic/elimination.hpp"

#include <boost/test/unit_test.hpp>

using namespace nimbers;

namespace {

std::vector<Field> small_fields() {
    std::vector<Field> fields;
    for (const char* name : {"GF(2)", "GF(3)", "GF(4)", "GF(5)", "GF(7)", "GF(9)", "GF(16)", "GF(25)", "conway(2,3)",
                             "fanpaar(4)", "conway(3,3)"}) {
        fields.push_back(parse_field(name));
    }
    return fields;
}

/// What elimination alone says of the counterexamples, with no point evaluated.
detail::Elimination eliminate_counterexamples(const test::RandomIdentity& identity, const Field& field,
                                              detail::Expansion expansion, detail::Cost budget) {
    const detail::Question question{identity.text, field, identity.options, {}};
    detail::SparseRing ring{field, budget, {}};
    detail::NormalForm form = normal_form(question, ring, expansion);
    if (!form.numerator) return {{detail::Case{}}};
    form.domain.nonzero.push_back(*form.numerator);
    auto result = eliminate(form.domain, ring, static_cast<detail::Variable>(question.variables.size()));
    result.is_solvable = result.is_solvable && form.has_every_assumption;
    return result;
}

} // namespace

BOOST_AUTO_TEST_SUITE(soundness)

BOOST_AUTO_TEST_CASE(the_normal_form_never_contradicts_brute_force) {
    auto generator = test::seeded_generator();
    int true_ones = 0;
    int proofs = 0;
    int proofs_from_equations = 0;
    int refutations = 0;
    for (const Field& field : small_fields()) {
        test::IdentityMaker maker{field, generator};
        for (int round = 0; round < 500; ++round) {
            const test::RandomIdentity identity = maker.identity();
            const auto expansion = round % 2 == 0 ? detail::Expansion::full : detail::Expansion::named;
            // Some budgets are so small that they run out at every kind of step.
            const detail::Cost budget = round % 5 == 0 ? static_cast<detail::Cost>(generator() % 200'000) : 5e6;
            const detail::Elimination result = eliminate_counterexamples(identity, field, expansion, budget);
            const bool is_true = !identity.counterexample;
            if (is_true ? result.is_solvable : result.open_cases.empty()) {
                BOOST_ERROR("wrong in " << field << ": " << identity.description());
            }
            true_ones += is_true ? 1 : 0;
            proofs += result.open_cases.empty() ? 1 : 0;
            refutations += result.is_solvable ? 1 : 0;
            if (identity.has_equation && identity.holds_somewhere && result.open_cases.empty()) ++proofs_from_equations;
        }
    }
    BOOST_TEST_MESSAGE(true_ones << " true, " << proofs << " proofs, " << proofs_from_equations << " from equations, "
                                 << refutations << " refutations");
    BOOST_CHECK_GT(proofs, true_ones * 3 / 4);
    BOOST_CHECK_GT(proofs_from_equations, 300);
    BOOST_CHECK_GT(refutations, 500);
}

BOOST_AUTO_TEST_CASE(a_proof_in_a_whole_tower_holds_in_its_levels) {
    auto generator = test::seeded_generator();
    int proofs = 0;
    for (const char* name : {"GF(4)", "GF(16)", "GF(3)", "GF(9)"}) {
        const Field level = parse_field(name);
        test::IdentityMaker maker{level, generator, true};
        for (int round = 0; round < 300; ++round) {
            const test::RandomIdentity identity = maker.identity();
            const Tower tower{level.characteristic()};
            if (!eliminate_counterexamples(identity, tower, detail::Expansion::named, 2e6).open_cases.empty()) continue;
            ++proofs;
            if (identity.counterexample) BOOST_ERROR("wrong in " << tower << ": " << identity.description());
        }
    }
    BOOST_CHECK_GT(proofs, 300);
}

BOOST_AUTO_TEST_CASE(the_verdict_without_exhaustion_is_that_of_brute_force) {
    auto generator = test::seeded_generator();
    for (const char* name : {"GF(2)", "GF(3)", "GF(4)", "GF(7)", "GF(9)"}) {
        const Field field = parse_field(name);
        test::IdentityMaker maker{field, generator};
        for (int round = 0; round < 60; ++round) {
            const test::RandomIdentity identity = maker.identity();
            const Verdict verdict =
                detail::decide_without_exhaustion({identity.text, field, identity.options, {}}, {}).verdict;
            const bool may_be_open = identity.has_equation && verdict == Verdict::undecided;
            BOOST_CHECK_MESSAGE(verdict == identity.verdict() || may_be_open,
                                verdict << " in " << field << ": " << identity.description());
        }
    }
}

BOOST_AUTO_TEST_CASE(exhaustive_search_finds_the_least_counterexample) {
    auto generator = test::seeded_generator();
    for (const Field& field : small_fields()) {
        test::IdentityMaker maker{field, generator};
        for (int round = 0; round < 250; ++round) {
            test::RandomIdentity identity = maker.identity();
            identity.options.exhaustive = true;
            // mex is beyond arrays, so this assumption, which always holds, has the points tried one at a time.
            if (round % 5 == 0 && field.size() > 2) identity.options.assumptions.emplace_back("mex(x) != x");
            const Verification result = verify(identity.text, field, identity.options);
            bool is_right = result.verdict == identity.verdict();
            for (const auto& [name, value] : result.counterexample.value_or(Counterexample{}).point) {
                is_right = is_right && value.label() == (*identity.counterexample)[name[0] - 'x'];
            }
            BOOST_CHECK_MESSAGE(is_right, result);
        }
    }
}

BOOST_AUTO_TEST_CASE(the_degree_bound_leaves_room_for_no_more_exceptions_than_there_are) {
    auto generator = test::seeded_generator();
    const Field field = PrimeField{61};
    test::IdentityMaker maker{field, generator};
    int bounded = 0;
    for (int round = 0; round < 400; ++round) {
        const test::Tabulated left = maker.expression(3);
        const test::Tabulated right = maker.expression(1);
        const auto bound = degree_bound(detail::Question{left.text + " == " + right.text, field, {}, {}});
        if (!bound || *bound >= 61) continue;
        int others = 0;
        for (std::size_t point = 0; point < left.values.size(); ++point) {
            if (left.values[point] < 0 || right.values[point] < 0 || left.values[point] == right.values[point])
                ++others;
        }
        if (others == 61 * 61) continue;
        ++bounded;
        if (others > *bound * 61) BOOST_ERROR("too low a bound for " << left.text << " == " << right.text);
    }
    BOOST_CHECK_GT(bounded, 100);
}

BOOST_AUTO_TEST_SUITE_END()
