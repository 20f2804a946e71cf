// Powers of a square matrix, and what similar matrices share: the trace, and the characteristic and minimal
// polynomials.

#include <nimbers/algebra/matrix.hpp>

#include "algebra/matrix/matrix_shape.hpp"
#include "algebra/matrix/right_factor.hpp"
#include "core/power.hpp"

#include <random>

namespace nimbers {
namespace {

/// A basis of blocks v, v a, v a^2, ..., each of which ends before the first vector that depends on all before it. In
/// that basis `a` is block triangular, with companion matrices on the diagonal.
///
/// Orders follow Neunhöffer and Praeger. They are exact for any choice of the v, but for random ones the blocks shrink
/// as the invariant factors do, and then each order costs a square of the side rather than a cube.
class KrylovBasis {
public:
    KrylovBasis(const Matrix& a, std::string_view task, const Job& job)
        : state_{parent_of(detail::entries_of(a)).state}, field_{*state_}, side_{a.rows()},
          meter_{job, task, detail::work_of(field_, 2 * detail::DoubleWord{side_} * side_ * side_)} {
        const detail::RightFactor right{packed_of(detail::entries_of(a)), side_, side_};
        while (rows_.size() < side_) {
            const std::size_t first = rows_.size();
            detail::Packed v = random_vector();
            while (extend(v, first)) v = right.multiply(v.at(0), 1, meter_);
        }
    }

    Polynomial characteristic_polynomial() const {
        Polynomial product = one();
        for (const Block& block : blocks_) product *= block.polynomial;
        return product;
    }

    Polynomial minimal_polynomial() {
        Polynomial multiple = one();
        for (std::size_t block = 0; block < blocks_.size(); ++block) {
            const Polynomial order = order_of_first_vector(block);
            multiple *= order / gcd(multiple, order);
        }
        return multiple;
    }

private:
    struct Block {
        std::size_t first;
        Polynomial polynomial; ///< That of its companion matrix.
        detail::Packed image;  ///< The coordinates of its last vector times `a`, up to the end of the block.

        std::size_t end() const noexcept { return image.size(); }
    };

    /// A row of an echelon form, whose pivot is -1, followed by its coordinates.
    struct Row {
        std::size_t pivot;
        detail::Packed entries;
    };

    Polynomial one() const { return Polynomial::monomial(detail::Access::field({state_}).one()); }

    /// It is zero at every pivot, and so either zero or outside the span of the rows.
    detail::Packed random_vector() {
        const Field field = detail::Access::field({state_});
        detail::Packed v{state_, side_};
        for (std::size_t i = 0; i < side_; ++i) {
            if (!is_pivot_[i]) v.set(i, field.random(generator_));
        }
        return v;
    }

    /// Adds a vector to the block that starts at `first`; or, if it depends on the basis, ends that block.
    bool extend(const detail::Packed& v, std::size_t first) {
        const std::size_t count = rows_.size();
        detail::Packed entries = v;
        entries.resize(side_ + count + 1);
        field_.set_one(entries.at(side_ + count));
        meter_.add(detail::work_of(field_, count * side_));
        detail::Storage factor{field_.stride()};
        for (const Row& row : rows_) {
            if (field_.is_zero(entries.at(row.pivot))) continue;
            field_.copy(factor.data(), entries.at(row.pivot));
            field_.add_scaled(entries.at(row.pivot), factor.data(), row.entries.at(row.pivot),
                              row.entries.size() - row.pivot);
        }
        std::size_t pivot = 0;
        while (field_.is_zero(entries.at(pivot))) ++pivot;
        if (pivot < side_) {
            field_.scale(entries.at(0), detail::Access::data(-inverse(entries.get(pivot))), entries.at(0),
                         entries.size());
            is_pivot_[pivot] = true;
            rows_.push_back({pivot, std::move(entries)});
            return true;
        }
        if (count == first) return false;
        detail::Packed image = detail::slice(entries, side_, count);
        field_.negate(image.at(0), image.at(0), count);
        blocks_.push_back({first,
                           detail::ArrayAccess::polynomial(detail::slice(entries, side_ + first, count + 1 - first)),
                           std::move(image)});
        return false;
    }

