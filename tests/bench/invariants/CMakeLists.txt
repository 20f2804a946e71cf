find_library(PARI_LIBRARY pari REQUIRED)
nimbers_add_benchmark(invariants LIBRARIES ${FLINT_LIBRARY} ${NTL_LIBRARY} ${PARI_LIBRARY})
# The peers' headers define clashing macros.
set_target_properties(bench_invariants PROPERTIES UNITY_BUILD OFF)
