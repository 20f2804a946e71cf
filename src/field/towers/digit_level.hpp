#pragma once

#include "field/towers/levels.hpp"
#include "kernels/digits/digit_arrays.hpp"
#include "kernels/digits/step_ring.hpp"

namespace nimbers::detail {

/// What every level of an odd tower shares: an element is degree() digits, which add one by one.
template <class Digit>
class DigitLevel : public LevelState {
public:
    void add(Out out, In a, In b, std::size_t count) const final {
        Arrays::add(modulus(), digits(out), digits(a), digits(b), count * degree());
    }
    void subtract(Out out, In a, In b, std::size_t count) const final {
        Arrays::subtract(modulus(), digits(out), digits(a), digits(b), count * degree());
    }
    void negate(Out out, In a, std::size_t count) const final {
        Arrays::negate(modulus(), digits(out), digits(a), count * degree());
    }

protected:
    using Arrays = DigitArrays<Digit>;

    DigitLevel(const Levels& tower, unsigned level, const StepRing& ring)
        : LevelState{tower, level, sizeof(Digit) << level}, ring_{ring} {}

    const StepRing& ring() const noexcept { return ring_; }
    const DigitModulus& modulus() const noexcept { return ring_.modulus; }

    static Digit* digits(Out a) noexcept { return reinterpret_cast<Digit*>(a); }
    static const Digit* digits(In a) noexcept { return reinterpret_cast<const Digit*>(a); }

private:
    StepRing ring_;
};

/// Level 0, the prime field.
std::unique_ptr<const LevelState> make_prime_level(const Levels& tower, const StepRing& ring);

/// Any higher level.
std::unique_ptr<const LevelState> make_step_level(const Levels& tower, unsigned level, const StepRing& ring);

inline bool has_byte_digits(const StepRing& ring) noexcept {
    return ring.modulus.p() <= UINT8_MAX;
}

} // namespace nimbers::detail
