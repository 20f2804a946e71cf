// Tries each limit in a process of its own, under caps on memory and time, and prints a table of the costs.
// It fails if a job past a limit is not refused, or if one within it is refused, passes a cap or cannot be stopped.
//
// Usage: try_limits [--refusals | WORDS]      only the sizes past the limits, or only the jobs named with these words

#include "limits/probes.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/threads.hpp>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace nimbers::test {
namespace {

using Clock = std::chrono::steady_clock;

constexpr rlim_t memory_cap = rlim_t{6} << 30;
constexpr rlim_t refusal_memory_cap = rlim_t{2} << 30;
constexpr unsigned seconds_cap = 120;
/// A job that has run this long is asked to stop.
constexpr std::chrono::seconds patience{10};

enum class Ending : std::uint8_t { done = 10, stopped, refused, broken };

struct Attempt {
    Ending ending;
    double seconds;
    long mebibytes;
};

Ending run_capped(const Probe& probe, std::uint64_t size) try {
    const rlim_t bytes = size == probe.far ? refusal_memory_cap : memory_cap;
    const rlimit cap{bytes, bytes};
    if (setrlimit(RLIMIT_AS, &cap) != 0) return Ending::broken;
    alarm(seconds_cap);
    set_thread_count(2); // Each thread reserves address space.
    static std::stop_source source;
    const auto stop_if_late = [deadline = Clock::now() + patience](const Progress&) {
        if (Clock::now() > deadline) source.request_stop();
    };
    probe.run(size, size == probe.largest ? Job{stop_if_late, source.get_token()} : Job{});
    return Ending::done;
} catch (const Cancelled&) {
    return Ending::stopped;
} catch (const std::exception& error) {
    if (size == probe.far && dynamic_cast<const LimitExceeded*>(&error) != nullptr) return Ending::refused;
    std::cerr << error.what() << '\n';
    return Ending::broken;
}

Attempt attempt(const Probe& probe, std::uint64_t size) {
    const auto start = Clock::now();
    const pid_t child = fork();
    if (child == 0) _exit(static_cast<int>(run_capped(probe, size)));
    int status = 0;
    rusage usage{};
    const bool exited = child > 0 && wait4(child, &status, 0, &usage) == child && WIFEXITED(status);
    return {exited ? static_cast<Ending>(WEXITSTATUS(status)) : Ending::broken,
            std::chrono::duration<double>{Clock::now() - start}.count(), usage.ru_maxrss / 1024};
}

std::string size_text(std::uint64_t size) {
    return size > 4096 && std::has_single_bit(size) ? "2^" + std::to_string(std::countr_zero(size))
                                                    : std::to_string(size);
}

/// One row of the table. Returns whether every size ended as it should.
bool try_probe(const Probe& probe, bool only_refusal) {
    bool right = true;
    std::ostringstream row;
    row << std::fixed << "| " << probe.what << " | ";
    if (probe.usual != 0 && !only_refusal) {
        const Attempt usual = attempt(probe, probe.usual);
        const Attempt tenfold = attempt(probe, 10 * probe.usual);
        right = usual.ending == Ending::done && tenfold.ending == Ending::done;
        row << size_text(probe.usual) << ": ×" << std::setprecision(0) << tenfold.seconds / usual.seconds;
    }
    row << " | " << std::setprecision(1);
    if (probe.largest != 0 && !only_refusal) {
        const Attempt largest = attempt(probe, probe.largest);
        right = right && (largest.ending == Ending::done || largest.ending == Ending::stopped);
        row << size_text(probe.largest) << ": " << (largest.ending == Ending::stopped ? "stopped at " : "")
            << largest.seconds << " s, " << largest.mebibytes << " MiB";
    }
    row << " | ";
    if (probe.far != 0) {
        const Attempt far = attempt(probe, probe.far);
        right = right && far.ending == Ending::refused;
        row << size_text(probe.far) << ": " << far.seconds << " s";
    }
    std::cout << row.str() << (right ? " |" : " | WRONG") << std::endl;
    return right;
}

} // namespace
} // namespace nimbers::test

int main(int argc, char** argv) {
    const std::string_view choice = argc > 1 ? argv[1] : "";
    const bool only_refusals = choice == "--refusals";
    std::cout << "| job, and what its size counts | time at ten times this size | at the limit | refused |\n"
              << "|---|---|---|---|" << std::endl;
    int tried = 0;
    int wrong = 0;
    for (const nimbers::test::Probe& probe : nimbers::test::all_probes()) {
        if (only_refusals ? probe.far == 0 : probe.what.find(choice) == std::string_view::npos) continue;
        ++tried;
        if (!nimbers::test::try_probe(probe, only_refusals)) ++wrong;
    }
    return tried > 0 && wrong == 0 ? 0 : 1;
}
