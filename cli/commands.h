// The commands. Each returns the program's exit status.
#pragma once

#include "options.h"

int command_render(const options *given);
int command_play(const options *given);
int command_inspect(const options *given);
int command_check(const options *given);
int command_new(const options *given);
