// Checks of the library's own invariants. Bad input never reaches one: it gets an error instead.
// They are compiled into debug and sanitizer builds, and cost nothing where NDEBUG is defined.
#pragma once

#ifdef NDEBUG
// The operand of sizeof is not evaluated, but its variables still count as used.
#define SPG_ASSERT(condition) ((void)sizeof(!(condition)))
#else
#include <assert.h>
#define SPG_ASSERT(condition) assert(condition)
#endif
