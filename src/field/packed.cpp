#include <nimbers/field/detail/packed.hpp>

#include "field/access.hpp"

#include <algorithm>

namespace nimbers::detail {

Packed::Packed(StatePointer state, std::size_t count) : state_{std::move(state)}, stride_{state_->stride()} {
    resize(count);
}

Packed::Packed(const Packed& other) = default;
Packed& Packed::operator=(const Packed& other) = default;
Packed& Packed::operator=(Packed&& other) noexcept = default;
Packed::~Packed() = default;

Packed Packed::for_overwrite(StatePointer state, std::size_t count) {
    Packed array{std::move(state)};
    array.words_.resize(array.words_for(count));
    if (count != 0) array.words_.back() = 0;
    array.size_ = count;
    return array;
}

Element Packed::get(std::size_t index) const {
    return unpack({state_}, at(index));
}

void Packed::set(std::size_t index, const Element& value) {
    if (&state_of(value) == state_.get()) return state_->copy(at(index), Access::data(value));
    const Element included = Access::field({state_}).element(value);
    state_->copy(at(index), Access::data(included));
}

void Packed::resize(std::size_t count) {
    const std::size_t words = words_for(count);
    const std::size_t kept = std::min(words, words_.size());
    words_.resize(words);
    std::fill_n(words_.data() + kept, words - kept, 0);
    // The last word may keep bytes of dropped elements, which a later resize or a comparison would see.
    if (count < size_) state_->set_zero(at(count), words * sizeof(Word) / stride_ - count);
    size_ = count;
}

} // namespace nimbers::detail
