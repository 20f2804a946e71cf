#include "field/towers/levels.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>

#include "field/registry.hpp"

#include <bit>
#include <map>

namespace nimbers::detail {
namespace {

[[noreturn]] void throw_above_top_level(const Levels& tower, const std::string& what, const char* way_out = "") {
    throw LimitExceeded{what + " is past the limit: the top level in base " + std::to_string(tower.characteristic()) +
                        " is " + std::to_string(tower.top_level()) + ", the last whose labels all fit in 2^24 bits" +
                        way_out};
}

unsigned top_level_in_base(Word p) {
    // p^(2^k) <= 2^(2^24) exactly when the bits of a digit, rounded up to a power of two, times 2^k are at most 2^24.
    const Word digit_bits = std::bit_ceil(static_cast<Word>(std::bit_width(p - 1)));
    return static_cast<unsigned>(std::countr_zero(limits::label_bits / digit_bits));
}

/// The towers of odd characteristic. Those of small primes last for ever, which keeps their tables and makes their
/// elements cheap to copy; any other is freed with its last element, so a loop over primes takes no lasting memory.
class OddTowers {
public:
    LevelsPointer get(Word p) {
        constexpr Word lasting_below = 256;
        if (p >= lasting_below) return passing_.get(p, [p] { return make_digit_levels(p); });
        const std::scoped_lock lock{mutex_};
        auto& tower = lasting_[p];
        if (!tower) tower = make_digit_levels(p);
        return share_immortal(*tower);
    }

private:
    std::mutex mutex_;
    std::map<Word, std::unique_ptr<const Levels>> lasting_;
    Registry<Word, Levels> passing_;
};

} // namespace

LevelState::LevelState(const Levels& tower, unsigned level, std::size_t stride)
    : FieldState{tower.characteristic(), std::size_t{1} << level, stride, this}, tower_{&tower}, level_{level} {}

const LevelState& LevelState::below() const {
    return tower_->level(level_ - 1);
}

std::string LevelState::name() const {
    if (level_ == 0 || size() < 10'000) return "GF(" + format_label(size()) + ")";
    return "GF(" + std::to_string(characteristic()) + "^" + std::to_string(degree()) + ")";
}

void LevelState::conjugate(Out out, In a) const {
    frobenius(out, a, degree() / 2, 1);
}

void LevelState::include(Out out, const LevelState& lower, In a) const {
    const Storage zero{below().stride()};
    if (&lower == &below()) return join(out, a, zero.data());
    Storage low{below().stride()};
    below().include(low.data(), lower, a);
    join(out, low.data(), zero.data());
}

Levels::Levels(Word characteristic) : characteristic_{characteristic}, top_level_{top_level_in_base(characteristic)} {}

Levels::~Levels() {
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) delete level->load();
}

const LevelState& Levels::make_levels_to(unsigned level) const {
    if (level > top_level_) throw_above_top_level(*this, "level " + std::to_string(level));
    const std::scoped_lock lock{mutex_};
    for (unsigned k = 0; k <= level; ++k) {
        if (levels_[k].load() == nullptr) levels_[k].store(make_level(k).release());
    }
    return *levels_[level].load();
}

const LevelState& Levels::level_of(const Integer& label) const {
    for (unsigned k = 0; k <= top_level_; ++k) {
        if (label < level(k).size()) return level(k);
    }
    throw_above_top_level(*this, abbreviate(label));
}

const LevelState& Levels::level_of(Word label) const {
    if (characteristic_ == 2) return level(std::bit_width(static_cast<Word>(std::bit_width(label | 1)) - 1));
    unsigned k = 0;
    for (DoubleWord size = characteristic_; size <= label; size *= size) ++k;
    return level(k);
}

LevelsPointer standard_tower(const Integer& p) {
    if (p == 2) return share_immortal(nim_levels());
    if (p >= limits::base) throw LimitExceeded{"a characteristic must be below 2^32, and " + abbreviate(p) + " is not"};
    if (p < 2 || !is_prime(low_word(p))) {
        throw DomainError{abbreviate(p) + " is not prime, so no field has that characteristic"};
    }
    static auto* const towers = new OddTowers; // Never destroyed, for elements with static lifetime.
    return towers->get(low_word(p));
}

StatePointer share_level(const LevelsPointer& tower, const Integer& level) {
    if (level.sign() < 0) throw DomainError{"there is no level " + abbreviate(level) + ": levels count from 0"};
    if (level > tower->top_level()) {
        throw_above_top_level(*tower, "level " + abbreviate(level),
                              "\na level is no size: level k has p^(2^k) elements, so GF(256) is level 3");
    }
    return {tower, &tower->level(static_cast<unsigned>(low_word(level)))};
}

} // namespace nimbers::detail
