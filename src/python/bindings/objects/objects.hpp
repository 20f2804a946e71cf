#pragma once

// The library's values as Python objects. The classes that users see are written in Python, and derive from one of two
// types here: Scalar, which holds an Element, and Value, which holds anything else.

#include <pybind11/pybind11.h>

#include <nimbers/core/errors.hpp>
#include <nimbers/field/array.hpp>

#include <memory>
#include <typeinfo>

namespace nimbers::python {

namespace py = pybind11;

/// An argument is of the wrong kind.
class WrongType : public Error {
public:
    using Error::Error;
    WrongType(std::string_view expected, py::handle given);
};

/// Adds the two types to the module.
void add_types(py::module_& module);

/// The class at this path in the package: a literal, such as "games.Board".
py::handle python_class(std::string_view path);

/// Makes the exception that is being handled the current error of Python.
void raise_in_python() noexcept;

/// Takes anything with __index__.
Integer integer_from(py::handle number);
py::object integer_object(const Integer& n);

/// Throws a WrongType that says what to write, if this is a number or an array of numbers.
void refuse_number(py::handle operand);
const Element& element_from(py::handle object);
/// A Nimber in the whole tower of nimbers, and otherwise an Element.
py::object element_object(Element a);
/// A label, or an element or a transfinite nimber that lies in the field.
Element element_in(const Field& field, py::handle entry);

/// The labels are unsigned integers of 1, 2, 4 or 8 bytes, side by side.
FieldArray array_from_buffer(const Field& field, const py::buffer_info& labels);
void array_to_buffer(const FieldArray& array, const py::buffer_info& labels);

/// What a Value holds. A call keeps a share while it runs without the GIL, and whatever is shared is copied before it
/// is changed.
struct Contents {
    const std::type_info* type;
    std::shared_ptr<void> value;
};

/// The C++ type in a Scalar or a Value, or null for any other object.
const std::type_info* type_in(py::handle object) noexcept;
/// Throws WrongType unless the object is a Value.
Contents& contents_of(py::handle object);
/// An instance of a subclass of Value.
py::object value_object(py::handle subclass, Contents contents);

} // namespace nimbers::python
