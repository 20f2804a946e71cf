#include "kernels/binary/bit_polynomial.hpp"

#include "kernels/isa/memory.hpp"
#include "kernels/kernel.hpp"

#include <algorithm>
#include <bit>

namespace nimbers::detail::gf2 {
namespace {

Bits without_zeros(Bits a) {
    a.resize(trimmed(a).size());
    return a;
}

/// Fills `out` from bit `first` of `a` on. Reads one word past those bits.
void copy_bits(Words out, const Word* a, size_t first) {
    a += first / 64;
    for (size_t i = 0; i < out.size(); ++i) out[i] = a[i] >> first % 64 | a[i + 1] << 1 << (63 - first % 64);
}

Bits without_leading_term(ConstWords a) {
    const size_t degree = length(a) - 1;
    Bits tail(a.begin(), a.end());
    tail[degree / 64] ^= Word{1} << degree % 64;
    return without_zeros(std::move(tail));
}

/// x^(deg f + precision) / f. Newton's step for an inverse g of f is g^2 f in characteristic 2.
Bits reciprocal(ConstWords f, size_t precision) {
    if (precision == 0) return {1};
    const size_t degree = length(f) - 1, known = precision / 2, kept = std::min(degree, precision);
    const Bits rough = reciprocal(f, known);
    Bits squared(2 * rough.size());
    square(squared, rough);
    return shifted_down(product(squared, shifted_down(f, degree - kept)), 2 * known + kept - precision);
}

DoubleWord first_two_words(const Bits& a) {
    return (a.empty() ? 0 : a[0]) | DoubleWord{a.size() < 2 ? 0 : a[1]} << 64;
}

} // namespace

ConstWords trimmed(ConstWords a) noexcept {
    while (!a.empty() && a.back() == 0) a = a.first(a.size() - 1);
    return a;
}

size_t length(ConstWords a) noexcept {
    a = trimmed(a);
    return a.empty() ? 0 : 64 * a.size() - static_cast<size_t>(std::countl_zero(a.back()));
}

Bits sum(ConstWords a, ConstWords b) {
    if (a.size() < b.size()) std::swap(a, b);
    Bits result(a.begin(), a.end());
    add(result, b);
    return without_zeros(std::move(result));
}

Bits product(ConstWords a, ConstWords b) {
    Bits result(a.size() + b.size());
    multiply(result, trimmed(a), trimmed(b));
    return without_zeros(std::move(result));
}

Bits shifted_down(ConstWords a, size_t count) {
    if (count / 64 >= a.size()) return {};
    Bits result(a.size() - count / 64);
    copy_bits(Words{result}.first(result.size() - 1), a.data(), count);
    result.back() = a.back() >> count % 64;
    return without_zeros(std::move(result));
}

Modulus::Factor::Factor(Bits bits) : bits_{std::move(bits)} {
    for (size_t i = 0; i < bits_.size(); ++i) {
        if (bits_[i] != 0) places_.push_back(i);
    }
    // A product costs as much as this many multiples by one word, or more.
    const size_t few = 2 + bits_.size() / 8;
    if (places_.size() > std::min<size_t>(few, 32)) places_ = {};
}

void Modulus::Factor::multiply(Word* out, ConstWords a, size_t unwanted) const {
    if (places_.empty()) return gf2::multiply({out, a.size() + bits_.size()}, a, bits_);
    std::fill(out + std::min(unwanted, a.size() + bits_.size()), out + a.size() + bits_.size(), 0);
    for (const size_t place : places_) {
        const size_t skipped = std::min(unwanted - std::min(unwanted, place + 1), a.size());
        kernel().carryless.add_multiple(out + place + skipped, a.data() + skipped, a.size() - skipped, bits_[place]);
    }
}

Modulus::Modulus(ConstWords f, size_t longest_step)
    : degree_{length(f) - 1}, step_{std::min(width(), longest_step)}, tail_{without_leading_term(f)},
      reciprocal_{without_leading_term(reciprocal(f, 64 * step_))} {}

/// Takes `a` from 64 quotient.size() bits above the degree down to its remainder, leaving the bits above that wrong.
/// The scratch has step + width words.
void Modulus::divide_step(Word* a, Words quotient, Word* scratch) const {
    copy_bits(quotient, a, degree_);
    reciprocal_.multiply(scratch, quotient, step_);
    for (size_t i = step_; i < quotient.size() + reciprocal_.bits().size(); ++i) quotient[i - step_] ^= scratch[i];
    tail_.multiply(scratch, quotient, 0);
    add({a, width()}, {scratch, std::min(width(), quotient.size() + tail_.bits().size())});
    if (degree_ % 64 != 0) a[degree_ / 64] &= (Word{1} << degree_ % 64) - 1;
}

/// `a` has width + 1 words more than the quotient.
void Modulus::divide_in_place(Words a, Words quotient) const {
    Scratch scratch{step_ + width()};
    for (size_t end = quotient.size(); end != 0;) {
        const size_t size = std::min(step_, end);
        end -= size;
        divide_step(&a[end], quotient.subspan(end, size), scratch.words());
    }
}

void Modulus::reduce(Words out, ConstWords a) const {
    a = trimmed(a);
    const size_t quotient_size = words_for(std::max(length(a), degree_) - degree_), size = quotient_size + width() + 1;
    Scratch scratch{size + quotient_size};
    const Words rest{scratch.words(), size};
    std::fill(std::copy(a.begin(), a.end(), rest.begin()), rest.end(), 0);
    divide_in_place(rest, {rest.data() + size, quotient_size});
    std::copy_n(rest.begin(), width(), out.begin());
}

/// Calls make_product(room, offset of the residue) for each residue of `out`.
template <class MakeProduct>
void Modulus::reduce_products(Words out, MakeProduct make_product) const {
    const size_t size = width();
    Scratch<4096> scratch{5 * size + 2};
    const Words whole{scratch.words(), 2 * size + 2}, quotient{whole.data() + whole.size(), size};
    whole[2 * size] = 0;
    for (size_t at = 0; at < out.size(); at += size) {
        make_product(whole, at);
        divide_step(whole.data(), quotient, quotient.data() + size);
        std::copy_n(whole.begin(), size, &out[at]);
    }
}

void Modulus::multiply(Words out, ConstWords a, ConstWords b) const {
    const size_t size = width();
    if (size > 2) {
        return reduce_products(
            out, [&](Words room, size_t at) { gf2::multiply(room, a.subspan(at, size), b.subspan(at, size)); });
    }
    const auto shift = static_cast<unsigned>(64 * size - degree_);
    ShortModulus f{{}, {}, shift};
    write(f.tail, 0, first_two_words(tail_.bits()) << shift);
    write(f.reciprocal, 0, first_two_words(reciprocal_.bits()));
    kernel().carryless.multiply_residues[size - 1](out.data(), a.data(), b.data(), out.size() >> (size - 1), f);
}

void Modulus::square(Words out, ConstWords a) const {
    if (width() <= 2) return multiply(out, a, a);
    reduce_products(out, [&](Words room, size_t at) { gf2::square(room, a.subspan(at, width())); });
}

Division divide(ConstWords a, ConstWords b) {
    a = trimmed(a);
    Bits rest(a.begin(), a.end());
    if (length(a) < length(b)) return {{}, std::move(rest)};
    if (length(b) == 1) return {std::move(rest), {}};
    Bits quotient(words_for(length(a) - length(b) + 1));
    const Modulus divisor{b, quotient.size()};
    rest.resize(quotient.size() + divisor.width() + 1);
    divisor.divide_in_place(rest, quotient);
    rest.resize(divisor.width());
    return {std::move(quotient), without_zeros(std::move(rest))};
}

} // namespace nimbers::detail::gf2
