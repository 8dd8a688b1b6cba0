# These need only the core library, so they also run cross-built under an emulator.
spangle_add_tests()
