#pragma once

#include <string_view>

namespace nimbers::detail {

/// Throws LimitExceeded if the degree of a modulus in either name puts the embedding past the limit. That takes no
/// proof of irreducibility, as parse_field does. Any other fault in a name is left to that.
void check_named_embedding(std::string_view from, std::string_view to);

} // namespace nimbers::detail
