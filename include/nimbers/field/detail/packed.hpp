#pragma once

#include <nimbers/field/element.hpp>

#include <cstddef>
#include <memory>
#include <vector>

namespace nimbers::detail {

/// Lets a vector grow without writing to its new elements.
template <class T>
struct UninitialisedAllocator : std::allocator<T> {
    template <class U>
    struct rebind {
        using other = UninitialisedAllocator<U>;
    };
    void construct(T*) const noexcept {}
};

/// An array of elements of one finite field, packed side by side in the form that its batch operations take.
class Packed {
public:
    /// `count` zeros.
    explicit Packed(StatePointer state, std::size_t count = 0);
    /// Room for `count` elements, all of which the caller must write.
    static Packed for_overwrite(StatePointer state, std::size_t count);

    // With an allocator of its own a vector is copied and destroyed word by word, unless the compiler sees through the
    // loop. So these are compiled in the library, whatever the caller's optimisation.
    Packed(const Packed& other);
    Packed(Packed&&) noexcept = default;
    Packed& operator=(const Packed& other);
    Packed& operator=(Packed&& other) noexcept;
    ~Packed();

    const StatePointer& state() const noexcept { return state_; }
    std::size_t size() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }

    /// The address of an element, or with size() the end.
    std::byte* at(std::size_t index) noexcept { return reinterpret_cast<std::byte*>(words_.data()) + index * stride_; }
    const std::byte* at(std::size_t index) const noexcept {
        return reinterpret_cast<const std::byte*>(words_.data()) + index * stride_;
    }

    Element get(std::size_t index) const;
    /// Stores an element that lies in this field. Throws as Field::element does.
    void set(std::size_t index, const Element& value);

    /// Drops elements from the end or appends zeros.
    void resize(std::size_t count);

    friend bool operator==(const Packed&, const Packed&) = default;

private:
    std::size_t words_for(std::size_t count) const noexcept {
        return (count * stride_ + sizeof(Word) - 1) / sizeof(Word);
    }

    StatePointer state_;
    std::size_t stride_;
    std::size_t size_ = 0;
    std::vector<Word, UninitialisedAllocator<Word>> words_; ///< Zero past the last element.
};

} // namespace nimbers::detail
