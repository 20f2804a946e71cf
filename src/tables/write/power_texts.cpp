#include "tables/write/power_texts.hpp"

#include "tables/write/digits.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail {
namespace {

/// With the blocks of a sweep and the program itself, this keeps a table within 64 MiB.
constexpr std::size_t power_text_bytes = std::size_t{36} << 20;
/// That includes what one entry takes while it is converted and handed on, measured in lengths of its text.
constexpr std::size_t texts_in_passing = 4;

} // namespace

std::unique_ptr<PowerTexts> PowerTexts::for_window(const Sweep& sweep, Notation notation) {
    const std::uint64_t side = std::min(sweep.height(), sweep.width());
    if (!sweep.table().is_nim_power_table() || side == 1) return nullptr;
    const Word first_column = low_word(sweep.window().columns.first);
    const Word last_column = first_column + sweep.width() - 1;
    const Word last_row = low_word(sweep.window().rows.first) + sweep.height() - 1;
    const std::size_t room = label_room(std::bit_ceil((last_row | last_column) + 1), notation);
    const std::size_t most_slots = power_text_bytes / (room + sizeof(Slot)) - texts_in_passing;

    // The tallest band that fits, up to the first that is as tall as the window's shorter side.
    for (auto bits = static_cast<unsigned>(std::bit_width(side - 1)) + 1; bits-- > 0;) {
        const std::size_t squares = std::bit_ceil((last_column >> bits) - (first_column >> bits) + 1);
        const std::size_t slots = squares * low_word(integer_power(3, bits));
        if (slots <= most_slots)
            return std::unique_ptr<PowerTexts>{new PowerTexts{notation, room, bits, squares, slots}};
    }
    return nullptr;
}

PowerTexts::PowerTexts(Notation notation, std::size_t room, unsigned band_bits, std::size_t squares, std::size_t slots)
    : notation_{notation}, room_{room}, band_bits_{band_bits}, squares_{squares}, ternary_(std::size_t{1} << band_bits),
      slots_(slots), texts_{new char[slots * room]}, products_(Sweep::most_workers) {
    for (std::size_t n = 1; n < ternary_.size(); ++n) ternary_[n] = 3 * ternary_[n / 2] + n % 2;
}

char* PowerTexts::write(char* out, Word i, Word j, unsigned worker) {
    // A square and its mirror image share their slots, so some of one band's texts serve the next.
    const std::size_t square = (i ^ j) >> band_bits_ & (squares_ - 1);
    const Word low = ternary_.size() - 1;
    const std::size_t index = square * (2 * ternary_.back() + 1) + ternary_[i & low] + ternary_[j & low];
    const Word key = (i & j) << 32 | (i ^ j);
    Slot& slot = slots_[index];
    char* const text = texts_.get() + index * room_;

    const std::scoped_lock lock{slot.mutex};
    if (slot.key != key) {
        slot.length = static_cast<std::size_t>(write_limbs(text, products_[worker](i, j), notation_) - text);
        slot.key = key;
    }
    return std::copy_n(text, slot.length, out);
}

} // namespace nimbers::detail
