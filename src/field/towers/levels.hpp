#pragma once

#include "field/state.hpp"

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <string>

namespace nimbers::detail {

class Levels;

/// A field that is one level of a tower: a quadratic extension of the level below, whose labels it keeps.
class LevelState : public FieldState {
public:
    const Levels& tower() const noexcept { return *tower_; }
    unsigned level() const noexcept { return level_; }
    /// The same as base(). Only above level 0, as are split and join.
    const LevelState& below() const noexcept { return *base()->as_level(); }

    /// a = low + high * step, with low and high packed as below() packs them. Nothing overlaps.
    virtual void split(Out low, Out high, In a) const = 0;
    virtual void join(Out out, In low, In high) const = 0;

    /// GF(size), the name of a level of the standard towers.
    std::string name() const override;
    std::string advice_on_label(const Integer& label) const final;
    StatePointer share_base(const StatePointer& self) const final;
    bool descend(Out out, In a) const final;
    /// At a cost nearly linear in this level.
    void scale_by_subfield(Out a, const FieldState& subfield, In factor) const final;
    /// Level by level, for about the cost of one product.
    void fold_conjugates(Out out, In a, std::size_t subfield_degree, Operation combine, std::size_t count) const final;

protected:
    LevelState(const Levels& tower, unsigned level, std::size_t stride);

private:
    const Levels* tower_;
    unsigned level_;
};

/// Owns the levels of one tower and makes each on first use, after all those below it.
class Levels {
public:
    Levels(const Levels&) = delete;
    Levels& operator=(const Levels&) = delete;
    virtual ~Levels();

    Word characteristic() const noexcept { return characteristic_; }
    /// The largest level whose labels all fit in limits::label_bits.
    unsigned top_level() const noexcept { return top_level_; }
    /// The tower that Tower{p} names, which presents the same fields.
    virtual const Levels& standard() const noexcept = 0;
    bool is_standard() const noexcept { return &standard() == this; }
    /// The standard isomorphism from one of its levels onto that of standard(), and back. It commutes with inclusion.
    virtual void to_standard(unsigned level, FieldState::Out out, FieldState::In a, std::size_t count) const = 0;
    virtual void from_standard(unsigned level, FieldState::Out out, FieldState::In a, std::size_t count) const = 0;

    /// Lock-free once the level exists. Throws LimitExceeded above top_level().
    const LevelState& level(unsigned level) const {
        const LevelState* const made = level <= top_level_ ? levels_[level].load(std::memory_order_acquire) : nullptr;
        return made != nullptr ? *made : make_levels_to(level);
    }

    /// The least level that holds a natural number. Throws LimitExceeded if none does.
    const LevelState& level_of(const Integer& label) const;
    const LevelState& level_of(Word label) const;

protected:
    explicit Levels(Word characteristic);
    /// May use the levels below, but should leave tables until they are needed.
    virtual std::unique_ptr<const LevelState> make_level(unsigned level) const = 0;

private:
    const LevelState& make_levels_to(unsigned level) const;

    Word characteristic_;
    unsigned top_level_;
    mutable std::mutex mutex_;
    mutable std::array<std::atomic<const LevelState*>, 25> levels_{};
};

/// The tower that Tower{p} names.
class StandardLevels : public Levels {
public:
    const Levels& standard() const noexcept final { return *this; }
    void to_standard(unsigned k, FieldState::Out out, FieldState::In a, std::size_t count) const final {
        level(k).copy(out, a, count);
    }
    void from_standard(unsigned k, FieldState::Out out, FieldState::In a, std::size_t count) const final {
        level(k).copy(out, a, count);
    }

protected:
    using Levels::Levels;
};

using LevelsPointer = std::shared_ptr<const Levels>;

/// Conway's nimbers. Never destroyed.
const Levels& nim_levels();

/// Builds DiMuro's tower for an odd prime below 2^32. Only standard_tower calls it.
std::unique_ptr<const Levels> make_digit_levels(Word p);

/// The one tower that Tower{p} names. Throws DomainError unless p is prime, and LimitExceeded from 2^32 on.
LevelsPointer standard_tower(const Integer& p);

/// A share in one level, for a level number that a user gave. Throws DomainError or LimitExceeded.
StatePointer share_level(const LevelsPointer& tower, const Integer& level);

/// A share in another level of the tower that `member` keeps alive.
inline StatePointer share_level(const StatePointer& member, const LevelState& level) noexcept {
    return {member, &level};
}

/// A pointer without a control block, to an object that is never destroyed.
template <class T>
std::shared_ptr<const T> share_immortal(const T& object) noexcept {
    return {std::shared_ptr<const void>{}, &object};
}

} // namespace nimbers::detail
