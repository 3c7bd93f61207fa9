find_package(Threads REQUIRED)

upk_add_test(misuse SOURCES sample.c test_misuse.c)
upk_add_test(properties SOURCES sample.c test_properties.c)
upk_add_test(method_faults SOURCES test_faults.c)
upk_add_test(threads SOURCES sample.c test_threads.c LIBRARIES Threads::Threads)
