"""Which power maps x^d of GF(256) are almost perfect nonlinear?

A map f is APN if f(x + a) + f(x) = b has at most two solutions for each nonzero a and each b. For a power map it is
enough to try a = 1. The field does the arithmetic on whole arrays, and NumPy counts the labels.
"""

import math

import numpy as np

from nimbers import Field, FieldArray

field = Field("GF(256)")
xs = FieldArray.all(field)


def uniformity(d: int) -> int:
    """The most solutions that (x + 1)^d + x^d = b has, for any b."""
    differences = (xs + field.one()) ** d + xs**d
    return int(np.bincount(np.asarray(differences)).max())


def least_conjugate(d: int) -> int:
    """Doubling d composes the map with an automorphism, which changes nothing."""
    return min((d << k) % 255 for k in range(8))


found = sorted({least_conjugate(d) for d in range(1, 255) if uniformity(d) == 2})
print("APN exponents:", *found)
print("the inverse, which AES uses, has uniformity", uniformity(254))

# In degree 8 they are Gold's exponents 2^k + 1 and Kasami's 4^k - 2^k + 1, for k prime to 8.
known = {least_conjugate(d) for k in range(8) if math.gcd(k, 8) == 1 for d in (2**k + 1, 4**k - 2**k + 1)}
assert found == sorted(known)
