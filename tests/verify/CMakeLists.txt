nimbers_add_suite(verify)
# The longest suite starts first, so that it does not run alone at the end.
set_tests_properties(verify PROPERTIES COST 100)
