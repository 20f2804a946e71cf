#include "algebra/polynomial/root_search.hpp"
#include "cli/commands/field_options.hpp"
#include "cli/commands/polynomial_input.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/facts.hpp"

#include <fmt/format.h>

#include <unistd.h>

namespace nimbers::cli {
namespace {

Status run_roots(const Arguments& arguments) {
    arguments.exclude("--json", "--hex");
    const Field field = chosen_field(arguments);
    const detail::RootSearch search = detail::search_roots(chosen_polynomial(arguments, field), terminal_job());
    if (arguments.has("--json")) {
        nlohmann::ordered_json result;
        result["field"] = field.name();
        result["roots"] = json_labels(search.roots);
        result["in_no_level"] = nullptr;
        if (!field.is_finite()) result["in_no_level"] = std::to_string(search.in_no_level);
        result["past_limit"] = std::to_string(search.too_high);
        print_line(result.dump(2));
    } else {
        for (const Element& root : search.roots) print_line(format_label(root.label(), chosen_notation(arguments)));
    }
    if (search.in_no_level != 0) note(fmt::format("{} roots lie in no level of {}", search.in_no_level, field.name()));
    if (search.roots.empty() && field.is_finite() && is_terminal(STDERR_FILENO))
        note("there are no roots in " + field.name());
    if (search.too_high != 0) throw LimitExceeded{search.describe_too_high()};
    return Status::done;
}

Command roots_command() {
    return {
        "roots",
        "POLY",
        "Print the distinct roots of a polynomial in x, ascending, one a line",
        "POLY is an expression in x, or an equation. In a whole tower the roots come from every level, and\n"
        "standard error says how many more lie in no level.\n\n"
        "A coefficient is a label, not a count: in the nimbers 2*x is not x + x, but times(2, x) is.",
        {field_option(), hex_option(), {"--json", "", "Print the roots as JSON"}, polynomial_input_option()},
        {"nimber roots 'x^2 + x + 8'", "nimber roots 'x^3 = 14'", "nimber roots 'x^4 + 1' --field 'GF(9)'"},
        run_roots,
    };
}

const Registration roots_registration{roots_command};

} // namespace
} // namespace nimbers::cli
