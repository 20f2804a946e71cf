// A box is the step y^q = alpha(p) over the box without its largest prime p, where y is kappa(q).

#include "ordinals/box.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/core/label.hpp>
#include <nimbers/core/limits.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "ordinals/radical_field.hpp"

#include <bit>

namespace nimbers::detail {
namespace {

class Box final : public RadicalField {
public:
    using RadicalField::RadicalField;

    std::string name() const override { return "ordinals(" + std::to_string(degree()) + ")"; }

    /// The base holds only the powers of y^p, which most elements show without their labels.
    bool descend(Out out, In a) const override {
        const Packed coefficients = split(a);
        for (std::size_t i = 0; i < coefficients.size(); ++i) {
            if (i % radical().index().prime != 0 && !radical().scalars()->is_zero(coefficients.at(i))) return false;
        }
        return FieldState::descend(out, a);
    }
};

StatePointer make_box(std::size_t degree, const Job& job) {
    const PrimePower top = prime_powers(degree).front();
    const std::size_t lower = degree / top.power;
    const Element alpha = box_element(alpha_of(top.prime, job).value.ordinal(), lower, job);
    StatePointer base = box_state(degree / top.prime, job);
    if (lower > short_scalars) return std::make_shared<Box>(alpha, top, std::move(base));

    // Some multiple of y has a q-th power that generates the scalars, and so makes the step flat.
    const Radical::Generator generator = Radical{alpha, top}.generator_over(lower, job);
    const PowerBasis basis{generator.radicand, lower, job};
    return std::make_shared<Box>(basis.rewrite(generator.radicand), top, std::move(base),
                                 Box::Relabelling{basis.labels, basis.rewrite(generator.factor)});
}

void check_box_fits(const Integer& degree, std::string_view qualifier) {
    if (box_fits(degree)) return;
    throw LimitExceeded{"these ordinals need a field of degree " + std::string{qualifier} + abbreviate(degree) +
                        ", past the limit of " + std::to_string(limits::ordinal_degree)};
}

} // namespace

std::size_t closure(const Integer& n, const Job& job) {
    if (n < 1) throw DomainError{"no field has degree " + abbreviate(n) + ": degrees start at 1"};
    check_box_fits(n < limits::ordinal_prime ? closure_at_least(low_word(n)) : n, "at least ");
    Integer closed = 1;
    for (const PrimePower& q : prime_powers(low_word(n))) closed = lcm(closed, kappa_degree(q, job));
    check_box_fits(closed, "");
    return low_word(closed);
}

bool box_fits(const Integer& closed) noexcept {
    const Word degree = low_word(closed);
    return fits_word(closed) && degree <= (std::has_single_bit(degree) ? limits::label_bits : limits::ordinal_degree);
}

StatePointer box_state(std::size_t closed, const Job& job) {
    check_box_fits(closed, "");
    if (std::has_single_bit(closed)) {
        return share_immortal<FieldState>(nim_levels().level(static_cast<unsigned>(std::countr_zero(closed))));
    }
    // A box weighs its degree, and a fixed amount for its tables. This keeps a hundred small ones, or three of the
    // largest.
    constexpr std::size_t fixed_weight = limits::ordinal_degree / 32;
    static const auto* const boxes = new Cache<std::size_t, FieldState>{4 * limits::ordinal_degree};
    return boxes->get(
        closed, [&] { return make_box(closed, job); }, closed + fixed_weight);
}

bool is_box(const FieldState& field) noexcept {
    const LevelState* const level = field.as_level();
    return level != nullptr ? &level->tower() == &nim_levels() : dynamic_cast<const Box*>(&field) != nullptr;
}

Element box_element(const Ordinal& a, std::size_t box, const Job& job) {
    return Access::field({box_state(box, job)}).element(box_label(a, box).value());
}

bool move_between_boxes(const FieldState& to, FieldState::Out out, const FieldState& from, FieldState::In a) {
    if (to.extends(from)) return repack(to, out, from, a);
    const std::optional<Integer> label = move_label(from.decode(a), from.degree(), to.degree());
    if (label) to.encode(out, *label);
    return label.has_value();
}

} // namespace nimbers::detail
