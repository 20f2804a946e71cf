nimbers_add_suite(verify)
# A long suite starts early, so that it does not run alone at the end.
set_tests_properties(verify PROPERTIES COST 100)
