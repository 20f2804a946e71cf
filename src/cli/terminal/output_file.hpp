#pragma once

#include <string>
#include <string_view>

namespace nimbers::cli {

/// Where a result goes: standard output for "-", a device or a pipe as it is, and otherwise a file that takes the place
/// of any old one only in finish(). Until then an error or a signal leaves the old one whole.
class OutputFile {
public:
    /// Throws OutputError, as do the other functions, with the path and the cause.
    explicit OutputFile(std::string path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    bool is_terminal() const noexcept;
    void write(std::string_view bytes);
    void finish();

private:
    void open_draft();
    [[noreturn]] void fail() const;

    std::string path_;
    std::string target_; ///< The file that the path leads to, past any symbolic links.
    std::string draft_;  ///< The unfinished file beside it, while there is one.
    int descriptor_ = -1;
};

} // namespace nimbers::cli
