// Each method on its own against brute force, so that no method can hide a fault in another.

#include <nimbers/expression.hpp>

#include "support/random.hpp"
#include "support/rounds.hpp"
#include "verify/decide.hpp"
#include "verify/parameters/cases.hpp"
#include "verify/parameters/periods.hpp"
#include "verify/random_identity.hpp"
#include "verify/search/exhaustive.hpp"
#include "verify/symbolic/degree_bound.hpp"
#include "verify/symbolic/elimination.hpp"
#include "verify/symbolic/proof.hpp"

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
    auto result =
        eliminate(counterexamples_of(question, form), ring, static_cast<detail::Variable>(question.variables.size()));
    result.is_solvable = result.is_solvable && form.has_every_assumption;
    return result;
}

bool is_proved_from_structure(const test::RandomIdentity& identity, const Field& field, detail::Cost budget) {
    detail::SparseRing ring{field, budget, {}};
    return prove_from_structure(detail::Question{identity.text, field, identity.options, {}}, ring).has_value();
}

/// One random identity with parameters, which can be tabulated at any of their values.
class RandomFamily {
public:
    RandomFamily(test::IdentityMaker& maker, std::mt19937_64& generator)
        : maker_{&maker}, generator_{&generator}, start_{generator} {}

    test::RandomIdentity at(int m, int n) const {
        *generator_ = start_;
        maker_->set_parameters(m, n);
        test::RandomIdentity identity = maker_->identity();
        identity.options.parameters = {"m", "n"};
        return identity;
    }

private:
    test::IdentityMaker* maker_;
    std::mt19937_64* generator_;
    std::mt19937_64 start_;
};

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
        for (int round = 0; round < test::rounds(500); ++round) {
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
    BOOST_CHECK_GT(proofs_from_equations, test::rounds(300));
    BOOST_CHECK_GT(refutations, test::rounds(500));
}

BOOST_AUTO_TEST_CASE(a_proof_in_a_whole_tower_holds_in_its_levels) {
    auto generator = test::seeded_generator();
    int proofs = 0;
    for (const char* name : {"GF(4)", "GF(16)", "GF(3)", "GF(9)"}) {
        const Field level = parse_field(name);
        test::IdentityMaker maker{level, generator, true};
        for (int round = 0; round < test::rounds(300); ++round) {
            const test::RandomIdentity identity = maker.identity();
            const Tower tower{level.characteristic()};
            if (!eliminate_counterexamples(identity, tower, detail::Expansion::named, 2e6).open_cases.empty()) continue;
            ++proofs;
            if (identity.counterexample) BOOST_ERROR("wrong in " << tower << ": " << identity.description());
        }
    }
    BOOST_CHECK_GT(proofs, test::rounds(300));
}

BOOST_AUTO_TEST_CASE(a_proof_in_the_ordinals_holds_in_a_field_larger_than_that_of_its_constants) {
    auto generator = test::seeded_generator();
    int proofs = 0;
    test::IdentityMaker maker{NimField{2}, generator, true};
    maker.enrich();
    for (int round = 0; round < test::rounds(600); ++round) {
        const test::RandomIdentity identity = maker.identity();
        const detail::Question question = in_ordinal_subfield(
            detail::Question{identity.text, detail::Ordinals{}, identity.options, {}}, round % 2 == 0 ? 1 : 3, {});
        detail::SparseRing ring{question, 2e6, {}};
        if (!prove_from_structure(question, ring)) continue;
        ++proofs;
        if (identity.counterexample) BOOST_ERROR("wrong in ordinals: " << identity.description());
    }
    BOOST_CHECK_GT(proofs, test::rounds(150));
}

