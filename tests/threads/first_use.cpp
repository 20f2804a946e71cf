// Many threads make the first use of fields, kernels, logarithm tables and embeddings at once, and must all get the
// answers that one thread gets afterwards; so must a product and a table that the library spreads over threads itself.
// It needs no test library, so that it builds quickly under ThreadSanitizer.

#include <nimbers/nimbers.hpp>

#include <iostream>
#include <latch>
#include <sstream>
#include <thread>

using namespace nimbers;

namespace {

/// Computed before main, and so before any initialiser of the library need have run.
const Nimber static_square = square(Nimber{Integer{1} << 64});
const Element static_product = Tower{3}.element(22) * Tower{3}.element(19);

std::vector<Integer> use_everything() {
    std::vector<Integer> answers;
    for (const char* name : {"GF(2^16)", "GF(2^64)", "GF(2^256)", "GF(81)", "GF(3^16)", "GF(65537^2)", "aes", "ghash",
                             "conway(3,4)", "fanpaar(128)", "extension(GF(4), x^2+x+2)"}) {
        const Field field = parse_field(name);
        const Element a = field.element(field.size() / 7);
        answers.push_back((inverse(a) * frobenius(a, 3) + sqrt(a * a) + trace(a)).label());
        answers.push_back(embed(field, Tower{field.characteristic()})(a).label());
        if (field.degree() <= 64) answers.push_back(log(pow(a, 1234567), a).value() + order(a));
    }
    answers.push_back(inverse(Nimber{(Integer{1} << 4096) / 11}).value());
    answers.emplace_back(verify("x*(y + 1) == x*y + x", NimField{3}, {.exhaustive = true}).points);
    return answers;
}

std::pair<Nimber, std::string> product_and_table(unsigned threads) {
    set_thread_count(threads);
    const Integer label = (Integer{1} << (1U << 20)) / 11; // The shortest that takes more threads.
    std::ostringstream table;
    write_table(table, Table{"mul"}, {{0, 399}, {0, 399}}, {.format = TableFormat::csv});
    return {Nimber{label} * Nimber{label / 3}, table.str()};
}

} // namespace

int main() {
    constexpr std::size_t count = 8;
    std::vector<std::vector<Integer>> answers(count);
    {
        std::latch start{count};
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (auto& answer : answers) {
            threads.emplace_back([&start, &answer] {
                start.arrive_and_wait();
                answer = use_everything();
            });
        }
    }
    const bool agree = answers == std::vector(count, use_everything()) && product_and_table(4) == product_and_table(1);
    const bool statics_are_right = static_square.value() == Integer{3} << 63 && static_product.label() == 71;
    std::cout << "threads agree: " << agree << "; static initialisers are right: " << statics_are_right << '\n';
    return agree && statics_are_right ? 0 : 1;
}
