upk_add_test(grid SOURCES test_grid.c)
upk_add_test(grid_random SOURCES test_random.c)
set_tests_properties(grid PROPERTIES TIMEOUT 120)
upk_add_test(grid_costs SOURCES test_costs.c COUNTED)
