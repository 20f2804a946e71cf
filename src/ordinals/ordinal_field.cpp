#include <nimbers/algebra/elements.hpp>
#include <nimbers/field/tower.hpp>
#include <nimbers/models/embedding.hpp>
#include <nimbers/ordinals/limits.hpp>

#include "algebra/polynomial/residue_ring.hpp"
#include "core/digit_radix.hpp"
#include "kernels/binary/bit_matrix.hpp"
#include "models/embeddings/standard_basis.hpp"
#include "models/fields/extension_field.hpp"
#include "ordinals/box.hpp"
#include "ordinals/equations.hpp"
#include "ordinals/forms.hpp"
#include "ordinals/kappa.hpp"

#include <algorithm>
#include <bit>
#include <random>

namespace nimbers {
namespace detail {
namespace {

/// A proper subfield of a box, as the polynomials in one generator g, so that its products cost only its own degree.
///
/// Two of its labels in the box first differ at a *pivot*, a bit that leads some label. So the bits of a label at the
/// pivots are its rank.
struct SubfieldOfBox {
    SubfieldOfBox(const Field& box, std::size_t degree, const Job& job);

    Integer rank_of(const Integer& box_label) const {
        Integer rank;
        for (std::size_t j = pivots.size(); j-- > 0;) {
            if (mpz_tstbit(mpz(box_label), pivots[j]) != 0) mpz_setbit(mpz(rank), j);
        }
        return rank;
    }

    std::vector<std::size_t> pivots; ///< Ascending.
    StatePointer ring;               ///< Modulo the minimal polynomial of g.
    LinearMapPointer to_rank;        ///< From labels of the ring.
    LinearMapPointer to_box;         ///< Likewise.
};

/// The bits that lead the sums of independent labels, ascending.
std::vector<std::size_t> leading_bits(std::span<const Integer> labels, std::size_t bits, const Job& job) {
    gf2::Matrix reversed{labels.size(), bits};
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const mpz_srcptr label = mpz(labels[i]);
        for (auto j = mpz_scan1(label, 0); j < bits; j = mpz_scan1(label, j + 1)) reversed.flip(i, bits - 1 - j);
    }
    std::vector<std::size_t> pivots =
        gf2::eliminate(reversed, bits, gf2::Form::echelon,
                       [&](std::size_t done, std::size_t total) { checkpoint(job, "ranking ordinals", done, total); });
    for (std::size_t& pivot : pivots) pivot = bits - 1 - pivot;
    std::reverse(pivots.begin(), pivots.end());
    return pivots;
}

SubfieldOfBox::SubfieldOfBox(const Field& box, std::size_t degree, const Job& job) {
    std::mt19937_64 generator; // Any g gives the same ranks.
    Element g = box.one();
    while (nimbers::degree(g) != degree) g = trace(box.random(generator), degree);
    std::vector<Integer> labels, ranks;
    Element power = box.one();
    for (; labels.size() < degree; power *= g) {
        checkpoint(job, "multiplying out a basis", labels.size(), degree);
        labels.push_back(power.label());
    }
    pivots = leading_bits(labels, box.degree(), job);
    ranks.reserve(degree);
    for (const Integer& label : labels) ranks.push_back(rank_of(label));
    to_rank = make_linear_map(2, degree, ranks);
    to_box = make_linear_map(2, box.degree(), labels);
    const Integer modulus = (Integer{1} << degree) + to_rank->left_inverse(job).apply(rank_of(power.label()));
    ring = make_residue_ring(Polynomial{PrimeField{2}, Radix{2}.digits(modulus)});
}

/// An OrdinalField that is no level. It packs its elements as its box does if it fills that, and else as a subfield.
class RankedOrdinals final : public ClosureSubfield {
public:
    RankedOrdinals(std::size_t n, const StatePointer& box, std::unique_ptr<const SubfieldOfBox> subfield)
        : ClosureSubfield{2, n, (subfield ? subfield->ring : box)->stride(),
                          share_immortal<FieldState>(nim_levels().level(std::countr_zero(n)))},
          box_{box}, subfield_{std::move(subfield)}, inner_{subfield_ ? *subfield_->ring : *box_} {}

    std::string name() const override { return "ordinals(" + std::to_string(degree()) + ")"; }

