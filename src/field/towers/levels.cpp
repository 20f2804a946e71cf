#include "field/towers/levels.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>

#include "field/access.hpp"

#include <bit>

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

StatePointer base_of_level(const Levels& tower, unsigned level) {
    // Whoever holds a level holds its tower, and so the level below.
    if (level > 0) return share_immortal(tower.level(level - 1));
    return tower.is_standard() ? nullptr : prime_state(tower.characteristic());
}

} // namespace

LevelState::LevelState(const Levels& tower, unsigned level, std::size_t stride)
    : FieldState{tower.characteristic(), std::size_t{1} << level, stride, base_of_level(tower, level), this},
      tower_{&tower}, level_{level} {}

std::string LevelState::name() const {
    if (level_ == 0 || size() < 10'000) return "GF(" + format_label(size()) + ")";
    return "GF(" + std::to_string(characteristic()) + "^" + std::to_string(degree()) + ")";
}

std::string LevelState::advice_on_label(const Integer& label) const {
    return "\nthe smallest level that holds it is " + tower_->level_of(label).name();
}

StatePointer LevelState::share_base(const StatePointer& self) const {
    return level_ > 0 ? share_level(self, below()) : FieldState::share_base(self);
}

bool LevelState::descend(Out out, In a) const {
    if (level_ == 0) return FieldState::descend(out, a);
    Storage high{below().stride()};
    split(out, high.data(), a);
    return below().is_zero(high.data());
}

void LevelState::scale_by_subfield(Out a, const FieldState& subfield, In factor) const {
    // Splitting costs more than it saves in short elements, and below short coordinates.
    constexpr std::size_t shortest_split_bytes = 512;
    constexpr std::size_t shortest_coordinate_bytes = 32;
    if (stride() < shortest_split_bytes) return FieldState::scale_by_subfield(a, subfield, factor);

    // Each coordinate over the level `bottom` is multiplied by the factor.
    unsigned bottom = 0;
    while (tower_->level(bottom).stride() < std::max(shortest_coordinate_bytes, subfield.stride())) ++bottom;
    const LevelState& scalars = tower_->level(bottom);
    Storage scalar{scalars.stride()};
    repack(scalars, scalar.data(), subfield, factor);

    Storage parts{stride()};
    copy(parts.data(), a);
    for (unsigned k = level_; k > bottom; --k) {
        const LevelState& whole = tower_->level(k);
        const std::size_t half = whole.below().stride();
        Storage halves{half << (level_ - k + 1)};
        for (std::size_t i = 0; i < std::size_t{1} << (level_ - k); ++i) {
            const Out low = halves.data() + 2 * i * half;
            whole.split(low, low + half, parts.data() + i * whole.stride());
        }
        parts = std::move(halves);
    }
    scalars.scale(parts.data(), scalar.data(), parts.data(), std::size_t{1} << (level_ - bottom));
    for (unsigned k = bottom + 1; k <= level_; ++k) {
        const LevelState& whole = tower_->level(k);
        const std::size_t half = whole.below().stride();
        Storage wholes{whole.stride() << (level_ - k)};
        for (std::size_t i = 0; i < std::size_t{1} << (level_ - k); ++i) {
            const In low = parts.data() + 2 * i * half;
            whole.join(wholes.data() + i * whole.stride(), low, low + half);
        }
        parts = std::move(wholes);
    }
    copy(a, parts.data());
}

void LevelState::fold_conjugates(Out out, In a, std::size_t subfield_degree, Operation combine,
                                 std::size_t count) const {
    // A batch of short elements has Frobenius powers by table, which are quicker than a call for each element.
    constexpr std::size_t worth_a_table = 64;
    if (subfield_degree == degree() || (count >= worth_a_table && has_word_labels())) {
        return FieldState::fold_conjugates(out, a, subfield_degree, combine, count);
    }
    Storage pair{stride()};
    Storage lower{count * below().stride()};
    for (std::size_t i = 0; i < count; ++i) {
        conjugate(pair.data(), a + i * stride());
        (this->*combine)(pair.data(), pair.data(), a + i * stride(), 1);
        descend(lower.data() + i * below().stride(), pair.data());
    }
    below().fold_conjugates(lower.data(), lower.data(), subfield_degree, combine, count);
    include(out, below(), lower.data(), count);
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
    // The towers of small primes weigh nothing and so last for ever, which keeps their tables and makes their elements
    // cheap to copy. Any other is freed with its last element, so a loop over primes takes no lasting memory.
    constexpr Word lasting_below = 256;
    static const auto* const towers = new Cache<Word, Levels>{0}; // Never destroyed, for elements with static lifetime.
    const bool lasts = p < lasting_below;
    const auto make = [&] { return make_digit_levels(low_word(p)); };
    const LevelsPointer tower = towers->get(low_word(p), make, lasts ? 0 : 1);
    return lasts ? share_immortal(*tower) : tower;
}

StatePointer prime_state(const Integer& p) {
    return share_level(standard_tower(p), 0);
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
