#include "kernels/binary/carryless.hpp"

#include "kernels/isa/memory.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>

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

/// For a longer than b.
void multiply_by_pieces(Words out, ConstWords a, ConstWords b) {
    std::fill_n(out.data(), a.size() + b.size(), 0);
    if (b.size() <= longest_by_words) {
        for (size_t i = 0; i < b.size(); ++i) kernel().carryless.add_multiple(&out[i], a.data(), a.size(), b[i]);
        return;
    }
    Scratch scratch{2 * b.size()};
    for (size_t at = 0; at < a.size(); at += b.size()) {
        const ConstWords piece = a.subspan(at, std::min(b.size(), a.size() - at));
        const Words term{scratch.words(), piece.size() + b.size()};
        multiply(term, piece, b);
        add(out.subspan(at), term);
    }
}

} // namespace

void multiply(Words out, ConstWords a, ConstWords b) {
    if (a.size() < b.size()) std::swap(a, b);
    if (a.size() == b.size() && !a.empty()) return multiply_balanced(out.data(), a.data(), b.data(), a.size());
    multiply_by_pieces(out, a, b);
}

void square(Words out, ConstWords a) {
    kernel().carryless.square(out.data(), a.data(), a.size());
}

void add(Words out, ConstWords a) {
    kernel().add(out.data(), out.data(), a.data(), a.size_bytes());
}

} // namespace nimbers::detail::gf2
