#pragma once

#include <nimbers/verify/identity.hpp>

#include "expression/evaluate/evaluator.hpp"
#include "expression/syntax/syntax.hpp"

#include <string>
#include <vector>

namespace nimbers::detail {

/// Two sides that are equal, or that differ. In a Question, every side numbers the variables as the Question does.
struct Claim {
    Syntax left;
    Syntax right;
    bool equal = true;
};

struct Claims {
    Claim identity; ///< Without nodes if the identity is a function.
    std::vector<Claim> assumptions;

    /// The sides of the identity, and then those of the assumptions.
    std::vector<const Syntax*> sides() const;
};

/// An identity that makes sense in its field, with its assumptions.
struct Question {
    Question(std::string_view identity, const Field& where, VerifyOptions settings, const Job& job);
    Question(SidesFunction identity, std::size_t arity, const Field& where, VerifyOptions settings, const Job& job);

    Field field;
    VerifyOptions options;
    std::string text;
    SidesFunction function;             ///< Empty if the identity is text.
    std::vector<std::string> variables; ///< By name.
    Claims written;
    /// The same, with one literal for each constant subexpression that has a value. An integer may be negative.
    Claims folded;

private:
    void read_assumptions(const Job& job);
    void number_and_fold(const Job& job);
};

/// Throws Error, with its place, unless the text is an assumption that makes sense in the field.
Claim parse_assumption(std::string_view text, const Field& field, bool integers, const Job& job = {});

} // namespace nimbers::detail
