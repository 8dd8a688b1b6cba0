// link NAME...: links NAME.vert and NAME.frag on the EGL device, and prints what the driver's
// compiler says of them. compile.sh builds it for the architecture of each driver.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *text, const void *user) {
    printf("  %s\n", text);
}

static void attach(GLuint program, GLenum type, const char *name, const char *ending) {
    static char path[4096];
    static char text[1 << 20];
    snprintf(path, sizeof path, "%s.%s", name, ending);
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(1);
    }
    text[fread(text, 1, sizeof text - 1, file)] = 0;
    fclose(file);
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &(const char *){text}, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

// radeonsi disassembles only what is drawn with.
static void draw(GLuint program) {
    GLuint target = 0;
    GLuint pixels = 0;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, 16, 16);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);
    glUseProgram(program);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void link_program(const char *name) {
    printf("PROGRAM %s\n", name);
    const clock_t began = clock();
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, name, "vert");
    attach(program, GL_FRAGMENT_SHADER, name, "frag");
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2000];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        printf("FAILED %s\n", log);
    }
    printf("  cpu_ms %.0f\n", (double)(clock() - began) * 1000 / CLOCKS_PER_SEC);
    if (linked && getenv("DRAW")) {
        draw(program);
    }
}

int main(int count, char **names) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_DEBUG, 1, EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) ||
        !eglMakeCurrent(display, NULL, NULL, eglCreateContext(display, NULL, NULL, wanted))) {
        puts("FAILED to make a context");
        return 1;
    }
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
    glDebugMessageCallback(hear, NULL);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    for (int i = 1; i < count; i++) {
        link_program(names[i]);
    }
    fflush(stdout);
    _Exit(0);
}
