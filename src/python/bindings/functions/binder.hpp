#pragma once

// Turns C++ functions into those of nimbers._core. They take every argument by position; names, defaults and
// documentation are written in Python. All share one pybind11 signature, which keeps them quick to compile.

#include "python/bindings/functions/convert.hpp"

#include <chrono>

namespace nimbers::python {

/// One call from Python.
class Call {
public:
    explicit Call(bool releases_gil) noexcept : releases_gil_{releases_gil} {}

    /// A job that reports to `progress`, unless that is None, and stops if it or a signal's handler raises.
    const Job& job(py::handle progress);
    /// Runs the work, and raises whatever stopped the job.
    void run(const std::function<void()>& work);

private:
    void report(py::handle progress, const Progress& state);

    bool releases_gil_;
    Job job_;
    std::stop_source stop_{std::nostopstate};
    std::exception_ptr interruption_;
    std::chrono::steady_clock::time_point next_report_;
};

/// Functions of one name are overloads, of which the first is called whose library types fit. A parameter `const Job&`
/// takes a progress callback or None.
class Binder {
public:
    explicit Binder(py::module_ module) : module_{std::move(module)} {}

    /// For a function that takes no time, or that handles Python's objects.
    template <class Lambda>
    void quick(const char* name, Lambda function) {
        add(name, overload(+function, false));
    }
    /// For a function that runs without the GIL.
    template <class Lambda>
    void slow(const char* name, Lambda function) {
        add(name, overload(+function, true));
    }

private:
    using ErasedFunction = void (*)();

    struct Overload {
        std::vector<const std::type_info*> types; ///< Null for a parameter that is no Scalar or Value.
        ErasedFunction function;
        py::object (*invoke)(ErasedFunction function, Call& call, PyObject* const* arguments);
        bool releases_gil;

        [[nodiscard]] bool takes(const py::args& arguments) const;
    };

    template <class T>
    static decltype(auto) load(py::handle argument, Call& call) {
        if constexpr (std::same_as<T, Job>) {
            return call.job(argument);
        } else if constexpr (HeldInValue<T>) {
            return Share<T>{argument};
        } else {
            return from_python<T>(argument);
        }
    }

    template <class Result, class... Parameters, class... Loaded>
    static py::object finish(Result (*function)(Parameters...), Call& call, const Loaded&... loaded) {
        if constexpr (std::is_void_v<Result>) {
            call.run([&] { function(loaded...); });
            return py::none{};
        } else {
            std::optional<Result> result;
            call.run([&] { result.emplace(function(loaded...)); });
            if constexpr (HeldInValue<Result>) {
                return hold(*std::move(result));
            } else {
                return to_python(*result);
            }
        }
    }

    template <class T>
    static const std::type_info* library_type() noexcept {
        return HeldInValue<T> || std::same_as<T, Element> ? &typeid(T) : nullptr;
    }

    template <class Result, class... Parameters>
    static Overload overload(Result (*function)(Parameters...), bool releases_gil) {
        const auto invoke = [](ErasedFunction erased, Call& call, [[maybe_unused]] PyObject* const* arguments) {
            return [&]<std::size_t... I>(std::index_sequence<I...>) {
                return finish(reinterpret_cast<Result (*)(Parameters...)>(erased), call,
                              load<std::remove_cvref_t<Parameters>>(arguments[I], call)...);
            }(std::index_sequence_for<Parameters...>{});
        };
        return {{library_type<std::remove_cvref_t<Parameters>>()...},
                reinterpret_cast<ErasedFunction>(function),
                invoke,
                releases_gil};
    }

    void add(const char* name, Overload added);

    py::module_ module_;
    std::map<std::string_view, std::shared_ptr<std::vector<Overload>>> overloads_;
};

// One for each file of this folder.
void bind_algebra(Binder& m);
void bind_expressions(Binder& m);
void bind_fields(Binder& m);
void bind_games(Binder& m);
void bind_ordinals(Binder& m);
void bind_tables(Binder& m);
void bind_values(Binder& m);

} // namespace nimbers::python
