#include "verify/symbolic/normal_form.hpp"

#include "verify/symbolic/translator.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// Throws MissingRoots.
template <class Target>
NormalForm translate_case(const Question& question, SparseRing& ring, Expansion expansion, Choices& choices,
                          std::size_t root_steps, Target target) {
    NormalForm form;
    form.root_steps = root_steps;
    ring.release_variables();
    try {
        Translator translator{question, ring, expansion, form, choices};
        for (const Claim& assumption : question.folded.assumptions) translator.assume(assumption);
        form.numerator = target(translator, form);
    } catch (const NoNormalForm& none) {
        form.obstacle = none.cause;
    } catch (const OverBudget&) {
        form.obstacle = "the expansion is past its budget";
    } catch (const LimitExceeded&) {
        form.obstacle = "a coefficient is past a limit";
    }
    return form;
}

template <class Target>
NormalForm translate_question(const Question& question, SparseRing& ring, Expansion expansion, Target target) {
    Choices none;
    for (std::size_t root_steps = 0;;) {
        try {
            return translate_case(question, ring, expansion, none, root_steps, target);
        } catch (const MissingRoots& missing) {
            root_steps += std::max(root_steps, missing.steps);
        }
    }
}

} // namespace

NormalForm normal_form(const Question& question, SparseRing& ring, Expansion expansion) {
    return translate_question(question, ring, expansion, [&](Translator& translator, NormalForm&) {
        if (question.function) throw NoNormalForm{"a function has no normal form"};
        return translator.difference(question.folded.identity);
    });
}

NormalForm normal_form(const Question& question, SparseRing& ring, const Syntax& side, std::uint32_t root) {
    return translate_question(question, ring, Expansion::named, [&](Translator& translator, NormalForm&) {
        return translator.translate(side, root).above;
    });
}

NormalForm structured_form(const Question& question, SparseRing& ring, Choices& choices, std::size_t root_steps) {
    return translate_case(question, ring, Expansion::structured, choices, root_steps,
                          [&](Translator& translator, NormalForm& form) {
                              Sparse numerator = translator.difference(question.folded.identity);
                              if (question.folded.identity.relation != Relation::equal)
                                  form.domain.zero.push_back(numerator);
                              if (!numerator.empty()) translator.draw_consequences();
                              return numerator;
                          });
}

} // namespace nimbers::detail
