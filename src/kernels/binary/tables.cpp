#include "kernels/binary/tables.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <mutex>
#include <utility>

namespace nimbers::detail {
namespace {

/// A linear map, as the image of each bit.
template <std::size_t Bits>
using BitImages = std::array<Word, Bits>;

template <std::size_t Bits, class Map>
BitImages<Bits> bit_images(Map map) {
    BitImages<Bits> images{};
    for (std::size_t i = 0; i < Bits; ++i) images[i] = map(Word{1} << i);
    return images;
}

template <std::size_t Bits>
Word apply_images(const BitImages<Bits>& images, Word a) {
    Word image = 0;
    for (; a != 0; a &= a - 1) image ^= images[std::countr_zero(a)];
    return image;
}

/// The inverse of a bijective map, by Gauss-Jordan elimination.
template <std::size_t Bits>
BitImages<Bits> inverse_images(BitImages<Bits> images) {
    auto sources = bit_images<Bits>([](Word a) { return a; });
    for (std::size_t i = 0; i < Bits; ++i) {
        std::size_t pivot = i;
        while ((images[pivot] >> i & 1) == 0) ++pivot;
        std::swap(images[i], images[pivot]);
        std::swap(sources[i], sources[pivot]);
        for (std::size_t j = 0; j < Bits; ++j) {
            const Word mask = j == i ? 0 : -(images[j] >> i & 1);
            images[j] ^= images[i] & mask;
            sources[j] ^= sources[i] & mask;
        }
    }
    return sources;
}

/// Writes the images of all 2^bits combinations.
template <class T>
void tabulate_span(T* table, const Word* images, unsigned bits) {
    table[0] = 0;
    for (unsigned bit = 0; bit < bits; ++bit) {
        const auto image = static_cast<T>(images[bit]);
        const std::size_t filled = std::size_t{1} << bit;
        for (std::size_t i = 0; i < filled; ++i) table[filled + i] = table[i] ^ image;
    }
}

/// Conway's recursion on labels of `bits` bits, down to single bits or, once they exist, to the tables of GF(256).
Word recursive_product(Word a, Word b, unsigned bits) {
    if (bits == 1 || a == 0 || b == 0) return a & b;
    if (bits == 8 && shared_tables.log[0] != 0) return shared_tables.product(a, b);
    const unsigned half = bits / 2;
    const Word mask = (Word{1} << half) - 1;
    const Word low = recursive_product(a & mask, b & mask, half);
    const Word high = recursive_product(a >> half, b >> half, half);
    const Word sum = recursive_product((a ^ a >> half) & mask, (b ^ b >> half) & mask, half);
    return (low ^ recursive_product(high, Word{1} << (half - 1), half)) | (low ^ sum) << half;
}

template <std::size_t Bits>
BitImages<Bits> product_images(Word factor) {
    return bit_images<Bits>([&](Word a) { return recursive_product(a, factor, Bits); });
}

NibbleMap nibble_map(const BitImages<8>& images) {
    NibbleMap map{};
    tabulate_span(map.low, images.data(), 4);
    tabulate_span(map.high, images.data() + 4, 4);
    return map;
}

BitMatrix bit_matrix(const BitImages<8>& images) {
    BitMatrix matrix = 0;
    for (unsigned j = 0; j < 8; ++j) {
        // The product lays copies of the byte nine bits apart, which leaves bit 7 - k at the top of byte k.
        matrix |= (images[j] * 0x8040201008040201 >> 7 & 0x0101010101010101) << j;
    }
    return matrix;
}

void build_byte_tables(Tables& t) {
    constexpr Word byte_generator = 18;
    const auto times_generator = product_images<8>(byte_generator);
    Word power = 1;
    for (std::uint16_t i = 0; i < 255; ++i, power = apply_images(times_generator, power)) {
        t.exp[i] = t.exp[i + 255] = static_cast<std::uint8_t>(power);
        t.log[power] = i;
    }
    t.log[0] = 511;
    for (unsigned a = 1; a < 256; ++a) {
        t.inverse[a] = t.exp[255 - t.log[a]];
        const auto images = product_images<8>(a);
        t.nibble_scale[a] = nibble_map(images);
        t.matrix_scale[a] = bit_matrix(images);
    }
    // GF(16) holds every 17th power.
    t.nibbles.log[0] = 0xc0;
    for (std::uint8_t i = 0; i < 15; ++i) {
        const std::uint8_t nibble = t.exp[17 * i];
        t.nibbles.log[nibble] = i;
        t.nibbles.exp_low[i] = nibble | nibble << 4;
        t.nibbles.exp_high[i] = t.nibble_scale[8].low[nibble];
        t.nibbles.exp_sum[i] = nibble << 4;
    }
}

void build_basis_change(const BitImages<64>& images, WordMap& map, ByteMaps& bytes) {
    map.assign(images.data());
    for (unsigned j = 0; j < 8; ++j) {
        for (unsigned i = 0; i < 8; ++i) {
            const auto part = bit_images<8>([&](Word a) { return map.images[j][a] >> 8 * i & 0xff; });
            bytes.matrices[j][i] = bit_matrix(part);
            bytes.nibbles[j][i] = nibble_map(part);
        }
    }
    for (unsigned j = 0; j < 2; ++j) {
        for (unsigned k = 0; k < 11; ++k) {
            for (std::uint32_t bits = 0; bits < 8; ++bits) {
                const Word image = map(Word{bits << 3 * k} << 32 * j);
                for (unsigned i = 0; i < 2; ++i)
                    bytes.triples[j][k][i][bits] = static_cast<std::uint32_t>(image >> 32 * i);
            }
        }
    }
}

void build_word_tables(Tables& t) {
    const auto times_t = product_images<64>(Word{1} << 63);
    BitImages<64> powers{1};
    BitImages<64> overflows{limb_modulus};
    for (unsigned i = 1; i < 64; ++i) {
        powers[i] = apply_images(times_t, powers[i - 1]);
        overflows[i] = overflows[i - 1] << 1 ^ (overflows[i - 1] >> 63) * limb_modulus;
    }
    build_basis_change(powers, t.to_labels, t.bytes_to_labels);
    build_basis_change(inverse_images(powers), t.to_working, t.bytes_to_working);
    t.overflow.assign(overflows.data());
    std::ranges::fill(t.moduli, limb_modulus);
    std::ranges::fill(t.reciprocals, limb_reciprocal);

    const auto squares = bit_images<64>([](Word a) { return recursive_product(a, a, 64); });
    t.square.assign(squares.data());
    t.sqrt.assign(inverse_images(squares).data());
}

void build_aes_tables(Tables& t) {
    constexpr Word aes_root = 96; // of x^8 + x^4 + x^3 + x + 1
    BitImages<8> from_aes{1};
    for (unsigned i = 1; i < 8; ++i) from_aes[i] = recursive_product(from_aes[i - 1], aes_root, 8);
    const auto to_aes = inverse_images(from_aes);
    t.from_aes = bit_matrix(from_aes);
    t.to_aes = bit_matrix(to_aes);
    t.aes_h = to_aes[7] * 0x0101010101010101;

    for (unsigned i = 0; i < 8; ++i) {
        for (unsigned j = 0; j < 8; ++j) {
            const auto spread = [&](Word(&table)[8][8], Word label) {
                for (unsigned k = 0; k < 8; ++k)
                    table[(k - i) % 8][j] |= apply_images(to_aes, label >> 8 * k & 0xff) << 8 * k;
            };
            const Word product = recursive_product(Word{1} << 8 * i, Word{1} << 8 * j, 64);
            spread(t.aes_products, product);
            spread(t.aes_products_times_h, recursive_product(product, Word{1} << 63, 64));
        }
    }
}

void build_logarithm_tables(Logarithms& t) {
    constexpr Word generator = 258;
    constexpr unsigned period = 0xffff;
    std::uint16_t times_generator[2][256];
    const auto generator_images = product_images<16>(generator);
    const auto h_images = product_images<16>(0x8000);
    for (unsigned i = 0; i < 2; ++i) {
        tabulate_span(times_generator[i], &generator_images[8 * i], 8);
        tabulate_span(t.times_h[i], &h_images[8 * i], 8);
    }
    std::uint16_t power = 1;
    for (std::uint16_t i = 0; i < period; ++i) {
        t.exp[i] = t.exp[i + period] = power;
        t.log[power] = i;
        power = times_generator[0][power & 0xff] ^ times_generator[1][power >> 8];
    }
    const auto images = bit_images<32>([](Word a) { return recursive_product(shared_tables.square(a), 1U << 31, 32); });
    for (unsigned i = 0; i < 4; ++i) tabulate_span(t.square_times_h[i], &images[8 * i], 8);
}

} // namespace

constinit Tables shared_tables{};
constinit std::atomic<const Logarithms*> built_logarithms{nullptr};

void WordMap::assign(const Word* bit_images, unsigned bytes) noexcept {
    for (unsigned i = 0; i < bytes; ++i) tabulate_span(images[i], bit_images + 8 * i, 8);
}

void prepare_tables() {
    [[maybe_unused]] static const bool built = [] {
        build_byte_tables(shared_tables);
        build_word_tables(shared_tables);
        build_aes_tables(shared_tables);
        return true;
    }();
}

const Logarithms& build_logarithms() {
    kernel();
    static Logarithms storage;
    [[maybe_unused]] static const bool built = (build_logarithm_tables(storage), true);
    built_logarithms.store(&storage, std::memory_order_release);
    return storage;
}

const WordMap& limb_frobenius(std::size_t steps) {
    static WordMap maps[64];
    static constinit std::atomic<bool> built[64]{};
    static constinit std::mutex building;
    if (built[steps].load(std::memory_order_acquire)) return maps[steps];
    const Kernel& k = kernel();
    const std::scoped_lock lock{building};
    if (!built[steps]) {
        Word image_of_t = 2;
        for (std::size_t i = 0; i < steps; ++i) image_of_t = k.multiply_limb(image_of_t, image_of_t);
        BitImages<64> images{1};
        for (unsigned i = 1; i < 64; ++i) images[i] = k.multiply_limb(images[i - 1], image_of_t);
        maps[steps].assign(images.data());
        built[steps] = true;
    }
    return maps[steps];
}

const FftTables& fft_tables() {
    static const FftTables built = [] {
        const auto times = kernel().multiply_limb;
        // x^2 + x sends 1 to zero, and misses t, whose trace is 1. Sending 1 to t makes it bijective.
        const auto solve = inverse_images(bit_images<64>([&](Word x) { return x == 1 ? 2 : times(x, x) ^ x; }));
        BitImages<64> cantor{1}, products{1};
        for (std::size_t k = 1; k < 64; ++k) cantor[k] = apply_images(solve, cantor[k - 1]);
        for (std::size_t j = 1; j < 64; ++j)
            products[j] = times(products[j & (j - 1)], cantor[32 - std::countr_zero(j)]);
        FftTables t;
        t.points.assign(cantor.data());
        for (Word j = 0; j < FftTables::twiddles; ++j) t.even_points[j] = t.points(2 * j);
        t.enter.assign(products.data());
        t.leave.assign(inverse_images(products).data());
        return t;
    }();
    return built;
}

} // namespace nimbers::detail
