#include "cli/options/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/facts.hpp"

#include <nimbers/algebra/factoring.hpp>

namespace nimbers::cli {
namespace {

Status run_irreducible(const Arguments& arguments) {
    if (arguments.operands.size() != 1) throw Error{"expected one degree\nfor example: nimber irreducible 163"};
    const std::string& text = arguments.operands.front();
    const Integer degree = with_source({text}, [&] { return detail::evaluate_integer(text); });
    const Field field = arguments.has("--field") ? chosen_fixed_field(arguments, "irreducible") : PrimeField{2};
    const detail::ElementNotation write = chosen_element_notation(arguments, field);
    const Polynomial f = arguments.has("--primitive") ? primitive_polynomial(field, degree, terminal_job())
                                                      : irreducible_polynomial(field, degree, terminal_job());
    if (arguments.has("--json")) {
        nlohmann::ordered_json result;
        result["field"] = field.name();
        result["polynomial"] = to_string(f);
        result["coefficients"] = json_labels(f.coefficients());
        print_line(result.dump(2));
    } else {
        print_line(write(f));
    }
    return Status::done;
}

Command irreducible_command() {
    return {
        "irreducible",
        "N",
        "Print the first irreducible or primitive polynomial of degree N over a fixed field",
        "It is the first monic one from x^N + x on, by the labels of its coefficients from the highest down.\n"
        "A polynomial is primitive if its roots generate the multiplicative group of their field.",
        {{"--field", "F", "GF(2) (the default), GF(7), GF(256), aes, ...", "", false, {"aes", "ghash"}},
         {"--primitive", "", "Find a primitive polynomial"},
         hex_option(),
         notation_option(),
         {"--json", "", "Print the polynomial as JSON"}},
        {"nimber irreducible 163", "nimber irreducible 8 --primitive", "nimber irreducible 3 --field 'GF(9)'"},
        run_irreducible,
    };
}

const Registration irreducible_registration{irreducible_command};

} // namespace
} // namespace nimbers::cli
