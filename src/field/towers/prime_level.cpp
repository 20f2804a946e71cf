#include "field/tonelli_shanks.hpp"
#include "field/towers/digit_level.hpp"
#include "kernels/digits/digit_product.hpp"

#include <nimbers/core/errors.hpp>

#include <algorithm>
#include <bit>
#include <vector>

namespace nimbers::detail {
namespace {

/// GF(p): an element is its label.
template <class Digit>
class OddPrimeLevel final : public DigitLevel<Digit> {
    using Base = DigitLevel<Digit>;
    using Base::digits, Base::modulus, Base::ring;
    using typename Base::Arrays;
    using In = FieldState::In;
    using Out = FieldState::Out;

public:
    OddPrimeLevel(const Levels& tower, const StepRing& step_ring) : Base{tower, 0, step_ring} {
        if constexpr (sizeof(Digit) == 1) {
            for (Word a = 0; a < modulus().p(); ++a) inverses_.push_back(static_cast<Digit>(modulus().invert(a)));
        }
    }

    Word product_cost() const override { return 1; }

    void encode(Out out, const Integer& label) const override { *digits(out) = static_cast<Digit>(low_word(label)); }
    Integer decode(In a) const override { return *digits(a); }
    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        fill_by_blocks(digits(out), count, [=](std::size_t i) { return labels[i]; });
    }
    void decode_words(Word* labels, In a, std::size_t count) const override { std::copy_n(digits(a), count, labels); }

    void multiply(Out out, In a, In b, std::size_t count) const override {
        Arrays::multiply(modulus(), digits(out), digits(a), digits(b), count);
    }
    void multiply_one(Out out, In a, In b) const override {
        *digits(out) = static_cast<Digit>(modulus().multiply(*digits(a), *digits(b)));
    }
    void frobenius(Out out, In a, std::size_t, std::size_t count) const override { this->copy(out, a, count); }

    void scale(Out out, In factor, In a, std::size_t count) const override {
        Arrays::scale(modulus(), digits(out), *digits(factor), digits(a), count);
    }
    void add_scaled(Out out, In factor, In a, std::size_t count) const override {
        Arrays::add_scaled(modulus(), digits(out), *digits(factor), digits(a), count);
    }
    void dot(Out out, In a, In b, std::size_t count) const override {
        *digits(out) = Arrays::dot(modulus(), digits(a), digits(b), count);
    }

    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const override {
        multiply_digits(modulus(), digits(out), {digits(a), a_count}, {digits(b), b_count});
        return true;
    }

    void invert(Out out, In a, std::size_t count) const override {
        if (inverses_.empty()) return Base::invert(out, a, count);
        std::transform(digits(a), digits(a) + count, digits(out),
                       [table = inverses_.data()](Digit x) { return table[x]; });
    }
    void invert_one(Out out, In a) const override {
        *digits(out) = inverses_.empty() ? static_cast<Digit>(modulus().invert(*digits(a))) : inverses_[*digits(a)];
    }

    /// Tonelli and Shanks on bare words, since a root at degree n comes down to n of these.
    bool sqrt_one(Out out, In a, const Job&) const override {
        const DigitModulus& m = modulus();
        const auto twos = static_cast<std::size_t>(std::countr_zero(m.p() - 1));
        const Word odd = (m.p() - 1) >> twos;
        const Word start = m.power(*digits(a), odd / 2);
        Word root = m.multiply(start, *digits(a));
        if (const Word error = m.multiply(start, root); error > 1) {
            const auto multiply = [&m](Word& x, Word y) { x = m.multiply(x, y); };
            if (!correct_square_root(root, error, m.power(ring().non_residue, odd), twos, Word{1}, multiply))
                return false;
        }
        *digits(out) = static_cast<Digit>(root);
        return true;
    }

    void split(Out, Out, In) const override { throw_nothing_below(); }
    void join(Out, In, In) const override { throw_nothing_below(); }

private:
    [[noreturn]] void throw_nothing_below() const { throw DomainError{this->name() + " has no level below it"}; }

    std::vector<Digit> inverses_; ///< Only for primes below 256.
};

} // namespace

std::unique_ptr<const LevelState> make_prime_level(const Levels& tower, const StepRing& ring) {
    if (has_byte_digits(ring)) return std::make_unique<OddPrimeLevel<std::uint8_t>>(tower, ring);
    return std::make_unique<OddPrimeLevel<std::uint32_t>>(tower, ring);
}

} // namespace nimbers::detail
