#include "python/bindings/functions/convert.hpp"

namespace nimbers::python {

std::uint64_t word_from(py::handle number, std::uint64_t most) {
    const Integer n = integer_from(number);
    if (n < 0 || n > most) throw DomainError{"expected an integer from 0 to " + std::to_string(most)};
    return n.convert_to<std::uint64_t>();
}

std::string text_from(py::handle text) {
    if (!PyUnicode_Check(text.ptr()) && !PyBytes_Check(text.ptr())) throw WrongType{"a text", text};
    return py::reinterpret_borrow<py::str>(text);
}

py::tuple items_from(py::handle iterable) {
    if (PyUnicode_Check(iterable.ptr()) || !py::isinstance<py::iterable>(iterable)) throw WrongType{"a list", iterable};
    return py::reinterpret_borrow<py::object>(iterable);
}

py::object record(std::string_view path, std::initializer_list<Member> members) {
    const py::dict keywords;
    for (const Member& member : members) keywords[member.name] = member.value;
    return python_class(path)(**keywords);
}

Callback::Callback(py::handle function) {
    if (PyCallable_Check(function.ptr()) == 0) throw WrongType{"a function", function};
    function_.reset(function.inc_ref().ptr(), [](PyObject* last) {
        if (Py_IsInitialized() == 0) return; // The library's caches outlive the interpreter.
        const py::gil_scoped_acquire gil;
        Py_DECREF(last);
    });
}

} // namespace nimbers::python
