#include "cli/command.hpp"
#include "cli/commands/field_options.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/facts.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/expression/expression.hpp>

#include <fmt/format.h>

#include <bit>

namespace nimbers::cli {
namespace {

/// The list grows with the square of the degree.
Fact conjugates_fact(const Element& a, bool as_json, const detail::ElementNotation& write) {
    constexpr std::size_t most_in_text = 64;
    constexpr std::size_t most_in_json = 4096;
    const std::size_t count = degree(a);
    if (!as_json && count > most_in_text) {
        return {fmt::format("{}, too many to show{}", count, count <= most_in_json ? ": --json lists them" : ""), {}};
    }
    if (count > most_in_json) {
        throw LimitExceeded{fmt::format("{} are past the limit of {} for the list", count, most_in_json)};
    }
    const std::vector<Element> all = conjugates(a, terminal_job());
    if (as_json) return {"", json_labels(all)};
    std::string text;
    const char* const separator = write.writes_labels() ? " " : ", ";
    for (const Element& conjugate : all) text += (text.empty() ? "" : separator) + write(conjugate);
    return {text, {}};
}

Status run_info(const Arguments& arguments) {
    if (arguments.operands.size() != 1) throw Error{"expected one expression\nquote it, as in '6 * 7'"};
    const Field field = chosen_field(arguments);
    const std::string& text = arguments.operands.front();
    const detail::ElementNotation write = chosen_element_notation(arguments, field);
    const Element a = with_source({text}, [&] {
        const Expression expression{text};
        std::map<std::string, Element> constants;
        for (const std::string& name : expression.variables()) {
            if (const std::optional<Element> value = write.named(name)) constants.emplace(name, *value);
        }
        return expression.evaluate(field, constants, terminal_job());
    });

    const bool as_json = arguments.has("--json");
    const auto label = [&](const Element& b) {
        const std::string written = write(b);
        return Fact{written, written};
    };
    const Fact none{"none", nullptr};
    const Fact inapplicable{"", nullptr};
    const bool in_tower = field.as<Tower>() || field.as<TowerField>();

    FactSheet sheet{as_json};
    sheet.add("label", write.writes_labels() ? label(a) : number_fact(a.label()));
    if (!write.writes_labels()) sheet.add("element", label(a));
    sheet.add("field", {field.name(), field.name()});
    sheet.add("level", in_tower ? number_fact(std::countr_zero(degree(a))) : inapplicable);
    sheet.add("degree", number_fact(degree(a)));
    std::optional<Integer> known_order;
    sheet.attempt("order",
                  [&] { return a.is_zero() ? none : number_fact(known_order.emplace(order(a, terminal_job()))); });
    if (!field.is_finite()) {
        sheet.add("primitive", inapplicable);
    } else if (known_order || a.is_zero() || degree(a) < field.degree()) {
        const bool primitive = known_order == field.size() - 1;
        sheet.add("primitive", {primitive ? "yes" : "no", primitive});
    } else {
        sheet.add("primitive", {"unknown", nullptr});
    }
    sheet.add("inverse", a.is_zero() ? none : label(inverse(a)));
    sheet.attempt("sqrt", [&] {
        const std::optional<Element> root = try_sqrt(a, terminal_job());
        return root ? label(*root) : none;
    });
    sheet.add("trace", field.is_finite() ? label(trace(a)) : inapplicable);
    sheet.add("norm", field.is_finite() ? label(norm(a)) : inapplicable);
    sheet.attempt("minimal_polynomial", [&] {
        const Polynomial f = minimal_polynomial(a, terminal_job());
        return Fact{write(f), json_labels(f.coefficients())};
    });
    sheet.attempt("conjugates", [&] { return conjugates_fact(a, as_json, write); });
    sheet.finish();
    return Status::done;
}

Command info_command() {
    return {
        "info",
        "EXPR",
        "Describe an element: its degree, order, inverse, square root, minimal polynomial and conjugates",
        "A fixed field adds the trace, the norm and whether the element is primitive. A fact that is past a limit\n"
        "is unknown, or null in JSON; standard error says why, and the other facts are still printed.",
        {field_option(), hex_option(), notation_option(), {"--json", "", "Print the facts as JSON"}},
        {"nimber info 256", "nimber info '[2^64 - 1]' --json", "nimber info 5 --field 'GF(81)'"},
        run_info,
    };
}

const Registration info_registration{info_command};

} // namespace
} // namespace nimbers::cli
