"""Arithmetic that owes nothing to the library."""

import functools


@functools.lru_cache(maxsize=1 << 16)
def nim_product(a, b):
    """By Conway's rules: a Fermat 2-power F times anything smaller is the ordinary product, and F * F is 3F / 2."""
    if a < 2 or b < 2:
        return a * b
    half = 1 << (max(a, b).bit_length() - 1).bit_length() - 1
    (a1, a0), (b1, b0) = divmod(a, 1 << half), divmod(b, 1 << half)
    low = nim_product(a0, b0)
    return (nim_product(a0 ^ a1, b0 ^ b1) ^ low) << half | low ^ nim_product(nim_product(a1, b1), 1 << half - 1)


def residue_product(a, b, modulus):
    """In GF(2)[x] modulo a polynomial, with coefficients as bits."""
    product = 0
    for bit in reversed(range(b.bit_length())):
        product = product << 1 ^ a * (b >> bit & 1)
        product = min(product, product ^ modulus)
    return product
