// Tinted, fading sprites inside a GLFW program that draws things of its own behind and in front.
//
//     cc sprites.c $(pkg-config --cflags --libs spangle glfw3 glesv2)
#include <spangle/spangle.h>

#define GLFW_INCLUDE_ES3
#include <GLFW/glfw3.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BLOSSOM_SIDE = 64
};

static spg_stage *stage;

static void check(spg_status status) {
    if (status != SPG_OK) {
        (void)fprintf(stderr, "%s\n", stage ? spg_stage_error(stage) : spg_status_text(status));
        exit(EXIT_FAILURE);
    }
}

// A grey blossom with five petals, which each item's colour tints.
static spg_image create_blossom(void) {
    static spg_color pixels[BLOSSOM_SIDE][BLOSSOM_SIDE];
    for (int y = 0; y < BLOSSOM_SIDE; y++) {
        for (int x = 0; x < BLOSSOM_SIDE; x++) {
            const double radius = hypot(x - 31.5, y - 31.5);
            const double petal = fabs(cos(2.5 * atan2(y - 31.5, x - 31.5)));
            const uint32_t grey = radius < 5 ? 255 : (uint32_t)fmin(255, 130 + 5 * radius);
            pixels[y][x] = spg_color_pack(grey * 0x010101, (15 + 16 * sqrt(petal) - radius) / 1.5);
        }
    }
    const spg_page page = {
        .pixels = (const uint8_t *)pixels, .width = BLOSSOM_SIDE, .height = BLOSSOM_SIDE};
    spg_image image;
    check(spg_image_create(stage, &(spg_image_desc){.pages = &page, .page_count = 1}, &image));
    return image;
}

static void add_blossoms(void) {
    static const double tints[] = {0xff8fb3, 0xffd166, 0xc3a6ff, 0xffffff};
    const spg_layer_desc desc = {.image = create_blossom(),
                                 .count = 600,
                                 .style.view = {0, 0, 1, 1},
                                 .values = {.x = spg_value_random(0, 1),
                                            .y = spg_value_random(-0.2, 0.9),
                                            .size = spg_value_random(12, 44),
                                            .color = spg_value_pick(tints, 4)}};
    spg_layer layer;
    check(spg_layer_create(stage, &desc, &layer));

    // One track serves them all: each item has its own start, and the GPU works out the rest.
    const spg_track_desc fall = {
        SPG_CHANNELS(
            SPG_CHANNEL(SPG_ALPHA, spg_key_at(0, 0), spg_key_at(1000, 1), spg_key_at(5000, 0)),
            SPG_CHANNEL(SPG_ROTATION, spg_key_of(0, spg_value_random(0, 72), NULL),
                        spg_key_of(5000, spg_value_random(-300, 300), NULL))),
        .launch = {.angle = spg_value_random(70, 110), .speed = spg_value_random(0.03, 0.07)},
        .start = spg_value_random(-5000, 0), .loop = SPG_FOREVER};
    check(spg_track_create(stage, spg_target_layer(layer), &fall, NULL));
}

// The program's own drawing: triangles 0 and 1 are hills behind the sprites, and 2 is in front.
static void set_up_hills(void) {
    static const char *const sources[] = {
        "#version 300 es\n"
        "layout(location = 0) in vec3 corner; out float shade;\n"
        "void main() { gl_Position = vec4(corner.xy, 0, 1); shade = corner.z; }",
        "#version 300 es\n"
        "precision mediump float; in float shade; out vec4 color;\n"
        "void main() { color = vec4(vec3(0.2, 0.4, 0.6) * shade, 1); }"};
    static const float corners[][3] = {{-1.6F, -1, 0.3F}, {0.7F, -1, 0.3F}, {-0.4F, 0.4F, 1},
                                       {-0.4F, -1, 0.2F}, {1.7F, -1, 0.2F}, {0.5F, 0, 0.7F},
                                       {-3, -1, 0.1F},    {1, -1, 0.1F},    {-1, -0.6F, 0.1F}};
    const GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        const GLuint shader = glCreateShader(i == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, &sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    // Spangle leaves the GL state as it finds it, so all this is set only once.
    glUseProgram(program);
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    glClearColor(0.08F, 0.08F, 0.2F, 1);
}

static void draw(GLFWwindow *window, spg_gl *gl) {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    if (width == 0 || height == 0) {
        return;
    }
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 6);

    check(spg_stage_resize(stage, 540.0 * width / height, 540));
    check(spg_stage_seek(stage, glfwGetTime() * 1000));
    const spg_gl_target target = {
        .width = (uint32_t)width, .height = (uint32_t)height, .over = true};
    check(spg_gl_render(gl, &target));

    glDrawArrays(GL_TRIANGLES, 6, 3);
    glfwSwapBuffers(window);
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    GLFWwindow *window = glfwCreateWindow(960, 540, "Sprites", NULL, NULL);
    if (!window) {
        (void)fputs("Cannot open a window with OpenGL ES 3.0.\n", stderr);
        return EXIT_FAILURE;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    set_up_hills();

    check(spg_stage_create(NULL, &stage));
    add_blossoms();
    spg_gl *gl = NULL;
    check(spg_gl_create(stage, &(spg_gl_desc){.load = SPG_GL_LOADER(glfwGetProcAddress)}, &gl));
    while (!glfwWindowShouldClose(window)) {
        draw(window, gl);
        glfwPollEvents();
    }
    spg_gl_destroy(gl);
    spg_stage_destroy(stage);
    glfwTerminate();
    return EXIT_SUCCESS;
}
