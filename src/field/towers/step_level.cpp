#include "field/products.hpp"
#include "field/towers/digit_level.hpp"
#include "kernels/digits/digit_product.hpp"
#include "kernels/digits/step_frobenius.hpp"
#include "kernels/digits/step_labels.hpp"
#include "kernels/scratch.hpp"

#include <algorithm>

namespace nimbers::detail {
namespace {

/// A level above 0, packed as StepRing describes. Inverses and roots descend through the norm to the level below.
template <class Digit>
class StepLevel final : public DigitLevel<Digit> {
    using Base = DigitLevel<Digit>;
    using Base::digits, Base::modulus, Base::ring;
    using In = FieldState::In;
    using Out = FieldState::Out;

public:
    using Base::degree;

    StepLevel(const Levels& tower, unsigned level, const StepRing& step_ring)
        : Base{tower, level, step_ring}, below_{&tower.level(level - 1)},
          labels_{step_ring, degree(), this->size() <= UINT32_MAX} {}

    Word product_cost() const override { return digit_product_cost(modulus(), degree()); }

    void encode(Out out, const Integer& label) const override {
        if (!fits_word(label)) return labels_.encode(digits(out), label);
        const Word word = low_word(label);
        encode_words(out, &word, 1);
    }
    Integer decode(In a) const override {
        if (!this->has_word_labels()) return labels_.decode(digits(a));
        Word word = 0;
        decode_words(&word, a, 1);
        return word;
    }
    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        labels_.encode_words(digits(out), labels, count);
    }
    void decode_words(Word* labels, In a, std::size_t count) const override {
        labels_.decode_words(labels, digits(a), count);
    }

    void multiply(Out out, In a, In b, std::size_t count) const override {
        ring().multiply(degree(), digits(out), digits(a), digits(b), count);
    }
    void multiply_one(Out out, In a, In b) const override { multiply(out, a, b, 1); }

    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const override {
        if (!suits_substitution(*this, a_count, b_count)) return false;
        ring().convolve(degree(), digits(out), digits(a), a_count, digits(b), b_count);
        return true;
    }

    void frobenius(Out out, In a, std::size_t steps, std::size_t count) const override {
        if (steps == 0) return this->copy(out, a, count);
        StepFrobenius<Digit>{ring(), degree(), steps}.apply(digits(out), digits(a), count);
    }

    void split(Out low, Out high, In a) const override {
        const Digit* const whole = digits(a);
        fill_by_blocks(digits(low), degree() / 2, [=](std::size_t i) { return whole[2 * i]; });
        fill_by_blocks(digits(high), degree() / 2, [=](std::size_t i) { return whole[2 * i + 1]; });
        // At level 1 the step is not w but w - a.
        if (degree() == 2) *digits(low) = multiply_add(whole[0], ring().offset, whole[1]);
    }

    void join(Out out, In low, In high) const override {
        Digit* const whole = digits(out);
        for (std::size_t i = 0, half = degree() / 2; i < half; ++i) {
            whole[2 * i] = digits(low)[i];
            whole[2 * i + 1] = digits(high)[i];
        }
        if (degree() == 2) whole[0] = multiply_add(whole[0], modulus().negate(ring().offset), whole[1]);
    }

    void conjugate(Out out, In a) const override {
        Halves halves{*this, a};
        below_->negate(halves.high, halves.high, 1);
        join(out, halves.low, halves.high);
    }

    void include(Out out, const FieldState& lower, In a, std::size_t count) const override {
        this->set_zero(out, count);
        const std::size_t gap = degree() / lower.degree();
        for (std::size_t i = 0; i < count * lower.degree(); ++i) digits(out)[i * gap] = digits(a)[i];
    }

    /// The conjugate divided by the norm. About three products.
    void invert_one(Out out, In a) const override {
        Halves halves{*this, a};
        const Out factor = halves.spare[0];
        relative_norm(factor, halves.low, halves.high, halves.spare[1]);
        below_->invert_one(factor, factor);
        below_->multiply_one(halves.low, halves.low, factor);
        below_->multiply_one(halves.high, halves.high, factor);
        below_->negate(halves.high, halves.high, 1);
        join(out, halves.low, halves.high);
    }

