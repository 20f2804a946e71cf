#pragma once

#include "verify/question.hpp"

#include <optional>

namespace nimbers::detail {

/// A bound on the total degree of a polynomial that is nonzero exactly at the counterexamples. If there are any, then
/// by the Schwartz-Zippel lemma a uniform point with values in a set S is none with probability at most bound / |S|.
///
/// Nothing unless every side is a rational function of moderate degree, and the identity is the only equation.
std::optional<Integer> degree_bound(const Question& question);

} // namespace nimbers::detail
