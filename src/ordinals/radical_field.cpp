#include "ordinals/radical_field.hpp"

#include "algebra/bits.hpp"
#include "algebra/polynomial/product.hpp"
#include "field/products.hpp"
#include "kernels/kernel.hpp"
#include "ordinals/bit_runs.hpp"

namespace nimbers::detail {
namespace {

std::size_t stride_of_step(const Element& radicand, PrimePower index) {
    const FieldState& scalars = state_of(radicand);
    if (!Radical{radicand, index}.is_flat()) return index.power * scalars.stride();
    return gf2::words_for(index.power * scalars.degree()) * sizeof(Word);
}

/// GF(2)[y] / M(y^q), or null.
RingPointer flat_ring(const Radical& radical) {
    if (!radical.is_flat()) return nullptr;
    const gf2::ConstWords inner = bits_of(as_residue_ring(*radical.scalars())->modulus());
    Integer modulus;
    for (std::size_t j = gf2::length(inner); j-- > 0;) {
        if ((inner[j / 64] >> j % 64 & 1) != 0) bit_set(modulus, static_cast<unsigned>(j * radical.index().power));
    }
    return residues_modulo(limbs(modulus));
}

/// Without the zeros at the end, but never empty.
Packed significant_part(Packed coefficients) {
    trim(coefficients);
    if (coefficients.empty()) coefficients.resize(1);
    return coefficients;
}

} // namespace

RadicalField::RadicalField(const Element& radicand, PrimePower index, StatePointer base,
                           const std::optional<Relabelling>& relabelling)
    : FieldState{2, index.power * state_of(radicand).degree(), stride_of_step(radicand, index), std::move(base)},
      radical_{radicand, index}, flat_{flat_ring(radical_)}, product_cost_{FieldState::product_cost()},
      factors_{radical_.scalars()}, inverse_factors_{radical_.scalars()} {
    if (!relabelling) return;
    scalar_labels_ = relabelling->scalars;
    if (is_one(relabelling->factor)) return;
    factors_ = first_powers(relabelling->factor, index.power);
    inverse_factors_ = first_powers(inverse(relabelling->factor), index.power);
}

std::string RadicalField::name() const {
    return "GF(2^" + std::to_string(degree()) + ")";
}

// In a flat element, bit i + q j is that of y^i g^j: so its runs of q bits are the columns of the coefficients.

Packed RadicalField::split(In a) const {
    const std::size_t q = radical_.index().power;
    if (!flat_) {
        Packed coefficients = Packed::for_overwrite(radical_.scalars(), q);
        copy(coefficients.at(0), a);
        return coefficients;
    }
    const gf2::ConstWords bits{reinterpret_cast<const Word*>(a), stride() / sizeof(Word)};
    gf2::Matrix columns{degree() / q, q};
    for (std::size_t j = 0; j < columns.rows(); ++j) read_run(columns[j], bits, j * q, q);
    return elements_of(radical_.scalars(), transposed(columns));
}

void RadicalField::join(Out out, const Packed& coefficients) const {
    set_zero(out);
    if (!flat_) return radical_.scalars()->copy(out, coefficients.at(0), coefficients.size());
    const gf2::Words bits{reinterpret_cast<Word*>(out), stride() / sizeof(Word)};
    const gf2::Matrix columns = transposed(rows_of(coefficients));
    for (std::size_t j = 0; j < columns.rows(); ++j) add_run(bits, j * radical_.index().power, columns[j]);
}

std::size_t RadicalField::exponent_of_digit(std::size_t digit) const noexcept {
    const auto [r, q] = radical_.index();
    std::size_t exponent = 0;
    for (Word place = 1; place < q; place *= r, digit /= r) exponent = exponent * r + digit % r;
    return exponent;
}

void RadicalField::encode(Out out, const Integer& label) const {
    const FieldState& scalars = *radical_.scalars();
    const std::size_t bits = scalars.degree();
    Packed coefficients{radical_.scalars(), radical_.index().power};
    gf2::Bits run(gf2::words_for(bits));
    for (std::size_t e = 0, end = bit_length(label); e * bits < end; ++e) {
        read_run(run, limbs(label), e * bits, bits);
        if (gf2::trimmed(run).empty()) continue;
        const Integer digit = from_limbs(run);
        scalars.encode(coefficients.at(exponent_of_digit(e)),
                       scalar_labels_ ? scalar_labels_->left_inverse().apply(digit) : digit);
    }
    scalars.multiply(coefficients.at(0), coefficients.at(0), inverse_factors_.at(0), inverse_factors_.size());
    join(out, coefficients);
}

Integer RadicalField::decode(In a) const {
    const FieldState& scalars = *radical_.scalars();
    Packed coefficients = split(a);
    scalars.multiply(coefficients.at(0), coefficients.at(0), factors_.at(0), factors_.size());
    gf2::Bits label(gf2::words_for(degree()));
    for (std::size_t e = 0; e < coefficients.size(); ++e) {
        const In coefficient = coefficients.at(exponent_of_digit(e));
        if (scalars.is_zero(coefficient)) continue;
        const Integer digit = scalars.decode(coefficient);
        add_run(label, e * scalars.degree(), limbs(scalar_labels_ ? scalar_labels_->apply(digit) : digit));
    }
    return from_limbs(label);
}

/// Only where an element is one word.
const LinearMap& RadicalField::word_labels() const {
    return *word_labels_.get([this] {
        std::vector<Integer> labels(degree());
        for (std::size_t i = 0; i < degree(); ++i) {
            const Word packed = Word{1} << i;
            labels[i] = decode(reinterpret_cast<In>(&packed));
        }
        return make_linear_map(2, degree(), labels);
    });
}

void RadicalField::encode_words(Out out, const Word* labels, std::size_t count) const {
    for (std::size_t i = 0; i < count; ++i, out += stride()) {
        if (labels[i] <= 1) {
            set_zero(out);
            radical_.scalars()->encode_words(out, labels + i, 1);
        } else if (stride() == sizeof(Word)) {
            *reinterpret_cast<Word*>(out) = word_labels().left_inverse().apply_word(labels[i]);
        } else {
            encode(out, labels[i]);
        }
    }
}

void RadicalField::decode_words(Word* labels, In a, std::size_t count) const {
    if (stride() != sizeof(Word)) return FieldState::decode_words(labels, a, count);
    const LinearMap& map = word_labels();
    for (std::size_t i = 0; i < count; ++i) labels[i] = map.apply_word(reinterpret_cast<const Word*>(a)[i]);
}

void RadicalField::add(Out out, In a, In b, std::size_t count) const {
    kernel().add(out, a, b, count * stride());
}

void RadicalField::multiply(Out out, In a, In b, std::size_t count) const {
    if (flat_) return flat_->multiply(out, a, b, count);
    for (std::size_t at = 0; at < count * stride(); at += stride()) multiply_one(out + at, a + at, b + at);
}

void RadicalField::multiply_one(Out out, In a, In b) const {
    if (flat_) return flat_->multiply(out, a, b, 1);
    join(out, radical_.product(significant_part(split(a)), significant_part(split(b))));
}

void RadicalField::square(Out out, In a, std::size_t count) const {
    if (flat_) return flat_->square(out, a, count);
    const FieldState& scalars = *radical_.scalars();
    const std::size_t q = radical_.index().power;
    for (std::size_t at = 0; at < count * stride(); at += stride()) {
        Packed spread{radical_.scalars(), 2 * q - 1};
        for (std::size_t i = 0; i < q; ++i) scalars.square(spread.at(2 * i), a + at + i * scalars.stride(), 1);
        radical_.fold(spread.at(0), spread.size());
        copy(out + at, spread.at(0));
    }
}

void RadicalField::frobenius(Out out, In a, std::size_t steps, std::size_t count) const {
    constexpr std::size_t squared_bytes = 2048; // Squaring this much takes as long as splitting and joining.
    if (steps == 1 || steps * stride() <= squared_bytes) return FieldState::frobenius(out, a, steps, count);
    for (std::size_t at = 0; at < count * stride(); at += stride()) {
        is_zero(a + at) ? set_zero(out + at) : join(out + at, radical_.frobenius(split(a + at), steps));
    }
}

/// Kronecker's substitution: one long product over the scalars, with room between the elements for theirs.
bool RadicalField::convolve(Out out, In a, std::size_t a_count, In b, std::size_t b_count) const {
    if (flat_) return flat_->convolve(out, a, a_count, b, b_count);
    if (!suits_substitution(*this, a_count, b_count)) return false;
    const std::size_t q = radical_.index().power, room = 2 * q - 1;
    const auto spread = [&](In elements, std::size_t count) {
        Packed spaced{radical_.scalars(), (count - 1) * room + q};
        for (std::size_t i = 0; i < count; ++i) copy(spaced.at(i * room), elements + i * stride());
        return spaced;
    };
    const Packed left = spread(a, a_count), right = spread(b, b_count);
    Packed product = Packed::for_overwrite(radical_.scalars(), left.size() + right.size() - 1);
    detail::convolve(radical_.scalars(), product.at(0), left.at(0), left.size(), right.at(0), right.size());
    for (std::size_t i = 0; i < a_count + b_count - 1; ++i) {
        radical_.fold(product.at(i * room), room);
        copy(out + i * stride(), product.at(i * room));
    }
    return true;
}

/// Unless it is flat: the product of the other conjugates over the scalars, divided by the norm, which is a scalar.
void RadicalField::invert_one(Out out, In a) const {
    if (flat_) return flat_->invert_one(out, a);
    const FieldState& scalars = *radical_.scalars();
    const auto conjugate_of = [&](const Packed& b, std::size_t k) {
        return radical_.frobenius(b, k * scalars.degree());
    };
    const Packed value = split(a);
    Packed others = radical_.product_of_conjugates(conjugate_of(value, 1), value.size() - 1, conjugate_of);
    const Element factor = inverse(radical_.product(value, others).get(0));
    scalars.scale(out, Access::data(factor), others.at(0), others.size());
}

} // namespace nimbers::detail
