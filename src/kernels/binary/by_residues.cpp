// Long products by residues. Cut each operand into 2^m pieces of D bits, and let h be the nimber 2^(D - 1). It
// generates the pieces' field, and the recursion above that field uses it only as a variable. So:
//
//   1. write each piece as a polynomial in h over GF(2), and reduce it by several moduli h^64 + r, all by one bit
//   matrix;
//   2. for each modulus run the recursion on 2^m words, where the product with h is a shift;
//   3. take the residues of each piece of the result back to that piece, by another bit matrix.
//
// Give h the weight 1 and step k above it the weight 1.5^k / 2. Then x^2 = x + h raises no weight, and a product of
// different steps weighs under 1.5^m. So the result has degree below 2D + 2 1.5^m in h, and that many bits of coprime
// moduli determine it. At D = 2048 about 68 recursions take the place of 243.

#include "kernels/binary/by_residues.hpp"

#include "kernels/binary/bit_matrix.hpp"
#include "kernels/binary/bit_polynomial.hpp"
#include "kernels/binary/working_form.hpp"
#include "kernels/isa/memory.hpp"

#include <nimbers/core/threads.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <mutex>
#include <optional>

namespace nimbers::detail::working {
namespace {

/// A whole number of any kernel's lanes.
constexpr size_t moduli_per_line = 8;

unsigned threads_for(size_t size) {
    return size < least_threaded_product ? 1 : thread_count();
}

class ResiduePlan {
public:
    /// The matrices cost in proportion to a piece, and the recursions in proportion to its power -0.58. The two were
    /// measured to balance near the square root of the length in bits.
    explicit ResiduePlan(size_t size)
        : piece_{size_t{1} << (std::max(std::countr_zero(size) - 6, 4) / 2)}, pieces_{size / piece_} {
        const auto growth = static_cast<size_t>(std::pow(1.5, std::countr_zero(pieces_))) + 1;
        moduli_ = gf2::words_for(2 * (64 * piece_ + growth));
        const gf2::Bits all = choose_moduli();
        const gf2::Matrix powers = powers_of_h(64 * moduli_ + 1);
        enter_ = reduction(powers);
        leave_ = chinese_remainders(all, powers);
        tails_.resize((moduli_ + moduli_per_line - 1) / moduli_per_line * moduli_per_line);
    }

    void multiply(Word* out, const Word* a, const Word* b) const {
        const size_t stride = tails_.size(), lanes = kernel().lanes;
        Scratch scratch{2 * pieces_ * stride};
        Word *const x = scratch.words(), *const y = x + pieces_ * stride;
        apply(enter_, {x, stride}, {a, piece_});
        apply(enter_, {y, stride}, {b, piece_});
        parallel_for(
            (moduli_ + lanes - 1) / lanes,
            [&](size_t pass, unsigned) {
                const size_t first = pass * lanes;
                kernel().multiply_residue_lanes({x + first, stride}, {y + first, stride}, pieces_, &tails_[first]);
            },
            threads());
        apply(leave_, {out, piece_}, {x, stride});
    }

private:
    unsigned threads() const { return threads_for(piece_ * pieces_); }

    /// Writes the images of all the pieces, up to their stride.
    void apply(const gf2::Matrix& map, BitRows<Word> out, BitRows<const Word> in) const {
        const size_t band = std::min(pieces_, std::clamp<size_t>(pieces_ / std::bit_ceil(threads()), 128, 512));
        parallel_for(
            pieces_ / band,
            [&](size_t i, unsigned) {
                Word* const first = out.words + i * band * out.stride;
                std::fill_n(first, band * out.stride, 0);
                kernel().add_bit_product({first, out.stride}, {in.words + i * band * in.stride, in.stride},
                                         {map[0].data(), map.stride()}, band, map.rows(), (map.width() + 3) / 4 * 4);
            },
            threads());
    }

    /// Takes the least tails that keep the moduli coprime, and returns the product of the moduli.
    gf2::Bits choose_moduli() {
        gf2::Bits all{1};
        for (Word tail = 0; tails_.size() < moduli_; ++tail) {
            // The first two moduli have the roots 0 and 1.
            if (tail > 1 && (tail % 2 == 0 || std::popcount(tail) % 2 != 0)) continue;
            const Word modulus[] = {tail, 1};
            if (gf2::gcd(all, modulus) != gf2::Bits{1}) continue;
            tails_.push_back(tail);
            all = gf2::product(all, modulus);
        }
        return all;
    }

