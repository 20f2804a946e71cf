// The levels of Conway's nimbers, on the kernels. Up to 32 bits a packed element is its label; from 64 bits up it is
// in the kernels' working form, so that a chain of operations changes basis only at its ends.

#include "field/towers/levels.hpp"

#include "kernels/binary/arrays.hpp"
#include "kernels/binary/bit_packing.hpp"
#include "kernels/binary/carryless.hpp"
#include "kernels/binary/tables.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/kernel.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>
#include <cstring>

namespace nimbers::detail {
namespace {

using std::size_t;

/// What follows from characteristic 2 alone.
class NimLevel : public LevelState {
public:
    void add(Out out, In a, In b, size_t count) const final { kernel().add(out, a, b, count * stride()); }
    void subtract(Out out, In a, In b, size_t count) const final { add(out, a, b, count); }
    void negate(Out out, In a, size_t count) const final { copy(out, a, count); }

protected:
    using LevelState::LevelState;
};

template <class T>
T packed_label(const std::byte* a, size_t index = 0) {
    T label;
    std::memcpy(&label, a + index * sizeof label, sizeof label);
    return label;
}

/// The label of an element of levels 0 to 5.
Word short_nim_label(const LevelState& level, const std::byte* a) {
    Word label = 0;
    level.decode_words(&label, a, 1);
    return label;
}

/// Splits and joins the levels up to 6, whose halves are packed as labels.
void split_nim_label(const LevelState& below, std::byte* low, std::byte* high, Word label) {
    const Word halves[] = {label & ((Word{1} << below.degree()) - 1), label >> below.degree()};
    below.encode_words(low, &halves[0], 1);
    below.encode_words(high, &halves[1], 1);
}

void join_nim_label(const LevelState& level, std::byte* out, const std::byte* low, const std::byte* high) {
    const LevelState& below = level.below();
    const Word label = short_nim_label(below, low) | short_nim_label(below, high) << below.degree();
    level.encode_words(out, &label, 1);
}

/// Levels 0 to 5. Those below 3 are subfields of GF(256), and use its arithmetic.
template <class T>
class ShortNimLevel final : public NimLevel {
public:
    ShortNimLevel(const Levels& tower, unsigned level) : NimLevel{tower, level, sizeof(T)} {}

    void encode(Out out, const Integer& label) const override { put(out, low_word(label)); }
    Integer decode(In a) const override { return Integer{packed_label<T>(a)}; }
    void encode_words(Out out, const Word* labels, size_t count) const override {
        for (size_t i = 0; i < count; ++i) put(out, labels[i], i);
    }
    void decode_words(Word* labels, In a, size_t count) const override {
        for (size_t i = 0; i < count; ++i) labels[i] = packed_label<T>(a, i);
    }

    void multiply(Out out, In a, In b, size_t count) const override { arrays().multiply(out, a, b, count); }
    void square(Out out, In a, size_t count) const override { multiply(out, a, a, count); }
    void invert(Out out, In a, size_t count) const override { invert_labels(out, a, sizeof(T), count); }
    void frobenius(Out out, In a, size_t steps, size_t count) const override {
        if (steps == 1) return square(out, a, count);
        const auto power = [steps](T label) { return word_frobenius(label, static_cast<unsigned>(steps)); };
        constexpr size_t worth_a_table = 32 * sizeof(T);
        if (count < worth_a_table) return map_labels(out, a, count, power);
        Word images[8 * sizeof(T)];
        for (size_t bit = 0; bit < 8 * sizeof(T); ++bit) images[bit] = power(T{1} << bit);
        WordMap map;
        map.assign(images, sizeof(T));
        map_labels(out, a, count, map);
    }

