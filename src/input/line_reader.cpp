#include "input/line_reader.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/limits.hpp>

#include "core/text.hpp"

#include <algorithm>
#include <istream>

namespace nimbers::detail {
namespace {

/// Windows-1252 agrees with Unicode except from 0x80 to 0x9F.
char32_t from_windows_1252(unsigned char byte) {
    constexpr std::u32string_view differing = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte >= 0x80 && byte < 0xA0 ? differing[byte - 0x80] : byte;
}

bool is_plain_ascii(std::string_view line) {
    unsigned char flags = 0;
    for (const char c : line) flags |= static_cast<unsigned char>(c | (c - 1));
    return flags < 0x80;
}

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

void LineReader::detect_encoding() {
    using namespace std::string_view_literals;
    while (raw_.size() < 4 && !raw_.ends_with('\n') && read_raw()) {
    }
    if (raw_ == "\n" && input_->rdbuf()->in_avail() > 0) read_raw();
    const std::string_view start = std::string_view{raw_}.substr(0, 64);
    if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv)) {
        throw Error{"the input is UTF-32, which is not read\nsave it as UTF-8"};
    }
    if (start.starts_with("PK\3\4") || start.starts_with("\xD0\xCF\x11\xE0")) {
        throw Error{"the input is a workbook or an archive, not text\nsave it as CSV or plain text"};
    }
    if (start.starts_with("\x1F\x8B")) throw Error{"the input is compressed with gzip\nunpack it first"};

    // Without a mark, UTF-16 shows in the zero bytes of its ASCII characters.
    std::size_t zeros[2] = {};
    for (std::size_t i = 0; i < start.size(); ++i) zeros[i % 2] += start[i] == '\0' ? 1 : 0;
    const auto mostly_zero = [&](int side) {
        return zeros[side] * 4 > start.size() && zeros[1 - side] * 8 < start.size();
    };
    if (start.starts_with("\xFF\xFE") || mostly_zero(1)) {
        encoding_ = Encoding::utf16_little;
    } else if (start.starts_with("\xFE\xFF") || mostly_zero(0)) {
        encoding_ = Encoding::utf16_big;
    } else {
        encoding_ = Encoding::bytes;
    }
}

void LineReader::decode_utf16() {
    const auto unit = [&](std::size_t i) -> char32_t {
        const auto first = static_cast<unsigned char>(raw_[i]);
        const auto second = static_cast<unsigned char>(raw_[i + 1]);
        return encoding_ == Encoding::utf16_little ? first | second << 8 : first << 8 | second;
    };
    std::size_t i = 0;
    for (; i + 2 <= raw_.size(); i += 2) {
        char32_t code_point = unit(i);
        if ((code_point & 0xFC00) == 0xD800) {
            if (i + 4 > raw_.size()) break;
            if ((unit(i + 2) & 0xFC00) == 0xDC00) {
                i += 2;
                code_point = 0x10000 + ((code_point & 0x3FF) << 10 | (unit(i) & 0x3FF));
            }
        }
        append_character(decoded_, code_point >= 0xD800 && code_point < 0xE000 ? U'\uFFFD' : code_point);
    }
    raw_.erase(0, i);
}

bool LineReader::refill() {
    decoded_.erase(0, position_);
    position_ = 0;
    if (!read_raw()) {
        if (!raw_.empty()) throw Error{"the input ends in the middle of a UTF-16 character"};
        return false;
    }
    if (encoding_ == Encoding::unknown) detect_encoding();
    if (encoding_ == Encoding::bytes) {
        decoded_ += raw_;
        raw_.clear();
    } else {
        decode_utf16();
    }
    return true;
}

std::string_view LineReader::finish_line(std::string_view line) {
    ++line_number_;
    if (is_plain_ascii(line)) return line;
    if (line.find('\0') != std::string_view::npos) {
        throw Error{"the input is not text: line " + std::to_string(line_number_) + " holds a zero byte"};
    }
    // Joined files carry a byte order mark at the start of each part.
    if (constexpr std::string_view mark = "\uFEFF"; line.starts_with(mark)) line.remove_prefix(mark.size());
    repaired_.clear();
    while (!line.empty()) {
        const std::size_t length = character_length(line);
        if (length == 0) {
            saw_legacy_bytes_ = true;
            append_character(repaired_, from_windows_1252(static_cast<unsigned char>(line.front())));
        }
        repaired_ += line.substr(0, length);
        line.remove_prefix(std::max<std::size_t>(length, 1));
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
        if (searched > limits::line_bytes) {
            throw LimitExceeded{"line " + std::to_string(line_number_ + 1) + " is longer than the limit of 64 MiB"};
        }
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

std::string_view LineReader::encoding() const noexcept {
    if (encoding_ == Encoding::utf16_little || encoding_ == Encoding::utf16_big) return "UTF-16";
    return saw_legacy_bytes_ ? "Windows-1252" : "UTF-8";
}

} // namespace nimbers::detail
