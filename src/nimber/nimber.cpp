#include <nimbers/nimber/nimber.hpp>

#include "core/power.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/isa/memory.hpp"

#include <nimbers/core/label.hpp>

#include <algorithm>
#include <bit>
#include <vector>

namespace nimbers {
namespace {

using detail::Word;
using Limbs = std::span<const Word>;

Limbs limbs_of(const Nimber& a) {
    return detail::NimberAccess::limbs(a);
}

/// Writes a label in the working form, padded to `size` limbs.
void enter_working_form(Word* out, Limbs label, std::size_t size) {
    detail::kernel().to_working(out, label.data(), label.size());
    std::fill(out + label.size(), out + size, 0);
}

Nimber leave_working_form(const Word* working, std::size_t size) {
    return detail::NimberAccess::from_limbs(size,
                                            [&](Word* label) { detail::kernel().to_labels(label, working, size); });
}

/// The shorter operand lies in a subfield, and so scales each block of the longer one.
[[gnu::noinline]] Nimber multiply_labels(Limbs longer, Limbs shorter) {
    if (longer.size() < shorter.size()) std::swap(longer, shorter);
    const std::size_t size = std::bit_ceil(shorter.size());
    const std::size_t total = (longer.size() + size - 1) & -size;
    detail::Scratch scratch{total + size};
    Word* const blocks = scratch.words();
    Word* const factor = blocks + total;
    enter_working_form(blocks, longer, total);
    enter_working_form(factor, shorter, size);
    detail::working::scale(blocks, factor, blocks, size, total >> std::countr_zero(size));
    return leave_working_form(blocks, total);
}

// The next two rely on short labels being padded with zeros.

[[gnu::noinline]] Nimber multiply_double_words(const Word* a, const Word* b) {
    const auto whole = [](const Word* limbs) { return limbs[0] | detail::DoubleWord{limbs[1]} << 64; };
    return Nimber{detail::word_product(whole(a), whole(b))};
}

template <std::size_t Size>
Nimber multiply_whole(void (*multiply)(Word*, const Word*, const Word*), const Word* a, const Word* b) {
    return detail::NimberAccess::from_limbs(Size, [=](Word* out) { multiply(out, a, b); });
}

/// Applies `on_word` to a nimber below 2^64, and otherwise on_block(block, size) in place in its least level.
template <class OnWord, class OnBlock>
Nimber transform_nimber(const Nimber& a, OnWord on_word, OnBlock on_block) {
    const Limbs label = limbs_of(a);
    if (label.size() == 1) return on_word(Nimber64{label[0]});
    const std::size_t size = std::bit_ceil(label.size());
    detail::Scratch block{size};
    enter_working_form(block.words(), label, size);
    on_block(block.words(), size);
    return leave_working_form(block.words(), size);
}

void raise_block(Word* block, std::size_t size, const Integer& exponent) {
    namespace working = detail::working;
    using Block = std::vector<Word>;
    const std::size_t bits = 64 * size;
    const detail::PowerPlan plan = detail::plan_power(exponent, 2, bits, detail::karatsuba_cost(bits));
    if (plan.magnitude.is_zero()) {
        std::fill_n(block, size, 0);
        block[0] = 1;
        return;
    }
    if (plan.invert) working::invert(block, block, size);
    const Block power = detail::positive_power(
        Block(block, block + size), detail::limbs(plan.magnitude),
        [size](Block& x, const Block& y) { working::multiply(x.data(), x.data(), y.data(), size); },
        [size](Block& x) { working::square(x.data(), x.data(), size); });
    working::frobenius(block, power.data(), plan.frobenius_steps, size);
}

} // namespace

void Nimber::assign(const Integer& label) {
    detail::check_label(label);
    const Limbs source = detail::limbs(label);
    limbs_ = {std::max<std::size_t>(source.size(), 1), [&](Word* out) { std::ranges::copy(source, out); }};
}

Nimber Nimber::parse(std::string_view text) {
    if (const auto word = detail::parse_decimal_word(text)) return Nimber{*word};
    return Nimber{parse_label(text)};
}

Nimber& Nimber::add_long(const Nimber& other) {
    if (limbs_.size() < other.limbs_.size()) return *this = other + *this;
    mpn_xor_n(limbs_.data(), limbs_.data(), other.limbs_.data(), static_cast<mp_size_t>(other.limbs_.size()));
    limbs_.trim();
    return *this;
}

Nimber Nimber::multiply_long(const Nimber& a, const Nimber& b) {
    const Limbs x = limbs_of(a), y = limbs_of(b);
    const std::size_t size = std::max(x.size(), y.size());
    if (size <= 2) return multiply_double_words(x.data(), y.data());
    if (size <= detail::LabelLimbs::most_near)
        return multiply_whole<4>(detail::kernel().multiply_256, x.data(), y.data());
    if (x.size() == 8 && y.size() == 8) return multiply_whole<8>(detail::kernel().multiply_512, x.data(), y.data());
    return multiply_labels(x, y);
}

Nimber operator/(const Nimber& a, const Nimber& b) {
    return a * inverse(b);
}

std::ostream& operator<<(std::ostream& stream, const Nimber& a) {
    return detail::write_label(stream, a.value());
}

Nimber inverse(const Nimber& a) {
    return transform_nimber(
        a, [](Nimber64 w) { return inverse(w); },
        [](Word* block, std::size_t size) { detail::working::invert(block, block, size); });
}

Nimber square(const Nimber& a) {
    return transform_nimber(
        a, [](Nimber64 w) { return square(w); },
        [](Word* block, std::size_t size) { detail::working::square(block, block, size); });
}

Nimber sqrt(const Nimber& a) {
    return transform_nimber(
        a, [](Nimber64 w) { return sqrt(w); },
        [](Word* block, std::size_t size) { detail::working::sqrt(block, block, size); });
}

std::optional<Nimber> try_sqrt(const Nimber& a) {
    return sqrt(a);
}

Nimber pow(const Nimber& a, const detail::IntegerArgument& exponent) {
    return transform_nimber(
        a, [&](Nimber64 w) { return pow(w, *exponent); },
        [&](Word* block, std::size_t size) { raise_block(block, size, *exponent); });
}

Nimber frobenius(const Nimber& a, const detail::IntegerArgument& steps) {
    return transform_nimber(
        a, [&](Nimber64 w) { return frobenius(w, detail::residue(*steps, 64)); },
        [&](Word* block, std::size_t size) {
            detail::working::frobenius(block, block, detail::residue(*steps, 64 * size), size);
        });
}

Nimber times(const detail::IntegerArgument& count, const Nimber& a) {
    return detail::residue(*count, 2) == 0 ? Nimber{} : a;
}

Nimber mex(std::span<const Nimber> values) {
    std::vector<bool> seen(values.size());
    for (const Nimber& a : values) {
        if (const Limbs label = limbs_of(a); label.size() == 1 && label[0] < seen.size()) seen[label[0]] = true;
    }
    return Nimber{detail::least_unseen(seen, 64)};
}

} // namespace nimbers
