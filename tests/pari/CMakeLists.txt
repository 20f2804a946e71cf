find_library(PARI_LIBRARY pari)
if(PARI_LIBRARY)
    nimbers_add_suite(pari LIBRARIES ${PARI_LIBRARY})
    # PARI's header defines macros with everyday names.
    set_target_properties(test_pari PROPERTIES UNITY_BUILD OFF)
else()
    message(STATUS "PARI was not found, so orders, factors and ranks will not be compared with it")
endif()