    void scale(Out out, In factor, In a, size_t count) const override { arrays().scale(out, factor, a, count); }
    void add_scaled(Out out, In factor, In a, size_t count) const override {
        arrays().add_scaled(out, factor, a, count);
    }
    void dot(Out out, In a, In b, size_t count) const override { arrays().dot(out, a, b, count); }
    bool convolve(Out out, In a, size_t a_count, In b, size_t b_count) const override {
        if (degree() != 1) return false;
        const size_t a_size = gf2::words_for(a_count);
        const size_t b_size = gf2::words_for(b_count);
        DigitScratch<Word> room{2 * (a_size + b_size)};
        Word* const bits = room.data();
        pack_bits(bits, a, a_count);
        pack_bits(bits + a_size, b, b_count);
        gf2::multiply({bits + a_size + b_size, a_size + b_size}, {bits, a_size}, {bits + a_size, b_size});
        unpack_bits(out, bits + a_size + b_size, a_count + b_count - 1);
        return true;
    }

    void multiply_one(Out out, In a, In b) const override {
        const T x = packed_label<T>(a), y = packed_label<T>(b);
        // Here a further call would cost as much as the product.
        if constexpr (sizeof(T) == 1) put(out, tables().product(x, y));
        if constexpr (sizeof(T) == 2) put(out, logarithms().product(x, y));
        if constexpr (sizeof(T) == 4) put(out, word_product(x, y));
    }
    void invert_one(Out out, In a) const override { put(out, word_inverse(packed_label<T>(a))); }
    bool sqrt_one(Out out, In a, const Job&) const override {
        put(out, word_sqrt(packed_label<T>(a)));
        return true;
    }

    void split(Out low, Out high, In a) const override { split_nim_label(below(), low, high, packed_label<T>(a)); }
    void join(Out out, In low, In high) const override { join_nim_label(*this, out, low, high); }
    void conjugate(Out out, In a) const override {
        const Word label = packed_label<T>(a);
        put(out, label ^ label >> degree() / 2);
    }

private:
    static const ArrayKernel& arrays() { return kernel().labels[sizeof(T) / 2]; }

    static void put(Out out, Word label, size_t index = 0) {
        const auto narrowed = static_cast<T>(label);
        std::memcpy(out + index * sizeof narrowed, &narrowed, sizeof narrowed);
    }

    template <class Map>
    static void map_labels(Out out, In a, size_t count, const Map& map) {
        for (size_t i = 0; i < count; ++i) put(out, map(packed_label<T>(a, i)), i);
    }
};

/// Levels 6 and up.
class LongNimLevel : public NimLevel {
public:
    LongNimLevel(const Levels& tower, unsigned level)
        : NimLevel{tower, level, sizeof(Word) << (level - 6)}, limbs_{size_t{1} << (level - 6)} {}

    void encode(Out out, const Integer& label) const final {
        const auto words = limbs(label);
        kernel().to_working(out, words.data(), words.size());
        std::fill(block(out) + words.size(), block(out) + limbs_, 0);
    }
    Integer decode(In a) const final {
        Integer label;
        kernel().to_labels(mpz_limbs_write(mpz(label), static_cast<mp_size_t>(limbs_)), a, limbs_);
        mpz_limbs_finish(mpz(label), static_cast<mp_size_t>(limbs_));
        return label;
    }
    void encode_words(Out out, const Word* labels, size_t count) const override {
        const Tables& t = tables();
        set_zero(out, count);
        for (size_t i = 0; i < count; ++i) block(out)[i * limbs_] = t.to_working(labels[i]);
    }

    void multiply(Out out, In a, In b, size_t count) const override {
        working::multiply(block(out), block(a), block(b), limbs_, count);
    }
    void square(Out out, In a, size_t count) const final { working::square(block(out), block(a), limbs_, count); }
    void invert(Out out, In a, size_t count) const final { working::invert_each(block(out), block(a), limbs_, count); }
    void frobenius(Out out, In a, size_t steps, size_t count) const final {
        working::frobenius(block(out), block(a), steps, limbs_, count);
    }

