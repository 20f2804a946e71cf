#include "algebra/arrays.hpp"

#include <nimbers/algebra/limits.hpp>
#include <nimbers/core/errors.hpp>

#include <algorithm>
#include <numeric>

namespace nimbers::detail {

void check_polynomial_degree(const Integer& degree) {
    if (degree <= limits::polynomial_degree) return;
    throw LimitExceeded{"degree " + abbreviate(degree) + " is past the limit of " +
                        std::to_string(limits::polynomial_degree) + " for a polynomial"};
}

std::vector<Element> unpack_all(const FieldArray& array) {
    std::vector<Element> elements;
    elements.reserve(array.size());
    std::ranges::copy(array, std::back_inserter(elements));
    return elements;
}

void sort_by_label(std::vector<Element>& elements) {
    std::vector<Integer> labels;
    labels.reserve(elements.size());
    for (const Element& a : elements) labels.push_back(a.label());
    std::vector<std::size_t> order(elements.size());
    std::iota(order.begin(), order.end(), 0);
    std::sort(order.begin(), order.end(), [&](std::size_t i, std::size_t j) { return labels[i] < labels[j]; });
    std::vector<Element> sorted;
    sorted.reserve(elements.size());
    for (const std::size_t i : order) sorted.push_back(std::move(elements[i]));
    elements = std::move(sorted);
}

} // namespace nimbers::detail
