#pragma once

#include <nimbers/field/field.hpp>

#include <string_view>

namespace nimbers {

/// The field with this name, as in `--field`: nim, ter, on5, GF(256), GF(3^5), poly(2, x^3+x+1), conway(2,8), aes,
/// ghash, fanpaar(128), extension(GF(4), x^3+2) or ordinals(6). Case and spaces do not matter. Throws ParseError,
/// DomainError or LimitExceeded.
Field parse_field(std::string_view name);

namespace detail {

/// Whether the name is `ordinals`, which parse_field refuses, since the labels of a Field are integers.
bool names_ordinals(std::string_view name);

} // namespace detail

} // namespace nimbers
