#include "cli/options/polynomial_input.hpp"

#include "algebra/polynomial/splitting.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "cli/terminal/input.hpp"

#include <fmt/format.h>

namespace nimbers::cli {

Option polynomial_input_option() {
    return {"--input", "FILE", "Read the polynomial from FILE, or from standard input if FILE is -"};
}

Polynomial dense_for_factoring(const detail::WrittenPolynomial& f) {
    return f.dense(detail::check_factoring_size);
}

detail::WrittenPolynomial chosen_polynomial(const Arguments& arguments, const detail::Arithmetic& where,
                                            const detail::ElementNotation& notation, bool keeps_additive_terms) {
    const detail::PolynomialRules rules{detail::check_factoring_size, keeps_additive_terms,
                                        [&](std::string_view name) { return notation.named(name); }};
    const auto parse = [&](const Source& source) {
        return with_source(source, [&] { return detail::read_polynomial(source.text, where, rules, terminal_job()); });
    };
    const std::optional<std::string> path = arguments.value("--input");
    if (path && !arguments.operands.empty()) throw Error{"give a polynomial or --input, not both"};
    if (!path) {
        if (arguments.operands.size() != 1) throw Error{"expected one polynomial in x\nquote it, as in 'x^2 + x + 8'"};
        return parse({arguments.operands.front()});
    }
    Input input{*path};
    const std::optional<Source> line = input.next_statement();
    if (!line) throw Error{input.name() + " holds no polynomial"};
    detail::WrittenPolynomial f = parse(*line);
    if (const std::optional<Source> more = input.next_statement()) {
        throw Error{fmt::format("{} goes on at line {}\ngive one polynomial, on one line", input.name(), more->line)};
    }
    return f;
}

} // namespace nimbers::cli
