#pragma once

// The laws of embeddings, for any list of fields.

#include "models/fields.hpp"

#include <bit>

namespace nimbers::test {

inline void check_embedding(const Embedding& f, std::mt19937_64& generator) {
    const Field from = f.source();
    BOOST_TEST_INFO_SCOPE(from << " in " << f.target());
    BOOST_CHECK_EQUAL(f(from.one()), f.target().one());
    for (const Element& a : {from.zero(), from.element(from.size() - 1), from.random(generator)}) {
        const Element b = from.random(generator);
        BOOST_CHECK_EQUAL(f(a + b), f(a) + f(b));
        BOOST_CHECK_EQUAL(f(a * b), f(a) * f(b));
        BOOST_CHECK_EQUAL(f(a).field(), f.target());
        const std::optional<Element> back = f.preimage(f(a));
        BOOST_CHECK(back == a && back->field() == from);
        const FieldArray images = f(FieldArray{from, {a, b}});
        BOOST_CHECK(images.field() == f.target() && images[0] == f(a) && images[1] == f(b));
    }
}

/// An element that no proper subfield holds, so that its image decides a map.
inline Element generating_element(const Field& field) {
    auto generator = seeded_generator();
    Element a = field.one();
    while (degree(a) < field.degree()) a = field.random(generator);
    return a;
}

inline bool has_embedding(const Field& from, const Field& to) {
    if (!from.is_finite()) return false;
    return to.is_finite() ? to.degree() % from.degree() == 0 : std::has_single_bit(from.degree());
}

inline void check_all_triangles(const std::vector<Field>& fields) {
    auto generator = seeded_generator();
    for (const Field& first : fields) {
        for (const Field& second : fields) {
            if (!has_embedding(first, second)) continue;
            check_embedding(embed(first, second), generator);
            const Element a = generating_element(first);
            const Element b = embed(first, second)(a);
            for (const Field& third : fields) {
                if (!has_embedding(second, third)) continue;
                BOOST_TEST_INFO(first << " in " << second << " in " << third);
                BOOST_CHECK_EQUAL(embed(second, third)(b), embed(first, third)(a));
            }
        }
    }
}

inline std::vector<Field> fields_named(std::initializer_list<const char*> names) {
    std::vector<Field> fields;
    for (const char* name : names) fields.push_back(parse_field(name));
    return fields;
}

} // namespace nimbers::test
