#pragma once

// The functions of the expression language.

#include "expression/syntax/syntax.hpp"

namespace nimbers::detail {

struct Signature {
    std::string_view name;
    Operation operation;
    Sort result; ///< A sum, a product, kappa and alpha have the sort of their place.
    std::uint32_t fewest;
    std::uint32_t most;
    std::string_view arguments; ///< An i for each that is an integer. Any further ones are elements.
    std::string_view usage;
    /// Whether no variable may have its name. A name that users could once take is never reserved.
    bool is_reserved = false;

    Sort sort_of_argument(std::size_t position) const noexcept {
        return position < arguments.size() && arguments[position] == 'i' ? Sort::integer : Sort::element;
    }
};

/// Null if there is none.
const Signature* find_function(std::string_view name);

/// "inv, sqrt, ...".
std::string function_names();

} // namespace nimbers::detail
