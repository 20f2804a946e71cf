// Sets logarithms and orders side by side for a paper. Then writes the products of powers of two as CSV, spoils one
// entry, and has the check find it.

#include <nimbers/nimbers.hpp>

#include <iostream>
#include <sstream>

int main() {
    using namespace nimbers;

    const NimField sixteen{2};
    write_columns(std::cout, {Table{"log(x, 4)", sixteen}, Table{"order(x)", sixteen}}, {1, 15},
                  {.format = TableFormat::tabular});

    const Table powers{"pow2"};
    std::ostringstream csv;
    write_table(csv, powers, powers.default_window(), {.format = TableFormat::csv});
    std::cout << csv.str();

    std::string text = csv.str();
    text.replace(text.rfind("384"), 3, "348");
    std::istringstream spoiled{text};

    Integer right_value;
    const auto show = [&](const WrongEntry& entry) {
        right_value = *entry.expected;
        std::cout << "line " << entry.line << ": " << powers.header(entry.x) << " * " << powers.header(entry.y)
                  << " is " << *entry.expected << ", not " << *entry.found << '\n';
    };
    const TableCheck result = check_table(spoiled, powers, {.on_wrong = show});
    std::cout << "compared " << result.compared << " entries of " << result.layout << '\n';
    return result.compared == 81 && result.wrong == 1 && right_value == 384 ? 0 : 1;
}
