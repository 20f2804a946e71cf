#include "cli/terminal/output_file.hpp"

#include "cli/terminal/console.hpp"

#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <optional>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace nimbers::cli {
namespace {

/// With its last slash; empty for a bare name.
std::string directory_of(const std::string& path) {
    return path.substr(0, path.rfind('/') + 1);
}

/// Where a path leads, even if nothing is there yet. Nothing if it names a descriptor that is already open, as
/// /dev/stdout does: the file behind that is not ours to replace.
std::optional<std::string> follow_links(std::string path) {
    constexpr int most_links = 40;
    std::array<char, PATH_MAX> buffer{};
    for (int links = 0; links < most_links; ++links) {
        if (path.starts_with("/dev/fd/") || (path.starts_with("/proc/") && directory_of(path).ends_with("/fd/"))) {
            return std::nullopt;
        }
        const ssize_t length = ::readlink(path.c_str(), buffer.data(), buffer.size());
        if (length <= 0) break;
        path = (buffer[0] == '/' ? "" : directory_of(path)).append(buffer.data(), static_cast<std::size_t>(length));
    }
    return path;
}

mode_t permissions_of_new_file() {
    const mode_t mask = ::umask(0);
    ::umask(mask);
    return 0666 & ~mask;
}

} // namespace

OutputFile::OutputFile(std::string path) : path_{std::move(path)} {
    if (path_ == "-") return;
    if (path_.empty()) throw OutputError{"the name of the output file is empty"};
    struct stat old {};
    const bool exists = ::stat(path_.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail();

    const auto target = follow_links(path_);
    if (!target || (exists && !S_ISREG(old.st_mode))) {
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC | (S_ISREG(old.st_mode) ? O_APPEND : 0));
        if (descriptor_ < 0) fail();
        return;
    }
    if (exists && ::access(path_.c_str(), W_OK) != 0) fail();
    target_ = *target;
    open_draft();
    // Some file systems keep no permissions, and the table is worth having all the same.
    ::fchmod(descriptor_, exists ? old.st_mode & 0777 : permissions_of_new_file());
}

OutputFile::~OutputFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (draft_.empty()) return;
    ::unlink(draft_.c_str());
    remove_on_interrupt("");
}

void OutputFile::open_draft() {
    std::string draft = directory_of(target_) + ".nimber-XXXXXX";
    descriptor_ = ::mkstemp(draft.data());
    if (descriptor_ < 0) fail();
    draft_ = std::move(draft);
    remove_on_interrupt(draft_);
}

bool OutputFile::is_terminal() const noexcept {
    return cli::is_terminal(path_ == "-" ? STDOUT_FILENO : descriptor_);
}

void OutputFile::write(std::string_view bytes) {
    path_ == "-" ? print(bytes) : write_all(descriptor_, bytes, path_);
}

void OutputFile::finish() {
    if (path_ == "-") return flush_output();
    if (!draft_.empty() && ::fsync(descriptor_) != 0 && errno != EINVAL) fail();
    if (::close(std::exchange(descriptor_, -1)) != 0) fail();
    if (draft_.empty()) return;
    if (::rename(draft_.c_str(), target_.c_str()) != 0) fail();
    draft_.clear();
    remove_on_interrupt("");
}

void OutputFile::fail() const {
    const std::string cause = std::generic_category().message(errno);
    throw OutputError{"cannot write to " + path_ + ": " + cause};
}

} // namespace nimbers::cli
