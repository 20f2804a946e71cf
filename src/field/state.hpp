#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/detail/storage.hpp>

#include "core/cache.hpp"

#include <cstddef>
#include <cstring>
#include <memory>
#include <string>
#include <typeindex>

namespace nimbers::detail {

class LevelState;
class Transform;
struct MatrixProduct;
struct ProductShape;

/// The arithmetic of one finite field: immutable, shared between threads, and unique, so that equal fields have one
/// state. A new kind of field implements the pure functions and overrides the others where it can be faster.
///
/// Elements are *packed*: `stride()` bytes each, in whatever form suits the field, side by side in arrays. The form
/// is canonical, so equal elements have equal bytes, and zero is all zero bytes. A stride is 1, 2, 4 or a multiple of
/// 8, and arrays are aligned to the lesser of the stride and 8. `out` may be the same array as an operand, but must
/// not overlap one otherwise. A count may be 0.
///
/// Every field but GF(p) is built on a *base*: a subfield whose labels it keeps as its least ones. So the fields of one
/// characteristic form a tree with GF(p) at its root, and two of them mix when one lies on the other's way down.
class FieldState {
public:
    using In = const std::byte*;
    using Out = std::byte*;
    /// add, subtract or multiply.
    using Operation = void (FieldState::*)(Out, In, In, std::size_t) const;

    FieldState(const FieldState&) = delete;
    FieldState& operator=(const FieldState&) = delete;
    virtual ~FieldState() = default;

    Word characteristic() const noexcept { return characteristic_; }
    std::size_t degree() const noexcept { return degree_; }
    std::size_t stride() const noexcept { return stride_; }
    const Integer& size() const {
        return size_.get([this] { return integer_power(characteristic_, degree_); });
    }
    /// Whether every label fits in a word.
    bool has_word_labels() const noexcept { return has_word_labels_; }
    /// A number that no other state has had.
    std::uint64_t id() const noexcept { return id_; }
    /// This field as a level of a tower, or null.
    const LevelState* as_level() const noexcept { return level_; }

    /// A name that parse_field reads back.
    virtual std::string name() const = 0;
    /// For a message: where else a label that is too large might go, on a line of its own, or nothing.
    virtual std::string advice_on_label(const Integer&) const { return ""; }
    /// Roughly how many 64-bit products one product costs, for budgets. The same on every machine.
    virtual Word product_cost() const;

    // Labels. The caller has checked that they are in the field.

    virtual void encode(Out out, const Integer& label) const = 0;
    virtual Integer decode(In a) const = 0;
    virtual void encode_words(Out out, const Word* labels, std::size_t count) const;
    /// Only where has_word_labels().
    virtual void decode_words(Word* labels, In a, std::size_t count) const;

    // The fields that it is built on. Nothing overlaps. By default, elements move by their labels.

    /// Null for GF(p).
    const FieldState* base() const noexcept { return base_.get(); }
    /// A share in base(), given one in this field.
    virtual StatePointer share_base(const StatePointer&) const { return base_; }
    /// How many bases lie below it.
    unsigned depth() const noexcept { return depth_; }
    /// Whether `subfield` is this field, its base, the base of that, and so on.
    bool extends(const FieldState& subfield) const noexcept;

    /// Packs elements of a field that this one extends, other than itself, as its own.
    virtual void include(Out out, const FieldState& subfield, In a, std::size_t count) const;
    /// Packs an element as one of base(); false if it does not lie there.
    virtual bool descend(Out out, In a) const;
    /// Multiplies one element, in place, by one of a field that this one extends, other than itself.
    virtual void scale_by_subfield(Out a, const FieldState& subfield, In factor) const;
    /// The generator of the automorphisms that fix base(). By default a Frobenius power.
    virtual void conjugate(Out out, In a) const;

    // Arrays, element by element.

    virtual void add(Out out, In a, In b, std::size_t count) const = 0;
    virtual void subtract(Out out, In a, In b, std::size_t count) const = 0;
    virtual void multiply(Out out, In a, In b, std::size_t count) const = 0;
    virtual void negate(Out out, In a, std::size_t count) const;
    virtual void square(Out out, In a, std::size_t count) const;
    /// Sends zero to zero. By default three products an element, and a few calls of invert_one.
    virtual void invert(Out out, In a, std::size_t count) const;
    /// out[i] = a[i]^(p^steps), for steps below the degree.
    virtual void frobenius(Out out, In a, std::size_t steps, std::size_t count) const;
    /// out[i] is the sum or the product of the conjugates of a[i] over the subfield of this degree.
    virtual void fold_conjugates(Out out, In a, std::size_t subfield_degree, Operation combine,
                                 std::size_t count) const;