BOOST_AUTO_TEST_CASE(the_structured_form_never_contradicts_brute_force) {
    auto generator = test::seeded_generator();
    std::vector<Field> fields = small_fields();
    fields.insert(fields.end(),
                  {parse_field("GF(16)"), parse_field("extension(GF(4), x^2+x+2)"), parse_field("GF(64)")});
    int true_ones = 0;
    int proofs = 0;
    for (const Field& field : fields) {
        test::IdentityMaker maker{field, generator};
        maker.enrich();
        for (int round = 0; round < test::rounds(field.size() > 32 ? 60 : 250); ++round) {
            const test::RandomIdentity identity = maker.identity();
            const detail::Cost budget = round % 5 == 0 ? static_cast<detail::Cost>(generator() % 400'000) : 5e6;
            const bool is_proved = is_proved_from_structure(identity, field, budget);
            const detail::Elimination plain = eliminate_counterexamples(identity, field, detail::Expansion::named, 1e6);
            if (identity.counterexample ? is_proved || plain.open_cases.empty() : plain.is_solvable) {
                BOOST_ERROR("wrong in " << field << ": " << identity.description());
            }
            if (identity.verdict() != Verdict::proved) continue;
            ++true_ones;
            proofs += is_proved ? 1 : 0;
        }
    }
    BOOST_TEST_MESSAGE(true_ones << " true, " << proofs << " proofs");
    BOOST_CHECK_GT(true_ones, test::rounds(600));
    BOOST_CHECK_GT(proofs, true_ones / 2);
}

BOOST_AUTO_TEST_CASE(a_structured_proof_in_a_whole_tower_holds_in_its_levels) {
    auto generator = test::seeded_generator();
    int proofs = 0;
    for (const char* name : {"GF(4)", "GF(16)", "GF(9)", "GF(25)"}) {
        const Field level = parse_field(name);
        test::IdentityMaker maker{level, generator, true};
        maker.enrich();
        for (int round = 0; round < test::rounds(200); ++round) {
            const test::RandomIdentity identity = maker.identity();
            if (!is_proved_from_structure(identity, Tower{level.characteristic()}, 2e6)) continue;
            ++proofs;
            if (identity.counterexample) BOOST_ERROR("wrong above " << level << ": " << identity.description());
        }
    }
    BOOST_CHECK_GT(proofs, test::rounds(150));
}

BOOST_AUTO_TEST_CASE(open_parameters_and_periods_never_contradict_brute_force) {
    auto generator = test::seeded_generator();
    int proofs = 0;
    int periods = 0;
    for (const char* name : {"GF(2)", "GF(3)", "GF(4)", "GF(7)", "conway(2,3)", "GF(9)"}) {
        const Field field = parse_field(name);
        for (const bool for_tower : {false, true}) {
            if (for_tower && !field.as<TowerField>()) continue;
            test::IdentityMaker maker{field, generator, for_tower};
            maker.enrich();
            for (int round = 0; round < test::rounds(60); ++round) {
                const RandomFamily random{maker, generator};
                const test::RandomIdentity first = random.at(0, 0);
                detail::Family family{first.text, for_tower ? Tower{field.characteristic()} : field, first.options, {}};
                const bool is_proved = prove_with_open_parameters(family, 1e7, {}).has_value();
                proofs += is_proved && first.holds_somewhere ? 1 : 0;
                for (int i = 0; is_proved && i < 27; ++i) {
                    if (random.at(i % 3, i / 3).counterexample)
                        BOOST_ERROR("wrong in " << field << ": " << first.description());
                }
                const std::optional<detail::Period> period = period_of(family.outline({}), 1);
                if (!period || period->length == 1 || period->start + period->length > 24) continue;
                ++periods;
                for (int i = 0; i < 4; ++i) {
                    const int n = period->start.convert_to<int>() + i / 2;
                    if (random.at(i % 2, n).outcomes !=
                        random.at(i % 2, n + period->length.convert_to<int>()).outcomes) {
                        BOOST_ERROR("no period in " << field << ": " << first.description());
                    }
                }
            }
        }
    }
    BOOST_TEST_MESSAGE(proofs << " proofs, " << periods << " periods");
    BOOST_CHECK_GT(proofs, test::rounds(80));
    BOOST_CHECK_GT(periods, test::rounds(80));
}

BOOST_AUTO_TEST_CASE(sums_subfields_and_inequalities_are_tallied_as_by_brute_force) {
    auto generator = test::seeded_generator();
    for (const char* name : {"GF(4)", "GF(9)", "extension(GF(4), x^2+x+2)", "conway(2,3)"}) {
        const Field field = parse_field(name);
        test::IdentityMaker maker{field, generator};
        maker.enrich();
        for (int round = 0; round < test::rounds(60); ++round) {
            test::RandomIdentity identity = maker.identity();
            identity.options.assumptions.emplace_back(field.size() <= 5 ? "x*y*z == z*y*x" : "x*y == y*x");
            const detail::Question question{identity.text, field, identity.options, {}};
            const detail::Tally tally = try_points(question, 0, point_count(question), {});
            const std::vector<int>& outcomes = identity.outcomes;
            const auto failure = static_cast<std::uint64_t>(std::ranges::find(outcomes, 0) - outcomes.begin());
            BOOST_CHECK_MESSAGE(identity.counterexample
                                    ? tally.failure == failure
                                    : std::cmp_equal(tally.held, std::ranges::count(outcomes, 1)) && !tally.failure,
                                field << ": " << identity.description());
        }
    }
}

BOOST_AUTO_TEST_CASE(the_verdict_without_exhaustion_is_that_of_brute_force) {
    auto generator = test::seeded_generator();
    for (const char* name : {"GF(2)", "GF(3)", "GF(4)", "GF(7)", "GF(9)"}) {
        const Field field = parse_field(name);
        test::IdentityMaker maker{field, generator};
        for (int round = 0; round < test::rounds(60); ++round) {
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
        for (int round = 0; round < test::rounds(250); ++round) {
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
    for (int round = 0; round < test::rounds(400); ++round) {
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
    BOOST_CHECK_GT(bounded, test::rounds(100));
}

BOOST_AUTO_TEST_SUITE_END()
