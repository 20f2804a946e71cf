#include "cli/terminal/console.hpp"

#include "cli/command.hpp"

#include <fmt/format.h>
#include <gmp.h>

#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <system_error>

namespace nimbers::cli {
namespace {

constexpr std::size_t output_buffer_bytes = std::size_t{1} << 16;

std::string pending_output;
std::atomic<bool> progress_is_shown = false;
std::atomic<bool> has_unfinished_file = false;
std::array<char, PATH_MAX + 1> unfinished_file;

/// Safe in a signal handler. A failure here could not be reported anywhere.
void write_to_standard_error(std::string_view text) noexcept {
    [[maybe_unused]] const auto written = ::write(STDERR_FILENO, text.data(), text.size());
}

void erase_progress() noexcept {
    if (progress_is_shown.exchange(false)) write_to_standard_error("\r\033[K");
}

void clean_up_before_ending() noexcept {
    erase_progress();
    if (has_unfinished_file) ::unlink(unfinished_file.data());
}

/// GMP has no way to report that memory ran out, and by itself would abort.
void* memory_or_exit(void* memory) noexcept {
    if (memory != nullptr) return memory;
    clean_up_before_ending();
    write_to_standard_error("nimber: out of memory\n");
    std::_Exit(static_cast<int>(Status::failed));
}

} // namespace

void end_by_signal(int signal) noexcept {
    clean_up_before_ending();
    static_cast<void>(std::signal(signal, SIG_DFL));
    static_cast<void>(std::raise(signal));
}

void write_all(int descriptor, std::string_view text, std::string_view destination) {
    while (!text.empty()) {
        const auto written = ::write(descriptor, text.data(), text.size());
        if (written >= 0) {
            text.remove_prefix(static_cast<std::size_t>(written));
        } else if (const int cause = errno; cause != EINTR) {
            if (cause == EPIPE) end_by_signal(SIGPIPE);
            throw OutputError{
                fmt::format("cannot write to {}: {}", destination, std::generic_category().message(cause))};
        }
    }
}

void flush_output() {
    if (pending_output.empty()) return;
    erase_progress();
    try {
        write_all(STDOUT_FILENO, pending_output, "standard output");
    } catch (const OutputError&) {
        pending_output.clear();
        throw;
    }
    pending_output.clear();
}

void print(std::string_view text) {
    static const bool to_terminal = is_terminal(STDOUT_FILENO);
    if (text.size() >= output_buffer_bytes) {
        flush_output();
        erase_progress();
        return write_all(STDOUT_FILENO, text, "standard output");
    }
    pending_output += text;
    if (pending_output.size() >= output_buffer_bytes || (to_terminal && text.ends_with('\n'))) flush_output();
}

void print_line(std::string_view text) {
    print(text);
    print("\n");
}

void note(std::string_view message) {
    flush_output();
    erase_progress();
    std::string text = "nimber: ";
    for (const char c : message) (text += c) += c == '\n' ? "  " : "";
    write_to_standard_error(text + '\n');
}

bool is_terminal(int descriptor) noexcept {
    return ::isatty(descriptor) == 1;
}

Job terminal_job() {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    if (!is_terminal(STDERR_FILENO)) return {};
    return {[next_time = Clock::now() + 1s](const Progress& progress) mutable {
        if (Clock::now() < next_time) return;
        next_time = Clock::now() + 200ms;
        const double percent = 100.0 * static_cast<double>(progress.done) / static_cast<double>(progress.total);
        const std::string amount = progress.total != 0  ? fmt::format("{:.1f}%", percent)
                                   : progress.done != 0 ? fmt::format("{} steps", progress.done)
                                                        : "working";
        progress_is_shown = true;
        write_to_standard_error(fmt::format("\rnimber: {}: {}\033[K", progress.task, amount));
    }};
}

void remove_on_interrupt(const std::string& path) {
    has_unfinished_file = false;
    unfinished_file[path.copy(unfinished_file.data(), PATH_MAX)] = '\0';
    has_unfinished_file = !path.empty();
}

void handle_signals() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
        // A signal that the caller ignores, as nohup does, stays ignored.
        if (std::signal(signal, end_by_signal) == SIG_IGN) static_cast<void>(std::signal(signal, SIG_IGN));
    }
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN)); // So that a file size limit is an error like a full disk.
    mp_set_memory_functions(
        [](std::size_t size) { return memory_or_exit(std::malloc(size)); },
        [](void* old, std::size_t, std::size_t size) { return memory_or_exit(std::realloc(old, size)); }, nullptr);
}

} // namespace nimbers::cli
