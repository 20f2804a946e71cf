#pragma once

#include <nimbers/core/integer.hpp>
#include <nimbers/core/job.hpp>
#include <nimbers/field/detail/storage.hpp>

#include <cstddef>
#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>

namespace nimbers::detail {

class LevelState;

/// The arithmetic of one finite field: immutable, shared between threads, and unique, so that equal fields have one
/// state. A new kind of field implements the pure functions and overrides the others where it can be faster.
///
/// Elements are *packed*: `stride()` bytes each, in whatever form suits the field, side by side in arrays. The form
/// is canonical, so equal elements have equal bytes, and zero is all zero bytes. A stride is 1, 2, 4 or a multiple of
/// 8, and arrays are aligned to the lesser of the stride and 8. `out` may be the same array as an operand, but must
/// not overlap one otherwise. A count may be 0.
class FieldState {
public:
    using In = const std::byte*;
    using Out = std::byte*;

    FieldState(const FieldState&) = delete;
    FieldState& operator=(const FieldState&) = delete;
    virtual ~FieldState() = default;

    Word characteristic() const noexcept { return characteristic_; }
    std::size_t degree() const noexcept { return degree_; }
    std::size_t stride() const noexcept { return stride_; }
    const Integer& size() const noexcept { return size_; }
    /// Whether every label fits in a word.
    bool has_word_labels() const noexcept { return has_word_labels_; }
    /// This field as a level of a tower, or null.
    const LevelState* as_level() const noexcept { return level_; }

    /// A name that parse_field reads back.
    virtual std::string name() const = 0;
    /// Roughly how many 64-bit products one product costs, for budgets. The same on every machine.
    virtual Word product_cost() const;

    // Labels. The caller has checked that they are in the field.

    virtual void encode(Out out, const Integer& label) const = 0;
    virtual Integer decode(In a) const = 0;
    virtual void encode_words(Out out, const Word* labels, std::size_t count) const;
    /// Only where has_word_labels().
    virtual void decode_words(Word* labels, In a, std::size_t count) const;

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

    // Linear algebra. `factor` is one element, outside `out`.

    /// out[i] = factor * a[i].
    virtual void scale(Out out, In factor, In a, std::size_t count) const;
    /// out[i] += factor * a[i].
    virtual void add_scaled(Out out, In factor, In a, std::size_t count) const;
    /// The one element `out` becomes the sum of a[i] * b[i].
    virtual void dot(Out out, In a, In b, std::size_t count) const;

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
        Derived& slot = derived_slot(typeid(T));
        const std::scoped_lock lock{slot.mutex};
        if (!slot.value) slot.value = std::shared_ptr<const T>{new T(make())};
        return *static_cast<const T*>(slot.value.get());
    }

protected:
    FieldState(Word characteristic, std::size_t degree, std::size_t stride, const LevelState* level = nullptr);

private:
    struct Derived {
        std::mutex mutex;
        std::shared_ptr<const void> value;
    };
    Derived& derived_slot(std::type_index type) const;

    Word characteristic_;
    std::size_t degree_;
    std::size_t stride_;
    Integer size_;
    bool has_word_labels_;
    const LevelState* level_;
    mutable std::mutex derived_mutex_;
    mutable std::map<std::type_index, Derived> derived_;
};

} // namespace nimbers::detail
