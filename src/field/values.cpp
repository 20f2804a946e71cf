// Values of every kind as text, and nimbers as elements.

#include <nimbers/field/values.hpp>

#include <nimbers/core/limits.hpp>

#include "core/text.hpp"

#include <bit>
#include <cstring>
#include <istream>

namespace nimbers::detail {

Element lowest_nimber(const Integer& label) {
    return NimField{label < 2 ? 0 : std::bit_width(bit_length(label) - 1)}.element(label);
}

std::istream& read_label(std::istream& stream, const std::function<void(const Integer&)>& store) {
    if (!std::istream::sentry{stream}) return stream;
    if (stream.peek() == '*') stream.ignore();
    std::string word;
    while (word.size() <= limits::line_bytes) {
        const auto next = static_cast<char>(stream.peek());
        if (!is_digit(next) && !is_letter(next)) break;
        word += static_cast<char>(stream.get());
    }
    const auto base = stream.flags() & std::ios::basefield;
    if (base == std::ios::hex && !to_lower(word.substr(0, 2)).starts_with("0x")) word.insert(0, "0x");
    try {
        Integer label;
        if (base != std::ios::oct) {
            label = parse_label(word);
        } else if (mpz_set_str(mpz(label), word.c_str(), 8) != 0) {
            throw ParseError{"expected an octal label", 0};
        }
        store(label);
    } catch (const Error&) {
        stream.setstate(std::ios::failbit);
    }
    return stream;
}

std::string LabelFormat::apply(const Integer& label) const {
    const int base = type == 'd' ? 10 : type == 'b' ? 2 : type == 'o' ? 8 : 16;
    std::string text(mpz_sizeinbase(mpz(label), base) + 1, '\0');
    text.resize(std::strlen(mpz_get_str(text.data(), type == 'X' ? -base : base, mpz(label))));

    std::string prefix;
    if (shows_base && base != 10) prefix = base != 8 ? std::string{'0', type} : label.is_zero() ? "" : "0";
    const std::size_t room = width - std::min(width, prefix.size() + text.size());
    if (pads_with_zeros && align == 0) return prefix + std::string(room, '0') + text;
    const std::size_t before = align == '<' ? 0 : align == '^' ? room / 2 : room;
    return std::string(before, fill) + prefix + text + std::string(room - before, fill);
}

} // namespace nimbers::detail
