#define _POSIX_C_SOURCE 200809L
#include "headless/headless.h"

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#define GL_GLES_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_DEVICES 32

#define FUNCTIONS(X)                                                                               \
    X(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT)                                               \
    X(PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT)                                     \
    X(PFNEGLGETPLATFORMDISPLAYEXTPROC, eglGetPlatformDisplayEXT)                                   \
    X(PFNEGLINITIALIZEPROC, eglInitialize)                                                         \
    X(PFNEGLBINDAPIPROC, eglBindAPI)                                                               \
    X(PFNEGLCHOOSECONFIGPROC, eglChooseConfig)                                                     \
    X(PFNEGLCREATECONTEXTPROC, eglCreateContext)                                                   \
    X(PFNEGLDESTROYCONTEXTPROC, eglDestroyContext)                                                 \
    X(PFNEGLMAKECURRENTPROC, eglMakeCurrent)                                                       \
    X(PFNGLGETSTRINGPROC, glGetString)                                                             \
    X(PFNGLGETERRORPROC, glGetError)                                                               \
    X(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)                                                 \
    X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                                                 \
    X(PFNGLGENRENDERBUFFERSPROC, glGenRenderbuffers)                                               \
    X(PFNGLBINDRENDERBUFFERPROC, glBindRenderbuffer)                                               \
    X(PFNGLRENDERBUFFERSTORAGEPROC, glRenderbufferStorage)                                         \
    X(PFNGLFRAMEBUFFERRENDERBUFFERPROC, glFramebufferRenderbuffer)                                 \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)                                   \
    X(PFNGLREADPIXELSPROC, glReadPixels)

struct spg_headless {
    PFNEGLGETPROCADDRESSPROC load;
#define MEMBER(type, name) type name;
    FUNCTIONS(MEMBER)
#undef MEMBER
    EGLDisplay display;
    EGLContext context;
    GLuint framebuffer, renderbuffer;
    GLsizei width, height;
};

// Every Linux GPU driver has one of these nodes. Asking EGL would load Mesa and LLVM first.
bool spg_headless_may_have_gpu(void) {
    return access("/dev/dri", F_OK) == 0 || access("/dev/nvidiactl", F_OK) == 0 ||
           access("/dev/dxg", F_OK) == 0;
}

// The library stays loaded: drivers leave threads and exit handlers behind.
static bool load_functions(spg_headless *headless) {
    void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!symbol) {
        return false;
    }
    memcpy((void *)&headless->load, (const void *)&symbol, sizeof symbol);
    bool found = true;
#define LOAD(type, name)                                                                           \
    headless->name = (type)headless->load(#name);                                                  \
    found &= headless->name != NULL;
    FUNCTIONS(LOAD)
#undef LOAD
    return found;
}

// Displays are never terminated, since every context of the process on a device shares one.
static bool open_context(spg_headless *headless, EGLDeviceEXT device, bool core) {
    // clang-format off
    const EGLint config_attributes[] = {
        EGL_SURFACE_TYPE, 0,
        EGL_RENDERABLE_TYPE, core ? EGL_OPENGL_BIT : EGL_OPENGL_ES3_BIT,
        EGL_NONE};
    static const EGLint es_attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    static const EGLint core_attributes[] = {
        EGL_CONTEXT_MAJOR_VERSION, 3,
        EGL_CONTEXT_MINOR_VERSION, 3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE};
    // clang-format on
    EGLDisplay display = headless->eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    EGLConfig config = NULL;
    EGLint count = 0;
    if (!display || !headless->eglInitialize(display, NULL, NULL) ||
        !headless->eglBindAPI(core ? EGL_OPENGL_API : EGL_OPENGL_ES_API) ||
        !headless->eglChooseConfig(display, config_attributes, &config, 1, &count) || count == 0) {
        return false;
    }
    EGLContext context = headless->eglCreateContext(display, config, EGL_NO_CONTEXT,
                                                    core ? core_attributes : es_attributes);
    if (!context) {
        return false;
    }
    if (!headless->eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        headless->eglDestroyContext(display, context);
        return false;
    }
    headless->display = display;
    headless->context = context;
    return true;
}

static bool open_device(spg_headless *headless, bool software, bool core) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!headless->eglQueryDevicesEXT(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = headless->eglQueryDeviceStringEXT(devices[i], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software && open_context(headless, devices[i], core)) {
            return true;
        }
    }
    return false;
}

spg_headless *spg_headless_open(const spg_headless_desc *desc, const char **cause) {
    const spg_headless_desc wanted = desc ? *desc : (spg_headless_desc){0};
    if (wanted.gpu_only && !spg_headless_may_have_gpu()) {
        *cause = "there is no GPU";
        return NULL;
    }
    spg_headless *headless = calloc(1, sizeof *headless);
    if (!headless) {
        *cause = "out of memory";
    } else if (!load_functions(headless)) {
        *cause = "cannot load libEGL.so.1 (on Debian or Ubuntu: apt install libegl1)";
    } else if (open_device(headless, false, wanted.core) ||
               (!wanted.gpu_only && open_device(headless, true, wanted.core))) {
        headless->glGenFramebuffers(1, &headless->framebuffer);
        headless->glGenRenderbuffers(1, &headless->renderbuffer);
        return headless;
    } else {
        *cause = wanted.core ? "no EGL device offers OpenGL 3.3 core"
                             : "no EGL device offers OpenGL ES 3.0";
    }
    free(headless);
    return NULL;
}

void spg_headless_close(spg_headless *headless) {
    if (headless) {
        headless->eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        headless->eglDestroyContext(headless->display, headless->context);
        free(headless);
    }
}

spg_gl_desc spg_headless_gl_desc(const spg_headless *headless) {
    return (spg_gl_desc){.load = SPG_GL_LOADER(headless->load)};
}

spg_gl_function spg_headless_find(const spg_headless *headless, const char *name) {
    return headless->load(name);
}

const char *spg_headless_renderer(const spg_headless *headless) {
    return (const char *)headless->glGetString(GL_RENDERER);
}

bool spg_headless_resize(spg_headless *headless, uint32_t width, uint32_t height,
                         spg_gl_target *target) {
    headless->width = (GLsizei)width;
    headless->height = (GLsizei)height;
    headless->glBindRenderbuffer(GL_RENDERBUFFER, headless->renderbuffer);
    headless->glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, headless->width, headless->height);
    headless->glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
    headless->glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                        headless->renderbuffer);
    *target = (spg_gl_target){
        .framebuffer = headless->framebuffer, .width = width, .height = height, .flipped = true};
    return headless->glGetError() == GL_NO_ERROR &&
           headless->glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void spg_headless_read(spg_headless *headless, void *pixels) {
    headless->glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffer);
    headless->glReadPixels(0, 0, headless->width, headless->height, GL_RGBA, GL_UNSIGNED_BYTE,
                           pixels);
}
