// What a layer uses, which is the key of the code that draws it. GL compiles a program for each
// key, and the CPU tests it to skip work, so a scene pays only for what it uses. The key is an
// spg_pipeline (items/pipeline.h) of four words, which the kernel reads as ANIMATES(property),
// HAS(FEATURE_...), SHOWS(STYLE_...) and a SHAPE_ number.
#pragma once

// What its tracks need of the evaluator. Bits 22 to 29 and 31 are free.
#define FEATURE_TRACKS 0x1U
#define FEATURE_SEVERAL 0x2U            // more than one track on an item
#define FEATURE_CLOCKS 0x4U             // tracks in compositions
#define FEATURE_ITEM_START 0x8U         // starts that differ between items
#define FEATURE_ITEM_RATE 0x10U         // speeds that do
#define FEATURE_FINITE 0x20U            // tracks that end
#define FEATURE_STOP 0x40U              // tracks that have been stopped
#define FEATURE_YOYO 0x80U              // cycles that run backwards
#define FEATURE_LONG 0x100U             // channels of more than three keys
#define FEATURE_CURVES 0x200U           // smooth easings
#define FEATURE_STEPS 0x400U            // step easings
#define FEATURE_COLUMNS 0x800U          // key values that differ between items
#define FEATURE_FRESH 0x1000U           // key values that are random anew in each cycle
#define FEATURE_COMBINE 0x2000U         // tracks that add or multiply
#define FEATURE_LAUNCH 0x4000U          // throws
#define FEATURE_TRANSIENT 0x8000U       // items that exist only while a track runs
#define FEATURE_RELEASE 0x10000U        // tweens that have given a property back to its base value
#define FEATURE_GAPS 0x20000U           // missing numbers
#define FEATURE_FORMULA 0x40000U        // formula tracks
#define FEATURE_SPANS 0x80000U          // channels with an spg_span_record
#define FEATURE_ARC 0x100000U           // tweens that bend
#define FEATURE_ITEM_DURATION 0x200000U // durations that differ between items
#define FEATURE_SOURCE 0x40000000U      // launches from where a source was

// How it is placed and drawn. Bits 8 to 23 and 28 to 30 are free.
#define STYLE_WRAP 0x1U
#define STYLE_PUSH 0x2U
#define STYLE_SPRITE 0x4U
#define STYLE_ROUND 0x8U        // every spot is a disc or a round glow
#define STYLE_PRECISE 0x10U     // positions are magnified past what floats can hold
#define STYLE_ORIENT 0x20U      // headings are added to rotations
#define STYLE_STRETCH 0x40U     // spots reach back along the way that they came
#define STYLE_LENS 0x80U        // the host's transform mirrors, stretches or skews spots
#define STYLE_STROKE 0x8000000U // shapes have an outline
// What a pass draws in place of its items.
#define STYLE_TRAIL 0x1000000U
#define STYLE_LINKS 0x2000000U
#define STYLE_FOUND_LINKS 0x4000000U // found for this frame, and not among the records
#define STYLE_COPIES 0x80000000U     // it is a layer of an effect

// As in spg_blend.
#define BLEND_ADD 1U
#define BLEND_SCREEN 2U
#define BLEND_MULTIPLY 3U

// In the order of spg_shape.
#define SHAPE_CIRCLE 0U
#define SHAPE_GLOW 1U
#define SHAPE_SQUARE 2U
#define SHAPE_STAR 3U
#define SHAPE_TRIANGLE 4U
#define SHAPE_COUNT 5U
