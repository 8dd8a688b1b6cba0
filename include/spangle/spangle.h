// Spangle: millions of points and sprites, animated with keyframes.
//
// Time is in milliseconds, length in CSS pixels from the top left with y down, and angles are in
// degrees clockwise. A descriptor's field that is left zero takes its default, and a zeroed handle
// is null. A call that fails changes nothing, and spg_stage_error() names the place and the cause.
// One thread at a time may use a stage and its renderers; separate stages share nothing.
#pragma once

#include <spangle/base.h>
#include <spangle/color.h>
#include <spangle/composition.h>
#include <spangle/cpu.h>
#include <spangle/gl.h>
#include <spangle/image.h>
#include <spangle/layer.h>
#include <spangle/shorthand.h>
#include <spangle/stage.h>
#include <spangle/track.h>
#include <spangle/value.h>