    // Linear algebra. `factor` is one element, outside `out`.

    /// out[i] = factor * a[i].
    virtual void scale(Out out, In factor, In a, std::size_t count) const;
    /// out[i] += factor * a[i].
    virtual void add_scaled(Out out, In factor, In a, std::size_t count) const;
    /// The one element `out` becomes the sum of a[i] * b[i].
    virtual void dot(Out out, In a, In b, std::size_t count) const;

    /// The a_count + b_count - 1 coefficients of a product of polynomials, with a_count >= b_count > 0 and nothing
    /// overlapping. False, with nothing written, unless the field has a quicker way at that size than batch operations.
    virtual bool convolve(Out, In, std::size_t /*a_count*/, In, std::size_t /*b_count*/) const { return false; }
    /// Null, unless the field has a transform of its own that pays at that size.
    virtual std::unique_ptr<const Transform> transform(const ProductShape& shape) const;
    /// False, with nothing written, unless the field has a quicker way than batch operations. That may depend on the
    /// depth and the columns, but not on the rows, of which there may be none.
    virtual bool add_matrix_product(const MatrixProduct&) const { return false; }

    // Single elements.

    virtual void multiply_one(Out out, In a, In b) const { multiply(out, a, b, 1); }
    /// For nonzero `a`.
    virtual void invert_one(Out out, In a) const = 0;
    /// Either square root; false if there is none. By default a Frobenius power, or Tonelli and Shanks for odd p.
    virtual bool sqrt_one(Out out, In a, const Job& job) const;

    // Written once, on top of the above.

    /// out[i] = a[i]^exponent for any integer. 0^0 is 1; any other power of zero is zero.
    /// Throws LimitExceeded if one element's power is past limits::power_work.
    void power(Out out, In a, const Integer& exponent, std::size_t count, const Job& job = {}) const;

    /// The one element `out` becomes the sum of the a[i].
    void sum(Out out, In a, std::size_t count) const;

    bool is_zero(In a, std::size_t count = 1) const noexcept;
    bool equal(In a, In b, std::size_t count = 1) const noexcept { return std::memcmp(a, b, count * stride_) == 0; }
    void copy(Out out, In a, std::size_t count = 1) const noexcept {
        if (count != 0) std::memmove(out, a, count * stride_);
    }
    void set_zero(Out out, std::size_t count = 1) const noexcept {
        if (count != 0) std::memset(out, 0, count * stride_);
    }
    void set_one(Out out) const;
    /// `count` copies of one element.
    void fill(Out out, In value, std::size_t count) const noexcept;

    /// The field's one T, made by `make()` on first use: the place for what a later layer derives from a field, such
    /// as a factored group order. T must not hold a handle or an element of this field, or neither is ever freed.
    template <class T, class Make>
    const T& derived(Make make) const {
        const auto share = [&] { return std::shared_ptr<const T>{new T(make())}; };
        return *static_cast<const T*>(derived_.get(typeid(T), share).get());
    }

protected:
    /// A field that is built on GF(p).
    FieldState(Word characteristic, std::size_t degree, std::size_t stride);
    FieldState(Word characteristic, std::size_t degree, std::size_t stride, StatePointer base,
               const LevelState* level = nullptr);

private:
    Word characteristic_;
    std::size_t degree_;
    std::size_t stride_;
    Lazy<Integer> size_;
    bool has_word_labels_;
    std::uint64_t id_;
    StatePointer base_;
    unsigned depth_;
    const LevelState* level_;
    Cache<std::type_index, void> derived_;
};

/// GF(p). Throws DomainError unless p is prime, and LimitExceeded from 2^32 on.
StatePointer prime_state(const Integer& p);

/// After this many tries, a random search in which each has a chance of a third or more has shown a broken product.
inline constexpr int hopeless_tries = 256;

/// Ends a loop that could only go on, or a search that could only fail, if the product were no field's.
[[noreturn]] void throw_no_field(const FieldState& field);

} // namespace nimbers::detail