    Word times_variable(Word residue, size_t i) const { return residue << 1 ^ (-(residue >> 63) & tails_[i]); }

    /// Row j is h^j.
    gf2::Matrix powers_of_h(size_t count) const {
        gf2::Matrix powers{count, 64 * piece_};
        powers.flip(0, 0);
        for (size_t j = 1; j < count; ++j) {
            std::ranges::copy(powers[j - 1], powers[j].begin());
            times_h(powers[j].data(), piece_);
        }
        return powers;
    }

    /// Puts each power of h beside its residues, and eliminates until each bit of a piece stands beside its own.
    gf2::Matrix reduction(const gf2::Matrix& powers) const {
        const size_t bits = 64 * piece_;
        gf2::Matrix pairs{bits, bits + 64 * moduli_}, result{bits, 64 * moduli_};
        for (size_t j = 0; j < bits; ++j) {
            std::ranges::copy(powers[j], pairs[j].begin());
            for (size_t i = 0; i < moduli_; ++i) {
                pairs[j][piece_ + i] = j == 0 ? 1 : times_variable(pairs[j - 1][piece_ + i], i);
            }
        }
        gf2::eliminate(pairs, bits, gf2::Form::reduced_echelon);
        for (size_t j = 0; j < bits; ++j) std::ranges::copy(pairs[j].subspan(piece_), result[j].begin());
        return result;
    }

    /// Row 64i + j is the value at h of the polynomial that is h^j by modulus i and zero by the others. That is u times
    /// the product of the others, for some residue u; and each next row is h times the last, less `all` if u overflows.
    gf2::Matrix chinese_remainders(const gf2::Bits& all, const gf2::Matrix& powers) const {
        gf2::Matrix polynomials{moduli_ + 1, powers.rows()};
        std::vector<Word> u(moduli_);
        for (size_t i = 0; i < moduli_; ++i) {
            const Word modulus[] = {tails_[i], 1};
            const gf2::Bits others = gf2::divide(all, modulus).quotient;
            u[i] = gf2::gcd_with_cofactor(others, modulus).s[0];
            std::ranges::copy(gf2::product(others, {&u[i], 1}), polynomials[i].begin());
        }
        std::ranges::copy(all, polynomials[moduli_].begin());
        const gf2::Matrix values = gf2::product(polynomials, powers);

        gf2::Matrix result{64 * moduli_, 64 * piece_};
        std::vector<Word> rows(moduli_ * piece_);
        const auto row = [&](size_t i) { return gf2::Words{rows}.subspan(i * piece_, piece_); };
        for (size_t i = 0; i < moduli_; ++i) std::ranges::copy(values[i], row(i).begin());
        for (size_t j = 0; j < 64; ++j) {
            for (size_t i = 0; i < moduli_; ++i) std::ranges::copy(row(i), result[64 * i + j].begin());
            times_h(rows.data(), piece_, moduli_);
            for (size_t i = 0; i < moduli_; ++i) {
                if (u[i] >> 63 != 0) gf2::add(row(i), values[moduli_]);
                u[i] = times_variable(u[i], i);
            }
        }
        return result;
    }

    /// The limbs in a piece, and the pieces in a block.
    size_t piece_, pieces_;
    size_t moduli_;
    /// The r of each modulus, padded with zeros.
    std::vector<Word> tails_;
    gf2::Matrix enter_, leave_;
};

struct PlanSlot {
    std::atomic<size_t> requests{0};
    std::once_flag made;
    std::optional<ResiduePlan> plan;
};

PlanSlot& plan_slot(size_t size) {
    // Never destroyed, so that products may be taken while the program exits.
    static auto* const slots = new std::array<PlanSlot, 64>;
    return (*slots)[static_cast<size_t>(std::countr_zero(size))];
}

} // namespace

// There are about sqrt(size) / 16 passes of the lanes to share out, and the recursion can use any number of threads.
// A plan is made on one thread, in a fifth of the time that the recursion takes there. So with more than two threads
// a few products go by before it pays.
bool residues_pay(size_t size, size_t count) {
    const size_t threads = threads_for(size);
    if (threads > 1 && 256 * threads * threads > size) return false;
    return threads <= 2 || (plan_slot(size).requests += count) >= threads;
}

void multiply_by_residues(Word* out, const Word* a, const Word* b, size_t size) {
    PlanSlot& slot = plan_slot(size);
    std::call_once(slot.made, [&] { slot.plan.emplace(size); });
    slot.plan->multiply(out, a, b);
}

} // namespace nimbers::detail::working
