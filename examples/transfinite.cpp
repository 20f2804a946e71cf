// Past the finite nimbers: a cubic with no finite root splits among the ordinals, and a field of odd degree lies there.

#include <nimbers/nimbers.hpp>

#include <iostream>

int main() {
    using namespace nimbers;
    const TransfiniteNimber w = TransfiniteNimber::omega();
    std::cout << "w^3 = " << pow(w, 3) << ", 1/w = " << inverse(w) << ", and w has order " << order(w) << '\n';

    bool is_right = pow(w, 3) == Nimber{2};
    for (const TransfiniteNimber& x : transfinite_roots(Polynomial{Tower{2}, {1, 1, 0, 1}})) {
        std::cout << "x^3 + x + 1 has the root " << x << '\n';
        is_right = is_right && pow(x, 3) + x == Nimber{1};
    }

    const PolynomialField conway = PolynomialField::conway(2, 5);
    const OrdinalField ordinals{5};
    const TransfiniteNimber image = ordinals.ordinal(embed(conway, ordinals)(conway.generator()));
    std::cout << "the generator of " << conway << " is " << image << '\n';
    return is_right && minimal_polynomial(image) == conway.modulus() ? 0 : 1;
}