    void encode(Out out, const Integer& label) const override {
        inner_.encode(out, subfield_ ? subfield_->to_rank->left_inverse().apply(label) : label);
    }
    Integer decode(In a) const override {
        return subfield_ ? subfield_->to_rank->apply(inner_.decode(a)) : inner_.decode(a);
    }

    TransfiniteNimber ordinal(In a) const {
        return TransfiniteAccess::from_box(subfield_ ? Access::field({box_}).element(label_for_box(a))
                                                     : unpack({box_}, a));
    }

    /// False if it does not lie here.
    bool pack(Out out, const TransfiniteNimber& a) const {
        if (!subfield_) {
            const std::optional<Element> here = in_box(a, box_);
            if (here) copy(out, Access::data(*here));
            return here.has_value();
        }
        const std::optional<Integer> label = bits_in_box(a, box_->degree());
        if (label) encode(out, subfield_->rank_of(*label));
        return label && label_for_box(out) == *label;
    }

    Integer include_label(const ClosureSubfield& subfield, const Integer& label) const override {
        const auto& smaller = dynamic_cast<const RankedOrdinals&>(subfield);
        Storage a{smaller.stride()};
        smaller.encode(a.data(), label);
        const Integer moved =
            move_label(smaller.label_for_box(a.data()), smaller.box_->degree(), box_->degree()).value();
        return subfield_ ? subfield_->rank_of(moved) : moved;
    }

    Generators standard_generators(std::size_t subfield_degree, const Job& job) const override;

    Word product_cost() const override { return inner_.product_cost(); }
    void add(Out out, In a, In b, std::size_t count) const override { inner_.add(out, a, b, count); }
    void subtract(Out out, In a, In b, std::size_t count) const override { inner_.add(out, a, b, count); }
    void multiply(Out out, In a, In b, std::size_t count) const override { inner_.multiply(out, a, b, count); }
    void square(Out out, In a, std::size_t count) const override { inner_.square(out, a, count); }
    void invert_one(Out out, In a) const override { inner_.invert_one(out, a); }
    bool sqrt_one(Out out, In a, const Job& job) const override { return inner_.sqrt_one(out, a, job); }
    void frobenius(Out out, In a, std::size_t steps, std::size_t count) const override {
        inner_.frobenius(out, a, steps, count);
    }
    void fold_conjugates(Out out, In a, std::size_t down_to, Operation combine, std::size_t count) const override {
        inner_.fold_conjugates(out, a, down_to, combine, count);
    }
    bool convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const override {
        return inner_.convolve(out, a, a_count, b, b_count);
    }

private:
    Integer label_for_box(In a) const {
        return subfield_ ? subfield_->to_box->apply(inner_.decode(a)) : inner_.decode(a);
    }
    const Integer& reference_root(Word prime, const Job& job) const;

