// Finds what a file declares for itself.
#pragma once

#include "source.h"

// Sets the tokens' `declares`, `begins_declaration` and `declares_member`, in this file and those
// that it includes. It also marks the headers of the kernel's dialect: those that use or define
// FUNCTION, or include one that does. Their meaning depends on the file that includes them.
void scope_scan(source *file);
