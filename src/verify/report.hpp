#pragma once

// The parts of a Verification that do not depend on how it was reached.

#include "verify/question.hpp"
#include "verify/search/judge.hpp"

namespace nimbers::detail {

/// An undecided verdict that states the question and the conditions under which it is defined.
Verification open_verification(const Question& question, Verification::Method method);

/// A proof rests on the laws of a field. Where a user's product was only sampled, this adds them to its conditions.
Verification with_assumed_laws(Verification verification, Field field);

/// Evaluates the point again and makes the verdict refuted. Throws Error if the point is no counterexample.
void refute(Verification& verification, const Question& question, const Point& point, const Job& job);
/// The same for a counterexample that was just evaluated from the text.
void refute(Verification& verification, const Question& question, Counterexample counterexample);

/// Offers --for if a variable is used as an integer; otherwise empty.
std::string scope_hint(const Question& question);

/// The reason to give when it is certain that no point is defined and meets the assumptions.
std::string defined_nowhere(const Question& question);

/// The name and the written value of each parameter, and then of each variable.
std::vector<std::pair<std::string, std::string>> labels_at(const Counterexample& found);

/// One side of a counterexample; empty if it has none.
std::string side_text(const std::optional<Integer>& finite, const std::optional<Ordinal>& infinite);

/// "n = 3, x = 1".
std::string point_text(const Counterexample& counterexample);

/// The text of to_string(verification), with `separator` between its lines.
std::string report_of(const Verification& verification, std::string_view separator);

/// "1 point" or "2 points".
std::string count_points(std::uint64_t count, std::string_view kind = {});

/// A user's text on one line, with the middle of a long one left out.
std::string excerpt(std::string_view text);

} // namespace nimbers::detail
