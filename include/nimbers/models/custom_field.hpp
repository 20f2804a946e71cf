#pragma once

#include <nimbers/field/field.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <span>

namespace nimbers {
namespace detail {

/// A user's product, in one of two forms.
struct LabelProduct {
    std::function<Word(Word, Word)> of_words{};
    std::function<Integer(const Integer&, const Integer&)> of_integers{};
};

} // namespace detail

/// A field that is given by a user's own product on the labels 0 to p^degree - 1. They add digit by digit in base p,
/// and 1 is the unit. Copies of a handle are equal, but two fields made from one function are not.
class CustomField : public Field {
public:
    /// Quicker ways to work on many labels; any may be left empty. A label takes as many words as in
    /// FieldArray::to_words, and `out` overlaps no operand.
    struct Batches {
        using In = std::span<const std::uint64_t>;
        using Out = std::span<std::uint64_t>;

        /// out[i] = a[i] * b[i].
        std::function<void(Out out, In a, In b)> multiply{};
        /// out[i] = factor * a[i].
        std::function<void(Out out, In factor, In a)> scale{};
        /// out[i] = 1 / a[i], where none is zero.
        std::function<void(Out out, In a)> invert{};
    };

    /// `product` takes two labels and returns one, as built-in integers or, at any size, as Integers. It and the
    /// batches are kept as long as the field, and may be called from several threads at once.
    ///
    /// They are compared with the field that the powers of one element determine: on every pair of labels up to 1,024
    /// elements, and above that on a sample of pairs, which up to 65,536 elements takes in every label. Throws
    /// DomainError, with an example, if they are no field's; and LimitExceeded past limits::custom_field_bits.
    template <std::invocable<std::uint64_t, std::uint64_t> Product>
    CustomField(const detail::IntegerArgument& p, const detail::IntegerArgument& degree, Product product,
                const Batches& batches)
        : Field{make(*p, *degree, erased(std::move(product)), batches)} {}
    template <std::invocable<std::uint64_t, std::uint64_t> Product>
    CustomField(const detail::IntegerArgument& p, const detail::IntegerArgument& degree, Product product)
        : CustomField{p, degree, std::move(product), Batches{}} {}

private:
    friend class Field;
    explicit CustomField(detail::Parent parent) noexcept : Field{std::move(parent)} {}
    static bool describes(const detail::Parent& parent) noexcept;

    template <class Product>
    static detail::LabelProduct erased(Product product) {
        using Result = std::remove_cvref_t<std::invoke_result_t<Product&, std::uint64_t, std::uint64_t>>;
        static_assert(detail::AnyInteger<Result>, "the product of a CustomField must return a label");
        if constexpr (detail::BuiltinInteger<Result>) {
            return {.of_words = std::move(product)};
        } else if constexpr (std::invocable<Product&, const Integer&, const Integer&>) {
            return {.of_integers = std::move(product)};
        } else {
            return {.of_integers = [product = std::move(product)](const Integer& a, const Integer& b) mutable {
                return Integer{product(detail::low_word(a), detail::low_word(b))};
            }};
        }
    }
    static detail::Parent make(const Integer& p, const Integer& degree, detail::LabelProduct product, Batches batches);
};

} // namespace nimbers
