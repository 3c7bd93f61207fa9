#include "view/view.h"

#include "progress.h"
#include "view/hud.h"
#include "view/stage.h"

#include <stdio.h>
#include <string.h>

typedef struct view_session {
    const tool_options *options;
    const tool_method *method;
    failure *why;
    tool_document document;
    view_navigator navigator;
    view_picking picking;
    view_editing editing;
    view_stage stage;
    view_hud hud;
} view_session;

static bool start(void *user, app_shell *app)
{
    view_session *session = user;
    const tool_options *options = session->options;
    const char *slash = strrchr(options->file, '/');
    method_desc desc = {&session->document, app_loader(app), options->alpha};
    session->hud = (view_hud){canvas_create(), slash ? slash + 1 : options->file, .help = true};
    return session->hud.canvas &&
           method_succeeded(panel_create(&session->hud.panel), session->why) &&
           stage_open(&session->stage, &desc, session->why) &&
           picking_open(&session->picking, &session->navigator, &desc, session->method,
                        session->why) &&
           editing_open(&session->editing, &session->picking, session->why);
}

static void stop(void *user)
{
    view_session *session = user;
    editing_close(&session->editing);
    picking_close(&session->picking);
    stage_close(&session->stage);
    panel_destroy(&session->hud.panel);
    canvas_destroy(session->hud.canvas);
}

static void centre_on_hover(view_session *session)
{
    const view_editing *editing = &session->editing;
    picking_settle(&session->picking);
    const upk_cursor *cursor =
        upk_pointer_cursor(editing->mode ? editing->pointer : session->picking.pointer, 0);
    const upk_hit *hit = editing->mode == UPK_FIND_SNAP ? &editing->snap : &cursor->hover;
    if (session->document.kind == DOCUMENT_MAP)
        navigator_centre(&session->navigator, navigator_map_place(&session->navigator, cursor->at));
    else if ((hit->exact | hit->estimated) & UPK_FIELD_POSITION)
        navigator_centre(&session->navigator, hit->position);
}

static void follow_pointer(view_session *session, const app_event *event)
{
    if (session->editing.mode)
        editing_follow(&session->editing, event);
    else
        picking_follow(&session->picking, event);
}

static void set_mode(view_session *session, upk_find mode, upk_vec2 pointer)
{
    picking_follow(&session->picking, &(app_event){APP_FOCUS_LOST});
    picking_follow(&session->picking, &(app_event){APP_LEAVE});
    editing_set_mode(&session->editing, mode);
    follow_pointer(session, &(app_event){APP_MOVE, .at = pointer});
}

static void handle_key(view_session *session, app_shell *app, const app_event *event)
{
    view_picking *picking = &session->picking;
    int key = event->key;
    switch (key) {
    case 'O':
        set_mode(session, UPK_FIND_THINGS, event->at);
        break;
    case 'V':
        set_mode(session, UPK_FIND_VERTICES, event->at);
        break;
    case 'E':
        set_mode(session, UPK_FIND_EDGES, event->at);
        break;
    case 'A':
        set_mode(session, UPK_FIND_FACES, event->at);
        break;
    case 'T':
        set_mode(session, UPK_FIND_SNAP, event->at);
        break;
    case 'B':
        session->editing.brush = !session->editing.brush;
        break;
    case 'C':
        centre_on_hover(session);
        break;
    case 'F':
        navigator_reset(&session->navigator);
        break;
    case 'H':
        session->hud.help = !session->hud.help;
        break;
    case 'I':
        session->stage.overlay = !session->stage.overlay;
        break;
    case 'L':
        picking->lasso = !picking->lasso;
        break;
    case 'M':
        picking_choose_next(picking);
        break;
    case 'Q':
        app_quit(app, 0);
        break;
    case 'X':
        picking->through = !picking->through;
        break;
    case APP_KEY_ESCAPE:
        if (session->editing.mode)
            editing_escape(&session->editing);
        else
            picking_escape(picking);
        break;
    default:
        if (key >= '1' && key < '1' + (int)picking->method_count)
            picking_choose(picking, (size_t)(key - '1'));
    }
}

static void show_frame(void *user, app_shell *app, const app_frame *frame)
{
    view_session *session = user;
    navigator_resize(&session->navigator, frame);
    if (frame->number == 0)
        printf("method: %s\n", session->method->name);
    for (size_t i = 0; i < frame->event_count; i++) {
        const app_event *event = &frame->events[i];
        if (panel_take_press(&session->hud.panel, app, event))
            continue;
        navigator_follow(&session->navigator, event);
        follow_pointer(session, event);
        if (event->type == APP_KEY_DOWN)
            handle_key(session, app, event);
    }
    picking_settle(&session->picking);
    if (session->editing.mode)
        editing_settle(&session->editing);
    stage_draw(&session->stage, &session->picking, frame);
    hud_draw(&session->hud, &session->editing, frame);
}

/* Loading forks, so it comes before the window. */
static bool load(view_session *session, failure *why)
{
    const tool_options *options = session->options;
    tool_document *document = &session->document;
    session->method = method_find(document_kind_of(options->file), options->method, why);
    if (!session->method || !progress_load(document, options->file, why) ||
        (document->kind == DOCUMENT_MAP && !map_has_art(&document->map, why)) ||
        !navigator_open(&session->navigator, document, &options->camera, why))
        return false;
    warnings_print(document_warnings(document), options->file);
    return true;
}

bool view_run(const tool_options *options, failure *why)
{
    view_session session = {options, .why = why};
    app_desc desc = {.name = "underpick",
                     .width = options->camera.width,
                     .height = options->camera.height,
                     .user = &session,
                     .start = start,
                     .frame = show_frame,
                     .stop = stop};
    bool done = load(&session, why);
    if (done) {
        *why = (failure){BAD_FILE}; /* the shell prints its own failures */
        done = app_run(&desc) == 0;
    }
    document_close(&session.document);
    return done;
}
