#include "tables/read/json_tokens.hpp"

#include "core/text.hpp"
#include "tables/read/faults.hpp"

namespace nimbers::detail {
namespace {

bool is_json_mark(char c) {
    return c == ',' || c == ':' || c == '[' || c == ']' || c == '{' || c == '}';
}

} // namespace

char JsonTokens::peek() {
    for (;;) {
        while (const std::size_t length = space_length(rest_)) rest_.remove_prefix(length);
        // People add comments, and copy the fence of a Markdown block.
        const bool remark = rest_.starts_with('#') || rest_.starts_with("//") || rest_.starts_with("```");
        if (!rest_.empty() && !remark) return rest_.front();
        const auto next = lines_->next();
        rest_ = next.value_or("");
        if (!next) return 0;
    }
}

bool JsonTokens::accept(char mark) {
    if (peek() != mark) return false;
    rest_.remove_prefix(1);
    return true;
}

void JsonTokens::expect(char mark) {
    if (!accept(mark)) fail(quote({&mark, 1}));
}

std::string_view JsonTokens::scalar() {
    const char first = peek();
    if (first == 0 || is_json_mark(first)) fail("a number or a string");
    std::size_t end = 1;
    if (first == '"') {
        while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
        if (end >= rest_.size()) reject_line(line(), "a string of the JSON has no closing quote");
        const std::string_view text = rest_.substr(1, end - 1);
        rest_.remove_prefix(end + 1);
        return text;
    }
    while (end < rest_.size() && !is_json_mark(rest_[end]) && space_length(rest_.substr(end)) == 0) ++end;
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return text;
}

void JsonTokens::skip_value() {
    std::size_t depth = 0;
    do {
        if (accept('[') || accept('{')) {
            ++depth;
        } else if (depth != 0 && (accept(']') || accept('}'))) {
            --depth;
        } else if (depth == 0 || !(accept(',') || accept(':'))) {
            scalar();
        }
    } while (depth != 0);
}

void JsonTokens::fail(std::string_view expected) {
    const std::string found = peek() == 0 ? "the file ends" : "it has " + quote(rest_);
    reject_line(line(), "the JSON needs " + std::string{expected} + " where " + found);
}

} // namespace nimbers::detail
