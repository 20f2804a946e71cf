#include "field/products.hpp"
#include "field/tonelli_shanks.hpp"
#include "field/towers/digit_level.hpp"
#include "kernels/aligned_scratch.hpp"
#include "kernels/digits/digit_matrix.hpp"
#include "kernels/digits/digit_product.hpp"
#include "kernels/digits/digit_transform.hpp"

#include <nimbers/core/errors.hpp>

#include <algorithm>
#include <bit>
#include <vector>

namespace nimbers::detail {
namespace {

template <class Digit>
class PrimeTransform final : public Transform {
public:
    explicit PrimeTransform(const DigitTransform& plan)
        : Transform{plan.length(), plan.spectrum_size() * sizeof(double)}, plan_{plan} {}

    std::vector<std::size_t> lower_exponents() const override { return {0}; }

    void forward(Out spectrum, In coefficients, std::size_t count) const override {
        plan_.forward(reinterpret_cast<double*>(spectrum), reinterpret_cast<const Digit*>(coefficients), count);
    }

    void backward(Out coefficients, std::size_t first, std::size_t count, std::span<const In> left,
                  std::span<const In> right) const override {
        const double* factors[2][DigitTransform::most_terms];
        for (std::size_t i = 0; i < left.size(); ++i) {
            factors[0][i] = reinterpret_cast<const double*>(left[i]);
            factors[1][i] = reinterpret_cast<const double*>(right[i]);
        }
        const AlignedScratch<double> room{plan_.room_size()};
        plan_.backward(reinterpret_cast<Digit*>(coefficients), first, count, {factors[0], left.size()},
                       {factors[1], left.size()}, room.data());
    }

private:
    DigitTransform plan_;
};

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
    std::unique_ptr<const Transform> transform(const ProductShape& shape) const override {
        // Sharing saves about a third of the transforms.
        if (suits_schoolbook(modulus(), std::min(shape.left_count, shape.right_count) * 3 / 2)) return nullptr;
        const auto plan =
            DigitTransform::plan(modulus(), shape.length, shape.left_count, shape.right_count, shape.terms);
        return plan ? std::make_unique<PrimeTransform<Digit>>(*plan) : nullptr;
    }
    bool add_matrix_product(const MatrixProduct& m) const override {
        constexpr std::size_t least_depth = 4; // Below it, reducing once saves less than converting costs.
        if (m.depth < least_depth) return false;
        add_digit_matrix_product<Digit>(modulus(), {digits(m.sum), m.sum_pitch}, {digits(m.left), m.left_pitch},
                                        {digits(m.right), m.right_pitch}, m.rows, m.depth, m.columns);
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
