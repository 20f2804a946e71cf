// A field on a user's own product. A packed element is the words of its label.

#include <nimbers/models/custom_field.hpp>

#include <nimbers/core/digit_group.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/models/limits.hpp>

#include "core/digit_radix.hpp"
#include "core/power.hpp"
#include "field/arrays.hpp"
#include "field/stride.hpp"
#include "kernels/kernel.hpp"
#include "models/fields/custom_check.hpp"
#include "models/fields/extension_field.hpp"

#include <algorithm>

namespace nimbers {
namespace detail {
namespace {

class CustomState final : public FieldState {
public:
    CustomState(Word p, std::size_t degree, std::size_t width, LabelProduct product, CustomField::Batches batches)
        : FieldState{p, degree, width * sizeof(Word)}, width_{width}, last_(width), product_{std::move(product)},
          batches_{std::move(batches)} {
        std::ranges::copy(limbs(size() - 1), last_.begin());
    }

    std::string name() const override {
        return "custom(" + std::to_string(characteristic()) + "," + std::to_string(degree()) + ")";
    }
    /// Nothing is known of the product. One of Integers is taken to be a loop over the digits.
    Word product_cost() const override { return product_.of_words ? 1 : degree() * width_; }

    void encode(Out out, const Integer& label) const override {
        set_zero(out);
        std::ranges::copy(limbs(label), words(out).begin());
    }
    Integer decode(In a) const override { return from_limbs(words(a)); }
    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        set_zero(out, count);
        for (std::size_t i = 0; i < count; ++i) words(out + i * stride()).front() = labels[i];
    }
    void decode_words(Word* labels, In a, std::size_t count) const override {
        std::ranges::copy(words(a, count), labels);
    }

    void add(Out out, In a, In b, std::size_t count) const override { add_multiple(out, a, 1, b, count); }
    void subtract(Out out, In a, In b, std::size_t count) const override {
        add_multiple(out, a, characteristic() - 1, b, count);
    }

    void multiply_one(Out out, In a, In b) const override {
        if (product_.of_words) {
            const Word product = product_.of_words(words(a).front(), words(b).front());
            if (product > last_.front()) throw_no_label(product, decode(a), decode(b));
            words(out).front() = product;
        } else {
            const Integer product = product_.of_integers(decode(a), decode(b));
            if (product.sign() < 0 || product >= size()) throw_no_label(product, decode(a), decode(b));
            encode(out, product);
        }
    }
    void multiply(Out out, In a, In b, std::size_t count) const override {
        if (!batches_.multiply || count == 1) {
            for (std::size_t at = 0; at < count * stride(); at += stride()) multiply_one(out + at, a + at, b + at);
            return;
        }
        run_batch(out, count, [&](std::span<Word> results, std::size_t at, std::size_t n) {
            batches_.multiply(results, words(a + at, n), words(b + at, n));
        });
    }
    void scale(Out out, In factor, In a, std::size_t count) const override {
        if (!batches_.scale) return FieldState::scale(out, factor, a, count);
        run_batch(out, count, [&](std::span<Word> results, std::size_t at, std::size_t n) {
            batches_.scale(results, words(factor), words(a + at, n));
        });
    }

    void invert(Out out, In a, std::size_t count) const override {
        bool has_zero = false;
        for (std::size_t i = 0; i < count && !has_zero; ++i) has_zero = is_zero(a + i * stride());
        if (!batches_.invert || has_zero) return FieldState::invert(out, a, count);
        run_batch(out, count, [&](std::span<Word> results, std::size_t at, std::size_t n) {
            batches_.invert(results, words(a + at, n));
        });
    }
    /// a^(q - 2), unless there is a batch for it.
    void invert_one(Out out, In a) const override {
        if (is_zero(a)) throw_no_field(*this); // A product of nonzero elements was zero.
        if (batches_.invert) return invert(out, a, 1);
        Storage value{stride()};
        copy(value.data(), a);
        const auto times = [this](Storage& x, const Storage& y) { multiply_one(x.data(), x.data(), y.data()); };
        const Integer exponent = std::max(size() - 2, Integer{1});
        const Storage inverse = positive_power(value, limbs(exponent), times, [&](Storage& x) { times(x, x); });
        times(value, inverse);
        if (decode(value.data()) != 1) throw_no_field(*this);
        copy(out, inverse.data());
    }

private:
    std::span<Word> words(Out a) const noexcept { return {reinterpret_cast<Word*>(a), width_}; }
    std::span<const Word> words(In a, std::size_t count = 1) const noexcept {
        return {reinterpret_cast<const Word*>(a), count * width_};
    }

