// The library's errors as the classes of nimbers/_errors.py.

#include "python/bindings/objects/objects.hpp"

namespace nimbers::python {
namespace {

std::string_view class_of_error(const Error& error) {
    if (dynamic_cast<const DivisionByZero*>(&error) != nullptr) return "DivisionByZero";
    if (dynamic_cast<const DomainError*>(&error) != nullptr) return "DomainError";
    if (dynamic_cast<const FieldMismatch*>(&error) != nullptr) return "FieldMismatch";
    if (dynamic_cast<const ParseError*>(&error) != nullptr) return "ParseError";
    if (dynamic_cast<const LimitExceeded*>(&error) != nullptr) return "LimitExceeded";
    if (dynamic_cast<const WrongType*>(&error) != nullptr) return "WrongType";
    return "Error";
}

} // namespace

WrongType::WrongType(std::string_view expected, py::handle given)
    : Error{"expected " + std::string{expected} + ", not a value of type " + Py_TYPE(given.ptr())->tp_name} {}

void raise_in_python() noexcept {
    try {
        try {
            throw;
        } catch (const Error& error) {
            const py::handle type = python_class(class_of_error(error));
            const py::object raised = type(py::bytes{error.what()}.attr("decode")("utf-8", "replace"));
            if (const auto& place = error.place()) raised.attr("place") = py::make_tuple(place->offset, place->length);
            PyErr_SetObject(type.ptr(), raised.ptr());
        }
    } catch (py::error_already_set& error) {
        error.restore();
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
}

} // namespace nimbers::python
