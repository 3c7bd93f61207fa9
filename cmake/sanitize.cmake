# A toolchain: Clang, with the sanitizers that UPK_SANITIZERS lists and every finding fatal. The
# library's assertions are on.
set(CMAKE_C_COMPILER clang)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES UPK_SANITIZERS)
set(CMAKE_C_FLAGS_INIT "-O1 -gline-tables-only -fno-omit-frame-pointer \
-fsanitize=${UPK_SANITIZERS} -fno-sanitize-recover=all -DUPK_DEBUG")
if(UPK_SANITIZERS MATCHES fuzzer)
  # In geometry, tracing every comparison takes most of the time and guides nothing.
  string(APPEND CMAKE_C_FLAGS_INIT " -fno-sanitize-coverage=trace-cmp")
endif()
