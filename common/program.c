#include "common/program.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const char *default_version(const program_desc *desc)
{
    const char *version = (const char *)glGetString(GL_VERSION);
    if (strstr(version, "OpenGL ES 3.2"))
        return "#version 320 es";
    if (strstr(version, "OpenGL ES 3.1"))
        return "#version 310 es";
    if (strstr(version, "OpenGL ES"))
        return "#version 300 es";
    /* A driver that has storage buffers before 4.2 takes them in any version. */
    bool storage = desc->preamble && strstr(desc->preamble, "GL_ARB_shader_storage_buffer_object");
    return storage && strcmp(version, "4.2") >= 0 ? "#version 420 core" : "#version 330 core";
}

static bool attach_shader(GLuint program, GLenum stage, const program_desc *desc)
{
    bool fragment = stage == GL_FRAGMENT_SHADER;
    const char *parts[] = {desc->version ? desc->version : default_version(desc),
                           "\n",
                           fragment && desc->preamble ? desc->preamble : "",
                           "\n#ifdef GL_ES\nprecision highp float;\nprecision highp int;\n#endif\n",
                           desc->defines ? desc->defines : "",
                           "\n#line 1\n",
                           fragment ? desc->fragment : desc->vertex};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sizeof parts / sizeof *parts, parts, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fprintf(stderr, "%s shader: %s\n", fragment ? "fragment" : "vertex", log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return compiled;
}

GLuint program_create(const program_desc *desc)
{
    GLuint program = glCreateProgram();
    if (attach_shader(program, GL_VERTEX_SHADER, desc) &&
        attach_shader(program, GL_FRAGMENT_SHADER, desc)) {
        GLint linked = 0;
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
        if (linked)
            return program;
        char log[2048] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fprintf(stderr, "program: %s\n", log);
    }
    glDeleteProgram(program);
    return 0;
}