    StatePointer box_;
    std::unique_ptr<const SubfieldOfBox> subfield_;
    const FieldState& inner_;
    Lazy<Integer> reference_root_;
};

/// For a degree that is not a power of two.
std::shared_ptr<const RankedOrdinals> ranked_ordinals(const Integer& degree, const Job& job) {
    // A field weighs the bits of its basis, but so much at least that a loop over small ones leaves 512 behind.
    static const auto* const living = new Cache<std::size_t, RankedOrdinals>{limits::ordinal_basis_bits};
    constexpr std::size_t lightest = limits::ordinal_basis_bits / 512;
    const std::size_t size = box_for_field(degree, job), n = low_word(degree);
    const auto make = [&] {
        const StatePointer box = box_state(size, job);
        return std::make_shared<RankedOrdinals>(
            n, box, n == size ? nullptr : std::make_unique<SubfieldOfBox>(Access::field({box}), n, job));
    };
    return living->get(n, make, std::clamp(n * size, lightest, limits::ordinal_basis_bits / 2));
}

/// In a field whose degree is a power of an odd prime: the rank of the image of x in the reference field. It is the
/// least root of the modulus that agrees with the choice for the power before.
const Integer& RankedOrdinals::reference_root(Word prime, const Job& job) const {
    return reference_root_.get([&] {
        const Field ring = Access::field({subfield_->ring}); // An odd degree is never closed.
        const auto some_image = [&](std::size_t n) {
            const PolynomialField reference = standard_field(2, n, job).as<PolynomialField>().value();
            return embed(reference, ring, job)(reference.generator());
        };
        Element root = some_image(degree());
        const std::size_t lower = degree() / prime;
        if (lower > 1) {
            const auto below = ranked_ordinals(lower, job);
            const Integer wanted = include_label(*below, below->reference_root(prime, job));
            for (Element a = some_image(lower); decode(Access::data(a)) != wanted; a = nimbers::square(a)) {
                root = nimbers::square(root);
            }
        }
        Integer least = size();
        for (Word i = 0; i < prime; ++i, root = nimbers::frobenius(root, lower)) {
            least = std::min(least, decode(Access::data(root)));
        }
        return least;
    });
}

Generators RankedOrdinals::standard_generators(std::size_t subfield_degree, const Job& job) const {
    Generators generators;
    for (std::size_t bits = 1; subfield_degree % (2 * bits) == 0; bits *= 2) {
        generators.push_back({Integer{1} << bits, 2});
    }
    const std::vector<PrimePower> powers = prime_powers(subfield_degree >> std::countr_zero(subfield_degree));
    for (auto q = powers.rbegin(); q != powers.rend(); ++q) {
        const auto part = ranked_ordinals(q->power, job);
        generators.push_back({include_label(*part, part->reference_root(q->prime, job)), q->power});
    }
    return generators;
}

bool is_power_of_two(const Integer& n) {
    return n > 0 && lsb(n) == msb(n);
}

/// Null for any other field, a level included.
const RankedOrdinals* as_ranked(const Parent& parent) noexcept {
    return dynamic_cast<const RankedOrdinals*>(parent.state.get());
}

std::optional<Element> in_ordinal_field(const Field& field, const TransfiniteNimber& a) {
    const Parent& parent = Access::parent(field);
    const RankedOrdinals* const ranked = as_ranked(parent);
    if (ranked == nullptr) return in_box(a, parent.state);
    Element here = Access::zero(parent);
    return ranked->pack(Access::data(here), a) ? std::optional{std::move(here)} : std::nullopt;
}

} // namespace

std::size_t box_for_field(const Integer& degree, const Job& job) {
    const std::size_t box = closure(degree, job);
    if (box == degree || degree * box <= limits::ordinal_basis_bits) return box;
    throw LimitExceeded{"the ordinals of degree " + degree.str() + " have " + std::to_string(box) +
                        " bits each, so a basis of their field is past the limit of 2^" +
                        std::to_string(std::countr_zero(limits::ordinal_basis_bits)) + " bits"};
}

template <>
Element operand_in(const Field& field, const TransfiniteNimber& a) {
    if (a.is_finite()) return operand_in(field, narrow<Nimber>(a));
    const std::size_t held = field.as<OrdinalField>() ? field.degree() : 1;
    return OrdinalField{lcm(Integer{held}, Integer{degree(a)})}.element(a);
}

} // namespace detail

OrdinalField::OrdinalField(const detail::IntegerArgument& degree, const Job& job)
    : Field{detail::is_power_of_two(*degree) ? detail::Access::parent(NimField{lsb(*degree)})
                                             : detail::Parent{detail::ranked_ordinals(*degree, job)}} {}

Element OrdinalField::element(const TransfiniteNimber& a) const {
    if (std::optional<Element> here = detail::in_ordinal_field(*this, a)) return *std::move(here);
    throw DomainError{detail::abbreviate_ordinal(a.label()) + " is not in " + name() +
                      ", which holds the nimbers whose degree divides " + std::to_string(degree())};
}

bool OrdinalField::contains(const TransfiniteNimber& a) const {
    return detail::in_ordinal_field(*this, a).has_value();
}

TransfiniteNimber OrdinalField::ordinal(const Element& a) const {
    const Element here = element(a);
    const detail::RankedOrdinals* const ranked = detail::as_ranked(detail::Access::parent(*this));
    return ranked != nullptr ? ranked->ordinal(detail::Access::data(here)) : TransfiniteNimber{here.label()};
}

bool OrdinalField::describes(const detail::Parent& parent) noexcept {
    const detail::LevelState* const level = parent.state->as_level();
    return level != nullptr ? !parent.whole_tower && &level->tower() == &detail::nim_levels()
                            : detail::as_ranked(parent) != nullptr;
}

} // namespace nimbers
