// Conway polynomials, with the values of Frank Lübeck's table. Entry n - 1 of a list is the label of the polynomial
// of degree n without its leading term.

#include "models/fields/conway.hpp"

namespace nimbers::detail {
namespace {

constexpr Word conway_tails_2[] = {
    0x1,     0x3,         0x3,       0x3,         0x5,      0x1b,        0x3,      0x1d,       0x11,   0x6f,
    0x5,     0xeb,        0x1b,      0xa9,        0x35,     0x2d,        0x9,      0x1403,     0x27,   0x6f3,
    0x65,    0x1f61,      0x21,      0x1e6a9,     0x145,    0x45d3,      0x16ad,   0x20e5,     0x5,    0x328af,
    0x9,     0x8299,      0x3d49,    0x199f7,     0xca5,    0xda6163,    0x3f,     0x4727,     0x9ee5, 0xa5b12b,
    0x9,     0x47141a67,  0x59,      0x10b001b,   0x12d841, 0xb24001,    0x21,     0x2821d89,  0x55f,  0x380b7755,
    0x19241, 0x1ea2c493,  0x47,      0x5ea27a097, 0xe91,    0x244486b1d, 0x292d7f, 0xa7451deb, 0x7b,   0x3697464a113d,
    0x27,    0x17f3f7043, 0x1c38b1f, 0x247f43cb7};
constexpr Word conway_tails_3[] = {
    1, 8,     7,  56,      7,      179,    19, 593,     76,   2111,    19,   1064,     7,   49880,      13387, 6071,
    7, 74054, 19, 3451793, 132982, 469025, 31, 5152067, 1987, 3187967, 4375, 12132938, 163, 8101272725, 31,    1419071};
constexpr Word conway_tails_5[] = {3, 22, 18, 122, 23, 1152, 18, 722, 258, 11607, 18, 96837, 118, 467257, 6723, 779982};
constexpr Word conway_tails_7[] = {4,     45,     298, 276,      11,  4357,    46,     1683,
                                   14795, 144525, 11,  16043730, 298, 4223551, 704932, 27601682};
constexpr Word conway_tails_11[] = {9,    79,      31,  1080,      1219, 50052,    53,       112004,
                                    1186, 1258589, 119, 241335041, 86,   55954747, 18849631, 411563814};
constexpr Word conway_tails_13[] = {11,     158,     37, 665,        63,  23974,     50,        255231,
                                    362503, 2759616, 50, 1172260104, 167, 253553198, 184499443, 3239896038};

struct ConwayList {
    Word p;
    std::span<const Word> tails;
};

constexpr ConwayList conway_lists[] = {{2, conway_tails_2}, {3, conway_tails_3},   {5, conway_tails_5},
                                       {7, conway_tails_7}, {11, conway_tails_11}, {13, conway_tails_13}};

} // namespace

std::optional<Integer> conway_modulus(const Integer& p, const Integer& degree) {
    for (const ConwayList& list : conway_lists) {
        if (p != list.p || degree < 1 || degree > list.tails.size()) continue;
        return integer_power(list.p, low_word(degree)) + list.tails[low_word(degree) - 1];
    }
    return std::nullopt;
}

std::string describe_conway_table() {
    std::string text;
    for (const ConwayList& list : conway_lists) {
        text +=
            (text.empty() ? "conway(" : ", (") + std::to_string(list.p) + "," + std::to_string(list.tails.size()) + ")";
    }
    return text;
}

} // namespace nimbers::detail
