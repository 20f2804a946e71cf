#include <nimbers/tables/picture.hpp>

#include <nimbers/core/limits.hpp>

#include "tables/compute/sweep.hpp"
#include "tables/output.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace nimbers {
namespace detail {
namespace {

using Colour = std::array<std::uint8_t, 3>;
constexpr int last_shade = 255;
constexpr Colour undefined_colour{255, 255, 255};

/// sRGB from lightness, chroma and hue in Björn Ottosson's Oklab, where equal distances look equal.
Colour from_oklch(double lightness, double chroma, double degrees) {
    const double a = chroma * std::cos(degrees * std::numbers::pi / 180);
    const double b = chroma * std::sin(degrees * std::numbers::pi / 180);
    const double l = std::pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
    const double m = std::pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
    const double s = std::pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);
    const auto channel = [](double light) {
        const double encoded = light <= 0.0031308 ? 12.92 * light : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
        return static_cast<std::uint8_t>(std::lround(255 * std::clamp(encoded, 0.0, 1.0)));
    };
    return {channel(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
            channel(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
            channel(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

/// A helix, so that each step is as large as the next, and lightness alone keeps the order when printed in grey.
std::array<Colour, last_shade + 1> colour_scale() {
    std::array<Colour, last_shade + 1> colours{};
    for (int shade = 0; shade <= last_shade; ++shade) {
        const double t = static_cast<double>(shade) / last_shade;
        colours[shade] = from_oklch(0.24 + 0.70 * t, 0.125, 285 + 180 * t);
    }
    return colours;
}

/// n / 2^shift, for numbers of any length.
double scaled_down(const Integer& n, long shift) {
    long exponent = 0;
    const double mantissa = mpz_get_d_2exp(&exponent, mpz(n));
    return std::ldexp(mantissa, static_cast<int>(exponent - shift));
}

/// Where an entry lies on the colour scale, from 0 to 1.
class Shading {
public:
    Shading(const Sweep& sweep, const PictureStyle& style) : base_{sweep.table().base()} {
        if (style.digit) {
            const double bits = static_cast<double>(*style.digit) * std::log2(static_cast<double>(base_));
            if (bits >= limits::label_bits) throw LimitExceeded{"no label has that digit: the limit is 2^24 bits"};
            place_value_ = integer_power(base_, *style.digit);
            return;
        }
        const auto extremes = sweep.extremes().value_or(std::pair<Integer, Integer>{});
        least_ = extremes.first;
        const Integer spread = extremes.second - least_;
        // Where the entries differ by under a millionth, the two scales look alike and logarithms lose the difference.
        logarithmic_ = style.logarithmic.value_or(sweep.table().has_power_headers()) &&
                       bit_length(spread) + 20 > bit_length(least_);
        shift_ = static_cast<long>(bit_length(spread));
        if (logarithmic_) least_logarithm_ = logarithm(least_);
        Integer scratch;
        if (!spread.is_zero()) full_height_ = height(extremes.second, scratch);
    }

    double operator()(const Integer& entry, Integer& scratch) const {
        if (!place_value_) return height(entry, scratch) / full_height_;
        mpz_fdiv_q(mpz(scratch), mpz(entry), mpz(*place_value_));
        return static_cast<double>(residue(scratch, base_)) / static_cast<double>(base_ - 1);
    }

private:
    static double logarithm(const Integer& n) {
        const auto shift = static_cast<long>(std::max<std::size_t>(bit_length(n), 64) - 64);
        return static_cast<double>(shift) + std::log2(1 + scaled_down(n, shift));
    }

    double height(const Integer& entry, Integer& scratch) const {
        if (logarithmic_) return logarithm(entry) - least_logarithm_;
        mpz_sub(mpz(scratch), mpz(entry), mpz(least_));
        return scaled_down(scratch, shift_);
    }

    Word base_;
    std::optional<Integer> place_value_;
    Integer least_;
    bool logarithmic_ = false;
    long shift_ = 0;
    double least_logarithm_ = 0;
    double full_height_ = 1;
};

} // namespace

void check_picture_entries(const Integer& entries) {
    if (entries <= limits::picture_entries) return;
    throw LimitExceeded{"a picture is limited to 2^26 entries, and this one has " + abbreviate(entries) +
                        "\ndraw a smaller window, such as 8192 by 8192"};
}

} // namespace detail

TablePicture draw_table(const Table& table, const TableWindow& window, const PictureStyle& style, const Job& job) {
    using detail::Sweep;
    const Sweep sweep{definition_of(table), window, Sweep::Order::rows, job};
    detail::check_picture_entries(Integer{sweep.size()});
    const detail::Shading shading{sweep, style};
    const auto colours = detail::colour_scale();

    TablePicture picture{sweep.width(), sweep.height(), {}};
    if (!table.has_columns()) std::swap(picture.width, picture.height);
    picture.pixels.assign(sweep.size(), detail::undefined_colour);
    const auto paint = [&](const Sweep::Block& block) {
        const detail::Numbers& entries = block.entries;
        Integer word;
        Integer scratch;
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (entries.is_missing(i)) continue;
            const double t =
                shading(entries.is_word(i) ? (word = entries.words()[i]) : entries.long_number(i), scratch);
            picture.pixels[block.first + i] = colours[std::lround(std::clamp(t, 0.0, 1.0) * detail::last_shade)];
        }
    };
    sweep.run("drawing", paint, [](const Sweep::Block&) {});
    return picture;
}

} // namespace nimbers
