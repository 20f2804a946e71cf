#include "expression/syntax/functions.hpp"

#include "expression/syntax/lexer.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

constexpr Signature function_signatures[] = {
    {"inv", Operation::inverse, Sort::element, 1, 1, "e", "inv(x)", true},
    {"sqrt", Operation::sqrt, Sort::element, 1, 1, "e", "sqrt(x)", true},
    {"frob", Operation::frobenius, Sort::element, 1, 2, "ei", "frob(x) or frob(x, k)", true},
    {"times", Operation::times, Sort::element, 2, 2, "ie", "times(k, x)", true},
    {"trace", Operation::trace, Sort::element, 1, 3, "eii", "trace(x), trace(x, d) or trace(x, d, n)", true},
    {"norm", Operation::norm, Sort::element, 1, 3, "eii", "norm(x), norm(x, d) or norm(x, d, n)", true},
    {"order", Operation::order, Sort::integer, 1, 1, "e", "order(x)", true},
    {"degree", Operation::degree, Sort::integer, 0, 1, "e", "degree(x) or degree()", true},
    {"log", Operation::log, Sort::integer, 2, 2, "ee", "log(x, base)", true},
    {"mex", Operation::mex, Sort::element, 0, UINT32_MAX, "", "mex(a, b, ...)", true},
    {"gcd", Operation::gcd, Sort::integer, 2, 2, "ii", "gcd(m, n)"},
    {"binomial", Operation::binomial, Sort::integer, 2, 2, "ii", "binomial(n, k)"},
    {"kappa", Operation::kappa, Sort::element, 1, 1, "i", "kappa(h)"},
    {"alpha", Operation::alpha, Sort::element, 1, 1, "i", "alpha(p)"},
    {"sum", Operation::sum, Sort::element, 2, 4, "", "sum(EXPR, t) or sum(EXPR, i, A, B)"},
    {"prod", Operation::product, Sort::element, 2, 4, "", "prod(EXPR, t) or prod(EXPR, i, A, B)"},
    {"count", Operation::count, Sort::integer, 2, 2, "", "count(LEFT == RIGHT, t)"},
};

} // namespace

const Signature* find_function(std::string_view name) {
    const auto* const found = std::ranges::find(function_signatures, name, &Signature::name);
    return found == std::end(function_signatures) ? nullptr : found;
}

std::string function_names() {
    std::string names;
    for (const Signature& function : function_signatures) (names += names.empty() ? "" : ", ") += function.name;
    return names;
}

bool is_variable_name(std::string_view text) {
    const Signature* const function = find_function(text);
    const bool is_reserved = text == "p" || text == "q" || (function != nullptr && function->is_reserved);
    return !is_reserved && !text.empty() && name_length(text) == text.size();
}

} // namespace nimbers::detail
