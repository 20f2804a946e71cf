#pragma once

// Results go to standard output, and everything else to standard error.

#include <nimbers/core/errors.hpp>
#include <nimbers/core/job.hpp>

#include <string>
#include <string_view>

namespace nimbers::cli {

/// Buffered standard output; main flushes it. A closed pipe ends the program quietly, and any other failure to
/// write throws OutputError.
void print(std::string_view text);
void print_line(std::string_view text);
void flush_output();

/// Not a nimbers::Error, so that a batch that goes on past bad lines does not go on past this.
class OutputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Writes all of `text` to a file descriptor. Throws OutputError, naming `destination` and the cause.
void write_all(int descriptor, std::string_view text, std::string_view destination);

/// A line on standard error, after "nimber: " and after all output so far. Further lines of it are indented.
void note(std::string_view message);

bool is_terminal(int descriptor) noexcept;

/// A job that, once it has run for a second, shows its progress on standard error if that is a terminal. Any later
/// output erases the line. Ctrl-C needs no stop token: it erases the line and ends the program.
Job terminal_job();

/// Names the one file to delete if a signal ends the program; an empty path clears it.
void remove_on_interrupt(const std::string& path);

/// Erases the progress line, deletes that file, and ends the program as the signal would.
void end_by_signal(int signal) noexcept;

/// Makes the ending signals call end_by_signal, and a lack of memory in GMP end with a message. main calls it.
void handle_signals();

} // namespace nimbers::cli
