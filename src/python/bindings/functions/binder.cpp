#include "python/bindings/functions/binder.hpp"

namespace nimbers::python {
namespace {

/// Often enough for Ctrl-C to seem instant, and seldom enough that waiting for the GIL costs little.
constexpr std::chrono::milliseconds report_interval{50};

} // namespace

const Job& Call::job(py::handle progress) {
    if (progress.is_none()) {
        next_report_ = std::chrono::steady_clock::now() + report_interval;
    } else if (PyCallable_Check(progress.ptr()) == 0) {
        throw WrongType{"a function for progress", progress};
    }
    stop_ = std::stop_source{};
    job_ = {[this, progress](const Progress& state) { report(progress, state); }, stop_.get_token()};
    return job_;
}

void Call::report(py::handle progress, const Progress& state) {
    if (std::chrono::steady_clock::now() < next_report_) return;
    const Gil gil;
    try {
        if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
        if (!progress.is_none()) {
            call_python(progress, py::make_tuple(python_class("Progress")(state.task, state.done, state.total)));
        }
    } catch (const py::error_already_set&) {
        interruption_ = std::current_exception();
        stop_.request_stop();
        throw Cancelled{};
    }
    next_report_ = std::chrono::steady_clock::now() + report_interval;
}

void Call::run(const std::function<void()>& work) {
    try {
        releases_gil_ ? without_gil(work) : work();
    } catch (...) {
        if (!interruption_) throw;
    }
    if (interruption_) std::rethrow_exception(interruption_);
}

bool Binder::Overload::takes(const py::args& arguments) const {
    if (arguments.size() != types.size()) return false;
    for (std::size_t i = 0; i < types.size(); ++i) {
        const std::type_info* const given = type_in(PyTuple_GET_ITEM(arguments.ptr(), i));
        if (types[i] != nullptr && (given == nullptr || *given != *types[i])) return false;
    }
    return true;
}

void Binder::add(const char* name, Overload added) {
    std::shared_ptr<std::vector<Overload>>& overloads = overloads_[name];
    if (!overloads) {
        overloads = std::make_shared<std::vector<Overload>>();
        module_.def(name, [name, overloads](const py::args& arguments) {
            for (const Overload& candidate : *overloads) {
                // A function with no rival says itself which argument is wrong.
                const bool alone = overloads->size() == 1 && candidate.types.size() == arguments.size();
                if (!alone && !candidate.takes(arguments)) continue;
                Call call{candidate.releases_gil};
                return candidate.invoke(candidate.function, call, PySequence_Fast_ITEMS(arguments.ptr()));
            }
            std::string given;
            for (std::size_t i = 0; i < arguments.size(); ++i) {
                const py::object argument = arguments[i];
                if (argument.is_none()) continue;
                if (i == 0) refuse_number(argument);
                given += (i == 0 ? "" : ", ") + std::string{Py_TYPE(argument.ptr())->tp_name};
            }
            throw WrongType{std::string{name} + " does not take (" + given + ")"};
        });
    }
    overloads->push_back(std::move(added));
}

} // namespace nimbers::python
