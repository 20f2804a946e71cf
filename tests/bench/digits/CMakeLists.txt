find_library(PARI_LIBRARY pari REQUIRED)
nimbers_add_benchmark(digits LIBRARIES ${FLINT_LIBRARY} ${NTL_LIBRARY} ${PARI_LIBRARY})
# The peers' headers define clashing macros.
set_target_properties(bench_digits PROPERTIES UNITY_BUILD OFF)
