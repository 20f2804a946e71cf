#include "cli/options/field_options.hpp"
#include "cli/options/polynomial_input.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/facts.hpp"

#include <nimbers/algebra/factoring.hpp>

#include <fmt/format.h>

namespace nimbers::cli {
namespace {

void print_factors_as_text(const Polynomial& f, const std::vector<Factor>& factors, const std::string& variable,
                           const detail::ElementNotation& write) {
    if (f.leading_coefficient().label() != 1 || factors.empty()) print_line(write(f.leading_coefficient()));
    for (const auto& [polynomial, multiplicity] : factors) {
        const std::string text = write(polynomial, variable);
        if (multiplicity == 1) {
            print_line(text);
        } else {
            print_line(fmt::format("{}^{}", text == variable ? text : '(' + text + ')', multiplicity));
        }
    }
}

void print_factors_as_json(const Polynomial& f, const std::vector<Factor>& factors) {
    nlohmann::ordered_json result;
    result["field"] = f.field().name();
    result["leading_coefficient"] = format_label(f.leading_coefficient().label());
    result["factors"] = nlohmann::ordered_json::array();
    for (const auto& [polynomial, multiplicity] : factors) {
        nlohmann::ordered_json& entry = result["factors"].emplace_back();
        entry["polynomial"] = to_string(polynomial);
        entry["coefficients"] = json_labels(polynomial.coefficients());
        entry["multiplicity"] = std::to_string(multiplicity);
    }
    print_line(result.dump(2));
}

Status run_factor(const Arguments& arguments) {
    const Field field = chosen_fixed_field(arguments, "factor");
    const detail::ElementNotation write = chosen_element_notation(arguments, field);
    const detail::WrittenPolynomial written = chosen_polynomial(arguments, field, write);
    const Polynomial f = dense_for_factoring(written);
    const std::vector<Factor> factors = factor(f, terminal_job());
    arguments.has("--json") ? print_factors_as_json(f, factors)
                            : print_factors_as_text(f, factors, written.variable, write);
    return Status::done;
}

Command factor_command() {
    return {
        "factor",
        "POLY",
        "Print the irreducible factors of a polynomial over a fixed field, one a line",
        "The product of the lines is POLY. Its leading coefficient comes first, unless that is 1; then come the\n"
        "monic factors, by degree and then by their coefficients from the highest down.\n\n"
        "A coefficient is a label, not a count: in GF(4) 2*x is not x + x, but times(2, x) is.",
        {field_option(),
         hex_option(),
         notation_option(),
         {"--json", "", "Print the factors as JSON"},
         polynomial_input_option()},
        {"nimber factor 'x^15 + 1' --field 'GF(2)'", "nimber factor 'x^4 + x + 1' --field 'GF(4)' --json"},
        run_factor,
    };
}

const Registration factor_registration{factor_command};

} // namespace
} // namespace nimbers::cli