    void scale(Out out, In factor, In a, size_t count) const override {
        working::scale(block(out), block(factor), block(a), limbs_, count);
    }
    void add_scaled(Out out, In factor, In a, size_t count) const override {
        working::add_scaled(block(out), block(factor), block(a), limbs_, count);
    }
    void dot(Out out, In a, In b, size_t count) const override {
        working::dot(block(out), block(a), block(b), limbs_, count);
    }

    void multiply_one(Out out, In a, In b) const override { working::multiply(block(out), block(a), block(b), limbs_); }
    void invert_one(Out out, In a) const final { working::invert(block(out), block(a), limbs_); }
    bool sqrt_one(Out out, In a, const Job&) const final {
        working::sqrt(block(out), block(a), limbs_);
        return true;
    }

    void split(Out low, Out high, In a) const override {
        below().copy(low, a);
        below().copy(high, a + stride() / 2);
    }
    void join(Out out, In low, In high) const override {
        below().copy(out, low);
        below().copy(out + stride() / 2, high);
    }
    void conjugate(Out out, In a) const override {
        copy(out, a);
        below().add(out, out, out + stride() / 2, 1);
    }
    void include(Out out, const FieldState& lower, In a, size_t count) const final {
        if (lower.stride() < sizeof(Word)) return NimLevel::include(out, lower, a, count);
        set_zero(out, count);
        for (size_t i = 0; i < count; ++i) lower.copy(out + i * stride(), a + i * lower.stride());
    }

protected:
    static Word* block(Out a) { return reinterpret_cast<Word*>(a); }
    static const Word* block(In a) { return reinterpret_cast<const Word*>(a); }

private:
    size_t limbs_;
};

/// Level 6, where an element is one limb and every operation is one call of the kernel.
class LimbNimLevel final : public LongNimLevel {
public:
    explicit LimbNimLevel(const Levels& tower) : LongNimLevel{tower, 6} {}

    void encode_words(Out out, const Word* labels, size_t count) const override {
        kernel().to_working(out, labels, count);
    }
    void decode_words(Word* labels, In a, size_t count) const override { kernel().to_labels(labels, a, count); }

    void multiply(Out out, In a, In b, size_t count) const override { kernel().limbs.multiply(out, a, b, count); }
    void scale(Out out, In factor, In a, size_t count) const override { kernel().limbs.scale(out, factor, a, count); }
    void add_scaled(Out out, In factor, In a, size_t count) const override {
        kernel().limbs.add_scaled(out, factor, a, count);
    }
    void dot(Out out, In a, In b, size_t count) const override { kernel().limbs.dot(out, a, b, count); }
    void multiply_one(Out out, In a, In b) const override {
        *block(out) = kernel().multiply_limb(*block(a), *block(b));
    }

    void split(Out low, Out high, In a) const override {
        split_nim_label(below(), low, high, tables().to_labels(*block(a)));
    }
    void join(Out out, In low, In high) const override { join_nim_label(*this, out, low, high); }
    void conjugate(Out out, In a) const override { *block(out) = limb_frobenius(32)(*block(a)); }
};

class NimLevels final : public StandardLevels {
public:
    NimLevels() : StandardLevels{2} {}

private:
    std::unique_ptr<const LevelState> make_level(unsigned level) const override {
        if (level <= 3) return std::make_unique<ShortNimLevel<std::uint8_t>>(*this, level);
        if (level == 4) return std::make_unique<ShortNimLevel<std::uint16_t>>(*this, level);
        if (level == 5) return std::make_unique<ShortNimLevel<std::uint32_t>>(*this, level);
        if (level == 6) return std::make_unique<LimbNimLevel>(*this);
        return std::make_unique<LongNimLevel>(*this, level);
    }
};

} // namespace

const Levels& nim_levels() {
    static const Levels* const levels = new NimLevels;
    return *levels;
}

} // namespace nimbers::detail
