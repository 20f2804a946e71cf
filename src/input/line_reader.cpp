#include "input/line_reader.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/limits.hpp>

#include "input/spreadsheet.hpp"

#include <array>
#include <cerrno>
#include <iconv.h>
#include <istream>
#include <utility>

namespace nimbers::detail {
namespace {

std::size_t find_line_end(std::string_view text, std::size_t from) {
    // Short windows keep the search for one kind of line end from running through a file that has only the other.
    constexpr std::size_t window = 128;
    for (; from < text.size(); from += window) {
        const std::string_view part = text.substr(from, window);
        const std::size_t feed = part.find('\n');
        const std::size_t end = std::min(feed, part.substr(0, feed).find('\r'));
        if (end != std::string_view::npos) return from + end;
    }
    return std::string_view::npos;
}

} // namespace

bool LineReader::Converter::append(std::string& out, std::string_view& bytes) {
    if (!handle) {
        iconv_t opened = iconv_open("UTF-8", encoding);
        if (reinterpret_cast<std::intptr_t>(opened) == -1) throw Error{"iconv cannot read " + std::string{encoding}};
        handle.reset(opened, iconv_close);
    }
    for (std::array<char, 4096> buffer;;) {
        char* from = const_cast<char*>(bytes.data());
        char* to = buffer.data();
        std::size_t left = bytes.size();
        std::size_t room = buffer.size();
        const int cause = iconv(static_cast<iconv_t>(handle.get()), &from, &left, &to, &room) == SIZE_MAX ? errno : 0;
        out.append(buffer.data(), to);
        bytes = {from, left};
        if (cause != E2BIG) return cause != EILSEQ;
    }
}

bool LineReader::read_raw() try {
    constexpr std::streamsize chunk = 1 << 16;
    std::streambuf* const source = input_->rdbuf();
    if (source == nullptr || input_->fail()) throw Error{"the input cannot be read"};
    if (before_waiting_ != nullptr && source->in_avail() <= 0) before_waiting_();
    if (source->sgetc() == std::streambuf::traits_type::eof()) return false;
    const std::streamsize wanted = std::clamp<std::streamsize>(source->in_avail(), 1, chunk);
    const std::size_t old_size = raw_.size();
    raw_.resize(old_size + static_cast<std::size_t>(wanted));
    raw_.resize(old_size + static_cast<std::size_t>(source->sgetn(&raw_[old_size], wanted)));
    return raw_.size() > old_size;
} catch (const std::ios_base::failure& failure) {
    throw Error{"the input cannot be read: " + failure.code().message()};
}

void LineReader::choose_encoding() {
    using namespace std::string_view_literals;
    while (raw_.size() < 4 && !raw_.ends_with('\n') && read_raw()) {
    }
    if (raw_ == "\n" && input_->rdbuf()->in_avail() > 0) read_raw();
    const std::string_view start = std::string_view{raw_}.substr(0, 64);
    if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv))
        throw Error{"the input is UTF-32, which is not read\nsave it as UTF-8"};
    if (start.starts_with("PK\3\4") || start.starts_with("\xD0\xCF\x11\xE0"))
        throw Error{"the input is a workbook or an archive, not text\nsave it as CSV or plain text"};
    if (start.starts_with("\x1F\x8B")) throw Error{"the input is compressed with gzip\nunpack it first"};

    // Without a mark, UTF-16 shows in the zero bytes of its ASCII characters.
    std::size_t zeros[2] = {};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
    const auto mostly_zero = [&](int side) {
        return zeros[side] * 4 > start.size() && zeros[1 - side] * 8 < start.size();
    };
    if (start.starts_with("\xFE\xFF") || mostly_zero(0)) utf16_.encoding = "UTF-16BE";
    if (start.starts_with("\xFF\xFE") || mostly_zero(1)) utf16_.encoding = "UTF-16LE";
}

bool LineReader::refill() {
    decoded_.erase(0, position_);
    position_ = 0;
    if (!read_raw()) {
        if (!raw_.empty()) throw Error{"the input ends in the middle of a UTF-16 character"};
        return false;
    }
    if (!std::exchange(started_, true)) choose_encoding();
    std::string_view bytes = raw_;
    if (utf16_.encoding == nullptr) decoded_ += std::exchange(bytes, {});
    for (; !bytes.empty() && !utf16_.append(decoded_, bytes); bytes.remove_prefix(2)) decoded_ += "\uFFFD";
    raw_.erase(0, raw_.size() - bytes.size());
    return true;
}

std::string_view LineReader::finish_line(std::string_view line) {
    ++line_number_;
    unsigned char bits = 0;
    for (const char c : line) bits |= static_cast<unsigned char>(c | (c - 1));
    if (bits < 0x80) return line; // ASCII, with no zero.
    if (line.find('\0') != std::string_view::npos)
        throw Error{"the input is not text: line " + std::to_string(line_number_) + " holds a zero byte"};
    // Joined files carry a byte order mark at the start of each part.
    if (constexpr std::string_view mark = "\uFEFF"; line.starts_with(mark)) line.remove_prefix(mark.size());
    repaired_.clear();
    for (; utf8_.append(repaired_, line), !line.empty(); line.remove_prefix(1)) {
        if (std::string_view byte = line.substr(0, 1); !windows_.append(repaired_, byte)) repaired_ += "\uFFFD";
    }
    return repaired_;
}

std::optional<std::string_view> LineReader::next() {
    for (std::size_t searched = 0;;) {
        if (after_carriage_return_ && position_ < decoded_.size()) {
            if (decoded_[position_] == '\n') ++position_;
            after_carriage_return_ = false;
        }
        const std::string_view rest = std::string_view{decoded_}.substr(position_);
        const std::size_t end = find_line_end(rest, searched);
        searched = std::min(end, rest.size());
        if (searched > limits::line_bytes)
            throw LimitExceeded{"line " + std::to_string(line_number_ + 1) + " is longer than the limit of 64 MiB"};
        if (end != std::string_view::npos) {
            after_carriage_return_ = rest[end] == '\r';
            position_ += end + 1;
            return finish_line(rest.substr(0, end));
        }
        if (!refill()) break;
    }
    if (decoded_.ends_with('\x1A')) decoded_.pop_back(); // The end-of-file mark of DOS.
    if (decoded_.empty()) return std::nullopt;
    position_ = decoded_.size();
    return finish_line(decoded_);
}

std::optional<std::string_view> LineReader::next_statement() {
    while (const auto line = next()) {
        const std::size_t hash = std::min(line->find('#'), line->size());
        const std::string_view statement =
            spreadsheet_error(line->substr(hash)).empty() ? line->substr(0, hash) : *line;
        if (!trim(statement).empty()) return statement;
    }
    return std::nullopt;
}

} // namespace nimbers::detail
