find_library(PARI_LIBRARY pari)
if(PARI_LIBRARY)
    nimbers_add_suite(pari LIBRARIES ${PARI_LIBRARY})
    # PARI's header defines macros with everyday names.
    set_target_properties(test_pari PROPERTIES UNITY_BUILD OFF)
else()
    message(STATUS "PARI was not found, so orders, factors and ranks will not be compared with it")
endif()

find_program(GP gp)
if(NOT GP)
    message(STATUS "gp was not found, so the notations will not be tried with it")
elseif(TARGET nimber)
    add_test(NAME pari.round_trip COMMAND Python3::Interpreter ${PROJECT_SOURCE_DIR}/tests/docs/transcripts.py
                                          $<TARGET_FILE_DIR:nimber> ${CMAKE_CURRENT_SOURCE_DIR}/round_trip.md)
endif()
