#pragma once

#include <nimbers/verify/identity.hpp>

#include "expression/evaluate/evaluator.hpp"
#include "expression/syntax/syntax.hpp"

#include <map>
#include <string>
#include <vector>

namespace nimbers::detail {

/// Two sides and a relation other than `assign`. In a Question, every side numbers the variables as the Question does.
using Claim = Statement;

/// Whether two values of one sort stand in a relation.
bool stand_in_relation(const Value& left, Relation relation, const Value& right);

/// A parameter's value; or if it is open, the least of all the values that it stands for.
struct Setting {
    std::string name;
    Integer value;
    bool is_open = false;
};

struct Claims {
    Claim identity; ///< Without nodes if the identity is a function.
    std::vector<Claim> assumptions;

    /// The sides of the identity, and then those of the assumptions.
    std::vector<const Syntax*> sides() const;
};

/// An identity that makes sense in its field, with its assumptions.
struct Question {
    /// `parameters` take the place of those in the options.
    Question(std::string_view identity, const Arithmetic& where, VerifyOptions settings, const Job& job,
             std::span<const Setting> parameters = {}, Cost allowed_loop_work = limits::loop_work);
    Question(SidesFunction identity, std::size_t arity, const Field& where, VerifyOptions settings, const Job& job);

    Arithmetic arithmetic() const { return in_ordinals ? Arithmetic{Ordinals{}} : field; }

    /// In the ordinals, where the variables range over them all, this is only the subfield that points are taken from.
    Field field;
    bool in_ordinals = false;
    VerifyOptions options;
    std::string text;
    SidesFunction function;             ///< Empty if the identity is text.
    std::vector<std::string> variables; ///< By name. A parameter is among them only if it is open.
    /// The least value of each open parameter, by its index. A question that has one cannot be evaluated.
    std::map<std::size_t, Integer> open;
    Cost loop_work = limits::loop_work; ///< What the sums, products and counts of one side may cost.
    Cost folding_work = 0;              ///< What those without variables did cost.
    Claims written;
    /// The same, with one literal for each constant subexpression that has a value, and with ranges unrolled.
    Claims folded;

private:
    void read_assumptions(IntegerNames parameters, const Job& job);
    void number_and_fold(const Job& job);
};

/// A question in the ordinals, made ready for points and normal forms. Its field has a multiple of this degree, and
/// the literals of its folded claims are labels of that field, so only its written claims may be evaluated.
Question in_ordinal_subfield(Question question, std::size_t degree, const Job& job);

/// Throws ParseError or LimitExceeded, with its place, unless the text is an assumption.
Claim parse_assumption(std::string_view text, IntegerNames parameters);

/// Reads the literals as `integers` says. Throws Error, with its place, unless the claim makes sense in the field.
Claim checked_claim(Claim claim, const Arithmetic& where, bool integers, const Job& job = {});

} // namespace nimbers::detail
