// Square roots in any finite field, from its products and powers alone.

#include "field/state.hpp"
#include "field/tonelli_shanks.hpp"

#include <random>

namespace nimbers::detail {
namespace {

/// The Sylow 2-subgroup of a field's multiplicative group, whose order is odd_part * 2^height.
struct TwoSubgroup {
    Integer odd_part;
    std::size_t height;
    Storage generator;
    Storage one;
};

auto product_in(const FieldState& field) {
    return [&field](Storage& a, const Storage& b) { field.multiply_one(a.data(), a.data(), b.data()); };
}

TwoSubgroup find_two_subgroup(const FieldState& field, const Job& job) {
    const Integer group_order = field.size() - 1;
    const std::size_t height = lsb(group_order);
    TwoSubgroup subgroup{group_order >> height, height, Storage{field.stride()}, Storage{field.stride()}};
    field.set_one(subgroup.one.data());
    // Half of all elements are no squares, but the least labels may all be, so the digits tried are random.
    std::mt19937_64 generator;
    std::vector<Word> words(limbs(group_order).size() + 1);
    for (int tried = 0; tried < hopeless_tries; ++tried) {
        for (Word& word : words) word = generator();
        field.encode(subgroup.generator.data(), from_limbs(words) % group_order + 1);
        field.power(subgroup.generator.data(), subgroup.generator.data(), subgroup.odd_part, 1, job);
        if (squarings_to_one(subgroup.generator, subgroup.one, height, product_in(field)) == height) return subgroup;
    }
    throw_no_field(field);
}

} // namespace

bool FieldState::sqrt_one(Out out, In a, const Job& job) const {
    if (characteristic_ == 2 || is_zero(a)) {
        is_zero(a) ? set_zero(out) : frobenius(out, a, degree_ - 1, 1);
        return true;
    }

    const auto& subgroup = derived<TwoSubgroup>([&] { return find_two_subgroup(*this, job); });
    Storage root{stride_};
    Storage error{stride_};
    power(error.data(), a, subgroup.odd_part / 2, 1, job);
    multiply_one(root.data(), error.data(), a);
    multiply_one(error.data(), error.data(), root.data());

    if (!correct_square_root(root, error, subgroup.generator, subgroup.height, subgroup.one, product_in(*this))) {
        return false;
    }
    copy(out, root.data());
    return true;
}

} // namespace nimbers::detail
