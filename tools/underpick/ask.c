#include "ask.h"

#include "batch.h"
#include "map/window.h"
#include "picture.h"
#include "progress.h"
#include "report.h"

typedef struct ask_session {
    const tool_options *options;
    const tool_method *method;
    batch_reader batch;
    tool_document document;
    tool_camera camera;
    void *state;
    upk_result *result;
    id_picture picture;
    size_t answers;
} ask_session;

static bool can_answer(const tool_method *method, const upk_query *query, failure *why)
{
    if (query->through && !method->sees_through)
        return FAIL(why, BAD_CALL,
                    "--method %s sees only what is visible, so it cannot answer --all",
                    method->name);
    if (query->find == UPK_FIND_SNAP && query->shape != UPK_SHAPE_POINT)
        return FAIL(why, BAD_CALL, "--snap goes only with --at");
    if (query->find && method->kind == DOCUMENT_MAP)
        return FAIL(why, BAD_CALL, "a map has no elements, and nothing to snap to");
    return !query->find || method->numbering ||
           (query->find == UPK_FIND_FACES && !query->through && method != &model_color_method) ||
           FAIL(why, BAD_CALL, "--method %s cannot answer this --elements or --snap; ray can",
                method->name);
}

/* What is quick to check comes first. */
static bool open_session(ask_session *session, failure *why)
{
    const tool_options *options = session->options;
    session->method = method_find(document_kind_of(options->file), options->method, why);
    if (!session->method || !can_answer(session->method, &options->question.query, why) ||
        (options->batch && !batch_open(&session->batch, options->batch, why)) ||
        !progress_load(&session->document, options->file, why) ||
        !document_frame(&session->document, &options->camera, &session->camera, why) ||
        !method_succeeded(upk_result_create(NULL, &session->result), why))
        return false;
    method_desc desc = {&session->document, .alpha = options->alpha};
    session->state = session->method->open(&desc, why);
    if (session->state)
        warnings_print(document_warnings(&session->document), options->file);
    return session->state != NULL;
}

static void close_session(ask_session *session)
{
    if (session->state)
        session->method->close(session->state);
    picture_clear(&session->picture);
    upk_result_destroy(session->result);
    document_close(&session->document);
    batch_close(&session->batch);
}

static bool pick(ask_session *session, const upk_query *query, failure *why)
{
    if (session->document.kind == DOCUMENT_MAP)
        return map_window_answer(&session->document.map, session->method, session->state, *query,
                                 session->result, why);
    return session->method->answer(session->state, &session->camera.view, query, session->result,
                                   why);
}

static bool answer(ask_session *session, const question *asked, failure *why)
{
    const tool_options *options = session->options;
    upk_query query = question_query(asked, &options->question);
    if (asked->query.crease != 0 && query.find != UPK_FIND_SNAP)
        return FAIL(why, BAD_CALL, "--crease goes only with --snap");
    if (!can_answer(session->method, &query, why) || !pick(session, &query, why))
        return false;

    if (options->output)
        picture_mark(&session->picture, &query, session->result);
    if (session->answers++ && !options->json)
        putchar('\n');
    answer_reader reader = {session->method, session->state, session->result, query.find};
    if (query.find)
        (options->json ? report_elements_json
                       : report_elements_table)(stdout, &session->document.model, reader);
    else
        (options->json ? report_json : report_table)(stdout, &session->document,
                                                     &session->camera.view, reader);
    return report_flush(why);
}

static bool answer_batch(ask_session *session, failure *why)
{
    question asked = {0};
    bool going = true;
    while (going && (going = batch_next(&session->batch, &asked, why)) && asked.has_shape) {
        going = answer(session, &asked, why);
        if (!going)
            batch_locate(&session->batch, why);
    }
    question_clear(&asked);
    return going;
}

static bool run_session(ask_session *session, failure *why)
{
    const tool_options *options = session->options;
    if (options->output && !picture_draw(&session->picture, session->method, session->state,
                                         &session->camera.view, session->result, why))
        return false;
    if (options->batch && !answer_batch(session, why))
        return false;
    if (options->question.has_shape && !answer(session, &options->question, why))
        return false;
    return !options->output || picture_save(&session->picture, options->output, why);
}

bool ask_run(const tool_options *options, failure *why)
{
    ask_session session = {options};
    bool done = open_session(&session, why) && run_session(&session, why);
    close_session(&session);
    return done;
}
