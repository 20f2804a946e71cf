find_library(PARI_LIBRARY pari REQUIRED)
nimbers_add_benchmark(algebra LIBRARIES ${NTL_LIBRARY} ${FLINT_LIBRARY} ${M4RI_LIBRARY} ${PARI_LIBRARY})
# The peers' headers define clashing macros.
set_target_properties(bench_algebra PROPERTIES UNITY_BUILD OFF)
