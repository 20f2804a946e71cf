// Decoding a Reed-Solomon word of 255 bytes, of which 32 are checks and any 16 may be wrong.

#include <nimbers/nimbers.hpp>

#include <iostream>
#include <random>

int main() {
    using namespace nimbers;
    const Field field = parse_field("conway(2,8)");
    const Element g = primitive_element(field);
    const Polynomial x = Polynomial::x(field);
    constexpr int length = 255, checks = 32;

    // A codeword is a polynomial that is zero at 1, g, ..., g^31. Its high coefficients are the message.
    std::vector<Element> zeros{field.one()};
    while (zeros.size() < checks) zeros.push_back(zeros.back() * g);
    std::mt19937_64 generator;
    std::vector<Element> message(length - checks);
    for (Element& byte : message) byte = field.random(generator);
    const Polynomial shifted = Polynomial{field, message} * pow(x, checks);
    const Polynomial sent = shifted - shifted % Polynomial::from_roots(field, zeros);

    Polynomial word = sent;
    for (int i = 0; i < checks / 2; ++i) word += Polynomial::monomial(field.random(generator), generator() % length);

    // Errors e in the places k leave the syndromes s_j, the sum of e (g^k)^j. So the g^k are the roots of their
    // recurrence.
    const std::vector<Element> syndromes = word(zeros);
    const Polynomial locator = berlekamp_massey(syndromes);

    // The sum of s_j / x^(j + 1) begins like that of e / (x - g^k), so each e is a residue: this is Forney's formula.
    const Polynomial numerator =
        locator * Polynomial{field, std::vector(syndromes.rbegin(), syndromes.rend())} / pow(x, checks);
    for (const Element& root : roots(locator)) {
        const Integer place = log(root, g).value();
        const Element error = numerator(root) / derivative(locator)(root);
        std::cout << "byte " << place << " is off by " << error << '\n';
        word -= Polynomial::monomial(error, place);
    }
    std::cout << (word == sent ? "decoded\n" : "not decoded\n");
    return word == sent ? 0 : 1;
}
