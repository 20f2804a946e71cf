#include "algebra/polynomial/root_search.hpp"
#include "cli/options/field_options.hpp"
#include "cli/options/polynomial_input.hpp"
#include "cli/terminal/console.hpp"
#include "cli/terminal/facts.hpp"
#include "ordinals/equations.hpp"

#include <nimbers/algebra/limits.hpp>
#include <nimbers/field/tower.hpp>

#include <fmt/format.h>

#include <unistd.h>

namespace nimbers::cli {
namespace {

/// The distinct roots of a polynomial, however they were found.
struct FoundRoots {
    Integer count = 0;
    Integer in_no_level = 0;
    detail::RootSearch search{};             ///< Those that are listed, or are too high.
    std::optional<AdditiveRoots> unlisted{}; ///< All of them, if they are not listed.
};

/// Elimination is the only way past the limit on degrees, and the quicker one above the degree of a fixed field.
std::optional<detail::AdditiveEquation> equation_for_elimination(const detail::WrittenPolynomial& f, bool only_counts) {
    if (f.terms.empty() && !only_counts) return std::nullopt;
    const bool is_quicker = f.field.is_finite() && f.field.degree() <= limits::vector_space_degree;
    const std::size_t most = is_quicker ? f.field.degree() : limits::factoring_degree;
    if (!f.terms.empty() && f.terms.rbegin()->first <= most) return std::nullopt;
    return detail::as_additive(f.terms, f.field);
}

FoundRoots find_roots(const detail::WrittenPolynomial& f, bool only_counts) {
    FoundRoots found;
    if (const std::optional<detail::AdditiveEquation> equation = equation_for_elimination(f, only_counts)) {
        found.unlisted = solve_additive(equation->coefficients, equation->value, terminal_job());
        if (found.unlisted) found.count = found.unlisted->count();
        if (!f.field.is_finite()) found.in_no_level = equation->roots_in_closure() - found.count;
        if (found.unlisted && !only_counts && found.count <= limits::root_count) {
            found.search.roots = found.unlisted->all();
            found.unlisted.reset();
        }
    } else {
        found.search = detail::search_roots(dense_for_factoring(f), terminal_job());
        found.count = found.search.roots.size() + found.search.too_high;
        found.in_no_level = found.search.in_no_level;
    }
    return found;
}

void print_roots_as_json(const FoundRoots& found, const Field& field, bool only_counts) {
    nlohmann::ordered_json result;
    result["field"] = field.name();
    if (!only_counts) result["roots"] = found.unlisted ? nlohmann::ordered_json() : json_labels(found.search.roots);
    if (only_counts || found.unlisted) result["count"] = format_label(found.count);
    if (!only_counts && found.unlisted) {
        result["root"] = format_label(found.unlisted->root.label());
        result["basis"] = json_labels(found.unlisted->basis);
    }
    result["in_no_level"] = nullptr;
    if (!field.is_finite()) result["in_no_level"] = format_label(found.in_no_level);
    if (!only_counts) result["past_limit"] = std::to_string(found.search.too_high);
    print_line(result.dump(2));
}

void print_root_and_basis(const AdditiveRoots& roots, const detail::ElementNotation& write) {
    std::string basis;
    for (const Element& a : roots.basis) basis += write(a) + '\n';
    FactSheet sheet{false};
    sheet.add("count", number_fact(roots.count()));
    sheet.add("root", {write(roots.root), {}});
    sheet.add("basis", {basis, {}});
    note(
        fmt::format("the roots are too many to list: they are that root plus each combination of the basis over GF({})",
                    roots.root.field().characteristic()));
}

void print_transfinite_roots(const Arguments& arguments) {
    const OrdinalNotation write{arguments};
    const detail::ElementNotation no_names{PrimeField{2}, detail::ElementForm::decimal};
    const Polynomial f = dense_for_factoring(chosen_polynomial(arguments, detail::Ordinals{}, no_names));
    const bool as_json = arguments.has("--json");
    nlohmann::ordered_json result;
    result["field"] = "ordinals";
    if (arguments.has("--count")) {
        const std::string count = std::to_string(detail::count_transfinite_roots(f, terminal_job()));
        if (!as_json) return print_line(count);
        result["count"] = count;
    } else {
        for (const char* list : {"roots", "multiplicities"}) result[list] = nlohmann::ordered_json::array();
        for (const auto& [root, multiplicity] : detail::roots_with_multiplicities(f, terminal_job())) {
            if (as_json) {
                result["roots"].push_back(write(root));
                result["multiplicities"].push_back(std::to_string(multiplicity));
                continue;
            }
            print_line(write(root));
            if (multiplicity > 1)
                note(fmt::format("{} has multiplicity {}", detail::abbreviate_label(root), multiplicity));
        }
        result["past_limit"] = "0";
    }
    result["in_no_level"] = nullptr;
    if (as_json) print_line(result.dump(2));
}

Status run_roots(const Arguments& arguments) {
    if (chooses_ordinals(arguments)) {
        print_transfinite_roots(arguments);
        return Status::done;
    }
    const Field field = chosen_field(arguments);
    const detail::ElementNotation write = chosen_element_notation(arguments, field);
    const bool only_counts = arguments.has("--count");
    const FoundRoots found = find_roots(chosen_polynomial(arguments, field, write, true), only_counts);
    if (arguments.has("--json")) {
        print_roots_as_json(found, field, only_counts);
    } else if (only_counts) {
        print_line(format_label(found.count));
    } else if (found.unlisted) {
        print_root_and_basis(*found.unlisted, write);
    } else {
        for (const Element& root : found.search.roots) print_line(write(root));
    }
    if (found.in_no_level != 0) {
        note(fmt::format("{} roots lie in no level of {}{}", format_label(found.in_no_level), field.name(),
                         field == Tower{2} ? "\nthey are transfinite nimbers, in --field ordinals" : ""));
    }
    if (only_counts) return Status::done;
    if (found.count == 0 && field.is_finite() && is_terminal(STDERR_FILENO))
        note("there are no roots in " + field.name());
    if (found.search.too_high != 0) throw LimitExceeded{found.search.describe_too_high()};
    return Status::done;
}

Command roots_command() {
    return {
        "roots",
        "POLY",
        "Print the distinct roots of a polynomial, ascending, one a line",
        "POLY is an expression in one letter, or an equation. In a whole tower the roots come from every level,\n"
        "and standard error says how many more lie in no level. In --field ordinals every polynomial splits, and\n"
        "standard error gives the multiplicity of a repeated root.\n\n"
        "A constant plus terms in x, x^p, x^(p^2), ... may have any degree; trace(x) is such a sum. If its roots\n"
        "are too many to list, the least is printed with a basis of their differences.\n\n"
        "A coefficient is a label, not a count: in the nimbers 2*x is not x + x, but times(2, x) is.",
        {field_option(),
         {"--count", "", "Print only the number of distinct roots"},
         hex_option(),
         notation_option(),
         {"--json", "", "Print the roots as JSON"},
         polynomial_input_option()},
        {"nimber roots 'x^2 + x + 8'", "nimber roots 'x^3 = 14'", "nimber roots 'x^4 + 1' --field 'GF(9)'",
         "nimber roots 'trace(x) = 1' --field aes --count", "nimber roots 'x^3 + w' --field ordinals"},
        run_roots,
    };
}

const Registration roots_registration{roots_command};

} // namespace
} // namespace nimbers::cli
