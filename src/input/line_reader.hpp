#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>

namespace nimbers::detail {

/// The lines of a text file, as UTF-8, however it was saved: UTF-8 or UTF-16 with or without a byte order mark, or
/// Windows-1252; LF, CRLF or CR. It holds one line at a time and never waits for more input than that line needs.
class LineReader {
public:
    /// `before_waiting` is called whenever the input has nothing ready, so that a program can flush its answers.
    explicit LineReader(std::istream& input, void (*before_waiting)() = nullptr)
        : input_{&input}, before_waiting_{before_waiting} {}

    /// The next line, without its end, valid until the next call. Throws Error if the input cannot be read or is
    /// not text, and LimitExceeded if the line is too long.
    std::optional<std::string_view> next();

    /// The next line that holds more than white space and a comment, which runs from # to the end of the line.
    /// The comment is removed; leading space is kept, so that columns stay true. A spreadsheet's error value is no
    /// comment: it stays, for the caller's parser to refuse.
    std::optional<std::string_view> next_statement();

    /// The number of the line last returned, from 1.
    [[nodiscard]] std::size_t line_number() const noexcept { return line_number_; }

    /// "UTF-8", "UTF-16" or "Windows-1252", judged by what has been read.
    [[nodiscard]] std::string_view encoding() const noexcept {
        return utf16_.encoding != nullptr ? "UTF-16" : windows_.handle ? "Windows-1252" : "UTF-8";
    }

private:
    struct Converter {
        const char* encoding = nullptr;
        std::shared_ptr<void> handle{}; ///< Of iconv, opened at its first use.

        /// Moves whole characters from `bytes` to `out`, as UTF-8. False if it stops at bytes that are no character.
        bool append(std::string& out, std::string_view& bytes);
    };

    bool read_raw();
    void choose_encoding();
    bool refill();
    std::string_view finish_line(std::string_view line);

    std::istream* input_;
    void (*before_waiting_)();
    Converter utf16_; ///< It has an encoding only if the input is UTF-16.
    Converter utf8_{"UTF-8"};
    Converter windows_{"WINDOWS-1252"}; ///< For the bytes that are not UTF-8.
    std::string raw_;                   ///< Read but not yet decoded.
    std::string decoded_;               ///< Decoded; the lines before position_ have been returned.
    std::string repaired_;
    std::size_t position_ = 0;
    std::size_t line_number_ = 0;
    bool after_carriage_return_ = false;
    bool started_ = false;
};

} // namespace nimbers::detail
