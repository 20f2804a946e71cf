#include "kernels/binary/carryless.hpp"

#include "kernels/binary/additive_fft.hpp"
#include "kernels/isa/memory.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail::gf2 {
namespace {

/// Up to this many words, a factor is quicker taken word by word than against pieces of its own length.
constexpr size_t longest_by_words = 3;

void multiply_balanced(Word* out, const Word* a, const Word* b, size_t size) {
    const CarrylessKernel& k = kernel().carryless;
    if (size <= longest_carryless_leaf) return k.multiply(out, a, b, size, nullptr);
    Scratch<8192> scratch{carryless_scratch(size)};
    k.multiply(out, a, b, size, scratch.words());
}

void multiply_by_words(Words out, ConstWords a, ConstWords b) {
    std::fill_n(out.data(), a.size() + b.size(), 0);
    for (size_t i = 0; i < b.size(); ++i) kernel().carryless.add_multiple(&out[i], a.data(), a.size(), b[i]);
}

/// Cuts `a` into pieces of `size` words.
void multiply_by_pieces(Words out, ConstWords a, ConstWords b, size_t size) {
    multiply(out, a.first(size), b);
    std::fill_n(out.data() + size + b.size(), a.size() - size, 0);
    Scratch scratch{std::min(size, a.size() - size) + b.size()};
    for (size_t at = size; at < a.size(); at += size) {
        const ConstWords piece = a.subspan(at, std::min(size, a.size() - at));
        const Words term{scratch.words(), piece.size() + b.size()};
        multiply(term, piece, b);
        add(out.subspan(at), term);
    }
}

/// The FFT's cost doubles at each power of two. So for short operands it pays only if the product nearly reaches one.
bool fft_pays(size_t longer, size_t shorter) {
    const size_t least = kernel().carryless.least_by_fft, size = longer + shorter;
    return shorter >= least && (longer >= 2 * least || 2 * size > 3 * std::bit_floor(size - 1));
}

/// Cuts `a` if it is far longer than `b`, or if two transforms of half the size will do.
void multiply_long_operands(Words out, ConstWords a, ConstWords b) {
    const size_t size = a.size() + b.size(), lower = std::bit_floor(size - 1);
    if (lower > 4 * b.size()) return multiply_by_pieces(out, a, b, std::bit_floor(4 * b.size()) - b.size());
    if (size - lower + b.size() <= lower) return multiply_by_pieces(out, a, b, lower - b.size());
    multiply_by_fft(out, a, b);
}

} // namespace

void multiply(Words out, ConstWords a, ConstWords b) {
    if (a.size() < b.size()) std::swap(a, b);
    if (fft_pays(a.size(), b.size())) return multiply_long_operands(out, a, b);
    if (a.size() == b.size() && !a.empty()) return multiply_balanced(out.data(), a.data(), b.data(), a.size());
    if (b.size() <= longest_by_words) return multiply_by_words(out, a, b);
    multiply_by_pieces(out, a, b, b.size());
}

void square(Words out, ConstWords a) {
    kernel().carryless.square(out.data(), a.data(), a.size());
}

void add(Words out, ConstWords a) {
    kernel().add(out.data(), out.data(), a.data(), a.size_bytes());
}

} // namespace nimbers::detail::gf2
