// The part of OpenGL that the renderer uses, so that it needs no GL headers or library. Natively
// the host's loader finds each function; in WebAssembly each is an import from the module "gl".
#pragma once

#include "render_gl/bindings.h"

#include <spangle/gl.h>

// X(result, name, parameters)
#define SPG_GL_CORE(X)                                                                             \
    X(void, glActiveTexture, (uint32_t unit))                                                      \
    X(void, glAttachShader, (uint32_t program, uint32_t shader))                                   \
    X(void, glBeginTransformFeedback, (uint32_t mode))                                             \
    X(void, glBindBufferBase, (uint32_t target, uint32_t index, uint32_t buffer))                  \
    X(void, glBindBufferRange,                                                                     \
      (uint32_t target, uint32_t index, uint32_t buffer, intptr_t offset, intptr_t size))          \
    X(void, glBindBuffer, (uint32_t target, uint32_t buffer))                                      \
    X(void, glBindFramebuffer, (uint32_t target, uint32_t framebuffer))                            \
    X(void, glBindTexture, (uint32_t target, uint32_t texture))                                    \
    X(void, glBindVertexArray, (uint32_t array))                                                   \
    X(void, glBlendEquationSeparate, (uint32_t color, uint32_t alpha))                             \
    X(void, glBlendFuncSeparate,                                                                   \
      (uint32_t source, uint32_t target, uint32_t source_alpha, uint32_t target_alpha))            \
    X(void, glBufferData, (uint32_t target, intptr_t size, const void *data, uint32_t usage))      \
    X(void, glClear, (uint32_t mask))                                                              \
    X(void, glClearColor, (float red, float green, float blue, float alpha))                       \
    X(void, glCompileShader, (uint32_t shader))                                                    \
    X(uint32_t, glCreateProgram, (void))                                                           \
    X(uint32_t, glCreateShader, (uint32_t type))                                                   \
    X(void, glDeleteBuffers, (int32_t count, const uint32_t *names))                               \
    X(void, glDeleteFramebuffers, (int32_t count, const uint32_t *names))                          \
    X(void, glDeleteProgram, (uint32_t program))                                                   \
    X(void, glDeleteShader, (uint32_t shader))                                                     \
    X(void, glDeleteTextures, (int32_t count, const uint32_t *names))                              \
    X(void, glDeleteVertexArrays, (int32_t count, const uint32_t *names))                          \
    X(void, glDisable, (uint32_t capability))                                                      \
    X(void, glDrawArrays, (uint32_t mode, int32_t first, int32_t count))                           \
    X(void, glDrawElements, (uint32_t mode, int32_t count, uint32_t type, const void *offset))     \
    X(void, glEnable, (uint32_t capability))                                                       \
    X(void, glEnableVertexAttribArray, (uint32_t index))                                           \
    X(void, glEndTransformFeedback, (void))                                                        \
    X(void, glFramebufferTexture2D,                                                                \
      (uint32_t target, uint32_t attachment, uint32_t kind, uint32_t texture, int32_t level))      \
    X(void, glGenBuffers, (int32_t count, uint32_t *names))                                        \
    X(void, glGenFramebuffers, (int32_t count, uint32_t *names))                                   \
    X(void, glGenTextures, (int32_t count, uint32_t *names))                                       \
    X(void, glGenVertexArrays, (int32_t count, uint32_t *names))                                   \
    X(uint32_t, glGetError, (void))                                                                \
    X(void, glGetFloatv, (uint32_t name, float *values))                                           \
    X(void, glGetIntegerv, (uint32_t name, int32_t *values))                                       \
    X(void, glGetProgramiv, (uint32_t program, uint32_t name, int32_t *value))                     \
    X(void, glGetProgramInfoLog, (uint32_t program, int32_t size, int32_t *length, char *log))     \
    X(int32_t, glGetUniformLocation, (uint32_t program, const char *name))                         \
    X(void, glLinkProgram, (uint32_t program))                                                     \
    X(void, glScissor, (int32_t x, int32_t y, int32_t width, int32_t height))                      \
    X(void, glShaderSource,                                                                        \
      (uint32_t shader, int32_t count, const char *const *texts, const int32_t *lengths))          \
    X(void, glTexImage2D,                                                                          \
      (uint32_t target, int32_t level, int32_t internal_format, int32_t width, int32_t height,     \
       int32_t border, uint32_t format, uint32_t type, const void *pixels))                        \
    X(void, glTexImage3D,                                                                          \
      (uint32_t target, int32_t level, int32_t internal_format, int32_t width, int32_t height,     \
       int32_t depth, int32_t border, uint32_t format, uint32_t type, const void *pixels))         \
    X(void, glTexParameteri, (uint32_t target, uint32_t name, int32_t value))                      \
    X(void, glTexSubImage2D,                                                                       \
      (uint32_t target, int32_t level, int32_t x, int32_t y, int32_t width, int32_t height,        \
       uint32_t format, uint32_t type, const void *offset))                                        \
    X(void, glTexSubImage3D,                                                                       \
      (uint32_t target, int32_t level, int32_t x, int32_t y, int32_t z, int32_t width,             \
       int32_t height, int32_t depth, uint32_t format, uint32_t type, const void *pixels))         \
    X(void, glTransformFeedbackVaryings,                                                           \
      (uint32_t program, int32_t count, const char *const *names, uint32_t mode))                  \
    X(void, glUniform1i, (int32_t location, int32_t value))                                        \
    X(void, glUniform4fv, (int32_t location, int32_t count, const float *values))                  \
    X(void, glUniform4uiv, (int32_t location, int32_t count, const uint32_t *values))              \
    X(void, glUseProgram, (uint32_t program))                                                      \
    X(void, glVertexAttribIPointer,                                                                \
      (uint32_t index, int32_t size, uint32_t type, int32_t stride, const void *offset))           \
    X(void, glViewport, (int32_t x, int32_t y, int32_t width, int32_t height))

