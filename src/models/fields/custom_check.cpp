// A product is a field's exactly when some linear bijection turns it into that of a polynomial field. The powers of one
// generator give the only candidate, and the two products are then compared. If both are bilinear and they differ, they
// differ on a quarter of all pairs or more; a stray wrong product is found for certain only in a small field.

#include "models/fields/custom_check.hpp"

#include <nimbers/core/label.hpp>
#include <nimbers/models/limits.hpp>

#include "field/arrays.hpp"
#include "models/embeddings/model.hpp"

#include <random>

namespace nimbers::detail {
namespace {

[[noreturn]] void refuse_product(const std::string& example) {
    throw DomainError{"the product is no field's: " + example};
}

std::string shown(const Element& a) {
    return abbreviate(a.label());
}

/// A user's product of such labels may be slow, so fewer are tried.
bool has_long_labels(const Field& field) {
    return bit_length(field.size()) > 257;
}

/// The laws are tried first, since a broken one makes the plainest message.
void check_ring_laws(const Element& a, const Element& b, const Element& c) {
    const Element one = a.field().one();
    const Element zero = a.field().zero();
    const auto at = [&] { return " at a = " + shown(a) + ", b = " + shown(b) + ", c = " + shown(c); };
    if (one * a != a || a * one != a) refuse_product("1 is no unit: a * 1 and 1 * a are not both a" + at());
    if (!(zero * a).is_zero() || !(a * zero).is_zero()) refuse_product("a * 0 and 0 * a are not both 0" + at());
    if (a * b != b * a) refuse_product("a * b is not b * a" + at());
    if (a * (b + c) != a * b + a * c) {
        refuse_product("a * (b + c) is not a * b + a * c" + at() + "\nlabels add digit by digit, in base p");
    }
    if (a * (b * c) != (a * b) * c) refuse_product("a * (b * c) is not (a * b) * c" + at());
}

/// Calls check(a, b) on every pair of labels in a small field, and on some of each kind in a larger one.
template <class Check>
void for_chosen_pairs(const Field& field, Check check) {
    constexpr Word every_label_up_to = 1 << 16;
    if (field.size() <= limits::custom_checked_size) {
        const std::vector<Element> all(field.begin(), field.end());
        for (const Element& a : all) {
            for (const Element& b : all) check(a, b);
        }
        return;
    }
    std::mt19937_64 generator;
    const auto check_with_random = [&](const Element& a) {
        check(a, field.random(generator));
        check(field.random(generator), a);
        check(a, a);
    };
    if (field.size() <= every_label_up_to) {
        for (const Element& a : field) check_with_random(a);
        return;
    }
    for (const Element& a : {field.zero(), field.one(), field.element(field.size() - 1)}) check_with_random(a);
    const int samples = has_long_labels(field) ? 256 : 4096;
    for (int i = 0; i < samples; ++i) check_with_random(field.random(generator));
}

void check_zero_divisors(const Element& a, const Element& b, const Element& product) {
    if (!product.is_zero() || a.is_zero() || b.is_zero()) return;
    refuse_product("it has zero divisors, since " + shown(a) + " * " + shown(b) + " gave 0");
}

const Model* checked_model(const Field& field) {
    if (field.degree() == 1) return nullptr;
    try {
        return model_of(field, {});
    } catch (const LabelOutsideField&) {
        throw;
    } catch (const DomainError&) {
        for_chosen_pairs(field, [](const Element& a, const Element& b) { check_zero_divisors(a, b, a * b); });
        refuse_product("the powers of its least generator make up no field, so it has zero divisors or wrong products" +
                       std::string{"\nif it reduces by a polynomial, that must be irreducible"});
    }
}

/// Each batch must agree with the single product, on short arrays of odd lengths and on a long one.
void check_batches(const Field& field, std::mt19937_64& generator) {
    const std::size_t longest = has_long_labels(field) ? 63 : 1023;
    std::vector<Element> units;
    while (units.size() < longest) {
        if (Element a = field.random(generator); !a.is_zero()) units.push_back(std::move(a));
    }
    const FieldArray all(field, units);
    for (std::size_t length = 1; length <= longest; length = 2 * length + 1) {
        const FieldArray a = all.slice(0, length);
        const FieldArray b = all.slice(all.size() - 1, length, -1);
        const FieldArray products = a * b;
        const FieldArray scaled = a * b[0];
        const FieldArray inverses = inverse(a);
        for (std::size_t i = 0; i < length; ++i) {
            const char* const wrong = products[i] != a[i] * b[i]    ? "multiply"
                                      : scaled[i] != a[i] * b[0]    ? "scale"
                                      : !is_one(inverses[i] * a[i]) ? "invert"
                                                                    : nullptr;
            if (wrong == nullptr) continue;
            throw DomainError{"the batch " + std::string{wrong} + " disagrees with the product, on the label " +
                              shown(a[i]) + " at index " + std::to_string(i) + " of " + std::to_string(length)};
        }
    }
}

} // namespace

void check_custom_field(const Field& field) {
    constexpr int law_samples = 64;
    std::mt19937_64 generator;
    for (int i = 0; i < law_samples; ++i) {
        const Element a = field.random(generator);
        const Element b = field.random(generator);
        check_ring_laws(a, b, field.random(generator));
    }

    const Model* const model = checked_model(field);
    const Field known = model != nullptr ? model->field : PrimeField{field.characteristic()};
    const auto image = [&](const Element& a) {
        if (model == nullptr) return known.element(a);
        const std::optional<Word> label = word_label(a);
        return label ? known.element(model->to->apply_word(*label)) : known.element(model->to->apply(a.label()));
    };
    for_chosen_pairs(field, [&](const Element& a, const Element& b) {
        const Element product = a * b;
        const Element right = image(a) * image(b);
        if (image(product) == right) return;
        check_zero_divisors(a, b, product);
        refuse_product(shown(a) + " * " + shown(b) + " gave " + shown(product) + ", but its other products require " +
                       abbreviate(model != nullptr ? model->from->apply(right.label()) : right.label()));
    });
    check_batches(field, generator);
}

} // namespace nimbers::detail