    /// out[i] = a[i] + factor * b[i], digit by digit.
    void add_multiple(Out out, In a, Word factor, In b, std::size_t count) const {
        if (characteristic() == 2) return kernel().add(out, a, b, count * stride());
        const Radix radix{characteristic()};
        for (std::size_t at = 0; at < count * stride(); at += stride()) {
            if (width_ == 1) {
                words(out + at)[0] = static_cast<Word>(radix.add_multiple(words(a + at)[0], factor, words(b + at)[0]));
            } else {
                const DigitGroup group{characteristic()};
                const Integer x = decode(a + at);
                encode(out + at, factor == 1 ? group.add(x, decode(b + at)) : group.subtract(x, decode(b + at)));
            }
        }
    }

    /// Calls batch(room for results, offset in bytes, count) on pieces of an array, and stores the results if they are
    /// labels.
    template <class Batch>
    void run_batch(Out out, std::size_t count, Batch batch) const {
        std::vector<Word> room(piece_length(stride(), count) * width_);
        for_each_piece(count, room.size() / width_, [&](std::size_t first, std::size_t n) {
            batch(std::span{room}.first(n * width_), first * stride(), n);
            for (std::size_t at = 0; at < n * width_; at += width_) {
                if (mpn_cmp(&room[at], last_.data(), static_cast<mp_size_t>(width_)) <= 0) continue;
                throw_no_label("a batch gave " + abbreviate(from_limbs({&room[at], width_})));
            }
            std::memcpy(out + first * stride(), room.data(), n * stride());
        });
    }

    [[noreturn]] void throw_no_label(const Integer& product, const Integer& a, const Integer& b) const {
        throw_no_label(abbreviate(a) + " * " + abbreviate(b) + " gave " + abbreviate(product));
    }
    [[noreturn]] void throw_no_label(const std::string& what) const {
        throw LabelOutsideField{"the product is no field's: " + what + ", but the labels of " + name() + " are 0 to " +
                                abbreviate(size() - 1)};
    }

    std::size_t width_;
    std::vector<Word> last_; ///< The greatest label.
    LabelProduct product_;
    CustomField::Batches batches_;
};

} // namespace
} // namespace detail

detail::Parent CustomField::make(const Integer& p, const Integer& degree, detail::LabelProduct product,
                                 Batches batches) {
    using namespace detail;
    const Word prime = PrimeField{p}.characteristic();
    if (degree < 1) throw DomainError{"no field has degree " + abbreviate(degree) + ": degrees start at 1"};
    if (!labels_fit(prime, degree, limits::custom_field_bits)) {
        throw LimitExceeded{"degree " + abbreviate(degree) + " is past the limit: the labels of a custom field have " +
                            "at most " + std::to_string(limits::custom_field_bits) + " bits"};
    }
    const std::size_t width = limbs(integer_power(prime, low_word(degree)) - 1).size();
    if (!product.of_words && !product.of_integers)
        throw DomainError{"a custom field needs a product, and this is null"};
    if (product.of_words && width > 1) {
        throw DomainError{"the labels of this field do not fit in 64 bits\nlet the product take and return Integers"};
    }
    Parent parent{
        std::make_shared<CustomState>(prime, low_word(degree), width, std::move(product), std::move(batches))};
    check_custom_field(Access::field(parent));
    return parent;
}

bool CustomField::describes(const detail::Parent& parent) noexcept {
    return dynamic_cast<const detail::CustomState*>(parent.state.get()) != nullptr;
}

} // namespace nimbers
