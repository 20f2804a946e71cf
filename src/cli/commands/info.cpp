#include "cli/command.hpp"
#include "cli/options/field_options.hpp"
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
template <class T, class Write>
Fact conjugates_fact(const T& a, bool as_json, const Write& write) {
    constexpr std::size_t most_in_text = 64;
    constexpr std::size_t most_in_json = 4096;
    const std::size_t count = degree(a);
    if (!as_json && count > most_in_text) {
        return {fmt::format("{}, too many to show{}", count, count <= most_in_json ? ": --json lists them" : ""), {}};
    }
    if (count > most_in_json) {
        throw LimitExceeded{fmt::format("{} are past the limit of {} for the list", count, most_in_json)};
    }
    const std::vector<T> all = conjugates(a, terminal_job());
    if (as_json) return {"", json_labels(all)};
    std::string text;
    const char* const separator = write.writes_labels() ? " " : ", ";
    for (const T& conjugate : all) text += (text.empty() ? "" : separator) + write(conjugate);
    return {text, {}};
}

template <class T, class Write>
Fact element_fact(const T& a, const Write& write) {
    const std::string written = write(a);
    return {written, written};
}

/// The facts from the degree on. `field` is null unless it is finite.
template <class T, class Write>
void describe_element(FactSheet& sheet, const T& a, const Field* field, const Write& write) {
    const Fact none{"none", nullptr};
    const Fact inapplicable{"", nullptr};
    const Job job = terminal_job();
    sheet.attempt("degree", [&] { return number_fact(degree(a)); });
    std::optional<Integer> known_order;
    sheet.attempt("order", [&] { return a.is_zero() ? none : number_fact(known_order.emplace(order(a, job))); });
    if (field == nullptr) {
        sheet.add("primitive", inapplicable);
    } else if (known_order || a.is_zero() || degree(a) < field->degree()) {
        const bool primitive = known_order == field->size() - 1;
        sheet.add("primitive", {primitive ? "yes" : "no", primitive});
    } else {
        sheet.add("primitive", {"unknown", nullptr});
    }
    sheet.attempt("inverse", [&] { return a.is_zero() ? none : element_fact(inverse(a), write); });
    if constexpr (std::same_as<T, Element>) {
        sheet.attempt("sqrt", [&] {
            const std::optional<Element> root = try_sqrt(a, job);
            return root ? element_fact(*root, write) : none;
        });
        sheet.add("trace", field != nullptr ? element_fact(trace(a), write) : inapplicable);
        sheet.add("norm", field != nullptr ? element_fact(norm(a), write) : inapplicable);
    } else {
        sheet.attempt("sqrt", [&] { return element_fact(sqrt(a), write); });
        for (const char* name : {"trace", "norm"}) sheet.add(name, inapplicable);
    }
    sheet.attempt("minimal_polynomial", [&] {
        const Polynomial f = minimal_polynomial(a, job);
        return sheet.is_json() ? Fact{"", json_labels(f.coefficients())} : Fact{write(f), {}};
    });
    sheet.attempt("conjugates", [&] { return conjugates_fact(a, sheet.is_json(), write); });
}

void describe_in_ordinals(FactSheet& sheet, const std::string& text, const OrdinalNotation& write) {
    const TransfiniteNimber a =
        with_source({text}, [&] { return Expression{text}.evaluate_transfinite({}, terminal_job()); });
    sheet.add("label", element_fact(a, write));
    sheet.add("field", {"ordinals", "ordinals"});
    sheet.add("level", a.is_finite() ? number_fact(std::countr_zero(degree(a))) : Fact{"", nullptr});
    describe_element(sheet, a, nullptr, write);
}

void describe_in_field(FactSheet& sheet, const std::string& text, const Field& field,
                       const detail::ElementNotation& write) {
    const Element a = with_source({text}, [&] {
        const Expression expression{text};
        std::map<std::string, Element> constants;
        for (const std::string& name : expression.variables()) {
            if (const std::optional<Element> value = write.named(name)) constants.emplace(name, *value);
        }
        return expression.evaluate(field, constants, terminal_job());
    });
    const bool in_tower = field.as<Tower>() || field.as<TowerField>();
    sheet.add("label", write.writes_labels() ? element_fact(a, write) : number_fact(a.label()));
    if (!write.writes_labels()) sheet.add("element", element_fact(a, write));
    sheet.add("field", {field.name(), field.name()});
    sheet.add("level", in_tower ? number_fact(std::countr_zero(degree(a))) : Fact{"", nullptr});
    describe_element(sheet, a, field.is_finite() ? &field : nullptr, write);
}

Status run_info(const Arguments& arguments) {
    if (arguments.operands.size() != 1) throw Error{"expected one expression\nquote it, as in '6 * 7'"};
    FactSheet sheet{arguments.has("--json")};
    if (chooses_ordinals(arguments)) {
        describe_in_ordinals(sheet, arguments.operands.front(), OrdinalNotation{arguments});
    } else {
        const Field field = chosen_field(arguments);
        describe_in_field(sheet, arguments.operands.front(), field, chosen_element_notation(arguments, field));
    }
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
        {"nimber info 256", "nimber info '[2^64 - 1]' --json", "nimber info 5 --field 'GF(81)'",
         "nimber info w --field ordinals"},
        run_info,
    };
}

const Registration info_registration{info_command};

} // namespace
} // namespace nimbers::cli
