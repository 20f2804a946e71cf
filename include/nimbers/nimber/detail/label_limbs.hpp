#pragma once

#include <nimbers/kernels/detail/words.hpp>

#include <cstring>
#include <span>

namespace nimbers::detail {

/// The limbs of a label, lowest first, and at least one. A few lie within the object, padded with zeros.
class LabelLimbs {
public:
    static constexpr std::size_t most_near = 4;

    constexpr LabelLimbs() noexcept = default;
    constexpr explicit LabelLimbs(DoubleWord label) noexcept
        : size_{label >> 64 == 0 ? 1U : 2U}, room_{{static_cast<Word>(label), static_cast<Word>(label >> 64)}} {}

    /// The label whose `size` limbs, of which the last may be zeros, `write(limbs)` supplies.
    template <class Write>
    LabelLimbs(std::size_t size, Write write) : LabelLimbs{} {
        if (size > most_near) room_.far = new Word[size];
        size_ = size;
        write(data());
        trim();
    }

    LabelLimbs(const LabelLimbs& other) : size_{other.size_}, room_{other.room_} {
        if (!is_far()) return;
        room_.far = new Word[size_];
        std::memcpy(room_.far, other.room_.far, size_ * sizeof(Word));
    }
    LabelLimbs(LabelLimbs&& other) noexcept { take(other); }
    LabelLimbs& operator=(const LabelLimbs& other) { return *this = LabelLimbs{other}; }
    LabelLimbs& operator=(LabelLimbs&& other) noexcept {
        if (this == &other) return *this;
        if (is_far()) delete[] room_.far;
        take(other);
        return *this;
    }
    ~LabelLimbs() {
        if (is_far()) delete[] room_.far;
    }

    std::size_t size() const noexcept { return size_; }
    Word* data() noexcept { return is_far() ? room_.far : room_.near; }
    const Word* data() const noexcept { return is_far() ? room_.far : room_.near; }
    std::span<const Word> span() const noexcept { return {data(), size_}; }

    /// Drops leading zeros.
    void trim() noexcept {
        const Word* const limbs = data();
        std::size_t size = size_;
        while (size > 1 && limbs[size - 1] == 0) --size;
        if (is_far() && size <= most_near) {
            room_ = {{limbs[0], limbs[1], limbs[2], limbs[3]}};
            delete[] limbs;
        }
        size_ = size;
    }

private:
    bool is_far() const noexcept { return size_ > most_near; }

    /// Copies only the limbs in use, which were just written one by one: a wider load of them would stall.
    void take(LabelLimbs& other) noexcept {
        size_ = other.size_;
        room_ = {};
        if (is_far()) {
            room_.far = other.room_.far;
            other.size_ = 1;
            other.room_ = {};
        } else {
            for (std::size_t i = 0; i < most_near; ++i) {
                if (i < size_) room_.near[i] = other.room_.near[i];
            }
        }
    }

    std::size_t size_ = 1;
    union Room {
        Word near[most_near];
        Word* far;
    } room_{};
};

} // namespace nimbers::detail
