// Between a polynomial and its values.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/polynomial/product.hpp"
#include "field/stride.hpp"

#include <algorithm>
#include <bit>

namespace nimbers {
namespace {

using detail::Access;
using detail::ArrayAccess;
using detail::Packed;

/// The values of f at some points, packed alike, by Horner's rule on all of them at once.
Packed horner(const Packed& f, const Packed& points) {
    const detail::FieldState& field = *f.state();
    Packed values{f.state(), points.size()};
    const std::size_t piece = detail::piece_length(field.stride(), points.size());
    Packed terms{f.state(), piece};
    detail::for_each_piece(points.size(), piece, [&](std::size_t first, std::size_t count) {
        for (std::size_t power = f.size(); power-- > 0;) {
            if (power + 1 < f.size()) field.multiply(values.at(first), values.at(first), points.at(first), count);
            if (field.is_zero(f.at(power))) continue;
            field.fill(terms.at(0), f.at(power), count);
            field.add(values.at(first), values.at(first), terms.at(0), count);
        }
    });
    return values;
}

/// The products of x - point over the halves, the quarters and so on of a list of points of one finite field.
class ProductTree {
public:
    explicit ProductTree(Packed points) : points_{std::move(points)}, product_{Access::field({points_.state()})} {
        const std::size_t count = points_.size();
        if (count <= 1) {
            const Field field = product_.field();
            product_ = count == 0 ? Polynomial::monomial(field.one()) : Polynomial::x(field) - points_.get(0);
            return;
        }
        halves_.reserve(2);
        halves_.emplace_back(detail::slice(points_, 0, count / 2));
        halves_.emplace_back(detail::slice(points_, count / 2, count - count / 2));
        product_ = halves_[0].product_ * halves_[1].product_;
    }

    const Polynomial& product() const noexcept { return product_; }

    /// Writes the values of f at the points.
    void evaluate(detail::Out out, const Polynomial& f) const {
        const Polynomial remainder = f % product_;
        if (points_.size() <= horner_length) {
            return points_.state()->copy(out, horner(detail::packed_of(remainder), points_).at(0), points_.size());
        }
        halves_[0].evaluate(out, remainder);
        halves_[1].evaluate(out + first_half_bytes(), remainder);
    }

    /// The sum of weight * product() / (x - point).
    Polynomial combine(detail::In weights) const {
        if (halves_.empty()) return Polynomial::monomial(detail::unpack({points_.state()}, weights));
        return halves_[0].combine(weights) * halves_[1].product_ +
               halves_[1].combine(weights + first_half_bytes()) * halves_[0].product_;
    }

    /// Up to this many points or coefficients, Horner's rule is the faster.
    static constexpr std::size_t horner_length = 256;

private:
    std::size_t first_half_bytes() const noexcept { return points_.size() / 2 * points_.state()->stride(); }

    Packed points_;
    Polynomial product_;
    std::vector<ProductTree> halves_;
};

/// Throws LimitExceeded if the tree over this many points is too large to hold or to make.
void check_tree_size(const detail::FieldState& field, std::size_t count) {
    if (count > limits::interpolation_points) {
        throw LimitExceeded{std::to_string(count) + " points are past the limit of " +
                            std::to_string(limits::interpolation_points)};
    }
    detail::check_array_size(field, count * static_cast<std::size_t>(std::bit_width(count)));
    detail::check_work(detail::product_work(field, count, count), "a product over so many points");
}

} // namespace

Element Polynomial::operator()(const Element& point) const {
    return (*this)(std::vector{point}).front();
}

std::vector<Element> Polynomial::operator()(const std::vector<Element>& points) const {
    if (points.empty()) return {};
    const Field field = Access::field(detail::common_parent(Access::parent(points.front()), points));
    return detail::unpack_all((*this)(FieldArray(field, points)));
}

FieldArray Polynomial::operator()(const FieldArray& points) const {
    // Any presentation of GF(p) lends its polynomials to every field of that characteristic.
    const detail::FieldState& own = detail::state_of(*this);
    if (own.degree() == 1 && own.characteristic() == points.field().characteristic() &&
        !detail::do_mix(parent_of(coefficients_), Access::parent(points))) {
        return over(points.field())(points);
    }
    const detail::Expanded coefficients{coefficients_};
    const detail::Operands operands{coefficients.array(), points};
    const Packed& all = operands.right();
    const std::size_t length = coefficients_.size();
    if (std::min(length, all.size()) <= 4 * ProductTree::horner_length) {
        detail::check_work(detail::work_of(operands.field(), length * all.size()), "an evaluation");
        return operands.array(horner(operands.left(), all));
    }
    check_tree_size(operands.field(), std::min(length, all.size()));
    const Polynomial f = ArrayAccess::polynomial(operands.left());
    Packed values{all.state(), all.size()};
    detail::for_each_piece(all.size(), length, [&](std::size_t first, std::size_t count) {
        ProductTree{detail::slice(all, first, count)}.evaluate(values.at(first), f);
    });
    return operands.array(std::move(values));
}

Polynomial Polynomial::from_roots(const Field& field, const std::vector<Element>& roots) {
    Packed points = detail::packed_of(FieldArray(field, roots));
    check_tree_size(*points.state(), points.size());
    return ProductTree{std::move(points)}.product().over(field);
}

Polynomial interpolate(const std::vector<Element>& points, const std::vector<Element>& values) {
    if (points.size() != values.size()) {
        throw DomainError{"interpolation needs one value for each point, not " + std::to_string(values.size()) +
                          " for " + std::to_string(points.size())};
    }
    if (points.empty()) throw DomainError{"interpolation needs at least one point"};
    const detail::Parent parent =
        detail::common_parent(detail::common_parent(Access::parent(points.front()), points), values);
    const detail::FieldState& field = *parent.state;
    const Field finite = Access::field({parent.state});
    check_tree_size(field, points.size());

    // Lagrange's formula. The derivative of the whole product vanishes exactly at a repeated point.
    const ProductTree tree{detail::packed_of(FieldArray(finite, points))};
    Packed weights{parent.state, points.size()};
    tree.evaluate(weights.at(0), derivative(tree.product()));
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!field.is_zero(weights.at(i))) continue;
        throw DomainError{"interpolation needs distinct points, and " + detail::abbreviate(points[i].label()) +
                          " is repeated"};
    }
    field.invert(weights.at(0), weights.at(0), weights.size());
    field.multiply(weights.at(0), weights.at(0), detail::packed_of(FieldArray(finite, values)).at(0), weights.size());
    return tree.combine(weights.at(0)).over(Access::field(parent));
}

} // namespace nimbers
