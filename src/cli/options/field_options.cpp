#include "cli/options/field_options.hpp"

#include <nimbers/core/limits.hpp>
#include <nimbers/expression/field_name.hpp>
#include <nimbers/field/tower.hpp>

#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "core/text.hpp"
#include "field/access.hpp"

namespace nimbers::cli {

Option field_option() {
    return {"--field", "F",   "nim (the default), ter, on5, GF(256), aes, conway(2,8), ordinals, ...",
            "",        false, {"nim", "ter", "on5", "on7", "aes", "ghash", "ordinals"}};
}

Option base_option() {
    return {"--base", "B", "Add digits without carry in base B, from 2 to 2^32, in place of a field"};
}

Option hex_option() {
    return {"--hex", "", "Write labels in hexadecimal"};
}

Option notation_option() {
    return {"--notation", "N",   "Write elements as a label (the default), a polynomial in a, or a power of g",
            "",           false, {"label", "polynomial", "power"}};
}

Field read_field(const std::string& name) {
    if (detail::names_ordinals(name)) {
        throw Error{"ordinals has infinite labels, and this needs a field whose labels are integers\n"
                    "ordinals(n) is the GF(2^n) inside it, as in 'ordinals(6)'"};
    }
    try {
        return parse_field(name);
    } catch (const Error& error) {
        const bool names_it = std::string_view{error.what()}.find(name) != std::string_view::npos;
        throw Error{names_it ? error.what() : describe(error, {name})};
    }
}

Field chosen_field(const Arguments& arguments) {
    const std::optional<std::string> name = arguments.value("--field");
    return name ? read_field(*name) : Tower{2};
}

Field chosen_fixed_field(const Arguments& arguments, std::string_view command) {
    const Field field = chosen_field(arguments);
    try {
        detail::finite_state(field, command);
    } catch (const DomainError& error) {
        throw Error{std::string{error.what()} + ", with --field"};
    }
    return field;
}

bool chooses_ordinals(const Arguments& arguments) {
    return detail::names_ordinals(arguments.value("--field").value_or(""));
}

detail::Arithmetic chosen_arithmetic(const Arguments& arguments) {
    arguments.exclude("--field", "--base");
    if (const auto base = arguments.number("--base", 2, limits::base)) return DigitGroup{*base};
    if (chooses_ordinals(arguments)) return detail::Ordinals{};
    return chosen_field(arguments);
}

Notation chosen_notation(const Arguments& arguments) {
    return arguments.has("--hex") ? Notation::hexadecimal : Notation::decimal;
}

detail::ElementNotation chosen_element_notation(const Arguments& arguments, const Field& field) {
    using detail::ElementForm;
    arguments.exclude("--json", "--hex");
    const std::string name = arguments.value("--notation").value_or("label");
    if (name == "label") return {field, arguments.has("--hex") ? ElementForm::hexadecimal : ElementForm::decimal};
    if (name != "polynomial" && name != "power") {
        throw Error{"--notation takes label, polynomial or power, not " + detail::quote(name)};
    }
    for (const char* other : {"--hex", "--json"}) arguments.exclude("--notation", other);
    return {field, name == "power" ? ElementForm::power : ElementForm::polynomial, terminal_job()};
}

OrdinalNotation::OrdinalNotation(const Arguments& arguments)
    : notation_{chosen_notation(arguments)}, binary_{chosen_element_notation(arguments, PrimeField{2})} {
    if (!binary_.writes_labels()) throw Error{"ordinals has no generator, so its elements are written only as labels"};
}

} // namespace nimbers::cli
