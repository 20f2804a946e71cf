#include "tables/write/cell_writer.hpp"

#include "tables/write/digits.hpp"

#include <algorithm>
#include <cstring>

namespace nimbers::detail {
namespace {

/// Room is reserved for the longest that a run of cells could be, so runs are kept short.
constexpr std::size_t cells_at_once = 256;

/// A few characters that are copied as one word.
class ShortMark {
public:
    static constexpr std::size_t room = 8;

    explicit ShortMark(std::string_view first, std::string_view second = {}) noexcept {
        for (const char c : first) push(c);
        for (const char c : second) push(c);
        boost::endian::native_to_little_inplace(bytes_);
    }

    /// Needs `room` bytes at `out`. Returns the end of the mark.
    char* copy_to(char* out) const noexcept { return static_cast<char*>(std::memcpy(out, &bytes_, room)) + length_; }

private:
    void push(char c) noexcept { bytes_ |= Word{static_cast<unsigned char>(c)} << 8 * length_++; }

    Word bytes_ = 0;
    std::size_t length_ = 0;
};

/// Pads the text from `start` to `end`, and returns its end.
char* pad_left(char* start, char* end, std::size_t width) noexcept {
    const auto length = static_cast<std::size_t>(end - start);
    if (length >= width) return end;
    std::memmove(start + width - length, start, length);
    std::memset(start, ' ', width - length);
    return start + width;
}

} // namespace

/// write(out, k) puts number k in at most `room` bytes, and returns its end.
template <class Write>
void CellWriter::put_cells(std::size_t count, std::size_t room, std::size_t width, std::string_view before,
                           Write write) {
    const ShortMark opening{before, style_.quote};
    const ShortMark closing{style_.quote};
    char* out = reserve(count * (2 * ShortMark::room + std::max(room, width)));
    if (width == 0 && style_.quote.empty()) {
        for (std::size_t k = 0; k < count; ++k) out = write(opening.copy_to(out), k);
    } else {
        for (std::size_t k = 0; k < count; ++k) {
            char* const start = opening.copy_to(out);
            out = closing.copy_to(pad_left(start, write(start, k), width));
        }
    }
    used_ = static_cast<std::size_t>(out - buffer_->data());
}

void CellWriter::put_limbs(std::span<const Word> words, Notation notation, std::size_t width, std::string_view before) {
    put_cells(1, label_room(64 * words.size(), notation), width, before,
              [&](char* out, std::size_t) { return write_limbs(out, words, notation); });
}

void CellWriter::put_index(const Numbers& indices, std::size_t i) {
    put_limbs(indices.limbs_of(i), Notation::decimal, 0, {});
}

void CellWriter::put_header(const TableDefinition& table, const Numbers& indices, std::size_t i, std::size_t width) {
    if (!table.has_power_headers()) return put_limbs(indices.limbs_of(i), style_.notation, width, {});
    put_limbs(limbs(table.header(*indices[i])), style_.notation, width, {});
}

std::size_t CellWriter::put_entries(const EntryBlock& block, std::size_t i, std::size_t most, std::size_t width,
                                    std::string_view before) {
    most = std::min(most, cells_at_once);
    if (powers_ != nullptr) {
        const Word* const xs = block.xs.words() + i;
        const Word* const ys = block.ys.words() + i;
        put_cells(most, powers_->room(), width, before,
                  [&](char* out, std::size_t k) { return powers_->write(out, xs[k], ys[k], worker_); });
        return most;
    }
    const Numbers& entries = block.entries;
    const Notation notation = style_.notation;
    if (const std::size_t count = entries.count_words(i, most); count != 0) {
        const Word* const words = entries.words() + i;
        const auto decimal = [words](char* out, std::size_t k) { return write_word(out, words[k], Notation::decimal); };
        const auto hexadecimal = [words](char* out, std::size_t k) {
            return write_word(out, words[k], Notation::hexadecimal);
        };
        const std::size_t room = label_room(64, notation);
        notation == Notation::decimal ? put_cells(count, room, width, before, decimal)
                                      : put_cells(count, room, width, before, hexadecimal);
        return count;
    }
    if (entries.is_missing(i)) {
        put(before);
        put(std::string(width - std::min(width, style_.undefined.size()), ' '));
        put(style_.undefined);
    } else {
        put_limbs(entries.limbs_of(i), notation, width, before);
    }
    return 1;
}

void write_blocks(const Sweep& sweep, const CellStyle& style,
                  const std::function<void(const Sweep::Block&, CellWriter&)>& format, const Sweep::Step& consume) {
    const std::unique_ptr<PowerTexts> powers = PowerTexts::for_window(sweep, style.notation);
    const auto process = [&](Sweep::Block& block) {
        CellWriter out{block.buffer, style, powers.get(), block.worker};
        format(block, out);
        block.text = out.text();
    };
    powers ? sweep.run_places("table", process, consume) : sweep.run("table", process, consume);
}

} // namespace nimbers::detail
