#pragma once

#include "tables/compute/sweep.hpp"
#include "tables/write/power_texts.hpp"

#include <nimbers/core/label.hpp>

#include <functional>
#include <string>
#include <string_view>

namespace nimbers::detail {

/// How numbers are spelled.
struct CellStyle {
    Notation notation = Notation::decimal;
    std::string_view quote{};
    std::string_view undefined{};
};

/// Writes marks and numbers over a buffer, from its start. A number is padded on the left to `width`, and comes
/// after `before`, which with the quote is at most eight bytes long.
class CellWriter {
public:
    /// Given `powers`, it takes its entries from there and not from their block.
    CellWriter(std::string& buffer, const CellStyle& style, PowerTexts* powers = nullptr, unsigned worker = 0)
        : buffer_{&buffer}, style_{style}, powers_{powers}, worker_{worker} {}

    std::string_view text() const noexcept { return {buffer_->data(), used_}; }
    void clear() noexcept { used_ = 0; }

    void put(std::string_view mark) {
        char* out = reserve(mark.size());
        for (const char c : mark) *out++ = c;
        used_ += mark.size();
    }
    /// Number `i` in decimal, whatever the style.
    void put_index(const Numbers& indices, std::size_t i);
    void put_header(const TableDefinition& table, const Numbers& indices, std::size_t i, std::size_t width);
    /// Puts entry `i`, and perhaps some that follow it, up to `most` in all. Returns how many.
    std::size_t put_entries(const EntryBlock& block, std::size_t i, std::size_t most, std::size_t width,
                            std::string_view before);

private:
    char* reserve(std::size_t count) {
        if (used_ + count > buffer_->size()) buffer_->resize(used_ + count + 4096);
        return buffer_->data() + used_;
    }
    template <class Write>
    void put_cells(std::size_t count, std::size_t room, std::size_t width, std::string_view before, Write write);
    void put_limbs(std::span<const Word> words, Notation notation, std::size_t width, std::string_view before);

    std::string* buffer_;
    CellStyle style_;
    PowerTexts* powers_;
    unsigned worker_;
    std::size_t used_ = 0;
};

/// Calls `format` for each block of a sweep, on any thread, and then `consume` in order, with the block's text set.
/// A block has either all its entries or, if they are all defined, perhaps none: CellWriter can put them either way.
void write_blocks(const Sweep& sweep, const CellStyle& style,
                  const std::function<void(const Sweep::Block&, CellWriter&)>& format, const Sweep::Step& consume);

} // namespace nimbers::detail
