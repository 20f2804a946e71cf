#include "models/fields/fan_paar.hpp"

#include <nimbers/algebra/elements.hpp>
#include <nimbers/models/fan_paar_field.hpp>

#include "field/access.hpp"
#include "models/embeddings/linear_map.hpp"
#include "models/embeddings/standard_basis.hpp"

#include <algorithm>

namespace nimbers {
namespace detail {
namespace {

constexpr unsigned fan_paar_word_level = 6;

/// The step of a level as a nimber, root = low + high * x, where x is the step of that level of the nimbers.
struct FanPaarStep {
    Element root;
    Element low;
    Element high;
    Element high_inverse;
};

class FanPaarLevel final : public LevelState {
public:
    FanPaarLevel(const Levels& tower, unsigned level)
        : LevelState{tower, level, nim_levels().level(level).stride()}, nim_{&nim_levels().level(level)} {}

    std::string name() const override { return "fanpaar(" + std::to_string(degree()) + ")"; }
    Word product_cost() const override { return nim_->product_cost(); }

    void encode(Out out, const Integer& label) const override {
        if (fits_word(label)) {
            const Word word = low_word(label);
            return encode_words(out, &word, 1);
        }
        const Integer high_label = label >> below().degree();
        Storage low{below().stride()};
        Storage high{below().stride()};
        below().encode(low.data(), label - (high_label << below().degree()));
        below().encode(high.data(), high_label);
        join(out, low.data(), high.data());
    }

    Integer decode(In a) const override {
        if (has_word_labels()) {
            Word label = 0;
            decode_words(&label, a, 1);
            return Integer{label};
        }
        if (is_zero(a)) return Integer{0};
        Storage low{below().stride()};
        Storage high{below().stride()};
        split(low.data(), high.data(), a);
        return (below().decode(high.data()) << below().degree()) + below().decode(low.data());
    }

    void encode_words(Out out, const Word* labels, std::size_t count) const override {
        const LinearMap& to_nimbers = word_map();
        std::array<Word, 64> images;
        for (std::size_t done = 0; done < count; done += images.size()) {
            const std::size_t piece = std::min(images.size(), count - done);
            for (std::size_t i = 0; i < piece; ++i) images[i] = to_nimbers.apply_word(labels[done + i]);
            nim_->encode_words(out + done * stride(), images.data(), piece);
        }
    }

    void decode_words(Word* labels, In a, std::size_t count) const override {
        const LinearMap& from_nimbers = word_map().left_inverse();
        nim_->decode_words(labels, a, count);
        for (std::size_t i = 0; i < count; ++i) labels[i] = from_nimbers.apply_word(labels[i]);
    }

    void split(Out low, Out high, In a) const override {
        nim_->split(low, high, a);
        if (below().is_zero(high)) return;
        below().multiply_one(high, high, Access::data(step().high_inverse));
        below().add_scaled(low, Access::data(step().low), high, 1);
    }

    void join(Out out, In low, In high) const override {
        if (below().is_zero(high)) return nim_->join(out, low, high);
        Storage nim_low{below().stride()};
        Storage nim_high{below().stride()};
        below().copy(nim_low.data(), low);
        below().add_scaled(nim_low.data(), Access::data(step().low), high, 1);
        below().multiply_one(nim_high.data(), high, Access::data(step().high));
        nim_->join(out, nim_low.data(), nim_high.data());
    }

    void include(Out out, const FieldState& lower, In a, std::size_t count) const override {
        if (level() == 0) return copy(out, a, count);
        nim_->include(out, nim_levels().level(lower.as_level()->level()), a, count);
    }
    void conjugate(Out out, In a) const override { nim_->conjugate(out, a); }

    void add(Out out, In a, In b, std::size_t count) const override { nim_->add(out, a, b, count); }
    void subtract(Out out, In a, In b, std::size_t count) const override { nim_->add(out, a, b, count); }
    void multiply(Out out, In a, In b, std::size_t count) const override { nim_->multiply(out, a, b, count); }
    void square(Out out, In a, std::size_t count) const override { nim_->square(out, a, count); }
    void invert(Out out, In a, std::size_t count) const override { nim_->invert(out, a, count); }
    void frobenius(Out out, In a, std::size_t steps, std::size_t count) const override {
        nim_->frobenius(out, a, steps, count);
    }
    void scale(Out out, In factor, In a, std::size_t count) const override { nim_->scale(out, factor, a, count); }
    void add_scaled(Out out, In factor, In a, std::size_t count) const override {
        nim_->add_scaled(out, factor, a, count);
    }
    void dot(Out out, In a, In b, std::size_t count) const override { nim_->dot(out, a, b, count); }
    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const override {
        return nim_->convolve(out, a, a_count, b, b_count);
    }
    void multiply_one(Out out, In a, In b) const override { nim_->multiply_one(out, a, b); }
    void invert_one(Out out, In a) const override { nim_->invert_one(out, a); }
    bool sqrt_one(Out out, In a, const Job& job) const override { return nim_->sqrt_one(out, a, job); }

private:
    const FanPaarLevel& sibling(unsigned other) const { return static_cast<const FanPaarLevel&>(tower().level(other)); }

    /// The least nimber X with X^2 = X * s + 1, where s is the step below, or 1.
    const FanPaarStep& step() const {
        return step_.get([this] {
            const NimField field{level()};
            const Element s = level() == 1 ? field.one() : field.element(sibling(level() - 1).step().root);
            const Element some_root = s * solve_quadratic(inverse(nimbers::square(s))).front();
            const Element root = std::min(some_root, some_root + s);
            const auto [low, high] = field.split(root);
            return FanPaarStep{root, low, high, inverse(high)};
        });
    }

    /// From labels that fit in a word to the labels of their nimbers.
    const LinearMap& word_map() const {
        if (level() != fan_paar_word_level) return sibling(fan_paar_word_level).word_map();
        return *word_map_.get([this] {
            Generators steps;
            for (unsigned k = 1; k <= level(); ++k) steps.push_back({sibling(k).step().root.label(), 2});
            return monomial_basis(NimField{level()}, steps);
        });
    }

    const LevelState* nim_;
    Lazy<FanPaarStep> step_;
    Lazy<LinearMapPointer> word_map_;
};

class FanPaarLevels final : public Levels {
public:
    FanPaarLevels() : Levels{2} {}

    const Levels& standard() const noexcept override { return nim_levels(); }
    // An element is already packed as its nimber.
    void to_standard(unsigned k, FieldState::Out out, FieldState::In a, std::size_t count) const override {
        level(k).copy(out, a, count);
    }
    void from_standard(unsigned k, FieldState::Out out, FieldState::In a, std::size_t count) const override {
        level(k).copy(out, a, count);
    }

private:
    std::unique_ptr<const LevelState> make_level(unsigned level) const override {
        return std::make_unique<FanPaarLevel>(*this, level);
    }
};

} // namespace

const Levels& fan_paar_levels() {
    static const auto* const levels = new FanPaarLevels;
    return *levels;
}

} // namespace detail

FanPaarField::FanPaarField(const detail::IntegerArgument& level)
    : TowerField{{detail::share_level(detail::share_immortal(detail::fan_paar_levels()), *level)}} {}

bool FanPaarField::describes(const detail::Parent& parent) noexcept {
    return parent.state->as_level() != nullptr && &parent.state->as_level()->tower() == &detail::fan_paar_levels();
}

} // namespace nimbers
