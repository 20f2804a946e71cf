#pragma once

// Arguments from Python and results to it. A file specialises from_python and to_python for the records of its subject.

#include "python/bindings/objects/objects.hpp"

#include <nimbers/nimbers.hpp>

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace nimbers::python {

/// The Python class of each type that lives in a Value.
template <class T>
inline constexpr std::string_view class_path{};

#define NIMBERS_PYTHON_CLASS(type, path)                                                                               \
    template <>                                                                                                        \
    inline constexpr std::string_view class_path<type> {                                                               \
        path                                                                                                           \
    }
NIMBERS_PYTHON_CLASS(DigitGroup, "DigitGroup");
NIMBERS_PYTHON_CLASS(Field, "Field");
NIMBERS_PYTHON_CLASS(FieldArray, "FieldArray");
NIMBERS_PYTHON_CLASS(Polynomial, "Polynomial");
NIMBERS_PYTHON_CLASS(Matrix, "Matrix");
NIMBERS_PYTHON_CLASS(Embedding, "Embedding");
NIMBERS_PYTHON_CLASS(Ordinal, "Ordinal");
NIMBERS_PYTHON_CLASS(TransfiniteNimber, "TransfiniteNimber");
NIMBERS_PYTHON_CLASS(Expression, "Expression");
NIMBERS_PYTHON_CLASS(Table, "Table");

template <class T>
concept HeldInValue = !class_path<T>.empty();

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Parameters>
inline constexpr bool is_a<Template<Parameters...>, Template> = true;

/// The most derived class that describes a field.
std::string_view class_of_field(const Field& field);

template <HeldInValue T>
py::object hold(T value) {
    std::string_view path = class_path<T>;
    if constexpr (std::same_as<T, Field>) path = class_of_field(value);
    return value_object(python_class(path), {&typeid(T), std::make_shared<T>(std::move(value))});
}

/// A share in the T that a Value holds.
template <HeldInValue T>
class Share {
public:
    explicit Share(py::handle object) {
        const std::type_info* const type = type_in(object);
        if (type == nullptr || *type != typeid(T)) throw WrongType{"nimbers." + std::string{class_path<T>}, object};
        value_ = contents_of(object).value;
    }
    operator T&() const noexcept { return *static_cast<T*>(value_.get()); }

private:
    std::shared_ptr<void> value_;
};

/// The T in a Value, to be changed while the GIL is held.
template <HeldInValue T>
T& unshared(py::handle object) {
    T& value = Share<T>{object};
    std::shared_ptr<void>& share = contents_of(object).value;
    if (share.use_count() > 1) share = std::make_shared<T>(value);
    return *static_cast<T*>(share.get());
}

/// Throws DomainError unless the number is from 0 to `most`.
std::uint64_t word_from(py::handle number, std::uint64_t most);
std::string text_from(py::handle text);
/// The items of any iterable but a text.
py::tuple items_from(py::handle iterable);

template <class T>
T from_python(py::handle object) {
    if constexpr (std::same_as<T, Integer>) {
        return integer_from(object);
    } else if constexpr (std::same_as<T, Element>) {
        return element_from(object);
    } else if constexpr (std::same_as<T, bool>) {
        return py::bool_{py::reinterpret_borrow<py::object>(object)};
    } else if constexpr (std::unsigned_integral<T>) {
        return static_cast<T>(word_from(object, std::numeric_limits<T>::max()));
    } else if constexpr (std::same_as<T, std::string>) {
        return text_from(object);
    } else if constexpr (std::same_as<T, py::object>) {
        return py::reinterpret_borrow<py::object>(object);
    } else if constexpr (std::same_as<T, py::buffer_info>) {
        return py::reinterpret_borrow<py::buffer>(object).request();
    } else if constexpr (HeldInValue<T>) {
        return static_cast<const T&>(Share<T>{object});
    } else if constexpr (is_a<T, std::optional>) {
        return object.is_none() ? T{} : T{from_python<typename T::value_type>(object)};
    } else if constexpr (is_a<T, std::pair>) {
        const py::tuple items = items_from(object);
        if (items.size() != 2) throw WrongType{"expected a pair, not " + std::to_string(items.size()) + " items"};
        return {from_python<std::remove_const_t<typename T::first_type>>(items[0]),
                from_python<typename T::second_type>(items[1])};
    } else if constexpr (is_a<T, std::vector>) {
        const py::tuple items = items_from(object);
        T list;
        list.reserve(items.size());
        for (const py::handle item : items) list.push_back(from_python<typename T::value_type>(item));
        return list;
    } else if constexpr (is_a<T, std::map>) {
        T map;
        for (const py::handle item : object.attr("items")()) map.insert(from_python<typename T::value_type>(item));
        return map;
    } else {
        return T{object};
    }
}

template <class T>
py::object to_python(const T& value) {
    if constexpr (std::same_as<T, Integer>) {
        return integer_object(value);
    } else if constexpr (std::same_as<T, Element>) {
        return element_object(value);
    } else if constexpr (HeldInValue<T>) {
        return hold(value);
    } else if constexpr (is_a<T, std::optional>) {
        return value ? to_python(*value) : py::none{};
    } else if constexpr (is_a<T, std::pair>) {
        return py::make_tuple(to_python(value.first), to_python(value.second));
    } else if constexpr (is_a<T, std::vector>) {
        py::list list;
        for (const auto& item : value) list.append(to_python(item));
        return list;
    } else if constexpr (is_a<T, std::map>) {
        py::dict dict;
        for (const auto& [key, item] : value) dict[to_python(key)] = to_python(item);
        return dict;
    } else if constexpr (std::derived_from<T, py::object>) {
        return value;
    } else {
        return py::cast(value);
    }
}

/// Sets `member` from the attribute of this name.
template <class T>
void read(py::handle record, const char* name, T& member) {
    member = from_python<T>(record.attr(name));
}

/// One attribute of a record.
struct Member {
    template <class T>
    Member(const char* member_name, const T& member) : name{member_name}, value{to_python(member)} {}

    const char* name;
    py::object value;
};

/// An instance of the class at this path, made from keywords.
py::object record(std::string_view path, std::initializer_list<Member> members);

/// Holds the GIL while it lives, in any thread.
class Gil {
public:
    Gil();

private:
    std::optional<py::gil_scoped_acquire> held_;
};

/// Runs work that touches nothing of Python's, while other threads have the GIL.
void without_gil(const std::function<void()>& work);

/// Calls a user's function, with the GIL held.
py::object call_python(py::handle function, const py::tuple& arguments);

/// A Python function that any thread may call, copy or destroy.
class Callback {
public:
    explicit Callback(py::handle function);

    template <class Result = void, class... Arguments>
    Result call(const Arguments&... arguments) const {
        const Gil gil;
        const py::object result = call_python(function_.get(), py::make_tuple(to_python(arguments)...));
        if constexpr (!std::is_void_v<Result>) return from_python<Result>(result);
    }

private:
    std::shared_ptr<PyObject> function_;
};

} // namespace nimbers::python
