// Labels to and from Python's integers and buffers.

#include "python/bindings/objects/objects.hpp"

#include <algorithm>
#include <array>

namespace nimbers::python {
namespace {

/// Calls use(span) with the labels as the unsigned type of their width.
template <class Use>
auto with_labels(const py::buffer_info& labels, Use use) {
    const auto count = static_cast<std::size_t>(labels.size);
    switch (labels.itemsize) {
    case 1: return use(std::span{static_cast<std::uint8_t*>(labels.ptr), count});
    case 2: return use(std::span{static_cast<std::uint16_t*>(labels.ptr), count});
    case 4: return use(std::span{static_cast<std::uint32_t*>(labels.ptr), count});
    default: return use(std::span{static_cast<std::uint64_t*>(labels.ptr), count});
    }
}

} // namespace

Integer integer_from(py::handle number) {
    const auto exact = py::reinterpret_steal<py::object>(PyNumber_Index(number.ptr()));
    if (!exact) {
        if (PyErr_ExceptionMatches(PyExc_TypeError) == 0) throw py::error_already_set{};
        PyErr_Clear();
        throw WrongType{"an integer", number};
    }
    int overflow = 0;
    const long small = PyLong_AsLongAndOverflow(exact.ptr(), &overflow);
    if (overflow == 0) return small;

    const auto length = (exact.attr("bit_length")().cast<std::size_t>() + 7) / 8;
    const py::bytes bytes = (overflow < 0 ? -exact : exact).attr("to_bytes")(length, "little");
    Integer n;
    mpz_import(n.backend().data(), length, -1, 1, 0, 0, std::string_view{bytes}.data());
    return overflow < 0 ? -n : n;
}

py::object integer_object(const Integer& n) {
    const mpz_srcptr z = n.backend().data();
    if (mpz_fits_ulong_p(z) != 0) return py::int_{mpz_get_ui(z)};
    const py::bytes limbs{reinterpret_cast<const char*>(mpz_limbs_read(z)), mpz_size(z) * sizeof(mp_limb_t)};
    const py::object magnitude = py::int_{}.attr("from_bytes")(limbs, "little");
    return n.sign() < 0 ? -magnitude : magnitude;
}

FieldArray array_from_buffer(const Field& field, const py::buffer_info& labels) {
    return with_labels(labels, [&](auto typed) { return FieldArray{field, typed}; });
}

void array_to_buffer(const FieldArray& array, const py::buffer_info& labels) {
    std::array<std::uint64_t, 2048> words; // A piece that stays in the first-level cache.
    for (std::size_t first = 0; first < array.size(); first += words.size()) {
        const std::span piece{words.data(), std::min(words.size(), array.size() - first)};
        array.slice(first, piece.size()).to_words(piece);
        with_labels(labels, [&](auto narrow) { std::ranges::copy(piece, &narrow[first]); });
    }
}

} // namespace nimbers::python