    /// With x the step, (r + s x)^2 = low + high x where r^2 = (low ± sqrt(norm)) / 2 and s = high / 2r.
    /// A non-square is found out on the way down, for the price of two products, so the whole costs O(log n) of them.
    bool sqrt_one(Out out, In a, const Job& job) const override {
        constexpr std::size_t reported_degree = 1 << 12; // Shorter roots take moments.
        if (degree() >= reported_degree) checkpoint(job, "a square root", 0);
        Halves halves{*this, a};
        if (below_->is_zero(halves.high)) {
            sqrt_from_below(out, halves, job);
            return true;
        }
        const auto [norm_root, r] = halves.spare;
        relative_norm(r, halves.low, halves.high, norm_root);
        if (!below_->sqrt_one(norm_root, r, job)) return false;

        // The two candidates multiply to (high x / 2)^2, so exactly one is a square below.
        below_->add(halves.low, halves.low, norm_root, 1);
        halve(halves.low);
        if (!below_->sqrt_one(r, halves.low, job)) {
            below_->subtract(halves.low, halves.low, norm_root, 1);
            below_->sqrt_one(r, halves.low, job);
        }
        below_->invert_one(halves.low, r);
        below_->multiply_one(halves.high, halves.high, halves.low);
        halve(halves.high);
        join(out, r, halves.high);
        return true;
    }

private:
    /// An element split in two, and room for two more elements of the level below.
    struct Halves {
        Halves(const StepLevel& level, In a)
            : scratch{2 * level.degree()}, low{reinterpret_cast<Out>(scratch.data())}, high{low + level.stride() / 2},
              spare{low + level.stride(), high + level.stride()} {
            level.split(low, high, a);
        }
        Halves(const Halves&) = delete;
        Halves& operator=(const Halves&) = delete;

        DigitScratch<Digit> scratch;
        Out low;
        Out high;
        std::array<Out, 2> spare;
    };

    Digit multiply_add(Word a, Word b, Word c) const noexcept {
        return static_cast<Digit>(modulus().reduce(a + b * c));
    }

    /// Halves an element of the level below.
    void halve(Out a) const {
        Base::Arrays::scale(modulus(), digits(a), static_cast<Digit>(modulus().p() / 2 + 1), digits(a), degree() / 2);
    }

    /// Multiplies an element of the level below by the square of the step: c at level 1, and above it that level's y.
    void multiply_by_step_squared(Out a) const {
        Digit* const coefficients = digits(a);
        const std::size_t size = degree() / 2;
        const Digit top = coefficients[size - 1];
        if (size == 1) {
            coefficients[0] = multiply_add(0, ring().non_residue, top);
            return;
        }
        std::copy_backward(coefficients, coefficients + size - 1, coefficients + size);
        coefficients[0] = multiply_add(0, ring().w_squared.low, top);
        coefficients[size / 2] = multiply_add(coefficients[size / 2], ring().w_squared.high, top);
    }

    /// low^2 - (high x)^2.
    void relative_norm(Out norm, In low, In high, Out spare) const {
        below_->multiply_one(norm, low, low);
        below_->multiply_one(spare, high, high);
        multiply_by_step_squared(spare);
        below_->subtract(norm, norm, spare, 1);
    }

    /// An element of the level below has a root there, or else its product with the non-square x^2 has.
    void sqrt_from_below(Out out, const Halves& halves, const Job& job) const {
        const auto [root, multiple] = halves.spare;
        if (below_->sqrt_one(root, halves.low, job)) return join(out, root, halves.high);
        below_->copy(multiple, halves.low);
        multiply_by_step_squared(multiple);
        below_->sqrt_one(root, multiple, job);
        below_->invert_one(root, root);
        below_->multiply_one(root, root, halves.low); // (low / root) x squares to low
        join(out, halves.high, root);
    }

    const LevelState* below_;
    StepLabels<Digit> labels_;
};

} // namespace

std::unique_ptr<const LevelState> make_step_level(const Levels& tower, unsigned level, const StepRing& ring) {
    if (has_byte_digits(ring)) return std::make_unique<StepLevel<std::uint8_t>>(tower, level, ring);
    return std::make_unique<StepLevel<std::uint32_t>>(tower, level, ring);
}

} // namespace nimbers::detail
