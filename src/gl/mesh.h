/* Draws the library's own triangles, whose clip-space corners are vertex attribute 0. They do not
 * come from gl_VertexID, since a compatibility profile may draw nothing without that attribute. */
#ifndef UPK_GL_MESH_H
#define UPK_GL_MESH_H

#include "gl/state.h"

/* A mesh of all zeros has not been created yet. */
typedef struct upk_gl_mesh {
    GLuint vertex_array, buffer;
    GLsizei count;
} upk_gl_mesh;

/* Each corner is four floats, and every three corners are a triangle. */
void upk_gl_fill_mesh(upk_gl_state *state, upk_gl_mesh *mesh, const float *corners, GLsizei count);

/* Draws with the current program, and leaves the application's attributes as they were. */
void upk_gl_draw_mesh(upk_gl_state *state, const upk_gl_mesh *mesh);

/* Draws one triangle over the whole viewport, with a mesh that is kept for this alone. */
void upk_gl_cover_viewport(upk_gl_state *state, upk_gl_mesh *mesh);

void upk_gl_delete_mesh(const upk_gl_api *api, upk_gl_mesh *mesh);

#endif
