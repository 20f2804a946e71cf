#pragma once

#include "cli/terminal/console.hpp"
#include "cli/terminal/diagnostic.hpp"
#include "input/line_reader.hpp"

#include <cstdint>
#include <fstream>
#include <optional>
#include <string>

namespace nimbers::cli {

/// A file that the user named, or standard input for "-".
class Input {
public:
    /// Throws Error with the path and the cause if it cannot be opened.
    explicit Input(const std::string& path = "-");
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input() = default;

    /// The path, or "standard input".
    const std::string& name() const noexcept { return name_; }

    /// The bytes, for a library function that reads them itself.
    std::istream& stream() noexcept { return *stream_; }

    /// The next line of a batch, past blank lines and comments, valid until the next call. Output is flushed before
    /// any wait, so another program can converse with this one through pipes.
    std::optional<Source> next_statement();

    /// All its lines, each ending in a line feed. Throws LimitExceeded, naming `what` ("a shard file"), past 256 MiB
    /// or as soon as more than `most_parts` lines start with a number.
    std::string whole_text(std::string_view what, std::size_t most_parts = SIZE_MAX);

private:
    std::string name_;
    std::ifstream file_;
    std::istream* stream_;
    detail::LineReader lines_;
};

} // namespace nimbers::cli
