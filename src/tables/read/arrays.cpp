#include "tables/read/arrays.hpp"

namespace nimbers::detail {
namespace {

constexpr std::string_view opening_brackets = "[{(";
constexpr std::string_view closing_brackets = "]})";

bool is_array_mark(char c) {
    return c == ',' || c == ':' || c == ';' || c == '[' || c == ']' || c == '{' || c == '}' || c == '(' || c == ')';
}

} // namespace

std::optional<ArrayOpening> find_array(std::string_view line) {
    const bool numbered = line.size() > 1 && line[0] == '%' && is_digit(line[1]); // As PARI's answers are.
    if ((is_comment(trim(line)) || may_be_comment(trim(line))) && !numbered) return std::nullopt;
    for (std::size_t at = 0; (at = line.find_first_of(opening_brackets, at)) != std::string_view::npos; ++at) {
        const std::string_view before = trim(line.substr(0, at));
        const std::string_view inside = trim(line.substr(at + 1));
        const bool nested = inside.substr(0, 1).find_first_of(opening_brackets) == 0;
        const bool placed = before.ends_with('=') || (before.empty() && nested);
        if (!placed && (line[at] == '(' || !(before.empty() || before.ends_with('(') || nested))) continue;
        const std::string_view text = line.substr(at);
        if (text.front() == '{' && inside.starts_with('"')) return ArrayOpening{text, true};
        if (!nested && has_prose_word(inside.substr(0, inside.find_first_of(",; /#")))) break;
        const bool certain = nested || inside.find(';') < inside.find_first_of(closing_brackets) ||
                             inside.find_first_of(closing_brackets) >= inside.find_first_of("#/");
        if (certain || !before.empty()) return ArrayOpening{text, certain};
        break;
    }
    return std::nullopt;
}

ArrayTokens::ArrayTokens(LineReader& lines, std::string_view opening, std::size_t number)
    : line{number}, lines_{&lines}, rest_{opening} {
    is_json = !accept('{');
    is_object = !is_json && peek() == '"';
    if (!is_json && !is_object) closers_ = "}";
}

bool ArrayTokens::next_line() {
    const auto next = lines_->next();
    rest_ = next.value_or("");
    line = lines_->line_number();
    return next.has_value();
}

char ArrayTokens::peek() {
    for (;;) {
        if (!rest_.empty() && (rest_[0] == '"' || rest_[0] == ',' || is_digit(rest_[0]))) return rest_[0];
        while (const std::size_t length = space_length(rest_)) rest_.remove_prefix(length);
        if (!rest_.empty() && rest_.front() != '#' && rest_.front() != '%' && rest_.front() != '`' &&
            !rest_.starts_with("//") && !rest_.starts_with("\\\\") && rest_ != "\\") {
            if (!rest_.starts_with("/*") && !rest_.starts_with("(*")) return rest_.front();
            const std::string_view end = rest_.front() == '/' ? "*/" : "*)";
            while (rest_.find(end) == std::string_view::npos) {
                if (!next_line()) return 0;
            }
            rest_.remove_prefix(rest_.find(end) + end.size());
        } else if (!spreadsheet_error(rest_).empty() ||
                   (may_be_comment(rest_) && rest_.find_first_of(",]}") < rest_.find(' '))) {
            return '#';
        } else if (!next_line()) {
            return 0;
        }
    }
}

bool ArrayTokens::accept(char mark) {
    if (peek() != mark) return false;
    rest_.remove_prefix(1);
    return true;
}

std::string_view ArrayTokens::scalar() {
    const char first = peek();
    if (first == 0 || is_array_mark(first)) fail("a number or a string");
    const bool quoted = first == '"';
    std::size_t end = 1;
    while (quoted && end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    if (quoted && end++ >= rest_.size()) fail("a closing quote");
    while (!quoted && end < rest_.size() && !is_array_mark(rest_[end]) && space_length(rest_.substr(end)) == 0) ++end;
    const std::string_view text = std::exchange(rest_, rest_.substr(end)).substr(0, end);
    if (quoted) return text.substr(1, end - 2);
    // The 5u of C and the 5. of NumPy.
    return is_digit(first) ? text.substr(0, text.find_last_not_of("uUlL.") + 1) : text;
}

void ArrayTokens::skip_value() {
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

void ArrayTokens::separate(bool by_comma) {
    if (commas_.value_or(by_comma) != by_comma) fail("a comma between every two entries, or none,");
    commas_ = by_comma;
    is_json = is_json && by_comma;
}

ArrayTokens::Item ArrayTokens::next_item() {
    for (cell = {};; rest_.remove_prefix(1)) {
        const char mark = peek();
        if (depth() < 2 && opening_brackets.find(mark) != std::string_view::npos) {
            closers_ += closing_brackets[opening_brackets.find(mark)];
            is_json = is_json && mark == '[';
            last_mark_ = '[';
        } else if (closers_.empty()) {
            fail("an array");
        } else if (mark == ',' || (mark == closers_.back() && depth() == 2 && last_mark_ == '[')) {
            if (std::exchange(last_mark_, 0) != 0) return Item::cell; // An empty one.
            separate(true);
            last_mark_ = ',';
        } else if (accept(';') || accept(closers_.back())) {
            is_json = is_json && mark != ';';
            last_mark_ = mark == ';' ? ',' : 0;
            if (mark != ';') closers_.pop_back();
            has_rows = has_rows || !closers_.empty();
            return closers_.empty() ? Item::end : Item::row_end;
        } else {
            if (std::exchange(last_mark_, 0) == 0 && mark != 0) separate(false);
            cell = scalar();
            return Item::cell;
        }
    }
}

bool ArrayTokens::next_row(TextRow& row) {
    row.text.clear();
    row.cell_lines.clear();
    while (item_ == Item::row_end) item_ = next_item();
    for (row.line = line; item_ == Item::cell; item_ = next_item()) {
        if (depth() == 1 && (line != row.line || row.cell_lines.size() == most_row_entries)) break;
        if (row.cell_lines.size() > 2 * most_row_entries) break; // Splitting it will name the limit.
        row.text.append(row.text.empty() ? "" : "\t").append(trim(cell).empty() ? "null" : cell);
        row.cell_lines.push_back(line);
    }
    if (row.text.empty()) finish();
    return !row.text.empty();
}

void ArrayTokens::finish() {
    for (const std::size_t last = line; peek() != 0; rest_ = {}) {
        if (starts_with_numbers(rest_) || (line != last && find_array(rest_))) reject_line(line, second_table);
    }
}

void ArrayTokens::fail(std::string_view expected) {
    const std::string found = peek() == 0 ? "the file ends" : "it has " + quote(rest_);
    reject_line(line, (is_object ? "the JSON needs " : "the array needs ") + std::string{expected} + " where " + found);
}

} // namespace nimbers::detail
