# The library as a host program uses it. The tests of what is installed are *.test.js.
spangle_add_tests(spangle_headless)
