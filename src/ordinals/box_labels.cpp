// Between ordinals and their labels in a box.

#include "ordinals/box.hpp"

#include <nimbers/core/errors.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "kernels/binary/bit_polynomial.hpp"
#include "ordinals/bit_runs.hpp"
#include "ordinals/kappa.hpp"

#include <algorithm>
#include <bit>
#include <map>

namespace nimbers::detail {
namespace {

/// The summand w^place * count of an exponent.
struct ExponentDigit {
    std::size_t place;
    Word count;
};

/// Where a box keeps the coefficient of each power of w.
class BoxLayout {
public:
    explicit BoxLayout(std::size_t box) : box_{box}, bits_{std::size_t{1} << std::countr_zero(box)} {
        for (const PrimePower& q : prime_powers(box / bits_)) {
            box /= q.power;
            axes_.push_back({place_of_prime(q.prime), q.power, box});
        }
    }

    /// Calls visit(exponent, coefficient) for the terms of a label, from the greatest down, until that returns false.
    template <class Visit>
    bool all_terms(const Integer& label, Visit visit) const {
        gf2::Bits coefficient(gf2::words_for(bits_));
        std::vector<ExponentDigit> exponent;
        for (std::size_t index = (bit_length(label) + bits_ - 1) / bits_; index-- > 0;) {
            read_run(coefficient, limbs(label), index * bits_, bits_);
            const gf2::ConstWords significant = gf2::trimmed(coefficient);
            if (significant.empty()) continue;
            exponent.clear();
            std::size_t rest = index * bits_;
            for (const Axis& axis : axes_) {
                if (rest >= axis.pitch) exponent.push_back({axis.place, rest / axis.pitch});
                rest %= axis.pitch;
            }
            if (!visit(exponent, significant)) return false;
        }
        return true;
    }

    gf2::Bits zero() const { return gf2::Bits(gf2::words_for(box_)); }

    /// False if the box does not hold that term.
    bool add_term(gf2::Words label, std::span<const ExponentDigit> exponent, gf2::ConstWords coefficient) const {
        std::size_t first = 0;
        for (const ExponentDigit& digit : exponent) {
            const auto axis = std::ranges::find(axes_, digit.place, &Axis::place);
            if (axis == axes_.end() || digit.count >= axis->size) return false;
            first += digit.count * axis->pitch;
        }
        if (gf2::length(coefficient) > bits_) return false;
        add_run(label, first, coefficient);
        return true;
    }

private:
    /// The counts in one place are below `size`, and their coefficients lie `pitch` bits apart.
    struct Axis {
        std::size_t place, size, pitch;
    };

    std::size_t box_;
    std::size_t bits_;       ///< Of a coefficient.
    std::vector<Axis> axes_; ///< By decreasing place.
};

/// The same for the terms of an ordinal. A place or a count past a word is given as the greatest, which no box holds.
template <class Visit>
bool all_terms_of(const Ordinal& a, Visit visit) {
    const auto clamped = [](const Integer& n) { return fits_word(n) ? low_word(n) : ~Word{0}; };
    std::vector<ExponentDigit> exponent;
    return std::ranges::all_of(a.terms(), [&](const Ordinal::Term& term) {
        exponent.clear();
        for (const auto& [place, count] : term.exponent.terms()) {
            exponent.push_back({place.is_zero() ? 0 : clamped(place.terms().front().coefficient), clamped(count)});
        }
        return visit(exponent, limbs(term.coefficient));
    });
}

/// As extent_of, for the terms that all_terms(visit) visits.
template <class AllTerms>
Integer extent_of_terms(AllTerms all_terms) {
    std::size_t bits = 1;
    std::map<std::size_t, Word> greatest;
    all_terms([&](std::span<const ExponentDigit> exponent, gf2::ConstWords coefficient) {
        bits = std::max(bits, gf2::length(coefficient));
        for (const ExponentDigit& digit : exponent)
            greatest[digit.place] = std::max(greatest[digit.place], digit.count);
        return true;
    });
    Integer degree = std::bit_ceil(bits);
    for (const auto& [place, count] : greatest) {
        const Word p = odd_prime(place);
        for (Word rest = count; rest != 0; rest /= p) degree *= p;
        if (!box_fits(degree)) break;
    }
    return degree;
}

template <class AllTerms>
std::optional<Integer> label_in_box(AllTerms all_terms, std::size_t box) {
    const BoxLayout layout{box};
    gf2::Bits label = layout.zero();
    const bool fits = all_terms([&](std::span<const ExponentDigit> exponent, gf2::ConstWords coefficient) {
        return layout.add_term(label, exponent, coefficient);
    });
    return fits ? std::optional{from_limbs(label)} : std::nullopt;
}

} // namespace

Integer extent_of(const Ordinal& a) {
    return extent_of_terms([&](auto visit) { return all_terms_of(a, visit); });
}

std::size_t least_box(const Ordinal& a, const Job& job) {
    return closure(extent_of(a), job);
}

std::size_t least_box(const Integer& label, std::size_t box) {
    return closure(extent_of_terms([&](auto visit) { return BoxLayout{box}.all_terms(label, visit); }));
}

std::optional<Integer> box_label(const Ordinal& a, std::size_t box) {
    return label_in_box([&](auto visit) { return all_terms_of(a, visit); }, box);
}

std::optional<Integer> move_label(const Integer& label, std::size_t from, std::size_t to) {
    return label_in_box([&](auto visit) { return BoxLayout{from}.all_terms(label, visit); }, to);
}

Ordinal box_ordinal(const Integer& label, std::size_t box) {
    const BoxLayout layout{box};
    std::size_t count = 0;
    if (!layout.all_terms(label, [&](const auto&, const auto&) { return ++count <= limits::ordinal_terms; })) {
        throw LimitExceeded{"this ordinal is past the limit of " + std::to_string(limits::ordinal_terms) + " terms"};
    }
    std::vector<Ordinal::Term> terms;
    terms.reserve(count);
    layout.all_terms(label, [&](std::span<const ExponentDigit> exponent, gf2::ConstWords coefficient) {
        std::vector<Ordinal::Term> summands;
        summands.reserve(exponent.size());
        for (const ExponentDigit& digit : exponent) summands.push_back({digit.place, digit.count});
        terms.push_back({Ordinal{std::move(summands)}, from_limbs(coefficient)});
        return true;
    });
    return Ordinal{std::move(terms)};
}

} // namespace nimbers::detail
