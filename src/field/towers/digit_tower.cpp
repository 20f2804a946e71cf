#include "field/towers/digit_level.hpp"

namespace nimbers::detail {
namespace {

class DigitLevels final : public StandardLevels {
public:
    explicit DigitLevels(Word p) : StandardLevels{p}, ring_{p} {}

private:
    std::unique_ptr<const LevelState> make_level(unsigned level) const override {
        return level == 0 ? make_prime_level(*this, ring_) : make_step_level(*this, level, ring_);
    }

    StepRing ring_;
};

} // namespace

std::unique_ptr<const Levels> make_digit_levels(Word p) {
    return std::make_unique<DigitLevels>(p);
}

} // namespace nimbers::detail
