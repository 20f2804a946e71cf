#include "python/bindings/functions/convert.hpp"

#include <unistd.h>

namespace nimbers::python {
namespace {

/// At exit, Python ends a daemon thread that wants the GIL by unwinding its stack, and our destructors would then
/// crash. This makes a call that throws nothing else, and lets such a thread sleep until the process is gone.
template <class Function>
auto waiting_for_gil(Function call) {
    try {
        return call();
    } catch (...) {
        for (;;) pause();
    }
}

} // namespace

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
    return call_python(reinterpret_cast<PyObject*>(&PyTuple_Type), py::make_tuple(iterable));
}

py::object record(std::string_view path, std::initializer_list<Member> members) {
    const py::dict keywords;
    for (const Member& member : members) keywords[member.name] = member.value;
    return python_class(path)(**keywords);
}

Gil::Gil() {
    waiting_for_gil([this] { held_.emplace(); });
}

void without_gil(const std::function<void()>& work) {
    const auto resume = [](PyThreadState* state) { waiting_for_gil([state] { PyEval_RestoreThread(state); }); };
    const std::unique_ptr<PyThreadState, decltype(resume)> suspended{PyEval_SaveThread(), resume};
    work();
}

py::object call_python(py::handle function, const py::tuple& arguments) {
    PyObject* const result = waiting_for_gil([&] { return PyObject_CallObject(function.ptr(), arguments.ptr()); });
    if (result == nullptr) throw py::error_already_set{};
    return py::reinterpret_steal<py::object>(result);
}

Callback::Callback(py::handle function) {
    if (PyCallable_Check(function.ptr()) == 0) throw WrongType{"a function", function};
    function_.reset(function.inc_ref().ptr(), [](PyObject* last) {
        if (Py_IsInitialized() == 0) return; // The library's caches outlive the interpreter.
        const Gil gil;
        Py_DECREF(last);
    });
}

} // namespace nimbers::python
