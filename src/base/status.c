#include <underpick/status.h>

/* No default case, so that the compiler names any status that lacks a sentence. */
const char *upk_status_text(upk_status status)
{
    switch (status) {
    case UPK_OK:
        return "Nothing is wrong.";
    case UPK_NOT_YET:
        return "The answer has not arrived yet.";
    case UPK_IDLE:
        return "No ticket is open.";
    case UPK_OUTSIDE:
        return "The place asked about is behind the camera, or outside the pixels or cells that "
               "are available.";
    case UPK_DRAW_AGAIN:
        return "The pixels must be drawn again.";

    case UPK_NO_MEMORY:
        return "Memory could not be allocated.";
    case UPK_NULL_ARGUMENT:
        return "A required pointer is NULL.";
    case UPK_BAD_ENUM:
        return "A field holds a value that its enumeration does not have.";
    case UPK_BAD_STRIDE:
        return "A stride or pitch is smaller than what it steps over, or is misaligned.";
    case UPK_UNSUPPORTED:
        return "This method cannot answer this kind of query, or its fields do not go together.";

    case UPK_BAD_COORDINATE:
        return "A coordinate is NaN, infinite or beyond 1e30.";
    case UPK_BAD_RADIUS:
        return "The radius is negative, NaN or beyond 1e30, or was given for a rectangle or a "
               "lasso.";
    case UPK_BAD_LASSO:
        return "The lasso's points are NULL, or more than 65536.";
    case UPK_BAD_RAY:
        return "The ray's direction is zero, or its range is negative or NaN.";
    case UPK_WRONG_SHAPE:
        return "A point query has `to`, `points` or `ray` set; its shape may have been left out.";
    case UPK_BAD_SNAPS:
        return "The set of kinds in `snaps` is empty or has an unknown one, or `find` is not "
               "UPK_FIND_SNAP.";
    case UPK_BAD_CREASE:
        return "The crease angle is NaN, or more than 180 degrees.";
    case UPK_NO_ELEMENTS:
        return "Nothing that was asked about has such elements: only meshes, heightfields and "
               "boxes have any, lines have no faces, and points have no edges.";
    case UPK_NO_PRIMITIVES:
        return "Faces were asked for, but the pixels have no primitives.";

    case UPK_BAD_VIEW_SIZE:
        return "The view's framebuffer or viewport is not 1 to 32768 pixels each way, or its "
               "window's size is not positive.";
    case UPK_BAD_ZOOM:
        return "The view's zoom is negative or not finite, or was given beside a projection.";
    case UPK_BAD_MATRIX:
        return "A matrix holds a NaN or an infinity.";
    case UPK_SINGULAR_MATRIX:
        return "The camera's matrices are singular, so a pixel has no ray.";
    case UPK_NO_CAMERA:
        return "The view has no projection matrix, and this needs one.";
    case UPK_NO_CLIP:
        return "The view has a projection, but its `clip` does not say for which graphics API.";
    case UPK_WRONG_CLIP:
        return "The view's `clip` disagrees with the context's clip control, or is GL's on "
               "another API.";
    case UPK_WRONG_REVERSED_Z:
        return "The view's `reversed_z` disagrees with its projection matrix.";
    case UPK_TRANSPOSED_VIEW:
        return "The view matrix's last row is not (0, 0, 0, 1); it may be transposed, or hold the "
               "projection.";
    case UPK_BAD_LOGICAL_SIZE:
        return "The view's logical size is not positive, or was given beside a zoom or a "
               "projection.";
    case UPK_BAD_AXIS:
        return "A drag's axis is zero or next to it, or is NaN or beyond 1e30.";

    case UPK_BAD_PATCH:
        return "The patch's box is negative or too large, or one of its fragments lies outside it.";
    case UPK_BAD_RING:
        return "The queue's `ring` is not 0 to 16, or its `reach` is not finite.";
    case UPK_BUSY:
        return "The queue already has as many open requests as its `ring` allows; poll, then ask "
               "again.";
    case UPK_UNKNOWN_TICKET:
        return "No such ticket is open.";
    case UPK_NOT_DRAWN:
        return "The next ticket has not been drawn, so waiting would never end.";
    case UPK_RESIZED:
        return "The view changed size after these pixels were drawn.";
    case UPK_NO_FILTERS:
        return "The query has `layers` or `ignore`, which only a pass whose descriptor sets "
               "`filters` or `roles` applies.";
    case UPK_NO_ROLES:
        return "The query has `ignored`, `blocker_layers` or `only`, which only a pass whose "
               "descriptor sets `roles` applies.";
    case UPK_BEHIND_RAY:
        return "A ray's pass drew something behind the ray's origin: it clamps depth, or does not "
               "use the projection of the pass's view.";

    case UPK_CONTEXT_LOST:
        return "The graphics context or device was lost.";
    case UPK_NO_CONTEXT:
        return "No OpenGL context is current, or get_proc_address cannot find glGetString.";
    case UPK_OLD_DRIVER:
        return "The driver lacks a version or function that this method needs: GL 3.3 or GLES 3.0 "
               "for ids, GL 2.1 or GLES 2.0 for colours.";
    case UPK_NO_STORAGE:
        return "Fragment shaders have no storage buffers with this driver and method, and the "
               "storage route and see-through queries need them.";
    case UPK_BAD_BINDING:
        return "The driver has no such storage binding point.";
    case UPK_NO_TARGET:
        return "The driver could not make a render target or buffer for the query.";
    case UPK_SHADER_FAILED:
        return "The driver could not compile the library's shader.";
    case UPK_WRONG_METHOD:
        return "The picker was made for another method than this call belongs to.";
    case UPK_BAD_SOURCE:
        return "The source is not a complete framebuffer or image with that attachment.";
    case UPK_SOURCE_FORMAT:
        return "The source's format is not an unsigned integer one with room for its encoding.";
    case UPK_SOURCE_SIZE:
        return "The source is not of the size that the view gives its framebuffer.";
    case UPK_SOURCE_MULTISAMPLED:
        return "This API cannot read that multisampled source; resolve it with sample zero first.";
    case UPK_TOO_MANY_FRAGMENTS:
        return "The query found more fragments than a storage buffer can hold.";
    case UPK_NO_PASS:
        return "No pass is being drawn.";
    case UPK_TOO_MANY_IDS:
        return "More things were drawn in one pass than the colour target has colours.";
    case UPK_UNKNOWN_COLOR:
        return "A pixel has a colour that no id was given: something blended, lit or dithered it.";
    case UPK_PASS_DISTURBED:
        return "The framebuffer, the viewport or the storage binding was changed during a pass.";

    case UPK_OLD_VULKAN:
        return "The device is older than Vulkan 1.1, or get_proc_address cannot find its "
               "functions.";
    case UPK_BAD_IMAGE:
        return "A source image lacks its handle, its sample count, or a layout that keeps pixels.";
    case UPK_SOURCE_DEPTH:
        return "The source's depth image is not of a D16, D24 or D32 format.";
    case UPK_UPSIDE_DOWN:
        return "The view's `clip` and `flipped_y` put the rows in another order than the picker's "
               "`bottom_up`; a viewport of negative height counts as `flipped_y`.";
    case UPK_NO_FLIP:
        return "The view has `flipped_y`, but the picker's `flip` does not say what flips it.";
    case UPK_FINISHED_FRAME:
        return "The frame's number is 0, or not above that of a frame which has finished.";
    case UPK_NOT_RUN:
        return "The frame was said to have finished, but its commands had not run: it was never "
               "submitted, or the device is lost.";
    case UPK_NOT_STORED:
        return "A see-through pass was drawn without its storage; define UPK_STORAGE_SET in each "
               "shader, and bind each pass's `storage` there.";
    case UPK_NO_FUNCTION:
        return "get_proc_address cannot find a function that the back end calls.";
    case UPK_SOURCE_USAGE:
        return "A source texture lacks a usage: ids need CopySrc, and depths TextureBinding.";
    case UPK_MAP_FAILED:
        return "The buffer that holds the query's pixels could not be mapped.";

    case UPK_BAD_TEXTURE:
        return "A source texture lacks its handle or its usage, is 3D, or has no such level or "
               "layer.";
    case UPK_UNREADABLE_DEPTH:
        return "SDL cannot download a part of that depth texture; write depth to an R32_FLOAT one.";
    case UPK_NOT_CROPPED:
        return "A pass ended without a call of upk_sdl3_crop, which its matrices need.";

    case UPK_NOTHING_DRAWN:
        return "The self-test's ids never reached the target.";
    case UPK_WRONG_CLEAR:
        return "Empty pixels do not hold the background; clear integer targets with integers, "
               "as glClearBufferuiv does, to the value that the source states.";
    case UPK_FLIPPED_Y:
        return "The ids are upside down; change the view's `flipped_y`.";
    case UPK_TOO_FEW_BITS:
        return "Ids lose bits on their way: the target is too narrow, or a shader uses mediump or "
               "floats for them.";
    case UPK_BLENDED:
        return "Ids are mixed with what is under them; turn blending and logic operations off.";
    case UPK_WRONG_ID:
        return "The ids that came back are not those that were drawn.";
    case UPK_WRONG_DEPTH:
        return "The depth that came back is not the one that was drawn.";
    case UPK_WRONG_PRIMITIVE:
        return "The driver's gl_PrimitiveID is wrong; ids are right, but primitives are not.";

    case UPK_BAD_MASK_SIZE:
        return "The image is empty, or the mask is more than 32768 pixels either way.";
    case UPK_BAD_ATLAS_FRAME:
        return "The frame is empty, or reaches outside its atlas.";
    case UPK_BAD_TRIM:
        return "The trimmed frame reaches outside its whole picture.";
    case UPK_BAD_CUTOFF:
        return "The alpha cutoff is not from 0 to below 1.";
    case UPK_BAD_PALETTE:
        return "The palette does not have 1 to 256 colours, or lacks one that a pixel names.";
    case UPK_BAD_KEY:
        return "The key is no colour or index that the pixels' format can hold.";
    case UPK_TOO_MANY_MASKS:
        return "The set of masks would grow beyond a gibibyte.";
    case UPK_UNKNOWN_MASK:
        return "The set has no mask of that number, or no set was given.";
    case UPK_NO_ROOM_FOR_BLOB:
        return "The buffer is smaller than the blob.";
    case UPK_NOT_A_BLOB:
        return "The bytes are not a blob of masks.";
    case UPK_TRUNCATED_BLOB:
        return "The blob of masks is cut off.";
    case UPK_DAMAGED_BLOB:
        return "The blob of masks is damaged.";
    case UPK_NEWER_BLOB:
        return "The blob of masks was saved by a newer version of Underpick.";
    case UPK_BAD_SPRITE_RECT:
        return "A sprite's rectangle has no positive size, or is NaN, infinite or beyond 1e30.";
    case UPK_BAD_SPRITE_TRANSFORM:
        return "A sprite's transform is singular, or it, the angle or the pivot is NaN, infinite "
               "or beyond 1e30.";
    case UPK_BAD_POLYGON:
        return "A sprite's polygon does not have 3 to 65536 finite points.";
    case UPK_TOO_MANY_SPRITES:
        return "There are more than 2^26 sprites.";
    case UPK_BOUNDS_TOO_SMALL:
        return "A turned or transformed sprite reaches outside its bounds in the array.";

    case UPK_BAD_CELL_SIZE:
        return "The grid's cell size is not between 1e-30 and 1e30 each way.";
    case UPK_BAD_HEXAGON:
        return "The hexagon's side is negative, NaN or longer than its cell.";
    case UPK_BAD_CELLS:
        return "The grid's block of cells is empty, or reaches beyond 2^27 from cell (0, 0).";
    case UPK_UNKNOWN_CELL:
        return "The grid has no such cell.";
    case UPK_UNKNOWN_CORNER:
        return "The grid's cells have no corner of that number.";
    case UPK_BAD_OCCUPANT:
        return "An occupant's id cannot be UPK_NONE or UPK_BLOCKER.";
    case UPK_BAD_OCCUPANT_SIZE:
        return "The occupant's block is not 1 to 1024 cells each way.";
    case UPK_UNKNOWN_OCCUPANT:
        return "No such occupant is on the grid.";

    case UPK_STALE_HANDLE:
        return "The handle is of the wrong kind or not from this scene, or what it named has been "
               "removed.";
    case UPK_NOT_COMMITTED:
        return "The scene has changed since it was last committed.";
    case UPK_IN_USE:
        return "The geometry still has instances.";
    case UPK_BAD_VERTEX:
        return "A vertex is NaN, infinite or beyond 1e18.";
    case UPK_BAD_INDEX:
        return "An index is not below the mesh's count of vertices.";
    case UPK_BAD_INDEX_COUNT:
        return "The count of indices does not suit the arrays given, or does not make a whole "
               "number of primitives, up to 2^29.";
    case UPK_BAD_SIZE:
        return "A shape's size, radius or width is negative, NaN or too large; or it has no width "
               "to set, or none in the units that were chosen.";
    case UPK_BAD_CUT_OUT:
        return "Only triangles can be cut out, and a mask needs uvs.";
    case UPK_NOT_A_MESH:
        return "The geometry is not a mesh, or has no such primitive.";
    case UPK_BAD_TRANSFORM:
        return "A transform holds a NaN, an infinity or a number beyond 1e15.";
    case UPK_NOT_AFFINE:
        return "A transform's last row is not (0, 0, 0, 1); it may be transposed.";
    case UPK_BAD_CLIP_PLANES:
        return "There are more than 8 clip planes, or one is not finite or has no normal.";
    case UPK_TOO_MANY_VERTICES:
        return "A mesh has more vertices than 32 bits can number.";
    case UPK_BAD_SKIN:
        return "A skin needs a mesh with a tree, at most 65536 bones and influences, and for its "
               "bones one array of joints and one of weights.";
    case UPK_BAD_JOINT:
        return "A vertex has a weight for a joint that is beyond the skeleton.";
    case UPK_BAD_WEIGHT:
        return "A vertex has a weight that is negative, NaN or infinite.";
    case UPK_BAD_POSE:
        return "A pose has a bone, a morph weight or a sphere that is not finite or is too large, "
               "or a bone that is not affine.";
    case UPK_BAD_HEIGHTFIELD:
        return "A heightfield needs one array of heights that stays where it is, and from 1 to "
               "2^28 cells; or the geometry is not a heightfield.";
    case UPK_BAD_HEIGHT:
        return "A height is NaN, infinite or beyond 1e18.";
    case UPK_BAD_ARRAY:
        return "An array of instances needs either positions or transforms, and at most 2^28 "
               "entries.";

    case UPK_BAD_CURSOR:
        return "The cursor's number is not 0 to 15.";
    case UPK_NO_QUESTION:
        return "There is no current question: upk_pointer_next_question has returned none, or it "
               "has already been answered, sent or deferred.";
    case UPK_NO_ANSWER:
        return "A question of the pointer's was given up, or had no answer for 256 frames.";
    case UPK_BAD_CLICK_LIMIT:
        return "One of the pointer's slacks or its forgive_time is negative or NaN, or its "
               "double-click time is NaN.";
    }
    return "This is not a status of this version of Underpick.";
}