    /// w times `a`, in coordinates that stop at the end of a block.
    detail::Packed times_matrix(const detail::Packed& w) {
        detail::Packed product{state_, w.size()};
        for (const Block& block : blocks_) {
            if (block.first == w.size()) break;
            const std::size_t last = block.end() - 1;
            field_.copy(product.at(block.first + 1), w.at(block.first), last - block.first);
            if (field_.is_zero(w.at(last))) continue;
            meter_.add(detail::work_of(field_, block.end()));
            field_.add_scaled(product.at(0), w.at(last), block.image.at(0), block.end());
        }
        return product;
    }

    /// The monic polynomial of least degree that sends it to zero: each factor clears one more block, last first.
    Polynomial order_of_first_vector(std::size_t index) {
        Polynomial order = one();
        detail::Packed w{state_, blocks_[index].end()};
        field_.set_one(w.at(blocks_[index].first));
        for (++index; index-- > 0;) {
            const Block& block = blocks_[index];
            w.resize(block.end());
            const std::size_t length = block.end() - block.first;
            if (field_.is_zero(w.at(block.first), length)) continue;
            const Polynomial part = detail::ArrayAccess::polynomial(detail::slice(w, block.first, length));
            const Polynomial factor = block.polynomial / gcd(block.polynomial, part);
            order *= factor;
            const detail::Packed coefficients = detail::packed_of(factor);
            detail::Packed image = w;
            for (auto power = static_cast<std::size_t>(factor.degree()); power-- > 0;) {
                image = times_matrix(image);
                field_.add_scaled(image.at(0), coefficients.at(power), w.at(0), w.size());
            }
            w = std::move(image);
        }
        return order;
    }

    detail::StatePointer state_;
    const detail::FieldState& field_;
    std::size_t side_;
    detail::WorkMeter meter_;
    std::mt19937_64 generator_;
    std::vector<bool> is_pivot_ = std::vector<bool>(side_);
    std::vector<Row> rows_;
    std::vector<Block> blocks_;
};

} // namespace

Element trace(const Matrix& a) {
    detail::check_square(a, "trace");
    return sum(detail::entries_of(a).slice(0, a.rows(), static_cast<std::ptrdiff_t>(a.rows()) + 1));
}

Matrix pow(const Matrix& a, const detail::IntegerArgument& exponent, const Job& job) {
    detail::check_square(a, "powers");
    if ((*exponent).is_zero()) return Matrix::identity(a.field(), a.rows());
    const detail::CompactArray& entries = detail::entries_of(a);
    const detail::Word step_work =
        detail::matrix_work(state_of(entries), detail::DoubleWord{entries.size()} * a.rows());
    const detail::DoubleWord work = detail::DoubleWord{step_work} * (detail::bit_length(*exponent) - 1);
    detail::WorkMeter meter{job, "a power of a matrix",
                            static_cast<detail::Word>(std::min<detail::DoubleWord>(work, -1ULL))};
    const auto multiply_by = [&](Matrix& b, const Matrix& c) {
        meter.add(step_work);
        b = multiply(b, c, {{}, job.stop});
    };
    return detail::positive_power((*exponent).sign() < 0 ? inverse(a, job) : a, detail::limbs(*exponent), multiply_by,
                                  [&](Matrix& b) { multiply_by(b, b); });
}

Polynomial characteristic_polynomial(const Matrix& a, const Job& job) {
    detail::check_square(a, "characteristic polynomial");
    return KrylovBasis{a, "a characteristic polynomial", job}.characteristic_polynomial().over(a.field());
}

Polynomial minimal_polynomial(const Matrix& a, const Job& job) {
    detail::check_square(a, "minimal polynomial");
    return KrylovBasis{a, "a minimal polynomial", job}.minimal_polynomial().over(a.field());
}

} // namespace nimbers
