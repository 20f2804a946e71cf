find_library(ISAL_LIBRARY isal REQUIRED)
nimbers_add_benchmark(nimber LIBRARIES ${NTL_LIBRARY} ${ISAL_LIBRARY})
# The peers' headers define clashing names.
set_target_properties(bench_nimber PROPERTIES UNITY_BUILD OFF)
