#pragma once

#include <nimbers/core/integer.hpp>

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

namespace nimbers::detail {

class FieldState;

/// A share in a field's state. A state that is never destroyed has no control block, so copying costs no atomics.
using StatePointer = std::shared_ptr<const FieldState>;

/// The field that a handle names or an element belongs to: its parent, as Sage and Magma say.
struct Parent {
    /// A finite field. For a whole tower it is level 0 in a handle, and the level that holds the value in an element.
    StatePointer state;
    bool whole_tower = false;
};

/// Zeroed, word-aligned room for one packed element; up to 128 bits it needs no allocation.
class Storage {
public:
    Storage() noexcept = default;
    explicit Storage(std::size_t bytes) {
        if (bytes > sizeof small_) large_.resize((bytes + sizeof(Word) - 1) / sizeof(Word));
    }

    std::byte* data() noexcept { return reinterpret_cast<std::byte*>(large_.empty() ? small_.data() : large_.data()); }
    const std::byte* data() const noexcept {
        return reinterpret_cast<const std::byte*>(large_.empty() ? small_.data() : large_.data());
    }

    friend bool operator==(const Storage&, const Storage&) = default;

private:
    std::array<Word, 2> small_{};
    std::vector<Word> large_;
};

/// The library's own way into Field and Element.
struct Access;

} // namespace nimbers::detail
