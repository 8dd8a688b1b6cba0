// What the browser build adds to the public interface.
#pragma once

#include <spangle/scene.h>

#define SPG_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))

// JavaScript cannot make a function pointer, so it copies these, which lead back to it.
typedef struct spg_web_callbacks {
    spg_scene_host host;
    void (*listener)(spg_event event, void *user);
    double (*ease)(double fraction, void *user);
} spg_web_callbacks;

const spg_web_callbacks *spg_web_get_callbacks(void);

// Reports each constant and offset that JavaScript needs. Only the build runs it.
void spg_web_layout(void);

// Writes the module from `to` on, with up to sixteen bytes of scratch after it.
typedef struct spg_web_packed spg_web_packed;
void spg_web_unpack(spg_web_packed *packed, uint8_t *to);
