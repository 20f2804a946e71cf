#pragma once

#include <nimbers/core/errors.hpp>
#include <nimbers/field/field.hpp>
#include <nimbers/ordinals/transfinite_nimber.hpp>

#include <cstdint>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nimbers {

enum class Verdict : std::uint8_t { proved, refuted, undecided };

/// "proved", "refuted" or "undecided".
std::string_view to_string(Verdict verdict) noexcept;
std::ostream& operator<<(std::ostream& stream, Verdict verdict);

/// A point where the assumptions hold and both sides are defined, and the identity is false.
struct Counterexample {
    std::map<std::string, Element> point;
    /// The labels of the two sides, or the integers that they give. A function that returns bool has no sides.
    std::optional<Integer> left;
    std::optional<Integer> right;
    std::map<std::string, Integer> parameters{};
    /// In `ordinals` this takes the place of `point`, and a side that is infinite is here and not above.
    std::map<std::string, TransfiniteNimber> transfinite_point{};
    std::optional<Ordinal> infinite_left{};
    std::optional<Ordinal> infinite_right{};
};

/// A verdict and its grounds.
struct Verification {
    enum class Method : std::uint8_t {
        evaluation, ///< There are no variables.
        exhaustive, ///< Points were tried in order, so a counterexample is the least.
        symbolic,   ///< A normal form gave the proof, or led to the counterexample.
        search,     ///< The counterexample is a special point or a root of a subexpression.
        sampling,   ///< Random points: the last resort, which can only refute.
    };

    Verdict verdict = Verdict::undecided;
    Method method = Method::sampling;
    std::string identity;
    std::string
        field; ///< A name that parse_field reads back; or "ordinals"; or one with parameters, unless it is refuted.
    std::vector<std::string> assumptions;
    bool integers = false; ///< Whether literals were read as 1 + 1 + ... + 1.
    /// The range of each variable that is used as an integer, and the conditions under which everything is defined,
    /// such as "x + y != 0". Other points are left out.
    std::vector<std::string> where;
    std::optional<Counterexample> counterexample;
    std::string reason;             ///< The grounds for the verdict, in a line.
    std::vector<std::string> tried; ///< What was tried, a line each, where the reason does not say it all.
    std::uint64_t points = 0;       ///< How many points were evaluated.
    /// k, if a false identity would have passed the random points with probability at most 2^-k. Only an undecided
    /// verdict has one, and only if a bound on the degree justifies it.
    std::optional<std::uint64_t> error_exponent;
    /// Empty, unless something may have been meant otherwise: a label as a count, a variable as a parameter, or a trace
    /// as one from a subfield.
    std::string hint;
    std::vector<std::string> parameters{}; ///< As in VerifyOptions.
};

/// The name of the enumerator.
std::string_view to_string(Verification::Method method) noexcept;
std::ostream& operator<<(std::ostream& stream, Verification::Method method);

/// The report that `nimber verify` prints, with no line end after its last line.
std::string to_string(const Verification& verification);
std::ostream& operator<<(std::ostream& stream, const Verification& verification);

} // namespace nimbers
