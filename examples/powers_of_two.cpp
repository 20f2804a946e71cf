// The nim-products of the powers of two, far beyond a machine word, with a check of Conway's rules on them.

#include <nimbers/nimbers.hpp>

#include <iomanip>
#include <iostream>

using nimbers::Integer;
using nimbers::Nimber;

int main() {
    for (unsigned row = 0; row <= 8; ++row) {
        for (unsigned column = 0; column <= 8; ++column) {
            std::cout << std::setw(6) << Nimber{1U << row} * Nimber{1U << column};
        }
        std::cout << '\n';
    }

    // A Fermat 2-power squared is 3/2 of it, and it multiplies any smaller number in the ordinary way.
    for (unsigned bits = 1; bits <= 65536; bits *= 2) {
        const Integer fermat = Integer{1} << bits;
        const Nimber x{fermat};
        if (square(x).value() != fermat / 2 * 3) return 1;
        if ((x * Nimber{fermat - 1}).value() != fermat * (fermat - 1)) return 1;
    }
    std::cout << "Conway's rules hold for every Fermat 2-power up to 2^65536.\n";

    // A Table has these products without a general multiplication, so its entries are quick however far out they lie.
    const unsigned far = 1 << 22;
    const Integer entry = *nimbers::Table{"pow2"}.at(far + 1, far + 1);
    std::cout << "The square of 2^" << far + 1 << " has " << msb(entry) + 1 << " bits.\n";
    // It is (2F)^2 = 3 F + 3 F/2 for the Fermat 2-power F, and 3 times the top bit of a limb is the bit below it.
    return entry == (Integer{3} << far) + (Integer{1} << (far - 2)) ? 0 : 1;
}
