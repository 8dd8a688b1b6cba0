# These need only the core library, so they also run cross-built under an emulator.
find_package(Threads REQUIRED)
spangle_add_tests(test_support Threads::Threads)
