// The two types. Python calls the slots of Scalar directly, since a dispatcher would cost more than the arithmetic.

#include "python/bindings/objects/objects.hpp"

#include <nimbers/field/tower.hpp>
#include <nimbers/ordinals/ordinal_field.hpp>

#include <functional>
#include <map>

namespace nimbers::python {
namespace {

template <class T>
struct Instance {
    PyObject header;
    T held;
};

PyTypeObject* scalar_type = nullptr;
PyTypeObject* value_type = nullptr;

template <class T>
T& held_in(py::handle object) noexcept {
    return reinterpret_cast<Instance<T>*>(object.ptr())->held;
}

template <class T>
py::object make_instance(py::handle subclass, T held) {
    auto* const type = reinterpret_cast<PyTypeObject*>(subclass.ptr());
    auto object = py::reinterpret_steal<py::object>(type->tp_alloc(type, 0));
    if (!object) throw py::error_already_set{};
    std::construct_at(&held_in<T>(object), std::move(held));
    return object;
}

template <class T>
void free_instance(PyObject* object) {
    PyTypeObject* const type = Py_TYPE(object);
    std::destroy_at(&held_in<T>(object));
    type->tp_free(object);
    Py_DECREF(type);
}

bool is_scalar(py::handle object) noexcept {
    return PyObject_TypeCheck(object.ptr(), scalar_type);
}

bool is_nimber(const Element& a) {
    static const Tower tower{2};
    return a.field() == tower;
}

template <class Slot>
PyObject* run_slot(Slot slot) noexcept {
    try {
        return slot().release().ptr();
    } catch (...) {
        raise_in_python();
        return nullptr;
    }
}

template <class Operation>
PyObject* arithmetic_slot(PyObject* a, PyObject* b) {
    return run_slot([&] {
        if (is_scalar(a) && is_scalar(b)) return element_object(Operation{}(held_in<Element>(a), held_in<Element>(b)));
        refuse_number(is_scalar(a) ? b : a);
        return py::reinterpret_borrow<py::object>(Py_NotImplemented);
    });
}

PyObject* negative_slot(PyObject* a) {
    return run_slot([&] { return element_object(-held_in<Element>(a)); });
}

int nonzero_slot(PyObject* a) {
    return held_in<Element>(a).is_zero() ? 0 : 1;
}

Py_hash_t hash_slot(PyObject* a) {
    return static_cast<Py_hash_t>(std::hash<Element>{}(held_in<Element>(a)) >> 1); // Never -1, which means an error.
}

PyObject* compare_slot(PyObject* a, PyObject* b, int relation) {
    if (!is_scalar(b)) return run_slot([&] { return python_class("_mixins.incomparable")(py::handle{b}); });
    const Element &x = held_in<Element>(a), &y = held_in<Element>(b);
    if (relation == Py_EQ || relation == Py_NE) return PyBool_FromLong((x == y) == (relation == Py_EQ));
    const std::strong_ordering order = x <=> y;
    Py_RETURN_RICHCOMPARE(std::is_gt(order), std::is_lt(order), relation);
}

template <class Function>
PyType_Slot slot(int number, Function* function) {
    return {number, reinterpret_cast<void*>(function)};
}

template <class T>
PyTypeObject* make_type(const char* name, std::vector<PyType_Slot> slots) {
    slots.push_back(slot(Py_tp_dealloc, free_instance<T>));
    slots.push_back({0, nullptr});
    PyType_Spec spec{name, sizeof(Instance<T>), 0,
                     Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, slots.data()};
    PyObject* const type = PyType_FromSpec(&spec);
    if (type == nullptr) throw py::error_already_set{};
    return reinterpret_cast<PyTypeObject*>(type);
}

} // namespace

void add_types(py::module_& module) {
    scalar_type = make_type<Element>(
        "nimbers._core.Scalar",
        {slot(Py_nb_add, arithmetic_slot<std::plus<>>), slot(Py_nb_subtract, arithmetic_slot<std::minus<>>),
         slot(Py_nb_multiply, arithmetic_slot<std::multiplies<>>),
         slot(Py_nb_true_divide, arithmetic_slot<std::divides<>>), slot(Py_nb_negative, negative_slot),
         slot(Py_nb_bool, nonzero_slot), slot(Py_tp_hash, hash_slot), slot(Py_tp_richcompare, compare_slot)});
    value_type = make_type<Contents>("nimbers._core.Value", {});
    module.add_object("Scalar", reinterpret_cast<PyObject*>(scalar_type));
    module.add_object("Value", reinterpret_cast<PyObject*>(value_type));
}

py::handle python_class(std::string_view path) {
    static std::map<std::string_view, py::handle> classes;
    py::handle& found = classes[path];
    if (!found) {
        found = py::module_::import("operator").attr("attrgetter")(path)(py::module_::import("nimbers")).release();
    }
    return found;
}

void refuse_number(py::handle operand) {
    if (PyIndex_Check(operand.ptr()) == 0 && !PyFloat_Check(operand.ptr())) return;
    const bool is_short = PyLong_Check(operand.ptr()) && abs(integer_from(operand)) < 1'000'000;
    const std::string n = is_short ? integer_from(operand).str() : "n";
    throw WrongType{"a plain number is no element of a field: it could be a label or a count\nwrite Nimber(" + n +
                    "), F(" + n + ") or F.array(labels) for labels, and times(" + n + ", a) for a + ... + a"};
}

const Element& element_from(py::handle object) {
    if (is_scalar(object)) return held_in<Element>(object);
    refuse_number(object);
    throw WrongType{"an element", object};
}

py::object element_object(Element a) {
    static py::handle element_class, nimber_class;
    if (!nimber_class) {
        element_class = python_class("Element");
        nimber_class = python_class("Nimber");
    }
    const py::handle subclass = is_nimber(a) ? nimber_class : element_class;
    return make_instance(subclass, std::move(a));
}

Element element_in(const Field& field, py::handle entry) {
    const std::type_info* const type = type_in(entry);
    if (type != nullptr && *type == typeid(TransfiniteNimber)) {
        const auto& a = *static_cast<const TransfiniteNimber*>(contents_of(entry).value.get());
        const auto finite = field.as<OrdinalField>();
        return finite ? finite->element(a) : field.element(Nimber{a.label().value()});
    }
    if (!is_scalar(entry)) return field.element(integer_from(entry));
    const Element& a = held_in<Element>(entry);
    return field.is_finite() && is_nimber(a) ? field.element(Nimber{a.label()}) : field.element(a);
}

const std::type_info* type_in(py::handle object) noexcept {
    if (PyObject_TypeCheck(object.ptr(), value_type)) return held_in<Contents>(object).type;
    return is_scalar(object) ? &typeid(Element) : nullptr;
}

Contents& contents_of(py::handle object) {
    if (!PyObject_TypeCheck(object.ptr(), value_type)) throw WrongType{"a value of this library", object};
    return held_in<Contents>(object);
}

py::object value_object(py::handle subclass, Contents contents) {
    if (!PyType_Check(subclass.ptr()) ||
        !PyType_IsSubtype(reinterpret_cast<PyTypeObject*>(subclass.ptr()), value_type)) {
        throw WrongType{"expected a class of this library, or one derived from it"};
    }
    return make_instance(subclass, std::move(contents));
}

} // namespace nimbers::python
