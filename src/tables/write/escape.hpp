#pragma once

// A user's text, spelled so that each format shows it as text.

#include <string>
#include <string_view>

namespace nimbers::detail {

/// An expression on one line, without its comment.
std::string as_heading(std::string_view expression);

/// With its quotes. A byte that is not part of any UTF-8 character becomes U+FFFD.
std::string json_string(std::string_view text);

// These take what as_heading gives.

std::string csv_heading(std::string_view heading);
std::string markdown_heading(std::string_view heading);
/// Throws DomainError for a character that plain LaTeX cannot set.
std::string latex_heading(std::string_view heading);

/// Whether a heading is the expression's in one of these spellings, whatever its spaces and capitals.
bool is_heading_of(std::string_view heading, std::string_view expression);

} // namespace nimbers::detail
