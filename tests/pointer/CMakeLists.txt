upk_add_test(pointer SOURCES stage.c test_pointer.c)
upk_add_test(pointer_lateness SOURCES stage.c test_lateness.c)
upk_add_test(intent SOURCES test_intent.c)
upk_add_test(selection SOURCES test_selection.c)
