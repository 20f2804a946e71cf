#pragma once

#include <nimbers/core.hpp>
#include <nimbers/tables.hpp>

#include <boost/test/unit_test.hpp>

#include <sstream>
#include <string>
#include <vector>

namespace nimbers::test {

inline TableWindow square_window(const Integer& first, const Integer& last) {
    return {{first, last}, {first, last}};
}

inline std::string written(const Table& table, const TableWindow& window, const TableStyle& style = {}) {
    std::ostringstream text;
    write_table(text, table, window, style);
    return text.str();
}

/// The result of a check, with each wrong entry as "line:x,y=found/expected".
struct Checked : TableCheck {
    std::string mistakes;
};

inline Checked checked(const Table& table, const std::string& text, TableCheckOptions options = {}) {
    const auto shown = [](const std::optional<Integer>& n) { return n ? format_label(*n) : "-"; };
    std::string mistakes;
    options.on_wrong = [&](const WrongEntry& entry) {
        mistakes += std::to_string(entry.line) + ':' + shown(entry.x) + ',' + shown(entry.y) + '=' +
                    shown(entry.found) + '/' + shown(entry.expected) + ' ';
    };
    std::istringstream stream{text};
    const TableCheck result = check_table(stream, table, options);
    return {result, mistakes};
}

/// Breaks long lines at spaces, as a mail program does.
inline std::string wrapped(std::string text, std::size_t columns) {
    for (std::size_t start = 0; start < text.size();) {
        std::size_t end = text.find('\n', start);
        const std::size_t space = text.rfind(' ', start + columns);
        if (end - start > columns && space >= start) text[end = space] = '\n';
        start = end + 1;
    }
    return text;
}

/// Checks that `text` matches, and that it does not once one number in it is changed.
inline void expect_match(const Table& table, const std::string& text, std::uint64_t entries, std::string_view number,
                         std::string_view changed, const TableCheckOptions& options = {}) {
    BOOST_TEST_CONTEXT(text) {
        const Checked result = checked(table, text, options);
        BOOST_TEST(result.mistakes == "");
        BOOST_TEST(result.compared == entries);
        const std::string spoiled = std::string{text}.replace(text.rfind(number), number.size(), changed);
        BOOST_TEST(checked(table, spoiled, options).wrong == 1U);
    }
}

} // namespace nimbers::test
