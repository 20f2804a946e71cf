#pragma once

#include "verify/symbolic/normal_form.hpp"

#include <optional>
#include <string>

namespace nimbers::detail {

/// The system whose solutions include every counterexample, for a form that has a numerator.
System counterexamples_of(const Question& question, const NormalForm& form);

/// Why a question has no counterexample, once a form with this numerator has shown it.
std::string reason_for_proof(const Question& question, bool sides_are_the_same);

/// What a structured form may cost, over all its cases.
inline constexpr Cost structure_budget = 4e8;

/// Whether the structured form could show more of the question than the others do.
bool has_structure(const Question& question);

/// Tries to show from the structured normal form, in each of its cases, that there is no counterexample. Gives the
/// reason if it does.
std::optional<std::string> prove_from_structure(const Question& question, SparseRing& ring);

} // namespace nimbers::detail
