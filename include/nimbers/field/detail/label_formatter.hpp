#pragma once

// The one formatter behind std::format and fmt.

#include <nimbers/field/field.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace nimbers::detail {

template <class T>
concept AnyValue = std::same_as<T, Element> || NimberValue<T>;

/// The parts of [[fill]align][#][0][width][type], which mean what they do for an integer.
struct LabelFormat {
    char fill = ' ';
    char align = 0;
    bool shows_base = false;
    bool pads_with_zeros = false;
    std::size_t width = 0;
    char type = 'd';

    std::string apply(const Integer& label) const;
};

template <class FormatError>
class LabelFormatter {
public:
    template <class Context>
    constexpr auto parse(Context& context) {
        constexpr std::string_view aligns = "<>^";
        auto next = context.begin();
        const auto take = [&](std::string_view choices) -> char {
            return next != context.end() && choices.find(*next) != choices.npos ? *next++ : '\0';
        };
        if (context.end() - next >= 2 && *next != '}' && aligns.find(next[1]) != aligns.npos) format_.fill = *next++;
        format_.align = take(aligns);
        format_.shows_base = take("#") != 0;
        format_.pads_with_zeros = take("0") != 0;
        for (int place = 0; place < 9; ++place) {
            if (const char digit = take("0123456789")) format_.width = 10 * format_.width + std::size_t(digit - '0');
        }
        if (const char type = take("dxXbo")) format_.type = type;
        if (next != context.end() && *next != '}') {
            throw FormatError{"the format of a label is [[fill]align][#][0][width][d|x|X|b|o]"};
        }
        return next;
    }

    template <AnyValue T, class Context>
    auto format(const T& a, Context& context) const {
        const std::string text = format_.apply(a.label());
        return std::copy(text.begin(), text.end(), context.out());
    }

private:
    LabelFormat format_;
};

} // namespace nimbers::detail
