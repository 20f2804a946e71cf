// Labels, elements and arrays.

#include "python/bindings/functions/operations.hpp"

namespace nimbers::python {
namespace {

using Elements = std::vector<Element>;

void bind_labels(Binder& m) {
    m.slow("parse_label", [](const std::string& text) { return parse_label(text); });
    m.quick("format_label", [](const Integer& label, bool hexadecimal) {
        return format_label(label, hexadecimal ? Notation::hexadecimal : Notation::decimal);
    });
    m.quick("digit_group", [](const Integer& base) { return DigitGroup{base}; });
    m.quick("base", [](const DigitGroup& group) { return group.base(); });
    m.slow("add_digits", [](const DigitGroup& group, const Integer& a, const Integer& b) { return group.add(a, b); });
    m.slow("subtract_digits",
           [](const DigitGroup& group, const Integer& a, const Integer& b) { return group.subtract(a, b); });
    m.slow("times_digits",
           [](const DigitGroup& group, const Integer& count, const Integer& a) { return group.times(count, a); });
    m.slow("digits", [](const DigitGroup& group, const Integer& a) { return group.digits(a); });
    m.slow("from_digits",
           [](const DigitGroup& group, const std::vector<Integer>& digits) { return group.from_digits(digits); });
}

/// A subfield is given by a Field or by its degree.
template <class Subfield>
void bind_over_subfield(Binder& m) {
    m.slow("trace", [](const Element& a, const Subfield& k) { return trace(a, k); });
    m.slow("trace", [](const FieldArray& a, const Subfield& k) { return trace(a, k); });
    m.slow("norm", [](const Element& a, const Subfield& k) { return norm(a, k); });
    m.slow("norm", [](const FieldArray& a, const Subfield& k) { return norm(a, k); });
    m.slow("minimal_polynomial",
           [](const Element& a, const Subfield& k, const Job& job) { return minimal_polynomial(a, k, job); });
    m.slow("coordinates", [](const Element& a, const Elements& basis, const Subfield& k, const Job& job) {
        return coordinates(a, basis, k, job);
    });
    m.slow("dual_basis",
           [](const Elements& basis, const Subfield& k, const Job& job) { return dual_basis(basis, k, job); });
    m.slow("is_normal", [](const Element& a, const Subfield& k, const Job& job) { return is_normal(a, k, job); });
    m.slow("normal_element",
           [](const Field& field, const Subfield& k, const Job& job) { return normal_element(field, k, job); });
}

void bind_elements(Binder& m) {
    m.quick("element", [](const Field& field, py::handle entry) { return element_in(field, entry); });
    m.quick("nimber", [](py::handle entry) { return element_in(Tower{2}, entry); });
    m.quick("label", [](const Element& a) { return a.label(); });
    m.quick("field_of", [](const Element& a) { return a.field(); });
    bind_powers<Element>(m);
    bind_element_algebra<Element>(m);
    bind_over_subfield<Field>(m);
    bind_over_subfield<Integer>(m);
    m.slow("trace", [](const Element& a) { return trace(a); });
    m.slow("sqrt", [](const Element& a, const Job& job) { return sqrt(a, job); });
    m.slow("try_sqrt", [](const Element& a, const Job& job) { return try_sqrt(a, job); });
    m.slow("is_primitive", [](const Element& a, const Job& job) { return is_primitive(a, job); });
    m.slow("mex", [](const Elements& values) { return mex(values); });
    m.slow("solve_additive", [](const Elements& coefficients, const Element& value, const Job& job) {
        const std::optional<AdditiveRoots> found = solve_additive(coefficients, value, job);
        return found ? std::optional{std::pair{found->root, found->basis}} : std::nullopt;
    });
    m.slow("count_roots", [](const Element& root, const Elements& basis) {
        return AdditiveRoots{root, basis}.count();
    });
    m.slow("all_roots", [](const Element& root, const Elements& basis) { return AdditiveRoots{root, basis}.all(); });
}

void bind_arrays(Binder& m) {
    m.quick("array", [](const Field& field, py::handle entries) {
        const py::tuple items = items_from(entries);
        Elements elements;
        elements.reserve(items.size());
        for (const py::handle entry : items) elements.push_back(element_in(field, entry));
        return FieldArray{field, elements};
    });
    m.slow("array_from_buffer",
           [](const Field& field, const py::buffer_info& labels) { return array_from_buffer(field, labels); });
    m.slow("array_to_buffer", [](const FieldArray& a, const py::buffer_info& labels) { array_to_buffer(a, labels); });
    m.slow("zeros", [](const Field& field, const Integer& size) { return FieldArray::zeros(field, size); });
    m.slow("all_elements", [](const Field& field) { return FieldArray::all(field); });
    m.slow("over", [](const FieldArray& a, const Field& field) { return FieldArray{field, a}; });
    m.quick("field_of", [](const FieldArray& a) { return a.field(); });
    m.quick("size", [](const FieldArray& a) { return a.size(); });
    m.quick("words_per_label", [](const FieldArray& a) { return a.words_per_label(); });
    m.quick("labels", [](const FieldArray& a) {
        py::list labels;
        for (const Element& element : a) labels.append(integer_object(element.label()));
        return labels;
    });
    m.quick("entry", [](const FieldArray& a, std::size_t index) -> Element { return a[index]; });
    m.quick("set_entry", [](py::handle array, std::size_t index, const Element& value) {
        unshared<FieldArray>(array).set(index, value);
    });
    m.quick("assign", [](py::handle array, py::handle value) { contents_of(array) = contents_of(value); });
    m.quick("slice", [](const FieldArray& a, std::size_t first, std::size_t count, const Integer& step) {
        return a.slice(first, count, step.convert_to<std::ptrdiff_t>());
    });
    bind_field_operators<FieldArray, FieldArray>(m);
    bind_field_operators<FieldArray, Element>(m);
    bind_field_operators<Element, FieldArray>(m);
    bind_powers<FieldArray>(m);
    m.slow("negative", [](const FieldArray& a) { return -a; });
    m.slow("trace", [](const FieldArray& a) { return trace(a); });
    m.slow("sum", [](const FieldArray& a) { return sum(a); });
    m.slow("dot", [](const FieldArray& a, const FieldArray& b) { return dot(a, b); });
}

} // namespace

void bind_values(Binder& m) {
    bind_labels(m);
    bind_elements(m);
    bind_arrays(m);
}

} // namespace nimbers::python
