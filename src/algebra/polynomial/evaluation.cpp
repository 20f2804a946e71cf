// Between a polynomial and its values.

#include <nimbers/algebra/polynomial.hpp>

#include "algebra/polynomial/product.hpp"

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
    Packed terms{f.state(), points.size()};
    for (std::size_t power = f.size(); power-- > 0;) {
        field.multiply(values.at(0), values.at(0), points.at(0), points.size());
        field.fill(terms.at(0), f.at(power), points.size());
        field.add(values.at(0), values.at(0), terms.at(0), points.size());
    }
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

/// f, ready to meet a point: over the point's field if it is over a prime field that is otherwise unrelated.
Polynomial adapted_to(const Polynomial& f, const Element& point) {
    const detail::FieldState& field = detail::state_of(f);
    return field.degree() == 1 && !detail::are_related(field, detail::state_of(point)) ? f.over(point.field()) : f;
}

} // namespace

Element Polynomial::operator()(const Element& point) const {
    return (*this)(std::vector{point}).front();
}

std::vector<Element> Polynomial::operator()(const std::vector<Element>& points) const {
    if (points.empty()) return {};
    const Polynomial adapted = adapted_to(*this, points.front());
    const detail::Parent parent = detail::common_parent(detail::parent_of(adapted.array_), points);
    const Packed all = detail::pack_all(Access::field({parent.state}), points).packed;
    const Polynomial f = ArrayAccess::polynomial(detail::raised(adapted.array_.packed, parent.state));

    const std::size_t length = f.array_.packed.size();
    if (std::min(length, all.size()) <= 4 * ProductTree::horner_length) {
        detail::check_work(detail::work_of(*parent.state, length * all.size()), "an evaluation");
        return detail::unpack_all({horner(f.array_.packed, all), parent.whole_tower});
    }
    check_tree_size(*parent.state, std::min(length, all.size()));
    Packed values{parent.state, all.size()};
    for (std::size_t first = 0; first < all.size(); first += length) {
        ProductTree{detail::slice(all, first, std::min(length, all.size() - first))}.evaluate(values.at(first), f);
    }
    return detail::unpack_all({std::move(values), parent.whole_tower});
}

Polynomial Polynomial::from_roots(const Field& field, const std::vector<Element>& roots) {
    Packed points = detail::pack_all(field, roots).packed;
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
    const ProductTree tree{detail::pack_all(finite, points).packed};
    Packed weights{parent.state, points.size()};
    tree.evaluate(weights.at(0), derivative(tree.product()));
    for (std::size_t i = 0; i < points.size(); ++i) {
        if (!field.is_zero(weights.at(i))) continue;
        throw DomainError{"interpolation needs distinct points, and " + detail::abbreviate(points[i].label()) +
                          " is repeated"};
    }
    field.invert(weights.at(0), weights.at(0), weights.size());
    field.multiply(weights.at(0), weights.at(0), detail::pack_all(finite, values).packed.at(0), weights.size());
    return tree.combine(weights.at(0)).over(Access::field(parent));
}

} // namespace nimbers