// For living in a context that a host uses too.
#define SPG_GL_GUEST(X)                                                                            \
    X(void, glBindSampler, (uint32_t unit, uint32_t sampler))                                      \
    X(void, glColorMask, (uint8_t red, uint8_t green, uint8_t blue, uint8_t alpha))                \
    X(const char *, glGetString, (uint32_t name))                                                  \
    X(const char *, glGetStringi, (uint32_t name, uint32_t index))                                 \
    X(void, glGetInteger64i_v, (uint32_t name, uint32_t index, int64_t *values))                   \
    X(uint8_t, glIsEnabled, (uint32_t capability))                                                 \
    X(void, glPixelStorei, (uint32_t name, int32_t value))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#ifdef __wasm__
#define SPG_GL_DECLARE(result, name, parameters)                                                   \
    __attribute__((import_module("gl"), import_name(#name))) result name parameters;
SPG_GL_CORE(SPG_GL_DECLARE)
typedef struct spg_gl_api {
    bool desktop;
} spg_gl_api;
#define GL(api, name) ((void)(api), gl##name)
#else
#define SPG_GL_DECLARE(result, name, parameters) result(*name) parameters;
typedef struct spg_gl_api {
    bool desktop;
    SPG_GL_CORE(SPG_GL_DECLARE)
    SPG_GL_GUEST(SPG_GL_DECLARE)
    void (*glPolygonMode)(uint32_t face, uint32_t mode); // desktop only
} spg_gl_api;
#define GL(api, name) (api)->gl##name
#endif
// NOLINTEND(bugprone-macro-parentheses)

enum {
    GL_POINTS = 0,
    GL_ZERO = 0,
    GL_ONE = 1,
    GL_TRIANGLES = 4,
    GL_ONE_MINUS_SRC_COLOR = 0x0301,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_ONE_MINUS_DST_ALPHA = 0x0305,
    GL_DST_COLOR = 0x0306,
    GL_OUT_OF_MEMORY = 0x0505,
    GL_POINT_SIZE_RANGE = 0x0b12,
    GL_DITHER = 0x0bd0,
    GL_BLEND = 0x0be2,
    GL_SCISSOR_TEST = 0x0c11,
    GL_MAX_TEXTURE_SIZE = 0x0d33,
    GL_TEXTURE_2D = 0x0de1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_UNSIGNED_INT = 0x1405,
    GL_FLOAT = 0x1406,
    GL_HALF_FLOAT = 0x140b,
    GL_RED = 0x1903,
    GL_RGBA = 0x1908,
    GL_NEAREST = 0x2600,
    GL_LINEAR = 0x2601,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_FUNC_ADD = 0x8006,
    GL_MIN = 0x8007,
    GL_FUNC_REVERSE_SUBTRACT = 0x800b,
    GL_RGBA8 = 0x8058,
    GL_CLAMP_TO_EDGE = 0x812f,
    GL_R32F = 0x822e,
    GL_R32UI = 0x8236,
    GL_ALIASED_POINT_SIZE_RANGE = 0x846d,
    GL_TEXTURE0 = 0x84c0,
    GL_RGBA32F = 0x8814,
    GL_RGBA16F = 0x881a,
    GL_ARRAY_BUFFER = 0x8892,
    GL_ELEMENT_ARRAY_BUFFER = 0x8893,
    GL_STATIC_DRAW = 0x88e4,
    GL_DYNAMIC_COPY = 0x88ea,
    GL_PIXEL_UNPACK_BUFFER = 0x88ec,
    GL_FRAGMENT_SHADER = 0x8b30,
    GL_VERTEX_SHADER = 0x8b31,
    GL_LINK_STATUS = 0x8b82,
    GL_TEXTURE_2D_ARRAY = 0x8c1a,
    GL_RASTERIZER_DISCARD = 0x8c89,
    GL_INTERLEAVED_ATTRIBS = 0x8c8c,
    GL_TRANSFORM_FEEDBACK_BUFFER = 0x8c8e,
    GL_DRAW_FRAMEBUFFER = 0x8ca9,
    GL_COLOR_ATTACHMENT0 = 0x8ce0,
    GL_RGBA32UI = 0x8d70,
    GL_RED_INTEGER = 0x8d94,
    GL_RGBA_INTEGER = 0x8d99,
    GL_COMPLETION_STATUS = 0x91b1,
};

static inline uint32_t spg_texture_kind(uint32_t unit) {
    return unit < UNIT_SHEET ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}
