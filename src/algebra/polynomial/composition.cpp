#include <nimbers/algebra/polynomial.hpp>

#include "algebra/polynomial/product.hpp"

#include <bit>

namespace nimbers {
namespace {

/// The value at g of the `count` coefficients of f from `first` on, where squares[k] is g^(2^k).
Polynomial compose_part(const Polynomial& f, std::size_t first, std::size_t count,
                        const std::vector<Polynomial>& squares, const Job& job) {
    if (count == 1) return Polynomial::monomial(f.coefficient(first));
    detail::checkpoint(job, "a composition", first, static_cast<std::uint64_t>(f.degree()));
    const std::size_t half = std::bit_floor(count - 1);
    const Polynomial low = compose_part(f, first, half, squares, job);
    return low + compose_part(f, first + half, count - half, squares, job) * squares[std::countr_zero(half)];
}

} // namespace

Polynomial compose(const Polynomial& f, const Polynomial& g, const Job& job) {
    if (f.degree() <= 0 || g.degree() <= 0) return Polynomial::monomial(f(g.coefficient(0)));
    const auto outer = static_cast<std::size_t>(f.degree());
    const std::size_t degree = outer * static_cast<std::size_t>(g.degree());
    detail::check_polynomial_degree(degree);
    const detail::ExpandedOperands operands = detail::operands_of(f, g);
    detail::check_array_size(operands.field(), degree + 1);
    detail::check_work(detail::product_work(operands.field(), degree / 2 + 1, degree / 2 + 1), "a composition");

    std::vector<Polynomial> squares{g};
    while (outer >> squares.size() != 0) squares.push_back(squares.back() * squares.back());
    return compose_part(f, 0, outer + 1, squares, job);
}

} // namespace nimbers
