// A field of one's own: GF(256) as Reed-Solomon codes and QR codes have it, by tables of logarithms.
// One product brings inverses, orders, polynomials and the map onto the nimbers.

#include <nimbers/nimbers.hpp>

#include <array>
#include <cstdint>
#include <iostream>

using namespace nimbers;

/// The powers of x modulo x^8 + x^4 + x^3 + x^2 + 1, and their exponents.
class LogarithmTables {
public:
    LogarithmTables() {
        for (unsigned exponent = 0, power = 1; exponent < 255; ++exponent) {
            powers_[exponent] = power;
            logarithms_[power] = exponent;
            power = power < 128 ? 2 * power : (2 * power) ^ 0x11d;
        }
    }

    std::uint64_t operator()(std::uint64_t a, std::uint64_t b) const {
        return a == 0 || b == 0 ? 0 : powers_[(logarithms_[a] + logarithms_[b]) % 255];
    }

private:
    std::array<unsigned, 255> powers_{};
    std::array<unsigned, 256> logarithms_{};
};

int main() {
    const CustomField field{2, 8, LogarithmTables{}};
    const Element x = field.element(2);
    std::cout << "x has order " << order(x) << ", inverse " << inverse(x) << " and minimal polynomial "
              << minimal_polynomial(x) << '\n';

    const bool is_field = verify_axioms(field).verdict == Verdict::proved;
    std::cout << "the field laws " << (is_field ? "hold at every point" : "were not proved") << '\n';

    const Embedding onto_nimbers = embed(field, NimField{3});
    const FieldArray all = FieldArray::all(field);
    std::cout << "as nimbers, its first labels are " << onto_nimbers(all.slice(0, 8)) << '\n';

    const bool keeps_products = onto_nimbers(all * x) == onto_nimbers(all) * onto_nimbers(x);
    return is_field && keeps_products && order(x) == 255 ? 0 : 1;
}
