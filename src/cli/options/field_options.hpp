#pragma once

// The options that say where to compute and how to write labels.

#include "cli/command.hpp"
#include "expression/evaluate/evaluator.hpp"
#include "expression/notation.hpp"

namespace nimbers::cli {

Option field_option();
Option base_option();
Option hex_option();
Option notation_option();

/// parse_field, with the name shown in any error.
Field read_field(const std::string& name);

/// The field of --field; the nimbers by default.
Field chosen_field(const Arguments& arguments);

/// The same for a command that has no meaning in a whole tower.
Field chosen_fixed_field(const Arguments& arguments, std::string_view command);

/// Whether --field names all the ordinals, which are no Field.
bool chooses_ordinals(const Arguments& arguments);

/// The field of --field, which may be the ordinals, or the digits of --base.
detail::Arithmetic chosen_arithmetic(const Arguments& arguments);

Notation chosen_notation(const Arguments& arguments);

/// That of --hex or --notation, neither of which goes with --json.
detail::ElementNotation chosen_element_notation(const Arguments& arguments, const Field& field);

/// Writes transfinite nimbers, as ElementNotation does the elements of a Field.
class OrdinalNotation {
public:
    /// Throws Error for any --notation but labels.
    explicit OrdinalNotation(const Arguments& arguments);

    static bool writes_labels() noexcept { return true; }
    std::string operator()(const TransfiniteNimber& a) const { return detail::bracketed(a.label(), notation_); }
    /// A polynomial over GF(2).
    std::string operator()(const Polynomial& f) const { return binary_(f); }

private:
    Notation notation_;
    detail::ElementNotation binary_;
};

} // namespace nimbers::cli
