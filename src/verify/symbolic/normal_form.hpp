#pragma once

// From a question to polynomial equations and inequations.

#include "verify/question.hpp"
#include "verify/symbolic/sparse.hpp"

#include <optional>
#include <string>
#include <vector>

namespace nimbers::detail {

/// The points at which every polynomial of `zero` is zero, and none of `nonzero` is.
struct System {
    std::vector<Sparse> zero;
    std::vector<Sparse> nonzero;
};

/// What to do with a sum whose power would have many terms.
enum class Expansion : std::uint8_t {
    named, ///< It gets a new variable, numbered after those of the question, and an equation that defines it.
    full,
    /// As `named`, and traces, odd square roots and powers with parameters get variables too. The domain may then have
    /// more points than the question, so such a form can prove, but not refute.
    structured,
};

class Choices;

struct NormalForm {
    /// Has every point that is defined and meets the assumptions.
    System domain;
    /// Whether every assumption has a normal form. With a numerator, the domain then has no other point.
    bool has_every_assumption = true;
    /// Within the domain, zero exactly where the target is. Nothing if there is an obstacle.
    std::optional<Sparse> numerator;
    std::string obstacle;
    /// In a whole tower, a variable of the polynomials stands for the question's variable with this many Frobenius
    /// steps undone. That is a bijection, and it makes the exponents of roots whole.
    std::size_t root_steps = 0;
    bool has_names = false;
};

/// The normal form whose target is the identity's left side minus its right.
NormalForm normal_form(const Question& question, SparseRing& ring, Expansion expansion);

/// The normal form whose target is a subtree of one of the sides in question.folded.
NormalForm normal_form(const Question& question, SparseRing& ring, const Syntax& side, std::uint32_t root);

/// The structured form of one case of the identity. Its domain has what follows from its equations too, and for an
/// identity with != the numerator is one of them. Throws MissingRoots.
NormalForm structured_form(const Question& question, SparseRing& ring, Choices& choices, std::size_t root_steps);

} // namespace nimbers::detail
